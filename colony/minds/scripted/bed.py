"""Make a bed, and carry it until the house has a place for it."""

from collections import Counter
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import (
    adults,
    building,
    do,
    fetch_wood,
    holding_any,
    nearest,
    planks,
    search,
    sees_game,
)
from colony.minds.view import View

IN_THE_HOUSE = "My bed is in the house."
_WOOL = 3
_LAST_SEARCH_SECONDS = 240
_LAST_SEARCH_IN_EMPTY_LAND = 360


def has_one(view: View) -> bool:
    house = building(view, "house")
    enough_at_home = house and 10 - house.lacking.get("bed", 0) > len(view.neighbours)
    return bool(holding_any(view, "_bed") or view.note == IN_THE_HOUSE or enough_at_home)


def pack_up(view: View) -> Iterator[Decision]:
    bed, house = nearest(view.blocks, "_bed", 3), building(view, "house")
    if bed and not has_one(view) and not (house and house.distance == 0) and _just_lay(view):
        yield do("dig", "taking the bed along", x=bed.at[0], y=bed.at[1], z=bed.at[2])


def _just_lay(view: View) -> bool:
    return view.sheltered or any(deed.call.tool == "sleep" for deed in view.recent[-3:])


def make(view: View) -> Iterator[Decision]:
    if has_one(view):
        return
    wool = Counter({item.removesuffix("_wool"): n for item, n in view.inventory.items() if item.endswith("_wool")})
    if max(wool.values(), default=0) >= _WOOL:
        if planks(view) < 7:
            yield from fetch_wood(view, 2, "planks for a bed")
        yield do("craft", "a bed for the night", item="bed")
        return
    sheep = (herd for herd in adults(view) if herd.what.endswith(" sheep") and not herd.what.startswith("sheared"))
    flocks = Counter({herd.what.removesuffix(" sheep"): herd.count for herd in sheep})
    # White is four sheep in five, so it is always worth having. Another colour is only if it makes a set.
    for colour, count in flocks.most_common():
        if colour == "white" or wool[colour] + count >= _WOOL:
            yield do("collect", "wool for a bed", item=f"{colour}_wool", count=min(count, _WOOL - wool[colour]))
    if view.seconds_to_dusk > (_LAST_SEARCH_SECONDS if sees_game(view) else _LAST_SEARCH_IN_EMPTY_LAND):
        yield from search(view, "looking for sheep")
