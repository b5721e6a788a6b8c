"""Getting somewhere, by walking if it can and else by digging and building, but never through anything built."""

import contextlib
from collections.abc import Callable
from typing import Literal

from node_bridge.bot.goals import Away, Goal, Reach, Safety, Sky, Trip
from node_bridge.types import Cell
from primitives.base.geometry import SAFE_DROP
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.cheap_blocks import cheap_ground
from primitives.knowledge.danger import menaces
from primitives.knowledge.meals import HEALING
from primitives.steps import obstacles, scaffolding
from primitives.steps.boating import go_ashore
from primitives.steps.dig_times import dig_times
from primitives.steps.digging import break_block, can_mine
from primitives.steps.protect_builds import wild_blocks
from primitives.steps.scaffold_removal import forget_what_is_gone, go_back_for_scaffold, underfoot

Digging = Literal["only_leaves", "leaves", "out"]
"""What a walk digs through. With "leaves" it also digs ground, but only where there is no other way. With
"only_leaves" it never does, and neither leaps, falls nor builds."""

_TRIP_TICKS = 2400
_MAX_LEGS = 300
_DEEP = 3
_EARTH_WITHIN = 16


async def walk(
    ctx: Context,
    goal: Goal,
    what: str,
    where: Cell | None,
    *,
    digging: Digging = "leaves",
    chasing: bool = False,
    ticks: int | None = None,
    enough: Callable[[], bool] = lambda: False,
    for_earth: bool = False,
) -> Trip:
    """Ends `arrived`; `gone` if what it went after is; `blocked` once there has been `enough` digging; or
    `timed_out` after so many `ticks`, for a caller that wants to look up. A walk `for_earth` to build with goes on no
    such errand of its own."""
    if ctx.senses.vehicle is not None:
        await go_ashore(ctx, where)
    start, ways_out = ctx.senses.cell, _WaysOut(ctx, goal, where, digging, brief=bool(ticks), for_earth=for_earth)
    tidy, resume = await _mind_scaffold(ctx, in_danger=ways_out.in_danger), False
    left: set[Cell] = set()
    for _ in range(_MAX_LEGS):
        # Sprinting costs a point of food every 40 blocks, and below 18 wounds do not heal. Walking is free.
        sprint = chasing or ctx.senses.food > HEALING
        trip = await ctx.body.travel(
            goal,
            ticks or _TRIP_TICKS,
            diggable=dig_times(ctx, "ground" if ways_out.digging == "out" else "leaves"),
            sprint=sprint,
            wild=wild_blocks(ctx),
            trapped=ways_out.trapped,
            spared=ctx.sites.spared(ctx.senses.position, trapped=ways_out.trapped),
            work=scaffolding.allowed_work(ctx, unhurt=ways_out.unhurt) if ways_out.working else None,
            resume=resume,
            off_limits=ctx.yard.off_limits() if ctx.yard else (),
            own=[block.cell for block in scaffolding.own_scaffold(ctx) if block.cell not in left] if tidy else (),
        )
        resume = False
        if trip.ended in ("arrived", "gone") or (ticks and trip.ended == "timed_out"):
            if ctx.senses.cell != start:
                ctx.note(f"walked to {at(ctx.senses.cell)}, for {what}")
            return trip
        if trip.ended == "blocked":
            resume = await _clear_way(ctx, trip, left)
            if enough():
                return trip
        elif trip.ended != "no_path" or not await ways_out.take_next(trip):
            raise await _failure(ctx, trip, what, where)
    raise Blocked("stalled", f"The way to {what} needed more digging than it should.", at=where)


async def _mind_scaffold(ctx: Context, *, in_danger: bool) -> bool:
    """Whether this walk takes the resident's scaffold away as it passes. A guest's does, unless there is no time,
    or it is building and needs a way down."""
    if ctx.careful and in_danger:
        for block in scaffolding.own_scaffold(ctx):
            block.fled = True
    elif ctx.careful and scaffolding.own_scaffold(ctx):
        await forget_what_is_gone(ctx)
        if not menaces(ctx.senses):
            await go_back_for_scaffold(ctx)
    return ctx.careful and not in_danger and not ctx.yard


class _WaysOut:
    """What one walk may do to get on. Each way out of a dead end is taken once, the mildest first."""

    def __init__(
        self, ctx: Context, goal: Goal, where: Cell | None, digging: Digging, *, brief: bool, for_earth: bool
    ) -> None:
        self._ctx, self._where, self._fleeing = ctx, where, isinstance(goal, Safety)
        self._surfaced = isinstance(goal, Sky | Safety)
        self.digging, self.trapped, self.working = digging, False, False
        self.in_danger = self._fleeing or digging == "only_leaves"
        # Making room or a walk of a few seconds is worth no building, and whoever burns has no time for it.
        self._may_work = not (brief or ctx.senses.burning or isinstance(goal, Safety | Away))
        # By its cost alone a jump beats digging a pillar down, and a builder has to do that anyway.
        self.unhurt = ctx.yard is not None
        self._dug_for_blocks, self._for_earth = 0, for_earth

    async def take_next(self, dead_end: Trip) -> bool:
        """False if there is nothing more to try."""
        if self.digging == "only_leaves":
            return False
        return (
            self._dig_ground(dead_end)
            or (not dead_end.enclosed and await self._dig_to_the_surface())
            or await self._work()
            or self._dig_sites(dead_end)
            or await self._dig_to_the_surface()
            or await self._dig_up_blocks(dead_end)
            or self._jump(dead_end)
        )

    def _jump(self, dead_end: Trip) -> bool:
        """For a builder who is stranded above its site: to get off the building or down to it, never about on it."""
        ctx, where, obstacle = self._ctx, self._where, dead_end.obstacle
        if not (self.unhurt and ctx.yard and where and obstacle and obstacle.kind == "drop"):
            return False
        here, ground = ctx.senses.cell, max(where[1], ctx.yard.origin[1])
        on_the_way = dead_end.enclosed and not ctx.yard.covers(here) and not underfoot(ctx)
        if here[1] <= ground + SAFE_DROP or (ctx.yard.covers(where) and not on_the_way):
            return False
        ctx.note("no harmless way down; looking for one with a fall")
        self.unhurt = False
        return True

    async def _work(self) -> bool:
        if self.working or not self._may_work:
            return False
        self._ctx.note("no way on foot; looking for one with leaps, blocks or digging")
        await forget_what_is_gone(self._ctx)
        self.working = True
        return True

    async def _dig_up_blocks(self, dead_end: Trip) -> bool:
        """Twice, since the digging can lengthen the way."""
        ctx, obstacle = self._ctx, dead_end.obstacle
        if not obstacle or not 0 < obstacle.blocks <= scaffolding.MOST_DUG or self._dug_for_blocks == 2:
            return False
        self._dug_for_blocks += 1
        if await scaffolding.dig_up_blocks(ctx, obstacle.blocks):
            return True
        # There is none within a few steps, as on a tower or a tree.
        names = [name for name in cheap_ground(ctx.book) if can_mine(ctx, name)]
        found = (
            await ctx.body.find(names, _EARTH_WITHIN, wild=wild_blocks(ctx))
            if ctx.senses.game_mode == "survival"
            else []
        )
        if not found or self._for_earth:
            return False
        with contextlib.suppress(Blocked):
            earth = Reach(cells=tuple(each.cell for each in found), within=2.6)
            await walk(ctx, earth, "earth to build with", found[0].cell, for_earth=True)
        return await scaffolding.dig_up_blocks(ctx, obstacle.blocks)

    def _dig_ground(self, dead_end: Trip) -> bool:
        if self.digging == "out" or self._fleeing or not (dead_end.enclosed or _below(self._ctx, self._where)):
            return False
        if self._may_work and scaffolding.spare_blocks(self._ctx) and not can_mine(self._ctx, "stone"):
            return False  # A pillar may be far quicker than a stair cut by hand.
        self._ctx.note("shut in; looking for a way to dig out")
        self.digging = "out"
        return True

    def _dig_sites(self, dead_end: Trip) -> bool:
        if self.trapped or not (self.working or self.digging == "out") or not dead_end.enclosed:
            return False
        self.trapped = True
        return True

    async def _dig_to_the_surface(self) -> bool:
        ctx = self._ctx
        if self._surfaced or ctx.senses.cover <= _DEEP or not _above(ctx, self._where):
            return False
        ctx.note("no way leads up from here; digging a stair to the surface")
        await walk(ctx, Sky(), "the surface", None, digging="out")
        self.digging, self._surfaced = "out", True
        return True


def _below(ctx: Context, where: Cell | None) -> bool:
    """In a pit that opens into a cave, nobody is shut in, and yet no way leads up."""
    return (
        where is not None
        and where[1] > ctx.senses.cell[1] + 1
        and (ctx.senses.cover > 0 or ctx.senses.cell in ctx.sites.dug)
    )


def _above(ctx: Context, where: Cell | None) -> bool:
    """A goal without a place is on the surface."""
    return where is None or where[1] > ctx.senses.cell[1] + _DEEP


async def _clear_way(ctx: Context, trip: Trip, left: set[Cell]) -> bool:
    """Whether the route still holds. Scaffold that cannot be taken away this time is added to `left`."""
    if trip.place and trip.against:
        return await scaffolding.set_scaffold(ctx, trip.place, trip.against)
    for cell in trip.digs:
        if not ctx.claim(cell):
            await ctx.body.wait(10)
            return False
        try:
            await break_block(ctx, cell)
        except Blocked as blocked:
            if trip.behind and blocked.code in ("not_safe", "protected"):
                ctx.note(f"left its block standing: {blocked.message}")
                left.add(cell)
            elif blocked.code != "taken":
                raise
        finally:
            ctx.give_up(cell)
    if trip.behind:
        await scaffolding.wait_for_blocks(ctx)
    return True


async def _failure(ctx: Context, trip: Trip, what: str, where: Cell | None) -> Blocked:
    here = at(ctx.senses.cell)
    if trip.ended == "stalled":
        return Blocked("stalled", f"You got stuck at {here} on the way to {what}.", call("step_aside"), where)
    if trip.ended == "timed_out":
        return Blocked("timed_out", f"After two minutes you are at {here} and still not at {what}.", at=where)
    obstacle, step = obstacles.describe(ctx, trip.obstacle) if trip.obstacle else ("", None)
    if trip.enclosed:
        why = f": there is {obstacle}" if obstacle else " by blocks that you cannot or may not dig"
        return Blocked("unreachable", f"You are shut in at {here}{why}.", step)
    nearest = at(trip.nearest or ctx.senses.cell)
    why = f"there is {obstacle}" if obstacle else f"no way leads nearer than {nearest}"
    if where and (await ctx.body.block((where[0], where[1] + 1, where[2]))).name == "water":
        why, step = "it is under water, where one breath would not do or you cannot follow", None
    return Blocked("unreachable", f"{what[0].upper()}{what[1:]} is out of reach: {why}.", step, where)
