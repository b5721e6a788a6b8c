"""What any player knows, and short questions to ask of a view."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from colony.minds.mind import Decision
from colony.minds.view import Building, Sighting, View
from node_bridge.bot.senses import Mark
from primitives.knowledge.meals import is_meal

MEAT = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "chicken": "chicken", "rabbit": "rabbit"}
FRUIT = {"sweet_berry_bush": "sweet_berries", "melon": "melon_slice"}
_ROAM = 200
_HEADINGS = ("east", "south", "west", "north")
_BOUND = "No trees here. I keep going {}."


def do(tool: str, reason: str, **args: object) -> Decision:
    return Decision(tool=tool, args=args, reason=reason)


def holding(view: View, names: Iterable[str]) -> int:
    return sum(view.inventory.get(name, 0) for name in names)


def holding_any(view: View, suffix: str) -> int:
    return sum(count for item, count in view.inventory.items() if item.endswith(suffix))


def is_ready_food(item: str) -> bool:
    return is_meal(item) or item == "apple"


def meals(items: Mapping[str, int]) -> int:
    return sum(count for item, count in items.items() if is_ready_food(item))


def planks(view: View) -> int:
    """Counting those still in logs."""
    return holding_any(view, "_planks") + 4 * holding_any(view, "_log")


def nearest(sightings: Iterable[Sighting], suffix: str, within: float) -> Sighting | None:
    return next((each for each in sightings if each.what.endswith(suffix) and each.distance <= within), None)


def adults(view: View) -> list[Sighting]:
    """That are nobody's."""
    return [herd for herd in view.creatures if not herd.what.startswith(("baby", *get_args(Mark)))]


def sees_game(view: View) -> bool:
    return any(herd.what in MEAT or herd.what.endswith(" sheep") for herd in adults(view))


def fetch_wood(view: View, logs: int, reason: str) -> Iterator[Decision]:
    if sees_wood(view):
        yield do("collect", reason, item="wood", count=logs)
    yield from search(view, "looking for trees")


def sees_wood(view: View) -> bool:
    return bool(nearest(view.blocks, "_log", 64) or nearest(view.blocks, "_stem", 64))


def building(view: View, blueprint: str) -> Building | None:
    return next((each for each in view.buildings if each.blueprint == blueprint), None)


def has_chest(view: View) -> bool:
    house = building(view, "house")
    return house is not None and house.shell_done and house.lacking.get("chest", 0) <= 1


def stage_lacks(view: View, *keys: str) -> bool:
    """Whether the next stage waits for one of these criteria."""
    return view.aim is not None and any(lack.key in keys for lack in view.aim.lacks)


def from_home(view: View) -> float:
    house = building(view, "house")
    return house.distance if house else math.dist(view.position, view.places.get("home", view.position))


def go_home(view: View, reason: str, within: float = 24) -> Iterator[Decision]:
    if from_home(view) > within:
        yield do("go_to", reason, target="house" if building(view, "house") else "home")


def search(view: View, reason: str) -> Iterator[Decision]:
    """Never so far that the walk home would end in the dark."""
    if "home" not in view.places and not view.buildings:
        yield from _migrate(view, reason)
    if from_home(view) + 48 < min(_ROAM, 3 * view.seconds_to_dusk - 120):
        yield do("explore", reason)
    yield from go_home(view, "too far from home", 64)


def _migrate(view: View, reason: str) -> Iterator[Decision]:
    """Straight on, and everybody the same way, so that they settle together. They turn where the way is barred."""
    heading = next((each for each in _HEADINGS if view.note == _BOUND.format(each)), _HEADINGS[0])
    last = next((deed for deed in view.recent[-1:] if deed.call.args.get("direction") == heading), None)
    if last and last.code in ("unreachable", "stalled", "repeated_failure"):
        heading = _HEADINGS[(_HEADINGS.index(heading) + 1) % len(_HEADINGS)]
    yield do("explore", reason, direction=heading).model_copy(update={"note": _BOUND.format(heading)})


def lately(view: View, tool: str, deeds: int) -> bool:
    return any(deed.call.tool == tool for deed in view.recent[-deeds:])
