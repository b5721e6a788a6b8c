"""Each bot's events, kept for a program to read as a stream."""

import asyncio
import contextlib
import pickle
import zlib
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass, field
from weakref import WeakSet

from colony.errors import BadInput
from colony.ledger.events import KINDS, Event
from colony.ledger.file import Ledger
from primitives.base.words import listed

MOST_KEPT = 10_000
"""For each bot. A reader who falls further behind misses the oldest."""
_CHECK_SECONDS = 0.05


def check_kinds(kinds: Iterable[str]) -> None:
    known = sorted(KINDS)
    if unknown := [f"{kind!r:.60}" for kind in kinds if kind not in known]:
        raise BadInput(f"There is no kind of event {listed(unknown, 'or')}. The kinds are {listed(known)}.")


def _packed(event: Event) -> bytes | Event:
    try:
        return zlib.compress(pickle.dumps(event), 1)
    except Exception:  # A program may give a call any object as an argument.
        return event


@dataclass
class _Stream:
    kept: deque[bytes | Event] = field(default_factory=lambda: deque(maxlen=MOST_KEPT))
    """Packed, since most programs never read them, and as objects they take five times the memory."""
    count: int = 0
    given: int = 0
    """How far any reader has got."""
    ended: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class EventFeed:
    def __init__(self, ledger: Ledger, *, stepped: bool) -> None:
        self._streams: defaultdict[str, _Stream] = defaultdict(_Stream)
        self._stepped = stepped
        self._opener: object = None
        self._older_tasks: WeakSet[asyncio.Task[object]] = WeakSet()
        self._waiting_readers: set[object] = set()
        ledger.readers.append(self._keep)

    def _keep(self, event: Event) -> None:
        if event.actor is not None and event.actor in self._streams:
            self.add(event.actor, event)

    def ignore_present_tasks(self) -> None:
        """For the task that opens the world. The tasks that exist by then are not expected to make calls."""
        self._opener = asyncio.current_task() if self._stepped else None
        self._older_tasks = WeakSet(asyncio.all_tasks())

    def add(self, name: str, event: Event) -> None:
        stream = self._streams[name]
        stream.kept.append(_packed(event))
        stream.count += 1
        stream.changed.set()

    def begin(self, name: str) -> None:
        self._streams[name] = _Stream()

    def end(self, name: str) -> None:
        self._streams[name].ended = True
        self._streams[name].changed.set()

    async def read(self, name: str) -> AsyncIterator[Event]:
        """From the first event that no reader has had. Readers that overlap each get all from there on."""
        stream = self._streams[name]
        position = stream.given
        while position < stream.count or await self._more(stream):
            position = max(position, stream.count - len(stream.kept)) + 1
            stream.given = max(stream.given, position)
            kept = stream.kept[position - 1 - stream.count]
            yield pickle.loads(zlib.decompress(kept)) if isinstance(kept, bytes) else kept

    async def _more(self, stream: _Stream) -> bool:
        """Waits for another event, and says whether one came."""
        count, reader = stream.count, asyncio.current_task()
        opener = reader is self._opener
        self._waiting_readers.add(reader)
        try:
            while stream.count == count and not stream.ended and not (opener and self._nobody_can_act()):
                stream.changed.clear()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(_CHECK_SECONDS if opener else None):
                        await stream.changed.wait()
        finally:
            self._waiting_readers.discard(reader)
        return stream.count > count

    def _nobody_can_act(self) -> bool:
        """Stepped time passes only during calls. With no task left to make one, the opener would wait for ever."""
        return all(task in self._older_tasks or task in self._waiting_readers for task in asyncio.all_tasks())
