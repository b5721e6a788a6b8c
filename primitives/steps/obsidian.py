"""Getting obsidian: mining what there is, and making more by pouring water on lava."""

import math
import re

from node_bridge.bot.blocks import Found, Region
from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import Drop
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.fire import PORTAL_SIZE
from primitives.knowledge.game_modes import WITH_DROPS, require
from primitives.knowledge.surroundings import SIGHT
from primitives.steps import buckets, dousing
from primitives.steps.digging import break_block, break_over_lava, can_mine, needs_tool
from primitives.steps.fetching import fetch_all
from primitives.steps.making_room import make_room
from primitives.steps.pockets import hold, no_room
from primitives.steps.protect_builds import wild_blocks
from primitives.steps.targets import trying, worth_trying
from primitives.steps.use_targets import nearest_source
from primitives.steps.walking import walk

OBSIDIAN = "obsidian"
_LOOKED_AT = 48
_LYING_WITHIN = 12
_SETBACKS = 6
_PASSING = ("unreachable", "taken", "vanished", "not_picked_up", "not_safe", "stalled")
_EACH_TICKS = 300
_DRAIN_TICKS = 60
_PURPOSE = "to pour on the lava"


class ObsidianQuarry:
    def __init__(self, ctx: Context, count: int) -> None:
        self._ctx, self._count = ctx, count
        self._skipped: set[Cell | int] = set()

    async def check(self) -> None:
        if not self._lying():
            await self._next()

    async def run(self) -> None:
        ctx, setbacks = self._ctx, list[Blocked]()
        ctx.extra_ticks += _EACH_TICKS * self._count
        while (got := ctx.gained([OBSIDIAN])) < self._count:
            if not await make_room(ctx, OBSIDIAN):
                raise no_room(ctx.senses, OBSIDIAN)
            try:
                await self._step()
            except Blocked as blocked:
                if blocked.code not in _PASSING or len(setbacks) >= _SETBACKS:
                    raise (setbacks[0] if setbacks and blocked.code in (*_PASSING, "not_found") else blocked) from None
                ctx.note(blocked.message)
                setbacks.append(blocked)
            if ctx.gained([OBSIDIAN]) > got:
                setbacks.clear()

    def _lying(self) -> list[Drop]:
        ctx = self._ctx
        near = (drop for drop in ctx.senses.drops if ctx.senses.distance(drop.position) < _LYING_WITHIN)
        return [d for d in near if d.item == OBSIDIAN and d.id not in self._skipped and not ctx.rival(d.id)]

    async def _step(self) -> None:
        ctx = self._ctx
        if lying := self._lying():
            self._skipped.update(drop.id for drop in lying)
            if trouble := await fetch_all(ctx, lying, "out"):
                raise trouble
            return
        found, hot = await self._next()
        if hot:
            await dousing.fetch_water(ctx, _PURPOSE)
        self._skipped.add(cell := found.cell)
        ctx.claim(cell)
        with trying(ctx, [found]):
            if found.block.name == "lava":
                await make_obsidian(ctx, cell)
                await _await_dry(ctx, beside(cell, UP))
                self._skipped.discard(cell)
            elif hot:
                await self._mine_by_lava(cell)
            else:
                await walk(ctx, Reach(cells=(cell,), within=3), f"the obsidian at {at(cell)}", cell)
                await break_block(ctx, cell)
        ctx.give_up(cell)
        await ctx.body.wait(2)

    async def _next(self) -> tuple[Found, bool]:
        """Obsidian, or else lava, and whether it takes water. What can be mined dry comes first, and last what
        lies under the top layer, since that leaves a pit too deep to step out of."""
        ctx = self._ctx
        require(ctx.senses, WITH_DROPS)
        if not can_mine(ctx, OBSIDIAN):
            raise needs_tool(ctx, OBSIDIAN)
        found = await ctx.body.find(
            [OBSIDIAN],
            SIGHT,
            each=_LOOKED_AT + len(self._skipped),
            wild=wild_blocks(ctx),
            spared=ctx.sites.spared(ctx.senses.position),
            where=lambda cell: cell not in self._skipped and not ctx.rival(cell),
        )
        hot: Found | None = None
        sunk: tuple[Found, bool] | None = None
        for each in worth_trying(ctx, found):
            region = await ctx.body.region(each.cell, 1, PORTAL_SIZE + 1)
            if _is_frame(region, each.cell):
                continue
            above = beside(each.cell, UP)
            by_lava = any(region[beside(each.cell, side)].name == "lava" for side in (UP, DOWN, *LEVEL))
            tops = (region[beside(cell, UP)] for cell in (each.cell, *_lava_beside(region, each.cell)))
            if by_lava and not all(top.air or top.name == "water" for top in tops):
                continue
            if not region[above].top and any(region[beside(above, side)].name == OBSIDIAN for side in LEVEL):
                sunk = sunk or (each, by_lava)
            elif by_lava:
                hot = hot or each
            else:
                return each, False
        cells = {cell for cell in self._skipped if isinstance(cell, tuple)}
        source = hot or await nearest_source(ctx, "lava", skipped=cells)
        if sunk and not sunk[1] and not (source and dousing.has_bucket(ctx)):
            return sunk
        if (source := source or (sunk[0] if sunk else None)) is None:
            message = "You see no obsidian that you may dig, and no lava to make some from."
            raise Blocked("not_found", message, call("explore"))
        dousing.check_water_to_be_had(ctx, _PURPOSE)
        return source, True

    async def _mine_by_lava(self, cell: Cell) -> None:
        """A drop flies into lava beside it sooner than any bucket is emptied, so that lava is set first. Water that is
        poured into the hole at once sets the lava below, before the drop lands."""
        ctx = self._ctx
        for _ in LEVEL:
            if not (beside_it := _lava_beside(await ctx.body.region(cell, 1, 0), cell)):
                break
            await _quench(ctx, beside_it[0], beside(cell, UP))
            await _await_dry(ctx, beside(cell, UP))
        aim = await buckets.take_aim(ctx, cell, pouring=True, emptied=True, allowed=lambda stance: stance[1] > cell[1])
        await hold(ctx, "water_bucket")  # So that it is on the hotbar.
        await break_over_lava(ctx, cell)
        await dousing.splash(ctx, aim, cell)


async def make_obsidian(ctx: Context, lava: Cell) -> Cell:
    """Of a source of lava, and of those around it that the water reaches. Gives the cell where that was poured."""
    spot = await _quench(ctx, lava, beside(lava, UP))
    if (now := (await ctx.body.block(lava)).name) != OBSIDIAN:
        raise Blocked("unreachable", f"The water did not make obsidian at {at(lava)}: there is {now}.", at=lava)
    ctx.note(f"made obsidian at {at(lava)}")
    return spot


async def _quench(ctx: Context, lava: Cell, best: Cell) -> Cell:
    """Pours at the `best` spot, or else at another over the lava or next to that."""
    above = beside(lava, UP)
    around = sorted((beside(above, side) for side in LEVEL), key=lambda spot: ctx.senses.distance(middle(spot)))
    spots = dict.fromkeys((best, above, *around))
    # From above the lava's level, and from far enough not to be pushed about.
    return await dousing.douse(ctx, lava, spots, lambda cell: cell[1] > lava[1] and math.dist(cell, best) > 2)


def _lava_beside(region: Region, cell: Cell) -> list[Cell]:
    return [near for near in (beside(cell, side) for side in LEVEL) if region[near].name == "lava"]


async def _await_dry(ctx: Context, cell: Cell) -> None:
    for _ in range(_DRAIN_TICKS // 5):
        if all(block.name != "water" for block in (await ctx.body.region(cell, 3, 0)).palette):
            return
        await ctx.body.wait(5)


def _is_frame(region: Region, cell: Cell) -> bool:
    """Whether it may be part of a portal, lit or not: it borders a hollow between a sill and a lintel, or stands in a
    pillar with air on both sides."""
    if any(block.name == "nether_portal" for block in region.palette):
        return True
    own = PORTAL_SIZE + 1

    def column(side: Cell) -> str:
        blocks = (region[beside(beside(cell, side), UP, rise)] for rise in range(-own, own + 1))
        return "".join("o" if block.name == OBSIDIAN else "." if block.air else "#" for block in blocks)

    columns = [column(side) for side in ((0, 0, 0), *LEVEL)]
    hollows = (hollow for each in columns for hollow in re.finditer(r"(?<=o)\.{3,}(?=o)", each))
    if any(hollow.start() - 1 <= own <= hollow.end() for hollow in hollows):
        return True
    thin = any(region[beside(cell, way)].air and region[beside(cell, way, -1)].air for way in LEVEL[:2])
    return thin and "ooo" in columns[0][own - 2 : own + 3]
