"""Mine iron, smelt it, and make tools and armour of it."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import roles, torches
from colony.minds.scripted.knowledge import do, fetch_wood, go_home, holding, holding_any, planks
from colony.minds.view import View

_ARMOUR = {"iron_chestplate": 8, "iron_helmet": 5, "iron_leggings": 7, "iron_boots": 4}
_GEAR = {"iron_pickaxe": 3, "iron_sword": 2, **_ARMOUR}
_TRIP_SECONDS = 270
_STINT_SECONDS = 210
"""To go on for, once below. One miner caught out by dusk keeps everybody from sleeping the night away."""
_PICKAXES = 3
_TORCHES = 16
_HAUL = 10
_DEEPER_THAN_A_QUARRY = 12


def lacking(view: View) -> dict[str, int]:
    own = {*view.inventory, *view.worn, *(() if "miner" in roles.of(view) else ["iron_pickaxe"])}
    return {item: ingots for item, ingots in _GEAR.items() if item not in own}


def work(view: View) -> Iterator[Decision]:
    for piece in _ARMOUR:
        if piece in view.inventory and piece not in view.worn:
            yield do("equip", "armour", item=piece)
    raw = holding(view, ["raw_iron"])
    if raw >= 3 and (view.cover < 4 or raw >= _HAUL or view.seconds_to_dusk < 120):
        yield from go_home(view, "to smelt the iron", 14)
        if holding_any(view, "_log") + holding_any(view, "_planks") < raw and 8 * holding(view, ["coal"]) < raw:
            yield from fetch_wood(view, raw // 2 + 2, "fuel for smelting")
        yield do("smelt", "iron", item="raw_iron", count=min(raw, max(1, view.seconds_to_dusk // 10)))
    for item, ingots in list(lacking(view).items())[:1]:
        if holding(view, ["iron_ingot"]) >= ingots and view.cover < 4:
            if planks(view) < 6:
                yield from fetch_wood(view, 2, "wood for handles")
            yield do("craft", "iron gear", item=item)


def mine(view: View) -> Iterator[Decision]:
    below = view.cover >= _DEEPER_THAN_A_QUARRY
    if view.health < 14 or view.seconds_to_dusk < (_STINT_SECONDS if below else _TRIP_SECONDS):
        return
    if below and any(deed.code in ("threatened", "attacked", "needs_tool") for deed in view.recent[-4:]):
        return
    if not below:
        if holding(view, ["torch"]) < _TORCHES * 3 / 4:
            yield from torches.get(view, _TORCHES)
        if planks(view) < 12:
            yield from fetch_wood(view, 4, "wood for spare pickaxes")
        spare = _PICKAXES - holding(view, ["stone_pickaxe"]) - 2 * holding(view, ["iron_pickaxe"])
        if spare > 0 and holding(view, ["cobblestone"]) >= 3 * spare:
            yield do("craft", "spare pickaxes", item="stone_pickaxe", count=spare)
        yield from go_home(view, "the mine is near home", 48)
    if not holding(view, ["torch", "coal", "charcoal"]):
        return
    yield do("collect", "iron", item="raw_iron", count=max(1, _HAUL - holding(view, ["raw_iron"])))
    if not below:
        yield do("explore", "looking for ground to mine")
