"""Which rooms really enclose, and whose work they are. Pure functions of a region."""

import itertools
import math
from collections.abc import Container, Iterator

from colony.ledger.events import Enclosure
from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.enclosure import keeps_out, room_around

_LIGHTS = ("torch", "lantern", "campfire", "glowstone", "shroomlight", "froglight")


def rooms_beside(region: Region, placed: Cell) -> Iterator[set[Cell]]:
    """Those that a block may just have closed."""
    if keeps_out(region[placed], doors_shut=True):
        for side in (UP, *LEVEL, DOWN):
            if room := _room_at(region, beside(placed, side)):
                yield room


def room_now(region: Region, was: Enclosure) -> set[Cell] | None:
    """The cell that a room goes by may since have been filled, as by a furnace."""
    xs, ys, zs = (range(low, high + 1) for low, high in zip(was.low, was.high, strict=True))
    hollow = (cell for cell in itertools.product(xs, ys, zs) if not keeps_out(region[cell], doors_shut=True))
    start = min(hollow, key=lambda cell: math.dist(cell, was.at), default=None)
    return _room_at(region, start) if start else None


def _room_at(region: Region, start: Cell) -> set[Cell] | None:
    """A gap in which nobody could stand is no room."""
    room = None if keeps_out(region[start], doors_shut=True) else room_around(region, start, doors_shut=True)
    return room if room and any(beside(cell, UP) in room for cell in room) else None


def enclosure_of(region: Region, room: set[Cell], key: Cell, standing: Container[Cell]) -> Enclosure:
    walls = {beside(cell, side) for cell in room for side in (UP, *LEVEL)} - room
    blocks = {cell: region[cell] for cell in sorted(room | walls | {beside(cell, DOWN) for cell in room})}
    # Furniture against a cave's wall does not make it a house.
    walls -= {cell for cell in walls if blocks[cell].name in ("furnace", "crafting_table")}
    placed = sum(cell in standing for cell in walls)
    xs, ys, zs = zip(*room, strict=True)
    return Enclosure(
        tick=0,
        at=key,
        enclosed=True,
        low=(min(xs), min(ys), min(zs)),
        high=(max(xs), max(ys), max(zs)),
        cells=len(room),
        walls=len(walls),
        placed=placed,
        built=2 * placed >= len(walls) > 0,
        lit=any(block.name.endswith(_LIGHTS) and "redstone" not in block.name for block in blocks.values()),
        beds=[cell for cell, block in blocks.items() if block.properties.get("part") == "head"],
        chests=[cell for cell, block in blocks.items() if block.name in ("chest", "barrel")],
        furnaces=[cell for cell, block in blocks.items() if block.name == "furnace"],
    )
