"""A mind without a model: a list of goals, most urgent first. It keeps nothing between decisions but the view."""

from collections.abc import Callable, Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, chores, larder, meal, tools
from colony.minds.scripted.knowledge import do
from colony.view import View

Goal = Callable[[View], Iterator[Decision]]

_GOALS: tuple[Goal, ...] = (
    meal.eat,
    bed.sleep,
    bed.pack_up,
    tools.get,
    larder.cook,
    bed.make,
    larder.stock,
    chores.do_some,
)


class ScriptedMind:
    name = "scripted"

    async def decide(self, view: View) -> Decision:
        wishes = (decision for goal in _GOALS for decision in goal(view))
        return next((wish for wish in wishes if not _just_failed(view, wish)), do("wait", "nothing works", seconds=10))


def _just_failed(view: View, wish: Decision) -> bool:
    """Whether this went wrong since the resident last went somewhere else."""
    for deed in reversed(view.recent):
        if (deed.call.tool, deed.call.args.get("item")) == (wish.tool, wish.args.get("item")):
            return deed.status in ("refused", "failed")
        if deed.call.tool == "explore" and deed.status == "done":
            return False
    return False
