"""What a letter of a blueprint may stand for, and what may be dug out of a building's way."""

from collections.abc import Mapping
from functools import cache

from node_bridge.bot.blocks import Block
from recipes import Book, resolve

BLOCKS, SOIL = "blocks", "soil"
"""Any plain building block, and ground that a hoe can till."""

OVERGROWN = ("grass_block", "mycelium")
"""What dirt may turn into at any moment."""
TILLABLE = ("grass_block", "dirt", "dirt_path")
LIQUIDS = ("water", "lava")
CROPS = ("wheat", "carrots", "potatoes", "beetroots")
# What grows under water leaves water behind.
_NO_WEEDS = (*CROPS, *LIQUIDS, "seagrass", "tall_seagrass", "kelp", "kelp_plant", "bubble_column")
# What is good for nothing else comes first.
_MASONRY = (
    *("granite", "diorite", "andesite", "tuff", "dirt", "coarse_dirt", "sandstone", "cobbled_deepslate"),
    *("cobblestone", "mossy_cobblestone", "blackstone", "stone", "deepslate", "stone_bricks", "bricks"),
)
_FAMILIES = {"door": "wooden_door", "fence": "wooden_fence", "fence_gate": "fence_gate", "bed": "bed"}
_FAMILIES |= {"planks": "planks", "log": "log", "wool": "wool"}
FAMILIES = (BLOCKS, *_FAMILIES)
_FURNITURE = ("bed", "torch", "lantern", "chest", "barrel", "furnace", "smoker", "table", "carpet")


@cache
def items_for(book: Book, material: str) -> tuple[str, ...]:
    """In the order in which they are best spent."""
    if material == BLOCKS:
        return (*_MASONRY, *items_for(book, "planks"))
    if material == SOIL:
        return ("dirt",)
    return resolve(book, _FAMILIES[material], "item").names if material in _FAMILIES else (material,)


def is_a(name: str, *kinds: str) -> bool:
    """Whether a block or material is of a kind: both "bed" and "red_bed" are a "bed"."""
    return any(name == kind or name.endswith(f"_{kind}") for kind in kinds)


def is_furniture(name: str) -> bool:
    return is_a(name, *_FURNITURE)


def is_way_in(name: str) -> bool:
    return is_a(name, "door", "fence_gate")


def fills(book: Book, material: str, block: Block) -> bool:
    """The hillside or a trunk is as good a wall as any."""
    if material == BLOCKS:
        return block.loaded and block.full and not is_a(block.name, "leaves")
    if material == SOIL:
        return block.name in (*TILLABLE, "farmland")
    return block.name.replace("wall_torch", "torch") in items_for(book, material)


def is_growth(book: Book, block: Block) -> bool:
    """Trees and wild plants."""
    if is_a(block.name, "leaves", "log") or block.name == "snow":
        return True
    if not block.loaded or block.air or block.top > 0 or block.name in _NO_WEEDS or is_furniture(block.name):
        return False
    return book.blocks[block.name].hardness <= 0.2 and not book.crafting_for(block.name)


def blocks_in(book: Book, have: Mapping[str, int]) -> int:
    """How many cells of wall that would fill."""
    plain = items_for(book, BLOCKS)
    return sum(count * (4 if is_a(item, "log") else item in plain) for item, count in have.items())
