"""The blocks that things are stored in, and what stays out of them."""

from collections import Counter

from node_bridge.bot.blocks import Block
from node_bridge.bot.senses import Senses
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.meals import is_food
from recipes import COLOURS, Book

CHEST, TRAPPED, HOPPER = "chest", "trapped_chest", "hopper"
SEARCHED = (CHEST, "barrel", "shulker_box", *(f"{colour}_shulker_box" for colour in COLOURS))
"""Opened unasked. A trapped chest may set something off, and a hopper passes things on."""
CONTAINERS = (*SEARCHED, TRAPPED, HOPPER)

_FACINGS = ("north", "east", "south", "west")
_GEAR = (
    *("bow", "crossbow", "shield", "totem_of_undying", "fishing_rod", "flint_and_steel", "brush", "spyglass"),
    *("compass", "clock", "carrot_on_a_stick", "bucket", "water_bucket", "lava_bucket"),
)
_BOWS, _ARROWS = ("bow", "crossbow"), ("arrow", "spectral_arrow", "tipped_arrow")
_LAST_RESORT = "rotten_flesh"


def halves(cell: Cell, block: Block) -> tuple[Cell, ...]:
    """Both cells of a double chest, in the order of its window's slots. It is remembered by the first, its right."""
    half = block.properties.get("type")
    if half not in ("left", "right"):
        return (cell,)
    clockwise = LEVEL[(_FACINGS.index(str(block.properties["facing"])) + 1) % 4]
    return (beside(cell, clockwise), cell) if half == "left" else (cell, beside(cell, clockwise, -1))


def lid_side(box: Block) -> Cell:
    """Of a shulker box."""
    return {"up": UP, "down": DOWN, **dict(zip(_FACINGS, LEVEL, strict=True))}[str(box.properties["facing"])]


def all_but_the_kit(book: Book, senses: Senses) -> Counter[str]:
    """What is carried besides tools, weapons and their arrows, armour and food. Nothing precious is counted."""
    have = senses.inventory
    shoots = any(stack and stack.item in _BOWS for stack in senses.slots)
    foods = {name for name in have if name in book.items and is_food(book, name)}
    foods = foods - {_LAST_RESORT} or foods

    def is_kit(name: str) -> bool:
        item = book.items.get(name)
        if item is None or name in _GEAR or name in foods or (shoots and name in _ARROWS):
            return True
        return bool(item.tool or item.weapon or (item.wear and not item.places))

    return Counter({name: count for name, count in have.items() if not is_kit(name)})
