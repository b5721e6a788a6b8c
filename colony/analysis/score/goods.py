"""Which goods a colony lives on, and which of them can stand in for one another."""

from functools import cache

from colony.analysis.score.prices import RUBBLES, is_equipment
from primitives.knowledge.meals import is_food, is_meal
from recipes import Book
from recipes.materials import MEATS

INGOTS = ("iron_ingot", "gold_ingot")
"""Copper is left out: it is everywhere, and a colony has next to no use for it."""
_STAPLES = frozenset({*INGOTS, "raw_iron", "raw_gold", "diamond", "wheat", "leather", "torch", *MEATS})
_LEADS_TO = {"planks": "log", "stick": "log", "bed": "wool", "raw_iron": "iron_ingot", "raw_gold": "gold_ingot"}
_COOKED = {"wheat": "bread", "potato": "baked_potato"} | {meat: f"cooked_{meat}" for meat in MEATS}


@cache
def sort_of(item: str) -> str:
    """Goods of one sort meet the same need."""
    if is_meal(item):
        return "meal"
    if item in RUBBLES:
        return "rubble"
    if item in MEATS:
        return "meat"
    return "coal" if item == "charcoal" else kind if (kind := kind_of(item)) in ("log", "planks", "wool") else item


@cache
def need_of(book: Book, item: str) -> str:
    """Wider than a sort: goods at every step of their making, a tool of any material, or all armour."""
    if item == "wheat" or (item in book.items and is_food(book, item)):
        return "food"
    if is_equipment(book, item) and book.items[item].wear:
        return "armour"
    if is_equipment(book, item) or item.endswith("_seeds"):
        return kind_of(item)
    return _LEADS_TO.get(sort_of(item)) or _LEADS_TO.get(kind_of(item)) or sort_of(item)


def kind_of(item: str) -> str:
    """Whatever it is made of: an iron_axe is an axe."""
    return item.rpartition("_")[2]


@cache
def is_supply(book: Book, item: str) -> bool:
    """What is worth having in any amount."""
    if item in _STAPLES or sort_of(item) in ("log", "coal", "wool"):
        return True
    if is_equipment(book, item):
        return item.startswith(("iron_", "diamond_")) and kind_of(item) not in ("shovel", "hoe")
    return item in book.items and is_food(book, item) and item != "rotten_flesh"


@cache
def nourishment(book: Book, item: str, *, cooked: bool = False) -> int:
    """In thirds of a hunger point, since three wheat make a loaf."""
    entry = book.items.get(_COOKED.get(item, item) if cooked else item)
    points = entry.food.points if entry and entry.food else 0
    return points if item == "wheat" else 3 * points
