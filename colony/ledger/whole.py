"""Reads a ledger for totals, which are worth nothing unless it is all of one run."""

from collections.abc import Container, Iterator
from pathlib import Path

from colony.errors import BadInput
from colony.ledger.events import Event
from colony.ledger.file import NAME, read_ledger
from colony.ledger.line import LedgerLine, out_of_step


def read_whole(folder: Path, kinds: Container[str] | None = None) -> Iterator[Event]:
    """The manifest and the events of those kinds, lean; or every event in full.

    Refuses a ledger of no run or of two, or one with a line lost or doubled.
    """
    path, number, empty = folder / NAME, 0, True

    def wanted(line: LedgerLine) -> bool:
        nonlocal number
        number = line.seq
        return kinds is None or line.kind in kinds or line.kind == "manifest" or number == 0

    for event in read_ledger(folder, wanted, lean=kinds is not None):
        if (number == 0) != (event.kind == "manifest"):
            trouble = f"line {number + 1} starts a second run" if number else "it does not start with a manifest"
            raise BadInput(f"{path} is not one run's ledger: {trouble}.")
        if event.seq != number:
            raise out_of_step(path, number, event)
        empty = False
        yield event
    if empty:
        raise BadInput(f"{path} holds no events.")
