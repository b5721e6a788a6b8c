"""Which creatures matter now, and what to do about them. Pure functions of a snapshot and the table of species."""

import math
from collections.abc import Collection

from node_bridge.bot.events import Menace
from node_bridge.bot.senses import DAY, OFF_HAND, Creature, Senses
from node_bridge.bot.species import species_of
from primitives.base.daylight import NIGHT
from primitives.base.outcome import Call, call
from primitives.knowledge.archery import can_shoot
from primitives.knowledge.meals import HUNGRY
from recipes import Book

LOSING_HEALTH = 7
ARM = 4
"""From this near, a creature's next blow is a moment away."""
_BRAWL = 12
_SECONDS_A_BLOCK = 0.12
"""A block takes 0.15 to set, but a foe loses time going round the first ones."""
_HARD = 1.5
_STONE_SWORD_DAMAGE, _STONE_SWORD_RATE = 5, 8
_WALK, _SPRINT = 4.3, 5.6
_ROUGH_GROUND, _OPEN_GROUND = 0.65, 0.85
"""The share of its speed that a bot keeps up over steps and round trees, and at best."""
_BABY_SPEED = 2.25
_BABY_ALARM = 14
_SLOW = 3
"""Anything slower can be kept at arm's length by stepping back."""
_BLAST_COST, _HARMFUL_EFFECT_COST = 2, 4
_LOST_INTEREST = 20
"""Most lose interest at 16 blocks. A zombie does not, but is slow."""
_BOWSHOT_MARGIN = 7
"""An arrow flies on past an archer's range, and the archer walks on."""


def _kind_of(creature: Creature | Menace) -> str:
    return creature.mob if isinstance(creature, Menace) else creature.kind


def is_hostile_now(creature: Creature | Menace, time: int) -> bool:
    """A spider in daylight or an enderman is left alone, as it leaves others alone."""
    causes, dark = species_of(_kind_of(creature)).provoked_by, creature.sunless or time % DAY in NIGHT
    return creature.provoked or "sight" in causes or "noise" in causes or ("dark" in causes and dark)


def menacing(creature: Creature | Menace, distance: float, time: int) -> bool:
    """Of a creature that is aware of the resident. A baby zombie is twice as fast as its elders."""
    alarm = species_of(_kind_of(creature)).alarm
    return distance <= (max(alarm, _BABY_ALARM) if creature.baby else alarm) and is_hostile_now(creature, time)


def is_aware(creature: Creature) -> bool:
    """Whether a hostile creature can tell where the resident is."""
    return creature.visible or "noise" in species_of(creature.kind).provoked_by


def safe_distance(foe: Creature) -> float:
    species = species_of(foe.kind)
    return max(_LOST_INTEREST, species.range + _BOWSHOT_MARGIN, species.alarm + 3)


def menaces(senses: Senses) -> list[Creature]:
    """Nearest first. Whatever has just struck counts from farther off, and round a corner."""

    def menaces_now(creature: Creature) -> bool:
        distance = senses.distance(creature.position)
        if creature.struck and distance < (safe_distance(creature) if creature.visible else ARM):
            return True
        return is_aware(creature) and menacing(creature, distance, senses.time)

    return [creature for creature in senses.creatures if creature.hostile and menaces_now(creature)]


def explodes(creature: Creature) -> bool:
    return species_of(creature.kind).attack == "blast"


def swoops(kind: str) -> bool:
    """It comes from the sky, and only a roof keeps it off."""
    return species_of(kind).response == "hide"


def _speed(foe: Creature) -> float:
    species = species_of(foe.kind)
    return species.speed * (_BABY_SPEED if foe.baby and species.monster else 1)


def outruns(senses: Senses, foe: Creature, ground: float = _ROUGH_GROUND) -> bool:
    """Somebody who is hungry or blind cannot sprint."""
    own = _SPRINT if senses.food > HUNGRY and not senses.level("blindness") else _WALK
    return own * senses.pace * ground > _speed(foe)


def walls_help(senses: Senses, foes: Collection[Creature], blocks: int) -> bool:
    """There is time to set that many blocks, and they stop each of those foes."""

    def stopped(foe: Creature) -> bool:
        in_time = senses.distance(foe.position) > blocks * _SECONDS_A_BLOCK * _speed(foe)
        return in_time and not explodes(foe) and "noise" not in species_of(foe.kind).provoked_by

    return not senses.swimming and not senses.burning and all(map(stopped, foes))


def _damage_rate(book: Book, senses: Senses) -> float:
    """Of the best weapon, as a multiple of a stone sword's. Any proper weapon counts as one, and none as a third."""
    weapons = (weapon for item in senses.usable if (weapon := book.items[item].weapon))
    bonus = 3 * senses.level("strength") - 4 * senses.level("weakness")
    rates = [(weapon.damage + bonus) * weapon.speed for weapon in weapons if weapon.damage + bonus >= 4]
    return max(1, max(rates) / _STONE_SWORD_RATE) if rates else 1 / 3


def _cost_alone(foe: Creature, *, shielded: bool) -> float:
    """About the health that killing it with a stone sword costs, on hard."""
    species = species_of(foe.kind)
    if species.attack == "blast":
        return _BLAST_COST
    kept_off = species.attack == "melee" and _speed(foe) < _SLOW and species.response == "fight"
    # An archer shoots during the run at it, and backs away from each blow.
    hits_for_a_blow = 1 / 9 if kept_off else 5 / 9 if species.attack == "ranged" and not shielded else 1 / 3
    blows = math.ceil(species.health / _STONE_SWORD_DAMAGE)
    lingering = _HARMFUL_EFFECT_COST * (species.effect in ("poison", "wither", "fire", "levitation"))
    return blows * hits_for_a_blow * species.damage * _HARD + lingering


def can_take_up_shield(senses: Senses) -> bool:
    """A carried one goes only to an empty off hand."""
    return senses.slots[OFF_HAND] is None and senses.inventory["shield"] > 0


def cost_of_fight(book: Book, senses: Senses, foes: Collection[Creature]) -> float:
    """In health."""
    crowd, armour = 1 + (len(foes) - 1) / 2, 1 - 0.12 * len(senses.worn)
    shot_down = all(species_of(foe.kind).moves == "flies" and can_shoot(senses, foe) for foe in foes)
    shielded = "shield" in senses.worn or can_take_up_shield(senses)
    alone = sum(_cost_alone(foe, shielded=shielded) for foe in foes)
    return alone * crowd * armour / max(_damage_rate(book, senses), shot_down)


def pack_of(senses: Senses, foe: Creature) -> set[Creature]:
    """It, and those of its kind that a blow at it would provoke."""
    if "pack" not in species_of(foe.kind).provoked_by:
        return {foe}
    kin = (c for c in senses.creatures if c.kind == foe.kind and "tamed" not in c.marks)
    return {foe, *(c for c in kin if math.dist(c.position, foe.position) <= _BRAWL)}


def may_fight(foe: Creature) -> bool:
    """Without an order. No fight is picked with a creature that is somebody's."""
    return not (foe.marks or foe.spared) and species_of(foe.kind).response != "flee"


def can_win(book: Book, senses: Senses, foe: Creature) -> bool:
    """Against this one and whatever else would join in. Nothing is fought in deep water."""
    if not may_fight(foe) or foe.swimming or senses.swimming:
        return False
    hostile = (c for c in senses.creatures if c.hostile and is_hostile_now(c, senses.time))
    near = (c for c in hostile if math.dist(c.position, foe.position) <= (_BRAWL if c.visible else _BRAWL / 2))
    foes = {*pack_of(senses, foe), *near}
    # A creeper is fought only where there is room to run from its fuse, and the speed to do so.
    cramped = senses.cover > 0 or abs(foe.position[1] - senses.position[1]) > 2
    unfit = _damage_rate(book, senses) < 1 or senses.food <= HUNGRY or senses.pace < 1
    if any(map(explodes, foes)) and (len(foes) > 1 or unfit or cramped):
        return False
    return senses.health - cost_of_fight(book, senses, foes) >= LOSING_HEALTH


def why_hopeless(book: Book, senses: Senses, foe: Creature) -> str | None:
    """Why not even an order starts this fight: the foe is one to flee, or has a pack to provoke, and would win."""
    species, foes = species_of(foe.kind), pack_of(senses, foe)
    avoidable = species.response == "flee" or (species.neutral and not foe.provoked)
    if not avoidable or cost_of_fight(book, senses, foes) < senses.health:
        return None
    pack = f", and {len(foes) - 1} more would join in" if len(foes) > 1 else ""
    return (
        f"The {foe.label} has {species.health:g} health and hits for {species.damage:g}{pack}. With your weapons,"
        f" your armour and {math.ceil(senses.health)} health you would die. Keep away from it."
    )


def answer_to(book: Book, senses: Senses, foe: Creature) -> Call:
    """The best call against a menace."""
    if swoops(foe.kind):
        return call("shelter")
    distance = senses.distance(foe.position)
    # An archer that is still far off is cheaper to leave than to run at.
    aloof = species_of(foe.kind).attack == "ranged" and distance > 9 and outruns(senses, foe)
    # Whoever runs from something faster is bitten all the way.
    caught = distance < ARM and may_fight(foe) and not explodes(foe) and not outruns(senses, foe, _OPEN_GROUND)
    fight = (can_win(book, senses, foe) and not aloof) or (caught and not senses.swimming)
    return call("attack", target=foe.kind) if fight else call("flee")


def last_resort(senses: Senses, foe: Creature) -> Call | None:
    """For somebody who cannot get away: to fight what is within its own reach, unless that makes things worse."""
    species = species_of(foe.kind)
    reach = species.range if species.attack == "ranged" else ARM
    worth_it = may_fight(foe) and not explodes(foe) and senses.distance(foe.position) < reach
    return call("attack", target=foe.kind) if worth_it else None
