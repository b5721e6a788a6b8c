"""The search for a rare block within 64, against Mineflayer's `findBlocks`."""

import asyncio
import itertools
import random
import time

from benchmarks.speed.arena import SPAWN, arena
from benchmarks.speed.row import Row, ratio_row
from benchmarks.speed.usage import Meter

_RADIUS = 64
_RARE = "gold_block"
_WARM_UP = 300


class _Tally:
    def __init__(self, ours: Meter, plain: Meter) -> None:
        self.ours, self.plain = ours, plain
        self.waits = {"ours": 0.0, "plain": 0.0}
        self.right = {"ours": 0, "plain": 0}

    def row(self, measure: str, empty: Meter) -> Row:
        searches = len(self.ours.milliseconds)
        waited = {side: 1000 * seconds / searches for side, seconds in self.waits.items()}
        details = {"searches": searches, "right": self.right, "wall_ms": waited, "our_empty_call_ms": empty.mean}
        return ratio_row(measure, self.ours.mean, self.plain.mean, "ms", 100, **details)


async def measure(*, places: int = 4, each: int = 5, seed: int = 1) -> list[Row]:
    async with arena(seed) as place:
        resident, plain = await asyncio.gather(place.resident("Ours"), place.plain("Plain"))
        chance = random.Random(seed)
        present, absent = (_Tally(Meter(place.our_processes), Meter(plain.processes)) for _ in range(2))
        empty = Meter(place.our_processes)

        async def ours() -> tuple | None:
            found = await resident.body.find([_RARE], _RADIUS, height=_RADIUS, each=1)
            return found[0].cell if found else None

        async def theirs() -> tuple | None:
            found = await plain.ask("find", [_RARE], _RADIUS)
            return found and tuple(found)

        async def both(tally: _Tally, truth: tuple | None) -> None:
            await asyncio.sleep(0.3)
            for side, meter, search in (("ours", tally.ours, ours), ("plain", tally.plain, theirs)):
                began = time.perf_counter()
                with meter:
                    answer = await search()
                tally.waits[side] += time.perf_counter() - began
                tally.right[side] += answer == truth

        for number in range(places):
            await place.meet(here := await place.ground(chance, SPAWN, 0, 96))
            if number == 0:
                await theirs()
                for name in itertools.islice(itertools.cycle((_RARE, "oak_log", "water")), _WARM_UP):
                    await resident.body.find([name], _RADIUS, height=_RADIUS, each=1)
            for _ in range(each):
                await asyncio.sleep(0.3)
                with empty:
                    await (await place.layout.for_bot(0)).call("pid")
                await both(absent, None)
                # Ours passes over what is buried, so the block lies in the open, where both must find it.
                cell = await place.ground(chance, here, 8, 56)
                await place.console.run("setblock {} {} {} {}".format(*cell, _RARE))
                await both(present, cell)
                await place.console.run("setblock {} {} {} air".format(*cell))
    return [present.row("Search for a rare block within 64", empty), absent.row("The same, where there is none", empty)]
