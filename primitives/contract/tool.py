"""The contract of a verb: flat arguments that yield its schema, a docstring that is its manual, and its steps."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_snake

from node_bridge.bot.senses import GameMode
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Code
from primitives.contract.context import Context
from primitives.knowledge.game_modes import WITH_A_BODY

MAX_COUNT = 36 * 64


def no_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _cell_of(value: object) -> object:
    """Minds copy coordinates from positions, decimals and all."""
    return value // 1 if isinstance(value, float) else no_bool(value)


Name = Annotated[str, Field(min_length=1, max_length=64)]
Count = Annotated[int, Field(ge=1, le=MAX_COUNT), BeforeValidator(no_bool)]
Level = Annotated[int, Field(ge=-30_000_000, le=30_000_000), BeforeValidator(_cell_of)]
Height = Annotated[int, Field(ge=-64, le=319), BeforeValidator(_cell_of)]


class Tool(BaseModel, ABC):
    """Declared as `class Smelt(Tool, name="smelt", group="crafting", aliases=["cook"])`. All three are optional."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    tool_name: ClassVar[str]
    """By default the name of the class, in snake case."""
    tool_group: ClassVar[str] = "custom"
    tool_aliases: ClassVar[tuple[str, ...]] = ()
    """Other names by which it may be called."""
    summary: ClassVar[str] = ""
    """What a model is told of it."""
    outlasts: ClassVar[Collection[Code]] = ()
    """The interrupts that do not cut it short."""
    phrases: ClassVar[Sequence[str]] = ()
    """How a player orders it of a companion."""
    evidence: ClassVar[object] = None
    """What the server must show if it says `done`."""
    deadline: ClassVar[int] = 3600
    """In game ticks. A backstop: the steps notice a stall long before it."""
    modes: ClassVar[frozenset[GameMode]] = WITH_A_BODY
    """The game modes in which it can work."""
    walks: ClassVar[bool] = False
    """What it achieves is a place, of which a server says nothing unless it disagrees."""
    private: ClassVar[bool] = False
    """Its arguments are words or thoughts, which other residents are not shown."""

    def __init_subclass__(
        cls, name: str | None = None, group: str | None = None, aliases: Sequence[str] = (), **config: Any
    ) -> None:
        super().__init_subclass__(**config)
        cls.tool_name, cls.tool_group = name or to_snake(cls.__name__), group or cls.tool_group
        cls.tool_aliases = (aliases,) if isinstance(aliases, str) else tuple(aliases)

    @abstractmethod
    async def perform(self, ctx: Context) -> str | None:
        """Does the work, or raises `Blocked`. There are two ways to be `done`.

        A tool made of other tools calls them with `ctx.act`, and returns its message. A tool that moves the body
        itself checks, makes its promise with `ctx.begin`, then acts. Where there is a promise, it alone decides.
        """

    @classmethod
    def is_built_in(cls) -> bool:
        return cls.__module__.startswith("primitives.")

    @classmethod
    def describe(cls) -> dict[str, Any]:
        """The manual and the JSON schema of the arguments."""
        schema = cls.model_json_schema()
        parameters = {key: value for key, value in schema.items() if key not in ("title", "description")}
        return {"description": " ".join(_manual(cls).split()), "parameters": parameters}


def _manual(tool: type[Tool]) -> str:
    """Its own docstring, or that of the tool which it extends."""
    return next((each.__doc__ for each in tool.__mro__[: tool.__mro__.index(Tool)] if each.__doc__), "")


def position(x: int | None, y: int | None, z: int | None) -> Cell | None:
    if x is None and y is None and z is None:
        return None
    if x is None or y is None or z is None:
        raise Blocked("bad_arguments", "Give all of x, y and z, or none of them.")
    return x, y, z
