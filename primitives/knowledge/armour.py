"""Which pieces of armour are the best to wear. Pure functions of a snapshot."""

from collections.abc import Collection

from node_bridge.bot.senses import ARMOUR, CARRIED, Senses
from node_bridge.bot.stacks import Stack
from recipes import Book

_PIECES = ("helmet", "chestplate", "leggings", "boots")
_POINTS = {
    "leather": (1, 3, 2, 1),
    "copper": (2, 4, 3, 1),
    "golden": (2, 5, 3, 1),
    "chainmail": (2, 5, 4, 1),
    "iron": (2, 6, 5, 2),
    "turtle": (2, 0, 0, 0),
    "diamond": (3, 8, 6, 3),
    "netherite": (3, 8, 6, 3),
}
_TOUGHNESS = {"diamond": 2, "netherite": 3}
_PARTIAL = ("blast_protection", "projectile_protection", "fire_protection", "feather_falling")


def binds(stack: Stack | None) -> bool:
    """Once it is on, it cannot be taken off."""
    return bool(stack and stack.level("binding_curse"))


def is_endangered(stack: Stack | None) -> bool:
    return bool(stack and stack.precious and stack.nearly_broken)


def _protection(stack: Stack) -> float:
    """In points of armour. A point and a level of Protection each take 4% off a blow."""
    material, _, piece = stack.item.rpartition("_")
    points = _POINTS[material][_PIECES.index(piece)] if material in _POINTS and piece in _PIECES else 0
    enchanted = stack.level("protection") + sum(map(stack.level, _PARTIAL)) / 4
    return points + _TOUGHNESS.get(material, 0) / 4 + enchanted


def best_pieces(book: Book, senses: Senses, names: Collection[str], *, cursed: bool = False) -> dict[str, int]:
    """For each part of the body, the slot of the best piece among those items, worn or carried.

    One that is about to break comes last, and of two that protect alike, the one that is on stays on. One that binds is
    put on only if `cursed` allows it."""

    def merit(slot: int, stack: Stack) -> tuple[bool, float, bool, float]:
        left = 1 - stack.wear / stack.durability if stack.durability else 1
        return not stack.nearly_broken, _protection(stack), slot not in CARRIED, left

    def allowed(slot: int, stack: Stack) -> bool:
        if senses.meant and not senses.meant.same_as(stack):
            return False
        carried = senses.inventory[stack.item] > 0 and slot not in senses.kept and not is_endangered(stack)
        return slot not in CARRIED or (carried and (cursed or not binds(stack)))

    stacks = [(slot, stack) for slot in (*ARMOUR.values(), *CARRIED) if (stack := senses.slots[slot])]
    fitting = sorted((each for each in stacks if each[1].item in names and allowed(*each)), key=lambda e: merit(*e))
    return {part: slot for slot, stack in fitting if (part := book.items[stack.item].wear)}
