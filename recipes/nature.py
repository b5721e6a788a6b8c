"""Where items come from in nature."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from recipes.book import Book
from recipes.entries import Block, Pools
from recipes.materials import COLOURS, SHEEP_COLOURS, TREES
from recipes.tools import tool_needed

# What a walk through the overworld turns up, commonest first.
_EVERYDAY = (
    *(f"{tree}_{part}" for part in ("log", "leaves") for tree in TREES),
    *("stone", "dirt", "grass_block", "sand", "gravel", "short_grass", "tall_grass", "clay", "sugar_cane"),
    *("coal_ore", "iron_ore", "copper_ore", "dandelion", "poppy"),
    *("cow", "pig", "sheep", "chicken", "zombie", "skeleton", "spider", "creeper"),
)
_ELSEWHERE = 0.1  # How often anything else is met, relative to those.

# A block with a recipe is taken to have been placed by somebody, except for these.
_ALSO_GENERATED = {
    *("stone", "deepslate", "granite", "diorite", "andesite", "sandstone", "red_sandstone", "smooth_basalt", "clay"),
    *("coarse_dirt", "snow", "snow_block", "glowstone", "magma_block", "melon", "dripstone_block", "amethyst_block"),
    *("moss_carpet", "pale_moss_carpet", "muddy_mangrove_roots", "nether_wart_block", "creaking_heart", "resin_clump"),
    *("terracotta", "sea_lantern", "prismarine", "wheat", "leaf_litter"),
}
# Blocks without a recipe that are nevertheless somebody's work.
_PLACED = re.compile(
    r"^(potted|stripped|exposed|weathered|oxidized|chipped|damaged)_|(^|_)wall_|_(concrete|cauldron|head|skull|sapling)$"
    r"|candle_cake$|^(redstone_wire|tripwire|farmland|dirt_path|carved_pumpkin|petrified_oak_slab)$"
    r"|^(torchflower|pitcher|copper_golem)"
)
# What is hunted for its drops, besides monsters. Golems, cats, horses and the like have drops too, and are left alone.
GAME = frozenset(
    {"cow", "mooshroom", "pig", "sheep", "chicken", "rabbit"}
    | {"cod", "salmon", "tropical_fish", "pufferfish", "squid", "glow_squid"}
)
_EASIER_MADE = {"stick", "arrow", "bone_meal", "melon_seeds", "pumpkin_seeds"}
_RIPENING = {"age", "berries"}

_BY_HAND = {
    "water_bucket": "using a bucket on water",
    "lava_bucket": "using a bucket on lava",
    "milk_bucket": "using a bucket on a cow",
    "honey_bottle": "using a glass_bottle on a full beehive",
    "honeycomb": "using shears on a full beehive",
    "carved_pumpkin": "using shears on a pumpkin",
    "egg": "chickens, which lay one every few minutes",
    "blue_egg": "chickens of cold lands",
    "brown_egg": "chickens of warm lands",
}


@dataclass(frozen=True, slots=True)
class Source:
    kind: Literal["block", "mob"]
    name: str
    expected: float  # mean count per block or kill
    colour: str | None = None
    shears: bool = False  # only with shears


def sources(book: Book, item: str) -> tuple[Source, ...]:
    """The natural blocks, game animals and monsters that drop the item, best first. Crops count as ripe."""
    return _index(book).get(item, ())


def is_everyday(source: Source) -> bool:
    """Whether a walk through the overworld is likely to turn it up."""
    return source.name in (*_EVERYDAY, "water") and source.colour in (None, "white")


def abundance(source: Source) -> float:
    """How well a source serves, from 0 to 1: how often it is met, and how surely it drops."""
    if source.colour:
        return 1 if source.colour == "white" else 0.5 if source.colour in SHEEP_COLOURS else _ELSEWHERE / 2
    met = 1 if source.name in _EVERYDAY else _ELSEWHERE
    return met * min(source.expected, 1) * (_ELSEWHERE if source.shears else 1)


def describe_sources(book: Book, item: str) -> str:
    """One clause on how to come by the item, such as "white_wool comes from white sheep (kill or shear)"."""
    found = sources(book, item)
    if found and (colour := found[0].colour):
        sheep = f"{item} comes from {colour} sheep (kill or shear)"
        return sheep if colour in SHEEP_COLOURS else f"{sheep}, but none is born {colour}: dye wool with {colour}_dye"
    if item in _BY_HAND:
        return f"{item} comes from {_BY_HAND[item]}"
    if item.startswith("stripped_") and not book.crafting_for(item):
        return f"{item} comes from using an axe on {item.removeprefix('stripped_')}"
    if is_gathered(book, item):
        return f"{item} comes from {name_sources(book, found)}"
    if cooking := book.cooking_for(item):
        return f"{item} comes from smelting {cooking[0].input[0]}"
    if book.crafting_for(item):
        return f"{item} is crafted, not found"
    return f"{item} is not dropped by any natural block or mob"


def name_sources(book: Book, found: tuple[Source, ...]) -> str:
    """The best source, and the next if it is about as good: "stone (dig with wooden_pickaxe or better)"."""
    good = [source for source in found[:2] if abundance(source) * 2 > abundance(found[0])]
    return " or ".join(_name_source(book, source) for source in good)


def is_gathered(book: Book, item: str) -> bool:
    """Whether a player would go and find the item, even if it has a recipe too."""
    found = sources(book, item)
    if not found or item in _EASIER_MADE or item.endswith(("_ingot", "_nugget")):
        return False
    return (found[0].expected >= 0.5 and item != "saddle") or not book.crafting_for(item)


def _name_source(book: Book, source: Source) -> str:
    if source.colour:
        return f"{source.colour} sheep (kill or shear)"
    how = "kill" if source.kind == "mob" else "dig"
    if source.shears:
        how = "cut with shears"
    elif source.kind == "block" and (tool := tool_needed(book, source.name)):
        how = f"dig with {tool} or better"
    odds = f", about 1 in {round(1 / source.expected)}" if source.expected <= 0.5 else ""
    return f"{source.name} ({how}{odds})"


@cache
def _index(book: Book) -> dict[str, tuple[Source, ...]]:
    found: defaultdict[str, list[Source]] = defaultdict(list)
    for item, source in (*_from_blocks(book), *_from_mobs(book)):
        found[item].append(source)
    order = {name: place for place, name in enumerate(_EVERYDAY)}

    def rank(source: Source) -> tuple[float, int]:
        return -abundance(source), order.get(source.name, len(order))

    return {item: tuple(sorted(unsorted, key=rank)) for item, unsorted in found.items()}


def _from_blocks(book: Book) -> Iterator[tuple[str, Source]]:
    made = {*book.crafting, *(recipe.result for recipe in book.cooking)} - _ALSO_GENERATED
    for name, block in book.blocks.items():
        if name in made or _PLACED.search(name):
            continue
        plain = _expected(_harvests(block))
        for item, mean in plain.items():
            yield item, Source("block", name, mean)
        for item, mean in _expected([block.shears]).items():
            if item not in plain:
                yield item, Source("block", name, mean, shears=True)


def _from_mobs(book: Book) -> Iterator[tuple[str, Source]]:
    for name, mob in book.mobs.items():
        if not (mob.hostile or name in GAME):
            continue
        for item, mean in _expected([mob.drops]).items():
            if item == "white_wool":
                yield from ((f"{colour}_wool", Source("mob", name, mean, colour)) for colour in COLOURS)
            else:
                yield item, Source("mob", name, mean)


def _harvests(block: Block) -> list[Pools]:
    """What the block drops in the states that are worth seeking."""
    if ripe := [case.drops for case in block.states if _RIPENING & case.state.keys()]:
        return [block.drops, *ripe]
    if block.drops or not block.states:
        return [block.drops]
    return [min((case.drops for case in block.states), key=lambda pools: sum(_expected([pools]).values()))]


def _expected(harvests: Iterable[Pools]) -> dict[str, float]:
    """The mean count of each item, in whichever harvest gives most of it."""
    best: dict[str, float] = {}
    for pools in harvests:
        means: defaultdict[str, float] = defaultdict(float)
        for pool in pools:
            for drop in pool:
                means[drop.item] += drop.amount * drop.probability
        best |= {item: max(round(mean, 4), best.get(item, 0)) for item, mean in means.items()}
    return best


def is_boat(item: str) -> bool:
    """One without a chest."""
    return item.endswith(("_boat", "_raft")) and "_chest_" not in item
