"""What a body can tell afterwards: the land and its changes, and what it was asked and answered."""

import base64
import math
import struct
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from node_bridge.bot.senses import Senses
from node_bridge.types import Cell, Message, Point


class Change(NamedTuple):
    """The server changed a block. `was` and `now` are places in the palette."""

    tick: int
    at: Cell
    was: int
    now: int


class LandHistory(Message):
    """A box of blocks as the server last sent them, with its `changes` to them since an earlier moment."""

    low: Cell
    high: Cell
    palette: tuple[str, ...]
    """Block states, as commands write them."""
    shapes: str
    """A letter for each of the palette: ground, tree, partial, open, water, harmful or unloaded."""
    cells: str
    """Places in the palette, x fastest and y slowest: 16-bit little-endian, deflated, in base 64."""
    changes: tuple[Change, ...]
    corrections: tuple[tuple[int, Point], ...]
    """When and where the server put the body itself."""

    def offset(self, cell: Cell) -> int | None:
        (x, y, z), (left, bottom, back), (right, top, front) = cell, self.low, self.high
        if not (left <= x <= right and bottom <= y <= top and back <= z <= front):
            return None
        return ((y - bottom) * (front - back + 1) + z - back) * (right - left + 1) + x - left

    def unpacked(self, *, earlier: bool = False) -> list[int]:
        """The `cells`, as they are now or as they were before the changes."""
        count = math.prod(high - low + 1 for low, high in zip(self.low, self.high, strict=True))
        cells = list(struct.unpack(f"<{count}H", zlib.decompress(base64.b64decode(self.cells))))
        for change in reversed(self.changes) if earlier else ():
            if (offset := self.offset(change.at)) is not None:
                cells[offset] = change.was
        return cells


@dataclass(slots=True)
class Exchange:
    """One question or motor job. `senses` are those after it. A job that was cut short has no `answer`."""

    op: str
    args: dict[str, Any]
    senses: Senses
    answer: Any = None
