"""The search for a rare block within 64, against Mineflayer's `findBlocks`.

A gold block lies 8 to 56 blocks off, or nowhere. Most of our figure is the cost of any call across the bridge.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from statistics import fmean
from typing import NamedTuple

from benchmarks.speed.arena import SPAWN, arena
from benchmarks.speed.row import Row, ratio_row
from benchmarks.speed.usage import Meter

_RADIUS = 64
_RARE = "gold_block"
_WARM_UP = 100
# For the server's news to arrive. Each search so begins with cold caches.
_REST = 0.15


class _Search(NamedTuple):
    right: bool
    cpu_ms: float
    wall_ms: float


def _row(measure: str, pairs: list[tuple[_Search, _Search]], empty: Meter) -> Row:
    """A search that overlooks the block takes longest, so the ratio is of those that both sides got right."""
    ours, plain = zip(*(pair for pair in pairs if all(search.right for search in pair)), strict=True)
    details = {
        "searches": len(pairs),
        "right": {"ours": sum(pair[0].right for pair in pairs), "plain": sum(pair[1].right for pair in pairs)},
        "wall_ms": {"ours": fmean(s.wall_ms for s in ours), "plain": fmean(s.wall_ms for s in plain)},
        "our_empty_call_ms": empty.mean,
    }
    return ratio_row(measure, fmean(s.cpu_ms for s in ours), fmean(s.cpu_ms for s in plain), "ms", 100, **details)


async def measure(*, places: int = 4, each: int = 5, seed: int = 1) -> list[Row]:
    async with arena(seed) as place:
        resident, plain = await asyncio.gather(place.resident("Ours"), place.plain("Plain"))
        chance, shard, empty = random.Random(seed), await place.layout.for_bot(0), Meter(place.our_processes)
        present, absent = [], []

        async def ours(name: str = _RARE) -> list[int] | None:
            found = await resident.body.find([name], _RADIUS, height=_RADIUS, each=1)
            return list(found[0].cell) if found else None

        async def theirs() -> list[int] | None:
            return await plain.ask("find", [_RARE], _RADIUS)

        async def timed(search: Callable[[], Awaitable[object]], meter: Meter, truth: object) -> _Search:
            await asyncio.sleep(_REST)
            began = time.perf_counter()
            with meter:
                answer = await search()
            return _Search(answer == truth, meter.mean, 1000 * (time.perf_counter() - began))

        async def both(truth: list[int] | None) -> tuple[_Search, _Search]:
            first = await timed(ours, Meter(place.our_processes), truth)
            return first, await timed(theirs, Meter(plain.processes), truth)

        for number in range(places):
            await place.meet(here := await place.ground(chance, SPAWN, 0, 96))
            if number == 0:
                await theirs()
                for name in (_RARE, "oak_log", "water") * _WARM_UP:
                    await ours(name)
            for _ in range(each):
                await timed(lambda: shard.call("pid"), empty, None)
                absent.append(await both(None))
                # Ours passes over what is buried, so the block lies in the open, where both should find it.
                cell = await place.ground(chance, here, 8, 56)
                await place.console.run("setblock {} {} {} {}".format(*cell, _RARE))
                present.append(await both(list(cell)))
                await place.console.run("setblock {} {} {} air".format(*cell))
    return [
        _row("Search for a rare block within 64", present, empty),
        _row("The same, where there is none", absent, empty),
    ]
