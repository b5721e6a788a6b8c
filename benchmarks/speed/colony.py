"""The whole scripted colony at `--speed max`: the wall time of the command, from its start to its exit."""

import json
import subprocess
import sys
import tempfile
import time

from benchmarks.speed.row import Row

_DAY_SECONDS = 1200
_TIMES = 10


def measure(*, bots: int = 10, days: float = 2.0, seed: int = 1) -> list[Row]:
    """A night slept through counts towards the days and takes no ticks, so the ticks that ran are judged too."""
    options = ["--bots", str(bots), "--days", str(days), "--seed", str(seed), "--speed", "max", "--json"]
    with tempfile.TemporaryDirectory() as scratch:
        began = time.monotonic()
        command = [sys.executable, "-m", "colony", "run", *options, "--out", f"{scratch}/run"]
        summary = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        wall = time.monotonic() - began
    if summary["ended"] != "completed":
        return [
            Row(f"{bots} bots for {days:g} game days", f"not measured: the run ended {summary['ended']}", met=False)
        ]
    allowed, ticked = days * _DAY_SECONDS / _TIMES, summary["game_seconds"] / wall
    details = {key: summary[key] for key in ("game_seconds", "cpu_seconds", "alive", "stage", "score", "actions")}
    return [
        Row(
            f"{bots} bots for {days:g} game days at speed max",
            f"{wall:.0f} s",
            f"{allowed:.0f} s",
            wall <= allowed,
            details={"wall_seconds": wall, **details},
        ),
        Row("Game seconds ticked in each of those", f"{ticked:.1f}", f"{_TIMES}", ticked >= _TIMES),
    ]
