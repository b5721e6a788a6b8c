"""Where a body is in a person's way: in their face, at their work, or in a passage that they may need."""

import itertools
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.body import Body
from node_bridge.bot.people import Bearing
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import LEVEL, UP, beside

NEAR = 6
"""Further off, nobody is in anybody's way."""
_EYES, _ARM = 1.62, 5
# From a body's middle: to the middle of a block that cannot be set because of it, and to a drop that it picks up.
_BESIDE_THE_GAZE, _PICKS_UP = 0.9, 1.6


def in_face(person: Bearing, feet: Point, within: float = 1.2) -> bool:
    return _level_gap(person.position, feet) < within and abs(person.position[1] - feet[1]) < 1.8


def at_their_work(person: Bearing, region: Region, feet: Point) -> bool:
    """Between them and what they dig or build on, or where their drops would be picked up."""
    if any(_level_gap(drop, feet) < _PICKS_UP and -1 < drop[1] - feet[1] < 2.5 for drop in person.drops):
        return True
    line = _line_of_sight(person, region) if person.at_work else []
    return any(_level_gap(point, feet) < _BESIDE_THE_GAZE and -0.5 < point[1] - feet[1] < 2.3 for point in line)


def is_doorway(region: Region, cell: Cell) -> bool:
    """In a door, in a gate or on a ladder, or right before one."""
    around = (cell, *(beside(cell, way) for way in LEVEL))
    return any(
        region[each].name.endswith(("_door", "_gate", "ladder")) or region[beside(each, UP, -1)].name == "ladder"
        for each in around
    )


def is_narrow(region: Region, cell: Cell) -> bool:
    """One block wide, so that two cannot pass."""

    def walled(way: Cell) -> bool:
        side = beside(cell, way)
        return region[side].top > 1 or region[beside(side, UP)].top > 0

    return any(walled((dx, 0, dz)) and walled((-dx, 0, -dz)) for dx, dz in ((1, 0), (0, 1)))


async def surroundings(body: Body, person: Bearing) -> Region:
    return await body.region(cell_of(person.position), NEAR + 2, NEAR)


async def their_room(body: Body, person: Bearing) -> list[Cell]:
    """The cells near a person in which a body would be in their way."""
    region, (x, y, z) = await surroundings(body, person), cell_of(person.position)
    span, room = range(-NEAR, NEAR + 1), []
    for dx, dz, level in itertools.product(span, span, {y, body.senses.cell[1]}):
        cell, feet = (x + dx, level, z + dz), (x + dx + 0.5, level, z + dz + 0.5)
        if region[cell].top <= 0.5 and (
            in_face(person, feet, 2)
            or is_doorway(region, cell)
            or is_narrow(region, cell)
            or at_their_work(person, region, feet)
        ):
            room.append(cell)
    return sorted(room)


def _line_of_sight(person: Bearing, region: Region) -> list[Point]:
    """As far as the first whole block, or their reach."""
    (x, y, z), (dx, dy, dz) = person.position, person.gaze
    points = ((x + dx * n / 2, y + _EYES + dy * n / 2, z + dz * n / 2) for n in range(2 * _ARM + 1))
    return list(itertools.takewhile(lambda point: not region[cell_of(point)].full, points))


def _level_gap(one: Point, other: Point) -> float:
    return math.hypot(one[0] - other[0], one[2] - other[2])
