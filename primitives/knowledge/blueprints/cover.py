"""A box under a ceiling, as in a tunnel, cannot be filled from above. It is filled from its far end."""

from collections import deque
from collections.abc import Iterator

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.blueprints.design import cells_in
from primitives.knowledge.blueprints.materials import is_a
from primitives.shared.sites import Box, in_box

Column = tuple[int, int]


def covered(region: Region, box: Box) -> set[Column]:
    """The columns on top of which nobody could stand."""
    low, high = box
    above = cells_in(((low[0], high[1] + 1, low[2]), (high[0], high[1] + 2, high[2])))
    return {cell[::2] for cell in above if region[cell].full and not is_a(region[cell].name, "leaves")}


def depths(region: Region, box: Box, feet: Cell) -> dict[Column, int]:
    """For each covered column, how far it is from the builder's way out, which leads to the side of the region."""

    def flood(start: Cell) -> Iterator[tuple[Cell, int]]:
        queue, seen = deque([(start, 0)]), {start}
        while queue:
            cell, steps = queue.popleft()
            yield cell, steps
            for step in (beside(cell, side) for side in (*LEVEL, UP, DOWN)):
                if step not in seen and (in_box(box, step) or not region[step].full):
                    seen.add(step)
                    queue.append((step, steps + 1))

    def at_side(cell: Cell) -> bool:
        return any(cell[axis] in (region.low[axis], region.high[axis]) for axis in (0, 2))

    start = feet if region[feet].loaded else box[0]
    way_out = next((cell for cell, _ in flood(start) if at_side(cell)), start)
    columns, found = covered(region, box), dict[Column, int]()
    for cell, steps in flood(way_out):
        if cell[::2] in columns and in_box(box, cell):
            found.setdefault(cell[::2], steps + 1)
    return found
