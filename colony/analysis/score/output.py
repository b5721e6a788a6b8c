"""What the colony took from nature and made of it, and the value that each step added."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal

from colony.analysis.provenance import FISHING
from colony.analysis.score.evidence import Count
from colony.analysis.score.prices import in_a_cycle, is_equipment, prices
from colony.ledger import events
from primitives.knowledge.meals import is_meal
from recipes import Book

Work = Literal["forestry", "mining", "hunting", "farming", "cooking", "smelting", "crafting", "building"]
_FUEL = 2
"""For each item smelted: an eighth of a coal, whatever was burnt."""


class Output:
    """`on_produce` is told the resident, item, count and event of all that is new, and whether it was harvested."""

    def __init__(self, book: Book, on_produce: Callable[[str, str, int, int, bool], None]) -> None:
        self.book, self.prices, self._on_produce = book, prices(book), on_produce
        self.produced: defaultdict[str, Count] = defaultdict(Count)
        """How many of each item, whether gathered or made."""
        self.made: defaultdict[str, Count] = defaultdict(Count)
        self.first_produced: dict[str, int] = {}
        self.first_equipment: dict[str, int] = {}
        self.meals, self.processed = Count(), Count()
        self.by_item: defaultdict[str, Count] = defaultdict(Count)
        self.by_source: defaultdict[Work, Count] = defaultdict(Count)
        self.by_resident: defaultdict[str, Count] = defaultdict(Count)
        self.work: defaultdict[str, Counter[Work]] = defaultdict(Counter)
        self._undone: Counter[str] = Counter()

    def count(self, item: str) -> int:
        return self.produced[item].value if item in self.produced else 0

    def gather(self, event: events.Items) -> None:
        work = "farming" if event.reason == "harvested" else _gathering(self.book, event.source)
        for item, count in event.changes.items():
            if count > 0:
                self._produce(event, item, count, count * self.prices.get(item, 0), work)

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
            self._produce(event, item, new, added * new // count, "cooking" if is_meal(item) else work)
            self.made[item].add(new, event.seq)
            if is_meal(item):
                self.meals.add(new, event.seq)
            elif is_equipment(self.book, item):
                self.first_equipment.setdefault(item, event.seq)
            elif work == "smelting":
                self.processed.add(new, event.seq)

    def _produce(self, event: events.Entry, item: str, count: int, added: int, work: Work) -> None:
        name, seq = event.actor or "", event.seq
        self.produced[item].add(count, seq)
        self.first_produced.setdefault(item, seq)
        self._on_produce(name, item, count, seq, work == "farming")
        if added > 0:
            self.by_item[item].add(added, seq)
            self.by_source[work].add(added, seq)
            self.by_resident[name].add(added, seq)
            self.work[name][work] += added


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
