"""Memory and CPU of many bots that have loaded the same chunks and walked to the same places.

The figure is the PSS after 20 s. Ours are whole residents, but write no ledger to disk and serve no dashboard.
"""

import asyncio
import math
import random
import time
from collections.abc import Awaitable, Callable

import psutil

from benchmarks.speed.arena import SPAWN, Arena, arena
from benchmarks.speed.row import Row, ratio_row
from benchmarks.speed.usage import Meter, pss_megabytes
from node_bridge.types import Cell
from primitives.base.outcome import call

_WALK_SECONDS = 20
_AT_ONCE = 3


async def measure(*, bots: int = 30, seed: int = 1, baseline: bool = True) -> list[Row]:
    async with arena(seed) as place:
        chance = random.Random(seed)
        start = await place.ground(chance, SPAWN, 0, 24)
        goals = [await place.ground(chance, start, 20, 40) for _ in range(bots)]
        ours = await _ours(place, start, goals)
        if not baseline:
            return [Row(f"Memory for {bots} bots", f"{ours['megabytes']:.0f} MB", details=ours)]
        # One side at a time, so that neither shares the pages of Node's program with the other.
        await place.dismiss_residents()
        await place.console.run("time set 0")
        plain = await _plain(place, start, goals)
    return [
        ratio_row(
            f"Memory for {bots} bots", ours["megabytes"], plain["megabytes"], "MB", 10, our_side=ours, plain_side=plain
        ),
        ratio_row("CPU for one of them, walking and then standing", ours["cpu"], plain["cpu"], "ms a second", None),
    ]


async def _ours(place: Arena, start: Cell, goals: list[Cell]) -> dict:
    residents = [await place.resident(f"Ours{number}") for number in range(len(goals))]

    async def walk(number: int) -> Cell:
        resident, (x, y, z) = residents[number], goals[number]
        stopping = asyncio.get_running_loop().call_later(_WALK_SECONDS, resident.halt)
        await resident.act(call("go_to", x=x, y=y, z=z), "benchmark", view=await resident.view())
        stopping.cancel()
        return resident.body.senses.cell

    await place.meet(start)
    return await _walked(place.our_processes, walk, goals)


async def _plain(place: Arena, start: Cell, goals: list[Cell]) -> dict:
    starting = asyncio.Semaphore(_AT_ONCE)

    async def join(number: int):
        async with starting:
            return await place.plain(f"Plain{number}")

    plains = await asyncio.gather(*map(join, range(len(goals))))

    async def walk(number: int) -> Cell:
        await plains[number].ask("set_goal", goals[number])
        await asyncio.sleep(_WALK_SECONDS)
        return await plains[number].ask("position")

    await place.meet(start)
    return await _walked([process for plain in plains for process in plain.processes], walk, goals)


async def _walked(processes: list[psutil.Process], walk: Callable[[int], Awaitable[Cell]], goals: list[Cell]) -> dict:
    meter, began = Meter(processes), time.monotonic()
    with meter:
        *ends, _ = await asyncio.gather(*map(walk, range(len(goals))), asyncio.sleep(_WALK_SECONDS))
    seconds = time.monotonic() - began
    pythons = [process for process in processes if "python" in process.name()]
    return {
        "megabytes": pss_megabytes(processes),
        "python_megabytes": pss_megabytes(pythons),
        "processes": len(processes),
        "cpu": meter.mean / seconds / len(goals),
        "arrived": sum(math.dist(end, goal) <= 2 for end, goal in zip(ends, goals, strict=True)),
    }
