"""Eat before hunger bites, and go to bed full."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import larder
from colony.minds.scripted.knowledge import FRUIT, do, holding, meals, stage_lacks
from colony.minds.view import View

# Below this a player does not heal.
_HEALING = 18
_FULL = 20
_PECKISH = 14


def _appetite(view: View) -> int:
    """Only the well fed sprint, and that is where most food goes. So when it is short, the unhurt eat late."""
    if view.health >= _FULL and stage_lacks(view, "surplus_days"):
        return _PECKISH
    return _FULL if view.night or view.health < 14 else _HEALING


def eat(view: View) -> Iterator[Decision]:
    if view.food < _appetite(view) and meals(view.inventory):
        yield do("eat", "supper" if view.night else "hungry")
    if view.food < _HEALING and holding(view, FRUIT.values()):
        yield do("eat", "there is nothing better")
    # Hunger kills only at 0, and the night at any time.
    if view.meal and not (view.night and view.food > 0 and view.meal.tool not in ("eat", "take")):
        if view.food > 2 and not view.night:
            yield from larder.cook(view, at_least=1)
        if view.meal.tool == "explore":
            yield from larder.forage(view)
        yield Decision(tool=view.meal.tool, args=view.meal.args, reason="very hungry")
