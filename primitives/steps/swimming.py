"""Getting out of deep water. The body keeps its own head up."""

from node_bridge.bot.goals import Shore
from primitives.base.geometry import DOWN, beside
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.steps.digging import break_at_any_risk
from primitives.steps.walking import walk

_THICKEST_LID = 3


async def afloat(ctx: Context) -> bool:
    """Whether the resident is swimming, or would be if it had not sunk."""
    cell = ctx.senses.cell
    column = await ctx.body.region(cell, 0, 1)
    below = column[beside(cell, DOWN)]
    # A lily pad may bear somebody who has water below.
    return ctx.senses.stuck_in == "water" or (below.liquid_water and not column[cell].top)


async def surface(ctx: Context) -> None:
    """Swims to the nearest air, or else breaks what is overhead."""
    for _ in range(_THICKEST_LID + 1):
        if ctx.senses.stuck_in != "water" or (lid := await ctx.body.come_up()) is None:
            return
        await break_at_any_risk(ctx, lid)
    if ctx.senses.stuck_in == "water":
        raise Blocked("unreachable", f"You are under water at {at(ctx.senses.cell)}, and no air is in reach.")


async def swim_ashore(ctx: Context) -> None:
    await walk(ctx, Shore(), "the shore", None)
