"""Be under cover by dusk, sleep, and stay in until the sun has dealt with what came."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed, home, iron, sharing, smithy
from colony.minds.scripted.knowledge import building, do, holding_any, nearest
from colony.minds.view import View
from node_bridge.bot.senses import DAY
from primitives.shared.trail import HEADINGS

_WALK = 3.2
"""Blocks a second, over rough ground."""
_BADLY_HURT = 10
_DARK = 13200
_LAST_FROM_THE_MINE = 14200
"""Most of that way is lit, and one who stays below keeps everybody from sleeping the night away."""
_SUN_IS_UP = 400
_INDOORS = 10
_TOO_NEAR = 16
_TURN = 5
_NO_BED = ("missing_items", "no_space", "occupied")


def hide(view: View) -> Iterator[Decision]:
    """Wounds heal in safety."""
    if view.health <= _BADLY_HURT and view.threats and not view.night:
        if not view.sheltered and view.threats[0].distance > 12:
            yield do("shelter", "badly hurt")
        elif view.sheltered and view.food >= 18:
            yield do("wait", "healing", seconds=20)


def get_clear(view: View) -> Iterator[Decision]:
    """A flight may end behind cover, and whoever goes back to work there is found again."""
    fled = any(deed.call.tool == "flee" for deed in view.recent[-1:])
    threat = next((each for each in view.threats if not each.calm and each.distance <= _TOO_NEAR), None)
    if fled and threat and not (view.night or view.sheltered or iron.is_below(view)):
        away = (name for name, (x, z) in HEADINGS.items() if (-x, -z) == HEADINGS.get(threat.direction))
        yield from (do("explore", f"away from the {threat.what}", direction=name) for name in away)


def turn_in(view: View) -> Iterator[Decision]:
    if not view.days:
        return
    house, hour = building(view, "house"), view.time % DAY
    house = house if house and (house.shell_done or home.can_close(view)) else None
    way_home = house.distance / _WALK + view.cover / 2 if house else 0
    if not view.night and view.seconds_to_dusk > way_home + 10 and not (way_home > 8 and iron.is_called_home(view)):
        if view.sheltered and view.threats and not _SUN_IS_UP < hour < _DARK:
            yield do("wait", "letting the sun burn them", seconds=20)
        return
    latest = _LAST_FROM_THE_MINE if view.cover > 3 else _DARK
    if house and (way_home < (latest - hour) / 20 or (house.distance < 24 and not view.sheltered)):
        if not house.shell_done and house.distance < 24:
            yield from home.close(view)
        elif house.distance > 0:
            yield do("go_to", "home for the night", target="house")
    if house and house.distance == 0:
        yield from sharing.take(view)
        yield from (wish for wish in bed.make(view) if wish.tool == "craft")
        yield from home.bring_bed(view)
        yield from home.add_furniture(view) if view.time < DAY else ()
    if not view.sheltered:
        if iron.is_below(view) and not view.threats:
            yield from sharing.make_room(view)  # Nothing can be thrown away in a burrow.
        yield do("shelter", "night is coming")
    if house and house.distance == 0:
        yield from smithy.smelt_before_bed(view)
        yield from (wish for wish in iron.work(view) if wish.tool in ("craft", "equip", "store"))
        yield from sharing.lay_in(view)
    if view.night:
        yield from _sleep(view)
    if view.sheltered:
        yield from iron.night_shift(view)
    if not view.sheltered:
        yield do("explore", "looking for ground to dig into")
    yield do("wait", "waiting for the night to pass", seconds=_seconds_to_wait(view))


def _sleep(view: View) -> Iterator[Decision]:
    """A bed behind a wall is of no use. In the house, those who brought a bed choose first."""
    house = building(view, "house")
    if _found_no_bed(view):
        return
    if house and house.distance == 0 and not holding_any(view, "_bed"):
        near = (each for each in view.neighbours if each.distance is not None and each.distance <= _INDOORS)
        if sum(each.doing == "sleep" for each in near) >= bed.standing(house):
            return
        if not bed.has_one(view) and not any(deed.call.args == {"seconds": _TURN} for deed in view.recent[-1:]):
            yield do("wait", "the beds' owners come first", seconds=_TURN)
    elif not (holding_any(view, "_bed") or nearest(view.blocks, "_bed", 3)):
        return
    yield do("sleep", "it is night")


def _found_no_bed(view: View) -> bool:
    return any(deed.call.tool == "sleep" and deed.code in _NO_BED for deed in view.recent)


def _seconds_to_wait(view: View) -> int:
    if not view.night:
        return view.seconds_to_dusk + 1
    # No amount of waiting frees a bed, and after eight short waits the refusal would be forgotten.
    return view.seconds_to_dawn + 1 if _found_no_bed(view) else 60
