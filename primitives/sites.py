"""What the colony has built or begun, so that anybody can use it or finish it, and nobody digs through it."""

import math
from collections import Counter

from pydantic import BaseModel, Field

from node_bridge.senses import Cell, Point

Box = tuple[Cell, Cell]

FIELD = "field"
NEARBY = 96
"""A site or chest of the colony's is worth the walk from this far."""


class Site(BaseModel):
    """`low` and `high` are its corners. `inside` is a cell to stand in, where it has an inside."""

    blueprint: str
    low: Cell
    high: Cell
    inside: Cell | None = None
    encloses: bool = False
    """Whether it keeps monsters out once its shell stands."""
    lacking: dict[str, int] = {}
    """What it still needed when somebody last looked."""
    shell_done: bool = False
    finished: bool = False
    begun: bool = False
    """Until somebody has worked on it, it gives way to any other plan."""
    adopted: bool = False
    """Farmland that was found, not laid out in rows."""
    origin: Cell | None = None
    turn: int = 0
    """Where its blueprint's `@` lies, and by how many quarters it is turned."""

    def holds(self, cell: Cell) -> bool:
        return all(low <= n <= high for low, n, high in zip(self.low, cell, self.high, strict=True))

    def distance(self, point: Point) -> float:
        return math.hypot(
            *(max(low - n, 0, n - high - 1) for low, n, high in zip(self.low, point, self.high, strict=True))
        )


class Chest(BaseModel):
    """As it was when last opened."""

    cell: Cell
    contents: dict[str, int]
    free_slots: int


class Sites(BaseModel):
    """Shared by a colony's residents. `placed` are the single blocks that they set down."""

    sites: list[Site] = []
    placed: set[Cell] = set()
    dug: set[Cell] = Field(default_factory=set, exclude=True)
    """Hollows that are known to be no cave."""
    chests: list[Chest] = []

    def near(self, point: Point, radius: float) -> list[Site]:
        """Nearest first."""
        return sorted((s for s in self.sites if s.distance(point) <= radius), key=lambda site: site.distance(point))

    def owns(self, cell: Cell) -> bool:
        return cell in self.placed or any(site.holds(cell) for site in self.sites)

    def stock(self) -> dict[str, int]:
        """What the chests held when last opened, most first."""
        return dict(sum((Counter(chest.contents) for chest in self.chests), Counter[str]()).most_common())

    def chest(self, cell: Cell) -> Chest | None:
        return next((chest for chest in self.chests if chest.cell == cell), None)

    def forget_chest(self, cell: Cell) -> None:
        self.chests = [chest for chest in self.chests if chest.cell != cell]

    def spares(self, cell: Cell) -> bool:
        """Whether it is in one of the `spared` boxes."""
        return self.owns(cell) or any(site.holds((cell[0], cell[1] + 1, cell[2])) for site in self.sites)

    def spared(self, near: Point, radius: float = NEARBY, *, trapped: bool = False) -> list[Box]:
        """What must not be dug: each site with the ground under it, and each single block.

        Whoever is `trapped` may dig the ground of a site whose shell does not stand yet.
        """
        sites = (site for site in self.sites if site.distance(near) <= radius and (site.shell_done or not trapped))
        boxes = [((site.low[0], site.low[1] - 1, site.low[2]), site.high) for site in sites]
        return boxes + [(cell, cell) for cell in self.placed if math.dist(cell, near) <= radius]
