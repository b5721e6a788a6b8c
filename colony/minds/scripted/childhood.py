"""A child reads, eats from the chests, keeps near home, and helps in the field. It learns where things are."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import family, meal
from colony.minds.scripted.knowledge import building, do, from_home, holding, is_ready_food, lately, meals
from colony.minds.view import View

_MEALS = 2
_SAFE_DAYLIGHT = 200
"""Seconds to dusk, with fewer of which it goes on no errand."""
_SUN_IS_UP = 1000
_NEAR_FIELD = 48
_FARTHEST_VISIT = 96


def study(view: View) -> Iterator[Decision]:
    """For all the colony-born, since the book may come when they are grown."""
    unread = view.learned and not view.learned.books and "written_book" in view.stock
    if unread and from_home(view) <= (0 if view.night else 12):
        yield do("read", "what the elders knew", title="book")


def find_the_way(view: View) -> Iterator[Decision]:
    """Goes to see each kind of building that it has only been told of."""
    known = {each.blueprint for each in view.buildings}
    tried = [deed.call.args.get("target") for deed in view.recent]
    for told in view.learned.hearsay if view.learned and _may_go_out(view) else ():
        if told.kind not in (None, *known) and told.name not in tried and told.gap(view.position) <= _FARTHEST_VISIT:
            yield do("go_to", f"{told.source} told of it", target=told.name)


def _may_go_out(view: View) -> bool:
    calm = all(threat.calm or (threat.hidden and abs(threat.at[1] - view.position[1]) > 6) for threat in view.threats)
    return calm and view.time % 24000 > _SUN_IS_UP and view.seconds_to_dusk > _SAFE_DAYLIGHT and view.health >= 16


def eat(view: View) -> Iterator[Decision]:
    """It cannot hunt, and is not to wander off for a meal."""
    return (wish for wish in meal.eat(view) if wish.tool in ("eat", "take", "craft", "farm"))


def get_fed(view: View) -> Iterator[Decision]:
    asked = next((job for job in view.jobs if job.requester == view.name), None)
    if meals(view.inventory) >= _MEALS:
        if asked:
            yield do("cancel", "no longer needed", job=asked.id)
        return
    for item, count in view.stock.items():
        if is_ready_food(item) and from_home(view) <= (0 if view.night else 24):
            yield do("take", "food from the store", item=item, count=min(count, _MEALS))
    if not asked and not meals(view.inventory):
        yield do("request", "I am too young to hunt", item="food", count=_MEALS)


def help_out(view: View) -> Iterator[Decision]:
    if (wheat := holding(view, ["wheat"])) >= 3 and from_home(view) <= 12:
        yield do("craft", "bread", item="bread", count=wheat // 3)
    field = building(view, "field")
    if field and field.distance <= _NEAR_FIELD and _may_go_out(view) and not lately(view, "farm", 8):
        yield do("farm", "light work")
    if holding(view, ["wheat_seeds"]) and from_home(view) == 0:
        yield do("store", "for the farmers", item="wheat_seeds")
    yield from family.go_in(view, "a child keeps near home")
