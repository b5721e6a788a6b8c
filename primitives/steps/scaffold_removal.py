"""Taking a scaffold away by going back the way it was built. What a guest takes in passing is in take-back.js."""

import contextlib
from collections.abc import Awaitable, Callable

from node_bridge.bot.goals import Near, Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import OVERGROWN
from primitives.knowledge.danger import menaces
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps.digging import break_block
from primitives.steps.scaffolding import own_scaffold, pick_up_blocks, scaffold_near, stroll

_WORTH_GOING_BACK = 32
_FALL_TICKS = 6


async def forget_what_is_gone(ctx: Context) -> None:
    """So that nobody takes for a scaffold what somebody else has put in its place."""
    for each in scaffold_near(ctx, _WORTH_GOING_BACK):
        now = await ctx.body.block(each.cell)
        if now.loaded and now.name != each.block and not (each.block == "dirt" and now.name in OVERGROWN):
            ctx.sites.placed.discard(each.cell)
            ctx.sites.scaffold.forget(each.cell)


def underfoot(ctx: Context) -> ScaffoldBlock | None:
    x, y, z = ctx.senses.position
    bearing = (b for b in own_scaffold(ctx) if abs(b.cell[1] + 1 - y) < 0.3)
    gaps = ((max(abs(b.cell[0] + 0.5 - x), abs(b.cell[2] + 0.5 - z)), n, b) for n, b in enumerate(bearing))
    return min((gap for gap in gaps if gap[0] < 0.8), default=(0, 0, None))[2]


async def stand_on(ctx: Context, cell: Cell) -> bool:
    return await stroll(ctx, Near(cell=beside(cell, UP), within=0.19, height=0.3)) is not None


async def step_back(ctx: Context, block: ScaffoldBlock) -> bool:
    """Takes away the block underfoot, and stands where it was set down from. False if that is no longer there."""
    if not await stand_on(ctx, block.cell if block.is_pillar else block.against):
        return False
    if block.is_pillar and not (await ctx.body.block(beside(block.cell, DOWN))).top:
        return False
    await break_block(ctx, block.cell)
    await ctx.body.wait(_FALL_TICKS if block.is_pillar else 1)
    return True


async def come_down(ctx: Context) -> None:
    """If the resident stands on its own scaffold, it goes back to the ground and takes the blocks with it."""
    last = None
    while (block := underfoot(ctx)) and await step_back(ctx, block):
        last = block.cell
    if last:
        await pick_up_blocks(ctx, last)


async def go_back_for_scaffold(ctx: Context) -> None:
    """For a guest that had to run from its scaffold. It is tried once, and ends where the building began."""
    left = [block for block in own_scaffold(ctx) if block.fled]
    for block in left:
        block.fled = False
    if not left or underfoot(ctx) or left[-1] not in scaffold_near(ctx, _WORTH_GOING_BACK):
        return
    with contextlib.suppress(Blocked):
        for block in reversed(left):
            approach = stroll(ctx, Reach(cells=(block.cell,))) if block.is_pillar else stand_on(ctx, block.against)
            if not await approach:
                break
            await break_block(ctx, block.cell)
        await pick_up_blocks(ctx, left[0].cell)


async def ending_on_the_ground(ctx: Context, perform: Callable[[], Awaitable[object]]) -> object:
    """Performs a call. If that set blocks down it then comes down, unless it was asked to get to where it stands."""
    try:
        said = await _from_the_ground_if_need_be(ctx, perform)
    except Blocked:
        await _leave_new_scaffold(ctx)
        raise
    if not ctx.tool.walks:
        await _leave_new_scaffold(ctx)
    return said


async def _from_the_ground_if_need_be(ctx: Context, perform: Callable[[], Awaitable[object]]) -> object:
    """An earlier call may have ended on a pillar, from where there is no room and little in sight."""
    try:
        return await perform()
    except Blocked as blocked:
        aloft = not ctx.effects and underfoot(ctx) is not None
        if blocked.code not in ("no_space", "not_found") or not aloft or not _may_come_down(ctx):
            raise
    await come_down(ctx)
    return await perform()


def _may_come_down(ctx: Context) -> bool:
    return ctx.built_in and not ctx.is_goal and not menaces(ctx.senses)


async def _leave_new_scaffold(ctx: Context) -> None:
    if any(effect.kind == "scaffolded" for effect in ctx.effects) and _may_come_down(ctx):
        try:
            await come_down(ctx)
        except Blocked as blocked:
            ctx.note(f"while coming down: {blocked.message}")
