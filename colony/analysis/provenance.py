"""Who holds what, which placed blocks stand, and where whatever lies on the ground came from.

Drops merge, and no packet says what a drop fell from. So each throw, death, break and kill leaves lots of what it may
have dropped, and a pickup is served from those, goods that the colony has had before ahead of new ones.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from colony.ledger import events
from node_bridge.types import OVERWORLD, Cell, Location
from primitives.knowledge.archery import ARROWS
from primitives.knowledge.crops import SEEDS
from recipes import COLOURS, Book, Drop
from recipes.ground import falls, is_tall_plant
from recipes.nature import is_boat

KINDS = frozenset({"items", "contents", "block", "killed", "intervention"})
FISHING = "fishing"
"""The source of whatever comes up on a hook."""
_NEAR = 8
_DESPAWN_TICKS = 6000
_LOTS_KEPT = 256
_LONGEST_FALL = 384
_NEW = ("gathered", "harvested")
_WOOL = dict.fromkeys((f"{colour}_wool" for colour in COLOURS), 3)


@dataclass
class Lot:
    """Up to `count` of an item may lie about `at`. Who picks them up gets that `reason`, unless thrown `to` them."""

    reason: events.Reason
    at: Cell
    tick: int
    source: str | None = None
    other: str | None = None
    to: str | None = None
    count: int = 0
    dimension: str = OVERWORLD


class Provenance:
    """A fold, for which the `KINDS` are enough between runs."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.held: dict[str, dict[str, int]] = {}
        self.containers: defaultdict[str, dict[Cell, events.Contents]] = defaultdict(dict)
        self.standing: defaultdict[str, dict[Cell, str]] = defaultdict(dict)
        """The blocks that residents placed and that still stand. Like the containers, they are by dimension."""
        self._scaffold: set[Location] = set()
        self.granted: defaultdict[tuple[str, events.Reason], Counter[str]] = defaultdict(Counter)
        """What the scenario has given a resident, and has not yet shown in its inventory."""
        self._lots: defaultdict[str, deque[Lot]] = defaultdict(lambda: deque(maxlen=_LOTS_KEPT))
        self._gifts: defaultdict[str, list[Lot]] = defaultdict(list)

    def add(self, event: events.Event) -> None:
        match event:
            case events.Items(actor=str(name)):
                self._add_items(name, event)
            case events.Contents(reason="spilled"):
                self.containers[event.dimension].pop(event.at, None)
                self._leave(_lost(event.changes), Lot("recovered", event.at, event.tick, event.block), event.dimension)
            case events.Contents():
                self.containers[event.dimension][event.at] = event
            case events.BlockChanged(change="placed"):
                self.standing[event.dimension][event.at] = event.block
            case events.BlockChanged(change="scaffolded"):
                self._scaffold.add((event.dimension, event.at))
            case events.BlockChanged():
                self._add_break(event)
            case events.Killed() if mob := self._book.mobs.get(event.creature):
                spoils = most_dropped(mob.drops) | (_WOOL if mob.name == "sheep" else {})
                self._leave(spoils, Lot("gathered", event.at, event.tick, mob.name), event.dimension)
            case events.Intervention(actor=str(name), at=None):
                self.granted[name, "aid" if event.purpose == "aid" else "kit"].update(event.items)
            case events.Acted(actor=str(name)) if gifts := self._gifts.pop(name, None):
                # What was missed is nobody's gift, even if they come by it later.
                if all(effect.kind != "gave" for effect in event.outcome.effects):
                    for lot in gifts:
                        lot.to = None

    def sheared(self, at: Cell, tick: int, dimension: str) -> None:
        self._leave(_WOOL, Lot("gathered", at, tick, "sheep"), dimension)

    def picked(self, bush: str, at: Cell, tick: int, dimension: str) -> None:
        fruit = most_dropped(*(state.drops for state in self._book.blocks[bush].states))
        self._leave(fruit, Lot("gathered", at, tick, bush), dimension)

    def fished(self, item: str, count: int, at: Cell, tick: int, dimension: str) -> None:
        self._leave({item: count}, Lot("gathered", at, tick, FISHING), dimension)

    def origins(self, item: str, count: int, at: Cell, tick: int, by: str, dimension: str) -> Iterator[Lot]:
        """Uses up the lots that a pickup most likely came from, and gives its share of each sort."""

        def rank(lot: Lot) -> tuple[bool, bool, bool, float]:
            distance = math.dist(lot.at, at) if lot.dimension == dimension else math.inf
            return distance > _NEAR or tick - lot.tick > _DESPAWN_TICKS, lot.reason in _NEW, lot.to != by, distance

        lots, shares = self._lots[item], dict[object, Lot]()
        lying = [lot for lot in lots if lot.count and (lot.reason not in _NEW or tick - lot.tick <= _DESPAWN_TICKS)]
        for lot in sorted(lying, key=rank):
            if not (taken := min(count, lot.count)):
                break
            lot.count, count = lot.count - taken, count - taken
            share = replace(lot, reason="received" if lot.to == by else lot.reason, count=0)
            shares.setdefault((share.reason, share.source, share.other), share).count += taken
        self._lots[item] = deque((lot for lot in lots if lot.count), maxlen=_LOTS_KEPT)
        yield from shares.values()
        if count:
            yield Lot("found", at, tick, count=count)

    def _add_items(self, name: str, event: events.Items) -> None:
        self.held[name] = event.inventory
        if event.reason in ("kit", "aid"):
            self.granted[name, event.reason] -= Counter(event.changes)
        elif event.reason == "used" and event.at:
            # An arrow that missed and a boat that was set down are had back, and are nothing new.
            lent = {item: n for item, n in _lost(event.changes).items() if item in ARROWS or is_boat(item)}
            self._leave(lent, Lot("reclaimed", event.at, event.tick), event.dimension)
        # A server throws out what is on the cursor or in a grid when the connection ends.
        elif event.reason in ("given", "dropped", "died", "returned") and event.at:
            lots = self._leave(
                _lost(event.changes),
                Lot("recovered", event.at, event.tick, other=name, to=event.other),
                event.dimension,
            )
            if event.other:
                self._gifts[name] += lots

    def _placed_at(self, broken: events.BlockChanged) -> Cell:
        """Where it was set down, if it was: it may have fallen since, or be the upper half of a plant."""
        standing, (x, y, z) = self.standing[broken.dimension], broken.at
        rises = range(_LONGEST_FALL) if falls(broken.block) else (-1,) if is_tall_plant(broken.block) else ()
        cells = ((x, y + rise, z) for rise in rises)
        return next((cell for cell in cells if standing.get(cell) == broken.block), broken.at)

    def _add_break(self, event: events.BlockChanged) -> None:
        at, crop = (event.dimension, event.at), event.block in SEEDS
        planted = self.standing[event.dimension].pop(self._placed_at(event), "")
        grown = planted.endswith("_sapling") and planted != event.block
        placed = (planted and not grown) or at in self._scaffold
        self._scaffold.discard(at)
        if not (block := self._book.blocks.get(event.block)):
            return
        drops = most_dropped(block.drops, block.shears, *(state.drops for state in block.states))
        if placed:
            self._leave(
                {SEEDS[block.name]: 1} if crop else drops,
                Lot("reclaimed", event.at, event.tick, block.name),
                event.dimension,
            )
        if crop or not placed:
            self._leave(
                drops, Lot("harvested" if crop else "gathered", event.at, event.tick, block.name), event.dimension
            )

    def _leave(self, items: Mapping[str, int], like: Lot, dimension: str) -> list[Lot]:
        lots = [replace(like, count=count, dimension=dimension) for count in items.values()]
        for item, lot in zip(items, lots, strict=True):
            self._lots[item].append(lot)
        return lots


def _lost(changes: Mapping[str, int]) -> dict[str, int]:
    return {item: -change for item, change in changes.items() if change < 0}


def most_dropped(*tables: Iterable[Iterable[Drop]]) -> dict[str, int]:
    """Of each item, the most that any one of some loot tables gives."""
    most: Counter[str] = Counter()
    for pools in tables:
        total: Counter[str] = Counter()
        for pool in pools:
            total.update({drop.item: drop.amount for drop in sorted(pool, key=lambda drop: drop.amount)})
        most |= total
    return most
