"""Sow wheat near home, water it, harvest it and bake it.

A moist plot ripens in about 29,000 ticks and a dry one in 100,000. A day whose night is slept through has 12,600, so
a moist plot yields 0.7 points of hunger a day. A resident eats about 5.
"""

import math
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import roles
from colony.minds.scripted.knowledge import (
    building,
    do,
    fetch_wood,
    from_home,
    go_home,
    holding,
    holding_any,
    lately,
    meals,
    nearest,
    planks,
    search,
    sees_game,
)
from colony.minds.view import Building, View

_PLOTS_EACH, _MOST_PLOTS = 16, 256
_FIRST_SEEDS, _SEEDS = 14, 24
_FODDER = 4
_FARTHEST = 80
_BUCKET, _MOST_BUCKETS = 3, 3
_BY_THE_WATER, _WORTH_MOVING = 12, 24
_NEAR_THE_CHESTS = 24
_WATER = "water"
"""The place where a bucket was last filled, or else the water seen nearest to home."""
_ROUND_EVERY = 6
"""Calls."""
_LAST_ERRAND_SECONDS = 120


def note_water(view: View) -> Iterator[Decision]:
    """A farmer who passes some. Once there is a field, what is in sight may be its own."""
    home, known = view.places.get("home"), view.places.get(_WATER)
    at_ease = not (view.cover or view.night or view.threats)
    if not (home and at_ease and nearest(view.land, "water", _BY_THE_WATER) and "waterer" in roles.of(view)):
        return
    nearer = known and not _patches(view) and math.dist(view.position, home) < math.dist(known, home) - _WORTH_MOVING
    if nearer or not known:
        yield do("remember", "the field will want water", name=_WATER)


def instead_of_game(view: View) -> Iterator[Decision]:
    """With no animal in sight, the farmer does not go hunting before the field is seen to."""
    if "farmer" in roles.of(view) and not sees_game(view) and not meals(view.inventory):
        yield from tend(view)


def tend(view: View) -> Iterator[Decision]:
    if (loaves := (holding(view, ["wheat"]) - _FODDER * bool(meals(view.inventory))) // 3) > 0:
        yield do("craft", "bread", item="bread", count=loaves)
    if not _patches(view):
        yield from _found(view)
        return
    if holding(view, ["water_bucket"]) and _just_did(view, "collect", "water_bucket"):
        yield do("remember", "the field may want more", name=_WATER)
    if _round_is_due(view):
        yield from _hoe(view)
        if (field := building(view, "field")) and field.distance > 16:
            yield do("go_to", "to see to the field", target="field")
        yield do("farm", "wheat", size=_size(view))
    if view.seconds_to_dusk > _LAST_ERRAND_SECONDS:
        yield from _water(view)
        yield from _seeds(view)


def _patches(view: View) -> list[Building]:
    return [each for each in view.buildings if each.blueprint == "field"]


def is_thirsty(view: View) -> bool:
    return any("water_bucket" in patch.lacking for patch in _patches(view))


def _size(view: View) -> int:
    return min(_MOST_PLOTS, _PLOTS_EACH * max(len(view.residents), len(roles.adults(view)), 2))


def _just_did(view: View, tool: str, item: str) -> bool:
    return any((deed.call.tool, deed.call.args.get("item")) == (tool, item) for deed in view.recent[-1:])


def _round_is_due(view: View) -> bool:
    """Now and then, and whenever there is something new to put into the field."""
    for deed in reversed(view.recent[-_ROUND_EVERY:]):
        if deed.call.tool == "farm":
            return deed.status == "interrupted" or deed.code == "needs_tool"
        if deed.call.args.get("item") in ("wheat_seeds", "water_bucket") and deed.status in ("done", "partial"):
            return True
    return True


def _hoe(view: View) -> Iterator[Decision]:
    if planks(view) < (6 if holding_any(view, "_hoe") else 10):
        yield from fetch_wood(view, 3, "wood for a hoe")


def _found(view: View) -> Iterator[Decision]:
    if (seeds := holding(view, ["wheat_seeds"])) < _FIRST_SEEDS / 2:
        yield do("collect", "seeds for a field", item="wheat_seeds", count=_FIRST_SEEDS - seeds)
        if not seeds:
            yield from search(view, "looking for grass")
            return
    yield from _hoe(view)
    # `farm` lays the field out by open water, if there is any near.
    water = nearest(view.land, "water", 48)
    refused = any(deed.call.tool == "farm" and deed.code == "no_space" for deed in view.recent)
    if not refused and (not water or from_home(view) + water.distance >= _FARTHEST):
        yield from go_home(view, "the field is to be near home")
    yield do("farm", "wheat", size=_size(view))
    yield from search(view, "looking for soil")


def _seeds(view: View) -> Iterator[Decision]:
    """Grass gives the first, at about 5 s each. After that, a harvest gives nearly three for one."""
    short, seeds = _size(view) - sum(patch.plants for patch in _patches(view)), holding(view, ["wheat_seeds"])
    if short > _SEEDS / 4 > seeds and (short > _size(view) / 2 or "bread" not in view.stock):
        yield do("collect", "seeds for more rows", item="wheat_seeds", count=min(short, _SEEDS))
        if short > _size(view) / 3:
            yield from search(view, "looking for grass")


def _water(view: View) -> Iterator[Decision]:
    if not is_thirsty(view) or holding(view, ["water_bucket"]):
        return
    buckets = holding(view, ["bucket"])
    wanted = min(_MOST_BUCKETS, sum("water_bucket" in patch.lacking for patch in _patches(view)))
    if "waterer" in roles.of(view) and (not buckets or (buckets < wanted and from_home(view) <= _NEAR_THE_CHESTS)):
        yield from _bucket(view, ("iron_ingot",) if buckets else ("iron_ingot", "raw_iron"))
    if not buckets:
        return
    # The field's own water is in sight too, so what is in sight says nothing.
    tried = lately(view, "explore", 3) or any(deed.call.args.get("target") == _WATER for deed in view.recent[-3:])
    if _WATER in view.places and not tried:
        yield do("go_to", "to fill the bucket", target=_WATER)
    yield do("collect", "water for the field", item="water_bucket", count=buckets)
    yield from search(view, "looking for water")


def _bucket(view: View, iron: tuple[str, ...]) -> Iterator[Decision]:
    if (short := _BUCKET - holding(view, ["iron_ingot"])) <= 0:
        yield do("craft", "to water the field", item="bucket")
    elif stored := next((item for item in iron if view.stock.get(item, 0) >= short), None):
        yield from go_home(view, "iron for a bucket")
        yield do("take", "iron for a bucket", item=stored, count=short)


def wants_bucket(view: View) -> bool:
    return "waterer" in roles.of(view) and is_thirsty(view) and not holding(view, ["bucket", "water_bucket"])
