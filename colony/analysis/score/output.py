"""What the colony took from nature and made of it, and the value that each step added."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal

from colony.analysis.provenance import FISHING, most_dropped
from colony.analysis.score.evidence import Count
from colony.analysis.score.goods import is_supply
from colony.analysis.score.prices import in_a_cycle, is_equipment, prices
from colony.ledger import events
from primitives.knowledge.meals import is_meal
from recipes import Book

Work = Literal["forestry", "mining", "hunting", "farming", "cooking", "smelting", "crafting", "building"]
_FUEL = 2
"""For each item smelted: an eighth of a coal, whatever was burnt."""
_ENOUGH = 250
"""For each founder, the most coins that an item adds unless it is a supply."""


class Output:
    """`on_produce` is told the event, item, count, added coins and kind of work of all that is new."""

    def __init__(
        self, book: Book, on_produce: Callable[[events.Entry, str, int, int, Work], None], founders: int = 1
    ) -> None:
        self.book, self.prices, self._on_produce = book, prices(book), on_produce
        self._enough = _ENOUGH * founders
        self.produced: defaultdict[str, Count] = defaultdict(Count)
        """How many of each item, whether gathered or made."""
        self.made: defaultdict[str, Count] = defaultdict(Count)
        self.first_produced: dict[str, int] = {}
        self.first_equipment: dict[str, int] = {}
        self.first_meals: dict[str, int] = {}
        self.meals, self.processed = Count(), Count()
        self.by_item: defaultdict[str, Count] = defaultdict(Count)
        self.by_source: defaultdict[Work, Count] = defaultdict(Count)
        self.by_resident: defaultdict[str, Count] = defaultdict(Count)
        self.work: defaultdict[str, Counter[Work]] = defaultdict(Counter)
        self.supplies: defaultdict[str, Counter[Work]] = defaultdict(Counter)
        """The part of each resident's `work` that went into supplies."""
        self._undone: Counter[str] = Counter()
        self._herd: Counter[str] = Counter()
        """By kind, how many more animals were bred than have been killed since."""
        self._carcasses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        """By kind, the most that the latest kills of those can still yield."""

    def count(self, item: str) -> int:
        return self.produced[item].value if item in self.produced else 0

    def breed(self, event: events.Bred) -> None:
        self._herd[event.creature] += 1

    def kill(self, event: events.Killed) -> None:
        """Animals cannot be told apart, so each that was bred makes the next kill of its kind a slaughter."""
        if self._herd[event.creature] and (mob := self.book.mobs.get(event.creature)):
            self._herd[mob.name] -= 1
            self._carcasses[mob.name] += Counter(most_dropped(mob.drops))
        else:
            self._carcasses.pop(event.creature, None)

    def gather(self, event: events.Items) -> None:
        work = "farming" if event.reason == "harvested" else _gathering(self.book, event.source)
        carcasses = self._carcasses.get(event.source or "")
        for item, count in event.changes.items():
            price, reared = self.prices.get(item, 0), min(count, carcasses[item]) if carcasses else 0
            if carcasses and reared > 0:
                carcasses[item] -= reared
                self._produce(event, item, reared, reared * price, "farming")
            if (wild := count - reared) > 0:
                self._produce(event, item, wild, wild * price, work)

    def craft(self, event: events.Items) -> None:
        used = [item for item, change in event.changes.items() if change < 0]
        # A cake leaves its buckets behind.
        left = {self.book.items[item].remainder for item in used if item in self.book.items}
        product = next((item for item, change in event.changes.items() if change > 0 and item not in left), None)
        if product and used and not any(in_a_cycle(self.book, product, item) for item in used):
            added = sum(change * self.prices.get(item, 0) for item, change in event.changes.items())
            self._make(event, product, event.changes[product], added, "crafting")

    def smelt(self, event: events.Contents) -> None:
        for product, count in event.changes.items():
            if count > 0 and (inputs := _smelted_from(self.book).get(product)):
                put_in = [item for item in inputs if event.changes.get(item, 0) < 0] or inputs
                cost = min((self.prices[item] for item in put_in if item in self.prices), default=0) + _FUEL
                self._make(event, product, count, count * (self.prices.get(product, 0) - cost), "smelting")

    def unmake(self, block: str) -> None:
        """A placed block was broken. Stone falls back to cobblestone, and smelting that again adds nothing."""
        if _falls_apart(self.book, block):
            self._undone[block] += 1

    def _make(self, event: events.Entry, item: str, count: int, added: int, work: Work) -> None:
        again = min(count, self._undone[item])
        if again:
            self._undone[item] -= again
        if new := count - again:
            added = self._produce(event, item, new, added * new // count, "cooking" if is_meal(item) else work)
            self.made[item].add(new, event.seq)
            if is_meal(item):
                self.meals.add(new, event.seq)
                self.first_meals.setdefault(item, event.seq)
            elif is_equipment(self.book, item):
                self.first_equipment.setdefault(item, event.seq)
            elif work == "smelting" and added:
                self.processed.add(new, event.seq)

    def _produce(self, event: events.Entry, item: str, count: int, added: int, work: Work) -> int:
        """Gives the coins that it added after all."""
        name, seq, supply = event.actor or "", event.seq, is_supply(self.book, item)
        self.produced[item].add(count, seq)
        self.first_produced.setdefault(item, seq)
        added = max(0, added if supply else min(added, self._enough - self.by_item[item].value))
        self._on_produce(event, item, count, added, work)
        if added:
            self.by_item[item].add(added, seq)
            self.by_source[work].add(added, seq)
            self.by_resident[name].add(added, seq)
            self.work[name][work] += added
            if supply:
                self.supplies[name][work] += added
        return added


@cache
def _gathering(book: Book, source: str | None) -> Work:
    if source in book.mobs or source == FISHING:
        return "hunting"
    block = book.blocks.get(source or "")
    return "mining" if block and block.tool in ("pickaxe", "shovel") else "forestry"


@cache
def _smelted_from(book: Book) -> Mapping[str, list[str]]:
    inputs: defaultdict[str, list[str]] = defaultdict(list)
    for recipe in book.cooking:
        inputs[recipe.result] += recipe.input
    return dict(inputs)


@cache
def _falls_apart(book: Book, block: str) -> bool:
    entry = book.blocks.get(block)
    drops = {drop.item for pool in entry.drops for drop in pool} if entry else set()
    return bool(drops) and block not in drops
