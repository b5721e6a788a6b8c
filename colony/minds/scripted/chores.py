"""The daily work of each role."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, field, handing, herd, home, iron, larder, orders, roles, sharing, smithy
from colony.minds.scripted.knowledge import go_home, meals
from colony.minds.view import View


def work(view: View) -> Iterator[Decision]:
    mine = roles.of(view)
    if "keeper" in mine:
        yield from home.furnish(view)
    if "farmer" in mine:
        yield from field.tend(view)
    yield from orders.produce(view)
    if "keeper" in mine and "hunter" not in mine:
        yield from orders.stock_torches(view)
    yield from bed.make_spare(view)
    if "hunter" in mine and meals(view.stock):
        yield from bed.seek_flocks(view)
    if not mine & {"miner", "waterer"} or smithy.is_behind(view):
        yield from smithy.take_a_turn(view)
    if "hunter" in mine and not sharing.has_food_enough(view):
        yield from larder.stock(view, enough=11 + orders.demand(view, "food"))
    if "miner" in mine:
        yield from handing.await_torches(view)
        yield from iron.mine(view)
    if "herder" in mine:
        yield from herd.keep(view)
    yield from go_home(view, "nothing to do out here", 4)
    if view.jobs:
        yield from handing.stand_apart(view)
