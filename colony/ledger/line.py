"""One line of a ledger, as an event or as only its head. Every reader of a ledger goes through this."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgspec
from pydantic import ValidationError
from pydantic_core import from_json

from colony.errors import BadInput, refuse_newer
from colony.ledger.events import EVENT, FORMAT_VERSION, KINDS, Entry, Event, Unknown
from colony.ledger.upgrade import upgraded


class Head(msgspec.Struct, gc=False):
    """Enough to index an event or to pass it over. msgspec skips the other keys without building their values."""

    kind: str
    tick: int
    actor: str | None = None
    time: int | None = None


class LedgerLine(NamedTuple):
    """What a filter is told of an event before it is parsed."""

    seq: int
    actor: str | None
    kind: str


_decode_head = msgspec.json.Decoder(Head).decode
_validate = EVENT.validator.validate_json  # The adapter's own method takes nearly twice as long on a short line.


def open_lines(path: Path, buffer: int = 1 << 16) -> BinaryIO:
    try:
        return path.open("rb", buffering=buffer)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def heads(path: Path, file: BinaryIO, first: int = 0) -> Iterator[tuple[int, Head, bytes]]:
    """Each line from the file's position, which is line number `first`, with its number. A torn one ends them."""
    for seq, line in enumerate(file, first):
        try:
            head = _decode_head(line)
        except (ValueError, RecursionError, msgspec.DecodeError):
            # The full parser says what is wrong with the line, if anything is.
            if (event := parse_line(path, seq, line)) is None:
                return
            head = Head(event.stored["kind"] if event.kind == "unknown" else event.kind, event.tick, event.actor)
        yield seq, head, line


def parse_line(path: Path, seq: int, line: bytes) -> Event | None:
    """In the current format, whichever the line has. None for a torn last line."""
    try:
        event: Event = _validate(line)
    except ValidationError:
        try:
            event = _older_or_unknown(path, from_json(line))
        except ValueError as invalid:
            if not line.endswith(b"\n"):
                return None
            why = invalid.errors()[0]["msg"] if isinstance(invalid, ValidationError) else f"Invalid JSON: {invalid}"
            raise BadInput(f"{path}, line {seq + 1} is not a ledger event: {why}.") from None
    # An action of version 1 is valid as it stands, but does not say what was left unaudited.
    if event.kind == "action" and "unaudited" not in event.model_fields_set:
        return _older_or_unknown(path, from_json(line))
    if event.kind == "manifest":
        refuse_newer(path, event.format_version, FORMAT_VERSION)
    elif event.kind == "resumed":
        refuse_newer(path, event.manifest.format_version, FORMAT_VERSION)
    return event


def _older_or_unknown(path: Path, stored: Any) -> Event:
    if isinstance(stored, dict) and isinstance(kind := stored.get("kind"), str):
        # A later release that resumes a run names its format in the manifest of its `resumed` event.
        manifest = stored.get("manifest", stored)
        refuse_newer(path, isinstance(manifest, dict) and manifest.get("format_version"), FORMAT_VERSION)
        if kind not in KINDS:
            return Unknown(**dict(Entry.model_validate(stored)), stored=stored)
        stored = upgraded(stored)
    return EVENT.validate_python(stored)


def with_bulk(path: Path, event: Event, line_at: Callable[[int], bytes]) -> Event:
    """Gives a decision its view and an action its surroundings, which are on lines of their own."""
    if event.kind == "decision" and (seq := event.view_seq) is not None:
        bulk = parse_line(path, seq, line_at(seq))
        if bulk and bulk.kind == "view" and bulk.seq == seq:
            event.view = bulk.text
            return event
    elif event.kind == "action" and (seq := event.surroundings_seq) is not None:
        bulk = parse_line(path, seq, line_at(seq))
        if bulk and bulk.kind == "surroundings" and bulk.seq == seq:
            event.surroundings = bulk.surroundings
            return event
    else:
        return event
    raise BadInput(f"{path} is damaged: event {event.seq} needs event {seq}. Lines were lost or added.")


def out_of_step(path: Path, seq: int, event: Event) -> BadInput:
    return BadInput(f"{path} is damaged: line {seq + 1} holds event {event.seq}. Lines were lost or added.")
