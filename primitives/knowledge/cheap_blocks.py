"""The blocks that a walker spends on a pillar or a bridge, and the ground that yields them."""

from functools import cache

from recipes import Book, ground, sources

# What is quickest to take back and good for least comes first. None falls, and each is a whole cube.
CHEAP = (
    *("dirt", "coarse_dirt", "rooted_dirt", "netherrack", "calcite", "sandstone", "red_sandstone", "terracotta"),
    *(f"{colour}_terracotta" for colour in ("white", "orange", "yellow", "red", "brown", "light_gray")),
    *("snow_block", "basalt", "granite", "diorite", "andesite", "tuff", "end_stone", "blackstone"),
    *("cobblestone", "cobbled_deepslate", "stone"),
)


@cache
def cheap_ground(book: Book) -> dict[str, str]:
    """By kind of ground, the cheap block that it always drops."""
    yields = ((source, item) for item in CHEAP for source in sources(book, item))
    return {s.name: item for s, item in yields if s.kind == "block" and s.expected >= 1 and s.name in ground(book)}
