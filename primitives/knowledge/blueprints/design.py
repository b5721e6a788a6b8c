"""What is to be built, wherever it came from: a TOML file, a schematic, a call or a box."""

import base64
import itertools
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from node_bridge.types import Cell
from primitives.knowledge.states.state import BlockState
from primitives.shared.sites import Box

LARGEST = 64
"""In blocks, each way."""
AIR = BlockState("air")
_LARGEST_PACKED = 32_000_000


def bounds(cells: list[Cell]) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def cells_in(box: Box) -> list[Cell]:
    """In the order of the files: x fastest, and y slowest."""
    xs, ys, zs = (range(low, high + 1) for low, high in zip(*box, strict=True))
    return [(x, y, z) for y, z, x in itertools.product(ys, zs, xs)]


@dataclass(frozen=True, eq=False)
class Design:
    """Cells are counted from its origin, which is level with a builder's feet.

    A cell of `AIR` is kept clear, and one that is not listed is left as it is. A state's name may be a family.
    """

    blocks: Mapping[Cell, BlockState]
    room_for: Mapping[Cell, BlockState] = field(default_factory=dict)
    floor: str | None = None
    """What holes under its first layer are filled with."""
    encloses: bool = False
    spans: bool = False
    rough: bool = False
    """A low building for everyday use. Walls come before furniture, and things that are put into it later may stay."""

    @property
    def turns_freely(self) -> bool:
        """One that makes its own floor is turned to suit the ground. Any other stands as it was drawn."""
        return self.floor is not None

    @cached_property
    def box(self) -> Box:
        return bounds(list(self.blocks))

    @cached_property
    def states(self) -> list[BlockState]:
        return sorted({*self.blocks.values(), *self.room_for.values()}, key=str)

    @cached_property
    def packed(self) -> str:
        """As a site keeps it. Equal designs give the same text."""
        numbers = {state: number for number, state in enumerate(self.states, 1)}
        table = {
            "box": self.box,
            "palette": list(map(str, self.states)),
            "cells": [numbers[state] if (state := self.blocks.get(cell)) else 0 for cell in cells_in(self.box)],
            "room_for": [(cell, numbers[state]) for cell, state in self.room_for.items()],
            "manner": {key: getattr(self, key) for key in ("floor", "encloses", "spans", "rough")},
        }
        return base64.b64encode(zlib.compress(json.dumps(table, separators=(",", ":")).encode())).decode()


@lru_cache(maxsize=16)
def unpacked(text: str) -> Design:
    """Raises ValueError."""
    try:
        table = json.loads(zlib.decompressobj().decompress(base64.b64decode(text), _LARGEST_PACKED))
        if any(not 0 <= high - low < LARGEST for low, high in zip(*table["box"], strict=True)):
            raise ValueError("it is too large")
        palette = [AIR, *map(BlockState.parse, table["palette"])]
        blocks = {cell: palette[n] for cell, n in zip(cells_in(table["box"]), table["cells"], strict=True) if n}
        return Design(blocks, {(x, y, z): palette[n] for (x, y, z), n in table["room_for"]}, **table["manner"])
    except (zlib.error, LookupError, TypeError) as error:
        raise ValueError(f"a site's design is damaged: {error}") from None
