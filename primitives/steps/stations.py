"""Walking up to a table or a furnace and opening it."""

from node_bridge.bot.goals import Reach
from node_bridge.bot.stacks import Window
from node_bridge.types import Cell
from primitives.base.geometry import UP
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.steps import protection
from primitives.steps.walking import walk

HANDY = 16
"""A station this near is used rather than another made."""


class StaysShut(Blocked):
    """A click opened no window, as with a chest that is locked or has a cat on it. Nothing has been moved."""


async def open_station(ctx: Context, kind: str, cell: Cell) -> Window:
    what = f"the {kind} at {at(cell)}"
    await walk(ctx, Reach(cells=(cell,), clear_of=tuple(ctx.claims.rival_cells(ctx.body.name)), within=4), what, cell)
    await _check_stands(ctx, kind, cell)
    ctx.clicked = True
    window = await _use(ctx, cell)
    if window is None:
        await _check_stands(ctx, kind, cell)
        if protected := await protection.refusal(ctx, cell):
            raise protected
        ctx.note(f"{what} did not open")
        window = await _use(ctx, cell)
    if window is None:
        raise StaysShut("unconfirmed", f"The server did not open {what}, in two tries.", at=cell)
    ctx.note(f"opened {what}")
    return window


async def _check_stands(ctx: Context, kind: str, cell: Cell) -> None:
    if (await ctx.body.block(cell)).name != kind:
        raise Blocked("vanished", f"The {kind} at {at(cell)} is gone.", at=cell)


async def _use(ctx: Context, cell: Cell) -> Window | None:
    await ctx.body.use_block(cell, UP)
    due = ctx.senses.tick + 40
    while ctx.senses.window is None and ctx.senses.tick < due:
        await ctx.body.wait(4, "slots")
    return ctx.senses.window


def own_slots(ctx: Context, kind: str) -> Window:
    """The station's window, which the server closes if the block is broken."""
    if ctx.senses.window is None:
        raise Blocked("vanished", f"The {kind} closed while you were using it.")
    return ctx.senses.window


async def close(ctx: Context) -> None:
    await ctx.body.close_window()
    ctx.clicked = False
