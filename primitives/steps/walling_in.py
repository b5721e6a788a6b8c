"""Cover where nothing can be dug, as on ice or in a swamp: four walls and a roof, round the one cell."""

from node_bridge.bot.goals import Near
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import BLOCKS, items_for
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps.placing import put, reserve
from primitives.steps.protect_builds import near_building
from primitives.steps.walking import walk

MOST_BLOCKS = 10


async def wall_in(ctx: Context) -> bool:
    """False, with nothing placed, if there is no footing or there are too few blocks."""
    here = ctx.senses.cell
    region = await ctx.body.region(here, 1, 3)
    walls = [beside(beside(here, way), UP, rise) for rise in (0, 1) for way in LEVEL]
    # The roof needs a block to be set against.
    eave, roof = beside(walls[-1], UP), beside(here, UP, 2)
    cells = [cell for cell in (*walls, *([] if region[roof].full else [eave, roof])) if not region[cell].full]
    items = items_for(ctx.book, BLOCKS)
    footing = all(region[beside(cell, DOWN)].full for cell in (here, *walls[: len(LEVEL)]))
    if not footing or region[beside(here, UP)].liquid_water or sum(ctx.senses.inventory[i] for i in items) < len(cells):
        return False
    if any(ctx.sites.spares(cell) or ctx.rival(cell) for cell in cells) or await near_building(ctx, here):
        return False
    await walk(ctx, Near(cell=here, within=0.19, height=0.3), "the middle of the cell", here)
    for cell in cells:
        item = next(item for item in items if ctx.senses.inventory[item])
        await put(ctx, item, await reserve(ctx, item, cell))
        # As scaffold, any walk may dig it, whatever it is made of.
        ctx.sites.placed.add(cell)
        ctx.sites.scaffold.blocks.append(ScaffoldBlock(cell=cell, block=item, against=here, by=ctx.body.name))
    return True
