"""What must be true if a tool says `done`. It is plain data, which the audit checks without running the tool's code.

    class Shear(Tool):
        count: int = 1
        evidence = Journal("sheared", at_least=Arg("count"))

A tuple means that all of its pieces must hold. A tool with no evidence is recorded as unaudited.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Arg:
    """The value of the call's argument with this name. If the call has none, it sets no condition."""

    name: str


Position = tuple[int | Arg, int | Arg, int | Arg]
XYZ: Position = (Arg("x"), Arg("y"), Arg("z"))


@dataclass(frozen=True)
class Evidence:
    """The base of the classes below. The audit knows no others, and leaves a tool that uses one unaudited."""

    def arguments(self) -> set[str]:
        """The names of those that it refers to."""
        return {arg.name for field in fields(self) for arg in _args_in(getattr(self, field.name))}


@dataclass(frozen=True, init=False)
class _Entries(Evidence):
    kind: str | tuple[str, ...]
    at_least: int | Arg
    where: tuple[tuple[str, object], ...]

    def __init__(self, kind: str | tuple[str, ...], at_least: int | Arg = 1, **where: object) -> None:
        vars(self).update(kind=kind, at_least=at_least, where=tuple(where.items()))


class Journal(_Entries):
    """The server's journal has entries of that kind for this player, as in `Journal("killed", mob="cow")`.

    Keywords are the values that an entry must have. A tuple means any of them. An entry with a count counts that often.
    """


class Recorded(_Entries):
    """As `Journal`, for this resident's events in the ledger. A change of the job board must be on the board too."""


@dataclass(frozen=True)
class Gained(Evidence):
    """The server's inventory has more of the `item`, or of anything. They came `by` such a kind of journal entry."""

    item: str | Arg | None = None
    at_least: int | Arg = 1
    by: str | tuple[str, ...] | None = None


@dataclass(frozen=True)
class Holds(Evidence):
    """The server's inventory has so many of the `item`, whenever they came."""

    item: str | Arg
    at_least: int | Arg = 1


@dataclass(frozen=True)
class Cleared(Evidence):
    """The server's inventory has no more of the `item` than is precious, pledged or worn, `unless` a count was given.

    Of "everything", tools, food and armour stay too.
    """

    item: str | Arg
    unless: Arg | None = None


@dataclass(frozen=True)
class Reports(Evidence):
    """The outcome has effects of that kind, and the server confirms each."""

    kind: str
    at_least: int | Arg = 1
    item: str | Arg | None = None
    at: Position | None = None
    to: str | Arg | None = None


@dataclass(frozen=True)
class Filled(Evidence):
    """The server has the `block`, with any state that is written after it, in every cell between two corners. A
    `hollow` box has air inside."""

    block: str | Arg
    corner: Position
    to: Position
    hollow: bool | Arg = False


@dataclass(frozen=True)
class At(Evidence):
    """The player stands at the `position`, whose y may be absent. Without one, it is `within` blocks of the `target`.

    A target is a player, a remembered place, a building, a kind of creature or block, or an item that was picked up.
    "surface" is anywhere under the open sky that is not in a pit.
    """

    position: Position | None = None
    target: str | Arg | None = None
    within: float = 4


@dataclass(frozen=True)
class Brought(Evidence):
    """So many creatures of a kind are within `within` blocks, on each axis, of where they were to go.

    `to` is a player, a remembered place, a position written as "x,y,z" or "x,z", or a building. At a pen, they
    are inside, on top of the stock that it had, and its gates are shut.
    """

    creature: str | Arg
    to: str | Arg
    at_least: int | Arg = 1
    within: float = 4


@dataclass(frozen=True)
class Growing(Evidence):
    """So many plants stand near the player: of a crop, or else of all crops. Without a number, it demands nothing."""

    plant: str | Arg | None
    at_least: int | Arg


@dataclass(frozen=True)
class Saw(Evidence):
    """The outcome tells what is at the `position`, whose y may be absent, or else where a `target` is, and it is so.

    With neither, or with the target "map", any sight will do.
    """

    position: Position | None = None
    target: str | Arg | None = None


@dataclass(frozen=True)
class Moved(Evidence):
    """The player ends so many blocks from where it began. `towards` is a compass direction, or "down"."""

    at_least: float | Arg = 1
    towards: str | Arg | None = None


@dataclass(frozen=True)
class Elapsed(Evidence):
    """So much game time has passed on the server."""

    seconds: float | Arg


@dataclass(frozen=True)
class Safe(Evidence):
    """The player is alive, not burning, able to breathe, and in sight of no monster on foot `within` blocks."""

    within: float = 12


@dataclass(frozen=True)
class Enclosed(Evidence):
    """The player is alive, with blocks on all four sides and overhead."""


@dataclass(frozen=True)
class Oriented(Evidence):
    """The first block that was placed has that `facing`, and the properties in brackets in `state`, as in
    "oak_slab[type=top]". It goes with `Reports("placed")`."""

    facing: str | Arg | None = None
    state: str | Arg | None = None


@dataclass(frozen=True)
class Lit(Evidence):
    """Block light is on every floor where a monster could spawn, in the open space around where the player began.

    That reaches `radius` blocks along each axis, but no more than `height` up and down.
    """

    radius: int | Arg
    height: int = 8


@dataclass(frozen=True)
class Remembered(Evidence):
    """The resident's memory has a place of that name where the server has the player."""

    name: str | Arg


def pieces(declared: object) -> tuple[object, ...]:
    """A tool's `evidence` may be one piece, several, or None."""
    if declared is None:
        return ()
    return tuple(declared) if isinstance(declared, tuple | list) else (declared,)


def mistake_in(declared: object, arguments: Mapping[str, object]) -> str | None:
    """Why that cannot be the evidence of a tool with those arguments."""
    for piece in pieces(declared):
        if not isinstance(piece, Evidence):
            return f'{piece!r} is not evidence, as Journal("sheared") or Gained("stick") is'
        if unknown := piece.arguments() - arguments.keys():
            return f"its evidence refers to {min(unknown)!r}, which is not one of its arguments"
    return None


def _args_in(value: object) -> Iterator[Arg]:
    if isinstance(value, Arg):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _args_in(each)
