"""Whether one seed and the scripted mind give one ledger, on the stepped clock.

`python -m benchmarks.speed.determinism RUN RUN` compares two runs that were already played, say before and after a
change that should alter nothing.
"""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.row import Row

Event = dict[str, Any]

FACTS = frozenset({
    "joined", "vitals", "experience", "position", "items", "contents", "block", "transfer", "ate", "slept", "hurt",
    "killed", "death", "tile", "surface", "mobs", "enclosure", "unreadable", "disconnected",
})  # fmt: skip
_BY_THE_WALL = ("wall", "started", "cpu_seconds")
_CONTEXT = 3


class Agreement(NamedTuple):
    """`equal` counts the events before the first that differs, and `total` those of the longer ledger."""

    equal: int
    total: int
    divergence: str | None


def play(folder: Path, hash_seed: int, options: Sequence[str]) -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-m", "colony", "run", "--speed", "max", "--no-dashboard", "--out", str(folder)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.Popen([*command, *options], env=environment, stdout=subprocess.DEVNULL)


def events_of(run: Path) -> list[Event]:
    """Without what is read from the wall clock."""
    lines = (run / "ledger.jsonl").read_bytes().splitlines()
    return [_timeless(json.loads(line)) for line in lines]


def _timeless(event: Event) -> Event:
    """A resume holds a manifest of its own."""
    kept = {key: value for key, value in event.items() if key not in _BY_THE_WALL}
    return kept | {"manifest": _timeless(kept["manifest"])} if "manifest" in kept else kept


def facts_of(events: list[Event]) -> list[Event]:
    """Without their line numbers, which other events shift."""
    return [event | {"seq": None, "cause": None} for event in events if event["kind"] in FACTS]


def compare(first: list[Event], second: list[Event]) -> Agreement:
    """Even the order of keys counts: a mind reads lists that are made from them."""
    total = max(len(first), len(second))
    for number, (one, other) in enumerate(itertools.zip_longest(map(json.dumps, first), map(json.dumps, second))):
        if one != other:
            one, other = one or "(no more events)", other or "(no more events)"
            column = next(n for n, (a, b) in enumerate(itertools.zip_longest(one, other)) if a != b)
            start = max(0, column - 100)
            lines = [f"  {json.dumps(event)[:200]}" for event in first[max(0, number - _CONTEXT) : number]]
            lines += [
                f"{sign} {text[:100]} ... {text[start : start + 300]}" for sign, text in (("-", one), ("+", other))
            ]
            return Agreement(number, total, "\n".join(lines))
    return Agreement(total, total, None)


def rows_of(runs: Sequence[Path]) -> list[Row]:
    ledgers, rows = [events_of(run) for run in runs], []
    for what, target, (first, *others) in (("facts", "100%", map(facts_of, ledgers)), ("events", "", ledgers)):
        worst = min((compare(first, other) for other in others), key=lambda each: each.equal / each.total)
        if worst.divergence:
            print(f"The {what} part after {worst.equal} of {worst.total}:\n{worst.divergence}")
        ours = f"{100 * worst.equal // worst.total}% of {worst.total:,} {what} equal in {len(runs)} runs"
        met = worst.divergence is None if target else None
        rows.append(Row(f"The same seed: {what}", ours, target, met, details=worst._asdict()))
    return rows


def measure(runs: int = 3, days: float = 1.0, bots: int = 10, seed: int = 1, scenario: str = "") -> list[Row]:
    """The first run has the machine to itself, and the others compete for it. Each hashes strings differently."""
    options = ["--seed", str(seed), "--days", str(days), "--bots", str(bots), *([scenario] if scenario else [])]
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(number)) for number in range(max(2, runs))]
        play(folders[0], 1, options).wait()
        for process in [play(folder, number, options) for number, folder in enumerate(folders[1:], 2)]:
            process.wait()
        for folder in folders:
            if (ending := events_of(folder)[-1]).get("why") not in ("completed", "goal_met", "all_dead"):
                raise RuntimeError(f"A run did not come to its end: {ending}")
        return rows_of(folders)


if __name__ == "__main__":
    played = [Path(run) for run in sys.argv[1:]]
    if len(played) < 2 or not all((run / "ledger.jsonl").is_file() for run in played):
        print("error: Give two or more folders that each hold a ledger.jsonl.", file=sys.stderr)
        sys.exit(2)
    results = rows_of(played)
    print("\n".join(row.ours for row in results))
    sys.exit(any(row.details["divergence"] for row in results))
