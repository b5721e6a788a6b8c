"""Mine iron from morning until the way home would take till dusk."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, roles, smithy, torches
from colony.minds.scripted.knowledge import building, do, fetch_wood, go_home, holding, meals, planks
from colony.minds.view import View
from node_bridge.bot.senses import DAY

_PACKING_SECONDS = 45
_TRIP_SECONDS = 100
"""Enough to cut most of the stair, which is there the next day."""
_TROUBLE = ("threatened", "attacked", "needs_tool")
_FED = 14
_PLANKS = 20
_PICKAXES = 3
_TORCHES, _SECONDS_A_TORCH = 20, 26
_FIRST_TORCHES = 16
_HAUL = 24
_LONGEST_WAY_HOME = 240
_DEEPER_THAN_A_QUARRY = 12
_PROSPECTORS, _FEWEST_TO_SPARE_ONE = 0.4, 4
_LAST_START_SECONDS = 240


def is_below(view: View) -> bool:
    return view.cover >= _DEEPER_THAN_A_QUARRY


def work(view: View) -> Iterator[Decision]:
    """A miner smelts and forges tools on the spot, since they are wanted there and home is minutes away."""
    yield from smithy.forge(view, indoors=view.night or is_below(view))
    raw = holding(view, ["raw_iron"])
    if not raw or (raw < _next_load(view) and is_below(view)):
        return
    if is_below(view) and (ingots := sum(smithy.tools_lacking(view).values()) - holding(view, ["iron_ingot"])) > 0:
        yield do("smelt", "iron for tools", item="raw_iron", count=min(raw, ingots))
    elif not (is_below(view) and (view.night or raw < _HAUL)):
        yield from smithy.hand_in(view)
        yield from smithy.smelt(view)


def prospect(view: View) -> Iterator[Decision]:
    """On the first day two in five go down as soon as they have a kit, and leave the house and beds to the others."""
    if view.time >= DAY or not smithy.tools_lacking(view) or not holding(view, ["stone_pickaxe", "iron_pickaxe"]):
        return
    grown, house = roles.adults(view), building(view, "house")
    miners = [name for name in grown if roles.of(view, name) == {"miner"}]
    early = view.seconds_to_dusk > _LAST_START_SECONDS and not (house and house.shell_done)
    spared = round(_PROSPECTORS * len(grown)) if len(grown) >= _FEWEST_TO_SPARE_ONE else 0
    if view.name in miners[:spared] and (early or is_below(view)):
        yield from work(view)
        if meals(view.inventory) or view.food >= _FED:
            yield from mine(view, torches_wanted=_FIRST_TORCHES)


def work_below(view: View) -> Iterator[Decision]:
    """Before any errand that leads up and away."""
    if is_below(view):
        yield from work(view)
        if "miner" in roles.of(view) and (meals(view.inventory) or view.food >= _FED) and bed.has_one(view):
            yield from mine(view)


def _next_load(view: View) -> int:
    """The raw iron for one's next tool, or else a full haul."""
    tool = next(iter(smithy.tools_lacking(view).values()), None)
    return max(1, tool - holding(view, ["iron_ingot"])) if tool else _HAUL


def is_called_home(view: View) -> bool:
    """`collect` says when the way out of the mine would take until dusk."""
    for deed in reversed(view.recent if view.seconds_to_dusk < _LONGEST_WAY_HOME else ()):
        if deed.code == "dusk" or deed.call.tool in ("sleep", "shelter"):
            return deed.code == "dusk" and deed.status != "interrupted"
    return False


def mine(view: View, torches_wanted: int = _TORCHES) -> Iterator[Decision]:
    below = is_below(view)
    troubled = any(deed.code in _TROUBLE for deed in view.recent[-4:])
    if view.health < 14 or (troubled and (below or view.threats)):
        return
    if not below:
        if view.seconds_to_dusk < _PACKING_SECONDS:
            return
        yield from _pack(view, torches_wanted)
        if view.seconds_to_dusk < _TRIP_SECONDS:
            return
        yield from go_home(view, "the mine is near home", 48)
    if not holding(view, ["torch", "coal", "charcoal"]):
        return
    raw = holding(view, ["raw_iron"])
    yield do("collect", "iron", item="raw_iron", count=max(0, _next_load(view) - raw) or _HAUL)
    if not below:
        yield do("explore", "looking for ground to mine")
    elif [deed.code for deed in view.recent[-3:]].count("not_found") == 1 and view.recent[-1].code == "not_found":
        yield do("wait", "a barren stretch says nothing of the next", seconds=1)


def _pack(view: View, most: int) -> Iterator[Decision]:
    # Late in the day it is for a short trip, and later still for tomorrow's.
    wanted = min(most, view.seconds_to_dusk // _SECONDS_A_TORCH) if view.seconds_to_dusk > _TRIP_SECONDS else most
    if holding(view, ["torch"]) < wanted * 3 / 4:
        yield from torches.get(view, wanted)
    if planks(view) < _PLANKS:
        yield from fetch_wood(view, 4, "wood for spare pickaxes and fuel")
    spare = _PICKAXES - holding(view, ["stone_pickaxe"]) - 2 * holding(view, ["iron_pickaxe"])
    if spare > 0 and holding(view, ["cobblestone"]) >= 3 * spare:
        yield do("craft", "spare pickaxes", item="stone_pickaxe", count=spare)
    elif spare > 0 and any(deed.code == "needs_tool" for deed in view.recent):
        yield do("collect", "stone for spare pickaxes", item="cobblestone", count=3 * spare)


def night_shift(view: View) -> Iterator[Decision]:
    """Whoever has walled themselves into the mine works on, as it is no darker there than by day."""
    if is_below(view) and "miner" in roles.of(view):
        yield from work(view)
        if meals(view.inventory) or view.food >= _FED:
            yield from mine(view)
