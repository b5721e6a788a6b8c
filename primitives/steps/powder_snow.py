"""Getting out of powder snow, which freezes whoever is in it and cannot be jumped out of."""

import contextlib

from node_bridge.bot.goals import Safety
from node_bridge.bot.senses import cell_of
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.steps.digging import break_at_any_risk
from primitives.steps.walking import walk

_SINKING_TICKS = 5
_LONGEST_SINKING = 20
_SIDES = (-0.2999, 0.2999)


async def leave_snow(ctx: Context) -> None:
    """Clears the snow round the body, which stops the freezing, and then digs a way out of the drift."""
    if ctx.senses.stuck_in != "snow":
        return
    for _ in range(_LONGEST_SINKING):
        height = ctx.senses.position[1]
        await ctx.body.wait(_SINKING_TICKS)
        if ctx.senses.position[1] >= height:
            break
    x, y, z = ctx.senses.position
    corners = (cell_of((x + dx, y + dy, z + dz)) for dy in (1.79, 1, 0) for dx in _SIDES for dz in _SIDES)
    for cell in dict.fromkeys(corners):
        if (await ctx.body.block(cell)).name == "powder_snow":
            # Whoever may not dig wades.
            with contextlib.suppress(Blocked):
                await break_at_any_risk(ctx, cell)
    await walk(ctx, Safety(ids=(), beyond=0), "firm ground", None, digging="out")
