"""Plays every task of some MineCollab files with the scripted mind: the share done, and why any was not.

    python -m benchmarks.minecollab TASKS.json... [--seed 1] [--only TEXT] [--out DIR]

The files are Mindcraft's, from tasks/crafting_tasks in its repository. It tests the engine, and is no model's score.
"""

import argparse
import asyncio
import statistics
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import read_ledger
from colony.run.run import Run
from colony.run.setup import set_up
from colony.scenario.file import Scenario, read_scenario
from colony.scenario.minecollab.files import convert
from node_bridge.process.runtime import ensure_runtime
from primitives.base.words import counted, printable
from recipes import Match, load_book, whole_plan


async def play(scenario: Scenario, seed: int, folder: Path) -> dict[str, Any]:
    seeded = scenario.model_copy(update={"world": scenario.world.model_copy(update={"seed": seed})})
    return await Run(await set_up(seeded, folder, None), ensure_runtime(print), print).play()


def lacking(scenario: Scenario) -> Counter[str]:
    """What would have to be gathered if all the kits were pooled, by our recipe book."""
    pool = sum((Counter(each.kit) for each in scenario.residents), Counter[str]())
    goods = [each for goal in scenario.goals.values() for held in goal.holds for each in held.items.items()]
    plans = (whole_plan(load_book(), Match((item,)), count, pool) for item, count in goods)
    return sum((Counter(plan.missing) for plan in plans), Counter[str]())


def why_not(scenario: Scenario, summary: dict[str, Any], folder: Path) -> str:
    troubles, reasons = Counter[str](), Counter[str]()
    for event in read_ledger(folder, lambda line: line.kind in ("action", "decision")):
        if isinstance(event, events.Acted) and event.outcome.status in ("refused", "failed"):
            troubles[f"{event.call}: {event.outcome.code}"] += 1
        elif isinstance(event, events.Decided) and event.actor == scenario.residents[0].username:
            reasons[f"{event.call.tool} ({event.reason})"] += 1
    parts = [
        f"the kits lack {counted(lacks)}" if (lacks := lacking(scenario)) else "the kits suffice",
        *(f"{death['name']} died ({death['cause']})" for death in summary["deaths"]),
        *(f"mostly {reason}" for reason, _ in reasons.most_common(1)),
        *(f"{count} x {trouble}" for trouble, count in troubles.most_common(2)),
    ]
    return "; ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="play only the tasks with this in their file's name")
    parser.add_argument("--out", type=Path, help="a new folder, to keep the scenarios and the runs")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            rows = [
                _play_all(file, (asked.out or Path(scratch)) / f"{number}-{file.stem}", asked.seed, asked.only)
                for number, file in enumerate(asked.files, 1)
            ]
        except BadInput as wrong:
            parser.error(str(wrong))
    print("\n| File | Tasks | Done | Done, of those whose kits suffice | Median game seconds | False successes |")
    print("|---|---|---|---|---|---|", *rows, sep="\n")


def _play_all(file: Path, out: Path, seed: int, only: str) -> str:
    """A task that cannot be imported counts as not done."""
    conversion, seconds, counts = convert(file), [], Counter[str]()
    for name, why in conversion.refused.items():
        print(printable(f"NOT IMPORTED {name}: {why}"))
    for path in (each for each in conversion.write(out) if only in each.name):
        scenario, folder = read_scenario(path), out / path.stem
        summary = asyncio.run(play(scenario, seed, folder))
        met, suffice = summary["goal"]["met"], not lacking(scenario)
        seconds += [summary["game_seconds"]] * met
        counts.update(tasks=1, suffice=suffice, both=met and suffice, lies=summary["actions"]["false_successes"])
        outcome = f"{summary['game_seconds']:.0f} s" if met else why_not(scenario, summary, folder)
        print(f"{'done' if met else 'NOT DONE'} {path.stem}: {outcome}", flush=True)
    tasks, median = counts["tasks"] + len(conversion.refused), f"{statistics.median(seconds):.0f}" if seconds else ""
    done = f"{len(seconds)} ({len(seconds) / max(tasks, 1):.0%})"
    return f"| {file.name} | {tasks} | {done} | {counts['both']} of {counts['suffice']} | {median} | {counts['lies']} |"


if __name__ == "__main__":
    main()
