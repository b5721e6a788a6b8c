"""Digging with care: down a stair, then along a tunnel, round caves and lava."""

import contextlib
import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Away, Near
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.knowledge.blueprints.ground import RADIUS
from primitives.knowledge.blueprints.materials import LIQUIDS, is_growth
from primitives.shared.sites import Site
from primitives.steps.digging import break_block, can_mine
from primitives.steps.placing import reserve, set_down
from primitives.steps.protect_builds import free_ground, is_wild, near_building, way_off_the_grounds
from primitives.steps.walking import walk
from recipes import falls, ground

_LONGEST_TUNNEL = 120
# Light falls by one a block, and a stair's steps are two apart. Monsters need none at all.
_TORCH_EVERY = 12
_STEP_TICKS = 60
"""Added to the deadline for each step, since the stair down to diamonds alone takes most of it."""
_HEIGHT = 6
_DEEPEST_SAND = 8
_MOVES = 3
_LEVEL_FOR = 7
"""Steps, which is farther than ore is looked for."""
_MOST_IDLE = 12
_CLEAR_OF_BUILDINGS = 10
_YARD = 3
"""So many blocks round a site and under it are not dug, so that its door does not open on a pit."""


class Tunnel(ABC):
    """It is lit for as long as there are torches."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._way: Cell | None = None
        self._face: Cell | None = None
        self._behind: list[Cell] = []
        self._dead_ends: set[Cell] = set()
        self._length = self._moves = self._idle = 0
        self._unlit = _TORCH_EVERY - 1  # Nobody knows how far back the last one is.

    @property
    def begun(self) -> bool:
        return self._face is not None or self._moves > 0

    @abstractmethod
    def _deep_enough(self, region: Region, here: Cell) -> bool: ...

    def _freshness(self, here: Cell, way: Cell) -> float:
        """Of the ways to turn, the highest is taken."""
        return 0

    async def lacks_torches(self) -> bool:
        """Whether it cannot be begun for want of them."""
        return False

    @property
    def lowest_beside(self) -> float:
        """How low a block in sight may lie and still be dug, other than in the tunnel."""
        return -math.inf

    async def advance(self) -> None:
        """One step further."""
        ctx = self._ctx
        if self._length >= _LONGEST_TUNNEL:
            raise Blocked("not_found", f"{self._length} blocks of tunnel showed no more ore.")
        await self._get_ready()
        if self._face is None and (
            site := next((s for s in ctx.sites.sites if s.distance(ctx.senses.position) < 6), None)
        ):
            await walk(
                ctx, Away(point=middle(site.inside or site.low), beyond=_CLEAR_OF_BUILDINGS), "open ground", None
            )
        if self._face is None and ctx.senses.cover == 0:
            await _leave_the_water(ctx)
        if self._face is None and (away := await way_off_the_grounds(ctx)):
            await walk(ctx, away, "ground away from buildings", away.cell)
        here = ctx.senses.cell
        region = await ctx.body.region(here, 2, _DEEPEST_SAND + 4)
        drops = (0, 1) if self._deep_enough(region, here) else (1, 0)
        ways = sorted(LEVEL, key=lambda way: (way != self._way, -self._freshness(here, way)))
        steps = (
            (way, drop)
            for drop in drops
            for way in ways
            if beside(here, way, 1)[::2] not in [c[::2] for c in self._behind[-1:]]
        )
        step = await self._first_allowed(here, (step for step in steps if self._safe(region, here, *step)))
        self._idle += 1
        if self._idle > _MOST_IDLE:
            # Old diggings lead on and on without a stroke of work.
            step, self._behind, self._idle = None, [], 0
        if step is None:
            await self._back_up()
            return
        self._way, drop = step
        feet = beside(beside(here, self._way), DOWN, drop)
        ctx.claim(feet)
        for cell in self._behind[:-2][-2:]:
            ctx.give_up(cell)
        await self._dig(region, _column(feet, drop))
        self._dead_ends.add(feet)  # Unless the step is made.
        await walk(ctx, Near(cell=feet, within=0.45, height=0.3), "the end of the tunnel", feet)
        self._dead_ends.remove(feet)
        self._end_at(feet)
        self._behind.append(here)
        ctx.trail.tunnel.append(feet)
        self._length += not drop
        ctx.extra_ticks += _STEP_TICKS
        self._unlit = self._unlit + 1 if ctx.senses.cover > 0 else _TORCH_EVERY // 2
        if self._unlit >= _TORCH_EVERY and ctx.senses.inventory["torch"]:
            await self._light(here)

    async def _dig(self, region: Region, column: list[Cell]) -> None:
        """Sand or gravel that lies on the column is dug as it comes down."""
        ctx, loose = self._ctx, _loose_on(region, column[0])
        for cell in [column[0]] * len(loose) + column:
            if region[cell].top and (await ctx.body.block(cell)).top:
                await break_block(ctx, cell)
                self._idle = 0
        for cell in loose:
            ctx.sites.dug.add(cell)

    async def _first_allowed(self, here: Cell, steps: Iterable[tuple[Cell, int]]) -> tuple[Cell, int] | None:
        for way, drop in steps:
            column = _column(beside(beside(here, way), DOWN, drop), drop)
            if not any([await near_building(self._ctx, cell) for cell in (column[0], column[-1])]):
                return way, drop
        return None

    def _end_at(self, face: Cell | None) -> None:
        """None gives the tunnel up."""
        self._face = face

    async def _get_ready(self) -> None:
        """Returns to the tunnel's end."""
        ctx = self._ctx
        if self._face and self._face != ctx.senses.cell:
            try:
                await walk(ctx, Near(cell=self._face, within=0.45, height=0.3), "the end of the tunnel", self._face)
            except Blocked as blocked:
                if blocked.code != "unreachable":
                    raise
                self._behind = []
                self._end_at(None)

    async def _back_up(self) -> None:
        self._dead_ends.update([self._ctx.senses.cell, *self._behind[-2:]])
        if not self._behind and self._moves < _MOVES:
            # Somewhere else will do, if it is a few steps off.
            self._moves, self._face = self._moves + 1, None
            await self._go_elsewhere(4 + 2 * self._moves)
            return
        if not self._behind:
            self._end_at(None)
            raise Blocked(
                "no_space", "Every way down from here leads into water, a cave or a building.", call("explore")
            )
        self._face, self._way = self._behind[max(0, len(self._behind) - 3)], None
        del self._behind[-3:]

    async def _go_elsewhere(self, beyond: int) -> None:
        """On the surface, away from water too."""
        ctx, here = self._ctx, self._ctx.senses.position
        land = None if ctx.senses.cover else await free_ground(ctx, ctx.senses.cell)
        taken = [*self._dead_ends, *ctx.claims.rival_cells(ctx.body.name)]
        if spot := land and land.dry_spot(here, beyond=beyond, avoid=taken):
            with contextlib.suppress(Blocked):
                await walk(ctx, Near(cell=spot, within=1, height=1), "dry ground", spot)
                return
        await walk(ctx, Away(point=here, beyond=beyond), "other ground", None)

    def _safe(self, region: Region, here: Cell, way: Cell, drop: int) -> bool:
        ctx, feet = self._ctx, beside(beside(here, way), DOWN, drop)
        column = _column(feet, drop)
        solid = [cell for cell in column if region[cell].top]
        if feet in self._dead_ends or not region[beside(feet, DOWN)].full or not (solid or ctx.senses.cover == 0):
            return False
        # Two in one tunnel only take each other's stone.
        if any(math.dist(cell, feet) < 2.5 for cell in ctx.claims.rival_cells(ctx.body.name)):
            return False
        loose = _loose_on(region, column[0])
        if len(loose) >= _DEEPEST_SAND or not all(self._may_dig(region, cell) for cell in solid + loose):
            return False
        if any(self._is_planted(region, beside(cell, UP)) for cell in solid + loose):
            return False
        if self._undermines([column[0], *loose][-1], here):
            return False
        around = {beside(cell, side) for cell in column + loose for side in (*LEVEL, UP, (0, 0, 0))}
        top = region[beside([column[0], *loose][-1], UP)]
        bears = top.top and not top.full and not is_growth(ctx.book, top)
        if bears or any(region[cell].name in LIQUIDS for cell in around):
            return False
        return not any(self._cave(region, cell) for cell in around if cell[::2] != here[::2])

    def _is_planted(self, region: Region, cell: Cell) -> bool:
        """Whether somebody has set a thing there that goes with the block under it. A tunnel's own torches may go."""
        block = region[cell]
        if block.air or block.top or block.name.endswith("torch"):
            return False
        return not is_wild(self._ctx, block.name) or cell in self._ctx.sites.placed

    def _undermines(self, top: Cell, here: Cell) -> bool:
        """Whether digging up to `top` cuts into a site's yard. Whoever is in one already may dig away from it."""
        return any(
            top[1] >= site.low[1] - 1 - _YARD and _apart(site, top) <= min(_YARD, _apart(site, here))
            for site in self._ctx.sites.sites
        )

    def _may_dig(self, region: Region, cell: Cell) -> bool:
        """Ground, snow and leaves, but no ore that would be wasted."""
        ctx, name = self._ctx, region[cell].name
        soft = name in ground(ctx.book) or name == "snow" or name.endswith(("_leaves", "moss_carpet"))
        soft = soft and not ctx.rules.about("blocks", [name])
        return soft and (can_mine(ctx, name) or not name.endswith("_ore")) and not ctx.sites.spares(cell)

    def _cave(self, region: Region, cell: Cell) -> bool:
        overhead = (region[beside(cell, UP, rise)].name for rise in range(1, _HEIGHT))
        roofed = self._ctx.senses.cover > 3 or any(name in ground(self._ctx.book) for name in overhead)
        return region[cell].air and cell not in self._ctx.sites.dug and roofed

    def stands_on(self, cell: Cell) -> bool:
        """Whether the block is the floor of the tunnel's end. It can be dug after the next step."""
        return beside(cell, UP) == self._face

    async def sealed_without(self, cell: Cell) -> bool:
        """Whether digging a block in the tunnel's wall would let nothing in, and leave the way back whole."""
        floor = (self._face or self._ctx.senses.cell)[1] - 1
        # A hole in a level floor is stepped through, but one in a stair would be too deep to climb out of.
        level = cell[1] == floor and [step[1] - 1 for step in self._behind[-_LEVEL_FOR:]] == [floor] * _LEVEL_FOR
        if not level and (cell[1] <= floor or beside(cell, UP) in self._behind):
            return False
        region = await self._ctx.body.region(cell, 1, _HEIGHT)
        if level and not _is_firm(region, beside(cell, DOWN)):
            return False
        sides = [beside(cell, side) for side in (*LEVEL, UP, DOWN)]
        loose = falls(region[beside(cell, UP)].name)
        return not loose and not any(self._cave(region, side) or region[side].name in LIQUIDS for side in sides)

    async def _light(self, cell: Cell) -> None:
        ctx = self._ctx
        with contextlib.suppress(Blocked):  # The next step will do as well.
            await set_down(ctx, "torch", await reserve(ctx, "torch", cell), anywhere=False)
            self._unlit = 0


async def _leave_the_water(ctx: Context) -> None:
    """From ice too, where no way leads down."""
    below = await ctx.body.block(beside(ctx.senses.cell, DOWN))
    if below.name != "ice" and not below.liquid_water:
        return
    spot = (await free_ground(ctx, ctx.senses.cell)).dry_spot(ctx.senses.position, beyond=0)
    if spot is None:
        message = f"You are over water, with no dry ground to dig into within {RADIUS} blocks."
        raise Blocked("no_space", message, call("explore"))
    await walk(ctx, Near(cell=spot, within=1, height=1), "dry ground", spot)


def _apart(site: Site, cell: Cell) -> int:
    """Seen from above."""
    return max(max(site.low[axis] - cell[axis], cell[axis] - site.high[axis]) for axis in (0, 2))


def _is_firm(region: Region, cell: Cell) -> bool:
    """Gravel may hang over a cave or lava until a block beside it is broken."""
    below = (region[beside(cell, DOWN, depth)] for depth in range(_HEIGHT))
    bed = next((block for block in below if not falls(block.name)), None)
    return bed is not None and bed.full and not region[cell].harmful


def _loose_on(region: Region, cell: Cell) -> list[Cell]:
    """What would come down if the cell were dug, from below."""
    above = (beside(cell, UP, rise) for rise in range(1, _DEEPEST_SAND + 1))
    return list(itertools.takewhile(lambda each: falls(region[each].name), above))


def _column(feet: Cell, drop: int) -> list[Cell]:
    """From the top down."""
    return [beside(feet, UP, rise) for rise in range(1 + drop, -1, -1)]
