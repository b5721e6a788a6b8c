"""Where each event lies in a ledger, so that any can be fetched and few need be parsed."""

import itertools
import os
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from colony.errors import BadInput
from colony.ledger.events import Event, Manifest, Resumed
from colony.ledger.file import NAME
from colony.ledger.line import heads, open_lines, out_of_step, parse_line, with_bulk
from node_bridge.bot.senses import DAY

E = TypeVar("E", bound=Event)

NEW_DAY = "new_day"
"""Can be sought like a kind: the positions that report another day than the one before did."""
_MOST_TICKS = 10**15


class Places(NamedTuple):
    """Of some events: enough to read them without the index."""

    seqs: list[int]
    offsets: list[int]


class Index:
    """Follows a ledger as it grows. Events that a resume undid are forgotten, and then the `edition` changes."""

    def __init__(self, run: Path) -> None:
        self.path = run / NAME
        self.edition = 0
        self._identity: tuple[int, int] | None = None
        self._forget()

    def _forget(self) -> None:
        self._offsets = array("q", [0])
        self._ticks = array("q")
        """The highest so far, since residents' reports come a little out of order."""
        self._streams: dict[tuple[str, str | None], array[int]] = {}
        self._undone: list[range] = []
        self._new_days = self._streams[NEW_DAY, None] = array("i")
        self._day: int | None = None

    @property
    def last_seq(self) -> int:
        return len(self._ticks) - 1

    def refresh(self) -> None:
        """Takes in the lines that have been completed since the last time."""
        with open_lines(self.path, 1 << 20) as file:
            status = os.fstat(file.fileno())
            identity, self.written = (status.st_dev, status.st_ino), status.st_mtime
            if self._identity and (identity != self._identity or status.st_size < self._offsets[-1]):
                self._forget()
                self.edition += 1
            self._identity = identity
            file.seek(self._offsets[-1])
            self._scan(file)

    def _scan(self, file: BinaryIO) -> None:
        # This loop runs for every line, hence the locals.
        offsets, ticks, streams = self._offsets, self._ticks, self._streams
        end, highest = offsets[-1], ticks[-1] if ticks else 0
        for seq, head, line in heads(self.path, file, len(ticks)):
            if line[-1] != 10:
                return
            kind, tick = head.kind, head.tick
            stream = streams.get((kind, head.actor))
            if stream is None or kind == "resumed" or not 0 <= tick < _MOST_TICKS:
                if isinstance(event := self._checked(seq, line), Resumed):
                    highest = self._undo(event)
                stream = streams.setdefault((kind, head.actor), array("i"))
            if kind == "position" and (head.time is None or head.time // DAY != self._day):
                self._day = None if head.time is None else head.time // DAY
                self._new_days.append(seq)
            if tick > highest:
                highest = tick
            end += len(line)
            offsets.append(end)
            ticks.append(highest)
            stream.append(seq)

    def _checked(self, seq: int, line: bytes) -> Event:
        event = parse_line(self.path, seq, line)
        if event is None or (seq == 0 and not isinstance(event, Manifest)):
            raise BadInput(f"{self.path} does not begin with a manifest.")
        if isinstance(event, Resumed) and event.seq != seq:
            raise out_of_step(self.path, seq, event)
        if not 0 <= event.tick < _MOST_TICKS or (isinstance(event, Resumed) and not 0 <= event.saved_seq < seq):
            raise BadInput(f"{self.path}, line {seq + 1} has a tick or a save that cannot be.")
        return event

    def _undo(self, mark: Resumed) -> int:
        """Gives the tick of the save."""
        saved = mark.saved_seq
        for stream in self._streams.values():
            del stream[bisect_right(stream, saved) :]
        self._ticks[saved + 1 :] = array("q", [self._ticks[saved]]) * len(mark.undone)
        self._undone.append(mark.undone)
        self._day = None
        self.edition += 1
        return self._ticks[saved]

    def holds(self, seq: int) -> bool:
        return 0 <= seq <= self.last_seq and not any(seq in gap for gap in self._undone)

    def tick_of(self, seq: int) -> int:
        return self._ticks[seq] if seq >= 0 else 0

    def seq_at(self, tick: int) -> int:
        """Of the last event by that tick, or -1."""
        return bisect_right(self._ticks, tick) - 1

    def actors(self, kind: str) -> list[str]:
        return [actor for (each, actor), stream in self._streams.items() if each == kind and actor and stream]

    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for (kind, _), stream in self._streams.items():
            totals[kind] += len(stream)
        del totals[NEW_DAY]
        return +totals

    def latest(self, kind: str, actor: str | None, until: int) -> int:
        """-1 if there is none."""
        stream = self._streams.get((kind, actor), ())
        return stream[place - 1] if (place := bisect_right(stream, until)) else -1

    def following(self, kind: str, actor: str | None, after: int) -> int | None:
        stream = self._streams.get((kind, actor), ())
        return stream[place] if (place := bisect_right(stream, after)) < len(stream) else None

    def count(self, kinds: Collection[str], actor: str | None = None, *, until: int) -> int:
        return sum(bisect_right(stream, until) for stream in self._chosen(kinds, actor))

    def find(
        self, kinds: Collection[str], actor: str | None = None, *, since: int = 0, until: int, last: int | None = None
    ) -> list[int]:
        """In order; anybody's, without an `actor`. With `last`, only so many of the latest."""
        parts = []
        for stream in self._chosen(kinds, actor):
            start, stop = bisect_left(stream, since), bisect_right(stream, until)
            parts.append(stream[max(start, stop - last) if last else start : stop])
        found = sorted(itertools.chain(*parts))
        return found[-last:] if last else found

    def _chosen(self, kinds: Collection[str], actor: str | None) -> Iterator["array[int]"]:
        return (stream for (kind, who), stream in self._streams.items() if kind in kinds and actor in (None, who))

    def places(self, seqs: Iterable[int]) -> Places:
        seqs = list(seqs)
        return Places(seqs, [self._offsets[seq] for seq in seqs])

    def read(self, seqs: Iterable[int], *, lean: bool = True) -> Iterator[Event]:
        """If `lean`, views and surroundings are not put back into decisions and actions."""
        found = read_at(self.path, self.places(seqs))
        return found if lean else (with_bulk(self.path, event, self._line) for event in found)

    def _line(self, seq: int) -> bytes:
        if not self.holds(seq):
            return b""
        with open_lines(self.path) as file:
            file.seek(self._offsets[seq])
            return file.readline()

    def read_all(self, sort: type[E], seqs: Iterable[int], *, lean: bool = True) -> list[E]:
        return [event for event in self.read(seqs, lean=lean) if isinstance(event, sort)]


def read_at(path: Path, places: Places) -> Iterator[Event]:
    with open_lines(path) as file:
        for seq, offset in zip(*places, strict=True):
            file.seek(offset)
            if (event := parse_line(path, seq, file.readline())) is None:
                raise BadInput(f"{path} was cut short while it was being read.")
            if event.seq != seq:
                raise out_of_step(path, seq, event)
            yield event
