"""Boxes, directions and throws."""

import math

from node_bridge.types import Cell, Point

UP: Cell = (0, 1, 0)
DOWN: Cell = (0, -1, 0)
LEVEL: tuple[Cell, ...] = ((0, 0, -1), (1, 0, 0), (0, 0, 1), (-1, 0, 0))

PLAYER_WIDTH, PLAYER_HEIGHT = 0.6, 1.8
EYE_HEIGHT = 1.62
SAFE_DROP = 3
"""A player falls this many blocks unhurt."""
PICKUP_SIDE, PICKUP_BELOW, PICKUP_ABOVE = 1.425, 0.75, 2.3


def beside(cell: Cell, side: Cell, steps: int = 1) -> Cell:
    return cell[0] + side[0] * steps, cell[1] + side[1] * steps, cell[2] + side[2] * steps


def middle(cell: Cell) -> Point:
    """Of the cell's floor."""
    return cell[0] + 0.5, cell[1], cell[2] + 0.5


def overlaps(feet: Point, width: float, height: float, cell: Cell) -> bool:
    """Whether a body's box reaches into a cell. Touching its face is not reaching in."""
    x, y, z = middle(cell)
    reach = 0.5 + width / 2 - 1e-4
    return abs(feet[0] - x) < reach and abs(feet[2] - z) < reach and y - height + 1e-4 < feet[1] < y + 1 - 1e-4


def in_pickup_box(feet: Point, drop: Point, margin: float = 0) -> bool:
    side = max(abs(drop[0] - feet[0]), abs(drop[2] - feet[2]))
    return side < PICKUP_SIDE + margin and -PICKUP_BELOW - margin < drop[1] - feet[1] < PICKUP_ABOVE + margin


def compass(start: Point, end: Point) -> str:
    """One of eight directions; empty for something straight above or below."""
    dx, dz = end[0] - start[0], end[2] - start[2]
    if math.hypot(dx, dz) < 0.5:
        return ""
    ways = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
    return ways[round(math.atan2(dx, -dz) / (math.pi / 4)) % 8]


def yaw_along(dx: float, dz: float) -> float:
    return math.atan2(-dx, -dz)


def throw_range(pitch: float, rise: float) -> float:
    """How far a tossed item comes to rest, on ground `rise` above the thrower's feet."""
    distance, height = 0.0, 1.32
    forward, upward = 0.3 * math.cos(pitch), 0.3 * math.sin(pitch) + 0.1
    while height > rise or upward > 0:
        upward -= 0.04
        distance, height = distance + forward, height + upward
        forward, upward = forward * 0.98, upward * 0.98
    return distance + 1.4 * forward


def aim_throw(start: Point, target: Point) -> tuple[float, float]:
    """The yaw and pitch that land a tossed item nearest to somebody's feet."""
    dx, rise, dz = (to - here for here, to in zip(start, target, strict=True))
    pitches = (math.radians(degrees) for degrees in range(-90, 45, 2))
    return yaw_along(dx, dz), min(pitches, key=lambda pitch: abs(throw_range(pitch, rise) - math.hypot(dx, dz)))
