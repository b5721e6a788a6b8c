"""Whether the scripted colony outlives its founders in the `generations` scenario.

python -m benchmarks.generations --seeds 201-205
"""

import argparse
import json
from pathlib import Path

from benchmarks.seeds import parser_for, play_all
from colony import ScriptedMind, read_ledger, run_colony
from colony.scenario.founders import founders
from node_bridge.bot.senses import DAY

FOUNDERS = founders(10)


def judge(folder: Path) -> dict:
    summary = json.loads((folder / "summary.json").read_text())
    of_age = {death["name"] for death in summary["deaths"] if death["cause"] == "old_age"}
    time, first, bred = 0, {}, 0
    for event in read_ledger(folder, "position", "born", "wrote", "read", "bred"):
        bred += event.kind == "bred"
        if event.kind == "position":
            time = max(time, event.time)
        else:
            first.setdefault(f"generation {event.generation}" if event.kind == "born" else event.kind, time // DAY + 1)
    return {
        **{key: summary[key] for key in ("seed", "stage", "missing", "alive")},
        "births": len(summary["births"]),
        "founders_dead_of_age": len(of_age.intersection(FOUNDERS)),
        "other_deaths": [death["cause"] for death in summary["deaths"] if death["name"] not in of_age],
        "animals_bred": bred,
        "first_on_day": first,
        **{key: summary["actions"][key] for key in ("total", "engine_faults", "false_successes")},
    }


def play(seed: int, folder: Path, _options: argparse.Namespace) -> None:
    run_colony({name: ScriptedMind() for name in FOUNDERS}, scenario="generations", seed=seed, out=folder)


def main() -> None:
    runs = play_all(parser_for(__doc__, "201-205").parse_args(), play, judge)
    lasting = [run for run in runs if run["stage"] == 7 and run["alive"]]
    print(f"Stage 7 with the colony alive: {len(lasting)} of {len(runs)}")
    print(f"And every founder dead of age: {sum(run['founders_dead_of_age'] == len(FOUNDERS) for run in lasting)}")
    print(f"False successes: {sum(run['false_successes'] for run in runs)}")


if __name__ == "__main__":
    main()
