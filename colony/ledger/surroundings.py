"""What a failed action keeps: enough to explain it, to draw it, and to stage it again."""

from typing import Any, Literal, Self

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from node_bridge.bot.history import LandHistory
from node_bridge.bot.senses import Creature, Drop, GameMode, Mark, Senses, cell_of
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell, Point
from primitives.shared.sites import Chest, Site


class _Sparse(BaseModel):
    """Is written without the fields that are as by default."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields = type(self).model_fields
        return {name: value for name, value in write(self).items() if getattr(self, name) != fields[name].default}


class Bystander(_Sparse):
    """A player, a mob, or with the kind "item", a drop."""

    id: int
    kind: str
    at: Point
    name: str | None = None
    item: str | None = None
    count: int = 1
    colour: str | None = None
    baby: bool = False
    sheared: bool = False
    hostile: bool = False
    marks: tuple[Mark, ...] = ()

    @classmethod
    def of(cls, thing: Creature | Drop) -> Self:
        x, y, z = (round(n, 3) for n in thing.position)
        fields = thing._asdict() if isinstance(thing, Creature) else {"kind": "item", **thing.model_dump()}
        return cls.model_validate({**fields, "at": (x, y, z)})

    @property
    def label(self) -> str:
        if self.item:
            return self.item + f" x{self.count}" * (self.count > 1)
        words = ("baby" if self.baby else None, "sheared" if self.sheared else None, self.colour, self.kind)
        return self.name or " ".join(word for word in (*self.marks[:1], *words) if word)


class Moment(_Sparse):
    """A resident and what it saw. `figures` come nearest first."""

    tick: int
    time: int
    at: Point
    health: float
    food: int
    cover: int = 0
    game_mode: GameMode = "survival"
    inventory: dict[str, int] = {}
    worn: list[str] = []
    stacks: dict[int, Stack] = {}
    """Those of them that are worn down or precious, by slot."""
    figures: list[Bystander] = []
    claims: list[tuple[Cell | int, str]] = []
    """Teammates' claims, on cells and on figures."""

    @classmethod
    def of(cls, senses: Senses, claims: list[tuple[Cell | int, str]]) -> Self:
        things: list[Creature | Drop] = [*senses.creatures, *senses.drops]
        return cls(
            tick=senses.tick,
            time=senses.time,
            at=senses.position,
            health=senses.health,
            food=senses.food,
            cover=senses.cover,
            game_mode=senses.game_mode,
            inventory=senses.with_precious().inventory,
            worn=senses.worn,
            stacks=senses.notable,
            figures=[
                Bystander.of(thing) for thing in sorted(things, key=lambda thing: senses.distance(thing.position))
            ],
            claims=claims,
        )

    @property
    def cell(self) -> Cell:
        return cell_of(self.at)


class TraceLine(BaseModel):
    """A `check` is a question put to the senses, a `step` a motor job, `server` its news, and a `note` the log's."""

    tick: int
    sort: Literal["check", "step", "server", "note"]
    text: str


class Opened(BaseModel):
    """The slots of a chest or furnace, when the action first saw them and when it last did."""

    at: Cell
    type: str | None = None
    """The window's. Version 1 did not record it."""
    first: tuple[Stack | None, ...]
    last: tuple[Stack | None, ...]


class Surroundings(_Sparse):
    """`land` is as at the `end`, and lacking if the connection was. Sites, chests and places are as at the `start`."""

    start: Moment
    end: Moment | None = None
    """None if it took no time."""
    arguments: dict[str, Any] = {}
    """The call's, with names resolved and defaults filled in."""
    trouble: Cell | None = None
    trace: list[TraceLine] = []
    land: LandHistory | None = None
    beyond: list[tuple[Cell, str]] = []
    """Blocks that its searches found outside `land`."""
    opened: list[Opened] = []
    players: list[str] = []
    sites: list[Site] = []
    chests: list[Chest] = []
    placed: list[Cell] = []
    dug: list[Cell] = []
    places: dict[str, Cell] = {}
    visited: list[Cell] = []
    careful: bool = False
    invited: bool = True
    pvp: bool = False
    switches: dict[str, Any] = {}

    @property
    def last(self) -> Moment:
        return self.end or self.start
