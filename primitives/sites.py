"""What the colony has built or begun, so that anybody can use it or finish it, and nobody digs through it."""

import math

from pydantic import BaseModel

from node_bridge.senses import Cell, Point

Box = tuple[Cell, Cell]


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

    def holds(self, cell: Cell) -> bool:
        return all(low <= n <= high for low, n, high in zip(self.low, cell, self.high, strict=True))

    def distance(self, point: Point) -> float:
        return math.hypot(
            *(max(low - n, 0, n - high - 1) for low, n, high in zip(self.low, point, self.high, strict=True))
        )


class Sites(BaseModel):
    """Shared by a colony's residents. `placed` are the single blocks that they set down."""

    sites: list[Site] = []
    placed: set[Cell] = set()

    def spared(self, near: Point, radius: float = 96) -> list[Box]:
        """What must not be dug: each site with the ground under it, and each single block."""
        boxes = [((s.low[0], s.low[1] - 1, s.low[2]), s.high) for s in self.sites if s.distance(near) <= radius]
        return boxes + [(cell, cell) for cell in self.placed if math.dist(cell, near) <= radius]
