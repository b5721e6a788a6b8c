"""Where a gift should land. The server gives a drop to anybody in reach of it, whoever is nearest."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from node_bridge.bot.blocks import Region
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, PICKUP_SIDE, UP, aim_throw, beside, in_pickup_box, middle
from primitives.knowledge.blueprints.materials import LIQUIDS
from primitives.steps.landing import danger_below, danger_of_throw

SCATTER = 0.15
"""How far from its mark an item may come to rest, when dropped at one's feet."""
FAR_SCATTER = 0.3
"""The same for a throw of a few blocks."""
_ASIDE = [n * 0.125 for n in range(-10, 11)]
_BED = 0.6
_STRIDE = 0.2
_STANCES = [(dx, dz) for dx in range(-2, 3) for dz in range(-2, 3) if 2 <= math.hypot(dx, dz) < 2.5]
_SIDEWAYS = ((-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2))


class Mark(NamedTuple):
    """`leeway` is by how much it may be missed, and the drop still lie safely where the recipient alone reaches it."""

    leeway: float
    point: Point


def best_mark(region: Region, person: Creature, others: Iterable[Creature], within: Cell | None = None) -> Mark:
    """Where there is no ground to be had, it is the recipient's feet."""
    x, y, z = recipient = person.position
    rivals = [other.position for other in others if in_pickup_box(other.position, recipient, margin=2 * PICKUP_SIDE)]
    points = [(x + dx, y, z + dz) for dx in _ASIDE for dz in _ASIDE]
    cells = set(map(cell_of, points))
    ground = {cell for cell in cells if within in (None, cell) and _is_ground(region, cell)}
    dangers = [middle(cell) for cell in cells if danger_below(region, cell, y)]
    points = [point for point in points if cell_of(point) in ground] or [recipient]
    marks = (Mark(_leeway(point, recipient, rivals, dangers), point) for point in points)
    return max(marks, key=lambda mark: (round(mark.leeway, 2), -math.dist(mark.point, recipient)))


def clear_throw(region: Region, start: Point, end: Point) -> bool:
    """Whether it is on one level, and no wall, door or doorpost would stop it short."""
    if abs(start[1] - end[1]) > _BED:
        return False
    steps = math.ceil(math.dist(start, end) / _STRIDE) or 1
    line = [[a + (b - a) * step / steps for a, b in zip(start, end, strict=True)] for step in range(steps)]
    cells = {cell_of((x + dx, max(start[1], end[1]), z + dz)) for x, _, z in line for dx, dz in _SIDEWAYS}
    return all(_is_open(region, cell) for cell in cells)


def stance(region: Region, start: Point, mark: Point) -> Cell | None:
    """The nearest cell, two blocks from the mark, from which the throw is clear and safe."""
    x, y, z = cell_of(mark)
    cells = ((x + dx, y, z + dz) for dx, dz in _STANCES)
    clear = (cell for cell in cells if _is_ground(region, cell) and clear_throw(region, middle(cell), mark))
    nearest = sorted(clear, key=lambda cell: math.dist(middle(cell), start))
    return next((cell for cell in nearest if not danger_of_gift(region, middle(cell), mark)), None)


def danger_of_gift(region: Region, start: Point, mark: Point) -> str | None:
    return danger_of_throw(region, start, *aim_throw(start, mark), mark[1])


def _leeway(point: Point, recipient: Point, rivals: Sequence[Point], dangers: Sequence[Point]) -> float:
    def gap(centre: Point, side: float = PICKUP_SIDE) -> float:
        return max(abs(point[0] - centre[0]), abs(point[2] - centre[2])) - side

    level = (rival for rival in rivals if in_pickup_box(rival, (rival[0], point[1], rival[2]), margin=_BED))
    return min([-gap(recipient), *map(gap, level), *(gap(danger, 0.5) for danger in dangers)])


def _is_open(region: Region, cell: Cell) -> bool:
    return region[cell].top < _BED and not region[beside(cell, UP)].top


def _is_ground(region: Region, cell: Cell) -> bool:
    floored = region[cell].top or region[beside(cell, DOWN)].top
    return bool(floored) and _is_open(region, cell) and region[cell].name not in LIQUIDS
