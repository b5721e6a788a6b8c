"""Follows each gift until it is used, through whatever it is crafted into.

Items of a sort cannot be told apart, so a resident is taken to use its own first, then as many as it has lately put
aside, and only then a gift. That is what makes a gift needed: without it, the resident would have run out.
"""

import math
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from colony.analysis.provenance import FISHING
from colony.analysis.score.estate import Estate, fitting_of
from colony.analysis.score.goods import INGOTS, is_supply, kind_of, sort_of
from colony.analysis.score.prices import RUBBLES, is_equipment, prices
from colony.ledger import events
from colony.ledger.events.goods import COOKERS
from node_bridge.types import Location
from primitives.knowledge.livestock import FODDER
from primitives.knowledge.meals import is_meal
from recipes import Book

Credit = Callable[[float, int], None]
"""Of one gift. It is told how many coins of it were used, and in which event."""
Claims = dict[Credit, float]
_A_TOOLS_WORK = 200
"""The coins that a tool must gather to have been used."""
_WOOD = ("log", "planks", "stick")


@dataclass(slots=True)
class Lot:
    """`claims` are for each item. A lot that was `crafted` keeps them when it is given away."""

    count: int
    claims: Claims
    crafted: bool = False
    gathered: int = 0
    discard: Callable[[int, int], None] | None = None
    """It is told how many of them were dropped or passed on, and in which event."""


class Uses:
    def __init__(self, book: Book, estate: Estate) -> None:
        self._book, self._prices, self._estate = book, prices(book), estate
        self._lots: dict[Hashable, dict[str, deque[Lot]]] = {}
        """By sort, oldest first, of a resident or of the furnace at a location."""
        self._held: dict[str, Mapping[str, int]] = {}
        self._aside: deque[Counter[tuple[Hashable, str]]] = deque([Counter(), Counter()], maxlen=2)
        """Yesterday's and today's, by resident and sort."""
        self._thrown: dict[tuple[str, str], list[Lot]] = {}
        self._placing: dict[str, tuple[str, Claims]] = {}
        self._placed: dict[Location, Claims] = {}
        self._fed: dict[str, Claims] = {}
        """What each has fed to animals today, with no young to show for it yet."""

    def receive(self, holder: Hashable, item: str, lot: Lot) -> deque[Lot]:
        """Gives the holder's lots of that sort, which end with this one."""
        lots = self._lots.setdefault(holder, {}).setdefault(sort_of(item), deque())
        lots.append(lot)
        return lots

    def can_make(self, name: str, item: str) -> bool:
        """A tool of wood or stone takes less than a minute, for one who has wood."""
        if not (item.startswith(("wooden_", "stone_")) and is_equipment(self._book, item)):
            return False
        return any(kind_of(each) in _WOOD for each in (*self._held.get(name, ()), *self._put_aside(name)))

    def passed_on(self, event: events.Transfer) -> Claims:
        """For each item, the claims of the gifts from which it was crafted."""
        claims: Claims = {}
        lots = self._thrown.pop((event.actor or "", sort_of(event.item)), [])
        for lot in (lot for lot in lots if lot.crafted):
            _add(claims, lot.claims, lot.count / max(event.count, sum(each.count for each in lots)))
        return claims

    def gather(self, event: events.Items) -> None:
        name = event.actor or ""
        self._held[name] = event.inventory
        if lots := self._lots.get(name):
            kinds = _tools_for(self._book, event.source)
            for tool in [sort for sort in lots if kind_of(sort) in kinds and self._has_no_other(name, sort)]:
                lot = lots[tool][0]
                wanted = (item for item in event.changes if is_supply(self._book, item) or item in RUBBLES)
                lot.gathered += sum(event.changes[item] * self._prices.get(item, 0) for item in wanted)
                if lot.gathered >= _A_TOOLS_WORK:
                    lot.gathered = 0
                    _pay(self._take(name, tool, 1), event.seq)

    def hurt(self, event: events.Hurt) -> None:
        name, items = event.actor or "", self._book.items
        if event.by in self._book.mobs:
            for sort in list(self._lots.get(name, ())):
                if sort in items and items[sort].wear and self._has_no_other(name, sort):
                    _pay(self._take(name, sort, 1), event.seq)

    def breed(self, event: events.Bred, *, penned: bool) -> None:
        fodder = self._fed.pop(event.actor or "", {})
        if penned:
            _pay(fodder, event.seq)

    def move(self, event: events.Items) -> None:
        """Whatever comes or goes other than from nature."""
        name, reason, lots = event.actor or "", event.reason, self._lots.get(event.actor or "", ())
        self._held[name] = event.inventory
        product = next((item for item, n in event.changes.items() if n > 0), "") if reason == "crafted" else ""
        cooking = reason == "stored" and event.source in COOKERS
        feeding = reason == "used" and not FODDER.isdisjoint(event.changes)
        aside = reason in ("dropped", "stored", "given", "placed") or (product and _is_junk(self._book, product))
        spent: Claims = {}
        for sort, change in _by_sort(event.changes).items():
            if change > 0:
                if reason in ("taken", "recovered", "reclaimed"):
                    self._take_back(name, sort, change)
                continue
            if sort in lots:
                held = _count(event.inventory, sort)
                if product or cooking or feeding or reason in ("eaten", "placed"):
                    claims = self._spend(name, sort, -change, held)
                    _add(spent, claims, not self._has_better(name, sort, eaten=reason == "eaten"))
                gone = self._trim(name, sort, held)
                for lot in gone if reason in ("dropped", "given") else ():
                    if lot.discard:
                        lot.discard(lot.count, event.seq)
                if reason == "given":
                    self._thrown.setdefault((name, sort), []).extend(gone)
            if aside and not (reason == "placed" and sort in ("rubble", "planks")):
                self._aside[-1][name, sort] -= change
        if reason == "placed":
            self._placing[name] = (next(iter(event.changes), ""), spent)
        elif reason == "eaten":
            _pay(spent, event.seq)
        elif feeding:
            _add(self._fed.setdefault(name, {}), spent, 1)
        elif spent:
            item = product or next(iter(event.changes))
            count, holder = abs(event.changes[item]), name if product else (event.dimension, event.at)
            self.receive(holder, item, Lot(count, _add({}, spent, 1 / count), crafted=True))

    def cook(self, event: events.Contents) -> None:
        """An ingot keeps, so it is an end in itself. A meal bears the claims of its input and fuel until eaten."""
        at, name, changes = (event.dimension, event.at), event.actor or "", event.changes
        made = (item for item, n in changes.items() if n > 0 and (item in INGOTS or is_meal(item)))
        product = next(made, None) if event.reason == "smelted" else None
        spent: Claims = {}
        for sort, change in _by_sort(changes).items():
            if change < 0 and product:
                self._take_back(name, sort, -change)
            if change < 0 and sort in self._lots.get(at, ()):
                held = _count(event.items, sort)
                if product:
                    _add(spent, self._spend(at, sort, -change, held), 1)
                for lot in self._trim(at, sort, held):
                    if event.reason == "taken" and sort == "meal":
                        self.receive(name, sort, lot)
        if product in INGOTS:
            _pay(spent, event.seq)
        elif product and spent:
            self.receive(at, product, Lot(changes[product], _add({}, spent, 1 / changes[product]), crafted=True))

    def place(self, event: events.BlockChanged) -> None:
        """The block's event follows the item's."""
        at, name = (event.dimension, event.at), event.actor or ""
        self._placed.pop(at, None)
        if event.change == "placed" and (placing := self._placing.pop(name, None)):
            (item, claims), (placed, fitting) = placing, fitting_of(event.block)
            if item == placed and claims:
                # A carrot that is sown is worth a seed.
                share = self._prices["wheat_seeds"] / self._prices.get(item, math.inf) if fitting == "crop" else 1
                self._placed[at] = _add({}, claims, share)
            # A torch outside a mine is no help, but is not wasted: it may light the way there.
            if item == placed and fitting and (self._estate.serves(at) or self._estate.is_a_light(at)):
                self._take_back(name, sort_of(item), 1)

    def dawn(self, seq: int) -> None:
        self._aside.append(Counter())
        self._thrown.clear()
        self._fed.clear()
        for at in [at for at in self._placed if self._estate.serves(at)]:
            _pay(self._placed.pop(at), seq)

    def _has_better(self, name: str, sort: str, *, eaten: bool) -> bool:
        """Nobody needs raw food who has a meal of their own to eat, nor planks who has logs."""
        better = "meal" if eaten else "log" if sort in _WOOD else sort
        if better == sort:
            return False
        had = _count(self._held[name], better) + self._put_aside(name)[better]
        return had > sum(lot.count for lot in self._lots[name].get(better, ()))

    def _has_no_other(self, name: str, tool: str) -> bool:
        """As good as that one, besides the gifts of it. The dearer of two is the better, but any is as good as gold."""
        kind, price = kind_of(tool), 0 if tool.startswith("golden_") else self._prices.get(tool, 0)
        had = [*self._held.get(name, {}).items(), *self._put_aside(name).items()]
        as_good = sum(n for item, n in had if kind_of(item) == kind and self._prices.get(item, 0) >= price)
        return 0 < as_good <= sum(lot.count for lot in self._lots[name][tool])

    def _put_aside(self, name: str) -> Counter[str]:
        days = (Counter({sort: n for (who, sort), n in day.items() if who == name}) for day in self._aside)
        return sum(days, Counter[str]())

    def _take_back(self, holder: Hashable, sort: str, count: int) -> int:
        """Out of what was put aside. Gives how many more than that the count is."""
        for day in self._aside:
            if back := min(count, day.get((holder, sort), 0)):
                day[holder, sort] -= back
                count -= back
        return count

    def _spend(self, holder: Hashable, sort: str, count: int, left: int) -> Claims:
        """Gives the claims on those of them that were gifts. The holder has `left` afterwards."""
        own = max(0, left + count - sum(lot.count for lot in self._lots[holder][sort]))
        return self._take(holder, sort, self._take_back(holder, sort, max(0, count - own)))

    def _take(self, holder: Hashable, sort: str, count: int) -> Claims:
        lots, claims = self._lots[holder][sort], Claims()
        while lots and (count or not lots[0].count):
            taken = min(count, lots[0].count)
            _add(claims, lots[0].claims, taken)
            count, lots[0].count = count - taken, lots[0].count - taken
            if not lots[0].count:
                lots.popleft()
        if not lots:
            del self._lots[holder][sort]
        return claims

    def _trim(self, holder: Hashable, sort: str, held: int) -> list[Lot]:
        """Gives the latest gifts, as far as the holder no longer has them."""
        lots, gone = self._lots[holder].get(sort, deque()), []
        excess = sum(lot.count for lot in lots) - held
        while excess > 0:
            count = min(excess, lots[-1].count)
            gone.append(replace(lots[-1], count=count))
            excess, lots[-1].count = excess - count, lots[-1].count - count
            if not lots[-1].count:
                lots.pop()
        if not lots:
            self._lots[holder].pop(sort, None)
        return gone


def _add(claims: Claims, more: Claims, times: float) -> Claims:
    for credit, coins in more.items() if times else ():
        claims[credit] = claims.get(credit, 0) + coins * times
    return claims


def _pay(claims: Claims, seq: int) -> None:
    for credit, coins in claims.items():
        credit(coins, seq)


def _by_sort(changes: Mapping[str, int]) -> dict[str, int]:
    sorts: dict[str, int] = {}
    for item, change in changes.items():
        sort = sort_of(item)
        sorts[sort] = sorts.get(sort, 0) + change
    return sorts


def _count(items: Mapping[str, int], sort: str) -> int:
    return sum(count for item, count in items.items() if sort_of(item) == sort)


@cache
def _is_junk(book: Book, item: str) -> bool:
    """Goods that went into it count as put aside."""
    wanted = is_supply(book, item) or is_equipment(book, item) or fitting_of(item)[1]
    return not wanted and kind_of(item) not in ("planks", "stick", "door")


@cache
def _tools_for(book: Book, source: str | None) -> tuple[str, ...]:
    if source in book.mobs:
        return ("sword", "shears") if source == "sheep" else ("sword",)
    if source == FISHING:
        return ("rod",)
    if fitting_of(source or "")[1] == "crop":
        return ("hoe",)
    block = book.blocks.get(source or "")
    return (block.tool,) if block and block.tool else ()
