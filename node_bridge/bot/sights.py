"""What a body can tell a mapmaker. Asking is no part of any action, and takes no game time."""

from collections.abc import Sequence
from typing import NamedTuple

from node_bridge.bot.blocks import Region
from node_bridge.bot.body import Body
from node_bridge.types import Cell, Message, Point


class Chunk(Message):
    """A `fresh` one has been out of sight. `columns` are each a top block, its height and the water over it.

    Under a ceiling there are none.
    """

    chunk: tuple[int, int]
    fresh: bool
    columns: list[tuple[str, int, int]]


class SightedMob(NamedTuple):
    id: int
    kind: str
    hostile: bool
    cell: Cell


class Sights(Message):
    """`chunks` and `changed` cells are those that no body of the same shard has reported yet."""

    tick: int
    time: int
    dimension: str
    position: Point
    chunks: list[Chunk]
    changed: list[Cell]
    mobs: list[SightedMob]


async def sights_of(body: Body) -> Sights:
    """From the first call on, the body also reports each second in which it has moved."""
    return Sights.model_validate(await body.peek("sights"))


async def names_at(body: Body, cells: Sequence[Cell]) -> list[str]:
    return list(await body.peek("names", cells=cells))


async def blocks_in(body: Body, low: Cell, high: Cell) -> Region:
    return Region.model_validate(await body.peek("region", low=low, high=high))
