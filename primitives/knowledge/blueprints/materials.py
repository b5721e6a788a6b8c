"""What a letter of a blueprint may stand for, and what may be dug out of a building's way."""

import re
from collections.abc import Mapping
from functools import cache

from node_bridge.bot.blocks import Block
from recipes import Book, falls, ground, resolve, wild

BLOCKS, SOIL = "blocks", "soil"
"""Any plain building block, and ground that a hoe can till."""

OVERGROWN = ("grass_block", "mycelium")
"""What dirt may turn into at any moment."""
TURF = ("dirt", "grass_block")
TOOLS = ("hoe", "shovel", "axe")
"""The kinds with which a block is worked once it stands."""
TILLABLE = ("grass_block", "dirt", "dirt_path")
LIQUIDS = ("water", "lava")
# What grows under water leaves water behind. The rest would hurt whoever clears it, or be a loss.
_NO_WEEDS = re.compile(
    r"(tall_)?seagrass|kelp(_plant)?|.*coral.*|powder_snow|bee_nest|(soul_)?fire|sculk_\w+|glowstone|wet_sponge"
)
_HOLDERS = re.compile(
    r"(\w+_)?(chest|furnace|shulker_box|bed|spawner|shelf|campfire)|barrel|smoker|hopper|dispenser|dropper|crafter"
    r"|brewing_stand|lectern|jukebox|chiseled_bookshelf|decorated_pot|beehive|bee_nest|beacon"
)
_HARDEST_GROWTH = 2
_HARDEST_RUBBLE = 1.5
_MASONRY = (
    *("cobbled_deepslate", "cobblestone", "mossy_cobblestone", "blackstone"),
    *("stone", "deepslate", "stone_bricks", "bricks"),
)
_FAMILIES = {"door": "wooden_door", "fence": "wooden_fence", "fence_gate": "fence_gate", "bed": "bed"}
_FAMILIES |= {"planks": "planks", "log": "log", "wool": "wool"}
FAMILIES = (BLOCKS, *_FAMILIES)
_FURNITURE = ("bed", "torch", "lantern", "chest", "barrel", "furnace", "smoker", "table", "carpet")


def _rubble(book: Book) -> list[str]:
    """Ground that is dug up as it is, stays where it is put, and is good for nothing else. Rock comes first."""
    firm = (book.blocks[name] for name in ground(book) if not falls(name) and name not in _MASONRY)
    whole = (block for block in firm if block.drops == (((block.name, 1, 1),),) and block.hardness <= _HARDEST_RUBBLE)
    return [block.name for block in sorted(whole, key=lambda block: (-block.hardness, block.name))]


@cache
def items_for(book: Book, material: str) -> tuple[str, ...]:
    """In the order in which they are best spent."""
    if material == BLOCKS:
        return (*_rubble(book), *_MASONRY, *items_for(book, "planks"))
    if material == SOIL:
        return ("dirt",)
    if material in TOOLS:
        tiers = {item.name: item.tool.tier for item in book.items.values() if item.tool and item.tool.kind == material}
        return tuple(sorted(tiers, key=tiers.__getitem__))
    return resolve(book, _FAMILIES[material], "item").names if material in _FAMILIES else (material,)


def is_a(name: str, *kinds: str) -> bool:
    """Whether a block or material is of a kind: both "bed" and "red_bed" are a "bed"."""
    return any(name == kind or name.endswith(f"_{kind}") for kind in kinds)


def is_furniture(name: str) -> bool:
    return is_a(name, *_FURNITURE)


def holds_things(name: str) -> bool:
    """What is never broken to make room, since more than the block would be lost."""
    return bool(_HOLDERS.fullmatch(name))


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
    """What stands or lies on the ground by nature, and may be cleared: trees, plants and fallen snow."""
    return block.name in growth(book)


@cache
def growth(book: Book) -> frozenset[str]:
    rest = (book.blocks[name] for name in wild(book) - ground(book) if not _NO_WEEDS.fullmatch(name))
    return frozenset(b.name for b in rest if 0 <= b.hardness <= _HARDEST_GROWTH and b.tool != "pickaxe")


def gives_way(book: Book, block: Block) -> bool:
    """Whether a block that is placed there takes its place. Of snow, only a single layer gives way."""
    return block.loaded and book.blocks[block.name].replaceable and block.top == 0


def blocks_in(book: Book, have: Mapping[str, int]) -> int:
    """How many cells of wall that would fill."""
    plain = items_for(book, BLOCKS)
    return sum(count * (4 if is_a(item, "log") else item in plain) for item, count in have.items())
