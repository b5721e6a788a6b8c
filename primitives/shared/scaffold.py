"""The blocks that walkers have set down to stand on. They are no building, and any resident may dig them."""

from pydantic import BaseModel

from node_bridge.types import Cell


class ScaffoldBlock(BaseModel):
    """Set down `by` a walker, `against` the block that it stood on then."""

    cell: Cell
    block: str
    against: Cell
    by: str
    fled: bool = False
    """A guest has run from danger since, with no time to take it away."""

    @property
    def is_pillar(self) -> bool:
        return self.cell[1] > self.against[1]


class Scaffold(BaseModel):
    blocks: list[ScaffoldBlock] = []
    """Oldest first."""

    def forget(self, cell: Cell) -> None:
        self.blocks = [block for block in self.blocks if block.cell != cell]
