"""Sow wheat near home, look after it, and bake it."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import roles
from colony.minds.scripted.knowledge import (
    building,
    do,
    fetch_wood,
    from_home,
    go_home,
    holding,
    lately,
    meals,
    nearest,
    planks,
    sees_game,
)
from colony.minds.view import View

_SEEDS = 14
_FARTHEST = 80


def instead_of_game(view: View) -> Iterator[Decision]:
    """With no animal in sight, the farmer does not go hunting before the field is seen to."""
    if "farmer" in roles.of(view) and not sees_game(view) and not meals(view.inventory):
        yield from tend(view)


def tend(view: View) -> Iterator[Decision]:
    field, seeds = building(view, "field"), holding(view, ["wheat_seeds"])
    if holding(view, ["wheat"]) >= 3:
        yield do("craft", "bread", item="bread", count=holding(view, ["wheat"]) // 3)
    if field is None:
        if seeds < _SEEDS / 2:
            yield do("collect", "seeds for a field", item="wheat_seeds", count=_SEEDS - seeds)
        if planks(view) < 10:
            yield from fetch_wood(view, 3, "wood for a hoe")
        # `farm` lays the field out by open water, if there is any near.
        water = nearest(view.land, "water", 48)
        if not water or from_home(view) + water.distance >= _FARTHEST:
            yield from go_home(view, "the field is to be near home")
    elif lately(view, "farm", 6):
        return
    elif field.distance > 16:
        yield do("go_to", "to see to the field", target="field")
    yield do("farm", "wheat")
