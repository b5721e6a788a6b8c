"""Whether a change would shut somebody in, strand them, or bury a cell. Pure functions of a snapshot."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, SAFE_DROP, UP, beside
from primitives.knowledge.blueprints.design import cells_in
from primitives.knowledge.blueprints.drawing import MARGIN
from primitives.knowledge.blueprints.materials import LIQUIDS, is_way_in
from primitives.shared.sites import Box, in_box

_ANKLE = 0.2
_LARGEST_HOLLOW = 24


def standing_cell(feet: Point) -> Cell:
    return math.floor(feet[0]), math.ceil(feet[1] - _ANKLE), math.floor(feet[2])


class Maze:
    """A site as it would be with blocks of the `changed` heights. The top of a `scaffold` block is a way out."""

    def __init__(
        self,
        region: Region,
        box: Box,
        changed: Mapping[Cell, float],
        scaffold: Collection[Cell] = (),
        drop: int = SAFE_DROP,
    ) -> None:
        self._region, self._box, self._heights, self._drop = region, box, dict(changed), drop
        self._scaffold = set(scaffold)
        self.pocket: set[Cell] = set()
        """All that could be reached, in the searches that found no way out."""
        self.exit: Cell | None = None
        """Where the last search that found one ended."""

    def _height(self, cell: Cell) -> float:
        if cell not in self._heights:
            block = self._region[cell]
            self._heights[cell] = 0 if block.top <= _ANKLE or is_way_in(block.name) or block.climbable else block.top
        return self._heights[cell]

    def _outside(self, cell: Cell) -> bool:
        """Of a large site only a part is looked at, and its edge is taken to lead on."""
        (x, _, z), (low, high), region = cell, self._box, self._region
        at_edge = not (region.low[0] < x < region.high[0] and region.low[2] < z < region.high[2])
        return at_edge or max(low[0] - x, x - high[0], low[2] - z, z - high[2]) >= MARGIN

    def _landing(self, x: int, y: int, z: int) -> Cell | None:
        """Where a body that enters a column at that height comes to stand."""
        if self._height((x, y, z)) or self._height((x, y + 1, z)):
            return None
        for feet in range(y, y - self._drop - 1, -1):
            if floor := self._height((x, feet - 1, z)):
                return (x, feet, z) if floor <= 1 else None
        return None

    def _steps(self, cell: Cell) -> Iterator[Cell]:
        x, y, z = cell
        for dx, _, dz in LEVEL:
            step = self._landing(x + dx, y, z + dz)
            if step is None and not self._height((x, y + 2, z)):
                step = self._landing(x + dx, y + 1, z + dz)
            if step:
                yield step

    def leads_out(self, feet: Point) -> bool:
        """On foot."""
        start = standing_cell(feet)

        def out(cell: Cell) -> bool:
            return self._outside(cell) or beside(cell, DOWN) in self._scaffold

        return not self._region[start].loaded or self._search(self._landing(*start) or start, self._steps, out)

    def rim(self, feet: Point) -> Cell | None:
        """For somebody in the box who cannot walk out of it, the nearest place to stand on its edge above."""
        start, (low, high) = standing_cell(feet), self._box
        if not in_box(self._box, start) or self.leads_out(feet):
            return None
        around = cells_in(((low[0] - 1, start[1] + 2, low[2] - 1), (high[0] + 1, high[1] + 2, high[2] + 1)))
        edge = (cell for cell in around if not (low[0] <= cell[0] <= high[0] and low[2] <= cell[2] <= high[2]))
        dry = (cell for cell in edge if self._region[cell].name not in LIQUIDS and self._landing(*cell) == cell)
        return min(dry, key=lambda cell: math.dist(cell, start), default=None)

    def opens_out(self, start: Cell) -> bool:
        """For somebody who can climb and dig scaffold: whether there is room for a body all the way."""

        def free(cell: Cell) -> bool:
            return cell in self._scaffold or not self._height(cell)

        def steps(cell: Cell) -> Iterator[Cell]:
            around = (beside(cell, side) for side in (DOWN, *LEVEL, UP))
            return (step for step in around if free(step) and free(beside(step, UP)))

        top = min(self._box[1][1] + 1, self._region.high[1] - 1)
        return self._search(start, steps, lambda cell: cell[1] >= top or self._outside(cell))

    def _search(self, start: Cell, steps: Callable[[Cell], Iterator[Cell]], out: Callable[[Cell], bool]) -> bool:
        frontier, seen = [start], {start}
        while frontier:
            if out(cell := frontier.pop()):
                self.exit = cell
                return True
            frontier += (new := [step for step in steps(cell) if step not in seen])
            seen.update(new)
        self.pocket |= seen
        return False


def shut_in(before: Maze, after: Maze, feet: Point) -> bool:
    if not after.leads_out(feet):
        if before.leads_out(feet):
            return True
        start = standing_cell(feet)
        return not after.opens_out(start) and before.opens_out(start)
    # A pillar leads down, and not through the roof.
    return not after.opens_out(standing_cell(feet)) and before.opens_out(standing_cell(feet))


def buries(region: Region, cell: Cell, unfinished: Callable[[Cell], bool]) -> bool:
    """Whether a whole block there would seal a small hollow, in which a cell is still `unfinished`."""
    sides = (DOWN, *LEVEL, UP)
    for first in (beside(cell, side) for side in sides):
        if not unfinished(first) or region[first].full:
            continue
        frontier, hollow = [first], {cell, first}
        while frontier and len(hollow) <= _LARGEST_HOLLOW:
            around = [beside(frontier[-1], side) for side in sides]
            frontier.pop()
            frontier += (new := [c for c in around if c not in hollow and not (region[c].full and region[c].loaded)])
            hollow.update(new)
        if not frontier:
            return True
    return False


def within_reach(cells: set[Cell], centre: Cell) -> list[Cell]:
    """Those from which the centre might be reached."""
    return sorted(cell for cell in cells if all(abs(a - b) <= 6 for a, b in zip(cell, centre, strict=True)))
