"""How `obtain` uses the chests of a host who has invited it: it looks before it toils, and leaves what is dear."""

from collections import Counter
from dataclasses import replace

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Call, call_at
from primitives.contract.context import Context
from primitives.knowledge.obtaining.itinerary import itinerary
from primitives.knowledge.obtaining.prospects import Known
from primitives.knowledge.obtaining.tasks import Task
from primitives.knowledge.surroundings import SIGHT
from primitives.knowledge.valuables import is_valuable
from primitives.shared.sites import Chest
from primitives.steps import chests
from recipes import Match, choose

_MOST_LOOKS, _WITHIN, _STOREYS = 12, 32, 8
_MOST_WALKS = 3
_TRUSTED_TICKS = 1200
"""The host uses the chests too, so what was seen in one is soon out of date."""
_CHEAP = ("wooden_", "stone_", "leather_", "iron_")


class Borrowing:
    """For one goal. Of a goal that is to be `new`, only the tools and ingredients are borrowed."""

    def __init__(self, ctx: Context, goal: Match, *, new: bool) -> None:
        self._ctx, self._goal, self._new = ctx, goal, new
        self._began = ctx.senses.tick
        self._unseen: list[Cell] | None = None
        """Chosen where the work begins, so that no chest on the way is taken for the host's."""
        self._walks: Counter[Cell] = Counter()
        self._gear: str | None = None

    async def plan(self, count: int, known: Known) -> list[Task] | Call:
        """The tasks, or first a look into a chest that may shorten them."""
        if self._unseen is None:
            self._unseen = await self._worth_a_look()
        self._unseen = [cell for cell in self._unseen if not self._is_fresh(cell, 0)]
        try:
            tasks = self._tasks(count, known)
        except Blocked:
            if not self._unseen:
                raise
            return self._look(self._unseen)
        toil = [task for task in tasks if task.verb not in ("take", "craft")]
        toil = [task for task in toil if not (self._new and task.item in self._goal.names)]
        # The host may just have put in what was lacking, so no earlier look is trusted before a search.
        search = any(task.gathers and task.item not in known.seen for task in toil)
        due = [cell for cell in self._unseen if search or not self._is_fresh(cell)]
        return self._look(due) if toil and due else tasks

    def take(self, task: Task) -> Call:
        """From one chest, and no more than it has of plain ones. One that may have changed is looked into first."""
        holders = [chest for chest in chests.remembered(self._ctx) if _plain(chest)[task.item]]
        chest = min(holders, key=lambda each: self._ctx.senses.distance(each.cell))
        if not self._is_fresh(chest.cell):
            return self._look_into(chest.cell)
        return call_at("take", chest.cell, item=task.item, count=min(task.count, _plain(chest)[task.item]))

    def passed_over(self, look: Call) -> None:
        """That look has had its try."""
        self._unseen = [cell for cell in self._unseen or () if call_at("look", cell) != look]

    def _look(self, cells: list[Cell]) -> Call:
        self._gear = None
        return self._look_into(min(sorted(cells), key=self._ctx.senses.distance))

    def _look_into(self, cell: Cell) -> Call:
        """The work may have led further off than `look` reaches."""
        if self._ctx.senses.distance(cell) <= SIGHT or self._walks[cell] >= _MOST_WALKS:
            return call_at("look", cell)
        self._walks[cell] += 1
        return call_at("go_to", cell)

    def _is_fresh(self, cell: Cell, ticks: int = _TRUSTED_TICKS) -> bool:
        """Whether it has been opened since that long before the work began."""
        chest = self._ctx.known_sites.chest(cell)
        return chest is not None and max(1, self._began - ticks) <= chest.seen <= self._ctx.senses.tick

    async def _worth_a_look(self) -> list[Cell]:
        ctx, senses = self._ctx, self._ctx.senses
        cells = {*await chests.unopened(ctx), *(chest.cell for chest in chests.remembered(ctx))}
        near = (
            cell for cell in cells if senses.distance(cell) <= _WITHIN and abs(cell[1] - senses.cell[1]) <= _STOREYS
        )
        nearest = sorted(near, key=lambda cell: (senses.distance(cell), cell))
        stale = [cell for cell in nearest if not self._is_fresh(cell)]
        return list({*nearest[:_MOST_LOOKS], *stale[:_MOST_LOOKS]})

    def _tasks(self, count: int, known: Known) -> list[Task]:
        """A valuable thing is taken only if it is the goal, or would else have to be found for it."""
        book, goal = self._ctx.book, self._goal
        plain = Counter(known.stored) & sum(map(_plain, chests.remembered(self._ctx)), Counter[str]())

        def with_valuables(*allowed: str) -> list[Task]:
            stored = {item: n for item, n in plain.items() if item in allowed or not is_valuable(item)}
            return itinerary(book, *self._modest(count, known, stored), replace(known, stored=stored))

        if len(goal.names) > 1 and not all(map(is_valuable, goal.names)):
            return with_valuables()
        try:
            tasks = with_valuables(*goal.names)
        except Blocked:
            return with_valuables(*plain)
        dear = [task.item for task in tasks if is_valuable(task.item) and task.verb != "take" and plain[task.item]]
        return with_valuables(*goal.names, *dear) if dear else tasks

    def _modest(self, count: int, known: Known, stored: dict[str, int]) -> tuple[Match, int]:
        """What to make for "a pickaxe", and how many to hold. Left open, it would be the best that the chests allow."""
        names = self._goal.names
        cheap = tuple(name for name in names if name.startswith(_CHEAP) and self._ctx.book.items[name].stack == 1)
        if len(cheap) < 2 or any(name in stored for name in names):
            return self._goal, count
        lacking = count - sum(known.have.get(name, 0) for name in names)
        if self._gear is None:
            have = Counter(known.have) + Counter({item: n for item, n in stored.items() if item != "iron_ingot"})
            materials = {item: n for item, n in have.items() if item not in names}
            self._gear = choose(self._ctx.book, Match(cheap), lacking, materials)
        return Match((self._gear,)), known.have.get(self._gear, 0) + lacking


def _plain(chest: Chest) -> Counter[str]:
    plain = Counter(chest.contents)
    for stack in chest.precious:
        plain[stack.item] -= stack.count
    return +plain
