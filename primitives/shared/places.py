"""The places that a resident has named and the portals that it has been through, each in its dimension."""

import math
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import BaseModel

from node_bridge.types import OVERWORLD, Cell

_SAME_PORTAL = 4
_MOST_PORTALS = 64
MOST_PLACES = LONGEST_NAME = 32


class Portal(BaseModel):
    """One way through: in at `cell` in `dimension`, and out at `exit` in `leads_to`."""

    dimension: str
    cell: Cell
    leads_to: str
    exit: Cell


@dataclass(eq=False)
class Places(MutableMapping[str, Cell]):
    """As a mapping it has only the places of its `dimension`. It changes the collections that it is given."""

    everywhere: dict[str, Cell] = field(default_factory=dict)
    dimensions: dict[str, str] = field(default_factory=dict)
    """Of the places that are not in the overworld."""
    portals: list[Portal] = field(default_factory=list)
    dimension: str = OVERWORLD

    def of(self, dimension: str) -> Self:
        return replace(self, dimension=dimension)

    def dimension_of(self, name: str) -> str:
        return self.dimensions.get(name, OVERWORLD)

    def __getitem__(self, name: str) -> Cell:
        if self.dimension_of(name) != self.dimension:
            raise KeyError(name)
        return self.everywhere[name]

    def __setitem__(self, name: str, cell: Cell) -> None:
        self.everywhere[name] = cell
        self.dimensions.pop(name, None)
        if self.dimension != OVERWORLD:
            self.dimensions[name] = self.dimension

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        del self.everywhere[name]
        self.dimensions.pop(name, None)

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.everywhere if self.dimension_of(name) == self.dimension)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def portals_here(self) -> list[Portal]:
        return [portal for portal in self.portals if portal.dimension == self.dimension]

    def forget_portal(self, cell: Cell) -> None:
        gone = [portal for portal in self.portals_here() if math.dist(portal.cell, cell) <= _SAME_PORTAL]
        self.portals[:] = [portal for portal in self.portals if portal not in gone]

    def came_by(self, portal: Portal) -> None:
        """The way back is taken to be the same, until it has been seen to lead elsewhere."""
        self.of(portal.dimension).forget_portal(portal.cell)
        far = self.of(portal.leads_to).portals_here()
        if all(math.dist(other.cell, portal.exit) > _SAME_PORTAL for other in far):
            back = Portal(dimension=portal.leads_to, cell=portal.exit, leads_to=portal.dimension, exit=portal.cell)
            self.portals.append(back)
        self.portals[:] = [*self.portals, portal][-_MOST_PORTALS:]
