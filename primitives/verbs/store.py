from collections import Counter

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import counted
from primitives.contract.action import Action
from primitives.contract.tool import Count, Name, Tool
from primitives.shared.sites import Chest
from primitives.steps import chests, crafting
from primitives.steps.chests import CHEST
from primitives.steps.naming import label, meant
from primitives.steps.placing import place_anywhere


class Store(Tool):
    """Put an item into a chest, for anybody to take; all that you carry unless you give a count. Finds, sets down or
    makes a chest."""

    item: Name
    count: Count | None = None

    async def perform(self, act: Action) -> None:
        match = meant(act.book, self.item, act.senses.inventory.get)
        act.resolved(item=label(match))
        held = Counter({name: act.senses.inventory[name] for name in match.names if act.senses.inventory[name]})
        count = self.count or held.total()
        if not held:
            raise Blocked("missing_items", f"You have no {label(match)}.")
        if held.total() < count:
            raise Blocked(
                "missing_items", f"You have only {counted(held)}, not {count}.", call("store", item=self.item)
            )

        def has_room(chest: Chest) -> bool:
            return chest.free_slots > 0 or any(chest.contents.get(n, 0) % act.book.items[n].stack for n in held)

        async def fill(cell: Cell) -> bool:
            async with chests.opened(act, cell):
                for name in held:
                    await chests.move(act, cell, name, count - chests.moved(act).total(), into=True)
            return chests.moved(act).total() >= count or not any(act.senses.inventory[name] for name in held)

        cells = await chests.nearby(act)
        trouble = Blocked("not_found", chests.none_near(act))
        if not cells:
            await _way_to_a_chest(act, trouble)
        await act.begin(chests.promise(act, count, "Stored", "in"))
        full = False
        for cell in chests.in_turn(act, cells, has_room):
            try:
                if await fill(cell):
                    break
                trouble, full = Blocked("no_space", "Every chest that you opened is full.", at=cell), True
            except Blocked as blocked:
                if blocked.code not in chests.PASSED_OVER:
                    raise
                act.note(blocked.message)
                trouble = trouble if full else blocked
        else:
            while True:
                if job := await _way_to_a_chest(act, trouble):
                    await crafting.carry_out(act, job)
                if await fill(await place_anywhere(act, CHEST)):
                    break
                trouble = Blocked("no_space", "Every chest that you opened is full.")
        if self.count is None and chests.moved(act):
            # Some of it may have gone into making the chest.
            act.promise = chests.promise(act, 1, "Stored", "in")
        elif chests.moved(act).total() < count:
            raise Blocked("missing_items", f"The rest of your {label(match)} went into the chest itself.")


async def _way_to_a_chest(act: Action, why: Blocked) -> crafting.CraftJob | None:
    """None if one is carried."""
    try:
        return None if act.senses.inventory[CHEST] else await crafting.prepare(act, CHEST, 1)
    except Blocked as lack:
        code = lack.code if why.code == "not_found" else why.code
        raise Blocked(code, f"{why.message} {lack.message}", lack.next_step, why.at) from None
