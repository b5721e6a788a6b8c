"""What a child may not do, and what food a birth takes."""

from collections import Counter
from collections.abc import Mapping

from primitives.base.outcome import Blocked
from primitives.knowledge.crops import FRUIT
from primitives.knowledge.meals import is_food
from recipes import Book


def is_mining(book: Book, block: str) -> bool:
    """Whether breaking it is work for a pickaxe, a shovel or an axe. Crops, plants, leaves and beds are not."""
    known = book.blocks.get(block)
    if known is None:
        return True
    heavy = known.tool in ("pickaxe", "shovel", "axe") and known.hardness > 0.2
    return heavy and block not in FRUIT.values()


def too_young(deed: str, seconds: int) -> Blocked:
    advice = "Until then you can farm, craft, carry, talk and read. Ask an adult for the rest."
    return Blocked("impossible", f"You are a child for {seconds} s more, and cannot {deed}. {advice}")


def nourishing(book: Book, items: Mapping[str, int]) -> dict[str, int]:
    """Those of the items that a birth may use up: food without side effects."""
    foods = ((item, known.food) for item in items if (known := book.items.get(item)) and is_food(book, item))
    return {item: items[item] for item, food in foods if food and not food.effects and items[item] > 0}


def food_points(book: Book, items: Mapping[str, int]) -> int:
    return sum(count * food.points for item, count in items.items() if (food := book.items[item].food))


def shares_of(book: Book, points: int, larders: Mapping[str, Mapping[str, int]]) -> dict[str, Counter[str]] | None:
    """By parent, the food to take for so many points. None if they have too little.

    Each piece is the least filling of whoever has most left, so that neither is left with nothing while the other eats.
    """
    left = {name: Counter(larder) for name, larder in larders.items()}
    shares = {name: Counter[str]() for name in larders}
    while points > 0:
        richest = max(left, key=lambda name: food_points(book, left[name]))
        item = min(+left[richest], key=lambda item: (food_points(book, {item: 1}), item), default=None)
        if item is None:
            return None
        left[richest][item] -= 1
        shares[richest][item] += 1
        points -= food_points(book, {item: 1})
    return shares
