"""What is worth knowing about the blocks and animals nearby."""

import functools
from collections.abc import Sequence

from node_bridge.blocks import Found
from node_bridge.body import Body
from node_bridge.goals import Reach
from node_bridge.senses import Cell
from primitives.enclosure import HEIGHT, RADIUS, room_around
from primitives.geometry import UP, beside
from recipes import Book

SIGHT = 48
ORE_SIGHT = 20
_SURE_WITHIN = 12
_USEFUL = ("crafting_table", "furnace", "chest", "water")


@functools.cache
def _ending(book: Book, suffix: str) -> tuple[str, ...]:
    return tuple(name for name in book.blocks if name.endswith(suffix) and "stripped" not in name)


async def landmarks(body: Body, book: Book) -> list[Found]:
    """The nearest block of each kind that matters, nearest first. Ore only if it has been seen."""
    ores = _ending(book, "_ore")
    found = await body.find((*_ending(book, "_log"), *_ending(book, "_bed"), *_USEFUL), SIGHT, height=10, each=1)
    found += await body.find(ores, ORE_SIGHT, height=6, each=1, sighted=ores)
    return sorted(found, key=lambda each: each.distance)


async def room_here(body: Body) -> set[Cell] | None:
    """The closed space that a resident is in, if it is in one."""
    cell = body.senses.cell
    column = await body.region(cell, 0, HEIGHT)
    roofed = any(column[beside(cell, UP, rise)].full for rise in range(2, HEIGHT + 1))
    return room_around(await body.region(cell, RADIUS, HEIGHT), cell) if roofed else None


async def obtainable(body: Body, book: Book) -> list[str]:
    """Which wools and logs are to be had here, for choosing among a family."""
    wools = [f"{sheep.colour}_wool" for sheep in body.senses.creatures if sheep.colour and not sheep.sheared]
    logs = await body.find(_ending(book, "_log"), SIGHT, height=10, each=1)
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
