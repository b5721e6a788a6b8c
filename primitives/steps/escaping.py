"""Getting away from monsters, out of water and fire, and out from under a fall of sand."""

import contextlib
from collections.abc import Sequence

from node_bridge.bot.events import Hurt
from node_bridge.bot.goals import Near, Safety
from node_bridge.bot.senses import Creature, cell_of
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.danger import explodes, safe_distance
from primitives.steps.digging import break_at_any_risk
from primitives.steps.walking import walk

_BOUT_TICKS = 100
_AT_HEEL, _GLANCE_TICKS, _BLOWS = 4, 25, 2
"""A monster that keeps up strikes five times in a bout, so a runner who has one that near checks sooner."""
_DOUSE_WITHIN = 10


async def run_from(ctx: Context, foes: Sequence[Creature], beyond: float | None = None) -> bool:
    """With no foes, just onto safe ground. It stops after five seconds or two blows, and says whether it is there.

    Out of doors a foe soon walks round whatever hid a runner, so cover will do only for one who can get no farther.
    """
    goal = Safety(ids=tuple(foe.id for foe in foes), beyond=beyond or max(map(safe_distance, foes), default=0))
    if foes and not (ctx.senses.cover or ctx.senses.ceiling):
        try:
            return await _run(ctx, goal)
        except Blocked as blocked:
            if blocked.code != "unreachable":
                raise
    return await _run(ctx, goal.model_copy(update={"hiding": True}))


async def _run(ctx: Context, goal: Safety) -> bool:
    due, since = ctx.senses.tick + _BOUT_TICKS, len(ctx.events)
    while (left := due - ctx.senses.tick) > 0:
        near = (c for c in ctx.senses.creatures if ctx.senses.distance(c.position) < _AT_HEEL)
        ticks = min(left, _GLANCE_TICKS) if any(c.hostile and not explodes(c) for c in near) else left
        if (ended := (await walk(ctx, goal, "safety", None, chasing=True, ticks=ticks)).ended) != "timed_out":
            return ended == "arrived"
        if sum(hurt.cause == "mob_attack" for hurt in ctx.heard(Hurt, since)) >= _BLOWS:
            break
    return False


async def dig_free(ctx: Context) -> None:
    for _ in range(12):
        if ctx.senses.stuck_in != "block":
            return
        x, y, z = ctx.senses.position
        for cell in (cell_of((x, y + 1.62, z)), ctx.senses.cell):
            if (await ctx.body.block(cell)).full:
                with contextlib.suppress(Blocked):
                    await break_at_any_risk(ctx, cell)
        await ctx.body.wait(8)  # More may come down.


async def douse(ctx: Context) -> bool:
    """Whether there was water to get into."""
    for water in await ctx.body.find(["water"], _DOUSE_WITHIN, height=3, each=3):
        with contextlib.suppress(Blocked):
            await walk(ctx, Near(cell=water.cell, within=0.5, height=1), "the water", water.cell, chasing=True)
            await ctx.body.wait(3)
            return True
    return False
