"""Getting somewhere, through leaves and out of pits, but never through anything built."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from node_bridge.bot.goals import Goal, Safety, Sky, Trip
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.meals import HEALING
from primitives.steps.digging import break_block
from primitives.steps.protect_builds import wild_blocks
from recipes import Book, best_tool, can_harvest, dig_ticks, ground

Digging = Literal["only_leaves", "leaves", "out"]
"""What a walk digs through. With "leaves" it also digs ground, but only as a way out of a dead end."""

_TRIP_TICKS = 2400
_MAX_LEGS = 120
_DEEP = 3


def _diggable(ctx: Context, digging: Digging) -> dict[str, int]:
    if ctx.senses.game_mode not in BUILDING:
        return {}
    items = ctx.book.items
    tools = frozenset(name for name in ctx.senses.inventory if name in items and items[name].tool)
    return _dig_times(ctx.book, digging, tools)


@lru_cache(maxsize=256)
def _dig_times(book: Book, digging: Digging, tools: frozenset[str]) -> dict[str, int]:
    names, have = [name for name in book.blocks if name.endswith("_leaves")], dict.fromkeys(tools, 1)
    if digging == "out":
        # Ore that these tools would waste is left for better ones.
        ores = (name for name in ground(book) if name.endswith("_ore") and name != "coal_ore")
        names += sorted(ground(book) - {ore for ore in ores if not can_harvest(book, ore, best_tool(book, ore, have))})
    return {name: dig_ticks(book, name, best_tool(book, name, have)) or 0 for name in names}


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
) -> Trip:
    """Ends `arrived`; `gone` if what it went after is; `blocked` once there has been `enough` digging; or
    `timed_out` after so many `ticks`, for a caller that wants to look up."""
    start, ways_out = ctx.senses.cell, _WaysOut(ctx, goal, where, digging)
    for _ in range(_MAX_LEGS):
        # Sprinting costs a point of food every 40 blocks, and below 18 wounds do not heal. Walking is free.
        sprint = chasing or ctx.senses.food > HEALING
        trip = await ctx.body.travel(
            goal,
            ticks or _TRIP_TICKS,
            diggable=_diggable(ctx, ways_out.digging),
            sprint=sprint,
            wild=wild_blocks(ctx),
            trapped=ways_out.trapped,
            spared=ctx.sites.spared(ctx.senses.position, trapped=ways_out.trapped),
        )
        if trip.ended in ("arrived", "gone") or (ticks and trip.ended == "timed_out"):
            if ctx.senses.cell != start:
                ctx.note(f"walked to {at(ctx.senses.cell)}, for {what}")
            return trip
        if trip.ended == "blocked":
            await _clear_way(ctx, trip)
            if enough():
                return trip
        elif trip.ended != "no_path" or not await ways_out.take_next(trip):
            raise await _failure(ctx, trip, what, where)
    raise Blocked("stalled", f"The way to {what} needed more digging than it should.", at=where)


class _WaysOut:
    """What one walk may do to get on. Each way out of a dead end is taken once, the mildest first."""

    def __init__(self, ctx: Context, goal: Goal, where: Cell | None, digging: Digging) -> None:
        self._ctx, self._where, self._fleeing = ctx, where, isinstance(goal, Safety)
        self._surfaced = isinstance(goal, Sky | Safety)
        self.digging, self.trapped = digging, False

    async def take_next(self, dead_end: Trip) -> bool:
        """False if there is nothing more to try."""
        if self.digging == "only_leaves":
            return False
        return self._dig_ground(dead_end) or self._dig_sites(dead_end) or await self._dig_to_the_surface()

    def _dig_ground(self, dead_end: Trip) -> bool:
        if self.digging == "out" or self._fleeing or not (dead_end.enclosed or _below(self._ctx, self._where)):
            return False
        self._ctx.note("shut in; looking for a way to dig out")
        self.digging = "out"
        return True

    def _dig_sites(self, dead_end: Trip) -> bool:
        if self.trapped or self.digging != "out" or not dead_end.enclosed:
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


async def _clear_way(ctx: Context, trip: Trip) -> None:
    for cell in trip.digs:
        if not ctx.claim(cell):
            await ctx.body.wait(10)
            return
        try:
            await break_block(ctx, cell)
        except Blocked as blocked:
            if blocked.code != "taken":
                raise
        finally:
            ctx.give_up(cell)


async def _failure(ctx: Context, trip: Trip, what: str, where: Cell | None) -> Blocked:
    here = at(ctx.senses.cell)
    if trip.ended == "stalled":
        return Blocked("stalled", f"You got stuck at {here} on the way to {what}.", call("step_aside"), where)
    if trip.ended == "timed_out":
        return Blocked("timed_out", f"After two minutes you are at {here} and still not at {what}.", at=where)
    if trip.enclosed:
        return Blocked("unreachable", f"You are shut in at {here} by blocks that you cannot or may not dig.")
    nearest = at(trip.nearest or ctx.senses.cell)
    why = f"no way leads nearer than {nearest}"
    if where and (await ctx.body.block((where[0], where[1] + 1, where[2]))).name == "water":
        why = f"it is under water, where one breath would not do or you cannot follow, and {why}"
    return Blocked("unreachable", f"{what[0].upper()}{what[1:]} is out of reach: {why}.", at=where)
