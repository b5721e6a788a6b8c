"""What is planted outside the fields: sugar cane along water, and saplings in the open or where a tree was felled."""

import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Collection

from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.knowledge.blueprints.ground import RADIUS, Ground
from primitives.knowledge.blueprints.materials import TILLABLE, gives_way
from primitives.knowledge.surroundings import SIGHT
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.picking import CANE, harvest, is_root
from primitives.steps.placing import put
from primitives.steps.protect_builds import free_ground, near_building, wild_blocks
from primitives.steps.spots import Placement
from primitives.steps.walking import walk
from recipes.materials import TREES

SAPLINGS = tuple(f"{tree}_sapling" for tree in TREES if tree != "mangrove")
_IN_FOURS = ("dark_oak_sapling", "pale_oak_sapling")
_SQUARE = ((0, 0, 0), (1, 0, 0), (0, 0, 1), (1, 0, 1))
_EARTH = (*set(TILLABLE) - {"dirt_path"}, "coarse_dirt", "podzol", "rooted_dirt", "moss_block", "mud")
_USUAL_SIZE = 8
_SETBACKS, _MOST_SETBACKS = ("occupied", "taken", "unreachable", "no_support", "stalled"), 6
_TREE_SPACING, _TREE_HEIGHT, _CROWN = 4, 7, 3
_AT_HAND = 4
_MOST_SEEN = 600


async def plant(ctx: Context, item: str, cell: Cell) -> None:
    await walk(ctx, Reach(cells=(cell,), within=4), f"the ground at {at(cell)}", cell)
    await put(ctx, item, Placement((cell,)))
    if item in SAPLINGS:
        ctx.sites.placed.discard(cell)  # The tree will be anybody's to fell.


async def replant(ctx: Context, log: str, trunk: Collection[Cell]) -> None:
    """Where a tree stood, with a sapling that is carried or lies at hand. It waits for none, and never fails."""
    sapling, lowest = log.replace("_log", "_sapling"), min(y for _, y, _ in trunk)
    foot = sorted(cell for cell in trunk if cell[1] == lowest)
    cells = foot[: len(_SQUARE) if sapling in _IN_FOURS else 1]
    if sapling not in SAPLINGS or (sapling in _IN_FOURS and len(cells) < len(_SQUARE)):
        return
    lying = [d for d in ctx.senses.drops if d.item == sapling and math.dist(d.position, middle(foot[0])) <= _AT_HAND]
    if ctx.senses.inventory[sapling] + sum(drop.count for drop in lying) < len(cells):
        return
    if ctx.sites.near(middle(foot[0]), _CROWN) or await near_building(ctx, foot[0]):
        return
    if ctx.senses.inventory[sapling] < len(cells):
        await fetch_all(ctx, [drop for drop in lying if ctx.claim(drop.id)])
    try:
        for cell in cells if ctx.senses.inventory[sapling] >= len(cells) else ():
            await plant(ctx, sapling, cell)
    except Blocked as blocked:
        ctx.note(f"did not replant: {blocked.message}")


class Plantation(ABC):
    """Brings the number of plants in sight up to a size, or without one plants a few more."""

    def __init__(self, ctx: Context, item: str, size: int | None) -> None:
        self._ctx, self._item, self._size = ctx, item, size
        self._finished = False

    @abstractmethod
    async def _standing(self) -> list[Cell]:
        """One cell for each plant."""

    @abstractmethod
    async def _places(self) -> list[tuple[Cell, ...]]:
        """For more, the best first. Raises `Blocked` if there is none."""

    async def _ripe(self) -> list[Cell]:
        return []

    async def _wanted(self) -> int:
        return (self._size - len(await self._standing())) if self._size else _USUAL_SIZE - self._count("placed")

    def _count(self, kind: str) -> int:
        return sum((effect.kind, effect.what) == (kind, self._item) for effect in self._ctx.effects)

    def _check_stock(self, needed: int) -> None:
        if (have := self._ctx.senses.inventory[self._item]) < needed:
            four = " They grow only in a square of four." if self._item in _IN_FOURS else ""
            step = call("collect", item=self._item, count=needed - have)
            raise Blocked("missing_items", f"You have {have or 'no'} {self._item} to plant.{four}", step)

    async def check(self) -> None:
        if await self._ripe():
            return
        if await self._wanted() <= 0:
            raise Blocked("not_found", f"Nothing is ripe; {await self._state()}")
        self._check_stock(len(_SQUARE) if self._item in _IN_FOURS else 1)
        await self._places()

    async def run(self) -> None:
        ctx, setbacks = self._ctx, 0
        await self._harvest()
        places = await self._places() if await self._wanted() > 0 and ctx.senses.inventory[self._item] else []
        for cells in places:
            if await self._wanted() <= 0 or ctx.senses.inventory[self._item] < len(cells):
                break
            try:
                for cell in cells if all(map(ctx.claim, cells)) else ():
                    await plant(ctx, self._item, cell)
            except Blocked as blocked:
                setbacks += 1
                if blocked.code not in _SETBACKS or setbacks == _MOST_SETBACKS:
                    raise
                ctx.note(blocked.message)
        if self._size and (short := await self._wanted()) > 0:
            self._check_stock(short)
            raise Blocked("no_space", f"There is no room here for the other {short}.", call("explore"))
        self._finished = True

    async def _harvest(self) -> None:
        ctx = self._ctx
        lying, ripe = ctx.senses.drops, await self._ripe()
        for cell in ripe:
            if ctx.claim(cell):
                await walk(ctx, Reach(cells=(cell,), within=3), f"the {self._item} at {at(cell)}", cell)
                await harvest(ctx, cell)
        await ctx.body.wait(10 * bool(ripe))
        drops = {drop for cell in ripe for drop in drops_around(ctx, middle(cell), 4, lying) if drop.item == self._item}
        if trouble := await fetch_all(ctx, sorted(drops, key=lambda drop: drop.id), excused=("taken", "vanished")):
            raise trouble

    async def _state(self) -> str:
        standing = await self._standing()
        return f"{len(standing)} {self._item} growing{f', the nearest at {at(standing[0])}' if standing else ''}."

    async def verdict(self) -> Verdict:
        cut, planted = self._count("broke"), self._count("placed")
        if not cut and not planted:
            return Verdict(False, "")
        deeds = f"Cut {cut} {self._item}. " * bool(cut) + f"Planted {planted} {self._item}. " * bool(planted)
        return Verdict(self._finished, deeds + await self._state(), True)


def _outwards(ctx: Context, ground: Ground, soils: Collection[str]) -> list[Cell]:
    """The free cells on those soils, nearest first."""
    region = ground.region
    xs, zs = (range(region.low[axis], region.high[axis] + 1) for axis in (0, 2))
    cells = ((x, y, z) for x, z in itertools.product(xs, zs) if (y := ground.level(x, z)) is not None)
    free = (cell for cell in cells if region[beside(cell, DOWN)].name in soils and gives_way(ctx.book, region[cell]))
    return sorted(free, key=lambda cell: ctx.senses.distance(middle(cell)))


class CaneBed(Plantation):
    async def _stalks(self) -> tuple[list[Cell], list[Cell]]:
        """The lowest block of each, and the one above it. A guest leaves what grows by others' buildings."""
        ctx = self._ctx
        found = await ctx.body.find(
            [CANE], SIGHT, each=_MOST_SEEN, wild=wild_blocks(ctx), spared=[p.box for p in ctx.sites.preserves]
        )
        cells = dict.fromkeys(each.cell for each in found)
        roots = [cell for cell in cells if beside(cell, DOWN) not in cells and await is_root(ctx, CANE, cell)]
        return roots, [beside(root, UP) for root in roots if beside(root, UP) in cells]

    async def _standing(self) -> list[Cell]:
        return (await self._stalks())[0]

    async def _ripe(self) -> list[Cell]:
        return (await self._stalks())[1]

    async def _wanted(self) -> int:
        """Without a size, the harvest is kept once there is a bed to speak of."""
        few = await super()._wanted()
        return few if self._size or not self._count("broke") else min(few, _USUAL_SIZE - len(await self._standing()))

    async def _places(self) -> list[tuple[Cell, ...]]:
        ctx, looked = self._ctx, list[Cell]()
        for water in await ctx.body.find(["water"], SIGHT, each=_MOST_SEEN):
            if len(looked) < 3 and all(math.dist(water.cell, cell) > RADIUS for cell in looked):
                looked.append(water.cell)
                ground = await free_ground(ctx, water.cell)
                banks = _outwards(ctx, ground, (*_EARTH, "sand", "red_sand"))
                soils = ((cell, beside(cell, DOWN)) for cell in banks)
                if wet := [c for c, soil in soils if any(ground.region[beside(soil, w)].liquid_water for w in LEVEL)]:
                    return [(cell,) for cell in sorted(wet, key=lambda cell: math.dist(cell, wet[0]))]
        if self._count("broke") and not self._size:
            return []
        raise Blocked("no_space", "Cane grows on earth or sand next to water, and you see none free.", call("explore"))


class Grove(Plantation):
    async def _standing(self) -> list[Cell]:
        return [each.cell for each in await self._ctx.body.find([self._item], SIGHT, each=_MOST_SEEN)]

    async def _places(self) -> list[tuple[Cell, ...]]:
        """Under the open sky, apart from each other, and with no crown over a building or a field."""
        ctx = self._ctx
        ground = await free_ground(ctx, ctx.senses.cell)
        region, taken = ground.region, [each.cell for each in await ctx.body.find(SAPLINGS, SIGHT, each=_MOST_SEEN)]
        free = dict.fromkeys(_outwards(ctx, ground, _EARTH))
        around = [(dx, dy, dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1) for dy in range(1, _TREE_HEIGHT)]
        places: list[tuple[Cell, ...]] = []
        for cell in free:
            cells = tuple(beside(cell, offset) for offset in (_SQUARE if self._item in _IN_FOURS else _SQUARE[:1]))
            apart = all(math.dist(cell, other) >= _TREE_SPACING for other in taken)
            if not apart or not all(each in free for each in cells) or ctx.sites.near(middle(cell), _CROWN):
                continue
            overhead = (region[beside(each, offset)] for each in cells for offset in around)
            if not any(block.top and block.loaded for block in overhead):
                places.append(cells)
                taken += cells
        if not places:
            raise Blocked("no_space", f"There is no open grass or dirt within {RADIUS} blocks.", call("explore"))
        return places
