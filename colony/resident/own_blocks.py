"""The blocks that a guest has set down, kept in its memory so that they are still its own after a restart."""

import math
from collections.abc import Iterable

from colony.resident.memory import Memory
from node_bridge.bot.body import Body
from node_bridge.bot.sights import names_at
from primitives.base.outcome import Effect
from primitives.shared.sites import NEARBY, Sites

_MOST_KEPT = 1000


class OwnBlocks:
    """Those in one dimension."""

    def __init__(self, memory: Memory, sites: Sites, dimension: str) -> None:
        self._kept, self._sites = memory.placed_in(dimension), sites.of(dimension)
        self._scaffold = memory.scaffold_in(dimension)
        self._unchecked = {cell: block for cell, block in self._kept if cell not in self._sites.placed}

    async def recognise(self, body: Body) -> None:
        """A remembered block counts as the colony's once it is seen to be still there."""
        near = [cell for cell in self._unchecked if math.dist(cell, body.senses.position) <= NEARBY]
        for cell, block in zip(near, await names_at(body, near) if near else (), strict=True):
            if block == "unloaded":
                continue
            if self._unchecked.pop(cell) == block:
                self._sites.placed.add(cell)
                left = (each for each in self._scaffold if each.cell == cell)
                self._sites.scaffold.blocks += [each.model_copy(update={"fled": True}) for each in left]
            else:
                self._kept[:] = [each for each in self._kept if each[0] != cell]

    def note(self, effects: Iterable[Effect]) -> None:
        placed = dict(self._kept)
        placed |= {e.at: e.what for e in effects if e.kind in ("placed", "scaffolded") and e.at and e.what}
        standing = [each for each in placed.items() if each[0] in self._sites.placed or each[0] in self._unchecked]
        self._kept[:] = standing[-_MOST_KEPT:]
        unseen = [each for each in self._scaffold if each.cell in self._unchecked]
        own = [each for each in self._sites.scaffold.blocks if each.cell in placed]
        self._scaffold[:] = (unseen + own)[-_MOST_KEPT:]
