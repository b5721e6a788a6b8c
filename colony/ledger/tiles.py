"""A chunk as seen from above, packed small."""

import base64
import zlib
from collections.abc import Sequence
from typing import NamedTuple

SIDE = 16
_AREA = SIDE * SIDE


class Column(NamedTuple):
    """The topmost block and its `y`, under `water` blocks of water. Grass and flowers are looked through."""

    block: str
    y: int
    water: int


def pack(columns: Sequence[tuple[str, int, int]]) -> tuple[int, list[str], str]:
    """A tile's `base`, `palette` and `data`."""
    blocks, heights, depths = zip(*columns, strict=True)
    numbers, base = {block: number for number, block in enumerate(dict.fromkeys(blocks))}, min(heights)
    raw = [numbers[block] for block in blocks] + [min(y - base, 255) for y in heights] + [min(n, 255) for n in depths]
    return base, list(numbers), base64.b64encode(zlib.compress(bytes(raw))).decode()


def unpack(base: int, palette: Sequence[str], data: str) -> list[Column]:
    raw = zlib.decompress(base64.b64decode(data))
    runs = zip(raw[:_AREA], raw[_AREA : 2 * _AREA], raw[2 * _AREA :], strict=True)
    return [Column(palette[block], base + height, water) for block, height, water in runs]
