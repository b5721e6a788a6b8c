"""Work on the building that the scenario asks for, for as long as one has anything to put into it."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import building, do
from colony.minds.view import View


def build(view: View) -> Iterator[Decision]:
    site = building(view, view.commission) if view.commission else None
    if site is None or not site.lacking:
        return
    last = view.recent[-1] if view.recent else None
    if last and last.call.tool == "build" and last.code == "missing_items":
        if last.next_step and not view.barren:
            yield do(last.next_step.tool, f"materials for the {site.blueprint}", **last.next_step.args)
    elif view.inventory or not view.barren:
        x, y, z = site.at
        yield do("build", "it is what we are here for", blueprint=site.blueprint, x=x, y=y, z=z)
