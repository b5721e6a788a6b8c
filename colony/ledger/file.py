"""`ledger.jsonl`: append-only, one writer, flushed line by line, and readable when the last line is torn."""

import time
from collections.abc import Callable, Iterator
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
