"""What runs on a Dask worker. A task holds the run's process, and the bench visits it, through the scheduler.

A visit brings the bench's answer, and takes back the report and what the run's files have gained. So a lost worker's
ledger is kept as far as it came, and a run that nobody visits any more is ended.
"""

import asyncio
import contextlib
import logging
import tempfile
import threading
import time
import uuid
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from distributed import get_worker

from colony.bench.messages import Answer, Lost, Order, RunReport
from colony.bench.pool import Prices, Requirements
from colony.bench.process import LOG, PlayerProcess
from colony.errors import BadInput
from colony.ledger.file import NAME as LEDGER
from colony.ledger.file import SUMMARY
from node_bridge.errors import SetupError

FILES = (LEDGER, "journal.jsonl", SUMMARY, LOG, "python.log", "world.log")
_CHUNK = 4_000_000
_FORSAKEN_SECONDS = 60


@dataclass
class _Guest:
    process: PlayerProcess
    folder: Path
    visited: float = field(default_factory=time.monotonic)
    released: threading.Event = field(default_factory=threading.Event)


@dataclass(frozen=True)
class Parcel:
    """`gains` are compressed, by file. Only once nothing `remains` is the report's ending, or `lost`, the last word."""

    report: RunReport
    lost: str | None
    gains: dict[str, bytes]
    remains: bool


_guests: dict[str, _Guest] = {}
# A worker that is started again can get its old address, and from Dask its old tasks.
_LIFE = uuid.uuid4().hex


def check(needs: str) -> tuple[str, Prices | str]:
    """Which process this is, and the prices or why it cannot be used."""
    # Dask would log each visit.
    logging.getLogger("distributed.worker").addFilter(_is_no_visit)
    try:
        return _LIFE, asyncio.run(Requirements.model_validate_json(needs).check(logging.getLogger(__name__).warning))
    except (BadInput, SetupError) as wrong:
        return _LIFE, str(wrong)


def host(life: str, ticket: str, order: str) -> None:
    if life != _LIFE:
        return
    with tempfile.TemporaryDirectory(
        prefix="colony-", dir=get_worker().local_directory, ignore_cleanup_errors=True
    ) as name:
        folder = Path(name)
        with contextlib.closing(PlayerProcess(Order.model_validate_json(order), folder)) as process:
            guest = _guests[ticket] = _Guest(process, folder)
            while not guest.released.wait(1) and time.monotonic() - guest.visited < _FORSAKEN_SECONDS:
                pass
            del _guests[ticket]


def visit_run(ticket: str, answer: Answer, sizes: Mapping[str, int]) -> Parcel | None:
    """None if the run is not here. `sizes` are what the bench has of each file."""
    if (guest := _guests.get(ticket)) is None:
        return None
    guest.visited = time.monotonic()
    try:
        report, lost = guest.process.exchange(answer), None
    except Lost as gone:
        report, lost = RunReport(), str(gone)
    gains = {}
    for name in FILES:
        with contextlib.suppress(FileNotFoundError), (guest.folder / name).open("rb") as file:
            file.seek(sizes.get(name, 0))
            gains[name] = file.read(_CHUNK)
    packed = {name: zlib.compress(gain, 3) for name, gain in gains.items() if gain}
    return Parcel(report, lost, packed, remains=any(len(gain) == _CHUNK for gain in gains.values()))


def release_run(ticket: str) -> None:
    if guest := _guests.get(ticket):
        guest.released.set()


def _is_no_visit(record: logging.LogRecord) -> bool:
    return record.args != (visit_run.__name__,)
