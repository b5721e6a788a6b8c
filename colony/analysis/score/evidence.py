"""Figures that remember the events behind them, in bounded memory."""

from collections import deque
from collections.abc import Iterable

from colony.analysis.score.result import MOST_CITED

_HALF = MOST_CITED // 2


class Count:
    """A running sum, with the first and the latest events that added to it."""

    __slots__ = ("_first", "_latest", "value")

    def __init__(self) -> None:
        self.value = 0
        self._first: list[int] = []
        self._latest: deque[int] = deque(maxlen=_HALF)

    def add(self, amount: int, seq: int) -> None:
        self.value += amount
        if amount > 0:
            (self._first if len(self._first) < _HALF else self._latest).append(seq)

    @property
    def events(self) -> list[int]:
        return sorted({*self._first, *self._latest})


def cited(events: Iterable[int]) -> list[int]:
    """The first few and the latest."""
    ordered = sorted(set(events))
    return ordered if len(ordered) <= MOST_CITED else ordered[:_HALF] + ordered[-_HALF:]


class Figure:
    """A value as it stands now."""

    __slots__ = ("_events", "value")

    def __init__(self, value: int, events: Iterable[int]) -> None:
        self.value, self._events = value, events

    @property
    def events(self) -> list[int]:
        return cited(self._events)


def kinds(first_seen: dict[str, int]) -> Figure:
    return Figure(len(first_seen), first_seen.values())


def summed(counts: Iterable[Count | Figure]) -> Figure:
    counts = list(counts)
    return Figure(sum(count.value for count in counts), (seq for count in counts for seq in count.events))
