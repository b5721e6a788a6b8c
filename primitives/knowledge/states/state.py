"""A block with its properties, as the game writes it: `oak_stairs[facing=east,half=top]`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, Self

from node_bridge.bot.blocks import Block
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside

COMPASS = ("north", "east", "south", "west")
SIDES: dict[str, Cell] = {**dict(zip(COMPASS, LEVEL, strict=True)), "up": UP, "down": DOWN}
AXES = {"east": "x", "west": "x", "up": "y", "down": "y", "north": "z", "south": "z"}
HEAPS = ("layers", "candles", "pickles", "eggs", "flower_amount", "segment_amount")
"""The properties that count how many of the item a cell holds."""

_ALWAYS_CHOSEN = ("facing", "axis", "half", "part", "hinge", "face", "attachment", "rotation", *HEAPS)
_CHOSEN_IN = {
    "type": re.compile(r".*_slab"),
    "open": re.compile(r"(?!iron_).*_(door|trapdoor|fence_gate)"),
    "hanging": re.compile(r".*lantern"),
    "powered": re.compile(r"lever"),
}
_WRITTEN = re.compile(r"(?:minecraft:)?(\w+)(?:\[(\w+=\w+(?:,\w+=\w+)*)?\])?", re.ASCII)


class Blocks(Protocol):
    """The land, as a `Region` gives it or as it is planned to be."""

    def __getitem__(self, cell: Cell, /) -> Block: ...


@dataclass(frozen=True)
class BlockState:
    """A property that is left out may have any value."""

    name: str
    properties: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, name: str, properties: Mapping[str, object]) -> Self:
        return cls(name, tuple(sorted((key, str(value).lower()) for key, value in properties.items())))

    @classmethod
    def shown_by(cls, block: Block) -> Self:
        return cls.of(block.name, block.properties)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError. Whether the game has such a block is not checked."""
        if not (written := _WRITTEN.fullmatch("".join(text.lower().split()))):
            raise ValueError("a block state is written as in oak_stairs[facing=east,half=top]")
        return cls.of(written[1], dict(pair.split("=") for pair in written[2].split(",")) if written[2] else {})

    def __str__(self) -> str:
        return f"{self.name}[{','.join(map('='.join, self.properties))}]" if self.properties else self.name

    def get(self, key: str) -> str | None:
        return next((value for name, value in self.properties if name == key), None)

    def but(self, **changes: object) -> Self:
        """None leaves a property out."""
        merged = {**dict(self.properties), **changes}
        return self.of(self.name, {key: value for key, value in merged.items() if value is not None})

    @property
    def facing(self) -> Cell | None:
        return SIDES.get(self.get("facing") or "")

    @cached_property
    def chosen(self) -> "BlockState":
        """With only what a placer decides. The rest follows from neighbours, water, redstone or time."""

        def decided(key: str) -> bool:
            return key in _ALWAYS_CHOSEN or bool(key in _CHOSEN_IN and _CHOSEN_IN[key].fullmatch(self.name))

        return BlockState(self.name, tuple(pair for pair in self.properties if decided(pair[0])))

    def describes(self, block: Block) -> bool:
        """In every property that it has."""
        has = block.properties
        return block.name == self.name and all(str(has.get(key)).lower() == value for key, value in self.properties)

    def matches(self, block: Block) -> bool:
        """As far as a placer can help it."""
        return self.chosen.describes(block)

    @property
    def second_half(self) -> bool:
        """The top of a door or a tall plant, or a bed's head, which comes with the first half."""
        return self.get("half") == "upper" or self.get("part") == "head"

    def cells(self, cell: Cell) -> tuple[Cell, ...]:
        """All that are filled when it is placed at `cell`."""
        if self.second_half:
            return (cell,)
        kind = self.name.rpartition("_")[2]  # A blueprint may name only the family.
        if kind == "door" or self.get("half") == "lower":
            return cell, beside(cell, UP)
        return (cell, beside(cell, self.facing)) if kind == "bed" and self.facing else (cell,)

    def turned(self, quarters: int) -> Self:
        """Clockwise seen from above: one quarter takes north to east."""

        def turn(word: str) -> str:
            return COMPASS[(COMPASS.index(word) + quarters) % 4] if word in COMPASS else word

        def value_of(key: str, value: str) -> str:
            if key == "axis" and quarters % 2:
                return {"x": "z", "z": "x"}.get(value, value)
            if key == "rotation" and value.isdecimal():
                return str((int(value) + 4 * quarters) % 16)
            words = [turn(word) for word in value.split("_")]
            if key == "shape" and set(words) <= set(COMPASS):  # Of a rail, whose ends are named in a fixed order.
                words.sort(key=("north", "south", "east", "west").index)
            return "_".join(words)

        return self.of(self.name, {turn(key): value_of(key, value) for key, value in self.properties})


def opposite(side: Cell) -> Cell:
    return -side[0], -side[1], -side[2]


def right_of(side: Cell) -> Cell:
    """Of somebody who looks that way."""
    return -side[2], 0, side[0]
