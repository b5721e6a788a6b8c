"""A chunk as seen from above, packed small."""

import base64
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

SIDE = 16
_AREA = SIDE * SIDE


class Column(NamedTuple):
    """The topmost block and its `y`, under `water` blocks of water. Grass and flowers are looked through."""

    block: str
    y: int
    water: int


class Picture(BaseModel):
    """Of the blocks from 16 * `chunk`, as x and z.

    `data` is base64 of zlib of three runs of 256 bytes, each with x running fastest: the index into `palette`, the
    height above `base`, and the depth of water.
    """

    chunk: tuple[int, int]
    base: int
    palette: list[str]
    data: str

    def columns(self) -> list[Column]:
        """The one at x, z is number `z % 16 * 16 + x % 16`."""
        raw = zlib.decompress(base64.b64decode(self.data))
        runs = zip(raw[:_AREA], raw[_AREA : 2 * _AREA], raw[2 * _AREA :], strict=True)
        return [Column(self.palette[block], self.base + height, water) for block, height, water in runs]


def picture_of(chunk: tuple[int, int], columns: Sequence[Column]) -> Picture:
    numbers = {block: number for number, block in enumerate(dict.fromkeys(column.block for column in columns))}
    base = min(column.y for column in columns)
    raw = bytes(
        [numbers[column.block] for column in columns]
        + [min(column.y - base, 255) for column in columns]
        + [min(column.water, 255) for column in columns]
    )
    return Picture(chunk=chunk, base=base, palette=list(numbers), data=base64.b64encode(zlib.compress(raw)).decode())
