"""Be under cover by dusk, sleep, and stay in until the sun has dealt with what came."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import home
from colony.minds.scripted.knowledge import building, do, holding_any, nearest
from colony.minds.view import View

_WALK = 3.2
"""Blocks a second, over rough ground."""
_BADLY_HURT = 10
_DARK = 13200
_SUN_IS_UP = 400
_NO_BED = ("missing_items", "no_space", "occupied")


def hide(view: View) -> Iterator[Decision]:
    """Wounds heal in safety."""
    if view.health <= _BADLY_HURT and view.threats and not view.night:
        if not view.sheltered and view.threats[0].distance > 12:
            yield do("shelter", "badly hurt")
        elif view.sheltered and view.food >= 18:
            yield do("wait", "healing", seconds=20)


def turn_in(view: View) -> Iterator[Decision]:
    if not view.days:
        return
    house, hour = building(view, "house"), view.time % 24000
    house = house if house and (house.shell_done or home.can_close(view)) else None
    way_home = house.distance / _WALK + view.cover / 2 if house else 0
    if not view.night and view.seconds_to_dusk > way_home + 10:
        if view.sheltered and view.threats and not _SUN_IS_UP < hour < _DARK:
            yield do("wait", "letting the sun burn them", seconds=20)
        return
    if house and (way_home < (_DARK - hour) / 20 or (house.distance < 24 and not view.sheltered)):
        if not house.shell_done and house.distance < 24:
            yield from home.close(view)
        elif house.distance > 0:
            yield do("go_to", "home for the night", target="house")
    if house and house.distance == 0:
        yield from home.bring_bed(view)
    if not view.sheltered:
        yield do("shelter", "night is coming")
    if view.night and _bed_at_hand(view):
        yield do("sleep", "it is night")
    if not view.sheltered:
        yield do("explore", "looking for ground to dig into")
    yield do("wait", "waiting for the night to pass", seconds=60 if view.night else view.seconds_to_dusk + 1)


def _bed_at_hand(view: View) -> bool:
    """A bed behind a wall is of no use, and no amount of waiting frees one."""
    if any(deed.call.tool == "sleep" and deed.code in _NO_BED for deed in view.recent):
        return False
    house = building(view, "house")
    within = 10 if house and house.distance == 0 else 3
    return bool(holding_any(view, "_bed") or nearest(view.blocks, "_bed", within))
