"""Keep a few cooked meals in the pocket."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import (
    FRUIT,
    MEAT,
    adults,
    do,
    fetch_wood,
    holding,
    holding_any,
    meals,
    nearest,
    planks,
    search,
    sees_wood,
)
from colony.minds.view import View

_BATCH = 6
_FURNACE = 8
_FRUIT = 12


def cook(view: View, at_least: int = 6) -> Iterator[Decision]:
    raw = holding(view, MEAT.values())
    if raw < (at_least if meals(view.inventory) else 1) or view.cover > 4:
        return
    stone, fuel = holding(view, ["cobblestone"]), planks(view) or holding(view, ["coal", "charcoal"])
    if not (stone >= _FURNACE or "furnace" in view.inventory or nearest(view.blocks, "furnace", 24)):
        if holding_any(view, "_pickaxe") and not view.meal:
            yield do("collect", "stone for a furnace", item="cobblestone", count=_FURNACE - stone)
    elif planks(view) >= 8 or view.meal or (fuel and not sees_wood(view)):
        yield do("smelt", "cooked meat is three times the food", item="raw meat")
    else:
        if not sees_wood(view) and holding_any(view, "_pickaxe") and nearest(view.blocks, "coal_ore", 20):
            yield do("collect", "fuel for cooking", item="coal", count=2)
        yield from fetch_wood(view, 4, "fuel for cooking")


def provide(view: View) -> Iterator[Decision]:
    """For oneself; later if the chests hold food, or somebody has promised to bring some."""
    promised = any(job.requester == view.name and job.item == "food" and job.worker for job in view.jobs)
    yield from stock(view, enough=1 if promised or meals(view.stock) else 3)


def stock(view: View, enough: int) -> Iterator[Decision]:
    if meals(view.inventory) + holding(view, MEAT.values()) >= enough:
        return
    for herd in adults(view):
        # Sheep, which come with a colour, are left for those who need wool.
        if (meat := MEAT.get(herd.what)) and herd.reachable is not False:
            yield do("collect", "food for later", item=meat, count=min(_BATCH, 2 * herd.count - 1))
    yield from forage(view)
    yield from search(view, "looking for game")


def forage(view: View) -> Iterator[Decision]:
    for plant, fruit in FRUIT.items():
        if nearest(view.blocks, plant, 48) and holding(view, FRUIT.values()) < _FRUIT:
            yield do("collect", "no game in sight", item=fruit, count=_FRUIT)
