"""Which monsters matter now, and whether a fight with them can be won. Pure functions of a snapshot."""

import math

from node_bridge.bot.senses import DAY, Creature, Senses
from primitives.base.daylight import NIGHT
from recipes import Book

LOSING_HEALTH = 7
# How near each must come to be a menace, and about the health that killing it with a stone weapon costs.
_MENACE = {"creeper": (7, 2), "skeleton": (13, 8), "zombie": (7, 2), "spider": (6, 4), "phantom": (12, 6)}
_OTHERS = (8, 8)
_BRAWL = 12


def menacing(kind: str, distance: float, time: int) -> bool:
    """Of a monster in sight. A spider is left alone by day, as it leaves others alone."""
    if kind in ("enderman", "zombified_piglin") or (kind == "spider" and time % DAY not in NIGHT):
        return False
    return distance <= _MENACE.get(kind, _OTHERS)[0]


def menaces(senses: Senses, attacker: str | None = None) -> list[Creature]:
    """Nearest first. Whatever kind has just struck counts from farther off, and by day."""
    seen = ((creature, senses.distance(creature.position)) for creature in senses.creatures if creature.visible)
    return [
        c for c, distance in seen if menacing(c.kind, distance, senses.time) or (c.kind == attacker and distance <= 20)
    ]


def can_win(book: Book, senses: Senses, foe: Creature) -> bool:
    """Against this one and whatever else would join in. No fight is picked with a monster that is somebody's."""
    if foe.marks:
        return False
    monsters = (c for c in senses.creatures if c.hostile and menacing(c.kind, 0, senses.time))
    near = (c for c in monsters if math.dist(c.position, foe.position) <= (_BRAWL if c.visible else _BRAWL / 2))
    foes = {foe, *near}
    armed = any((weapon := book.items[item].weapon) and weapon.damage >= 4 for item in senses.inventory)
    # A creeper is fought only where there is room to run from its fuse.
    cramped = senses.cover > 0 or abs(foe.position[1] - senses.position[1]) > 2
    if any(each.kind == "creeper" for each in foes) and (len(foes) > 1 or not armed or senses.food <= 6 or cramped):
        return False
    cost: float = sum(_MENACE.get(each.kind, _OTHERS)[1] * (2 if each.baby else 1) for each in foes)
    cost *= (1 if armed else 3) * (1 + (len(foes) - 1) / 2) * (1 - 0.12 * len(senses.worn))
    return senses.health - cost >= LOSING_HEALTH
