"""When a bow is the better weapon. Pure functions of a snapshot."""

from node_bridge.bot.senses import Creature, Senses
from node_bridge.bot.species import species_of
from recipes import Book

ARROWS = ("arrow", "spectral_arrow", "tipped_arrow")
ROOM_TO_DRAW = 7
"""A zombie or a creeper covers three of these blocks while the bow is drawn."""
_ARROW_PROOF = ("enderman", "breeze", "shulker")
_ARM = 4
_PROPER_WEAPON = 4


def has_bow(senses: Senses) -> bool:
    """And something to shoot with it."""
    arrows = senses.game_mode == "creative" or any(senses.inventory[arrow] for arrow in ARROWS)
    return arrows and senses.inventory["bow"] > 0


def can_shoot(senses: Senses, foe: Creature) -> bool:
    return has_bow(senses) and foe.kind not in _ARROW_PROOF and not senses.swimming


def better_shot(book: Book, senses: Senses, foe: Creature) -> bool:
    """Even if it could be walked up to: a flier, a creeper, or any monster for somebody without a proper weapon."""
    species, distance = species_of(foe.kind), senses.distance(foe.position)
    if species.moves == "flies":
        return distance > _ARM
    weapons = (weapon for item in senses.inventory if (weapon := book.items[item].weapon))
    unarmed = all(weapon.damage < _PROPER_WEAPON for weapon in weapons)
    room = _ARM if species.attack == "ranged" else ROOM_TO_DRAW
    return foe.hostile and (unarmed or species.attack == "blast") and distance >= room
