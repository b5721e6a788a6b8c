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
_BURROW_WITHIN = 7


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
    """A shaft three deep under `mouth`, whose top cell gets the lid; for a bed, with a chamber to one side."""

    mouth: Cell
    way: Cell | None

    @property
    def shaft(self) -> list[Cell]:
        return [beside(self.mouth, DOWN, depth) for depth in (1, 2, 3)]

    @property
    def chamber(self) -> list[Cell]:
        return [beside(cell, self.way, steps) for steps in (1, 2) for cell in self.shaft[1:]] if self.way else []


def burrows(region: Region, near: Cell, diggable: Callable[[Cell], bool], *, with_chamber: bool) -> Iterator[Burrow]:
    """Nearest first, those whose every wall is firm and dry."""
    offsets = itertools.product(
        range(-_BURROW_WITHIN, _BURROW_WITHIN + 1), (0, -1, 1, -2, 2), range(-_BURROW_WITHIN, _BURROW_WITHIN + 1)
    )
    for offset in sorted(offsets, key=lambda offset: math.hypot(*offset)):
        mouth = beside(near, offset)
        if any(region[cell].top or region[cell].name in LIQUIDS for cell in (mouth, beside(mouth, UP))):
            continue
        for way in LEVEL if with_chamber else (None,):
            burrow = Burrow(mouth, way)
            hollow = {*burrow.shaft, *burrow.chamber}
            walls = {beside(cell, side) for cell in hollow for side in _SIDES} - hollow - {mouth}
            firm = all(region[cell].full and region[cell].loaded for cell in walls)
            roof = [beside(cell, UP) for cell in burrow.chamber]
            if firm and all(map(diggable, hollow)) and not any(falls(region[cell].name) for cell in roof):
                yield burrow
                break
