"""The search for the recipes that turn an inventory into a goal.

Each ingredient is supplied in the order a player would try: take what is held; craft it from what is held; smelt what
is held on the way; use a held dye; and only then follow the usual recipe down to things that are gathered. Amounts are
handled in bulk, so the work does not grow with the count.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from itertools import permutations
from typing import Self

from recipes.entries import Ingredient
from recipes.prices import SMELTING, Prices
from recipes.ways import Graph, Role, Way

Picked = dict[str, int]
_Pending = frozenset[str]  # Items being made further up. Making one of them again would go round a cycle.

_EFFORT = 1500  # Recipes tried before the search stops weighing alternatives. Ordinary goals take under fifty.
_MOST_RIVALS = 3


class By(IntEnum):
    """How far a search may go. Each includes those before it."""

    CRAFTING = auto()
    SMELTING = auto()
    GATHERING = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Use:
    """A way used some times, with the items picked for each of its inputs."""

    way: Way
    times: int
    picked: tuple[Picked, ...]


@dataclass(slots=True)
class Draft:
    """A plan in the making. Alternatives are tried on copies."""

    stock: dict[str, int]  # what is held or left over, and not yet spoken for; never zero
    uses: list[Use] = field(default_factory=list)
    missing: dict[str, int] = field(default_factory=dict)
    cost: float = 0

    def copy(self) -> "Draft":
        return Draft(dict(self.stock), list(self.uses), dict(self.missing), self.cost)

    def adopt(self, other: Self) -> None:
        self.stock, self.uses, self.missing, self.cost = other.stock, other.uses, other.missing, other.cost

    def add(self, item: str, count: int) -> None:
        self.stock[item] = self.stock.get(item, 0) + count

    def take(self, ingredient: Ingredient, count: int, picked: Picked) -> int:
        """Move up to `count` into `picked`, from the largest piles first. Returns how many are still wanted."""
        for item in sorted((name for name in ingredient if name in self.stock), key=lambda name: -self.stock[name]):
            if taken := min(count, self.stock[item]):
                picked[item] = picked.get(item, 0) + taken
                count -= taken
                self.stock[item] -= taken
                if not self.stock[item]:
                    del self.stock[item]
        return count


class Search:
    def __init__(self, graph: Graph, prices: Prices) -> None:
        self._graph = graph
        self._prices = prices
        self._effort = 0

    def supply(
        self, draft: Draft, ingredient: Ingredient, count: int, by: By, pending: _Pending = frozenset()
    ) -> Picked | None:
        """Set aside `count` of the ingredient. If the stock does not allow it, the draft is spoilt."""
        picked: Picked = {}
        count = draft.take(ingredient, count, picked)
        if not count:
            return picked
        wanted = tuple(item for item in ingredient if item not in pending)
        pending = pending.union(ingredient)
        ways = [way for way in self._ways_from_stock(draft, wanted) if _is_open(way, pending)]
        gather = by is By.GATHERING
        # Gathering follows a lone usual recipe anyway, and uses up the stock as it goes.
        if not (gather and len(ways) == len(wanted) == 1 and ways[0].role is Role.USUAL):
            self._make_from_stock(draft, ways, ingredient, count, By.CRAFTING, pending)
            count = draft.take(ingredient, count, picked)
            if count and by >= By.SMELTING and not self._graph.smelted_feeders(wanted).isdisjoint(draft.stock):
                self._make_from_stock(draft, ways, ingredient, count, By.SMELTING, pending)
                count = draft.take(ingredient, count, picked)
            for way in ways:
                if count and gather and (way.role is Role.DYEING or len(wanted) > 1):
                    self._use_held_start(draft, way, wanted, count, pending)
                    count = draft.take(ingredient, count, picked)
        if count and gather:
            self._make_from_nature(draft, wanted or ingredient, count, pending)
            count = draft.take(ingredient, count, picked)
        return None if count else picked

    def use(self, draft: Draft, way: Way, times: int) -> bool:
        """Craft by that way, from stock. Returns whether the stock allowed it."""
        if trial := self._tried(draft, way, times, By.CRAFTING, frozenset({way.result})):
            draft.adopt(trial)
        return trial is not None

    def gather(self, draft: Draft, item: str, count: int) -> None:
        draft.add(item, count)
        draft.missing[item] = draft.missing.get(item, 0) + count
        draft.cost += count * self._prices.of_gathering(item)

    @property
    def _tired(self) -> bool:
        return self._effort > _EFFORT

    def _ways_from_stock(self, draft: Draft, items: Ingredient) -> Iterator[Way]:
        for item in items:
            if not self._graph.feeders((item,)).isdisjoint(draft.stock):
                yield from self._graph.ways(item)

    def _capacity(self, draft: Draft, ingredient: Ingredient, by: By, pending: _Pending) -> int:
        """At least as many as the stock can yield: stock that two inputs compete for is counted for both."""
        held = sum(draft.stock.get(item, 0) for item in ingredient)
        ways = list(self._ways_from_stock(draft, tuple(item for item in ingredient if item not in pending)))
        if not ways:
            return held
        pending = pending.union(ingredient)
        return held + sum(self._most_times(draft, way, by, pending) * way.count for way in ways)

    def _most_times(self, draft: Draft, way: Way, by: By, pending: _Pending) -> int:
        if way.smelts and by is By.CRAFTING:
            return 0
        limits = []
        for ingredient, cells in way.inputs:
            limits.append(self._capacity(draft, ingredient, by, pending) // cells)
            if not limits[-1]:
                break
        return min(limits)

    def _make_from_stock(
        self, draft: Draft, ways: list[Way], ingredient: Ingredient, count: int, by: By, pending: _Pending
    ) -> None:
        """Use each way as far as it goes. If short, try backwards: a dye goes further on a bed than on wool."""
        results: list[tuple[int, Draft]] = []
        for order in (ways, ways[::-1]):
            trial, short = draft.copy(), count
            for way in order:
                if short > 0:
                    self._make_what_stock_allows(trial, way, _times(way, short), by, pending)
                    short = count - sum(trial.stock.get(item, 0) for item in ingredient)
            results.append((short, trial))
            if not 0 < short < count or len(ways) == 1 or self._tired:
                break
        draft.adopt(min(results, key=lambda result: result[0])[1])

    def _make_what_stock_allows(self, draft: Draft, way: Way, times: int, by: By, pending: _Pending) -> None:
        best, low, high = None, 1, min(times, self._most_times(draft, way, by, pending))
        times = high  # The limit is usually exact; bisect only where inputs compete.
        while low <= high:
            if trial := self._tried(draft, way, times, by, pending):
                best, low = trial, times + 1
            else:
                high = times - 1
            if self._tired:
                break
            times = (low + high) // 2
        if best:
            draft.adopt(best)

    def _use_held_start(self, draft: Draft, way: Way, wanted: Ingredient, count: int, pending: _Pending) -> None:
        """As far as the way's first input goes, such as a dye or a bed's wool, and if that leaves less to gather."""
        first, cells = way.inputs[0]
        times = min(_times(way, count), self._capacity(draft, first, By.SMELTING, pending) // cells)
        if times and (trial := self._tried(draft, way, times, By.GATHERING, pending)):
            usual = draft.copy()
            self._make_from_nature(usual, wanted, min(count, times * way.count), pending)
            if trial.cost <= usual.cost:
                draft.adopt(trial)

    def _make_from_nature(self, draft: Draft, items: Ingredient, count: int, pending: _Pending) -> None:
        ways = [way for item in items for way in self._graph.usual_ways(item) if _is_open(way, pending)]
        if len(ways) > 1:
            ways.sort(key=self._prices.of_way)
            # A dearer way can still leave the smaller gap, if part of what it takes is held.
            rivals = [] if self._tired else sorted(ways[1:], key=lambda way: -self._head_start(draft, way))
            ways[1:] = [way for way in rivals[:_MOST_RIVALS] if self._head_start(draft, way)]
        trials = [
            trial for way in ways if (trial := self._tried(draft, way, _times(way, count), By.GATHERING, pending))
        ]
        gathered = [item for item in items if not self._graph.usual_ways(item)]
        if gathered or not trials:
            trials.append(draft.copy())
            self.gather(trials[-1], min(gathered or items, key=self._prices.of_gathering), count)
        draft.adopt(min(trials, key=lambda trial: trial.cost))

    def _head_start(self, draft: Draft, way: Way) -> int:
        return sum(draft.stock.get(item, 0) for ingredient, _ in way.inputs for item in ingredient)

    def _tried(self, draft: Draft, way: Way, times: int, by: By, pending: _Pending) -> Draft | None:
        """A copy of the draft in which the way has been used, or None if stock does not allow it."""
        best = None
        for order in self._orders(draft, way):
            self._effort += 1
            trial = draft.copy()
            picks: dict[int, Picked] = {}
            for index in order:
                ingredient, cells = way.inputs[index]
                picked = self.supply(trial, ingredient, cells * times, by, pending)
                if picked is None:
                    break
                picks[index] = picked
            else:
                best = trial if best is None or trial.cost < best.cost else best
                trial.uses.append(Use(way, times, tuple(picks[index] for index in sorted(picks))))
                trial.add(way.result, way.count * times)
                if trial.cost == draft.cost:
                    break
        if best and way.smelts:
            best.cost += SMELTING * times
        return best

    def _orders(self, draft: Draft, way: Way) -> Iterator[tuple[int, ...]]:
        """Orders in which to supply the inputs, the choosiest first.

        Order matters only between inputs that draw on the same stock: the oak planks of a fence, and its sticks.
        """
        feeders = [self._graph.feeders(ingredient) for ingredient, _ in way.inputs]
        first = tuple(sorted(range(len(feeders)), key=lambda index: len(feeders[index])))
        yield first
        claims = Counter(item for items in feeders for item in items.intersection(draft.stock))
        contested = {item for item, claimants in claims.items() if claimants > 1}
        rivals = tuple(index for index in first if not feeders[index].isdisjoint(contested))
        for order in permutations(rivals):
            if order != rivals and not self._tired:
                yield order + tuple(index for index in first if index not in rivals)


def _times(way: Way, count: int) -> int:
    return -(-count // way.count)


def _is_open(way: Way, pending: _Pending) -> bool:
    return not any(pending.issuperset(ingredient) for ingredient, _ in way.inputs)
