"""The daily work of each role."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import field, home, iron, larder, orders, roles
from colony.minds.scripted.knowledge import MEALS, do, go_home, lately
from colony.view import View

_MEALS_EACH = 3


def work(view: View) -> Iterator[Decision]:
    mine = roles.of(view)
    if "keeper" in mine:
        yield from home.furnish(view)
    if "farmer" in mine:
        yield from field.tend(view)
    yield from orders.produce(view)
    if "hunter" in mine and sum(view.stock.get(meal, 0) for meal in MEALS) < _MEALS_EACH * (len(view.neighbours) + 1):
        yield from larder.stock(view, enough=11 + orders.demand(view, "food"))
    if "miner" in mine:
        yield from iron.mine(view)
    yield from go_home(view, "nothing to do out here", 4)
    if any(each.distance is not None and each.distance < 2 for each in view.neighbours):
        if not lately(view, "step_aside", 2):
            yield do("step_aside", "in a huddle, nothing can be handed to anybody")
