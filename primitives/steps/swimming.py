"""Getting out of deep water. The body keeps its own head up."""

from node_bridge.bot.goals import Shore
from primitives.base.geometry import DOWN, beside
from primitives.contract.context import Context
from primitives.steps.walking import walk

_RISING_TICKS = 10


async def afloat(ctx: Context) -> bool:
    """Whether the resident is swimming, or would be if it had not sunk."""
    cell = ctx.senses.cell
    column = await ctx.body.region(cell, 0, 1)
    return ctx.senses.stuck_in == "water" or column[beside(cell, DOWN)].name == "water"


async def surface(ctx: Context) -> None:
    """Waits for as long as the body is under water and rising."""
    while ctx.senses.stuck_in == "water":
        depth = ctx.senses.position[1]
        await ctx.body.wait(_RISING_TICKS)
        if ctx.senses.position[1] < depth + 0.1:
            return


async def swim_ashore(ctx: Context) -> None:
    await walk(ctx, Shore(), "the shore", None)
