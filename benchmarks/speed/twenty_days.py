"""A long scripted run on the stepped clock: whether memory and the cost of a tick level off, and nothing piles up.

The last quarter of the days is compared with the second. The world's edits, its animals and the map grow by design for
as long as residents dig and explore. A dashboard is a process of its own, and is not measured.
"""

import asyncio
import gc
import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.speed.row import Row, figure
from colony.ledger import events
from colony.run.gc_tuning import collecting_seldom
from colony.run.run import Run
from colony.run.setup import set_up
from colony.scenario.file import Founder, Scenario, WorldChoice
from colony.scenario.founders import founders
from node_bridge.bot.senses import DAY
from node_bridge.errors import BridgeError
from node_bridge.process.runtime import ensure_runtime
from node_bridge.process.shard import Shard

Sample = dict[str, float]

_EVERY_TICKS = 2000
_LEAST_SAMPLES = 3
_MEMORY = {
    "heap": "Shard's heap after GC, MB",
    "rss": "Shard's RSS, MB",
    "py_rss": "Python's RSS, MB",
    "py_objects": "Python's objects, thousands",
}
_COUNTS = ("bot_listeners", "server_listeners", "process_listeners", "timers_per_bot")
_SHOWN = (*_MEMORY, "buffers", "tasks", "entities", "chunks", "loaded_chunks", "edits", "bot_entities", "bot_chunks")
_MEMORY_RISE, _CPU_RISE = 0.10, 0.25


class Sampler:
    """Reads the ledger, and takes a sample every so many ticks. Its own CPU time is left out."""

    def __init__(self) -> None:
        self.samples: list[Sample] = []
        self.due = asyncio.Event()
        self._tick = self._time = self._asked_at = self._last_tick = 0
        self._last_cpu = 0.0

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Whereabouts):
            self._tick, self._time = event.tick, event.time
            if event.tick >= self._asked_at + _EVERY_TICKS:
                self._asked_at = event.tick
                self.due.set()

    async def keep_on(self, run: Run) -> None:
        await self.due.wait()
        (shard,) = (each for each in gc.get_objects() if isinstance(each, Shard))
        print(*(f"{name:>6}" for name in ("day", "alive", "ms/tick", *_SHOWN, *_COUNTS)))
        while await self.due.wait():
            self.due.clear()
            try:
                sample = await self._take(shard, run)
            except BridgeError:  # The run is ending.
                return
            if self.samples and int(sample["day"]) > int(self.samples[-1]["day"]):
                self.print_last_day()
            self.samples.append(sample)

    async def _take(self, shard: Shard, run: Run) -> Sample:
        # Sent together, so that no tick passes between them.
        before, counted, after = await asyncio.gather(*map(shard.call, ("cpu_seconds", "census", "cpu_seconds")))
        cpu = before + time.process_time() - self._last_cpu
        run.tally.scorer.result()  # As the terminal's display would.
        sample = counted | {name: counted[name] / 1e6 for name in ("rss", "heap", "buffers")}
        sample |= {
            "day": self._time / DAY,
            "alive": len(run.tally.living),
            "ticks": self._tick - self._last_tick,
            "cpu_ms": 1000 * cpu,
            "py_rss": psutil.Process().memory_info().rss / 1e6,
            "py_objects": sys.getallocatedblocks() / 1000,
            "tasks": len(asyncio.all_tasks()),
            "timers_per_bot": counted["timers"] / max(1, counted["bots"]),
        }
        self._last_tick, self._last_cpu = self._tick, after + time.process_time()
        return sample

    def print_last_day(self) -> None:
        day = [sample for sample in self.samples if int(sample["day"]) == int(self.samples[-1]["day"])]
        cells = {"day": int(day[0]["day"]) + 1, "alive": day[-1]["alive"], "ms/tick": _ms_a_tick(day)}
        cells |= {name: _median(day, name) for name in (*_SHOWN, *_COUNTS)}
        print(*(figure(value).rjust(max(6, len(name))) for name, value in cells.items()), flush=True)


def _median(samples: list[Sample], name: str) -> float:
    return statistics.median(sample[name] for sample in samples)


def _ms_a_tick(samples: list[Sample], *, each: bool = False) -> float:
    ticks = sum(sample["ticks"] * (max(1, sample["alive"]) if each else 1) for sample in samples)
    return sum(sample["cpu_ms"] for sample in samples) / ticks


def _edits_a_day(samples: list[Sample]) -> float:
    return DAY * (samples[-1]["edits"] - samples[0]["edits"]) / sum(sample["ticks"] for sample in samples[1:])


def _as_if_nobody_died(samples: list[Sample]) -> list[Sample]:
    """What memory fell by across a death is added to all later samples, or the dead would hide a leak."""
    freed, adjusted = dict.fromkeys(_MEMORY, 0.0), samples[:1]
    for before, after in itertools.pairwise(samples):
        if after["bots"] < before["bots"]:
            freed = {name: freed[name] + max(0, before[name] - after[name]) for name in _MEMORY}
        adjusted.append(after | {name: after[name] + freed[name] for name in _MEMORY})
    return adjusted


def _levels_off(what: str, early: float, late: float, most: float, **details: object) -> Row:
    rise = late / early - 1
    ours = f"{figure(early)} to {figure(late)} ({rise:+.0%})"
    return Row(what, ours, f"at most {most:+.0%}", rise <= most, details=details)


def judge(samples: list[Sample], days: float) -> list[Row]:
    """The last quarter of the days against the second. The first is spent warming up and settling in."""
    samples = _as_if_nobody_died(samples)
    early = [sample for sample in samples if days / 4 <= sample["day"] < days / 2]
    late = [sample for sample in samples if sample["day"] >= 3 * days / 4]
    title = f"Days {3 * days / 4:g} to {days:g} against {days / 4:g} to {days / 2:g}"
    if min(len(early), len(late)) < _LEAST_SAMPLES:
        return [Row(title, f"not measured: {len(late)} samples against {len(early)}", met=False)]
    alive = early[0]["alive"], late[-1]["alive"]
    context = {name: [_median(early, name), _median(late, name)] for name in _SHOWN if name not in _MEMORY}
    rows = [Row(title, f"{alive[1]} alive of {alive[0]}", "at least half", 2 * alive[1] >= alive[0], details=context)]
    # A colony that has run out of work would level off whatever it leaks.
    was, now = _edits_a_day(early), _edits_a_day(late)
    rows.append(Row("Cells changed in 24,000 ticks", f"{was:,.0f} to {now:,.0f}", "at least half", 2 * now >= was > 0))
    for name, what in _MEMORY.items():
        rows.append(_levels_off(what, _median(early, name), _median(late, name), _MEMORY_RISE))
    each, whole = ([_ms_a_tick(part, each=each) for part in (early, late)] for each in (True, False))
    rows.append(_levels_off("CPU a tick and living resident, ms", each[0], each[1], _CPU_RISE, whole_colony=whole))
    counts = {name: (_median(early, name), _median(late, name)) for name in _COUNTS}
    grown = [f"{name} {was:g} to {now:g}" for name, (was, now) in counts.items() if now > was]
    ours = ", ".join(grown) or "no more"
    return [*rows, Row("Listeners and timers", ours, "no more", not grown, details=dict(counts))]


async def measure(*, days: float = 20.0, bots: int = 10, seed: int = 1, keep: str = "") -> list[Row]:
    """With `keep`, the run and `samples.json` are left in that folder."""
    residents = [Founder(name=name) for name in founders(bots)]
    scenario = Scenario(days=days, world=WorldChoice(seed=seed), residents=residents)
    sampler = Sampler()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(keep or scratch)
        run = Run(await set_up(scenario, folder, None), ensure_runtime(print), print, readers=[sampler.add])
        sampling = asyncio.create_task(sampler.keep_on(run))
        sampling.add_done_callback(lambda task: task.cancelled() or not task.exception() or run.end("crashed"))
        with collecting_seldom():
            summary = await run.play()
        if not sampling.cancel():
            sampling.result()
        (folder / "samples.json").write_text(json.dumps(sampler.samples))
    if sampler.samples:
        sampler.print_last_day()
    facts = {key: summary[key] for key in ("game_seconds", "cpu_seconds", "stage", "actions", "disconnections")}
    ending = Row(f"{days:g} game days", summary["ended"], "completed", summary["ended"] == "completed", details=facts)
    return [ending, *judge(sampler.samples, days)]
