"""Eat before hunger bites, and go to bed full."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import larder
from colony.minds.scripted.knowledge import MEALS, do, holding
from colony.view import View

# Below this a player does not heal.
_HEALING = 18
_FULL = 20


def eat(view: View) -> Iterator[Decision]:
    if view.food < (_FULL if view.night else _HEALING) and holding(view, MEALS):
        yield do("eat", "supper" if view.night else "hungry")
    if view.meal:
        if view.food > 2:
            yield from larder.cook(view, at_least=1)
        yield Decision(tool=view.meal.tool, args=view.meal.args, reason="very hungry")
