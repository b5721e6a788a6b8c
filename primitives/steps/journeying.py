"""Going farther than one search sees: in legs that are planned over the heights of the land."""

import math
from typing import Literal

from node_bridge.bot.goals import Goal, Leg, Near
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.meals import FED, HEALING, best_food
from primitives.steps.boating import embark, go_ashore, has_boat
from primitives.steps.mine_ways import leave_mine_for
from primitives.steps.pockets import hold
from primitives.steps.walking import walk

_ONE_WALK = 48
_TICKS_A_LEG = 600
"""A leg of 40 blocks takes 190 ticks on foot, and 420 in water."""
_MOST_FAILED_LEGS = 8
_WIDE = 16
"""Narrower water is swum in the time that it takes to set a boat down and take it up."""
_FULL_HEALTH = 20


def blocks_to(ctx: Context, cell: Cell) -> float:
    """On the level."""
    x, _, z = ctx.senses.position
    return math.hypot(cell[0] + 0.5 - x, cell[2] + 0.5 - z)


async def journey(
    ctx: Context, goal: Goal, what: str, where: Cell, *, legs: int | None = None, wide: int = _WIDE
) -> None:
    """To a goal that stays at `where`. Without a limit of `legs`, the way may be 4 times the distance, and 600 more.

    With a boat, water that is so `wide` is rowed over."""
    await leave_mine_for(ctx, where)
    distance, failure, failed, rows = blocks_to(ctx, where), None, 0, True
    on_foot = distance <= _ONE_WALK and not await _by_boat(ctx, where, wide)
    if on_foot and not (failure := await _try_walk(ctx, goal, what, where)):
        return
    after: Literal["start", "arrival", "failure"] = "start"
    for _ in range(legs or 15 + round(distance / 10)):
        if ctx.senses.vehicle is not None and isinstance(goal, Near) and _WIDE < goal.within >= blocks_to(ctx, where):
            return  # It was only to be brought into view, and the way goes on from here.
        boat = wide if rows and has_boat(ctx.senses) else 0
        if (leg := await ctx.body.next_leg(where, after, boat)) is None:
            # The same walk from the same place would fail in the same way.
            if failure and after == "start":
                raise failure
            await walk(ctx, goal, what, where)
            return
        ctx.extra_ticks += _TICKS_A_LEG
        # Any farther from the end might be on the wrong side of a wall.
        end, within = (leg.launch, 1) if leg.launch else (leg.cell, 1.4)
        failure, rows, stop = None, True, Near(cell=end, within=within, height=1.5)
        if not leg.launch or ctx.senses.vehicle is None:
            failure = await _try_walk(ctx, stop, f"{at(end)} (towards {what})", end)
        if leg.launch and not failure:
            rows = await _row(ctx, leg)
        after = "failure" if failure else "arrival"
        if failure and (failed := failed + 1) == _MOST_FAILED_LEGS:
            raise failure
        await _eat_if_due(ctx)
    message = f"Every way to {what} has been a dead end or a long way round. You are at {at(ctx.senses.cell)}."
    raise Blocked("unreachable", message, at=where)


async def _by_boat(ctx: Context, where: Cell, wide: int) -> bool:
    """Whether a short way is over wide water. The lie of the land says nothing of a way underground."""
    if not has_boat(ctx.senses) or ctx.senses.cover > 0 or blocks_to(ctx, where) < wide:
        return False
    leg = await ctx.body.next_leg(where, "start", wide)
    return bool(leg and leg.launch)


async def _row(ctx: Context, leg: Leg) -> bool:
    """False if the boat did not get it there, so that the next leg is walked or swum."""
    if ctx.senses.vehicle is None and not await embark(ctx, leg.cell):
        return False
    if leg.lands:
        await go_ashore(ctx, leg.cell)
    else:
        await ctx.body.boat.row(leg.cell, lands=False)
    return blocks_to(ctx, leg.cell) < _WIDE


async def _try_walk(ctx: Context, goal: Goal, what: str, where: Cell) -> Blocked | None:
    """Gives a failure that another way might avoid."""
    try:
        await walk(ctx, goal, what, where)
    except Blocked as blocked:
        if blocked.code not in ("unreachable", "stalled"):
            raise
        ctx.note(blocked.message)
        return blocked
    return None


async def _eat_if_due(ctx: Context) -> None:
    """Before hunger would interrupt, or so that wounds heal. Food with side effects is left to the mind."""
    senses = ctx.senses
    due = senses.food <= FED or (senses.food < HEALING and senses.health < _FULL_HEALTH)
    item = best_food(ctx.book, senses.inventory) if due else None
    if item and (food := ctx.book.items[item].food) and not food.effects:
        await hold(ctx, item)
        if await ctx.body.consume(food.ticks):
            ctx.note(f"ate {item}")
            ctx.effects.append(Effect(kind="ate", what=item))
