"""The tasks towards a goal, as they are being worked out.

The recipe planner says what to gather and make. This adds what it leaves to the player: another way to what is not to
be found, buckets and seeds, and the torches and food for a mine.
"""

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import ceil

from node_bridge.types import OVERWORLD
from primitives.knowledge.meals import MEAT, is_food, is_meal
from primitives.knowledge.obtaining.prospects import (
    Ease,
    Known,
    ease_of,
    is_crop,
    source_for,
    tunnel_depth,
)
from primitives.knowledge.obtaining.tasks import Task
from recipes import Book, CraftStep, GatherStep, Match, Source, Step, best_tool, can_harvest, plan, resolve, whole_plan
from recipes.handwork import FISH, LAVA, WATER, handwork_for
from recipes.materials import TREES
from recipes.planner import can_craft, tool_lacking
from recipes.ways import graph_of

_ROUNDS = 12
"""Of preparing for one gathering and planning again. No recipe has so many kinds of ingredient."""
_LONG_DIG = 32
"""So many blocks repay a stone pickaxe."""
MOST_SEEDS = 16
_MOST_COOKED = 8
"""For a mine. A chestful would hold the work up for minutes."""


@dataclass(frozen=True)
class _Provisions:
    torches: int
    meals: int
    logs: int
    """Spare, for more torches, pickaxes and tables."""


_SHALLOW, _DEEP, _NO_MINE = _Provisions(16, 2, 8), _Provisions(32, 5, 24), _Provisions(0, 0, 1)


@dataclass
class ItineraryDraft:
    """An itinerary in the making. Alternatives are tried on copies."""

    book: Book
    known: Known
    stock: Counter[str]
    """What will be held after the tasks so far."""
    tasks: list[Task] = field(default_factory=list)
    ease: Ease = Ease.AT_HAND
    hardest: str = ""
    pending: frozenset[str] = frozenset()
    """Raw materials for which another way is being tried. A way that takes them again is none."""

    def reach(self, goal: Match, count: int) -> None:
        wanted = self._held(goal) + count
        for item, number in self.known.first.items():
            self._hold(self._plainest(item), number)
        trial = self._copy()
        trial._hold(goal, wanted)
        before = len(self.tasks)
        with self._sparing(self.stock - trial.stock):
            self._equip_for(trial.tasks, goal)
        if len(self.tasks) == before:
            self._adopt(trial)
        else:
            self._hold(goal, wanted)
        self._add_spare_logs()

    def _copy(self, *pending: str) -> "ItineraryDraft":
        return replace(self, stock=self.stock.copy(), tasks=self.tasks.copy(), pending=self.pending.union(pending))

    def _adopt(self, other: "ItineraryDraft") -> None:
        self.stock, self.tasks, self.ease, self.hardest = other.stock, other.tasks, other.ease, other.hardest

    @contextlib.contextmanager
    def _sparing(self, needed: Counter[str]) -> Iterator[None]:
        """The goal may need its very wood, so tools and fuel come from the trees that are still to be seen."""
        seen = [item for item in self.known.seen if item.endswith("_log")]
        kept = Counter({log: n for log, n in needed.items() if log.endswith("_log") and seen and log not in seen})
        self.stock = self.stock - kept
        yield
        self.stock = self.stock + kept

    def _held(self, match: Match) -> int:
        return sum(self.stock[item] for item in match.names)

    def _plainest(self, name: str) -> Match:
        """For a kind of tool, any that is held, else a cheap one. The best that can be made would spend diamonds."""
        match = resolve(self.book, name)
        if self._held(match) or (wooden := f"wooden_{name}") not in match.names:
            return match
        return Match((stone if can_craft(self.book, stone := f"stone_{name}", self.stock) else wooden,))

    @property
    def _near(self) -> list[str]:
        """Some tree grows nearly everywhere, so wood is the fuel unless coal has been seen."""
        seen = [item for item in self.known.seen if self._ease(item) is Ease.AT_HAND]
        if self.known.dimension != OVERWORLD or any(item.endswith("_log") for item in seen):
            return seen
        held = (tree for tree in TREES if self.stock[f"{tree}_log"] or self.stock[f"{tree}_planks"])
        return [*seen, f"{next(held, TREES[0])}_log"]

    def _ease(self, item: str) -> Ease:
        return Ease.NEVER if item in self.pending else ease_of(self.book, self.known, item)

    def _hold(self, match: Match, count: int) -> None:
        """Adds the tasks after which the stock has that many."""
        for rounds_left in reversed(range(_ROUNDS)):
            if (lacking := count - self._held(match)) <= 0:
                return
            best = self._easiest(match, lacking)
            way = whole_plan(self.book, best, lacking, self.stock, self._near, self.known.stations)
            gathering = [step for step in way.steps if isinstance(step, GatherStep)]
            if not (rounds_left and any(map(self._prepare, gathering))):
                break
        for step in way.steps:
            self.tasks.append(self._task(step))
        self.stock = way.left_of(self.stock)
        for item in way.missing:
            self._note(item, self._ease(item))

    def _note(self, item: str, ease: Ease) -> None:
        if ease > self.ease:
            self.ease, self.hardest = ease, item

    def _easiest(self, match: Match, count: int) -> Match:
        """Of a family, the members whose materials are easiest to come by: steak where there are cows."""
        if len(match.names) == 1:
            return match
        stock, near = {item: n for item, n in self.stock.items() if item not in match.names}, self._near
        eases = {
            item: max(map(self._ease, plan(self.book, item, count, stock, near).missing), default=Ease.AT_HAND)
            for item in match.names
        }
        least = min(eases.values())
        return Match(tuple(item for item in match.names if eases[item] == least), match.family)

    def _task(self, step: Step) -> Task:
        if not isinstance(step, GatherStep):
            return Task("craft" if isinstance(step, CraftStep) else "smelt", step.item, step.count, step.uses)
        source, depth = source_for(self.book, self.known, step.item), tunnel_depth(self.book, self.known, step.item)
        best = (source, *step.sources[:1])
        equipped = (
            self._is_monster(source)
            or is_crop(source)
            or any(tool_lacking(self.book, each, {}) for each in best if each)
        )
        return Task("farm" if is_crop(source) else "collect", step.item, step.count, {}, source, depth, equipped)

    def _is_monster(self, source: Source | None) -> bool:
        return source is not None and source.kind == "mob" and self.book.mobs[source.name].hostile

    def _prepare(self, step: GatherStep) -> bool:
        """Adds what must come before that gathering, or takes its place. Says whether there was anything."""
        before, source = len(self.tasks), source_for(self.book, self.known, step.item)
        if step.item in self.pending or self._by_hand(step) or self._another_way(step) or source is None:
            return len(self.tasks) > before
        # The planner has seen to the tool for the usual source.
        if source != step.sources[0] and (tool := tool_lacking(self.book, source, self.stock)):
            self._hold(Match((tool,)), 1)
        if step.item == "obsidian" and self.known.seen.get(step.item) in (None, LAVA):
            self._hold(Match(("water_bucket",)), 1)
        if is_crop(source) and step.item not in self.known.seen and step.item == "wheat":
            self._hold(self._plainest("hoe"), 1)
            self._hold(Match(("wheat_seeds",)), seeds_for(step.count))
        return len(self.tasks) > before

    def _by_hand(self, step: GatherStep) -> bool:
        if not (work := handwork_for(step.item)):
            return False
        uses = self._set_aside(Match((work.takes,)), step.count) if work.takes else {}
        for tool in work.tools:
            self._hold(self._plainest(tool), 1)
        self._add(Task("wait for" if work.laid else "collect", step.item, step.count, uses, work.at, equipped=True))
        self._note(step.item, self._ease(step.item) if work.at else Ease.AT_HAND)
        return True

    def _another_way(self, step: GatherStep) -> bool:
        """What is usually found is made instead, if that is easier here: red wool with a dye, sandstone of sand."""
        ease = self._ease(step.item)
        trials = self._other_ways(step) if ease > Ease.AT_HAND else ()
        best = min(trials, key=lambda trial: trial.ease, default=None)
        if best is None or best.ease >= ease:
            return False
        mine = self.hardest, self.ease
        self._adopt(best)
        self._note(*mine)
        return True

    def _other_ways(self, step: GatherStep) -> Iterator["ItineraryDraft"]:
        if step.item in FISH:
            trial = self._copy(step.item)
            trial.ease, trial.hardest = self._ease("water_bucket"), "water"
            trial._hold(Match(("fishing_rod",)), 1)
            trial._add(Task("fish", step.item, step.count, source=WATER, equipped=True))
            yield trial
        for way in graph_of(self.book).ways(step.item):
            trial, times, uses = self._copy(step.item), ceil(step.count / way.count), Counter[str]()
            trial.ease = Ease.AT_HAND
            if way.smelts:
                # With its input in stock, the planner adds the furnace and the fuel.
                trial._hold(Match(way.inputs[0][0]), times)
                trial._hold(Match((step.item,)), self.stock[step.item] + step.count)
            else:
                if len(way.inputs) > 2 or sum(cells for _, cells in way.inputs) > 4:
                    trial._stand("crafting_table")
                for ingredient, cells in way.inputs:
                    uses += trial._set_aside(Match(ingredient), cells * times)
                trial._add(Task("craft", step.item, times * way.count, uses))
            yield trial

    def _stand(self, station: str) -> None:
        if station not in self.known.stations:
            self._hold(Match((station,)), 1)

    def _set_aside(self, match: Match, count: int) -> Counter[str]:
        self._hold(match, count)
        aside: Counter[str] = Counter()
        for item in match.names:
            aside[item] = min(self.stock[item], count - aside.total())
        self.stock -= aside
        return +aside

    def _add(self, task: Task) -> None:
        self.tasks.append(task)
        self.stock[task.item] += task.count

    def _equip_for(self, tasks: list[Task], goal: Match) -> None:
        """Adds what makes those tasks quick and safe, and the torches without which no tunnel is dug."""
        book, provisions = self.book, _provisions_for(tasks)
        blocks = sum(task.count for task in tasks if task.equipped and task.source and task.source.name == "stone")
        if blocks >= _LONG_DIG and not can_harvest(book, "iron_ore", best_tool(book, "iron_ore", self.stock)):
            self._if_at_hand("stone_pickaxe", 1)
        hunts = any(self._is_monster(task.source) for task in tasks)
        if (hunts or provisions.meals) and not self._held(resolve(book, "sword")) and "sword" not in goal.names[0]:
            self._if_at_hand("stone_sword" if provisions.meals else "wooden_sword", 1)
        if provisions.meals:
            self._pack_meals(provisions.meals)
        if provisions.torches and not self.stock["torch"]:
            self._pack_torches(_SHALLOW.torches if self.known.deep else provisions.torches)

    def _if_at_hand(self, item: str, count: int) -> None:
        if self.known.deep or self.known.frugal:
            return
        trial = self._copy()
        trial.ease = Ease.AT_HAND
        trial._hold(Match((item,)), self.stock[item] + count)
        added = trial.tasks[len(self.tasks) :]
        if trial.ease is Ease.AT_HAND and all(task.depth is None for task in added):
            self.stock, self.tasks = trial.stock, [*self.tasks, *(replace(task, optional=True) for task in added)]

    def _pack_meals(self, meals: int) -> None:
        if sum(count for item, count in self.stock.items() if is_meal(item)) >= meals:
            return
        lacking = meals - sum(count for item, count in self.stock.items() if is_food(self.book, item))
        for meat in MEAT.values():
            hunted = max(0, lacking) if meat in self.known.seen else 0
            if hunted or self.stock[meat]:
                self._if_at_hand(f"cooked_{meat}", min(self.stock[meat] + hunted, _MOST_COOKED))
                lacking -= hunted

    def _pack_torches(self, torches: int) -> None:
        """Coal that has not been seen takes torches itself. Down a mine, fewer will do rather than a climb for wood."""
        while True:
            trial = self._copy()
            if "coal" not in self.known.seen:
                trial._hold(Match(("charcoal",)), torches // 4 - self.stock["coal"])
            trial._hold(Match(("torch",)), torches)
            climbs = any(task.gathers and not task.equipped for task in trial.tasks[len(self.tasks) :])
            if not (self.known.deep and climbs and torches > 4):
                return self._adopt(trial)
            torches //= 2

    def _add_spare_logs(self) -> None:
        """While among trees anyway. A table is left behind at each move, and tools wear out."""
        place = next((n for n, task in enumerate(self.tasks) if task.gathers and task.item.endswith("_log")), None)
        digs = sum(task.count for task in self.tasks if task.gathers and task.equipped)
        if place is not None and digs:
            felling, spare = self.tasks[place], _provisions_for(self.tasks).logs + digs // 100
            self.tasks[place] = replace(felling, count=felling.count + spare)


def _provisions_for(tasks: list[Task]) -> _Provisions:
    depth = min((task.depth for task in tasks if task.depth is not None), default=None)
    return _NO_MINE if depth is None else _SHALLOW if depth >= 0 else _DEEP


def seeds_for(count: int) -> int:
    """Plants ripen at very different times, so more are sown than are wanted."""
    return min(3 * count, MOST_SEEDS)
