"""What to eat, and the next step towards a meal. Pure functions of a snapshot."""

from collections.abc import Mapping

from node_bridge.bot.senses import Senses
from primitives.base.outcome import Call, call
from primitives.shared.sites import Sites
from recipes import Book, Match
from recipes.materials import MEATS

FULL = 20
HUNGRY = 6
"""From here down a player cannot sprint."""
FED = 10
HEALING = 18
MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "rabbit": "rabbit", "chicken": "chicken"}
_RAW = frozenset({*MEATS, "potato", "tropical_fish"})
_POISONOUS = frozenset({"pufferfish", "spider_eye", "poisonous_potato", "chorus_fruit"})


def is_food(book: Book, item: str) -> bool:
    return book.items[item].food is not None and item not in _POISONOUS


def is_meal(item: str) -> bool:
    """Food that was cooked or baked."""
    return item.startswith(("cooked_", "baked_")) or item in ("bread", "pumpkin_pie")


def fit_to_serve(match: Match) -> Match:
    """Whoever sends for "food" does not mean what has yet to be cooked."""
    if match.family != "food":
        return match
    return Match(tuple(name for name in match.names if name not in _RAW), match.family)


def best_food(book: Book, have: Mapping[str, int]) -> str | None:
    """The most filling; but what has side effects, good or bad, is left till last."""
    foods = {item: food for item in have if is_food(book, item) and (food := book.items[item].food)}
    return max(
        foods, key=lambda item: (not foods[item].effects, foods[item].points + foods[item].saturation), default=None
    )


def next_meal(book: Book, senses: Senses, sites: Sites | None = None) -> tuple[str, Call]:
    """The advice in words, and as a call."""
    if food := best_food(book, senses.usable):
        return f"Eat your {food}.", call("eat", item=food)
    for drop in senses.drops:
        edible = is_food(book, drop.item) and drop.item not in senses.spared_items
        if edible and (distance := senses.distance(drop.position)) <= 32:
            return f"Pick up the {drop.item} lying {distance:.0f} blocks away, then eat.", call(
                "pick_up", item=drop.item
            )
    if (
        sites
        and (sites.barren or any(site.distance(senses.position) <= 48 for site in sites.sites))
        and (food := best_food(book, sites.stock()))
    ):
        return f"Take {food} from the colony's chest, then eat.", call(
            "take", item=food, count=min(2, sites.stock()[food])
        )
    game = [each for each in senses.creatures if each.kind in MEAT and not (each.baby or each.marks or each.spared)]
    game = [each for each in game if MEAT[each.kind] not in senses.spared_items]
    if game:
        # Raw chicken is little food, and can make one hungrier.
        prey = min(game, key=lambda animal: senses.distance(animal.position) + 24 * (animal.kind == "chicken"))
        advice = f"Hunt the {prey.kind} {senses.distance(prey.position):.0f} blocks away, then eat."
        return advice, call("collect", item=MEAT[prey.kind], count=1)
    if sites and sites.barren:
        return "You carry no food, and this land has none. Ask the others.", call("request", item="food", count=1)
    return "You carry no food and see none. Explore to find animals.", call("explore")
