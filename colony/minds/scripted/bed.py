"""Make a bed, and carry it until the house has a place for it."""

from collections import Counter
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import roles
from colony.minds.scripted.knowledge import (
    building,
    do,
    fetch_wood,
    holding,
    holding_any,
    nearest,
    planks,
    search,
    sees_game,
)
from colony.minds.view import Building, View
from node_bridge.bot.senses import DAY

IN_THE_HOUSE = "My bed is in the house."
_FEW_SHEEP = "Sheep are scarce here."
USUAL_BEDS, SPARE_BEDS = 10, 4
_WOOL = 3
_SHEARS = 2
_FRUITLESS = 5
"""After so many walks in a row with no wool to be had, the next is the day's last."""
_LAST_SEARCH_SECONDS = 240
_LAST_SEARCH_IN_EMPTY_LAND = 360


def standing(house: Building) -> int:
    return (house.beds or USUAL_BEDS) - house.lacking.get("bed", 0)


def has_one(view: View) -> bool:
    house = building(view, "house")
    enough_at_home = house and standing(house) > len(view.neighbours)
    return bool(holding_any(view, "_bed") or view.note == IN_THE_HOUSE or enough_at_home)


def is_wool_scarce(view: View) -> bool:
    return view.note.startswith(_FEW_SHEEP)


def pack_up(view: View) -> Iterator[Decision]:
    bed, house = nearest(view.blocks, "_bed", 3), building(view, "house")
    if bed and not has_one(view) and not (house and house.distance == 0) and _just_lay(view):
        yield do("dig", "taking the bed along", x=bed.at[0], y=bed.at[1], z=bed.at[2])


def _just_lay(view: View) -> bool:
    return view.sheltered or any(deed.call.tool == "sleep" for deed in view.recent[-3:])


def are_lacking(view: View) -> bool:
    """For those who have none, and a few for children."""
    house = building(view, "house")
    if not house or house.lacking.get("bed", 0) <= holding_any(view, "_bed"):
        return False
    return standing(house) + holding_any(view, "_bed") < len(view.neighbours) + 1 + SPARE_BEDS


def make_spare(view: View) -> Iterator[Decision]:
    """The work of whoever has shears."""
    if holding(view, ["shears"]) and are_lacking(view):
        yield from _make(view, shearing=True)


def seek_flocks(view: View) -> Iterator[Decision]:
    if holding(view, ["shears"]) and are_lacking(view) and view.seconds_to_dusk > _LAST_SEARCH_SECONDS:
        yield from search(view, "looking for sheep to shear")


def make(view: View) -> Iterator[Decision]:
    if not has_one(view):
        yield from _make(view, shearing=bool(holding(view, ["shears"])))
    elif is_wool_scarce(view):
        yield from make_spare(view)


def _flocks(view: View, *, penned: bool) -> Counter[str]:
    """The sheep in sight that have wool, by colour."""
    flocks: Counter[str] = Counter()
    for herd in view.creatures:
        *marks, colour, kind = ["", *herd.what.split()]
        if kind == "sheep" and set(marks) <= {"", "penned" if penned else ""}:
            flocks[colour] += herd.count
    return flocks


def _make(view: View, *, shearing: bool) -> Iterator[Decision]:
    scarce = is_wool_scarce(view)
    wool = Counter({item.removesuffix("_wool"): n for item, n in view.inventory.items() if item.endswith("_wool")})
    if max(wool.values(), default=0) >= _WOOL:
        if planks(view) < 7:
            yield from fetch_wood(view, 2, "planks for a bed")
        yield do("craft", "a bed for the night", item="bed")
        return
    flocks = _flocks(view, penned=shearing)
    if scarce and flocks and "shears" not in view.inventory and holding(view, ["iron_ingot"]) >= _SHEARS:
        yield do("craft", "a shorn sheep grows more wool", item="shears")
    # White is four sheep in five, so it is always worth having. Another colour is only if it makes a set.
    # Where sheep are scarce, those too few for a bed are left for somebody with shears.
    for colour, count in flocks.most_common():
        rivals = any((each.doing or "").startswith(f"collect {colour}_wool") for each in view.neighbours)
        if scarce and rivals and not shearing:
            continue  # A flock that is split between three makes no bed.
        if shearing:
            yield do("collect", "wool for everybody's beds", item=f"{colour}_wool", count=min(2 * count, 9))
        elif (colour == "white" and not scarce) or wool[colour] + count >= _WOOL:
            yield do("collect", "wool for a bed", item=f"{colour}_wool", count=min(count, _WOOL - wool[colour]))
    latest = _LAST_SEARCH_SECONDS if sees_game(view) else _LAST_SEARCH_IN_EMPTY_LAND
    given_up = f"{_FEW_SHEEP} I looked on day {view.time // DAY + 1}."
    done_looking = view.note == given_up or (scarce and "miner" in roles.of(view))
    if not done_looking and not shearing and view.seconds_to_dusk > latest:
        walks = [deed.call.tool in ("explore", "go_to", "flee") for deed in view.recent[-_FRUITLESS:]]
        last = sum(walks) == _FRUITLESS
        for decision in search(view, "looking for sheep"):
            yield decision.model_copy(update={"note": given_up}) if last else decision
