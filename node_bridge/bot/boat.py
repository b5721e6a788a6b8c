"""A body's motors for a boat."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from node_bridge.types import Cell, Message, Point

Rowed = Literal["arrived", "short", "open_water"]


class Slipway(Message):
    """Where on the water a boat can be set down, and the look that sets it there."""

    point: Point
    yaw: float
    pitch: float
    others: tuple[int, ...]
    """The boats that lie near already."""


@dataclass(frozen=True)
class Boat:
    _do: Callable[..., Awaitable[Any]]
    _ask: Callable[..., Awaitable[Any]]

    async def slipway(self, towards: Cell) -> Slipway | None:
        found = await self._ask("slipway", x=towards[0], z=towards[2])
        return Slipway.model_validate(found) if found else None

    async def find(self, slipway: Slipway) -> int | None:
        """The boat that has been set down there, once the server shows it."""
        entity: int | None = (await self._do("find_boat", point=slipway.point, others=slipway.others))["id"]
        return entity

    async def board(self, entity: int) -> bool:
        return bool((await self._do("board", id=entity))["confirmed"])

    async def row(self, to: Cell | None, *, lands: bool) -> Rowed:
        """As near as the water leads. One who `lands` may stop at a bank, and without a cell at the nearest.

        It is `open_water` if there is then none in sight."""
        ended: Rowed = (await self._do("row", to=to and {"x": to[0], "z": to[2]}, lands=lands))["ended"]
        return ended

    async def disembark(self) -> bool:
        """From any vehicle."""
        return bool((await self._do("disembark"))["confirmed"])

    async def break_up(self, entity: int) -> bool:
        """Strikes an empty boat until it is an item."""
        return bool((await self._do("break_boat", id=entity))["confirmed"])
