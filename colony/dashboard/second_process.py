"""The accounts, jobs and failures: half the work of opening a ledger, so a big one has them in a second process."""

import contextlib
import os
import pickle
import subprocess
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path

from colony.analysis.accounts import books as accounts
from colony.analysis.accounts.result import Accounts
from colony.analysis.why import overview
from colony.dashboard.index import Places, read_at
from colony.dashboard.jobs import Jobs
from colony.dashboard.models import Job
from colony.dashboard.readers import Readers
from colony.errors import BadInput
from node_bridge.process.apart import APART
from node_bridge.process.environment import python_environment

KINDS = accounts.KINDS | Jobs.KINDS | overview.KINDS
BIG_BYTES = 20_000_000

Findings = tuple[Accounts, list[Job], overview.Overview]


class SideFolds:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._accounts, self._jobs, self._review = accounts.AccountsFold(), Jobs(), overview.Review()
        self._readers = Readers(
            (accounts.KINDS, self._accounts.add), (Jobs.KINDS, self._jobs.add), (overview.KINDS, self._review.add)
        )

    def findings(self) -> Findings:
        return self._accounts.result(), self._jobs.result(), self._review.overview()

    def after(self, stretches: list[Places]) -> Iterator[Findings]:
        """Each holds only until the next is asked for."""
        for places in stretches:
            self._readers.feed(read_at(self._path, places))
            yield self.findings()


class SideFoldsProcess:
    """The process keeps the folds, and ends when this object or its own process does."""

    def __init__(self, path: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=python_environment(),
            **APART,
        )
        weakref.finalize(self, _dismiss, self._process)

    def after(self, stretches: list[Places]) -> Iterator[Findings]:
        """It sets to work at once, before the first is asked for."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            pickle.dump(stretches, self._process.stdin)
            self._process.stdin.flush()
        return (self._answer() for _ in stretches)

    def _answer(self) -> Findings:
        assert self._process.stdout
        try:
            answer: Findings | str = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            answer = "The process that helps to read the ledger has ended."
        if isinstance(answer, str):
            raise BadInput(answer)
        return answer


def annex_of(path: Path) -> SideFolds | SideFoldsProcess:
    with contextlib.suppress(OSError):
        if path.stat().st_size >= BIG_BYTES:
            return SideFoldsProcess(path)
    return SideFolds(path)


def _dismiss(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()


def _serve(path: Path) -> None:
    def answer(what: Findings | str) -> None:
        pickle.dump(what, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    folds = SideFolds(path)
    with contextlib.suppress(EOFError, pickle.UnpicklingError, BrokenPipeError):
        try:
            while True:
                for findings in folds.after(pickle.load(sys.stdin.buffer)):
                    answer(findings)
        except BadInput as trouble:
            answer(str(trouble))
    os._exit(0)  # An orderly exit would complain of what it cannot flush.


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
