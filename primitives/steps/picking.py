"""Taking what a plant bears so that it bears again: cane above its lowest block, and berries by hand."""

from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside
from primitives.base.outcome import Blame, Blocked, Effect
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.steps import protection
from primitives.steps.digging import break_block
from primitives.steps.pockets import put_away

CANE, BERRY_BUSH = "sugar_cane", "sweet_berry_bush"
_TALLEST = 4
_BEARING = 2


async def is_root(ctx: Context, name: str, cell: Cell) -> bool:
    """Whether it is the block that a stalk of cane grows again from."""
    return name == CANE and (await ctx.body.block(beside(cell, DOWN))).name != CANE


async def harvest(ctx: Context, cell: Cell, tool: str | None = None) -> None:
    """From within reach. Any other block is broken."""
    name = (await ctx.body.block(cell)).name
    if name == CANE:
        await _cut_cane(ctx, cell)
    elif name == BERRY_BUSH:
        await _pick_berries(ctx, cell)
    else:
        await break_block(ctx, cell, tool)


async def _cut_cane(ctx: Context, cell: Cell) -> None:
    """From the top down, so that every piece is one that the server saw cut."""
    column = await ctx.body.region(cell, 0, _TALLEST)
    for piece in (beside(cell, UP, rise) for rise in range(_TALLEST - 2, -_TALLEST, -1)):
        if column[piece].name == column[beside(piece, DOWN)].name == CANE:
            await break_block(ctx, piece)


async def _pick_berries(ctx: Context, cell: Cell) -> None:
    async def bears() -> bool:
        return int((await ctx.body.block(cell)).properties.get("age", 0)) >= _BEARING

    # A click on a bush that somebody has just picked would use what is in the hand.
    await put_away(ctx, lambda item: item == "bone_meal" or item not in ctx.book.items or ctx.book.items[item].places)
    if not await bears():
        raise Blocked("taken", f"The berries at {at(cell)} are gone.", at=cell, blame=Blame(kind="claimed"))
    await ctx.body.use_block(cell, UP)
    if await bears():
        raise await protection.refusal(ctx, cell) or unanswered(f"picking the berries at {at(cell)}")
    ctx.note(f"picked the berries at {at(cell)}")
    ctx.effects.append(Effect(kind="picked", what=BERRY_BUSH, at=cell))
