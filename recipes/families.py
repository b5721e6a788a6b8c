"""Families: words like "bed" or "food" that stand for several things, listed commonest first."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal

from recipes.book import Book
from recipes.fuel import held_fuel
from recipes.materials import ARMOUR_SLOTS, COLOURS, FUNGI, MEATS, TOOL_KINDS, TOOL_MATERIALS, TREES, WOODS

Kind = Literal["item", "block", "mob"]

ARMOUR_MATERIALS = ("leather", "copper", "iron", "diamond", "golden", "chainmail", "netherite")

_DYED = ("bed", "wool", "dye", "carpet", "banner", "concrete", "concrete_powder", "stained_glass", "stained_glass_pane")
_WOODEN = ("planks", "sapling", "leaves", "boat", "chest_boat", "fence_gate", "sign", "hanging_sign", "shelf")
_MOSTLY_WOODEN = ("door", "trapdoor", "fence", "slab", "stairs", "button", "pressure_plate")
_FLOWERS = (
    *("dandelion", "poppy", "cornflower", "oxeye_daisy", "azure_bluet", "allium", "blue_orchid", "red_tulip"),
    *("orange_tulip", "white_tulip", "pink_tulip", "lily_of_the_valley", "sunflower", "lilac", "rose_bush", "peony"),
)
_ORES = ("coal", "iron", "copper", "gold", "redstone", "lapis", "diamond", "emerald")
_CROPS = {"crop": ["wheat", "carrots", "potatoes", "beetroots"]}
_LIVESTOCK = ("cow", "pig", "sheep", "chicken", "rabbit", "mooshroom")
_NIGHTLY = ("zombie", "skeleton", "spider", "creeper")
_HARMFUL = {"hunger", "poison", "nausea"}
_UNPREDICTABLE = {"suspicious_stew", "chorus_fruit"}


def names_of(book: Book, kind: Kind) -> Mapping[str, object]:
    tables: dict[Kind, Mapping[str, object]] = {"item": book.items, "block": book.blocks, "mob": book.mobs}
    return tables[kind]


@cache
def families(book: Book, kind: Kind) -> dict[str, tuple[str, ...]]:
    real = names_of(book, kind)
    proposed = _mobs(book) if kind == "mob" else _things(real) | (_supplies(book) if kind == "item" else _CROPS)
    present = {family: tuple(dict.fromkeys(n for n in names if n in real)) for family, names in proposed.items()}
    return {family: members for family, members in present.items() if members}


def _series(prefixes: Iterable[str], thing: str) -> list[str]:
    return [f"{prefix}_{thing}" for prefix in prefixes]


def _things(real: Iterable[str]) -> dict[str, list[str]]:
    def ending(thing: str) -> list[str]:
        return [name for name in real if name.endswith(f"_{thing}")]

    return {
        **{thing: _series(COLOURS, thing) for thing in _DYED},
        **{thing: _series(WOODS, thing) + ending(thing) for thing in (*_WOODEN, *_MOSTLY_WOODEN)},
        **{f"wooden_{thing}": _series(WOODS, thing) for thing in _MOSTLY_WOODEN},
        **{thing: _series(TOOL_MATERIALS, thing) for thing in (*TOOL_KINDS, "spear")},
        **{thing: _series(ARMOUR_MATERIALS, thing) for thing in ARMOUR_SLOTS},
        "sign": _series(WOODS, "sign"),
        "boat": [*_series(WOODS, "boat"), "bamboo_raft"],
        "log": _series(TREES, "log") + _series(FUNGI, "stem"),
        "harness": _series(COLOURS, "harness"),
        "dry_grass": ending("dry_grass"),
        **{name: ["chain", "iron_chain"] for name in ("chain", "iron_chain") if name not in real},  # Renamed in 1.21.9.
        "wall": ending("wall"),
        "flower": list(_FLOWERS),
        "tulip": ending("tulip"),
        "mushroom": ["brown_mushroom", "red_mushroom"],
        "ore": _series(_ORES, "ore") + ending("ore"),
    }


def _supplies(book: Book) -> dict[str, list[str]]:
    nourishment = {
        name: food.points + food.saturation
        for name, item in book.items.items()
        if (food := item.food) and name not in _UNPREDICTABLE and not any(e.effect in _HARMFUL for e in food.effects)
    }
    cooked = [f"cooked_{meat}" for meat in MEATS]
    return {
        "food": sorted(nourishment, key=lambda name: (-nourishment[name], name)),
        "meat": [*MEATS, *cooked],
        "raw_meat": list(MEATS),
        "cooked_meat": cooked,
        "fish": ["cod", "salmon"],
        "cooked_fish": ["cooked_cod", "cooked_salmon"],
        "berries": ["sweet_berries", "glow_berries"],
        "seeds": _series(("wheat", "beetroot", "pumpkin", "melon"), "seeds"),
        "fuel": list(held_fuel(dict.fromkeys(book.items, 1))),
        "armor": [name for piece in ARMOUR_SLOTS for name in _series(ARMOUR_MATERIALS, piece)],
    }


def _mobs(book: Book) -> dict[str, list[str]]:
    return {
        "animal": list(_LIVESTOCK),  # Those worth hunting: a wolf or a bee is never what is meant.
        "monster": [*_NIGHTLY, *(name for name, mob in book.mobs.items() if mob.hostile)],
        "fish": ["cod", "salmon", "tropical_fish", "pufferfish"],
    }
