"""The embedded world as a witness: its journal, its blocks and its creatures."""

import itertools
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from colony.resident.audit.journal import JournalView
from colony.resident.audit.witness import CannotTell, Witness
from node_bridge.server.world import Testimony, Vicinity, World, Writing
from node_bridge.types import Cell, Point
from primitives.base.outcome import Effect


class EmbeddedWitness(Witness):
    def __init__(self, world: World, name: str, before: Testimony, after: Testimony, ended: int) -> None:
        """`ended` is the tick at which the bot made its outcome."""
        if before.player is None or after.player is None:
            raise CannotTell(f"{name} was off the server")
        self.name, self.before, self.after = name, before.player, after.player
        self.lag = max(0, after.tick - ended)
        self._world, self._ticks = world, after.tick - before.tick
        self._whole, self._journal = after.whole, JournalView(name, after.entries)

    def journal(self) -> JournalView:
        if not self._whole:
            raise CannotTell("the action began before the oldest journal entry that is kept")
        return self._journal

    def ticks(self) -> int:
        return self._ticks

    def ate(self, item: str) -> bool:
        return any(deed.item == item for deed in self.journal().deeds("ate"))

    def dropped(self, item: str) -> int:
        return self.journal().dropped()[item]

    async def gave(self, item: str, to: str) -> int:
        return min(self.journal().items("tossed")[item], self.journal().items("picked_up", to)[item])

    async def put_into(self, chest: Cell, item: str) -> int:
        return self.journal().put_into(chest, item)

    async def changed_block(self, effect: Effect) -> bool:
        return any((deed.pos, deed.block) == (effect.at, effect.what) for deed in self.journal().deeds(effect.kind))

    async def blocks(self, cells: Sequence[Cell]) -> list[str]:
        return await self._world.blocks(cells, self.after.dimension)

    async def has_state(self, cell: Cell, block: str, state: Mapping[str, str]) -> bool:
        return (await self._world.block_detail(cell, state, self.after.dimension)).fits

    async def contents(self, cell: Cell) -> Counter[str]:
        return Counter((await self._world.block_detail(cell, {}, self.after.dimension)).items)

    async def dark_floors(self, centre: Cell, radius: int, height: int) -> list[Cell]:
        return await self._world.dark_floors(centre, radius, height, self.before.dimension)

    async def has_block(self, names: Collection[str], within: float) -> bool:
        here = self.after.position
        box = itertools.product(*(range(math.floor(n - within), math.ceil(n + within)) for n in here))
        cells = [(x, y, z) for x, y, z in box if math.dist((x + 0.5, y, z + 0.5), here) <= within]
        return any(block in names for block in await self.blocks(cells))

    async def position_of(self, player: str) -> Point | None:
        state = (await self._world.witness(player)).player
        return state.position if state and state.dimension == self.after.dimension else None

    async def creatures_in(self, kind: str, low: Point, high: Point) -> int:
        mobs = (await self.vicinity(math.dist(self.after.position, low) + math.dist(low, high))).mobs
        alike = (mob.position for mob in mobs if mob.kind == kind)
        return sum(all(a <= n <= b for a, n, b in zip(low, position, high, strict=True)) for position in alike)

    async def writings(self, cell: Cell | None) -> list[Writing]:
        return await self._world.writings(self.name, cell)

    async def vicinity(self, radius: float) -> Vicinity:
        if (vicinity := await self._world.vicinity(self.name, radius)) is None:
            raise CannotTell(f"{self.name} was off the server")
        return vicinity
