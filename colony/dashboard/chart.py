"""What the map shows of the land, and of what was built on it."""

from bisect import bisect_right
from collections.abc import Hashable
from typing import Generic, TypeVar

from colony.dashboard.models import Terrain
from colony.ledger import events
from node_bridge.types import OVERWORLD, Cell

T = TypeVar("T")


class Layer(Generic[T]):
    """The states that places went through. The `exact` latest are all kept; before those, only each place's last."""

    def __init__(self, exact: int, most: int) -> None:
        self._exact, self._most = exact, most
        self._entries: list[tuple[int, Hashable, T]] = []
        self.thinned_until = -1

    def add(self, seq: int, place: Hashable, state: T) -> None:
        self._entries.append((seq, place, state))
        if len(self._entries) > 2 * self._most:
            self._thin()

    def after(self, seq: int) -> list[T]:
        if seq < 0 and len(self._entries) > self._most:
            self._thin()
        return [state for _, _, state in self._entries[bisect_right(self._entries, seq, key=lambda each: each[0]) :]]

    def _thin(self) -> None:
        old, recent = self._entries[: -self._exact], self._entries[-self._exact :]
        last = {entry[1]: entry for entry in old}
        self._entries = ([entry for entry in old if last[entry[1]] is entry] + recent)[-self._most :]
        self.thinned_until = old[-1][0]


class Chart:
    KINDS = frozenset({"tile", "surface", "block", "enclosure"})

    def __init__(self) -> None:
        self._tiles = Layer[events.Tile](exact=1, most=8000)
        self._patches = Layer[tuple[int, int, int, str, int, int]](exact=30_000, most=60_000)
        self._changes = Layer[tuple[int, Cell, str | None]](exact=15_000, most=30_000)
        self._rooms = Layer[events.Enclosure](exact=1000, most=2000)
        self._placed: set[Cell] = set()
        self._dimension = OVERWORLD
        """A run has tiles of one dimension only."""

    def add(self, event: events.Event) -> None:
        if event.kind == "tile":
            self._dimension = event.dimension
        if event.dimension != self._dimension:
            return
        if event.kind == "block":
            if event.change == "placed":
                self._placed.add(event.at)
                self._changes.add(event.seq, event.at, (event.tick, event.at, event.block))
            elif event.at in self._placed:
                self._placed.remove(event.at)
                self._changes.add(event.seq, event.at, (event.tick, event.at, None))
        elif event.kind == "surface":
            for column in event.columns:
                self._patches.add(event.seq, column[:2], (event.tick, *column))
        elif event.kind == "tile":
            self._tiles.add(event.seq, event.chunk, event)
        elif event.kind == "enclosure":
            self._rooms.add(event.seq, event.at, event)

    @property
    def thinned_until(self) -> int:
        """The last event of which something may have been left out, or -1."""
        return max(layer.thinned_until for layer in (self._tiles, self._patches, self._changes, self._rooms))

    def terrain(self, after: int, last_seq: int) -> Terrain:
        return Terrain.model_construct(
            last_seq=last_seq,
            tiles=self._tiles.after(after),
            patches=self._patches.after(after),
            changes=self._changes.after(after),
            enclosures=self._rooms.after(after),
            exact_from=0,
        )
