"""What the colony has built that still stands."""

import itertools
import math
import operator
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Literal

from colony.analysis.score.evidence import Count, Figure
from colony.analysis.score.goods import is_supply
from colony.analysis.score.grounds import Mines, is_penned
from colony.analysis.score.output import Output
from colony.analysis.score.prices import STATIONS
from colony.ledger import events
from node_bridge.types import Cell, Location
from primitives.knowledge.crops import SEEDS

Fitting = Literal["bed", "chest", "station", "light", "crop"]
WALL = 10
"""The coins that a block adds while it is part of a shelter."""
_FITTINGS: dict[Fitting, tuple[str, ...]] = {
    "chest": ("chest", "barrel", "trapped_chest"),
    "station": tuple(sorted(STATIONS)),
    "light": ("torch", "soul_torch", "copper_torch", "lantern", "soul_lantern", "campfire", "jack_o_lantern"),
    "crop": tuple(SEEDS.values()),
}
_PURPOSES = {"crafting_table": "crafting"} | dict.fromkeys(("furnace", "smoker", "blast_furnace"), "cooking")
_WIDEST = 64
_A_ROOM = 8
"""The fewest cells."""
_LIGHTS_APART = 4


@dataclass(frozen=True)
class BuiltShelter:
    seq: int
    cells: int
    lit: bool
    low: Cell
    high: Cell
    walls: list[Location]
    """Those of its wall and roof blocks that residents placed."""


class Estate:
    def __init__(self, output: Output) -> None:
        self._output = output
        self.shelters: dict[Location, BuiltShelter] = {}
        self.built: Counter[str] = Counter()
        """How many of their `walls` each resident placed. One that several rooms share counts once."""
        self._walls: dict[Location, tuple[str, int]] = {}
        """Who placed each, and how many rooms it closes."""
        self.sleepers: dict[str, int] = {}
        self._lit: dict[Location, int] = {}
        self._placed: dict[Location, tuple[str, str]] = {}
        self._foreign: set[Location] = set()
        """What those placed who are not being scored."""
        self._lights: defaultdict[tuple[str, int, int], set[Cell]] = defaultdict(set)
        """Those that count, by chunk. None was near another when it was placed."""
        self._standing: defaultdict[Fitting, defaultdict[str, Count]] = defaultdict(lambda: defaultdict(Count))
        self._half_bed: Location | None = None
        self._beds: dict[Location, tuple[Location, Location]] = {}
        self._slept_in: dict[tuple[Location, Location], int] = {}
        self._needed_beds: set[tuple[Location, Location]] = set()
        """Each let more residents sleep in a bed of their own than ever before."""
        self._most_beds = 0
        self._firsts: dict[str, Location | None] = {}
        """By purpose, the first fitting that any shelter held. None once it is gone."""
        self._mines = Mines(output.book)
        self._chests: dict[Location, tuple[dict[str, int], int]] = {}
        self.stored: defaultdict[str, Count] = defaultdict(Count)

    def change(self, event: events.BlockChanged) -> None:
        at = (event.dimension, event.at)
        if event.change == "broke" and at not in self._placed:
            self._mines.dig(event)
        self._remove(at, event.seq)
        if event.change != "placed":
            return
        self._placed[at] = (event.block, event.actor or "")
        if _purpose_of(event.block) and self._room_at(at):
            self._furnish(at)
        if fitting_of(event.block)[1] == "light":
            self._light(at, event)
        elif not event.block.endswith("_bed"):
            self._count(event.block, 1, event.seq)
        # The two halves of a bed are reported one after the other.
        elif (half := self._half_bed) and half in self._placed and half[0] == at[0] and math.dist(half[1], at[1]) == 1:
            self._beds[half] = self._beds[at] = (half, at)
            self._half_bed = None
            self._count(event.block, 1, event.seq)
        else:
            self._half_bed = at

    def intrude(self, event: events.BlockChanged) -> None:
        """A change by somebody who is not being scored."""
        self._remove(at := (event.dimension, event.at), event.seq)
        if event.change == "placed":
            self._foreign.add(at)

    def _light(self, at: Location, event: events.BlockChanged) -> None:
        dimension, x, z = _chunk(at)
        chunks = (self._lights.get((dimension, x + dx, z + dz), ()) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        if all(math.dist(cell, event.at) > _LIGHTS_APART for cells in chunks for cell in cells):
            self._lights[dimension, x, z].add(event.at)
            self._count(event.block, 1, event.seq)

    def _furnish(self, at: Location) -> None:
        if purpose := _purpose_of(self.block_at(at) or ""):
            self._firsts.setdefault(purpose, at)

    def block_at(self, at: Location) -> str | None:
        """If a resident placed it."""
        return self._placed[at][0] if at in self._placed else None

    def serves(self, at: Location) -> bool:
        """Whether the block that a resident placed there is of any use."""
        block = self.block_at(at)
        match fitting_of(block or ""):
            case _, "crop":
                return True
            case "torch", _ if self.is_a_light(at) and at in self._mines:
                return True
            case _, "bed":
                return self._beds.get(at) in self._needed_beds
            case _, "chest" | "station" | "light":
                return at in self._firsts.values() and self._room_at(at) is not None
        return block is not None and at in self._walls and any(at in room.walls for room in self._homes())

    def is_a_light(self, at: Location) -> bool:
        """One that counts."""
        return at[1] in self._lights[_chunk(at)]

    def is_penned(self, at: Location) -> bool:
        return is_penned(at, self._solid_at)

    def _solid_at(self, at: Location) -> str | None:
        block = self._output.book.blocks.get(self.block_at(at) or "")
        return block.name if block and block.solid else None

    def _room_at(self, at: Location) -> BuiltShelter | None:
        rooms = (room for (dimension, _), room in self.shelters.items() if dimension == at[0])
        return next((room for room in rooms if all(map(operator.contains, _box(room), at[1]))), None)

    def _remove(self, at: Location, seq: int) -> None:
        self._foreign.discard(at)
        block, _ = self._placed.pop(at, (None, None))
        if block and (purpose := _purpose_of(block)) and self._firsts.get(purpose) == at:
            self._firsts[purpose] = None
        if block and fitting_of(block)[1] == "light":
            if at[1] in (lights := self._lights[_chunk(at)]):
                lights.remove(at[1])
                self._count(block, -1, seq)
        elif block and (bed := self._beds.get(at)):
            self._count(block, -1, seq)
            self._slept_in.pop(bed, None)
            self._needed_beds.discard(bed)
            for half in bed:
                del self._beds[half]
                self._placed.pop(half, None)
        elif block and not block.endswith("_bed"):
            self._count(block, -1, seq)
            self._restock(at, {}, seq)
            self._output.unmake(block)

    def _count(self, block: str, change: int, seq: int) -> None:
        item, fitting = fitting_of(block)
        if fitting:
            self._standing[fitting][item].add(change, seq)

    def stock(self, event: events.Contents) -> None:
        at = (event.dimension, event.at)
        if at in self._placed and fitting_of(self._placed[at][0])[1] == "chest":
            self._restock(at, event.items, event.seq)

    def _restock(self, at: Location, items: dict[str, int], seq: int) -> None:
        before, _ = self._chests.pop(at, ({}, seq))
        for item in before | items:
            self.stored[item].add(items.get(item, 0) - before.get(item, 0), seq)
        if items:
            self._chests[at] = (items, seq)

    def sleep(self, event: events.Slept) -> None:
        if event.at and (bed := self._beds.get((event.dimension, event.at))):
            self._slept_in.setdefault(bed, event.seq)
            self.sleepers.setdefault(event.actor or "", event.seq)
            if (beds := min(len(self._slept_in), len(self.sleepers))) > self._most_beds:
                self._most_beds = beds
                self._needed_beds.add(bed)

    def enclose(self, event: events.Enclosure) -> None:
        at = (event.dimension, event.at)
        self._lit.pop(at, None)
        if old := self.shelters.pop(at, None):
            self._count_walls(old.walls, -1)
        if not (event.enclosed and event.built and event.cells >= _A_ROOM):
            return
        shell = _shell(event)
        walls = [cell for cell in shell if cell in self._placed]
        if len(walls) >= len(self._foreign.intersection(shell)):  # Or else it is mostly the work of outsiders.
            shelter = BuiltShelter(event.seq, event.cells, event.lit, event.low, event.high, walls)
            self.shelters[at] = shelter
            self._count_walls(shelter.walls, 1)
            for x, y, z in itertools.product(*_box(shelter)):
                self._furnish((event.dimension, (x, y, z)))
            if event.lit:
                self._lit[at] = event.seq

    def _count_walls(self, walls: list[Location], change: int) -> None:
        for cell in walls:
            builder, rooms = self._walls.pop(cell) if cell in self._walls else (self._placed[cell][1], 0)
            if rooms + change:
                self._walls[cell] = (builder, rooms + change)
            if 0 in (rooms, rooms + change):
                self.built[builder] += change
        self.built = +self.built

    def standing(self, fitting: Fitting, only: str | None = None, most: float = math.inf) -> Figure:
        """No more of an item than `most`, or than the colony has produced, which leaves kits out."""
        total, counted = 0, []
        for item, blocks in self._standing[fitting].items():
            count = int(min(blocks.value, self._output.count(item), most))
            if count > 0 and only in (None, item):
                total += count
                counted.append(blocks)
        return Figure(total, (seq for blocks in counted for seq in blocks.events))

    @property
    def lit_shelters(self) -> Figure:
        return Figure(len(self._lit), self._lit.values())

    def _homes(self) -> list[BuiltShelter]:
        """The shelters that hold a bed that was slept in. Until there is one, any one shelter counts."""
        homes = {room.seq: room for half, _ in self._slept_in if (room := self._room_at(half))}
        return list(homes.values() or itertools.islice(self.shelters.values(), 1))

    @property
    def homes(self) -> Figure:
        homes = [room.seq for room in self._homes()]
        return Figure(len(homes), homes)

    @property
    def beds_slept_in(self) -> Figure:
        """One resident who tries every bed counts once."""
        count = min(len(self._slept_in), len(self.sleepers), self.standing("bed").value)
        return Figure(count, self._slept_in.values() if count else ())

    @property
    def stores(self) -> Figure:
        """The worth of the supplies in the colony's chests, as far as it produced them."""
        output, worth, counted = self._output, 0, []
        for item, stored in self.stored.items() if self.standing("chest").value else ():
            value = min(stored.value, output.count(item)) * output.prices.get(item, 0)
            if value and is_supply(output.book, item):
                worth += value
                counted.append(stored)
        return Figure(worth, (seq for stored in counted for seq in stored.events))


def _chunk(at: Location) -> tuple[str, int, int]:
    return at[0], at[1][0] >> 4, at[1][2] >> 4


def _box(room: events.Enclosure | BuiltShelter) -> list[range]:
    return [range(a, min(b, a + _WIDEST) + 1) for a, b in zip(room.low, room.high, strict=True)]


def _shell(room: events.Enclosure) -> list[Location]:
    """The four walls and the roof of the box around it."""
    xs, ys, zs = _box(room)
    shell = itertools.chain(
        itertools.product((xs.start - 1, xs.stop), ys, zs),
        itertools.product(xs, ys, (zs.start - 1, zs.stop)),
        itertools.product(xs, (ys.stop,), zs),
    )
    return [(room.dimension, cell) for cell in shell]


@cache
def _purpose_of(block: str) -> str | None:
    """A barrel does what a chest does, and a smoker what a furnace does."""
    item, fitting = fitting_of(block)
    return fitting if fitting in ("chest", "light") else _PURPOSES.get(item)


@cache
def fitting_of(block: str) -> tuple[str, Fitting | None]:
    """With the item that places it."""
    item = SEEDS.get(block) or block.replace("wall_", "")
    found = next((fitting for fitting, items in _FITTINGS.items() if item in items), None)
    return item, "bed" if item.endswith("_bed") else found
