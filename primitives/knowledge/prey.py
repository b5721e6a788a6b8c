"""Which creatures may be harmed. Pure functions of a snapshot."""

from node_bridge.bot.senses import Creature, Senses
from node_bridge.bot.species import species_of
from primitives.knowledge.danger import is_hostile_now
from recipes.nature import GAME


def is_fair_game(creature: Creature) -> bool:
    """Game, a monster or an attacker, that is nobody's. Only a guest's senses mark an animal as penned."""
    return not (creature.name or creature.marks or creature.spared) and (creature.hostile or creature.kind in GAME)


def may_be_hit_in_passing(senses: Senses, creature: Creature) -> bool:
    """Fair game that a stray blow would not make into a new enemy."""
    hostile = is_hostile_now(creature, senses.time)
    return is_fair_game(creature) and (hostile or not creature.hostile)


def why_not_hunted(creature: Creature) -> str | None:
    """Why a monster is killed only by an order that names it, and not for an item that it drops."""
    species = species_of(creature.kind)
    if creature.hostile and species.neutral and not creature.provoked:
        return f"The {creature.label} is peaceful until it is provoked, so it is not hunted for its drops."
    if creature.hostile and species.response == "flee":
        return f"The {creature.label} is too dangerous to be hunted for its drops."
    return None


def why_spared(creature: Creature, *, guest: bool, pvp: bool) -> str | None:
    """Why not even an order to attack this creature is carried out. None if it is."""
    if creature.name:
        return None if pvp else f"{creature.name} is a player, and attacking players is not allowed here."
    if creature.marks:
        return f"The {creature.label} is somebody's, and you do it no harm."
    species = species_of(creature.kind)
    # A village's golem or a trader's llama may have struck, and is no more a guest's to kill for that.
    if guest and not (
        is_fair_game(creature) and (species.monster or species.response != "flee" or creature.kind in GAME)
    ):
        return f"The {creature.label} is neither game nor a monster, and a guest does it no harm."
    return None
