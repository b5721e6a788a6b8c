"""`ledger.jsonl`: append-only, one writer, flushed line by line, and readable when the last line is torn."""

import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TextIO

from pydantic import ValidationError

from colony.errors import BadInput
from colony.ledger.events import EVENT, FORMAT_VERSION, Event, Manifest

NAME = "ledger.jsonl"


class Ledger:
    """Without a file it only numbers the events and passes them on."""

    def __init__(self, file: TextIO | None = None) -> None:
        self._file = file
        self._began = time.monotonic()
        self.count = 0
        self.readers: list[Callable[[Event], None]] = []

    def record(self, event: Event) -> int:
        event.seq, event.wall = self.count, round(time.monotonic() - self._began, 3)
        self.count += 1
        if self._file:
            self._file.write(event.model_dump_json() + "\n")
            self._file.flush()
        for reader in self.readers:
            reader(event)
        return event.seq


def read_ledger(run: Path) -> Iterator[Event]:
    """The events of the run in a folder."""
    path = run / NAME
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        for number, line in enumerate(file, 1):
            try:
                event = EVENT.validate_json(line)
            except ValidationError as invalid:
                if not line.endswith(b"\n"):
                    return
                raise BadInput(f"{path}, line {number} is not a ledger event: {invalid.errors()[0]['msg']}.") from None
            if isinstance(event, Manifest) and event.format_version > FORMAT_VERSION:
                raise BadInput(f"{path} has format {event.format_version}, which needs a newer colony-bridge.")
            yield event


@contextlib.contextmanager
def new_ledger(folder: Path) -> Iterator[Ledger]:
    """A new run's ledger, with Python's log beside it. A run that never started leaves no ledger to block the next."""
    path = folder / NAME
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = path.open("x", encoding="utf-8", errors="replace")
    except OSError as error:
        why = "it already holds a run" if path.exists() else error.strerror
        raise BadInput(f"Cannot record the run in {folder}: {why}. Choose another folder with --out.") from None
    ledger, handler = Ledger(file), logging.FileHandler(folder / "python.log", encoding="utf-8", delay=True)
    logging.getLogger().addHandler(handler)
    try:
        yield ledger
    finally:
        logging.getLogger().removeHandler(handler)
        handler.close()
        file.close()
        if ledger.count <= 1:
            path.unlink()


def new_run_folder() -> Path:
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    names = (f"{stamp}-{number}" if number > 1 else stamp for number in itertools.count(1))
    return next(folder for name in names if not (folder := Path("runs", name)).exists())
