"""The types of a tool's arguments. Code that handles any tool goes by these, and never by an argument's name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from recipes import Book

MAX_COUNT = 36 * 64
EVERYTHING = "everything"
"""In place of an item, for a tool that takes it."""


@dataclass(frozen=True)
class KnownNames:
    """What the resident called `name` knows, against which names are read. `places` includes the colony's buildings."""

    name: str
    book: Book
    senses: Senses
    places: Collection[str]
    stored: Collection[Stack] = ()
    """The precious stacks that it has seen in chests."""
    blueprints: Collection[str] | None = None
    """Those that it has learned. None if it knows them all."""


class Meaning:
    """What an argument stands for, given as in `Annotated[Name, Item()]`."""

    may_be_person: ClassVar[bool] = False

    def resolve(self, text: str, known: KnownNames) -> str:
        """The exact name, which the tool is given in place of what was written. Raises `Blocked` if there is none."""
        return text

    def validate(self, text: str, known: KnownNames) -> None:
        """Raises `Blocked` if a mind that wrote this has made a mistake, so that its fallback decides instead."""
        self.resolve(text, known)

    def complete(self, known: KnownNames) -> Iterable[str]:
        """The names that it could be, those at hand first."""
        return ()


class Quantity(Meaning):
    """How many of the thing that the call names."""


@dataclass(frozen=True)
class Coordinate:
    """Marks one number of a position. Those that are `level` come in pairs: an x, and then its z."""

    level: bool


def no_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _cell_of(value: object) -> object:
    """Minds copy coordinates from positions, decimals and all."""
    return value // 1 if isinstance(value, float) else no_bool(value)


Name = Annotated[str, Field(min_length=1, max_length=64)]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT), BeforeValidator(no_bool), Quantity()]
Level = Annotated[int, Field(ge=-30_000_000, le=30_000_000), BeforeValidator(_cell_of), Coordinate(level=True)]
Height = Annotated[int, Field(ge=-64, le=319), BeforeValidator(_cell_of), Coordinate(level=False)]
Facing = Literal["north", "east", "south", "west"]


def position(x: int | None, y: int | None, z: int | None) -> Cell | None:
    if x is None and y is None and z is None:
        return None
    if x is None or y is None or z is None:
        raise Blocked("bad_arguments", "Give all of x, y and z, or none of them.")
    return x, y, z
