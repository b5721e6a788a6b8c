"""The daily work of each role."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import field, handing, home, iron, larder, orders, roles
from colony.minds.scripted.knowledge import go_home, meals
from colony.minds.view import View

_MEALS_EACH = 3


def work(view: View) -> Iterator[Decision]:
    mine = roles.of(view)
    if "keeper" in mine:
        yield from home.furnish(view)
    if "farmer" in mine:
        yield from field.tend(view)
    yield from orders.produce(view)
    if "hunter" in mine and meals(view.stock) < _MEALS_EACH * (len(view.neighbours) + 1):
        yield from larder.stock(view, enough=11 + orders.demand(view, "food"))
    if "miner" in mine:
        yield from iron.mine(view)
    yield from go_home(view, "nothing to do out here", 4)
    if view.jobs:
        yield from handing.stand_apart(view)
