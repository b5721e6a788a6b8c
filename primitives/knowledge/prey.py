"""Which creatures may be harmed. Pure functions of a snapshot."""

from node_bridge.bot.senses import Creature
from recipes.nature import GAME


def is_fair_game(creature: Creature) -> bool:
    """A game animal or a monster that is nobody's. Only a guest's senses mark an animal as penned."""
    return not creature.name and not creature.marks and (creature.hostile or creature.kind in GAME)


def why_spared(creature: Creature, *, guest: bool, pvp: bool) -> str | None:
    """Why not even an order to attack this creature is carried out. None if it is."""
    if creature.name:
        return None if pvp else f"{creature.name} is a player, and attacking players is not allowed here."
    if creature.marks:
        return f"The {creature.label} is somebody's, and you do it no harm."
    if guest and not is_fair_game(creature):
        return f"The {creature.label} is neither game nor a monster, and a guest does it no harm."
    return None
