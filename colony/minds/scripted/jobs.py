"""Who does what. The living take the jobs in order of their names, so a dead resident's job is covered at once."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import field, home, iron, larder
from colony.minds.scripted.knowledge import MEALS, go_home
from colony.view import View

_JOBS = ("keeper", "farmer", "miner", "miner", "hunter", "miner", "miner", "hunter", "miner", "miner")
_MEALS_EACH = 3


def work(view: View) -> Iterator[Decision]:
    names = sorted([view.name, *(neighbour.name for neighbour in view.neighbours)])
    mine = {_JOBS[names.index(view.name) % len(_JOBS)]}
    # Whatever nobody covers falls to the first.
    mine |= set(_JOBS) - set(_JOBS[: len(names)]) if names[0] == view.name else set()
    if "keeper" in mine:
        yield from home.furnish(view)
    if "farmer" in mine:
        yield from field.tend(view)
    if "hunter" in mine and sum(view.stock.get(meal, 0) for meal in MEALS) < _MEALS_EACH * len(names):
        yield from larder.stock(view, enough=11)
    if "miner" in mine:
        yield from iron.mine(view)
    yield from go_home(view, "nothing to do out here", 4)
