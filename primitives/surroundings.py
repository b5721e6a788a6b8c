"""What is worth knowing about the blocks and animals nearby."""

import functools

from node_bridge.blocks import Found
from node_bridge.body import Body
from recipes import Book

SIGHT = 48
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
