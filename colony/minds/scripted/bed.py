"""Make a bed, carry it, and sleep in it."""

from collections import Counter
from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import adults, do, fetch_wood, holding_any, nearest, planks
from colony.view import View

_WOOL = 3


def sleep(view: View) -> Iterator[Decision]:
    if view.night and (holding_any(view, "_bed") or _just_lay(view)):
        yield do("sleep", "it is night")


def pack_up(view: View) -> Iterator[Decision]:
    bed = nearest(view.blocks, "_bed", 3)
    if bed and not view.night and not holding_any(view, "_bed") and _just_lay(view):
        yield do("dig", "taking the bed along", x=bed.at[0], y=bed.at[1], z=bed.at[2])


def _just_lay(view: View) -> bool:
    return any(deed.call.tool == "sleep" and deed.status in ("done", "interrupted") for deed in view.recent[-4:])


def make(view: View) -> Iterator[Decision]:
    if holding_any(view, "_bed"):
        return
    wool = Counter({item.removesuffix("_wool"): n for item, n in view.inventory.items() if item.endswith("_wool")})
    if max(wool.values(), default=0) >= _WOOL:
        if planks(view) < 7:
            yield from fetch_wood(view, 2, "planks for a bed")
        yield do("craft", "a bed for the night", item="bed")
        return
    flocks = Counter(
        {herd.what.removesuffix(" sheep"): herd.count for herd in adults(view) if herd.what.endswith(" sheep")}
    )
    # White is four sheep in five, so it is always worth having. Another colour is only if it makes a set.
    for colour, sheep in flocks.most_common():
        if colour == "white" or (wool[colour] + sheep >= _WOOL and not colour.startswith("sheared")):
            yield do("collect", "wool for a bed", item=f"{colour}_wool", count=min(sheep, _WOOL - wool[colour]))
    if view.night and nearest(view.blocks, "_bed", 48):
        yield do("sleep", "somebody's bed may be free")
    yield do("explore", "looking for sheep")
