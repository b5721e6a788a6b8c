"""Bringing a cell to an exact block state, from where the resident stands."""

import contextlib
import math
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.geometry import EYE_HEIGHT, PLAYER_HEIGHT, PLAYER_WIDTH, UP, beside, overlaps
from primitives.base.outcome import Blocked, Effect, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.states.clicks import click_on, props
from primitives.knowledge.states.stages import Stage, stages, stages_left
from primitives.knowledge.states.state import BlockState
from primitives.steps import protection
from primitives.steps.confirming import confirm_click, send
from primitives.steps.digging import break_block
from primitives.steps.placing import put, reserve, reserved, survey, surveyed, take_a_stand, tell_sites
from primitives.steps.pockets import hold
from primitives.steps.scaffolding import dig_up_blocks, pick_up_blocks, set_spare, spare_blocks
from primitives.steps.spots import Placement, Spots

_AROUND = 3
_PROP_REACH = 5.2
"""To its middle. A server allows 5.5 to its nearest point."""
_FALL_TICKS = 4


def _carried(ctx: Context) -> list[str]:
    return [item for item, count in ctx.senses.inventory.items() if count > 0]


def _tool(ctx: Context, kind: str) -> str | None:
    """The cheapest of that kind."""
    tiers = {item: tool.tier for item in _carried(ctx) if (tool := ctx.book.items[item].tool) and tool.kind == kind}
    return min(tiers, key=lambda item: (tiers[item], item), default=None)


def _layout(state: BlockState, stage: Stage, cell: Cell) -> Placement:
    """A chest's type is no stage's concern, but says which chest to click."""
    first = state if state.name == stage.state.name else stage.state
    return Placement(first.cells(cell), state=first)


def obstacle_to(ctx: Context, state: BlockState, cell: Cell, region: Region, *, prop: bool = False) -> Blocked | None:
    """What keeps the next click from being made, apart from the resident's own place and what it carries."""
    left = stages_left(ctx.book, state, region[cell], _carried(ctx))
    if left is None and not stages(ctx.book, state):
        return Blocked("impossible", f"No item can be placed as {state.name}.", at=cell)
    if left is None and not region[cell].loaded:
        return Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell), cell)
    if left is None:
        return Blocked("occupied", f"There is {BlockState.shown_by(region[cell]).chosen} in {at(cell)}.", at=cell)
    above = region[beside(cell, UP)]
    if any(stage.tool in ("hoe", "shovel") for stage in left) and not above.air:
        return Blocked("occupied", f"{state.name} cannot be made under the {above.name} above {at(cell)}.", at=cell)
    if not left or not left[0].item:
        return None
    if not left[0].first:
        return Spots(ctx.book, state.name, region, ctx.senses, ctx.rival).somebody_in(cell)
    obstacle = surveyed(ctx, left[0].item, region).obstacle(_layout(state, left[0], cell))
    propped = prop and obstacle and obstacle.code == "no_support" and props(ctx.book, left[0].state, cell, region)
    return None if propped else obstacle


def lacking_for(ctx: Context, state: BlockState, left: tuple[Stage, ...]) -> Blocked | None:
    """The first item or tool of those stages that is not carried."""
    for stage in left:
        count = sum(each.item == stage.item for each in left)
        if stage.item and (have := ctx.senses.inventory[stage.item]) < (
            1 if ctx.senses.game_mode == "creative" else count
        ):
            message = f"{state.chosen} takes {count} {stage.item}, and you have {have}."
            return Blocked("missing_items", message, call("craft", item=stage.item, count=count - have))
        if stage.tool and not _tool(ctx, stage.tool):
            message = f"{state.name} is made with a {stage.tool}, and you have none."
            return Blocked("needs_tool", message, call("craft", item=f"wooden_{stage.tool}"))
    return None


async def reserve_state(
    ctx: Context, item: str, states: Sequence[BlockState], cell: Cell | None
) -> tuple[BlockState, Cell]:
    """Claims room for the first of the states that fits: at `cell`, or wherever there is some."""
    require(ctx.senses, BUILDING)
    cell = cell or await _free_cell(ctx, item, states)
    region = await ctx.body.region(cell, _AROUND, _AROUND)
    tries = [(state, prop) for prop in (False, True) for state in states]
    state = next((state for state, prop in tries if not obstacle_to(ctx, state, cell, region, prop=prop)), states[0])
    left = stages_left(ctx.book, state, region[cell], _carried(ctx))
    if left is not None and not any(stage.item for stage in left):
        raise Blocked("occupied", f"There is {BlockState.shown_by(region[cell]).chosen} in {at(cell)}.", at=cell)
    if blocked := obstacle_to(ctx, state, cell, region, prop=True) or lacking_for(ctx, state, left or ()):
        raise blocked
    for filled in state.cells(cell):
        ctx.claim(filled)
    return state, cell


async def _free_cell(ctx: Context, item: str, states: Sequence[BlockState]) -> Cell:
    """One that needs no prop, if there is any."""
    around, kept = await survey(ctx, item, ctx.senses.cell), reserved(ctx, item)
    spots = (replace(around, state=state).free_spot(ctx.senses.cell, kept) for state in states)
    return (next(filter(None, spots), None) or await reserve(ctx, item, None)).cells[0]


async def set_down_state(ctx: Context, state: BlockState, cell: Cell) -> None:
    """Walks there and places it. For a prop it digs up a block of earth, if it has none to spare."""
    region, layout = await ctx.body.region(cell, _AROUND, _AROUND), Placement(state.cells(cell))
    prop = props(ctx.book, state, cell, region)[:1] if obstacle_to(ctx, state, cell, region) else []
    if prop and not spare_blocks(ctx):
        await dig_up_blocks(ctx, 1)
    await take_a_stand(ctx, Placement((*layout.cells, *prop)))
    await put_state(ctx, state, cell, prop=True)
    await tell_sites(ctx, layout)


async def put_state(ctx: Context, state: BlockState, cell: Cell, *, prop: bool = False) -> None:
    """Returns once the server shows all of the state that a placer decides. It goes on from a stage that is there.

    With `prop`, a spare block is set down and taken away again if no neighbour has a face to click.
    """
    for _ in range(len(stages(ctx.book, state, _carried(ctx))) + 2):
        region = await ctx.body.region(cell, _AROUND, _AROUND)
        left = stages_left(ctx.book, state, region[cell], _carried(ctx))
        if blocked := obstacle_to(ctx, state, cell, region, prop=prop) or lacking_for(ctx, state, left or ()):
            raise blocked
        if not left:
            return
        stage = left[0]
        if not stage.first or not stage.item:
            await _rework(ctx, stage, cell)
            continue
        async with contextlib.AsyncExitStack() as stack:
            if obstacle_to(ctx, state, cell, region):
                await stack.enter_async_context(_propped(ctx, stage.state, cell, region))
            await put(ctx, stage.item, _layout(state, stage, cell))
    raise Blocked("taken", f"The {state.name} at {at(cell)} keeps being changed.", at=cell)


async def _rework(ctx: Context, stage: Stage, cell: Cell) -> None:
    """Clicks the block that is there."""
    # A click that opens a hatch uses nothing up, whatever is in the hand.
    if held := stage.item or (stage.tool and _tool(ctx, stage.tool)):
        await hold(ctx, held)
    click = click_on(await ctx.body.block(cell), cell, stage)

    async def record() -> bool:
        if not stage.state.matches(await ctx.body.block(cell)):
            return False
        ctx.note(f"made {stage.state} at {at(cell)}")
        if stage.tool == "hoe":
            ctx.effects.append(Effect(kind="tilled", at=cell))
        elif held:
            ctx.effects.append(Effect(kind="placed", what=stage.state.name, at=cell))
        return True

    if await confirm_click(ctx, stage.item, lambda: send(ctx, click), record) == "shown":
        return
    spots = Spots(ctx.book, stage.state.name, await ctx.body.region(cell, 0, 0), ctx.senses, ctx.rival)
    if blocked := (stage.item and spots.somebody_in(cell)) or await protection.refusal(ctx, cell):
        raise blocked
    raise Blocked("unconfirmed", f"The server did not turn the block at {at(cell)} into {stage.state}.", at=cell)


@contextlib.asynccontextmanager
async def _propped(ctx: Context, state: BlockState, cell: Cell, region: Region) -> AsyncIterator[None]:
    """An interrupt leaves the prop standing, on record as scaffold."""
    item = next(iter(spare_blocks(ctx)), None)
    if item is None:
        message = f"{state} needs a block beside {at(cell)} to be placed against, and you have none to spare."
        raise Blocked("no_support", message, call("collect", item="dirt", count=1), cell)
    spots, (x, y, z) = surveyed(ctx, item, region), ctx.senses.position

    def distance(prop: Cell) -> float:
        return math.dist((x - 0.5, y + EYE_HEIGHT - 0.5, z - 0.5), prop)

    for prop in sorted(props(ctx.book, state, cell, region), key=lambda prop: (not region[prop].air, distance(prop))):
        layout = Placement((prop,), state=BlockState(item))
        free = not overlaps((x, y, z), PLAYER_WIDTH, PLAYER_HEIGHT, prop) and not spots.obstacle(layout)
        if free and distance(prop) <= _PROP_REACH and (click := spots.click(layout)) and ctx.claim(prop):
            break
    else:
        message = f"There is no room beside {at(cell)} for a block to place {state} against."
        raise Blocked("occupied", message, call("step_aside"), cell)
    try:
        if not await set_spare(ctx, item, prop, click.against, lambda: send(ctx, click)):
            refused = Blocked(
                "occupied", f"The server refused a block at {at(prop)} to place {state} against.", at=cell
            )
            raise await protection.refusal(ctx, click.against) or refused
        try:
            yield
        except Blocked:
            await _take_back(ctx, prop)
            raise
        await _take_back(ctx, prop)
    finally:
        ctx.give_up(prop)


async def _take_back(ctx: Context, prop: Cell) -> None:
    await break_block(ctx, prop)
    await ctx.body.wait(_FALL_TICKS)
    await pick_up_blocks(ctx, prop)
