"""One line of a ledger: what its first bytes tell, and how the rest is parsed."""

import re
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pydantic import ValidationError

from colony.errors import BadInput, refuse_newer
from colony.ledger.events import EVENT, FORMAT_VERSION, Event

HEAD = re.compile(
    rb'\{"seq":\d+,"tick":(\d{1,15}),"wall":[^,]*,"actor":(?:null|"([^"\\]*)"),"cause":\w+,"kind":"(\w+)"'
    rb'(?:,"time":(\d{1,15}))?'
)
"""Gives the tick, the actor, the kind and any time. A line that it does not match must be parsed."""
_FORMAT = re.compile(rb'"format_version": ?(\d{1,9})')
_validate = EVENT.validator.validate_json  # The adapter's own method takes nearly twice as long on a short line.


class LedgerLine(NamedTuple):
    """What can be told of an event without parsing it."""

    seq: int
    actor: str | None
    kind: str


def open_lines(path: Path, buffer: int = 1 << 16) -> BinaryIO:
    try:
        return path.open("rb", buffering=buffer)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def parse_line(path: Path, seq: int, line: bytes) -> Event | None:
    """None for a torn last line."""
    try:
        event: Event = _validate(line)
    except ValidationError as invalid:
        if not line.endswith(b"\n"):
            return None
        _check_format(path, line)
        raise BadInput(f"{path}, line {seq + 1} is not a ledger event: {invalid.errors()[0]['msg']}.") from None
    if event.kind in ("manifest", "resumed"):
        _check_format(path, line)
    return event


def _check_format(path: Path, line: bytes) -> None:
    """A later release that resumes a run says so in the manifest of its `resumed` event."""
    if named := _FORMAT.search(line):
        refuse_newer(path, int(named[1]), FORMAT_VERSION)


def slimmed(kind: str, line: bytes) -> bytes:
    """A line without the bulk that only explains it: a decision's view; an action's surroundings, log and effects.

    Inside a string a quote is escaped, so only keys are found. A mind may use the same keys among a call's arguments,
    so each is sought from the end, and a line that leaves a doubt is kept whole.
    """
    if kind not in ("decision", "action") or not line.endswith(b"}\n"):
        return line
    if kind == "decision":
        view = line.rfind(b',"view":')
        return line[:view] + b',"view":null}\n' if view > 0 else line
    if line.count(b'},"contradictions":') == 1:
        end = line.find(b'},"contradictions":')
        effects, ticks = line.rfind(b',"effects":[', 0, end), line.rfind(b',"ticks":', 0, end)
        surroundings = line.find(b',"surroundings":', end)
        if 0 < effects < ticks and surroundings > 0:
            return b'%b,"effects":[],"log":[]%b}\n' % (line[:effects], line[ticks:surroundings])
    return line


def out_of_step(path: Path, seq: int, event: Event) -> BadInput:
    return BadInput(f"{path} is damaged: line {seq + 1} holds event {event.seq}. Lines were lost or added.")
