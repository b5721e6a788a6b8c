"""A bench's folder. Each try at a run has a folder with a `run.json`: under `runs/`, or under `aborted/` if it was."""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from colony.bench.freeze import Freeze
from colony.errors import BadInput, refuse_newer
from colony.ledger.file import sole_use
from colony.scenario import ModelChoice

RECORD = "run.json"
_MARK = "bench.json"
_FORMAT_VERSION = 1

Cause = Literal["interrupted", "cap", "lost", "crashed", "refused", "no_credit"]


class Attempt(BaseModel):
    """`cost_usd` is what counts against the cap: until the run reports its end, all that it has been granted.

    It is written before a grant is sent, so it holds however the bench dies. `limit_usd` is the bench's at the time.
    """

    format_version: int = _FORMAT_VERSION
    run: str
    attempt: int
    scenario: str
    contestant: str
    seed: int
    repeat: int
    rotation: int
    models: dict[str, ModelChoice]
    hash: str
    frozen: Freeze
    worker: str
    limit_usd: float
    cost_usd: float = 0
    state: Literal["running", "finished", "aborted"] = "running"
    cause: Cause | None = None
    reason: str | None = None

    @property
    def folder(self) -> str:
        return f"aborted/{self.run}.try{self.attempt}" if self.state == "aborted" else f"runs/{self.run}"


class Attempts:
    """Reading changes nothing. Only `held` may be written to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with self._disk():
            if (folder / _MARK).exists():
                _stored(folder / _MARK)
            elif folder.exists() and {path.name for path in folder.iterdir()} - {"lock", f"{_MARK}.tmp"}:
                raise BadInput(f"{folder} holds something other than a bench. Choose another folder with --out.")
            self._found = {path.parent: _read(path) for path in sorted(folder.glob(f"*/*/{RECORD}"))}
        self._by_run: dict[str, list[Attempt]] = {}
        for path, attempt in sorted(self._found.items(), key=lambda found: found[1].attempt):
            if path not in (folder / attempt.folder, folder / "runs" / attempt.run):
                raise BadInput(f"{path} holds the run of {folder / attempt.folder}. Move it back, or out of the bench.")
            self._by_run.setdefault(attempt.run, []).append(attempt)

    def __iter__(self) -> Iterator[Attempt]:
        return (attempt for attempts in self._by_run.values() for attempt in attempts)

    def of(self, run: str) -> list[Attempt]:
        return self._by_run.get(run, [])

    def finished(self, run: str) -> bool:
        return any(attempt.state == "finished" for attempt in self.of(run))

    @property
    def spent(self) -> float:
        return sum(attempt.cost_usd for attempt in self)

    @classmethod
    @contextlib.contextmanager
    def held(cls, folder: Path) -> Iterator["Attempts"]:
        """For this process alone. What a bench that was killed left under way is put among the aborted."""
        with cls(folder)._disk():  # Somebody else's folder does not even get a lock.
            folder.mkdir(parents=True, exist_ok=True)
        with sole_use(folder):
            attempts = cls(folder)
            with attempts._disk():
                _replace(folder / _MARK, json.dumps({"format_version": _FORMAT_VERSION}))
            for path, attempt in attempts._found.items():
                if attempt.state == "running":
                    attempts.abort(attempt, "interrupted", "The bench was killed.")
                elif path != folder / attempt.folder:
                    attempts._move(attempt)
            yield attempts

    def begin(self, attempt: Attempt) -> Path:
        folder = self.folder / attempt.folder
        with self._disk():
            shutil.rmtree(folder, ignore_errors=True)  # Without a record, nothing was ever started in it.
            folder.mkdir(parents=True)
        self.save(attempt)
        self._by_run.setdefault(attempt.run, []).append(attempt)
        return folder

    def save(self, attempt: Attempt) -> None:
        with self._disk():
            _replace(self.folder / "runs" / attempt.run / RECORD, attempt.model_dump_json(indent=2))

    def finish(self, attempt: Attempt) -> None:
        """The files reach the disk before the word that they are whole."""
        with self._disk():
            for path in (self.folder / attempt.folder).glob("*.jsonl"):
                with path.open("ab") as file:
                    os.fsync(file.fileno())
        attempt.state = "finished"
        self.save(attempt)

    def abort(self, attempt: Attempt, cause: Cause, reason: str) -> None:
        attempt.state, attempt.cause, attempt.reason = "aborted", cause, reason
        self.save(attempt)
        self._move(attempt)

    def _move(self, attempt: Attempt) -> None:
        with self._disk():
            (self.folder / "aborted").mkdir(exist_ok=True)
            (self.folder / "runs" / attempt.run).rename(self.folder / attempt.folder)

    @contextlib.contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(f"Cannot keep the bench in {self.folder}: {error.strerror}.") from None


def _stored(path: Path) -> dict[str, object]:
    try:
        stored = dict(json.loads(path.read_bytes()))
        refuse_newer(path, int(stored["format_version"]), _FORMAT_VERSION)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise _damaged(path) from None
    return stored


def _read(path: Path) -> Attempt:
    stored = _stored(path)
    try:
        return Attempt.model_validate(stored)
    except ValueError:
        raise _damaged(path) from None


def _damaged(path: Path) -> BadInput:
    advice = " Delete its folder to have the run played again; what it cost is then forgotten." * (path.name == RECORD)
    return BadInput(f"{path} is damaged.{advice}")


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.tmp")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
