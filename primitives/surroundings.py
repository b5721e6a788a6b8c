"""What is worth knowing about the blocks and animals nearby."""

import functools
from collections.abc import Sequence

from node_bridge.blocks import Found
from node_bridge.body import Body
from node_bridge.goals import Reach
from node_bridge.senses import Cell
from recipes import Book

SIGHT = 48
_SURE_WITHIN = 12
_STATIONS = ("crafting_table", "furnace", "chest")


@functools.cache
def _landmarks(book: Book) -> tuple[str, ...]:
    natural = (name for name in book.blocks if name.endswith(("_log", "_ore", "_bed")) and "stripped" not in name)
    return (*natural, *_STATIONS, "stone")


async def landmarks(body: Body, book: Book) -> list[Found]:
    """The nearest open-air block of each kind that matters, nearest first."""
    return await body.find(_landmarks(book), SIGHT, height=10, each=1)


async def obtainable(body: Body, book: Book) -> list[str]:
    """Which wools and logs are to be had here, for choosing among a family."""
    wools = [f"{sheep.colour}_wool" for sheep in body.senses.creatures if sheep.colour and not sheep.sheared]
    logs = await body.find([name for name in _landmarks(book) if name.endswith("_log")], SIGHT, height=10, each=1)
    return [*dict.fromkeys(wools), *(log.block.name for log in logs)]


async def within_reach(body: Body, book: Book, cells: Sequence[Cell]) -> dict[Cell, bool]:
    """Whether a short walk leads to each of the nearer cells. Of the farther ones it says nothing."""
    near = [cell for cell in cells if body.senses.distance(cell) <= _SURE_WITHIN]
    leaves = {name: 0 for name in book.blocks if name.endswith("_leaves")}
    return (
        dict(zip(near, await body.reachable([Reach(cells=(cell,)) for cell in near], leaves), strict=True))
        if near
        else {}
    )
