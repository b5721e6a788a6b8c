"""Torches, from coal if any is in sight and from charcoal if not."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted.knowledge import do, fetch_wood, holding, holding_any, nearest, planks
from colony.minds.view import View

_BATCH = 8
"""Lumps of coal. The first who asked need not wait for the last one's torches."""


def get(view: View, wanted: int) -> Iterator[Decision]:
    short = wanted - holding(view, ["torch"])
    if short <= 0:
        return
    coal, lumps = holding(view, ["coal", "charcoal"]), min(_BATCH, (short + 3) // 4)
    if coal and planks(view) >= 2:
        yield do("craft", "torches", item="torch", count=4 * min(coal, lumps))
    if not coal and nearest(view.blocks, "coal_ore", 16):
        yield do("collect", "coal for torches", item="coal", count=lumps)
    if holding_any(view, "_log") < (logs := lumps + lumps // 2 + 2):
        yield from fetch_wood(view, logs + 1 - holding_any(view, "_log"), "wood for charcoal")
    elif not nearest(view.blocks, "furnace", 32) and holding(view, ["cobblestone"]) < 8:
        yield do("collect", "stone for a furnace", item="cobblestone", count=8)
    else:
        yield do("smelt", "charcoal for torches", item="charcoal", count=lumps)
