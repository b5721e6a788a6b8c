"""Felling one tree whole: from the ground what an arm reaches, and the rest from a pillar that is taken down again."""

import itertools
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Near, Reach
from node_bridge.bot.senses import Drop, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, PICKUP_ABOVE, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import LIQUIDS, gives_way, is_growth
from primitives.knowledge.trees import ABOVE, BELOW, RADIUS, Tree, tree_at
from primitives.steps.digging import break_block, can_mine
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.protect_builds import near_building
from primitives.steps.scaffolding import set_scaffold, spare_blocks
from primitives.steps.walking import walk
from primitives.steps.yields import Yields

FROM_THE_GROUND = 6
"""So many logs of a trunk can be cut from the ground."""
_EYES, _ARM = 1.62, 4.4
_SIDEWAYS = 3
"""A pillar is raised for the logs that are this near to it."""
_CHEST_HIGH = 3
_FALL_TICKS = 6
_SETTLING_TICKS = 24
"""A server tells where a falling drop has got to only once a second."""
_ITEM_EDGE = 0.125
_MOST_SETBACKS = 4
_SETBACKS = ("unreachable", "stalled", "occupied", "not_safe", "taken")


async def _region_of(ctx: Context, log: Cell) -> Region:
    return await ctx.body.region(beside(log, UP, (ABOVE - BELOW) // 2), RADIUS, (ABOVE + BELOW) // 2)


async def look_at_tree(ctx: Context, log: Cell) -> Tree:
    return tree_at(ctx.book, await _region_of(ctx, log), log)


class Felling:
    """Its work is the logs, and then the leaves on which their drops are caught."""

    def __init__(self, ctx: Context, tree: Tree, name: str, yields: Yields) -> None:
        self._ctx, self._name, self._yields = ctx, name, yields
        self._foot = min(tree.logs, key=lambda cell: (cell[1], cell))
        self._logs = {cell for cell in tree.logs if not ctx.sites.spares(cell) and not ctx.rival(cell)}
        self._lying = ctx.senses.drops
        self._given_up: set[Cell] = set()
        self._tried: set[Cell] = set()
        self._cut_at = -_SETTLING_TICKS

    @property
    def standing(self) -> set[Cell]:
        """The logs that are left."""
        return set(self._logs)

    @property
    def drops(self) -> list[Drop]:
        """Those of this tree's that have not been picked up."""
        known, foot = {drop.id: drop.count for drop in self._lying}, middle(self._foot)
        near = (d for d in self._ctx.senses.drops if math.dist(d.position[::2], foot[::2]) <= RADIUS + 1)
        return [d for d in near if d.item == self._name and d.count > known.get(d.id, 0) and not self._ctx.rival(d.id)]

    async def run(self) -> Blocked | None:
        """Gives the last reason why a log was left, if one was."""
        ctx, setbacks, trouble = self._ctx, 0, None
        self._logs = {cell for cell in self._logs if not await near_building(ctx, cell)}
        claimed = [cell for cell in self._logs if ctx.claim(cell)]
        try:
            while setbacks < _MOST_SETBACKS and (work := await self._work()):
                cell = min(work, key=lambda cell: (cell[1], ctx.senses.distance(middle(cell)), cell))
                try:
                    await self._get_at(cell)
                except Blocked as blocked:
                    if blocked.code not in _SETBACKS:
                        raise
                    ctx.note(blocked.message)
                    setbacks, trouble = setbacks + 1, blocked
                if cell in await self._work():
                    self._given_up.add(cell)
        finally:
            for cell in claimed:
                ctx.give_up(cell)
        return trouble if self._logs else None

    async def _work(self) -> set[Cell]:
        if logs := self._logs - self._given_up:
            return logs
        return await self._catching(settled=True)

    async def _catching(self, *, settled: bool = False) -> set[Cell]:
        """The leaves under drops that lie too high to be picked up."""
        ctx = self._ctx

        def high() -> list[Drop]:
            return [drop for drop in self.drops if drop.position[1] > self._foot[1] + PICKUP_ABOVE - 1]

        while settled and high() and ctx.senses.tick < self._cut_at + _SETTLING_TICKS:
            await ctx.body.wait(4)
        under: set[Cell] = set()
        for x, y, z in (drop.position for drop in high()):
            corners = itertools.product((x - _ITEM_EDGE, x + _ITEM_EDGE), (y - 0.1,), (z - _ITEM_EDGE, z + _ITEM_EDGE))
            under.update(map(cell_of, corners))
        return {cell for cell in sorted(under - self._given_up) if await self._is_foliage(cell)}

    async def _is_foliage(self, cell: Cell) -> bool:
        ctx, block = self._ctx, await self._ctx.body.block(cell)
        soft = block.top > 0 and is_growth(ctx.book, block) and ctx.book.blocks[block.name].hardness < 2
        return soft and not ctx.sites.spares(cell) and not await near_building(ctx, cell)

    async def _get_at(self, cell: Cell) -> None:
        ctx, region = self._ctx, await _region_of(self._ctx, self._foot)
        stand = self._place_under(region, cell)
        if stand is None or cell[1] - stand[1] < _CHEST_HIGH:
            await walk(ctx, Reach(cells=(cell,)), f"the {region[cell].name} at {at(cell)}", cell)
            await self._cut(cell)
            return
        if cell[1] - stand[1] >= FROM_THE_GROUND and not spare_blocks(ctx):
            # The logs themselves will be the pillar.
            await fetch_all(ctx, [drop for drop in self.drops if drop.position[1] < stand[1] + PICKUP_ABOVE])
        await walk(ctx, Near(cell=stand, within=0.19, height=0.9), f"the foot of the tree at {at(stand)}", stand)
        await self._climb(stand, cell)

    def _place_under(self, region: Region, cell: Cell) -> Cell | None:
        """Where to stand on dry ground: straight below if that can be, with nothing but this tree overhead."""
        offsets = sorted(itertools.product(range(-2, 3), repeat=2), key=lambda offset: math.hypot(*offset))
        for dx, dz in offsets:
            stand = beside(cell, (dx, 0, dz))
            while self._is_passed(region, beside(stand, DOWN)):
                stand = beside(stand, DOWN)
            floor = region[beside(stand, DOWN)]
            if floor.loaded and floor.full and self._is_passed(region, stand) and not self._ctx.sites.spares(stand):
                return stand
        return None

    def _is_passed(self, region: Region, cell: Cell) -> bool:
        block = region[cell]
        foliage = is_growth(self._ctx.book, block) and not block.name.endswith(("_log", "_roots", "cactus", "_bush"))
        return block.air or foliage or (cell in self._logs and block.name not in LIQUIDS)

    async def _climb(self, stand: Cell, first: Cell) -> None:
        ctx, pillar = self._ctx, list[Cell]()

        def more_above() -> bool:
            wanted = (self._logs | {first}) - self._given_up - self._tried
            return any(c[1] > stand[1] + len(pillar) + 1 and math.dist(c[::2], stand[::2]) <= _SIDEWAYS for c in wanted)

        self._tried.clear()
        await self._cut_within_reach()
        while more_above() and await self._step_up(feet := beside(stand, UP, len(pillar))):
            pillar.append(feet)
            await self._cut_within_reach()
        for cell in reversed(pillar):
            await self._cut_within_reach(settled=True)
            await break_block(ctx, cell)
            await ctx.body.wait(_FALL_TICKS)
        if pillar:
            await ctx.body.wait(_FALL_TICKS)
            await fetch_all(ctx, [d for d in drops_around(ctx, middle(stand), 2, self._lying) if d.item != self._name])

    async def _step_up(self, feet: Cell) -> bool:
        """False if there is no block for it, or something is in the way."""
        ctx, overhead = self._ctx, beside(feet, UP, 2)
        if ctx.senses.cell != feet:
            return False
        if await self._is_foliage(overhead):
            await self._cut(overhead)
        if not gives_way(ctx.book, await ctx.body.block(feet)):
            await self._cut(feet)
        # What cannot be dug up again with what is carried would be lost.
        item = next((item for item in spare_blocks(ctx) if can_mine(ctx, item)), self._name)
        if not ctx.senses.inventory[item]:
            await ctx.body.wait(_SETTLING_TICKS)
        if not ctx.senses.inventory[item] or (await ctx.body.block(overhead)).top:
            return False
        return await set_scaffold(ctx, feet, beside(feet, DOWN), item)

    async def _cut_within_reach(self, *, settled: bool = False) -> None:
        """Nearest first, each with the leaves that hide it."""
        ctx = self._ctx
        while True:
            x, y, z = ctx.senses.position
            eyes, underfoot = (x, y + _EYES, z), beside(ctx.senses.cell, DOWN)
            work = (self._logs - self._given_up) | await self._catching(settled=settled)
            gaps = sorted((math.dist(eyes, _nearest_face(eyes, cell)), cell) for cell in work - {underfoot})
            for gap, cell in gaps:
                if gap > _ARM:
                    return
                screen = [each for each in _between(eyes, cell) if (await ctx.body.block(each)).top]
                if underfoot not in screen and all([c in self._logs or await self._is_foliage(c) for c in screen]):
                    for each in (*screen, cell):
                        await self._cut(each)
                    break
            else:
                return

    async def _cut(self, cell: Cell) -> None:
        try:
            await break_block(self._ctx, cell)
        except Blocked as blocked:
            if blocked.code == "not_safe":
                self._given_up.add(cell)
                self._ctx.note(blocked.message)
                return
            if blocked.code != "taken":  # Leaves decay.
                raise
        self._logs.discard(cell)
        self._tried.add(cell)
        self._cut_at = self._ctx.senses.tick
        await self._yields.check()


def _nearest_face(eyes: Point, cell: Cell) -> Point:
    """The middle of the face that is turned most to the eyes."""
    centre = (cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5)
    axis = max(range(3), key=lambda axis: abs(eyes[axis] - centre[axis]))
    x, y, z = (centre[n] + (n == axis) * math.copysign(0.49, eyes[n] - centre[n]) for n in range(3))
    return x, y, z


def _between(eyes: Point, cell: Cell) -> list[Cell]:
    """The cells on the line of sight, from the eyes on."""
    face = _nearest_face(eyes, cell)
    steps = math.ceil(8 * math.dist(eyes, face))
    points = ([a + (b - a) * step / steps for a, b in zip(eyes, face, strict=True)] for step in range(1, steps))
    cells = dict.fromkeys((math.floor(x), math.floor(y), math.floor(z)) for x, y, z in points)
    return [each for each in cells if each != cell]
