"""Mine iron, smelt it, and make tools and armour of it."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import roles, torches
from colony.minds.scripted.knowledge import do, fetch_wood, go_home, holding, meals, planks
from colony.minds.view import View

_ARMOUR = {"iron_chestplate": 8, "iron_helmet": 5, "iron_leggings": 7, "iron_boots": 4}
_GEAR = {"iron_pickaxe": 3, "iron_sword": 2, **_ARMOUR}
_PACKING_SECONDS = 45
_TRIP_SECONDS = 100
"""Enough to cut most of the stair, which is there the next day."""
_TROUBLE = ("threatened", "attacked", "needs_tool")
_FED = 14
_PLANKS = 20
_PICKAXES = 3
_TORCHES = 16
_HAUL = 10
_DEEPER_THAN_A_QUARRY = 12


def lacking(view: View) -> dict[str, int]:
    own = {*view.inventory, *view.worn, *(() if "miner" in roles.of(view) else ["iron_pickaxe"])}
    return {item: ingots for item, ingots in _GEAR.items() if item not in own}


def is_below(view: View) -> bool:
    return view.cover >= _DEEPER_THAN_A_QUARRY


def work(view: View) -> Iterator[Decision]:
    """A miner smelts and forges on the spot, since an iron pickaxe is wanted there and home is minutes away."""
    for piece in _ARMOUR:
        if piece in view.inventory and piece not in view.worn:
            yield do("equip", "armour", item=piece)
    indoors = view.night or is_below(view)
    for item, ingots in list(lacking(view).items())[:1]:
        if holding(view, ["iron_ingot"]) >= ingots:
            if planks(view) < 6 and not indoors:
                yield from fetch_wood(view, 2, "wood for handles")
            yield do("craft", "iron gear", item=item)
    raw = holding(view, ["raw_iron"])
    if not raw or (raw < _next_load(view) and is_below(view)):
        return
    if is_below(view) and raw < _HAUL:
        yield do("smelt", "iron for tools", item="raw_iron")
        return
    if not view.night:
        if not is_below(view) and not planks(view) and not holding(view, ["coal", "charcoal"]):
            yield from fetch_wood(view, 4, "fuel for smelting")
        yield from go_home(view, "to smelt the iron", 14)
    yield do("smelt", "iron", item="raw_iron")


def work_below(view: View) -> Iterator[Decision]:
    """Before any errand that leads up and away."""
    if is_below(view):
        yield from work(view)


def _next_load(view: View) -> int:
    """The raw iron for one's next tool, or else a full haul."""
    tool = next((ingots for item, ingots in lacking(view).items() if item not in _ARMOUR), None)
    return max(1, tool - holding(view, ["iron_ingot"])) if tool else _HAUL


def mine(view: View) -> Iterator[Decision]:
    below = is_below(view)
    if view.health < 14 or (below and any(deed.code in _TROUBLE for deed in view.recent[-4:])):
        return
    if not below:
        if view.seconds_to_dusk < _PACKING_SECONDS:
            return
        yield from _pack(view)
        if view.seconds_to_dusk < _TRIP_SECONDS:
            return
        yield from go_home(view, "the mine is near home", 48)
    if not holding(view, ["torch", "coal", "charcoal"]):
        return
    raw = holding(view, ["raw_iron"])
    yield do("collect", "iron", item="raw_iron", count=max(0, _next_load(view) - raw) or _HAUL)
    if not below:
        yield do("explore", "looking for ground to mine")


def _pack(view: View) -> Iterator[Decision]:
    if holding(view, ["torch"]) < _TORCHES * 3 / 4:
        yield from torches.get(view, _TORCHES)
    if planks(view) < _PLANKS:
        yield from fetch_wood(view, 4, "wood for spare pickaxes and fuel")
    spare = _PICKAXES - holding(view, ["stone_pickaxe"]) - 2 * holding(view, ["iron_pickaxe"])
    if spare > 0 and holding(view, ["cobblestone"]) >= 3 * spare:
        yield do("craft", "spare pickaxes", item="stone_pickaxe", count=spare)


def night_shift(view: View) -> Iterator[Decision]:
    """Whoever has walled themselves into the mine works on, as it is no darker there than by day."""
    if is_below(view) and "miner" in roles.of(view):
        yield from work(view)
        if meals(view.inventory) or view.food >= _FED:
            yield from mine(view)
