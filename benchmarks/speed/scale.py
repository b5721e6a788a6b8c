"""Scripted colonies of 10 to 100 residents on the real clock: whether the ticks keep up, and what they cost.

The window begins ten seconds after the last has joined, by day, with the dashboard served. Ticks are counted in the
world and in each bot's physics. Memory is the highest PSS of Python and every Node process, the world's included.
"""

import itertools
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from benchmarks.speed.row import Row, figure
from benchmarks.speed.usage import cpu_seconds, pss_megabytes, tree

_LEAST_RATE = 19.8
"""What counts as 20 ticks a second: a window's two ends are each uncertain by a few ticks."""
_MOST_MEGABYTES = 3000
_LEAST_WORKING = 0.9
_WARM_UP_SECONDS = 10
_SAMPLE_SECONDS = 15
_LOGIN_SECONDS = 600


@dataclass(frozen=True)
class Trial:
    residents: int
    login_seconds: float
    world_ticks_per_second: float
    physics_ticks_per_second: float
    """For each living resident."""
    disconnections: int
    deaths: int
    working: float
    """The share that dug, placed or gained something within the window."""
    actions: dict[str, int]
    """Those that ended within the window, waits aside, by status."""
    false_successes: int
    cores: dict[str, float]
    """CPU seconds a second, by process."""
    megabytes: dict[str, float]
    """PSS by process, at the sample whose sum was highest."""

    @property
    def all_cores(self) -> float:
        return sum(self.cores.values())

    @property
    def all_megabytes(self) -> float:
        return sum(self.megabytes.values())


def _start(scratch: Path, residents: int, seed: int) -> "subprocess.Popen[bytes]":
    """The command as a user types it. Only its Node is wrapped, since the environment does not reach that."""
    preload = shlex.quote(f"--require {json.dumps(str(Path(__file__).with_name('tick_probe.js')))}")
    node = scratch / "node"
    node.write_text(f'#!/bin/sh\nNODE_OPTIONS={preload} exec {shlex.quote(os.environ.get("NODE_BIN", "node"))} "$@"\n')
    node.chmod(0o700)
    options = ["--bots", str(residents), "--seed", str(seed), "--speed", "1", "--out", str(scratch / "run"), "--json"]
    command = [sys.executable, "-m", "colony", "run", *options]
    return subprocess.Popen(command, env=os.environ | {"NODE_BIN": str(node)}, stdout=subprocess.DEVNULL)


def _await_work(run: "subprocess.Popen[bytes]", ledger: Path) -> float:
    began = time.monotonic()
    while not (ledger.exists() and b'"kind":"decision"' in ledger.read_bytes()):
        if run.poll() is not None or time.monotonic() - began > _LOGIN_SECONDS:
            raise RuntimeError("The colony did not get to work.")
        time.sleep(0.5)
    return time.monotonic() - began


def _probes(folder: Path) -> dict[str, list[dict[str, float]]]:
    """By shard."""
    lines = {log.stem: log.read_text().splitlines() for log in sorted(folder.glob("*.log"))}
    probes = {name: [json.loads(line[6:]) for line in log if line.startswith("probe ")] for name, log in lines.items()}
    return {name: found for name, found in probes.items() if found}


def _rate(probes: list[dict[str, float]], count: str) -> float:
    first, last = probes
    return (last[count] - first[count]) / (last["seconds"] - first["seconds"])


def _worked(event: dict[str, Any]) -> bool:
    gained = event["kind"] == "items" and any(change > 0 for change in event["changes"].values())
    return gained or (event["kind"] == "block" and event["actor"] is not None)


def _trial(scratch: Path, residents: int, seconds: float, seed: int) -> Trial:
    folder, run = scratch / "run", _start(scratch, residents, seed)
    ledger = folder / "ledger.jsonl"
    try:
        login_seconds = _await_work(run, ledger)
        time.sleep(_WARM_UP_SECONDS)
        processes = {process.pid: process for process in tree(run.pid)}

        def mark() -> tuple[float, int, dict[int, float]]:
            for process in processes.values():
                if any(word.endswith("shard.js") for word in process.cmdline()):
                    process.send_signal(signal.SIGUSR2)
            used = {pid: cpu_seconds([process]) for pid, process in processes.items()}
            return time.monotonic(), ledger.read_bytes().count(b"\n"), used

        began, first_line, cpu_before = mark()
        samples = []
        while (left := began + seconds - time.monotonic()) > 0:
            time.sleep(min(left, _SAMPLE_SECONDS))
            samples.append({pid: pss_megabytes([process]) for pid, process in processes.items()})
        ended, last_line, cpu_after = mark()
    finally:
        run.send_signal(signal.SIGINT)
        try:
            run.wait(120)
        finally:
            run.kill()

    summary, probes = json.loads((folder / "summary.json").read_text()), _probes(folder)
    names = {run.pid: "python"} | {int(found[0]["pid"]): name for name, found in probes.items()}
    window = [json.loads(line) for line in ledger.read_bytes().splitlines()[first_line:last_line]]
    acted = (event for event in window if event["kind"] == "action" and event["call"]["tool"] != "wait")

    def by_name(figures: dict[int, float]) -> dict[str, float]:
        rest = sum(amount for pid, amount in figures.items() if pid not in names)
        return {name: figures[pid] for pid, name in names.items()} | {"host": rest}

    return Trial(
        residents=residents,
        login_seconds=login_seconds,
        world_ticks_per_second=_rate(probes["world"], "world"),
        physics_ticks_per_second=sum(_rate(found, "physics") for found in probes.values()) / max(1, summary["alive"]),
        disconnections=summary["disconnections"],
        deaths=len(summary["deaths"]),
        working=len({event["actor"] for event in window if _worked(event)}) / residents,
        actions=dict(Counter(event["outcome"]["status"] for event in acted)),
        false_successes=summary["actions"]["false_successes"],
        cores=by_name({pid: (cpu_after[pid] - cpu_before[pid]) / (ended - began) for pid in processes}),
        megabytes=by_name(max(samples, key=lambda sample: sum(sample.values()))),
    )


def _row(trial: Trial, judged: bool) -> Row:
    slowest = min(trial.world_ticks_per_second, trial.physics_ticks_per_second)
    sound = trial.disconnections == 0 and trial.working >= _LEAST_WORKING
    return Row(
        f"{trial.residents} residents at speed 1",
        f"{trial.world_ticks_per_second:.1f} ticks a second (physics {trial.physics_ticks_per_second:.1f}), "
        f"{trial.disconnections} disconnected, {trial.working:.0%} working, {figure(trial.all_megabytes)} MB, "
        f"{trial.all_cores:.2f} cores",
        "20 ticks a second, none disconnected, under 3 GB" if judged else "",
        (sound and slowest >= _LEAST_RATE and trial.all_megabytes < _MOST_MEGABYTES) if judged else None,
        details=asdict(trial),
    )


def _growth(what: str, unit: str, each: dict[int, float]) -> Row:
    """A large fixed cost can hide a square, so the cost of each further resident is given too."""
    sizes = sorted(each)
    further = {
        f"{few} to {many}": (many * each[many] - few * each[few]) / (many - few)
        for few, many in itertools.pairwise(sizes)
    }
    return Row(
        f"{what} for each of {', '.join(map(str, sizes))} residents",
        f"{', '.join(figure(each[size]) for size in sizes)} {unit}",
        "no more than linear",
        all(each[size] <= each[sizes[0]] for size in sizes),
        details={"each_further_resident": further},
    )


def measure(*, sizes: str = "10+25+50+100", seconds: float = 60.0, seed: int = 1, keep: str = "") -> list[Row]:
    """With `keep`, the runs are left in that folder."""
    trials = []
    for residents in sorted(map(int, sizes.split("+"))):
        with tempfile.TemporaryDirectory() as temporary:
            scratch = Path(keep or temporary, str(residents)).absolute()
            scratch.mkdir(parents=True)
            trials.append(_trial(scratch, residents, seconds, seed))
    rows = [_row(trial, trial.residents == 100) for trial in trials]
    if len(trials) > 1:
        # By the tick, or a colony that falls behind would look cheap.
        cpu = {t.residents: 20_000 * t.all_cores / t.world_ticks_per_second / t.residents for t in trials}
        rows.append(_growth("CPU", "ms a game second", cpu))
        rows.append(_growth("Memory", "MB", {t.residents: t.all_megabytes / t.residents for t in trials}))
    return rows
