import contextlib
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Away
from node_bridge.bot.senses import Senses
from node_bridge.types import Point
from primitives.base.geometry import in_pickup_box, yaw_along
from primitives.base.outcome import Blocked, Effect, call
from primitives.contract.arguments import Count
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.steps.fetching import fetch_all
from primitives.steps.landing import HEIGHT, RANGE, danger_of_throw, open_ways
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import carried
from primitives.steps.pockets import check_spare, spare_count
from primitives.steps.throwing import Aim, Throw
from primitives.steps.walking import walk

_FLIGHT_TICKS = 24
_PITCHES = tuple(map(math.radians, (0, -35, -60, -90)))
"""The farthest throw first."""


class Drop(Tool, name="drop", group="storage"):
    """Throw items away: all of that kind, unless you give a `count`.

    They are thrown only where they can be fetched again, and so not into lava, fire, a cactus or a hole.

    Done means that they are on the ground and out of your inventory.
    """

    summary = "Throw an item away (by default all)."
    evidence = Reports("dropped", at_least=Arg("count"), item=Arg("item"))
    phrases = ("drop [{count}] {item*}",)

    item: CarriedItemName
    count: Count | None = None

    async def perform(self, ctx: Context) -> None:
        item = carried(ctx, self.item, self.count or 1)
        count = self.count or spare_count(ctx.senses, item) or 1
        check_spare(ctx.senses, item, count)
        aim = _safe_aim(ctx.senses, await ctx.body.region(ctx.senses.cell, RANGE, HEIGHT), item)
        throw, on_ground = Throw(ctx, item), False

        def in_reach(margin: float = 0) -> list[Point]:
            points = (drop.position for drop in throw.lying)
            return [point for point in points if in_pickup_box(ctx.senses.position, point, margin)]

        async def dropped() -> Verdict:
            gone = min(count, throw.gone)
            if gone <= 0:
                return Verdict(False, "")
            ctx.effects.append(Effect(kind="dropped", what=item, count=gone))
            return Verdict(gone == count and on_ground, f"Dropped {gone} {item}.", True)

        await ctx.begin(dropped)
        await throw.release(count, aim)
        # It would jump back into the inventory of anybody who stayed beside it.
        for _ in range(2):
            await ctx.body.wait(_FLIGHT_TICKS // 2)
            if landed := in_reach(margin=0.2):
                with contextlib.suppress(Blocked):
                    await walk(ctx, Away(point=landed[0], beyond=1.8), "a step back", None, ticks=20)
        if in_reach() or any(pickup.by == ctx.body.name for pickup in throw.pickups):
            await fetch_all(ctx, throw.lying)
            raise Blocked("no_space", f"There is no room here to throw {item} out of your own reach.", call("explore"))
        on_ground = True


def _safe_aim(senses: Senses, region: Region, item: str) -> Aim:
    """What is dropped may be wanted again, so it must lie where it can be fetched."""
    ways = open_ways(senses, region)
    dangers = []
    for aim in (Aim(yaw_along(way[0], way[2]), pitch) for pitch in _PITCHES for way in ways):
        if not (danger := danger_of_throw(region, senses.position, *aim, senses.position[1])):
            return aim
        dangers.append(danger)
    raise Blocked("not_safe", f"From here the {item} could fall into {dangers[-1]}.", call("step_aside"), senses.cell)
