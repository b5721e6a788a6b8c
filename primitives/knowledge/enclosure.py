"""Whether a place keeps monsters out, and where a burrow could be dug. Pure functions of a region."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.blueprints.materials import LIQUIDS
from recipes import falls

RADIUS, HEIGHT = 10, 6
_SIDES = (UP, *LEVEL, DOWN)
_AROUND = range(-7, 8)
_OFFSETS = sorted(itertools.product(_AROUND, (0, -1, 1, -2, 2), _AROUND), key=lambda offset: math.hypot(*offset))
_MOST_SUNK = 2


def is_open_door(block: Block) -> bool:
    return block.name.endswith("_door") and str(block.properties["open"]).lower() == "true"


def keeps_out(block: Block, *, doors_shut: bool) -> bool:
    door = block.name.endswith("_door") and (doors_shut or not is_open_door(block))
    return block.full or door or block.name.endswith(("_pane", "iron_bars"))


def room_around(region: Region, start: Cell, *, doors_shut: bool = False) -> set[Cell] | None:
    """The cells of the closed space that a cell is in; None if it is open, or too large to tell."""
    room, frontier = {start}, [start]
    while frontier:
        here = frontier.pop()
        for side in reversed(_SIDES):  # Upwards is taken first: under the sky that ends it at once.
            cell = beside(here, side)
            block = region[cell]
            if not block.loaded:
                return None
            if cell not in room and not keeps_out(block, doors_shut=doors_shut):
                room.add(cell)
                frontier.append(cell)
    return room


@dataclass(frozen=True)
class Burrow:
    """A shaft three deep, whose top cell gets the lid; for a bed, with a chamber to one side. It begins `sunk` so far
    under the `mouth`: on a slope, the first cells down have no wall on the low side."""

    mouth: Cell
    way: Cell | None
    sunk: int = 0

    @property
    def well(self) -> list[Cell]:
        return [beside(self.mouth, DOWN, depth + 1) for depth in range(self.sunk)]

    @property
    def shaft(self) -> list[Cell]:
        return [beside(self.mouth, DOWN, self.sunk + depth) for depth in (1, 2, 3)]

    @property
    def chamber(self) -> list[Cell]:
        return [beside(cell, self.way, steps) for steps in (1, 2) for cell in self.shaft[1:]] if self.way else []


def burrows(region: Region, near: Cell, diggable: Callable[[Cell], bool], *, with_chamber: bool) -> Iterator[Burrow]:
    """Those whose every wall is firm and dry: the shallowest first, and of those the nearest."""
    for sunk, offset in itertools.product(range(_MOST_SUNK + 1), _OFFSETS):
        mouth = beside(near, offset)
        if not region[beside(mouth, DOWN)].full:
            continue
        space = (region[mouth], region[beside(mouth, UP)])
        if any((block.top and block.name != "snow") or block.name in LIQUIDS for block in space):
            continue
        plans = (Burrow(mouth, way, sunk) for way in (LEVEL if with_chamber else (None,)))
        if burrow := next((plan for plan in plans if _holds(region, plan, diggable)), None):
            yield burrow


def _holds(region: Region, burrow: Burrow, diggable: Callable[[Cell], bool]) -> bool:
    hollow = {*burrow.shaft, *burrow.chamber}
    walls = {beside(cell, side) for cell in hollow for side in _SIDES} - hollow - {burrow.mouth}
    return (
        all(region[cell].full and region[cell].loaded for cell in walls)
        and not any(region[beside(cell, way)].name in LIQUIDS for cell in burrow.well for way in LEVEL)
        and not any(falls(region[beside(cell, UP)].name) for cell in burrow.chamber)
        and all(map(diggable, (*hollow, *burrow.well)))
    )
