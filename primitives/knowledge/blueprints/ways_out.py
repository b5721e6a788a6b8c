"""Whether a block would shut somebody in. Pure functions of a snapshot."""

import math
from collections.abc import Collection, Mapping

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell, Point
from primitives.base.geometry import LEVEL, SAFE_DROP
from primitives.knowledge.blueprints.drawing import MARGIN
from primitives.knowledge.blueprints.materials import is_way_in
from primitives.shared.sites import Box

_ANKLE = 0.2


def shut_in(
    region: Region, box: Box, people: Mapping[str, Point], planned: Mapping[Cell, float], others: Collection[Cell]
) -> list[str]:
    """Who could walk off the site now, but not once the `planned` cells hold blocks of those heights.

    The cells that `others` are about to fill count as filled.
    """
    taken = dict.fromkeys(others, 1.0)
    before, after = _Maze(region, box, taken), _Maze(region, box, {**taken, **planned})
    return [name for name, feet in people.items() if not after.leads_out(feet) and before.leads_out(feet)]


class _Maze:
    def __init__(self, region: Region, box: Box, added: Mapping[Cell, float]) -> None:
        self._region, self._box, self._heights = region, box, dict(added)
        self._leading_out: set[Cell] = set()

    def _height(self, cell: Cell) -> float:
        if cell not in self._heights:
            block = self._region[cell]
            self._heights[cell] = 0 if block.top <= _ANKLE or is_way_in(block.name) else block.top
        return self._heights[cell]

    def _outside(self, x: int, z: int) -> bool:
        low, high = self._box
        return max(low[0] - x, x - high[0], low[2] - z, z - high[2]) >= MARGIN

    def _landing(self, x: int, y: int, z: int) -> Cell | None:
        """Where a body that enters a column at that height comes to stand."""
        if self._height((x, y, z)) or self._height((x, y + 1, z)):
            return None
        for feet in range(y, y - SAFE_DROP - 1, -1):
            if floor := self._height((x, feet - 1, z)):
                return (x, feet, z) if floor <= 1 else None
        return None

    def leads_out(self, feet: Point) -> bool:
        start = (math.floor(feet[0]), math.ceil(feet[1] - _ANKLE), math.floor(feet[2]))
        if self._outside(start[0], start[2]) or not self._region[start].loaded:
            return True
        frontier = [self._landing(*start) or start]
        came_from: dict[Cell, Cell | None] = {frontier[0]: None}
        while frontier:
            x, y, z = cell = frontier.pop()
            if cell in self._leading_out or self._outside(x, z):
                step: Cell | None = cell
                while step:
                    self._leading_out.add(step)
                    step = came_from[step]
                return True
            for dx, _, dz in LEVEL:
                step = self._landing(x + dx, y, z + dz)
                if step is None and not self._height((x, y + 2, z)):
                    step = self._landing(x + dx, y + 1, z + dz)
                if step and step not in came_from:
                    came_from[step] = cell
                    frontier.append(step)
        return False
