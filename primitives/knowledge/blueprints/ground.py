"""Where a blueprint would stand with the least digging and filling. Pure functions of a snapshot."""

import itertools
import math
from collections.abc import Collection, Iterator, Sequence

from node_bridge.bot.blocks import Region
from node_bridge.bot.body import Body
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, UP, beside, middle
from primitives.knowledge.blueprints.design import Design
from primitives.knowledge.blueprints.drawing import Drawing
from primitives.knowledge.blueprints.materials import SOIL, TILLABLE, is_growth, is_way_in
from primitives.knowledge.blueprints.progress import BuildProgress
from primitives.shared.sites import Box
from recipes import Book, ground

Column = tuple[int, int]

RADIUS = 28
WET_WITHIN = 4
_HEIGHT = 10
_MOST_DUG, _MOST_FILLED = 7, 4
_GENTLE = range(-2, 4)
_DRY_WITHIN = 2
# Costs are roughly seconds of work.
_WALK, _EARTH, _ROCK, _LOG, _LEAVES, _FILL, _DRY = 0.5, 1, 4, 3, 0.5, 2, 1
_LAST_RESORT = 8
"""For each column that is steep, or on ice or in shallow water."""


async def surface_at(body: Body, book: Book, cell: Cell) -> Cell:
    """The cell above the highest natural ground there, so that a miner builds in daylight too."""
    x, y, z = cell
    column = await body.region(cell, 0, 80)
    return next(((x, up + 1, z) for up in range(y + 80, y - 80, -1) if column[x, up, z].name in ground(book)), cell)


class Ground:
    """The lie of the land. `spared` boxes, and a way round them, are not built on.

    Nor is what has rock `overhead`, which is the region over `region`: monsters spawn by day in the mouth of a cave.
    """

    def __init__(self, book: Book, region: Region, overhead: Region, spared: Sequence[Box]) -> None:
        self.region, self._book, self._ground = region, book, ground(book)
        rocky = any(block.name in self._ground for block in overhead.palette)
        self._overhead, self._upper = overhead, range(overhead.low[1], overhead.high[1] + 1) if rocky else ()
        self._passed = {block.name for block in region.palette if block.air or is_growth(book, block)}
        self._taken = {
            column
            for low, high in spared
            if low[1] <= region.high[1] and high[1] >= region.low[1]
            for column in itertools.product(range(low[0] - 1, high[0] + 2), range(low[2] - 1, high[2] + 2))
        }
        self._tops: dict[Column, Cell] = {}
        self._costs: dict[tuple[int, int, int, int, str | None], float] = {}

    @classmethod
    async def around(cls, body: Body, book: Book, spared: Sequence[Box], cell: Cell | None = None) -> "Ground":
        surface = await surface_at(body, book, cell or body.senses.cell)
        region = await body.region(surface, RADIUS, _HEIGHT)
        return cls(book, region, await body.region(beside(surface, UP, 2 * _HEIGHT + 1), RADIUS, _HEIGHT), spared)

    def top(self, x: int, z: int) -> Cell:
        """The highest block that is neither air nor growth. Under rock, the region's highest cell."""
        if (x, z) not in self._tops:
            y, roofed = self.region.high[1], any(self._overhead[x, up, z].name in self._ground for up in self._upper)
            while not roofed and self.region[x, y, z].name in self._passed:
                y -= 1
            self._tops[x, z] = (x, y, z)
        return self._tops[x, z]

    def level(self, x: int, z: int) -> int | None:
        """Where feet stand, on dry, natural ground that is nobody's."""
        top = self.top(x, z)
        usable = self.region[top].name in self._ground and top[1] < self.region.high[1] and (x, z) not in self._taken
        return top[1] + 1 if usable else None

    def _footing(self, x: int, z: int) -> int | None:
        """As `level`, but also over ice, and over water that can be waded."""
        top = self.top(x, z)
        name, below = self.region[top].name, self.region[beside(top, DOWN)].name
        wet = name == "ice" or (name == "water" and below in self._ground)
        return top[1] + 1 if wet and (x, z) not in self._taken else self.level(x, z)

    def dry_spot(self, start: Point, *, beyond: float, avoid: Collection[Cell] = ()) -> Cell | None:
        """The nearest with dry ground on all sides, `beyond` so many blocks from the start and from each of `avoid`."""
        around = list(itertools.product(range(-_DRY_WITHIN, _DRY_WITHIN + 1), repeat=2))
        for distance, x, z in self._outwards(start):
            if distance < beyond or (y := self.level(x, z)) is None:
                continue
            dry = all(self.level(x + dx, z + dz) is not None for dx, dz in around)
            if dry and all(math.dist((x, z), cell[::2]) >= beyond for cell in avoid):
                return x, y, z
        return None

    def spots(self, design: Design, start: Point, turns: Sequence[int], taken: Sequence[Cell] = ()) -> list[Drawing]:
        """Each is better than those after it. None is on or right beside a cell that is `taken`."""
        barred = {(x + dx, z + dz) for x, _, z in taken for dx in (-1, 0, 1) for dz in (-1, 0, 1)}
        shapes = [Drawing(design, (0, 0, 0), turn) for turn in turns]
        footprints = [
            list(dict.fromkeys((x, z) for x, y, z in shape.cells if y == 0 or not design.floor)) for shape in shapes
        ]
        approaches = [list(_approaches(shape)) for shape in shapes]
        wet = wet_cells(self.region) if design.floor == SOIL else None
        found: list[Drawing] = []
        best, height = math.inf, min(design.box[1][1] + 1, _HEIGHT)
        for distance, x, z in self._outwards(start):
            if distance * _WALK >= best:
                break
            if (y := self._footing(x, z)) is None:
                continue
            for turn, footprint, ways in zip(turns, footprints, approaches, strict=True):
                if not all(self._footing(x + dx, z + dz) in (y - 1, y, y + 1) for dx, _, dz in ways):
                    continue
                if barred and any((x + dx, z + dz) in barred for dx, dz in footprint):
                    continue
                cost = distance * _WALK
                for dx, dz in footprint:
                    cost += self._cost(x + dx, y, z + dz, height, design.floor)
                    cost += _DRY * (wet is not None and (x + dx, y - 1, z + dz) not in wet)
                    if cost >= best:
                        break
                else:
                    best = cost
                    found.insert(0, Drawing(design, (x, y, z), turn))
        return found

    def _outwards(self, start: Point) -> list[tuple[float, int, int]]:
        (left, _, back), (right, _, front) = self.region.low, self.region.high
        columns = itertools.product(range(left, right + 1), range(back, front + 1))
        return sorted((math.hypot(x + 0.5 - start[0], z + 0.5 - start[2]), x, z) for x, z in columns)

    def _cost(self, x: int, y: int, z: int, height: int, floor: str | None) -> float:
        key = (x, y, z, height, floor)
        if key not in self._costs:
            level = self._footing(x, z)
            # Water beside a cut would run into it.
            sides = (self.top(x + dx, z + dz) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            flooded = any(top[1] >= y and self.region[top].name in ("water", "lava") for top in sides)
            if level is None or flooded or not -_MOST_FILLED <= level - y <= _MOST_DUG:
                self._costs[key] = math.inf
            else:
                barren = floor == SOIL and self.region[x, y - 1, z].name not in TILLABLE
                digging = sum(self._digging(self.region[x, y + up, z].name) for up in range(height))
                awkward = level - y not in _GENTLE or self.level(x, z) is None
                self._costs[key] = digging + _FILL * (max(y - level, 0) + 2 * barren) + _LAST_RESORT * awkward
        return self._costs[key]

    def _digging(self, name: str) -> float:
        if name in self._ground:
            return _ROCK if self._book.blocks[name].tool == "pickaxe" else _EARTH
        block = self._book.blocks.get(name)
        return (_LOG if block.hardness >= 1 else _LEAVES) if block and block.solid else 0


def wet_cells(region: Region) -> set[Cell]:
    """Where farmland would be moist: within 4 of water that is level with it or one higher."""
    water = {number for number, block in enumerate(region.palette) if block.name == "water"}
    (left, bottom, back), (right, _, front) = region.low, region.high
    width, depth, around = right - left + 1, front - back + 1, range(-WET_WITHIN, WET_WITHIN + 1)
    found = (index for index, number in enumerate(region.indices) if number in water)
    cells = {(left + i % width, bottom + i // (width * depth), back + i // width % depth) for i in found}
    cells = {(x + dx, y, z) for x, y, z in cells for dx in around}
    return {(x, y - down, z + dz) for x, y, z in cells for dz in around for down in (0, 1)}


def _approaches(drawing: Drawing) -> Iterator[Cell]:
    """The first cell beyond the drawing from each door or gate, which must be within a step of the floor."""
    for piece in drawing.pieces:
        if is_way_in(piece.material) and piece.facing and piece.cell[1] == drawing.origin[1]:
            ends = (
                next(n for n in itertools.count(way, way) if beside(piece.cell, piece.facing, n) not in drawing.cells)
                for way in (1, -1)
            )
            yield beside(piece.cell, piece.facing, min(ends, key=abs))


def best_turn(book: Book, design: Design, origin: Cell, region: Region, start: Point) -> Drawing:
    """The turn that leaves least to do, and of equals the one whose door is nearest. A span's ends come first."""

    def effort(drawing: Drawing) -> tuple[int, int, int, int, float]:
        progress, ways = BuildProgress(book, drawing, region), list(_approaches(drawing))
        buried = sum(
            region[x, y + 1, z].full or not any(region[x, y - n, z].top for n in (0, 1, 2)) for x, y, z in ways
        )
        walk = min((math.dist(middle(cell), start) for cell in ways), default=0)
        loose_ends = sum(not region[bank].full for bank in drawing.banks) if design.spans else 0
        return loose_ends, len(progress.blocked), buried, progress.left, walk

    return min((Drawing(design, origin, turn) for turn in range(4)), key=effort)
