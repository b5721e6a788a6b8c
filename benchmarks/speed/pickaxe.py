"""Game time from joining with empty hands to holding a stone pickaxe, by the tools that a mind would call."""

import math
import re
import statistics
import sys

from benchmarks.speed.arena import arena
from benchmarks.speed.row import Row
from colony.resident import Resident
from primitives.outcome import Call, call

_TARGET_SECONDS = 90
_GIVE_UP_TICKS = 6000


def _next_call(have: dict[str, int]) -> Call:
    """Three logs are enough for a table and the wood of both pickaxes."""
    logs = sum(count for item, count in have.items() if item.endswith("_log"))
    if not have.get("wooden_pickaxe"):
        return call("collect", item="log", count=3 - logs) if logs < 3 else call("craft", item="wooden_pickaxe")
    stone = have.get("cobblestone", 0)
    return call("collect", item="cobblestone", count=3 - stone) if stone < 3 else call("craft", item="stone_pickaxe")


async def _work(resident: Resident, steps: bool) -> int:
    body, advice = resident.body, None
    began = body.senses.tick
    while not body.senses.inventory["stone_pickaxe"] and body.senses.tick - began < _GIVE_UP_TICKS:
        if await resident.react():
            continue
        view = await resident.view()
        acted = await resident.act(advice or _next_call(view.inventory), "benchmark", view=view)
        advice = None if acted.outcome.status == "done" else acted.outcome.next_step
        if steps:
            print(f"{acted.call}: {acted.outcome.status} in {acted.outcome.ticks}", *acted.outcome.log, sep="\n  ")
        if body.senses.tick == view.tick:
            await body.wait(10)
    return body.senses.tick - began


async def _seconds(seed: int, steps: bool) -> float:
    """Infinite, unless the server says that the pickaxe is there."""
    async with arena(seed, stepped=True) as place:
        resident = await place.resident("Ada")
        with resident.body.attended():
            ticks = await _work(resident, steps)
        held = re.match(r"Found 1\b", await place.console.run("clear Ada minecraft:stone_pickaxe 0"))
    seconds = ticks / 20 if held else math.inf
    print(f"seed {seed}: {seconds} s", file=sys.stderr)
    return seconds


async def measure(*, first_seed: int = 401, seeds: int = 10, steps: bool = False) -> list[Row]:
    times = {seed: await _seconds(seed, steps) for seed in range(first_seed, first_seed + seeds)}
    median = statistics.median(times.values())
    details = {"seconds": {seed: seconds if seconds < math.inf else None for seed, seconds in times.items()}}
    measure = f"Game time to a stone pickaxe, median of {seeds} seeds"
    return [Row(measure, f"{median:.1f} s", f"under {_TARGET_SECONDS} s", median < _TARGET_SECONDS, "none", details)]
