from collections import Counter

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import counted
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.shared.sites import Chest
from primitives.steps import chests, crafting
from primitives.steps.chests import CHEST
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import label, meant
from primitives.steps.placing import place_anywhere


class Store(Tool, name="store", group="storage"):
    """Put an item into a chest, for anybody to take.

    Without `count`, it is all that you carry. You find, set down or make a chest.

    Done means that the chest has that many more, and your inventory that many fewer.
    """

    summary = "Put an item (all of it by default) in a chest, for anybody to take. Finds or makes the chest."
    evidence = Reports("stored", at_least=Arg("count"), item=Arg("item"))

    item: CarriedItemName
    count: Count | None = None

    async def perform(self, ctx: Context) -> None:
        match = meant(ctx.book, self.item, ctx.senses.inventory.get)
        ctx.resolved(item=label(match))
        held = Counter({name: ctx.senses.inventory[name] for name in match.names if ctx.senses.inventory[name]})
        count = self.count or held.total()
        if not held:
            raise Blocked("missing_items", f"You have no {label(match)}.")
        if held.total() < count:
            raise Blocked(
                "missing_items", f"You have only {counted(held)}, not {count}.", call("store", item=self.item)
            )

        def has_room(chest: Chest) -> bool:
            return chest.free_slots > 0 or any(chest.contents.get(n, 0) % ctx.book.items[n].stack for n in held)

        async def fill(cell: Cell) -> bool:
            async with chests.opened(ctx, cell):
                for name in held:
                    await chests.move(ctx, cell, name, count - chests.moved(ctx).total(), into=True)
            return chests.moved(ctx).total() >= count or not any(ctx.senses.inventory[name] for name in held)

        cells = await chests.nearby(ctx)
        trouble = Blocked("not_found", chests.none_near(ctx))
        if not cells:
            await _way_to_a_chest(ctx, trouble)
        await ctx.begin(chests.promise(ctx, count, "Stored", "in"))
        full = False
        for cell in chests.in_turn(ctx, cells, has_room):
            try:
                if await fill(cell):
                    break
                trouble, full = Blocked("no_space", "Every chest that you opened is full.", at=cell), True
            except Blocked as blocked:
                if blocked.code not in chests.PASSED_OVER:
                    raise
                ctx.note(blocked.message)
                trouble = trouble if full else blocked
        else:
            while True:
                if job := await _way_to_a_chest(ctx, trouble):
                    await crafting.carry_out(ctx, job)
                if await fill(await place_anywhere(ctx, CHEST)):
                    break
                trouble = Blocked("no_space", "Every chest that you opened is full.")
        if self.count is None and chests.moved(ctx):
            # Some of it may have gone into making the chest.
            ctx.promise = chests.promise(ctx, 1, "Stored", "in")
        elif chests.moved(ctx).total() < count:
            raise Blocked("missing_items", f"The rest of your {label(match)} went into the chest itself.")


async def _way_to_a_chest(ctx: Context, why: Blocked) -> crafting.CraftJob | None:
    """None if one is carried."""
    try:
        return None if ctx.senses.inventory[CHEST] else await crafting.prepare(ctx, CHEST, 1)
    except Blocked as lack:
        code = lack.code if why.code == "not_found" else why.code
        raise Blocked(code, f"{why.message} {lack.message}", lack.next_step, why.at) from None
