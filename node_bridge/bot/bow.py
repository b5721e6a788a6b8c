"""A body's motors for the bow."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from node_bridge.types import Cell, Message


class Shot(Message):
    """An arrow was shot only if it `hit` or `missed`. `pressed` is by a monster too near to draw."""

    ended: Literal["hit", "missed", "far", "blocked", "bystander", "pressed", "gone", "unanswered"]
    who: str | None = None
    """The bystander."""
    arrow: int | None = None
    """Among the drops, once it sticks in a block."""


@dataclass(frozen=True)
class Bow:
    _do: Callable[..., Awaitable[Any]]
    _ask: Callable[..., Awaitable[Any]]

    async def shoot(self, entity: int) -> Shot:
        """With the bow in hand. It ends when the arrow has arrived."""
        return Shot.model_validate(await self._do("shoot", id=entity))

    async def vantages(self, entity: int) -> list[Cell]:
        """Cells round about with a clear shot, the best first. There may be no way to them."""
        return [(x, y, z) for x, y, z in await self._ask("vantages", id=entity)]
