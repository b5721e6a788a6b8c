"""The longest that an event loop stands still while bots seek a goal that no way leads to.

The figure is the longest delay that `monitorEventLoopDelay` saw in any process of bots. It is wall time, so it includes
waiting for a core. Our search's budget is counted in nodes, so that runs repeat: a slower core stalls longer.
"""

import asyncio
import random
import time
from collections import Counter

from benchmarks.speed.arena import SPAWN, Arena, Plain, arena
from benchmarks.speed.row import Row
from node_bridge.bot.goals import Near
from node_bridge.types import Cell

_TARGET_MS = 50


async def measure(*, bots: int = 10, seconds: float = 12.0, seed: int = 1, baseline: bool = True) -> list[Row]:
    async with arena(seed) as place:
        chance = random.Random(seed)
        start = await place.ground(chance, SPAWN, 0, 24)
        x, y, z = goal = await place.ground(chance, start, 24, 32)
        for number in range(bots):
            await place.resident(f"Ours{number}")
        await place.meet(start)
        await place.console.run(f"fill {x - 2} {y - 2} {z - 2} {x + 2} {y + 3} {z + 2} bedrock")
        await place.console.run(f"fill {x} {y} {z} {x} {y + 1} {z} air")
        ours, outcomes = await _ours(place, goal, seconds)
        await place.dismiss_residents()
        details, theirs = {"ours": ours, "outcomes": outcomes}, ""
        if baseline:
            apart = [await place.plain(f"Plain{number}") for number in range(bots)]
            details["a_process_each"] = await _plain(place, apart, start, goal, seconds)
            together = [await place.plain(*(f"Shared{number}" for number in range(bots)))]
            details["one_process"] = await _plain(place, together, start, goal, seconds)
            theirs = "{a_process_each:,.0f} ms with a process each; {one_process:,.0f} ms in one".format(**details)
    measure = f"Longest event-loop stall while {bots} bots seek an unreachable goal"
    return [Row(measure, f"{ours:.0f} ms", f"under {_TARGET_MS} ms", ours < _TARGET_MS, theirs, details)]


async def _ours(place: Arena, goal: Cell, seconds: float) -> tuple[float, Counter[str]]:
    outcomes = Counter()
    shards = {await place.layout.for_bot(number) for number in range(len(place.residents))}

    async def seek(resident) -> None:
        while time.monotonic() < end:
            # The loop guard would soon refuse the call, so it is the walk under `go_to` that is repeated.
            trip = await resident.body.travel(Near(cell=goal, within=0.45, height=0.6), 400, diggable={}, sprint=True)
            outcomes[trip.ended] += 1

    await asyncio.sleep(1)
    for shard in shards:
        await shard.call("longest_stall")
    end = time.monotonic() + seconds
    await asyncio.gather(*map(seek, place.residents))
    return max([await shard.call("longest_stall") for shard in shards]), outcomes


async def _plain(place: Arena, plains: list[Plain], start: Cell, goal: Cell, seconds: float) -> float:
    await place.meet(start)
    await asyncio.sleep(1)
    await asyncio.gather(*(plain.ask("watch_loop") for plain in plains))
    await asyncio.gather(*(plain.ask("set_goal", goal) for plain in plains))
    await asyncio.sleep(seconds)
    longest = max(await asyncio.gather(*(plain.ask("longest_stall") for plain in plains)))
    await place.dismiss_plains()
    return longest
