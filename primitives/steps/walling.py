"""Walling oneself in where one stands, against what cannot be outrun or is shooting at somebody cornered."""

import math
from collections.abc import Sequence

from node_bridge.bot.goals import Near
from node_bridge.bot.senses import Creature
from node_bridge.bot.species import species_of
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.danger import walls_help
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps.placing import put
from primitives.steps.scaffolding import spare_blocks, stroll
from primitives.steps.spots import Placement


async def wall_in(ctx: Context, foes: Sequence[Creature]) -> bool:
    """Whether the walls and the roof stand. On open ground that takes 10 or 18 blocks. A guest builds none."""
    if ctx.careful or not foes:
        return False
    feet = ctx.senses.cell
    region = await ctx.body.region(feet, 1, 2)
    sides = sorted((beside(feet, way) for way in LEVEL), key=lambda cell: math.dist(middle(cell), foes[0].position))
    # What comes up to the walls can strike through the edge between two of them.
    closes_in = any(species_of(foe.kind).attack == "melee" for foe in foes)
    corners = [beside(feet, (dx, 0, dz)) for dx in (-1, 1) for dz in (-1, 1) if closes_in]
    # Those towards the nearest foe go up first, and a corner before the sides that would hide it.
    columns = sorted(corners + sides, key=lambda c: math.dist(middle(c), foes[0].position) - 1.5 * (c in corners))
    roof = beside(feet, UP, 2)
    cells = [beside(column, UP, rise) for column in columns for rise in (0, 1)]
    # A roof needs a block to be set against.
    cells += [] if region[roof].full else [beside(sides[0], UP, 2), roof]
    gaps = [cell for cell in cells if not region[cell].full]
    if not region[beside(feet, DOWN)].full or len(gaps) > spare_blocks(ctx).total():
        return False
    if not walls_help(ctx.senses, foes, len(gaps)) or any(region[cell].top > 0.2 or ctx.rival(cell) for cell in gaps):
        return False
    if not await stroll(ctx, Near(cell=feet, within=0.19, height=0.3)):
        return False
    try:
        for cell in gaps:
            item = next(iter(spare_blocks(ctx)))
            await put(ctx, item, Placement((cell,)))
            # As a scaffold, it is dug through by the next walk.
            ctx.sites.placed.add(cell)
            ctx.sites.scaffold.blocks.append(
                ScaffoldBlock(cell=cell, block=item, against=beside(cell, DOWN), by=ctx.body.name)
            )
    except Blocked as blocked:
        ctx.note(f"gave up the walls: {blocked.message}")
        return False
    return True
