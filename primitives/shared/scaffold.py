"""The blocks that walkers have set down to stand on. They are no building, and any resident may dig them."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel

from node_bridge.types import Cell

_SERVED = 8


class ScaffoldBlock(BaseModel):
    """Set down `by` a walker, `against` the block that it stood on then."""

    cell: Cell
    block: str
    against: Cell
    by: str
    fled: bool = False
    """A guest has run from danger since, with no time to take it away."""
    site: Cell | None = None
    """The origin of the building that it was set down for, whose builders take it away."""

    @property
    def is_pillar(self) -> bool:
        return self.cell[1] > self.against[1]


class Scaffold(BaseModel):
    blocks: list[ScaffoldBlock] = []
    """Oldest first."""

    @property
    def cells(self) -> set[Cell]:
        return {block.cell for block in self.blocks}

    def forget(self, cell: Cell) -> None:
        self.blocks = [block for block in self.blocks if block.cell != cell]


@dataclass
class Yard:
    """The site that a walker is working on. Nobody else sets scaffold within its `box`."""

    origin: Cell
    box: tuple[Cell, Cell]
    kept_free: Callable[[], list[Cell]]
    off_limits: Callable[[], list[Cell]]
    """Where the walker does not stand."""
    is_pool: Callable[[Cell], bool]
    """Whether the design has water or lava there."""
    may_enter: bool = True

    def covers(self, cell: Cell) -> bool:
        """At any height."""
        return all(self.box[0][axis] <= cell[axis] <= self.box[1][axis] for axis in (0, 2))

    def serves(self, cell: Cell) -> bool:
        """Whether scaffold there is for the building, and not for the way to a chest."""
        return all(self.box[0][axis] - _SERVED <= cell[axis] <= self.box[1][axis] + _SERVED for axis in (0, 2))
