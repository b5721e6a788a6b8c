"""A guest's manners in somebody's world: dig only what nature made, and nothing near a building unasked."""

import re
from functools import cache

from node_bridge.senses import Cell
from primitives.action import Action
from primitives.outcome import Blocked
from primitives.words import at
from recipes import Book, sources

# Nature makes these too, though they drop nothing or have a recipe.
_ALSO_WILD = re.compile(
    r"(cave_|void_)?air|water|lava|bubble_column|bedrock|(soul_)?fire|(packed_|blue_)?ice|powder_snow|bee_nest"
    r"|mushroom_stem|budding_amethyst|\w+_amethyst_bud|\w+_coral(_wall)?(_fan)?|sculk\w*|infested_(stone|deepslate)"
    r"|\w+_sapling|(white|orange|yellow|red|brown|light_gray)_terracotta|suspicious_\w+|raw_(iron|copper)_block"
)
# A generated world has these, but where a player meets them they are nearly always somebody's.
_TAME = {
    *("cobblestone", "cobbled_deepslate", "bell", "sea_lantern", "dragon_egg", "heavy_core", "sniffer_egg"),
    *("wheat", "carrots", "potatoes", "beetroots", "ochre_froglight", "pearlescent_froglight", "verdant_froglight"),
}


@cache
def _wild(book: Book) -> tuple[str, ...]:
    yielding = {source.name for item in book.items for source in sources(book, item) if source.kind == "block"}
    return tuple(sorted((yielding | set(filter(_ALSO_WILD.fullmatch, book.blocks))) - _TAME))


def wild_blocks(act: Action) -> tuple[str, ...] | None:
    """The blocks that are not built, for a careful resident's searches. None for one that may dig anywhere."""
    return _wild(act.book) if act.careful else None


async def check_natural(act: Action, block: str, cell: Cell) -> None:
    if act.careful and await act.body.placed(cell, _wild(act.book)):
        message = f"The {block} at {at(cell)} looks like somebody's work, and you dig only natural blocks."
        raise Blocked("impossible", message, at=cell)


async def near_building(act: Action, cell: Cell) -> bool:
    return act.careful and await act.body.placed(cell, _wild(act.book), or_near=True)
