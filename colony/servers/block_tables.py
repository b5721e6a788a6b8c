"""The tables that scene and scenario files share: exact names, positions, and blocks to set or expect."""

import math
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator
from rapidfuzz import process

from primitives.base.toml_files import Table
from primitives.base.words import listed, quoted
from primitives.knowledge.containers import CONTAINERS
from recipes import VERSIONS, load_book
from recipes.materials import FURNACES

_STAGE = 512
_LARGEST_FILL, _LARGEST_COUNTED = 32768, 2048


def exact_name(kind: Literal["item", "block", "mob"], name: str) -> str:
    """Of any version. A server that lacks it refuses the command."""
    name, known = name.removeprefix("minecraft:"), dict[str, None]()
    for book in map(load_book, VERSIONS):
        if name in (names := {"item": book.items, "block": book.blocks, "mob": book.mobs}[kind]):
            return name
        known |= dict.fromkeys(names)
    nearest = (match[0] for match in process.extract(name[:64], list(known), limit=3))
    raise ValueError(f"there is no {kind} {quoted(name)}; the nearest are {listed(nearest)}")


def _block(text: str) -> str:
    match = re.fullmatch(r"([^\[]+)(\[[\w=, ]*\])?", text, re.ASCII)
    return exact_name("block", match[1] if match else text) + ((match and match[2]) or "").replace(" ", "")


def _player_name(name: str) -> str:
    if not re.fullmatch(r"\w{1,16}", name, re.ASCII):
        raise ValueError("a name is 1 to 16 letters, digits or underscores")
    return name


Item = Annotated[str, AfterValidator(lambda name: exact_name("item", name))]
BlockState = Annotated[str, AfterValidator(_block)]
PlayerName = Annotated[str, AfterValidator(_player_name)]
Items = dict[Item, Annotated[int, Field(ge=0, le=36 * 64)]]
OneStack = Annotated[dict[Item, Annotated[int, Field(ge=1, le=64)]], Field(max_length=1)]
_Level, _Height = Field(ge=-_STAGE, le=_STAGE), Field(ge=-64, le=319)
BlockPosition = tuple[Annotated[int, _Level], Annotated[int, _Height], Annotated[int, _Level]]


def _centred(at: Any) -> Any:
    """Whole numbers name a cell, and stand for its middle."""
    if isinstance(at, list) and len(at) == 3:
        return [n + 0.5 if axis != 1 and type(n) is int else n for axis, n in enumerate(at)]
    return at


Position = Annotated[
    tuple[Annotated[float, _Level], Annotated[float, _Height], Annotated[float, _Level]], BeforeValidator(_centred)
]


def _volume(at: BlockPosition, to: BlockPosition | None) -> int:
    return math.prod(abs(a - b) + 1 for a, b in zip(at, to or at, strict=True))


class Blocks(Table):
    at: BlockPosition
    to: BlockPosition | None = None
    block: BlockState
    contents: Items = Field(default_factory=dict)
    input: OneStack = Field(default_factory=dict)
    fuel: OneStack = Field(default_factory=dict)
    output: OneStack = Field(default_factory=dict)

    @property
    def furnace_slots(self) -> list[tuple[int, tuple[str, int]]]:
        slots = enumerate((self.input, self.fuel, self.output))
        return [(slot, stack) for slot, items in slots for stack in items.items()]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.contents and self.block.partition("[")[0] not in CONTAINERS:
            raise ValueError("only a chest has contents")
        if self.furnace_slots and not self.block.startswith(FURNACES):
            raise ValueError("only a furnace has input, fuel and output")
        if _volume(self.at, self.to) > _LARGEST_FILL:
            raise ValueError(f"a box has at most {_LARGEST_FILL} blocks")
        return self


class ExpectedBlock(Table):
    at: BlockPosition
    to: BlockPosition | None = None
    block: BlockState
    count: int | None = Field(None, ge=0)
    contents: Items = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.contents and self.to:
            raise ValueError("`contents` are those of one block, not of a box")
        if _volume(self.at, self.to) > _LARGEST_COUNTED:
            raise ValueError(f"an expected box has at most {_LARGEST_COUNTED} blocks")
        return self
