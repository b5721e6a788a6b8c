"""The colony's built shelters and its beds, as a birth needs to know them."""

import math
from collections.abc import Callable, Sequence

from colony.analysis.provenance import Provenance
from colony.ledger import events
from colony.resident.recording.rooms import enclosure_of
from node_bridge.bot.body import Body
from node_bridge.bot.senses import Senses
from node_bridge.types import Cell, Location
from primitives.base.geometry import LEVEL, UP, beside
from primitives.knowledge.enclosure import HEIGHT, RADIUS, room_around
from primitives.shared.families import Home
from primitives.shared.sites import Site, Sites, in_box

_AT = 1.5


class Homes:
    """It knows the rooms of the ledger, and those that a resident has looked at from inside.

    `is_wild` tells nature's blocks from others, which count as built whoever set them. For guests it is None: only
    what they placed counts, so that they raise no children in somebody else's house.
    """

    def __init__(
        self, provenance: Provenance, sites: Callable[[], Sites], is_wild: Callable[[str], bool] | None
    ) -> None:
        self._provenance, self._sites, self._is_wild = provenance, sites, is_wild
        self._homes: dict[Location, Home] = {}

    def add(self, room: events.Enclosure) -> Home | None:
        box, where = (room.low, room.high), room.dimension
        self._forget(where, room.at)
        if not (room.enclosed and room.built):
            return None
        marked = (site.inside for site in self._sites().of(where).sites if site.inside and in_box(box, site.inside))
        middle = ((room.low[0] + room.high[0]) // 2, room.low[1], (room.low[2] + room.high[2]) // 2)
        # The middle of a room that is no plain box may be a wall, or outside.
        plain = room.cells == math.prod(high - low + 1 for low, high in zip(*box, strict=True))
        inside = next(marked, middle if plain else next(iter(room.beds), room.at))
        home = self._homes[where, room.at] = Home(where, box, inside, tuple(room.beds))
        return home

    def _forget(self, dimension: str, cell: Cell) -> None:
        self._homes = {
            key: home for key, home in self._homes.items() if not (key[0] == dimension and in_box(home.box, cell))
        }

    async def look_at(self, body: Body) -> Home | None:
        here, where = body.senses.cell, body.dimension
        region = await body.region(here, RADIUS + 1, HEIGHT + 1)
        if (room := room_around(region, here, doors_shut=True)) is None:
            if (was := self.nearest(body.senses)) and math.dist(was.inside, here) <= _AT:
                self._forget(where, was.inside)
            return None
        placed, is_wild = self._provenance.standing[where], self._is_wild
        walls = {beside(cell, side) for cell in room for side in (UP, *LEVEL)} - room
        built = {cell for cell in walls if cell in placed or (is_wild and not is_wild(region[cell].name))}
        return self.add(enclosure_of(region, room, min(room), built).model_copy(update={"dimension": where}))

    def nearest(self, senses: Senses, team: Sites | None = None, unknown: Sequence[Site] = ()) -> Home | None:
        """None is in the buildings that are `unknown` to the viewer."""
        homes = [home for home in self._known(senses, team) if home.dimension == senses.dimension]
        homes = [home for home in homes if not any(site.holds(home.inside) for site in unknown)]
        return min(
            homes,
            key=lambda home: (not in_box(home.box, senses.cell), math.dist(home.inside, senses.position)),
            default=None,
        )

    def _known(self, senses: Senses, team: Sites | None) -> list[Home]:
        """A `team` knows only the homes that it built or furnished, and the one that the viewer is in."""

        def is_own(home: Home, own: Sites) -> bool:
            viewer = [senses.cell] if home.dimension == senses.dimension else []
            cells = (*viewer, *own.placed, *(site.inside for site in own.sites if site.inside))
            return any(in_box(home.box, cell) for cell in cells)

        return [home for home in self._homes.values() if not team or is_own(home, team.of(home.dimension))]

    def beds(self, senses: Senses, team: Sites | None) -> int:
        """Those that the colony or the `team` placed and that still stand, anywhere, and nobody's in its homes."""
        standing = self._provenance.standing
        halves = sum(
            block.endswith("_bed") and (not team or cell in team.of(dimension).placed)
            for dimension, blocks in standing.items()
            for cell, block in blocks.items()
        )
        found = {(home.dimension, bed) for home in self._known(senses, team) for bed in home.beds}
        return halves // 2 + sum(bed not in standing[dimension] for dimension, bed in found)
