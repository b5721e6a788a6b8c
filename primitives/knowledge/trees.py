"""Which logs make one tree. Pure functions of a region."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, beside
from recipes import Book, ground

RADIUS, BELOW, ABOVE = 8, 8, 36
"""How far a tree may reach from any of its lower logs."""
_AROUND = [(dx, dy, dz) for dx, dy, dz in itertools.product((-1, 0, 1), repeat=3) if dx or dy or dz]
_THICKEST = 4


@dataclass(frozen=True)
class Tree:
    """It is `living` if it has a crown that grew there. Logs without one are a post, a pile or a wall."""

    logs: frozenset[Cell]
    living: bool

    @property
    def height(self) -> int:
        levels = [y for _, y, _ in self.logs]
        return max(levels) - min(levels) + 1


def tree_at(book: Book, region: Region, start: Cell) -> Tree:
    """Without the trunks of its neighbours, though their branches may touch."""
    name = region[start].name

    def rooted(cell: Cell) -> bool:
        while region[cell].name == name:
            cell = beside(cell, DOWN)
        return region[cell].name in ground(book)

    touching = _joined(start, lambda cell: region[cell].name == name)
    foot = min(filter(rooted, touching), key=lambda cell: (math.dist(cell[::2], start[::2]), cell), default=start)
    logs = _joined(foot, lambda cell: cell in touching and (math.dist(cell[::2], foot[::2]) < 2 or not rooted(cell)))
    lowest = min(y for _, y, _ in touching)
    # A beam that ends in a bush is no tree.
    narrow = len(logs) == 1 or sum(y == lowest for _, y, _ in logs) <= min(_THICKEST, len(logs) - 1)
    crowned = any(_is_crown(region[beside(cell, side)]) for cell in logs for side in _AROUND)
    return Tree(frozenset(logs | {start}), narrow and crowned)


def _joined(start: Cell, belongs: Callable[[Cell], bool]) -> set[Cell]:
    cells, frontier = {start}, [start]
    for here in frontier:
        for side in _AROUND:
            if (cell := beside(here, side)) not in cells and belongs(cell):
                cells.add(cell)
                frontier.append(cell)
    return cells


def _is_crown(block: Block) -> bool:
    """Leaves that a player placed never decay."""
    grown = block.name.endswith("_leaves") and str(block.properties["persistent"]).lower() != "true"
    return grown or block.name.endswith("_wart_block")
