"""The CPU time that scoring takes, for ledgers of growing length.

python -m benchmarks.score_time [EVENTS ...]
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.big_ledger import write_ledger
from colony.analysis.score.scorer import Scorer, score_run


def main() -> None:
    Scorer()  # The recipes are read once, whatever the length.
    for count in map(int, sys.argv[1:] or (100_000, 300_000, 1_000_000)):
        with tempfile.TemporaryDirectory() as folder:
            write_ledger(Path(folder), count)
            began = time.process_time()
            score = score_run(Path(folder))
            seconds = time.process_time() - began
        print(f"{count:>9,} events: {seconds:5.1f} s, {seconds / count * 1e6:4.1f} us each; score {score.score:,.2f}")


if __name__ == "__main__":
    main()
