"""Whether a throw is safe: wherever the server's scatter takes the item, it is neither destroyed nor out of reach."""

import itertools
import math

from node_bridge.bot.blocks import Block, Region
from node_bridge.bot.senses import Senses, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.words import at

RANGE, HEIGHT = 5, 5
"""No throw takes an item further than this, or higher, before it is safe or lost."""

_DESTROYING = ("lava", "fire", "soul_fire", "cactus", "lava_cauldron")
# Vanilla's throw: from 1.32 above the feet, with up to 0.1 more or less of lift and 0.02 of drift in any direction.
_HAND, _SPEED, _LIFT = 1.32, 0.3, 0.1
_LIFTS = (-0.1, -0.05, 0, 0.05, 0.1)
_DRIFTS = ((0.02, 0.02), (0.02, -0.02), (-0.02, 0.02), (-0.02, -0.02))
_GRAVITY, _DRAG, _FRICTION = 0.04, 0.98, 0.6
_HALF_WIDTH = 0.125
_TICKS = 60
_THROW = 3
_STEP_DOWN = 1.1
"""From a hole any deeper, whoever fetches the item could not jump out."""
_SET_DOWN_AHEAD = 1.5
"""Some servers put a thrown item on the floor this far ahead, whatever the pitch."""


def danger_of_throw(region: Region, feet: Point, yaw: float, pitch: float, ground: float) -> str | None:
    """What an item that is meant to land at the height `ground` could fall into, in words. None if it is safe."""
    dx, dz = -math.sin(yaw), -math.cos(yaw)
    forward, upward = _SPEED * math.cos(pitch), _SPEED * math.sin(pitch) + _LIFT
    start, lowest = (feet[0], feet[1] + _HAND, feet[2]), min(feet[1], ground) - _STEP_DOWN
    # An item may hit a fence post or a door, or fly past it.
    thin = (False, True) if any(map(_is_thin, region.palette)) else (False,)
    for lift, drift, past_thin in itertools.product(_LIFTS, _DRIFTS, thin):
        velocity = (forward * dx + drift[0], upward + lift, forward * dz + drift[1])
        if danger := _fly(region, start, velocity, lowest, past_thin=past_thin):
            return danger
    ahead = cell_of((feet[0] + _SET_DOWN_AHEAD * dx, feet[1] + 1, feet[2] + _SET_DOWN_AHEAD * dz))
    return danger_below(region, ahead, min(feet[1], ground))


def danger_below(region: Region, cell: Cell, ground: float) -> str | None:
    """What an item falls into from a cell."""
    while cell[1] + 1 >= ground - _STEP_DOWN:
        block = region[cell]
        if block.name in _DESTROYING:
            return f"the {block.name} at {at(cell)}"
        if block.top or block.name == "water":
            return None
        cell = beside(cell, DOWN)
    return _hole(cell[0], ground, cell[2])


def _hole(x: float, ground: float, z: float) -> str:
    return f"the hole at {at(cell_of((x, ground - 1, z)))}"


def _is_thin(block: Block) -> bool:
    return block.top >= 1 and not block.full and not block.name.endswith("_stairs")


def _fly(region: Region, start: Point, velocity: Point, lowest: float, *, past_thin: bool) -> str | None:
    def surface(x: float, y: float, z: float) -> float | None:
        """The top of the block that a point is inside."""
        block = region[cell_of((x, y, z))]
        top = math.floor(y) + (0 if past_thin and _is_thin(block) else min(block.top, 1))
        return top if y < top else None

    (x, y, z), (vx, vy, vz) = start, velocity
    for _ in range(_TICKS):
        vy -= _GRAVITY
        floor = surface(x, y + vy, z) if vy < 0 else None
        if floor is not None:
            y, vy = floor, 0
        elif surface(x, y + vy, z) is None:
            y += vy
        else:
            vy = 0
        if danger := _destroyer(region, x + vx, y, z + vz):
            return danger
        vx = vx if surface(x + vx + math.copysign(_HALF_WIDTH, vx), y, z) is None else 0
        vz = vz if surface(x + vx, y, z + vz + math.copysign(_HALF_WIDTH, vz)) is None else 0
        x, z = x + vx, z + vz
        if y < lowest:
            return danger_below(region, cell_of((x, y, z)), lowest + _STEP_DOWN) or _hole(x, lowest + _STEP_DOWN, z)
        drag = _DRAG if floor is None else _DRAG * _FRICTION
        vx, vy, vz = vx * drag, vy * _DRAG, vz * drag
        if region[cell_of((x, y, z))].name == "water" or (floor is not None and math.hypot(vx, vz) < 0.005):
            break
    return None


def _destroyer(region: Region, x: float, y: float, z: float) -> str | None:
    """What the item's box touches there. A cactus destroys what lies on top of it, too."""
    sides = (-_HALF_WIDTH, _HALF_WIDTH)
    for cell in sorted({cell_of((x + dx, y + dy, z + dz)) for dx in sides for dy in (-0.01, 0.25) for dz in sides}):
        if region[cell].name in _DESTROYING:
            return f"the {region[cell].name} at {at(cell)}"
    return None


def open_ways(senses: Senses, region: Region) -> list[Cell]:
    """The four ways to throw something that is not wanted back, the best first."""
    return sorted(LEVEL, key=lambda way: _openness(senses, region, way), reverse=True)


def _openness(senses: Senses, region: Region, way: Cell) -> tuple[int, float]:
    """How far an item would fly, and how far from anybody it would land."""
    cells = [beside(senses.cell, way, steps) for steps in range(1, _THROW + 1)]
    flight = next((n for n, cell in enumerate(cells) if region[cell].top or region[beside(cell, UP)].top), _THROW)
    gaps = (math.dist(other.position, middle(cells[-1])) for other in senses.creatures if other.name)
    return flight, min([4, *gaps])
