"""The score after each stretch of a ledger. It is half the work of opening one, so a big one gets a second process."""

import contextlib
import os
import pickle
import subprocess
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path

from colony.dashboard.index import NEW_DAY, Places, read_batches
from colony.errors import BadInput
from colony.score import scorer
from colony.score.result import Score

KINDS = scorer.KINDS - {"position"} | {NEW_DAY}
"""Most lines are positions, and of those the score needs only the news of a dawn."""
BIG_BYTES = 20_000_000


class Scoring:
    def __init__(self, path: Path) -> None:
        self._path, self._scorer = path, scorer.Scorer()

    def after(self, stretches: list[Places]) -> Iterator[Score]:
        add = self._scorer.add
        for places in stretches:
            for batch in read_batches(self._path, places):
                for event in batch:
                    add(event)
            yield self._scorer.result()


class ScoringAside:
    """The process keeps the fold, and ends when this object or its own process does."""

    def __init__(self, path: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        weakref.finalize(self, _dismiss, self._process)

    def after(self, stretches: list[Places]) -> Iterator[Score]:
        """It sets to work at once, before the first is asked for."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            pickle.dump(stretches, self._process.stdin)
            self._process.stdin.flush()
        return (self._answer() for _ in stretches)

    def _answer(self) -> Score:
        assert self._process.stdout
        try:
            answer: Score | str = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            answer = "The process that scores the ledger has ended."
        if isinstance(answer, str):
            raise BadInput(answer)
        return answer


def scoring_of(path: Path) -> Scoring | ScoringAside:
    with contextlib.suppress(OSError):
        if path.stat().st_size >= BIG_BYTES:
            return ScoringAside(path)
    return Scoring(path)


def _dismiss(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()


def _serve(path: Path) -> None:
    def answer(what: Score | str) -> None:
        pickle.dump(what, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    scoring = Scoring(path)
    with contextlib.suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        try:
            while True:
                for score in scoring.after(pickle.load(sys.stdin.buffer)):
                    answer(score)
        except BadInput as trouble:
            answer(str(trouble))
    os._exit(0)  # An orderly exit would complain of what it cannot flush.


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
