from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, counted
from primitives.contract.arguments import EVERYTHING, Count, Height, KnownNames, Level, Name, position
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Arg, Cleared, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.materials import is_a
from primitives.knowledge.containers import CHEST, all_but_the_kit
from primitives.shared.sites import Chest
from primitives.steps import chests, crafting
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import label, meant, place_name
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import spare_count
from primitives.steps.stations import StaysShut

_ALL = (EVERYTHING, "all", "all items", "all my items", "inventory", "stuff", "loot")


@dataclass(frozen=True)
class MeansGoods(MeansItem):
    """An item that is carried, or "everything"."""

    def resolve(self, text: str, known: KnownNames) -> str:
        return EVERYTHING if place_name(text) in _ALL else super().resolve(text, known)


class Store(Tool, name="store", group="storage"):
    """Put an item into a chest, for anybody to take.

    Without `count`, it is all that you carry. The item `everything` is all but your tools, weapons and their arrows,
    armour, food, and whatever is enchanted, named or pledged. Things go where more of them are known to be, and what
    does not fit goes into the next chest. You find, set down or make a chest. With a position it is only that chest,
    by either half, or that barrel, shulker box, trapped chest or hopper.

    Done means that the chests have that many more, and your inventory that many fewer.
    """

    summary = 'Put an item, or "everything" but gear and food, in a chest: at a position, or found or made.'
    evidence = (
        Reports("stored", at_least=Arg("count"), item=Arg("item"), at=XYZ),
        Cleared(Arg("item"), unless=Arg("count")),
    )
    phrases = (
        "(store|stash|deposit|put away) (everything|[it] all|[all] your (stuff|things|items|loot)) {item=everything}",
        "put (everything|it all|[all] (your|the) (stuff|things|items|loot)) away {item=everything}",
        "(put|store|stash|deposit|dump) (everything|it [all]|them) (in|into) [the|a|my] chest {item=everything}",
        "(put|store|dump) [all] your (stuff|things|items|inventory) (in|into) [the|a|my] chest {item=everything}",
        "(store|stash|deposit|put away) [{count}] {item}",
        "(unload|empty [your] (inventory|inv|pockets)) {item=everything}",
        "put [{count}] {item} away",
        "(put|store|stash|deposit|dump|drop) [{count}] {item} (in|into) [the|a|my|that|this] (chest|chests|storage)",
    )

    item: Annotated[Name, MeansGoods(carried=True)]
    count: Count | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        cell, storing = position(self.x, self.y, self.z), _Storing(ctx, self._goods(ctx), self.count)
        if cell:
            await chests.named(ctx, cell)
            await ctx.begin(storing.promise)
            if not await storing.fill(cell):
                step = call("store", item=self.item, **({"count": storing.wanted} if self.count else {}))
                raise Blocked("no_space", f"The chest at {at(cell)} has no room for {storing.rest}.", step, cell)
        else:
            await storing.anywhere()
        if self.count and storing.wanted > 0:
            raise Blocked("missing_items", f"The rest of your {self.item} went into the chest itself.")

    def _goods(self, ctx: Context) -> Counter[str]:
        if self.item == EVERYTHING:
            ctx.meant = None  # A book may be called "Everything".
            if self.count:
                raise Blocked("bad_arguments", "A count goes with one item, not with everything.")
            if goods := all_but_the_kit(ctx.book, ctx.senses):
                return goods
            raise Blocked("missing_items", "You carry only what you keep: gear, food, and what is precious or pledged.")
        match = meant(ctx.book, self.item, ctx.senses.inventory.get)
        ctx.resolved(item=label(match))
        held = +Counter({name: spare_count(ctx.senses, name) for name in match.names})
        if not held:
            raise Blocked("missing_items", f"You have no {label(match)}.")
        if held.total() < (self.count or 0):
            message = f"You have only {counted(held)}, not {self.count}."
            raise Blocked("missing_items", message, call("store", item=self.item))
        return held


class _Storing:
    """Of some `goods`, `count` in all or else every one."""

    def __init__(self, ctx: Context, goods: Counter[str], count: int | None) -> None:
        self._ctx, self._goods, self._count = ctx, goods, count
        ctx.needed.update(goods)

    @property
    def wanted(self) -> int:
        return (self._count or self._goods.total()) - chests.moved(self._ctx).total()

    @property
    def _left(self) -> list[str]:
        """What another chest could be made of comes last. Some of the goods may have gone into one already."""
        ctx, due = self._ctx, self._goods - chests.moved(self._ctx)
        left = [name for name in due if spare_count(ctx.senses, name)] if self.wanted > 0 else []
        return sorted(left, key=lambda name: (name == CHEST, is_a(name, "log", "planks")))

    @property
    def rest(self) -> str:
        first, *others = self._left
        return f"the rest of your {first}{f' and {len(others)} other kinds' if others else ''}"

    async def promise(self) -> Verdict:
        enough = self._count or (self._goods.total() if self._left else 1)
        return await chests.promise(self._ctx, enough, "Stored", "in")()

    async def fill(self, cell: Cell, *, only_alike: bool = False) -> bool:
        """Whether that was the last of it."""
        ctx = self._ctx
        async with chests.opened(ctx, cell):
            for name in self._left:
                if not only_alike or chests.contents(ctx)[name]:
                    due = min(self.wanted, self._goods[name] - chests.moved(ctx)[name])
                    await chests.move(ctx, cell, name, due, into=True)
        return not self._left

    def _fits(self, chest: Chest, name: str) -> bool:
        return chest.free_slots > 0 or chest.contents.get(name, 0) % self._ctx.book.items[name].stack > 0

    def _is_home(self, chest: Chest | None) -> bool:
        """Whether it has room for more of something that it holds."""
        return chest is not None and any(name in chest.contents and self._fits(chest, name) for name in self._left)

    async def anywhere(self) -> None:
        ctx = self._ctx
        cells, trouble = await chests.nearby(ctx), Blocked("not_found", chests.none_near(ctx))
        if not cells:
            await _way_to_a_chest(ctx, trouble)
        await ctx.begin(self.promise)
        homes = [cell for cell in cells if self._is_home(ctx.known_sites.chest(cell))] if len(cells) > 1 else []
        visits = (
            (chests.in_turn(ctx, homes, self._is_home), True),
            (chests.in_turn(ctx, cells, lambda chest: any(self._fits(chest, name) for name in self._left)), False),
        )
        full = False
        for turns, alike in visits:
            for cell in (cell for cell in turns if not alike or self._is_home(ctx.known_sites.chest(cell))):
                try:
                    if await self.fill(cell, only_alike=alike):
                        return
                    trouble, full = Blocked("no_space", "Every chest that you opened is full.", at=cell), True
                except Blocked as blocked:
                    if not chests.is_passed_over(blocked):
                        raise
                    ctx.note(blocked.message)
                    trouble = trouble if full else blocked
        if isinstance(trouble, StaysShut):
            raise trouble  # A new chest might open no better.
        while self._left:
            if job := await _way_to_a_chest(ctx, trouble):
                await crafting.carry_out(ctx, job)
            await self.fill(await place_anywhere(ctx, CHEST))
            trouble = Blocked("no_space", "Every chest that you opened is full.")


async def _way_to_a_chest(ctx: Context, why: Blocked) -> crafting.CraftJob | None:
    """None if one is carried."""
    try:
        return None if ctx.senses.inventory[CHEST] else await crafting.prepare(ctx, CHEST, 1)
    except Blocked as lack:
        code = lack.code if why.code == "not_found" else why.code
        raise Blocked(code, f"{why.message} {lack.message}", lack.next_step, why.at) from None
