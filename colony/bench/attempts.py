"""A bench's folder. Each try at a run has a folder with a `run.json`: under `runs/`, or under `aborted/` if it was."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, computed_field

from colony.bench.freeze import Freeze, digest
from colony.errors import BadInput, refuse_newer
from colony.ledger.file import SUMMARY, sole_use
from colony.scenario.people import ModelChoice
from node_bridge.process.held_files import rename

RECORD = "run.json"
_MARK = "bench.json"
_FORMAT_VERSION = 1

Cause = Literal["interrupted", "cap", "lost", "crashed", "refused", "no_credit", "disk_full"]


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
    cost_usd: float = Field(default=0, ge=0, allow_inf_nan=False)
    state: Literal["running", "finished", "aborted"] = "running"
    cause: Cause | None = None
    reason: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def contestant_hash(self) -> str:
        """Of who plays and how they are asked, which `hash` leaves out so that contestants can be compared."""
        return digest(sorted({each.model_dump_json().encode() for each in self.models.values()}))

    @property
    def folder(self) -> str:
        return f"aborted/{self.run}.try{self.attempt}" if self.state == "aborted" else f"runs/{self.run}"


class Attempts:
    """Reading changes nothing. Only `held` may be written to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with self._disk():
            total: object = 0
            if (folder / _MARK).exists():
                total = _stored(folder / _MARK).get("spent_usd", 0)
            elif folder.exists() and {path.name for path in folder.iterdir()} - {"lock", f"{_MARK}.tmp"}:
                raise BadInput(f"{folder} holds something other than a bench. Choose another folder with --out.")
            tries = sorted(path for part in ("runs", "aborted") for path in folder.glob(f"{part}/*") if _begun(path))
            self._found = {path: _read(path / RECORD) for path in tries}
        self._by_run: dict[str, list[Attempt]] = {}
        for path, attempt in sorted(self._found.items(), key=lambda found: found[1].attempt):
            if path not in (folder / attempt.folder, folder / "runs" / attempt.run):
                raise BadInput(f"{path} holds the run of {folder / attempt.folder}. Move it back, or out of the bench.")
            self._by_run.setdefault(attempt.run, []).append(attempt)
        if not isinstance(total, int | float) or not 0 <= total < 1e12:
            raise _damaged(folder / _MARK)
        self._marked = float(total)
        self._deleted_usd = max(0, round(total - sum(attempt.cost_usd for attempt in self), 9))

    def __iter__(self) -> Iterator[Attempt]:
        return (attempt for attempts in self._by_run.values() for attempt in attempts)

    def of(self, run: str) -> list[Attempt]:
        return self._by_run.get(run, [])

    def finished(self, run: str) -> bool:
        return any(attempt.state == "finished" for attempt in self.of(run))

    @property
    def spent(self) -> float:
        """With the tries whose folders have been deleted."""
        return self._deleted_usd + sum(attempt.cost_usd for attempt in self)

    @classmethod
    @contextlib.contextmanager
    def held(cls, folder: Path) -> Iterator["Attempts"]:
        """For this process alone. What a bench that was killed left under way is put among the aborted."""
        with cls(folder)._disk():  # Somebody else's folder does not even get a lock.
            folder.mkdir(parents=True, exist_ok=True)
        with sole_use(folder):
            attempts = cls(folder)
            with attempts._disk():
                if not (folder / _MARK).exists():
                    _replace(folder / _MARK, json.dumps({"format_version": _FORMAT_VERSION}))
                attempts._mark_total()
            for path, attempt in attempts._found.items():
                if attempt.state == "running":
                    attempts.abort(attempt, "interrupted", "The bench was killed.")
                elif path != folder / attempt.folder:
                    attempts._move(attempt)
            yield attempts

    def begin(self, attempt: Attempt) -> Path:
        folder = self.folder / attempt.folder
        with self._disk():
            folder.mkdir(parents=True, exist_ok=True)
        self.save(attempt)
        self._by_run.setdefault(attempt.run, []).append(attempt)
        return folder

    def save(self, attempt: Attempt) -> None:
        with self._disk():
            _replace(self.folder / "runs" / attempt.run / RECORD, attempt.model_dump_json(indent=2))
            self._mark_total()

    def _mark_total(self) -> None:
        if (spent := self.spent) != self._marked:
            _replace(self.folder / _MARK, json.dumps({"format_version": _FORMAT_VERSION, "spent_usd": spent}))
            self._marked = spent

    def finish(self, attempt: Attempt) -> None:
        """The files reach the disk before the word that they are whole."""
        with self._disk():
            for path in (self.folder / attempt.folder).glob("*.jsonl"):
                with path.open("ab") as file:
                    os.fsync(file.fileno())
        attempt.state = "finished"
        self.save(attempt)
        self._readdress(attempt)

    def abort(self, attempt: Attempt, cause: Cause, reason: str) -> None:
        attempt.state, attempt.cause, attempt.reason = "aborted", cause, reason
        self.save(attempt)
        self._move(attempt)

    def _move(self, attempt: Attempt) -> None:
        with self._disk():
            (self.folder / "aborted").mkdir(exist_ok=True)
            rename(self.folder / "runs" / attempt.run, self.folder / attempt.folder)
        self._readdress(attempt)

    def _readdress(self, attempt: Attempt) -> None:
        """A summary names the folder in which its run was played, such as a worker's. Not every try has one."""
        path = self.folder / attempt.folder / SUMMARY
        with contextlib.suppress(OSError, ValueError):
            _replace(path, json.dumps(json.loads(path.read_bytes()) | {"run_dir": str(path.parent)}, indent=2))

    @contextlib.contextmanager
    def _disk(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(f"Cannot keep the bench in {self.folder}: {error.strerror}.") from None


def _begun(folder: Path) -> bool:
    """The record is a try's first file. Hidden files are a file browser's."""
    return folder.is_dir() and any(path.name != f"{RECORD}.tmp" for path in folder.glob("[!.]*"))


def _stored(path: Path) -> dict[str, object]:
    try:
        stored = dict(json.loads(path.read_bytes()))
        refuse_newer(path, int(stored["format_version"]), _FORMAT_VERSION)
    except (FileNotFoundError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise _damaged(path) from None
    return stored


def _read(path: Path) -> Attempt:
    stored = _stored(path)
    try:
        return Attempt.model_validate(stored)
    except ValueError:
        raise _damaged(path) from None


def _damaged(path: Path) -> BadInput:
    advice = f'It should hold {{"format_version": {_FORMAT_VERSION}}}.'
    if path.name == RECORD:
        advice = "Delete its folder to have the run played again."
    return BadInput(f"{path} is {'damaged' if path.exists() else 'missing'}. {advice}")


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f"{path.name}.tmp")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text + "\n")
        file.flush()
        os.fsync(file.fileno())
    rename(draft, path)
