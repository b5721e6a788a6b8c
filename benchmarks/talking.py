"""Plays the scenarios that need talk with the scripted mind, and with its silent version.

python -m benchmarks.talking [--seeds 1 2 3 4 5]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SCENARIOS = ("vaults", "collapse")
MINDS = ("scripted", "silent")


def play(scenario: str, mind: str, seed: int, folder: Path) -> dict[str, Any]:
    command = ["run", scenario, "--mind", mind, "--seed", str(seed), "--out", str(folder), "--json"]
    done = subprocess.run([sys.executable, "-m", "colony", *command], capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    return dict(json.loads(done.stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    seeds = parser.parse_args().seeds
    print("| Scenario | Mind | Goal met | Game seconds | Deaths | False successes |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for scenario in SCENARIOS:
            for mind in MINDS:
                runs = [play(scenario, mind, seed, Path(folder, f"{scenario}-{mind}-{seed}")) for seed in seeds]
                met, seconds = sum(run["ended"] == "goal_met" for run in runs), [run["game_seconds"] for run in runs]
                deaths = sum(len(run["deaths"]) for run in runs)
                lies = sum(run["actions"]["false_successes"] for run in runs)
                span = f"{min(seconds):.0f} to {max(seconds):.0f}"
                print(f"| `{scenario}` | {mind} | {met} of {len(runs)} | {span} | {deaths} | {lies} |", flush=True)


if __name__ == "__main__":
    main()
