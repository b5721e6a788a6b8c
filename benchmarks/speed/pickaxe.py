"""Game time from joining with empty hands to holding a stone pickaxe, by the tools that a mind would call.

Nothing was tuned on the default seeds. Ours plays on the stepped clock, and follows the next step of a call that fails.
The baseline is a script on the real clock. A bot with no pickaxe after 120 s counts as the slowest.
"""

import asyncio
import math
import re
import statistics
from collections import Counter

from benchmarks.speed.arena import Arena, arena
from benchmarks.speed.row import Row
from colony.resident.resident import Resident
from primitives.base.outcome import Call, call

_TARGET_SECONDS = 90
_GIVE_UP_SECONDS = 120
# The baseline plays in real time, so several of its worlds run side by side.
_AT_ONCE = 5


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
    while not body.senses.inventory["stone_pickaxe"] and body.senses.tick - began < 20 * _GIVE_UP_SECONDS:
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


async def _confirmed(place: Arena, side: str, ticks: int) -> float:
    """The seconds; infinite unless the server says that the pickaxe is there."""
    held = re.match(r"Found 1\b", await place.console.run("clear Ada minecraft:stone_pickaxe 0"))
    seconds = ticks / 20 if held else math.inf
    print(f"seed {place.world.settings.seed}, {side}: {seconds} s")
    return seconds


async def _ours(seed: int, steps: bool) -> float:
    async with arena(seed, stepped=True) as place:
        resident = await place.resident("Ada")
        with resident.body.attended():
            ticks = await _work(resident, steps)
        return await _confirmed(place, "ours", ticks)


async def _plain(seed: int, turn: asyncio.Semaphore) -> tuple[float, list[str]]:
    async with turn, arena(seed) as place:
        plain = await place.plain("Ada")
        await place.until_loaded(await plain.ask("position"))
        logs = [name for name in place.state.book.blocks if name.endswith("_log")]
        try:
            async with asyncio.timeout(_GIVE_UP_SECONDS + 10):
                ticks, errors = await plain.ask("stone_pickaxe", logs, _GIVE_UP_SECONDS)
        except TimeoutError:
            return math.inf, ["a call did not return"]
        return await _confirmed(place, "plain", ticks), errors


def _words(times: list[float]) -> str:
    median, failed = statistics.median(times), times.count(math.inf)
    return (f"{median:.1f} s" if median < math.inf else "no median") + (f", {failed} failed" if failed else "")


async def measure(*, first_seed: int = 401, seeds: int = 10, baseline: bool = True, steps: bool = False) -> list[Row]:
    numbers, turn = range(first_seed, first_seed + seeds), asyncio.Semaphore(_AT_ONCE)
    ours = [await _ours(seed, steps) for seed in numbers]
    plain = await asyncio.gather(*(_plain(seed, turn) for seed in numbers if baseline))
    theirs = [seconds for seconds, _ in plain]
    details = {
        "first_seed": first_seed,
        "our_seconds": [seconds if seconds < math.inf else None for seconds in ours],
        "plain_seconds": [seconds if seconds < math.inf else None for seconds in theirs],
        "plain_errors": Counter(error for _, errors in plain for error in errors),
    }
    measure, met = f"Game time to a stone pickaxe, median of {seeds} seeds", statistics.median(ours) < _TARGET_SECONDS
    return [Row(measure, _words(ours), f"under {_TARGET_SECONDS} s", met, _words(theirs) if theirs else "", details)]
