"""Whether the scripted colony outlives its founders in the `generations` scenario.

python -m benchmarks.generations --seeds 201-205
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from colony import ScriptedMind, read_ledger, run_colony
from colony.ledger.file import new_run_folder
from colony.scenario.founders import founders

FOUNDERS = founders(10)
DAY = 24000


def judge(folder: Path) -> dict:
    summary = json.loads((folder / "summary.json").read_text())
    of_age = {death["name"] for death in summary["deaths"] if death["cause"] == "old_age"}
    time, first = 0, {}
    for event in read_ledger(folder, "position", "born", "wrote", "read"):
        if event.kind == "position":
            time = max(time, event.time)
        else:
            first.setdefault(f"generation {event.generation}" if event.kind == "born" else event.kind, time // DAY + 1)
    return {
        **{key: summary[key] for key in ("seed", "stage", "missing", "alive")},
        "births": len(summary["births"]),
        "founders_dead_of_age": len(of_age.intersection(FOUNDERS)),
        "other_deaths": [death["cause"] for death in summary["deaths"] if death["name"] not in of_age],
        "first_on_day": first,
        "false_successes": summary["actions"]["false_successes"],
    }


def play(seed: int, out: Path) -> dict:
    folder = out / f"seed-{seed}"
    if not (folder / "summary.json").exists():
        run_colony({name: ScriptedMind() for name in FOUNDERS}, scenario="generations", seed=seed, out=folder)
    print(json.dumps(figures := judge(folder)), flush=True)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", default="201-205", help="FIRST-LAST")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--out", type=Path, default=None, help="finished runs in it are read, not run again")
    options = parser.parse_args()
    first, _, last = options.seeds.partition("-")
    seeds, out = range(int(first), int(last or first) + 1), options.out or new_run_folder()
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        runs = [job.result() for job in [pool.submit(play, seed, out) for seed in seeds]]
    lasting = [run for run in runs if run["stage"] == 7 and run["alive"]]
    print(f"Stage 7 with the colony alive: {len(lasting)} of {len(runs)}")
    print(f"And every founder dead of age: {sum(run['founders_dead_of_age'] == len(FOUNDERS) for run in lasting)}")
    print(f"False successes: {sum(run['false_successes'] for run in runs)}")


if __name__ == "__main__":
    main()
