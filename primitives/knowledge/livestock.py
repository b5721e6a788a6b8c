"""Which animals can be kept, what they eat, and whose they are. Pure functions of a snapshot."""

from collections.abc import Mapping

from node_bridge.bot.senses import Creature

_GRAIN = ("wheat",)
_SEEDS = ("wheat_seeds", "beetroot_seeds", "melon_seeds", "pumpkin_seeds", "torchflower_seeds", "pitcher_pod")
FOODS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(("cow", "mooshroom", "sheep", "goat"), _GRAIN),
    "pig": ("beetroot", "potato", "carrot"),
    "chicken": _SEEDS,
    "rabbit": ("dandelion", "carrot", "golden_carrot"),
}
"""The game's tags, such as `cow_food`, with the cheapest first."""
FODDER = frozenset(food for foods in FOODS.values() for food in foods)
PAIR = 2


def food_for(kind: str, have: Mapping[str, int]) -> str | None:
    return next((food for food in FOODS[kind] if have.get(food)), None)


def is_anybodys(animal: Creature, *, invited: bool, led: bool) -> bool:
    """Whether a resident may feed it and move it. A host's penned stock takes an invitation."""
    return not set(animal.marks) - {"penned" if invited else None, "leashed" if led else None}
