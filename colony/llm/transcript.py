"""`requests.jsonl`: each request to a model, written before it is sent, and each reply as it came, without keys."""

import contextlib
import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from colony.errors import BadInput, refuse_newer
from colony.llm.budget import BEFORE_JOINING, Spender
from colony.llm.secrets import redact
from colony.llm.wire import Response

NAME = "requests.jsonl"
_FORMAT_VERSION = 1
_LONGEST_REPLY = 1_000_000


class Prefix(BaseModel):
    """A request's `body` without its last message. Many requests share one."""

    kind: Literal["prefix"] = "prefix"
    format_version: int = _FORMAT_VERSION
    id: str
    body: dict[str, Any]


class Request(BaseModel):
    """The ledger had `events` when it was sent. The trial decision, before anybody joins, has no `actor`."""

    kind: Literal["request"] = "request"
    id: str
    actor: str | None
    tick: int
    events: int
    purpose: str
    prefix: str
    message: dict[str, Any]


class Reply(BaseModel):
    """`body` is the JSON that came, or else its text. `error` is why it was of no use, or why none came."""

    kind: Literal["reply"] = "reply"
    id: str
    status: int | None
    body: Any
    seconds: float
    error: str | None


Line = Prefix | Request | Reply
_LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])


class Transcript:
    """Until it is given a file it holds the trial decisions, and keeps nothing else."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._path: Path | None = None
        self._events: Callable[[], int] = lambda: 0
        self._backlog = bytearray()
        self._prefixes: set[str] = set()
        self._size = 0
        self._told = False

    def keep_in(self, folder: Path, events: Callable[[], int]) -> None:
        """Goes on after the last whole line of the folder's file. `events` gives the ledger's length."""
        self._path, self._events = folder / NAME, events
        with contextlib.suppress(FileNotFoundError), self._path.open("rb") as file:
            self._size = sum(len(line) for line in file if line.endswith(b"\n"))
        self._write()

    def asked(self, spender: Spender, purpose: str, request: bytes) -> str | None:
        """The id for its reply, or None if it is not kept."""
        trial = spender.time == BEFORE_JOINING
        if not (self._path or trial):
            return None
        body = json.loads(request)
        message = _redacted(body["messages"].pop())
        prefix = hashlib.sha256(json.dumps(body).encode()).hexdigest()[:16]
        if prefix not in self._prefixes:
            self._prefixes.add(prefix)
            self._add(Prefix(id=prefix, body=_redacted(body)))
        number, actor, events = uuid.uuid4().hex[:16], None if trial else spender.name, self._events()
        self._add(
            Request(
                id=number,
                actor=actor,
                tick=spender.tick,
                events=events,
                purpose=purpose,
                prefix=prefix,
                message=message,
            )
        )
        return number

    def answered(self, number: str | None, response: Response | None, seconds: float, error: str | None) -> None:
        if number:
            status, body = (response.status, _body_of(response)) if response else (None, None)
            self._add(Reply(id=number, status=status, body=body, seconds=round(seconds, 3), error=error))

    def _add(self, line: Line) -> None:
        self._backlog += json.dumps(dict(line), separators=(",", ":")).encode() + b"\n"
        self._write()

    def _write(self) -> None:
        """What the disk will not take waits in memory. Whatever was torn is written over."""
        if not (self._path and self._backlog):
            return
        try:
            with self._path.open("ab") as file:
                file.truncate(min(self._size, file.tell()))
                file.write(self._backlog)
                file.flush()
                self._size = os.fstat(file.fileno()).st_size
        except OSError as error:
            if not self._told:
                self._tell(f"Cannot write {self._path}: {error.strerror}. Requests wait in memory until there is room.")
            self._told = True
        else:
            self._backlog.clear()


def _body_of(response: Response) -> Any:
    """Keys are sought after parsing, since JSON may spell any character as an escape."""
    if response.data is not None and len(response.text) <= _LONGEST_REPLY:
        with contextlib.suppress(ValueError, RecursionError):
            json.dumps(response.data, allow_nan=False)
            return _redacted(response.data)
    return redact(response.text)[:_LONGEST_REPLY]


def _redacted(value: Any) -> Any:
    if isinstance(value, dict):
        return {redact(name): _redacted(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_redacted(each) for each in value]
    return redact(value) if isinstance(value, str) else value


def read_transcript(folder: Path) -> Iterator[Line]:
    """A torn last line, as a kill leaves it, is passed over."""
    path = folder / NAME
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise BadInput(f"{folder} has no {NAME}: no model played in it, or it is older than that file.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        for number, text in enumerate(file, 1):
            if not text.endswith(b"\n"):
                return
            try:
                stored = json.loads(text)
                refuse_newer(path, isinstance(stored, dict) and stored.get("format_version"), _FORMAT_VERSION)
                line = _LINE.validate_python(stored)
            except (ValueError, RecursionError):
                raise BadInput(f"{path} is damaged: line {number} is no request or reply.") from None
            yield line
