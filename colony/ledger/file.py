"""`ledger.jsonl`: append-only, one writer, flushed line by line, and readable when the last line is torn."""

import contextlib
import itertools
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from colony.errors import BadInput
from colony.ledger.events import Acted, Decided, Event, Resumed, SurroundingsKept, ViewShown
from colony.ledger.line import LedgerLine, heads, open_lines, parse_line, with_bulk

NAME = "ledger.jsonl"
SUMMARY = "summary.json"
MOST_BACKLOG = 64_000_000


class Ledger:
    """Without a file it only numbers the events and passes them on. `count` and `wall` are where it starts.

    What the disk will not take waits in memory, and follows in order once there is room.
    """

    def __init__(
        self, file: FileIO | None = None, count: int = 0, wall: float = 0, tell: Callable[[str], None] = lambda _: None
    ) -> None:
        self._file, self.tell = file, tell
        self._began = time.monotonic() - wall
        self._backlog = bytearray()
        self._dropped = 0
        self._held_back = False
        self._trouble: OSError | None = None
        self.count = count
        self.readers: list[Callable[[Event], None]] = []

    @property
    def unwritten(self) -> int:
        """How many of the latest events are not in the file."""
        return self._backlog.count(b"\n") + self._dropped

    @property
    def overflowed(self) -> bool:
        """Whether more had to wait than memory may hold. From then on no new event is kept."""
        return self._dropped > 0

    def record(self, event: Event) -> int:
        """A decision's view and an action's surroundings are recorded first, as events of their own."""
        recorded: list[Event] = [event]
        emptied: dict[str, None] = {}
        if isinstance(event, Decided) and event.view is not None:
            recorded.insert(0, ViewShown(tick=event.tick, actor=event.actor, text=event.view))
            event.view_seq, emptied = self._append(recorded[0]), {"view": None}
        elif isinstance(event, Acted) and event.surroundings is not None:
            about = event.model_dump(include={"tick", "actor", "cause", "dimension"})
            recorded.insert(0, SurroundingsKept(**about, surroundings=event.surroundings))
            event.surroundings_seq, emptied = self._append(recorded[0]), {"surroundings": None}
        self._append(event, emptied)
        # Only after both are written: a reader may record an event, which must not come between them.
        for each in recorded:
            for reader in self.readers:
                reader(each)
        return event.seq

    def record_aside(self, event: Event) -> None:
        """Without showing it to the `readers`."""
        self._append(event)

    def _append(self, event: Event, emptied: Mapping[str, None] | None = None) -> int:
        event.seq, event.wall = self.count, round(time.monotonic() - self._began, 3)
        self.count += 1
        if self._file:
            if self.overflowed or len(self._backlog) > MOST_BACKLOG:
                self._dropped += 1
            else:
                written = event.model_copy(update=emptied) if emptied else event
                self._backlog += written.model_dump_json().encode(errors="replace") + b"\n"
            self._write(self._file)
        return event.seq

    def hold_back(self) -> None:
        """Before the first event. Nothing is written until `release`."""
        self._held_back = True

    def release(self, first: Event) -> None:
        """Writes what was held back, with the first event as it is now."""
        self._held_back = False
        if self._file:
            self._backlog[: self._backlog.index(b"\n")] = first.model_dump_json().encode(errors="replace")
            self._write(self._file)

    def sync(self) -> None:
        """What has been recorded then outlasts a power cut too. Raises OSError if not all of it is written."""
        if self._file:
            self._write(self._file)
            if self.unwritten:
                raise OSError(f"{self._file.name} lacks its last {self.unwritten} events.")
            os.fsync(self._file.fileno())

    def _write(self, file: FileIO) -> None:
        try:
            while self._backlog and not self._held_back:
                del self._backlog[: file.write(self._backlog)]
        except OSError as error:
            if self._trouble is None:
                self.tell(f"Cannot write {file.name}: {error.strerror}. Events wait in memory until there is room.")
            self._trouble = error
        else:
            if self._trouble and not self.overflowed:
                self.tell(f"{file.name} is being written again, and lacks nothing.")
            self._trouble = None


def ledger_folder(run: Path) -> Path:
    """The folder of a run that a user has named, by that folder or by its ledger."""
    try:
        folder = run.parent if run.name == NAME else run
        if (folder / NAME).is_file():
            return folder
        runs = sorted(folder.glob(f"*/{NAME}"), key=lambda ledger: ledger.stat().st_mtime)
    except OSError as error:
        raise BadInput(f"Cannot read {run}: {error.strerror}.") from None
    hint = f"The latest run in it is {runs[-1].parent}." if runs else "Give the folder that `colony run` named."
    raise BadInput(f"{run} is not a run: it has no {NAME}. {hint}")


def read_ledger(
    run: Path, wanted: Callable[[LedgerLine], bool] | None = None, until: int | None = None, *, lean: bool = False
) -> Iterator[Event]:
    """The events of the run in a folder. Those that a resume undid are left out.

    Only those that are `wanted` are parsed, and none after the one numbered `until`. If `lean`, views and surroundings
    are not put back into decisions and actions.
    """
    path = run / NAME
    with open_lines(path) as file:
        gaps = _undone(path, file)
        file.seek(0)
        before = b""

        def line_before(_seq: int) -> bytes:
            return before

        for seq, head, line in itertools.islice(heads(path, file), None if until is None else max(until + 1, 0)):
            undone = gaps and any(seq in gap for gap in gaps)
            asked_for = not undone and (wanted is None or wanted(LedgerLine(seq, head.actor, head.kind)))
            if asked_for and (event := parse_line(path, seq, line)):
                yield event if lean else with_bulk(path, event, line_before)
            before = line


def _undone(path: Path, file: BinaryIO) -> list[range]:
    marks = (parse_line(path, seq, line) for seq, line in enumerate(file) if b'"resumed"' in line)
    return [mark.undone for mark in marks if isinstance(mark, Resumed)]


@contextlib.contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keeps other processes from running in a folder. The system lets go of it when this one ends, however it does."""
    path = folder / "lock"
    lock = FileLock(path)
    try:
        # Locking empties the file. Ours never has anything in it.
        if path.is_symlink() or (path.is_file() and path.stat().st_size):
            raise BadInput(f"{path} is not colony-bridge's, which needs that name. Move it, or choose another folder.")
        lock.acquire(timeout=0)
    except Timeout:
        raise BadInput(f"Another process is running in {folder}. Stop it first.") from None
    except OSError as error:
        raise BadInput(f"Cannot write in {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def new_ledger(folder: Path, tell: Callable[[str], None]) -> Iterator[Ledger]:
    """A new run's ledger. A run that never started leaves none to block the next."""
    path = folder / NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = path.open("xb", buffering=0)
    except OSError as error:
        why = "it already holds a run, which --resume continues" if path.exists() else error.strerror
        raise BadInput(f"Cannot record the run in {folder}: {why}. Choose another folder with --out.") from None
    ledger = Ledger(file, tell=tell)
    try:
        with file, sole_use(folder), _logging_to(folder):
            yield ledger
    finally:
        if ledger.count <= 1:
            path.unlink()


@contextlib.contextmanager
def continued_ledger(folder: Path, wall: float, tell: Callable[[str], None]) -> Iterator[Ledger]:
    """Appends to the ledger of a folder of which the caller has `sole_use`. Only a torn last line is cut off."""
    path = folder / NAME
    try:
        with path.open("r+b") as old:
            count = size = 0
            for line in old:
                if line.endswith(b"\n"):
                    count, size = count + 1, size + len(line)
            old.truncate(size)
        file = path.open("ab", buffering=0)
    except OSError as error:
        raise BadInput(f"Cannot write to {path}: {error.strerror}.") from None
    with file, _logging_to(folder):
        yield Ledger(file, count, wall, tell)


class _Log(logging.FileHandler):
    """On a full disk it loses lines, where the library would print a traceback or raise."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        if not isinstance(sys.exception(), OSError):
            super().handleError(record)


# Not the root logger, on which a handler would silence a host program's warnings and disable its `basicConfig`.
_logged = ["colony", "primitives", "node_bridge"]


def log_whole_process() -> None:
    """For the command, whose process is ours: what any library logs during a run goes to its python.log."""
    _logged[:] = [""]


@contextlib.contextmanager
def _logging_to(folder: Path) -> Iterator[None]:
    handler = _Log(folder / "python.log", encoding="utf-8", delay=True)
    loggers = [logging.getLogger(name) for name in _logged]
    for logger in loggers:
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeHandler(handler)
        with contextlib.suppress(OSError):
            handler.close()


def new_run_folder(parent: Path = Path("runs")) -> Path:
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stamp}-{number}" if number > 1 else stamp for number in itertools.count(1))
    return next(folder for name in names if not (folder := parent / name).exists())
