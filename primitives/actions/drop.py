import contextlib
import math

from node_bridge.blocks import Region
from node_bridge.goals import Away
from node_bridge.senses import Cell, Senses
from primitives.action import Action, Verdict
from primitives.geometry import LEVEL, UP, beside, in_pickup_box, middle, yaw_along
from primitives.naming import carried
from primitives.outcome import Blocked, Effect, call
from primitives.steps.fetching import fetch_all, successor
from primitives.steps.pockets import toss
from primitives.steps.walking import walk
from primitives.tool import Count, Name, Tool

_THROW = 3
_FLIGHT_TICKS = 24


class Drop(Tool):
    """Throw items away: all of that kind, unless you give a count."""

    item: Name
    count: Count | None = None

    async def perform(self, act: Action) -> None:
        item = carried(act, self.item, self.count or 1)
        count = self.count or act.senses.inventory[item]
        on_ground = False

        async def dropped() -> Verdict:
            gone = min(count, -act.gained([item]))
            if gone <= 0 or not on_ground:
                return Verdict(False, "")
            act.effects.append(Effect(kind="dropped", what=item, count=gone))
            return Verdict(gone == count, f"Dropped {gone} {item}.", True)

        await act.begin(dropped)
        region = await act.body.region(act.senses.cell, _THROW, 1)
        way = max(LEVEL, key=lambda way: _openness(act.senses, region, way))
        thrown = await toss(act, item, count, yaw_along(way[0], way[2]), 0)
        # It would jump back into the inventory of anybody who stayed beside it.
        for _ in range(2):
            await act.body.wait(_FLIGHT_TICKS // 2)
            landed = successor(act.senses, thrown[0])
            if landed and in_pickup_box(act.senses.position, landed.position, margin=0.2):
                with contextlib.suppress(Blocked):
                    await walk(act, Away(point=landed.position, beyond=1.8), "a step back", None, ticks=20)
        landed = successor(act.senses, thrown[0])
        if act.gained([item]) > -count or (landed and in_pickup_box(act.senses.position, landed.position)):
            await fetch_all(act, filter(None, [landed]))
            raise Blocked("no_space", f"There is no room here to throw {item} out of your own reach.", call("explore"))
        on_ground = True


def _openness(senses: Senses, region: Region, way: Cell) -> tuple[int, float]:
    """How far an item would fly, and how far from anybody it would land."""
    cells = [beside(senses.cell, way, steps) for steps in range(1, _THROW + 1)]
    flight = next((n for n, cell in enumerate(cells) if region[cell].top or region[beside(cell, UP)].top), _THROW)
    gaps = (math.dist(other.position, middle(cells[-1])) for other in senses.creatures if other.name)
    return flight, min([4, *gaps])
