"""Eat before hunger bites, without wasting a meal."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import larder
from colony.minds.scripted.knowledge import MEALS, do
from colony.view import View

# Below this a player does not heal.
_HEALING = 18


def eat(view: View) -> Iterator[Decision]:
    hurt = view.health < 20 and view.food < _HEALING
    for meal, points in MEALS.items():
        if meal in view.inventory and (hurt or view.food + points <= 22):
            yield do("eat", "hurt" if hurt else "hungry", item=meal)
    if view.meal:
        if view.food > 2:
            yield from larder.cook(view, at_least=1)
        yield Decision(tool=view.meal.tool, args=view.meal.args, reason="very hungry")
