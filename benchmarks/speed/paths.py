"""CPU to plan the same routes, against mineflayer-pathfinder.

The routes are seeded, 8 to 72 blocks long, and not walked. The ratio is of those that both sides find. The pathfinder
weighs digging anything, and ours only leaves unless shut in, so a second row turns its digging off.
"""

import asyncio
import itertools
import math
import random

from benchmarks.speed.arena import SPAWN, Arena, arena
from benchmarks.speed.row import Row, ratio_row
from benchmarks.speed.usage import Meter
from node_bridge.bot.goals import Near
from node_bridge.types import Cell

_WARM_UP = 4
_LENGTHS = ((8, 24), (24, 48), (48, 72))


async def _wall_in(place: Arena, start: Cell) -> None:
    """On three sides, so that most ways begin with a detour."""
    x, y, z = start
    for left, back, right, front in ((-6, -6, 6, -6), (-6, 6, 6, 6), (6, -6, 6, 6)):
        await place.console.run(f"fill {x + left} {y - 6} {z + back} {x + right} {y + 6} {z + front} bedrock")


async def measure(*, places: int = 4, routes: int = 9, seed: int = 1) -> list[Row]:
    async with arena(seed) as place:
        resident, plain = await asyncio.gather(place.resident("Ours"), place.plain("Plain"))
        chance, leaves = random.Random(seed), {name: 6 for name in place.state.book.blocks if "_leaves" in name}
        # Only the Node process that searches, or the baseline would be charged for its proxies.
        shard = await place.layout.for_bot(0)
        meters = {
            "ours": Meter([process for process in place.our_processes if process.pid == shard.pid]),
            "default": Meter(plain.processes[1:]),
            "no_digging": Meter(plain.processes[1:]),
        }
        lengths: dict[str, list[float | None]] = {side: [] for side in meters}

        async def plan(goal: Cell) -> None:
            wish = Near(cell=goal, within=0.45, height=0.6).model_dump()
            with meters["ours"]:
                path = await resident.body.peek("route", goal=wish, diggable=leaves)
            lengths["ours"].append(path and sum(itertools.starmap(math.dist, itertools.pairwise(path))))
            for side in ("default", "no_digging"):
                await plain.ask("movements", side == "default")
                with meters[side]:
                    found = await plain.ask("route", goal)
                lengths[side].append(await plain.ask("route_length") if found else None)

        for number in range(places):
            start = await place.ground(chance, SPAWN, 0, 128)
            await place.meet(start)
            if number % 2:
                await _wall_in(place, start)
                await asyncio.sleep(1)
            for route in range(routes + (_WARM_UP if number == 0 else 0)):
                await plan(await place.ground(chance, start, *_LENGTHS[route % len(_LENGTHS)]))

    def row(measure: str, side: str, target: int | None) -> Row:
        counted = range(_WARM_UP, len(lengths["ours"]))
        both = [index for index in counted if lengths["ours"][index] and lengths[side][index]]
        details = {
            who: {
                "found": sum(lengths[who][index] is not None for index in counted),
                "mean_blocks": sum(lengths[who][index] for index in both) / len(both),
                "median_ms": sorted(meters[who].milliseconds[index] for index in both)[len(both) // 2],
                "ms_on_the_others": sum(meters[who].milliseconds[index] for index in counted if index not in both),
            }
            for who in ("ours", side)
        }
        ours, theirs = (sum(meters[who].milliseconds[index] for index in both) / len(both) for who in ("ours", side))
        return ratio_row(
            measure, ours, theirs, "ms", target, routes=len(counted), found_by_both=len(both), sides=details
        )

    return [
        row("Pathfinding CPU for a route that both find", "default", 5),
        row("The same, with the pathfinder's digging off", "no_digging", None),
    ]
