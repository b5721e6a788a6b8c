"""What to do when nothing presses."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, holding, nearest, planks
from colony.view import View

_SPARE_PLANKS = 48
_SPARE_COAL = 8


def do_some(view: View) -> Iterator[Decision]:
    if nearest(view.blocks, "coal_ore", 32) and holding(view, ["coal"]) < _SPARE_COAL:
        yield do("collect", "coal in sight", item="coal", count=2)
    if nearest(view.blocks, "iron_ore", 32):
        yield do("collect", "iron in sight", item="raw_iron", count=1)
    if nearest(view.blocks, "_log", 32) and planks(view) < _SPARE_PLANKS:
        yield do("collect", "wood in store", item="wood", count=6)
    yield do("wait", "all is well", seconds=min(60, max(5, view.seconds_to_dusk)))
