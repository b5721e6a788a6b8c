"""Two loopback endpoints of different skill and the control, five seeds each, on a Dask cluster that loses a worker.

Run `python -m benchmarks.dask_plan [FOLDER]`. The folder, if named, must be new, and is kept.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.stand_ins.lost_worker import play
from benchmarks.stand_ins.skills import able, idle

TERMS = """\
scenarios = ["hardcore"]
seeds = [1, 2, 3, 4, 5]
bots = 2
days = 0.12
"""


def show(folder: Path) -> int:
    folder.mkdir(parents=True)
    result, checks = play(folder, TERMS, {"able": able, "idle": idle}, finished_before_the_kill=6)
    (ranking,) = result["leaderboard"]["rankings"]
    ranks = {standing["contestant"]: standing["rank"] for standing in ranking["standings"]}
    pair = next(pair for pair in ranking["pairs"] if {pair["first"], pair["second"]} == {"able", "idle"})
    checks["the able endpoint ranks above the idle one"] = ranks["able"] < ranks["idle"]
    checks["five seeds tell them apart"] = pair["apart"] and pair["seeds"] == 5
    print((folder / "output.txt").read_text())
    print("\n".join(f"{'ok ' if passed else 'BAD'} {check}" for check, passed in checks.items()))
    return 0 if all(checks.values()) else 1


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        return show(Path(sys.argv[1]).absolute() if sys.argv[1:] else Path(scratch, "show"))


if __name__ == "__main__":
    sys.exit(main())
