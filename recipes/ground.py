"""Which blocks nature makes, and which of those are ground: what land is made of, and may be dug through."""

import re
from functools import cache

from recipes.book import Book
from recipes.nature import sources

# Nature makes these too, though they drop nothing or have a recipe.
_ALSO_WILD = re.compile(
    r"(cave_|void_)?air|water|lava|bubble_column|bedrock|(soul_)?fire|(packed_|blue_)?ice|powder_snow|bee_nest"
    r"|mushroom_stem|budding_amethyst|\w+_amethyst_bud|\w+_coral(_wall)?(_fan)?|sculk\w*|infested_(stone|deepslate)"
    r"|(?!potted)\w+_sapling|(white|orange|yellow|red|brown|light_gray)_terracotta|suspicious_\w+"
    r"|raw_(iron|copper)_block"
)
# A generated world has these, but where a player meets them they are nearly always somebody's.
_TAME = {
    *("cobblestone", "cobbled_deepslate", "bell", "sea_lantern", "dragon_egg", "heavy_core", "sniffer_egg"),
    *("wheat", "carrots", "potatoes", "beetroots", "ochre_froglight", "pearlescent_froglight", "verdant_froglight"),
}
_HARDEST = 4.5
"""Ore in deepslate. Obsidian is far harder."""
# Ice turns to water when it is dug, magma burns, infested stone hides silverfish, and the others are spikes, or the
# walls of geodes, reefs and ruins.
_NOT_GROUND = re.compile(r"ice|magma_block|(infested|suspicious)_\w+|pointed_dripstone|prismarine|.*(amethyst|coral).*")
# The only ground that is dug with a hoe, as leaves are.
_MOSS = re.compile(r"\w*moss_block|sculk")


@cache
def wild(book: Book) -> frozenset[str]:
    """The blocks that are not taken for somebody's work by their kind alone."""
    yielding = {source.name for item in book.items for source in sources(book, item) if source.kind == "block"}
    return frozenset((yielding | set(filter(_ALSO_WILD.fullmatch, book.blocks))) - _TAME)


@cache
def ground(book: Book) -> frozenset[str]:
    """Earth, rock and ore of every land: the wild, solid blocks that a shovel or a pickaxe digs without harm."""
    solid = (block for name in wild(book) if (block := book.blocks[name]).solid and not _NOT_GROUND.fullmatch(name))
    dug = (block for block in solid if block.tool in ("shovel", "pickaxe") or _MOSS.fullmatch(block.name))
    return frozenset(block.name for block in dug if 0 <= block.hardness <= _HARDEST)


def is_tall_plant(block: str) -> bool:
    """Whether it has an upper half."""
    return block in ("tall_grass", "large_fern", "sunflower", "lilac", "rose_bush", "peony", "pitcher_plant")


def falls(block: str) -> bool:
    """Whether it comes down when the block under it goes."""
    return block.endswith(("sand", "gravel", "concrete_powder", "anvil")) and block != "soul_sand"
