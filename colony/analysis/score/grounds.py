"""Mines and pens. The ledger names neither, so they are told from the blocks that residents dug and placed."""

import itertools
from collections import Counter
from collections.abc import Callable

from colony.ledger import events
from node_bridge.types import Location
from primitives.base.geometry import LEVEL
from recipes import Book

_A_MINE = 8
"""Blocks of rock. One of ore is as good, since a cave needs no digging."""
_CUBE = 4
_WIDEST_PEN = 32
_FENCING = ("_fence", "_fence_gate", "_wall")


class Mines:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._dug: Counter[Location] = Counter()
        """By cube."""

    def dig(self, event: events.BlockChanged) -> None:
        """For a block that no resident had placed."""
        if (block := self._book.blocks.get(event.block)) and block.tool == "pickaxe":
            x, y, z = (each // _CUBE for each in event.at)
            self._dug[event.dimension, (x, y, z)] += _A_MINE if event.block.endswith("_ore") else 1

    def __contains__(self, at: Location) -> bool:
        cubes = itertools.product(*(range(each // _CUBE - 1, each // _CUBE + 2) for each in at[1]))
        return sum(self._dug[at[0], (x, y, z)] for x, y, z in cubes) >= _A_MINE


def is_penned(at: Location, solid_at: Callable[[Location], str | None]) -> bool:
    """Whether placed blocks close off the ground there. What is at a fence is penned if either side is."""
    dimension, (x, y, z) = at

    def is_barred(x: int, z: int) -> bool:
        # A fence follows the slope of the ground. Any other block below is a floor.
        blocks = ((rise, solid_at((dimension, (x, y + rise, z)))) for rise in range(-2, 3))
        return any(block and (rise in (0, 1) or block.endswith(_FENCING)) for rise, block in blocks)

    def is_closed(start: tuple[int, int]) -> bool:
        seen, edge = {start}, [start]
        while edge:
            column = edge.pop()
            if max(abs(column[0] - x), abs(column[1] - z)) > _WIDEST_PEN:
                return False
            for each in {(column[0] + dx, column[1] + dz) for dx, _, dz in LEVEL} - seen:
                if not is_barred(*each):
                    seen.add(each)
                    edge.append(each)
        return len(seen) > 1

    starts = [(x + dx, z + dz) for dx, _, dz in LEVEL] if is_barred(x, z) else [(x, z)]
    return any(is_closed(start) for start in starts if not is_barred(*start))
