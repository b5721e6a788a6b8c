"""What a player could see from where the bot stands, which is far less than the server sends. Darkness is ignored."""

from collections.abc import Collection, Sequence

from node_bridge.bot.blocks import Block
from node_bridge.bot.body import Body
from node_bridge.types import Cell, Message


class SeenBlock(Message):
    cell: Cell
    block: Block


class Column(SeenBlock):
    """The top of the land at one x and z."""

    shown: bool
    """False if it is known only from above, as on a map."""


class SeenGround(Message):
    outdoors: bool
    """Under a roof, the columns are the floor and the walls at the bot's own level."""
    columns: tuple[Column | None, ...]
    """x fastest. None for what is hidden or not loaded."""


async def see_block(body: Body, cell: Cell) -> SeenBlock:
    """The block in the cell if any of it shows, or else the one in the way."""
    return SeenBlock.model_validate(await body.peek("see_block", cell=cell))


async def see_nearest(body: Body, names: Collection[str], radius: int) -> SeenBlock | None:
    seen = await body.peek("see_nearest", names=list(names), radius=radius)
    return SeenBlock.model_validate(seen) if seen else None


async def see_entities(body: Body, ids: Sequence[int]) -> list[int]:
    """Those of some creatures or drops that show."""
    return list(await body.peek("see_entities", ids=ids))


async def see_ground(body: Body, x: int, z: int, radius: int) -> SeenGround:
    square = {"low": (x - radius, z - radius), "high": (x + radius, z + radius)}
    return SeenGround.model_validate(await body.peek("see_ground", **square))
