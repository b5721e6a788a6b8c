"""Breaking one block that is within reach, unless a careful player would leave it."""

import itertools
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, PLAYER_HEIGHT, PLAYER_WIDTH, SAFE_DROP, UP, beside, overlaps
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.tools import ticks_with, tool_for, tools_at_hand
from primitives.steps import protection
from primitives.steps.pockets import hold, stacks_of
from primitives.steps.protect_builds import check_rules
from recipes import best_tool, can_harvest, falls, tool_needed

_TRIES = 2
_DEPTH = 6
"""How far above and below a block its removal is thought through: a little more than an arm reaches."""
_FALL_TICKS = 10
_CROSSING = 6
"""Somebody this near to a bridge may be on it before a block of it has been broken."""
_LONGEST_TIRED_TICKS = 600


def can_mine(ctx: Context, block: str) -> bool:
    return can_harvest(ctx.book, block, best_tool(ctx.book, block, ctx.senses.inventory))


def needs_tool(ctx: Context, block: str) -> Blocked:
    tool = tool_needed(ctx.book, block)
    return Blocked("needs_tool", f"{block} drops nothing without a {tool} or better.", call("craft", item=tool))


async def check_no_lava(ctx: Context, cell: Cell) -> None:
    _check_no_lava(await ctx.body.region(cell, 1, _DEPTH), cell)


def _check_no_lava(region: Region, cell: Cell) -> None:
    """Lava beside or above would flow out, also past the sand or gravel that comes down. Lava below would take the
    drop, and leave a hole to fall into."""
    overhead = (beside(cell, UP, rise) for rise in range(1, _DEPTH))
    emptied = [cell, *itertools.takewhile(lambda each: falls(region[each].name), overhead)]
    around = (beside(each, side) for each in emptied for side in (UP, *LEVEL, DOWN))
    if lava := next((each for each in around if region[each].name == "lava"), None):
        message = f"The {region[cell].name} at {at(cell)} holds back the lava at {at(lava)}. Dig somewhere else."
        raise Blocked("not_safe", message, at=cell)


def _shaft(region: Region, cell: Cell) -> list[Cell]:
    """The open cells under a block, down to the next floor."""
    below = [beside(cell, DOWN, depth) for depth in range(1, _DEPTH + 1)]
    return below[: next((n for n, each in enumerate(below) if region[each].top), _DEPTH)]


def _check_nobody_hurt(ctx: Context, region: Region, cell: Cell) -> None:
    """No person or pet is buried by what the block holds up, and none who stands on it has a long fall."""
    above, shaft = region[beside(cell, UP)].name, _shaft(region, cell)
    others = [(c.name or f"the {c.label}", c.position, c.width) for c in ctx.senses.creatures if c.name or c.marks]
    for name, feet, width in [("you", ctx.senses.position, PLAYER_WIDTH), *others]:
        under = falls(above) and any(overlaps(feet, width, PLAYER_HEIGHT, each) for each in shaft)
        on_top = len(shaft) >= SAFE_DROP and overlaps(feet, width, 0.5, beside(cell, UP))
        if under or (on_top and name != "you"):
            harm = f"bring {above} down on {name}" if under else f"drop {name} down a shaft"
            step = call("step_aside") if name == "you" else call("wait", seconds=3)
            raise Blocked("not_safe", f"Breaking the {region[cell].name} at {at(cell)} would {harm}.", step, cell)


def _is_idle_scaffold(ctx: Context, region: Region, cell: Cell) -> bool:
    """A scaffold below the feet, with nobody on it or about to be. Lava that takes its place was there before."""
    if cell[1] >= ctx.senses.cell[1] or not any(block.cell == cell for block in ctx.sites.scaffold.blocks):
        return False
    others = (c for c in ctx.senses.creatures if c.name or c.marks)
    used = overlaps(ctx.senses.position, PLAYER_WIDTH, 0.5, beside(cell, UP))
    return region[beside(cell, UP)].air and not used and all(math.dist(c.position, cell) > _CROSSING for c in others)


async def break_block(ctx: Context, cell: Cell, tool: str | None = None) -> None:
    """With the tool that suits it, unless given one. It returns once whatever lay on the block has come down."""
    region = await ctx.body.region(cell, 1, _DEPTH)
    if not region[cell].air:
        check_rules(ctx, region[cell].name, cell)
    if not region[cell].air and not _is_idle_scaffold(ctx, region, cell):
        _check_no_lava(region, cell)
        _check_nobody_hurt(ctx, region, cell)
    await break_at_any_risk(ctx, cell, tool)
    if falls(region[beside(cell, UP)].name):
        await ctx.body.wait(_FALL_TICKS + 3 * len(_shaft(region, cell)))


async def break_over_lava(ctx: Context, cell: Cell) -> None:
    """For somebody who stands above the block's level, and pours water into its place at once."""
    region = await ctx.body.region(cell, 1, _DEPTH)
    check_rules(ctx, region[cell].name, cell)
    _check_nobody_hurt(ctx, region, cell)
    await break_at_any_risk(ctx, cell)


def _changed(cell: Cell, message: str) -> Blocked:
    """The server does not say why a block changed. Leaves decay, and gravel falls."""
    return Blocked("taken", message, at=cell, blame=Blame(kind="changed", at=cell))


def _tool(ctx: Context, block: str, item: str | None) -> Stack | None:
    if ctx.senses.game_mode == "creative":
        return None  # The first stroke breaks it, unless that is with a sword.
    if item is None:
        return tool_for(ctx.book, tools_at_hand(ctx.book, ctx.senses), block)
    slots = stacks_of(ctx.senses, item)
    return ctx.senses.slots[slots[0][0]] if slots else Stack(item=item, count=1)


def _ticks_to_break(ctx: Context, block: str, tool: Stack | None, cell: Cell) -> int:
    senses = ctx.senses
    ticks = ticks_with(ctx.book, block, tool, senses.dig_speed)
    if ticks is None:
        raise Blocked("impossible", f"{block} cannot be broken.", at=cell)
    if senses.game_mode == "creative":
        return 0
    if senses.level("mining_fatigue") and ticks > _LONGEST_TIRED_TICKS:
        message = f"With your mining fatigue the {block} would take {ticks // 20} s to break. Let it wear off."
        raise Blocked("impossible", message, call("wait", seconds=30), cell)
    return ticks


async def break_at_any_risk(ctx: Context, cell: Cell, tool: str | None = None) -> None:
    """For somebody who will die if the block stays."""
    require(ctx.senses, BUILDING)
    block = await ctx.body.block(cell)
    if block.air:
        raise _changed(cell, f"The block at {at(cell)} is already gone.")
    stack = _tool(ctx, block.name, tool)
    tool = stack.item if stack else None
    for _ in range(_TRIES):
        ticks = _ticks_to_break(ctx, block.name, stack, cell)
        await hold(ctx, tool, stack if stack and stack.precious else None)
        if broke := await ctx.body.dig(cell, ticks):
            break
        if (now := await ctx.body.block(cell)).name != block.name:
            change = "was gone" if now.air else f"turned to {now.name}"
            raise _changed(cell, f"The {block.name} at {at(cell)} {change} before you could break it.")
        if protected := await protection.refusal(ctx, cell):
            raise protected
        ctx.note(f"dug at {at(cell)}, and the server did not answer")
    else:
        message = f"The server did not let you break the {block.name} at {at(cell)}, in {_TRIES} tries."
        raise Blocked("unconfirmed", message, at=cell)
    ctx.sites.found_open(cell)
    ctx.sites.dug.add(cell)
    ctx.sites.placed.discard(cell)
    ctx.sites.scaffold.forget(cell)
    ctx.note(f"broke {broke} at {at(cell)} with {tool or 'bare hands'}")
    ctx.effects.append(Effect(kind="broke", what=broke, at=cell))
