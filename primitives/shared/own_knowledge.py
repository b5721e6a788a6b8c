"""What one resident who was born in the colony knows of it. A founder has none of this, and knows all of `Sites`."""

import math

from pydantic import BaseModel

from node_bridge.types import OVERWORLD, Cell
from primitives.shared.sites import Site, Sites

CHEST = "chest"
_NEAR_SITE, _NEAR_CHEST = 8, 3
"""How far off a position may be, and still mean that building or chest."""
_MOST_NEWS, _MOST_SEEN = 4, 1024


class Hearsay(BaseModel):
    """A place that somebody has told or written of. It is among the resident's places, under its `name`."""

    name: str
    kind: str | None = None
    """The blueprint that is said to stand there, or `chest`."""
    at: Cell
    has_height: bool = True
    dimension: str = OVERWORLD
    source: str
    """The speaker, or the title of the book. It is somebody's words."""

    def gap(self, cell: Cell) -> float:
        return math.dist(self.at if self.has_height else (self.at[0], cell[1], self.at[2]), cell)

    def means_site(self, site: Site) -> bool:
        point = self.at if self.has_height else (self.at[0], site.low[1], self.at[2])
        return self.kind == site.blueprint and site.distance(point) <= _NEAR_SITE

    def means_chest(self, cell: Cell) -> bool:
        return self.kind == CHEST and self.gap(cell) <= _NEAR_CHEST


class OwnKnowledge(BaseModel):
    seen: dict[str, list[Cell]] = {}
    """By dimension: the chests and furnaces that it has seen, and a cell of each building."""
    blueprints: list[str] = []
    hearsay: list[Hearsay] = []
    """Not yet seen."""
    books: list[str] = []
    """The titles that it has read."""
    news: list[str] = []
    """The latest things learned, each as a clause."""

    def see(self, dimension: str, cell: Cell) -> None:
        if cell not in (seen := self.seen.get(dimension, [])):
            self.seen[dimension] = [*seen, cell][-_MOST_SEEN:]

    def has_seen(self, dimension: str, thing: Site | Cell) -> bool:
        seen = self.seen.get(dimension, [])
        return any(map(thing.holds, seen)) if isinstance(thing, Site) else thing in seen

    def knows_of(self, dimension: str, thing: Site | Cell) -> bool:
        """Whether it has seen that building or chest, or has been told where it is."""
        told = (each for each in self.hearsay if each.dimension == dimension)
        means = (each.means_site(thing) if isinstance(thing, Site) else each.means_chest(thing) for each in told)
        return self.has_seen(dimension, thing) or any(means)

    def told(self, name: str) -> Hearsay | None:
        return next((each for each in self.hearsay if each.name == name), None)

    def tell(self, clause: str) -> None:
        self.news = [*self.news, clause][-_MOST_NEWS:]

    def learn_blueprint(self, name: str) -> bool:
        """Whether it is new."""
        if new := name not in self.blueprints:
            self.blueprints.append(name)
        return new


def known_sites(sites: Sites, knowledge: OwnKnowledge | None, *, told: bool = True) -> Sites:
    """A copy of the colony's `sites` to look things up in, with only the buildings, chests and loads that are known.

    A building that it was only `told` of may be used, but is not shown. What a chest holds is known once it is seen.
    """
    if knowledge is None:
        return sites
    knows = knowledge.knows_of if told else knowledge.has_seen

    def part(whole: Sites, dimension: str) -> Sites:
        known = {
            "sites": [site for site in whole.sites if knows(dimension, site)],
            "chests": [chest for chest in whole.chests if knowledge.has_seen(dimension, chest.cell)],
            "batches": [batch for batch in whole.batches if knowledge.has_seen(dimension, batch.cell)],
            "elsewhere": {name: part(other, name) for name, other in whole.elsewhere.items()},
        }
        return whole.model_copy(update=known)

    return part(sites, OVERWORLD)
