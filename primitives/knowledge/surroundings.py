"""What is worth knowing about the blocks and animals nearby."""

import functools
from collections.abc import Mapping

from node_bridge.bot.blocks import Found, ViewAnswer
from node_bridge.bot.body import Body
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.knowledge.blueprints.materials import items_for
from primitives.knowledge.enclosure import HEIGHT, RADIUS, room_around
from recipes import Book, Match, Plan, whole_plan
from recipes.equipping import FURNACE, TABLE

SIGHT = 48
ORE_SIGHT = 20
_SURE_WITHIN = 12
_USEFUL = ("crafting_table", "furnace", "chest", "water", "sweet_berry_bush", "melon", "sugar_cane")


@functools.cache
def _ending(book: Book, suffix: str) -> tuple[str, ...]:
    return tuple(name for name in book.blocks if name.endswith(suffix) and "stripped" not in name)


@functools.cache
def _view_query(book: Book) -> dict[str, object]:
    ores, plain = _ending(book, "_ore"), {"each": 1, "wild": None, "spared": ()}
    useful = (*items_for(book, "log"), *_ending(book, "_bed"), *_USEFUL)
    return {
        "searches": (
            {"names": useful, "radius": SIGHT, "height": 10, "sighted": (), **plain},
            {"names": ores, "radius": ORE_SIGHT, "height": 6, "sighted": ores, **plain},
        ),
        "within": _SURE_WITHIN,
        "diggable": dict.fromkeys(_ending(book, "_leaves"), 0),
        "room": {"radius": RADIUS, "height": HEIGHT},
    }


async def look_around(body: Body, book: Book) -> ViewAnswer:
    """With the nearest block of each kind that matters; ore only if it has been seen."""
    return await body.view_query(_view_query(book))


async def room_here(body: Body) -> set[Cell] | None:
    """The closed space that a resident is in, if it is in one."""
    cell = body.senses.cell
    column = await body.region(cell, 0, HEIGHT)
    roofed = any(column[beside(cell, UP, rise)].full for rise in range(2, HEIGHT + 1))
    return room_around(await body.region(cell, RADIUS, HEIGHT), cell) if roofed else None


async def obtainable(body: Body, book: Book) -> list[str]:
    """Which wools and logs are to be had here, for choosing among a family."""
    wools = [f"{sheep.colour}_wool" for sheep in body.senses.creatures if sheep.has_wool]
    logs = await body.find(items_for(book, "log"), SIGHT, height=10, each=1)
    return [*dict.fromkeys(wools), *(log.block.name for log in logs)]


async def stations_in_sight(body: Body) -> list[Found]:
    """Several of each kind, since the nearest may be somebody else's."""
    return await body.find([TABLE, FURNACE], SIGHT, each=3)


async def plan_here(body: Body, book: Book, match: Match, count: int, have: Mapping[str, int]) -> Plan:
    """The whole way to an item, with the woods, wools, table and furnace that are in sight."""
    stations = [found.block.name for found in await stations_in_sight(body)]
    return whole_plan(book, match, count, have, await obtainable(body, book), stations)
