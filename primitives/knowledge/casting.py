"""Where to stand and how to aim, so that a bobber comes down in water. Pure functions of a snapshot."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from node_bridge.bot.blocks import Region
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle, yaw_along

_EYES, _GRAVITY, _DRAG = 1.62, 0.03, 0.92
_SURFACE = 8 / 9
_PITCHES = [math.radians(degrees) for degrees in range(-75, 1, 5)]
_NEAREST, _FARTHEST = 1, 6
_BANKS, _MARKS = 16, 6
_WALK_COST = 0.3
_CLEARANCE = 0.6


@dataclass(frozen=True)
class FishingSpot:
    """A place on the bank, and the water to cast into from there."""

    stand: Cell
    water: Cell


def fishing_spots(region: Region, start: Point, creatures: Sequence[Creature]) -> list[FishingSpot]:
    """The best first: wide and deep water, where alone there is treasure, for a short walk."""
    xs, ys, zs = (range(low, high + 1) for low, high in zip(region.low, region.high, strict=True))
    wet = {place for place, block in enumerate(region.palette) if block.liquid_water}
    cells = (
        (x, y, z)
        for (y, z, x), place in zip(itertools.product(ys, zs, xs), region.indices, strict=True)
        if place in wet
    )
    surface = {cell for cell in cells if region[beside(cell, UP)].air}
    square = [(dx, 0, dz) for dx, dz in itertools.product(range(-2, 3), repeat=2)]
    depth = {cell: 1 + region[beside(cell, DOWN)].liquid_water for cell in surface}
    worth = {cell: sum(depth.get(beside(cell, offset), 0) for offset in square) / 5 for cell in surface}
    # From a higher bank, the catch falls back into the water.
    edges = {beside(beside(cell, way), UP, rise) for cell in surface for way in LEVEL for rise in (1, 2, 3)}
    banks = sorted((math.dist(middle(cell), start), cell) for cell in edges if _is_dry_footing(region, cell))
    found = []
    for walk, stand in banks[:_BANKS]:
        marks = [cell for cell in surface if _NEAREST <= math.dist(cell[::2], stand[::2]) <= _FARTHEST]
        for water in sorted(marks, key=lambda cell: (-worth[cell], math.dist(cell, stand), cell))[:_MARKS]:
            if aim(region, middle(stand), water, creatures):
                found.append((_WALK_COST * walk - worth[water], FishingSpot(stand, water)))
                break
    return [spot for _, spot in sorted(found, key=lambda each: each[0])]


def _is_dry_footing(region: Region, cell: Cell) -> bool:
    floor, body = region[beside(cell, DOWN)], (region[cell], region[beside(cell, UP)])
    free = all(block.top == 0 and not block.liquid_water and not block.harmful for block in body)
    return (
        free and floor.loaded and floor.top > 0.8 and floor.top <= 1 and not floor.harmful and floor.name != "farmland"
    )


def aim(region: Region, feet: Point, water: Cell, creatures: Sequence[Creature]) -> tuple[float, float] | None:
    """The yaw and pitch of a cast that comes down nearest to that water, and meets no block or creature first."""
    mark = middle(water)
    yaw = yaw_along(mark[0] - feet[0], mark[2] - feet[2])
    near = [creature for creature in creatures if math.dist(creature.position, feet) < 2 * _FARTHEST]
    splashes = ((pitch, _splash(region, feet, yaw, pitch, near)) for pitch in _PITCHES)
    misses = [(math.dist(splash[::2], mark[::2]), pitch) for pitch, splash in splashes if splash]
    return (yaw, min(misses)[1]) if misses else None


def _splash(region: Region, feet: Point, yaw: float, pitch: float, creatures: Sequence[Creature]) -> Point | None:
    for point in _flight(feet, yaw, pitch):
        x, y, z = point
        block = region[cell_of(point)]
        if block.liquid_water and y % 1 <= _SURFACE:
            return point
        # The bobber is a quarter of a block wide, and no cast is quite true.
        corners = (region[cell_of((x + dx, y, z + dz))] for dx in (-0.2, 0.2) for dz in (-0.2, 0.2))
        if any(corner.top > y % 1 for corner in corners) or any(_touches(each, point) for each in creatures):
            return None
    return None


def _touches(creature: Creature, point: Point) -> bool:
    x, y, z = (a - b for a, b in zip(point, creature.position, strict=True))
    return max(abs(x), abs(z)) < creature.width / 2 + _CLEARANCE and -_CLEARANCE < y < creature.height + _CLEARANCE


def _flight(feet: Point, yaw: float, pitch: float) -> Iterator[Point]:
    """By the game's rule, three points to a tick."""
    forward = 0.6 * math.cos(pitch) + 0.5
    upward, out, height = forward * math.tan(pitch), 0.3, feet[1] + _EYES
    for _ in range(30):
        upward -= _GRAVITY
        for _ in range(3):
            out, height = out + forward / 3, height + upward / 3
            yield feet[0] - math.sin(yaw) * out, height, feet[2] - math.cos(yaw) * out
        forward, upward = forward * _DRAG, upward * _DRAG
