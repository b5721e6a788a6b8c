"""The world's time at each tick. The two run alike, but for nights slept through and a server's lag."""

from bisect import bisect_right

from colony.dashboard.index import Index
from colony.ledger import events

_DRIFT = 100


class Clock:
    """Finds each jump by halving, so that of all the reports of the time only a few are read."""

    def __init__(self, index: Index) -> None:
        self._index, self._next = index, 0
        self.points: list[tuple[int, int]] = []

    def catch_up(self) -> None:
        seqs = self._index.find(["joined", "position"], since=self._next, until=self._index.last_seq)
        self._next = self._index.last_seq + 1
        if seqs and not self.points:
            self.points.append(self._reading(seqs[0]))
        start = 0
        while seqs and self._jumped(seqs[-1]):
            start = bisect_right(seqs, False, start, len(seqs) - 1, key=self._jumped)
            self.points.append(self._reading(seqs[start]))
            start = min(start + 1, len(seqs) - 1)

    def time_at(self, tick: int) -> int:
        if not self.points:
            return 0
        since, time = self.points[max(0, bisect_right(self.points, tick, key=lambda point: point[0]) - 1)]
        return max(0, time + tick - since)

    def _reading(self, seq: int) -> tuple[int, int]:
        (event,) = self._index.read([seq])
        assert isinstance(event, events.Joined | events.Whereabouts)
        return self._index.tick_of(seq), event.time

    def _jumped(self, seq: int) -> bool:
        (tick, time), (since, then) = self._reading(seq), self.points[-1]
        return abs(time - then - (tick - since)) > _DRIFT
