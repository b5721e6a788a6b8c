"""Blocks as the server sent them."""

from collections.abc import Iterator
from typing import Literal

from node_bridge.bot.senses import Senses
from node_bridge.types import Cell, Message

_FIRST_LETTER = ord("#")


class ProtectionProbe(Message):
    """The answer to a dig that was only begun. `spawn` is the world's."""

    put_back: bool
    spawn: Cell


class Block(Message):
    """`top` is the height of its collision shape, and `full` says that it is a whole cube, as mud is too."""

    name: str
    top: float
    full: bool
    properties: dict[str, str | int | bool]
    climbable: bool = False
    hinged: bool = False
    harmful: bool = False

    @property
    def air(self) -> bool:
        return self.name in ("air", "cave_air", "void_air")

    @property
    def liquid_water(self) -> bool:
        """Water that can be swum in, whatever grows there."""
        watery = self.name in ("water", "bubble_column", "kelp", "kelp_plant", "seagrass", "tall_seagrass")
        return watery or (self.properties.get("waterlogged") is True and not self.top)

    @property
    def loaded(self) -> bool:
        return self.name != UNLOADED.name


UNLOADED = Block(name="unloaded", top=1, full=True, properties={})


class Reaction(Message):
    """The `states` of a cell from a click to the server's answer. If it was `forestalled`, the cell changed first, and
    no click was sent."""

    confirmed: bool
    forestalled: bool
    states: tuple[Block, ...]


class Found(Message):
    cell: Cell
    distance: float
    block: Block


class Darkness(Message):
    """How many cells are `dark` and fit for monsters, and where `torches` would light them, the most useful first."""

    dark: int
    torches: tuple[Cell, ...]
    example: Cell | None
    """One of those that no torch within reach would light."""


class ViewAnswer(Message):
    """`found` comes nearest first. `reach` says of some cells nearby whether a walk leads to them."""

    senses: Senses
    found: tuple[Found, ...]
    reach: tuple[tuple[Cell, bool], ...]
    sheltered: bool
    biome: str | None
    features: dict[Literal["water", "lava", "cliff", "drop"], Cell]
    """The nearest of each that is in sight."""


class Region(Message):
    """A box of blocks, indexed by cell. Whatever lies outside it reads as unloaded."""

    low: Cell
    high: Cell
    palette: tuple[Block, ...]
    letters: str
    """One for each cell's place in the palette, x fastest and y slowest: far quicker to parse than numbers."""

    @property
    def indices(self) -> Iterator[int]:
        return (ord(letter) - _FIRST_LETTER for letter in self.letters)

    def __getitem__(self, cell: Cell) -> Block:
        (x, y, z), (left, bottom, back), (right, top, front) = cell, self.low, self.high
        if not (left <= x <= right and bottom <= y <= top and back <= z <= front):
            return UNLOADED
        letter = self.letters[((y - bottom) * (front - back + 1) + z - back) * (right - left + 1) + x - left]
        return self.palette[ord(letter) - _FIRST_LETTER]
