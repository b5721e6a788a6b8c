"""Fetching a site's materials from chests, a load at a time and the lowest layers' first."""

import math
from collections import Counter

from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import TOOLS, items_for
from primitives.knowledge.blueprints.progress import Needs
from primitives.knowledge.cheap_blocks import CHEAP
from primitives.shared.sites import Chest, held_in
from primitives.steps import chests
from primitives.steps.crew import Crew
from primitives.steps.making_room import make_room
from primitives.steps.pockets import no_room
from primitives.steps.scaffolding import spare_blocks
from primitives.steps.supplies import count_of, spare

_SLOTS_KEPT = 3
"""For what is dug up."""
_LEAST_SHARE = 8
_FEW_TO_STAND_ON = 4


class Stores:
    def __init__(self, ctx: Context, crew: Crew) -> None:
        self._ctx, self._crew = ctx, crew
        self._unopened: list[Cell] | None = None
        self._passed_over: set[Cell] = set()
        self.trouble: Blocked | None = None
        """Why a chest could not be used."""

    def _known(self) -> list[Chest]:
        return [chest for chest in chests.remembered(self._ctx) if chest.cell not in self._passed_over]

    def stock(self) -> Counter[str]:
        return held_in(self._known())

    def _at_hand(self) -> Counter[str]:
        """What is kept back for tools does not spare a trip."""
        have = self._ctx.senses.inventory
        return spare(have) if self._crew.drawing.design.rough else have

    async def unopened(self) -> list[Cell]:
        """Those that are part of the building are new, and empty."""
        if self._unopened is None:
            self._unopened = [c for c in await chests.unopened(self._ctx) if c not in self._crew.drawing.piece_in]
        return [
            cell for cell in self._unopened if cell not in self._passed_over and not self._ctx.known_sites.chest(cell)
        ]

    async def may_hold(self, sorts: set[Needs]) -> bool:
        """Whether the chests might give what one of those sorts of piece takes, beyond what is carried."""
        book, have, stock = self._ctx.book, self._at_hand(), self.stock()
        lacking = [[(need, n) for need, n in needs if count_of(book, need, have) < n] for needs in sorts]
        if any(short and all(count_of(book, need, stock + have) >= n for need, n in short) for short in lacking):
            return True
        return any(lacking) and bool(await self.unopened())

    def wants_scaffold(self) -> bool:
        few = spare_blocks(self._ctx).total() < _FEW_TO_STAND_ON and self._ctx.senses.free_slots > 0
        return few and bool(self._scaffold_in(self.stock()))

    def _scaffold_in(self, stock: Counter[str]) -> Counter[str]:
        design = self._crew.drawing.design
        if design.rough or not self._crew.progress.missing:
            return Counter()
        enough = min(128, 16 + 2 * (design.box[1][1] - design.box[0][1]))
        surplus = stock - Counter(self._crew.progress.lacking | {"dirt": 0})
        item = next((item for item in CHEAP if surplus[item]), None)
        return +Counter({item: min(surplus[item], enough - spare_blocks(self._ctx).total())} if item else {})

    def _load(self, first: Counter[str]) -> Counter[str]:
        """What to take now: `first`, and a share of what comes next and nobody carries, as far as there is room."""
        ctx, crew, progress = self._ctx, self._crew, self._crew.progress
        carried = sum((member.pockets() for member in crew.members.values()), Counter[str]())
        lacking, stock, have = progress.lacking, self.stock(), ctx.senses.inventory
        shares = {
            need: min(
                count - count_of(ctx.book, need, have if need in TOOLS else carried),
                max(_LEAST_SHARE, math.ceil(count / len(crew.members))) - count_of(ctx.book, need, have),
            )
            for need, count in lacking.items()
            if count_of(ctx.book, need, stock)
        }
        load, slots = Counter(first), ctx.senses.free_slots - _SLOTS_KEPT - len(first)
        for rank in sorted(progress.ranks):
            if all(load[need] >= share for need, share in shares.items()):
                break
            for need, count in (each for cell in progress.ranks[rank] for each in progress.needs[cell]):
                if (more := min(count, shares.get(need, 0) - load[need])) > 0:
                    stack = ctx.book.items[items_for(ctx.book, need)[0]].stack
                    slots -= math.ceil((load[need] + more) / stack) - math.ceil(load[need] / stack)
                    if slots < 0:
                        return load
                    load[need] += more
        return load

    async def fetch(self, sorts: set[Needs]) -> None:
        """Goes from chest to chest until it has a load, with enough for one piece of each of those sorts."""
        ctx = self._ctx
        least = Counter[str]()
        for needs in sorted(sorts):
            least |= Counter(dict(needs))

        def wanted() -> Counter[str]:
            short = +Counter({need: n - count_of(ctx.book, need, self._at_hand()) for need, n in least.items()})
            return self._load(short)

        def promising(chest: Chest) -> bool:
            contents = Counter(chest.contents)
            return any(count_of(ctx.book, need, contents) for need in load + self._scaffold_in(contents))

        took, load = len(ctx.effects), wanted()
        for cell in chests.in_turn(ctx, [*(chest.cell for chest in self._known()), *await self.unopened()], promising):
            known, served = ctx.known_sites.chest(cell), len(ctx.effects) > took
            enough = all(count_of(ctx.book, need, self._at_hand()) >= n for need, n in least.items())
            if not promising(known) if known else served and enough:
                continue
            try:
                async with chests.opened(ctx, cell):
                    await self._take(cell, wanted() + self._scaffold_in(chests.contents(ctx)))
            except Blocked as blocked:
                if not (chests.is_passed_over(blocked) or blocked.code in ("stalled", "inventory_full")):
                    raise
                ctx.note(blocked.message)
                self._passed_over.add(cell)
                self.trouble = blocked
            load = wanted()
        self._crew.openings += 1
        self._crew.deeds += 1
        ctx.extra_ticks += 2400 * (len(ctx.effects) > took)

    async def _take(self, cell: Cell, load: Counter[str]) -> None:
        ctx, took = self._ctx, False
        for need, count in load.items():
            for item in items_for(ctx.book, need):
                if count > 0 and chests.contents(ctx)[item]:
                    if not await make_room(ctx, item):
                        if took:
                            return
                        raise no_room(ctx.senses, item)
                    count -= await chests.move(ctx, cell, item, count, into=False)
                    took = True
