"""Where a resident has been, so that exploring leads somewhere new, and the way out of a mine is known."""

import math
import zlib
from collections import deque
from dataclasses import dataclass

from node_bridge.types import Cell, Point
from recipes import Source

HEADINGS = {
    "north": (0, -1),
    "northeast": (1, -1),
    "east": (1, 0),
    "southeast": (1, 1),
    "south": (0, 1),
    "southwest": (-1, 1),
    "west": (-1, 0),
    "northwest": (-1, -1),
}
_PATCH = 16
_FADE = 40
_DANGER_TICKS = 2400
_LONGEST_TUNNEL = 4096
JOINED = 10
"""Steps of tunnel that are so near each other are taken to be connected."""
_LEG = 24


def ahead(point: Point, heading: str, distance: float) -> Point:
    dx, dz = HEADINGS[heading]
    scale = distance / math.hypot(dx, dz)
    return point[0] + dx * scale, point[1], point[2] + dz * scale


@dataclass(frozen=True)
class Sighting:
    source: Source
    cell: Cell
    vantage: Cell
    """Where the resident stood."""


class Trail:
    def __init__(self, name: str) -> None:
        self._patches: set[tuple[int, int]] = set()
        self._dangers: dict[int, tuple[int, Point, float]] = {}
        self.tunnel: deque[Cell] = deque(maxlen=_LONGEST_TUNNEL)
        """The steps that it has dug, in their order."""
        self.called_home_on: int | None = None
        """The last day on which it was told to leave its mine, to be home by dusk."""
        self.sightings: dict[str, Sighting] = {}
        """Where a companion last saw a source of each raw material."""
        # With no trail to go by, each resident sets off its own way.
        first = zlib.crc32(name.encode()) % len(HEADINGS)
        self._order = [*HEADINGS][first:] + [*HEADINGS][:first]

    def visit(self, point: Point) -> None:
        self._patches.add((round(point[0] / _PATCH), round(point[2] / _PATCH)))

    def way_back(self, start: Cell) -> list[Cell]:
        """Stops along its own tunnel, as far back as that leads from there. Empty if it is not in one."""
        steps, stops = list(self.tunnel), [start]
        here, place = start, len(steps)
        while (place := next((n for n in range(place) if math.dist(steps[n], here) <= JOINED), -1)) >= 0:
            here = steps[place]
            if math.dist(here, stops[-1]) >= _LEG:
                stops.append(here)
        return stops[1:] + [here] * (here != stops[-1])

    def note_danger(self, creature: int, tick: int, point: Point, reach: float) -> None:
        self._dangers[creature] = (tick, point, reach)

    def leads_to_danger(self, start: Point, heading: str, distance: float, tick: int) -> bool:
        """Whether that way comes closer to where a monster was lately, and within its reach."""
        self._dangers = {key: seen for key, seen in self._dangers.items() if tick - seen[0] < _DANGER_TICKS}
        dx, _, dz = ahead((0, 0, 0), heading, 1)
        for _, (x, _, z), reach in self._dangers.values():
            onward = min(distance, (x - start[0]) * dx + (z - start[2]) * dz)
            if onward > 0 and math.dist(ahead(start, heading, onward)[::2], (x, z)) < reach:
                return True
        return False

    @property
    def patches(self) -> list[Cell]:
        """A cell in each patch visited. Heights are not kept."""
        return sorted((x * _PATCH, 0, z * _PATCH) for x, z in self._patches)

    def freshest(self, start: Point, distance: float) -> list[str]:
        """The headings, those first that lead farthest from everywhere visited."""

        def familiarity(heading: str) -> float:
            x, _, z = ahead(start, heading, distance)
            gaps = (math.hypot(x - px * _PATCH, z - pz * _PATCH) for px, pz in self._patches)
            return round(sum(math.exp(-gap / _FADE) for gap in gaps), 0 if len(self._patches) < 3 else 2)

        return sorted(self._order, key=familiarity)
