"""How to point a bucket. The server follows the player's look to the first thing in its way, even a blade of grass."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, EYE_HEIGHT, LEVEL, UP, beside, middle, yaw_along
from primitives.knowledge.liquids import is_source

_REACH = 4.4
# Where in a source to aim, whose surface is at 8/9, and where on a face.
_IN_A_SOURCE = [(0.5, 0.8, 0.5), (0.5, 0.4, 0.5), *((x, 0.8, z) for x in (0.2, 0.8) for z in (0.2, 0.8))]
_ON_A_FACE = (0.5, 0.8, 0.2)
# Farmland and paths are a little lower than a cube, so the look goes a little way into a floor.
_BACKING = 0.875
_CLEARANCE = 0.15
"""By which a look into a source had better clear its bank."""
_STANCES = list(itertools.product(range(-4, 5), range(-2, 4), range(-4, 5)))


class Aim(NamedTuple):
    """`weeds` are in the way, and must be broken first."""

    yaw: float
    pitch: float
    weeds: tuple[Cell, ...]
    face: tuple[Cell, Cell] | None
    """The block that is poured against, and that side of it."""


@dataclass(frozen=True)
class Sighting:
    """The ways to point at a `cell`: at the source there, or when `pouring`, through it at a face behind.

    A cell that is `emptied` is taken to be air, as it is about to be."""

    region: Region
    cell: Cell
    pouring: bool
    is_weed: Callable[[Block], bool]
    emptied: bool = False

    def points(self) -> Iterator[Point]:
        x, y, z = self.cell
        if not self.pouring:
            yield from ((x + dx, y + dy, z + dz) for dx, dy, dz in _IN_A_SOURCE)
            return
        for side in (DOWN, *LEVEL, UP):
            # Water would go into a slab, a fence or leaves.
            backing = self.region[beside(self.cell, side)]
            whole = backing.full or (backing.name in ("farmland", "dirt_path") and side != UP)
            if whole and backing.loaded and backing.top >= _BACKING and "waterlogged" not in backing.properties:
                spans = [(0.5 + 0.499 * way,) if way else _ON_A_FACE for way in side]
                yield from ((x + dx, y + dy, z + dz) for dx, dy, dz in itertools.product(*spans))

    def from_feet(self, feet: Point) -> Aim | None:
        """With the fewest weeds in the way, and if it can be, without grazing the bank."""
        eyes, best = (feet[0], feet[1] + EYE_HEIGHT, feet[2]), None
        for point in sorted(self.points(), key=lambda point: not self.pouring and self._grazes(eyes, point)):
            if math.dist(eyes, point) > _REACH or not self._leaves_by_its_face(eyes, point):
                continue
            way = [cell for cell in _cells_between(eyes, point) if not self._is_clear(cell)]
            if all(self.is_weed(self.region[cell]) for cell in way) and (not best or len(way) < len(best.weeds)):
                dx, dy, dz = (to - start for start, to in zip(eyes, point, strict=True))
                best = Aim(yaw_along(dx, dz), math.atan2(dy, math.hypot(dx, dz)), tuple(way), self._face(point))
                if not way:
                    break
        return best

    def stances(self, near: Point, allowed: Callable[[Cell], bool]) -> Iterator[Cell]:
        """The dry cells to stand in from which it can be done, nearest first."""
        cells = (beside(self.cell, offset) for offset in _STANCES)
        firm = sorted(filter(self._is_stance, cells), key=lambda cell: math.dist(middle(cell), near))
        return (cell for cell in firm if allowed(cell) and self.from_feet(middle(cell)))

    def _face(self, point: Point) -> tuple[Cell, Cell] | None:
        if not self.pouring:
            return None
        x, y, z = (round(1.5 * (n - own - 0.5)) for n, own in zip(point, self.cell, strict=True))
        return beside(self.cell, (x, y, z)), (-x, -y, -z)

    def _grazes(self, eyes: Point, point: Point) -> bool:
        start, end = ((x, y - _CLEARANCE, z) for x, y, z in (eyes, point))
        return any(self.region[cell].full for cell in _cells_between(start, end) if cell != self.cell)

    def _leaves_by_its_face(self, eyes: Point, point: Point) -> bool:
        """A look that only grazes the face would go on, past the block that backs it."""
        if not self.pouring:
            return True
        beyond = tuple(to + (to - start) * 0.02 for start, to in zip(eyes, point, strict=True))
        return sum(math.floor(n) != own for n, own in zip(beyond, self.cell, strict=True)) == 1

    def _is_clear(self, cell: Cell) -> bool:
        block = self.region[cell]
        if cell == self.cell and (self.emptied or not self.pouring):
            return True
        return block.air or (block.name in ("water", "lava") and (self.pouring or not is_source(block)))

    def _is_stance(self, cell: Cell) -> bool:
        floor, *body = (self.region[beside(cell, UP, rise)] for rise in (-1, 0, 1))
        firm = floor.loaded and _BACKING <= floor.top <= 1 and not floor.harmful and floor.name != "powder_snow"
        return firm and all(block.air or self.is_weed(block) for block in body) and cell[::2] != self.cell[::2]


def _cells_between(start: Point, end: Point) -> list[Cell]:
    """Every cell that the straight line passes through."""
    shares = {0.0, 1.0}
    for a, b in zip(start, end, strict=True):
        shares.update((edge - a) / (b - a) for edge in range(math.floor(min(a, b)) + 1, math.ceil(max(a, b))))
    halfway = ((first + last) / 2 for first, last in itertools.pairwise(sorted(shares)))
    points = ([math.floor(a + (b - a) * share) for a, b in zip(start, end, strict=True)] for share in halfway)
    return list(dict.fromkeys((x, y, z) for x, y, z in points))
