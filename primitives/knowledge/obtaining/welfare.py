"""When somebody who is busy with a goal eats, and when they hide from the night."""

from collections.abc import Collection

from node_bridge.bot.senses import Senses
from primitives.base.daylight import NIGHT
from primitives.knowledge.danger import is_hostile_now
from primitives.knowledge.meals import HEALING, HUNGRY, best_food
from recipes import Book, Source

HURT = 10
_PECKISH = 14
_SUN_IS_UP = 400
"""By now it has set fire to what the night left."""
DEEP = 12
"""Blocks overhead. No quarry or burrow goes so far down."""


def is_deep(senses: Senses) -> bool:
    return senses.cover >= DEEP


def meal(book: Book, senses: Senses, needed: Collection[str]) -> str | None:
    """What to eat now. What the goal needs, and food with side effects, are eaten only in real hunger."""
    if senses.food > _PECKISH and (senses.food >= HEALING or senses.health > _PECKISH):
        return None
    food = best_food(book, {item: count for item, count in senses.inventory.items() if item not in needed})
    if food and (entry := book.items[food].food) and not entry.effects:
        return food
    return food or best_food(book, senses.inventory) if senses.food <= HUNGRY else None


def must_hide(senses: Senses, *, searching: bool, quarry: Source | None) -> bool:
    """Work that is in sight goes on after dark, until a monster shows that is not the one being hunted."""
    if not senses.days or senses.peaceful or senses.time_of_day not in NIGHT:
        return False
    monsters = (c for c in senses.creatures if c.hostile and c.visible and is_hostile_now(c, senses.time))
    return searching or any(not quarry or monster.kind != quarry.name for monster in monsters)


def seconds_to_hide(senses: Senses) -> int:
    """0 by day."""
    hour = senses.time_of_day
    return 0 if _SUN_IS_UP <= hour < NIGHT.start else (_SUN_IS_UP - hour) % 24000 // 20 + 1
