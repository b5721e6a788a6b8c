"""The contract of a verb: flat arguments that yield its schema, a docstring that is its manual, and its steps."""

import inspect
from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from node_bridge.bot.senses import GameMode
from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.contract.action import Action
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
    model_config = ConfigDict(extra="forbid", frozen=True)

    deadline: ClassVar[int] = 3600
    """In game ticks. A backstop: the steps notice a stall long before it."""
    modes: ClassVar[frozenset[GameMode]] = WITH_A_BODY
    """The game modes in which it can work."""
    walks: ClassVar[bool] = False
    """What it achieves is a place, of which a server says nothing unless it disagrees."""
    private: ClassVar[bool] = False
    """Its arguments are words or thoughts, which other residents are not shown."""

    @abstractmethod
    async def perform(self, act: Action) -> None:
        """Resolves and checks, makes its promise with `act.begin`, then acts. Only a kept promise is `done`."""

    @classmethod
    def describe(cls) -> dict[str, Any]:
        """The manual and the JSON schema of the arguments."""
        schema = cls.model_json_schema()
        parameters = {key: value for key, value in schema.items() if key not in ("title", "description")}
        return {"description": " ".join((inspect.getdoc(cls) or "").split()), "parameters": parameters}


def position(x: int | None, y: int | None, z: int | None) -> Cell | None:
    if x is None and y is None and z is None:
        return None
    if x is None or y is None or z is None:
        raise Blocked("bad_arguments", "Give all of x, y and z, or none of them.")
    return x, y, z
