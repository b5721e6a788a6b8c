"""Walling oneself in where one stands: against what cannot be outrun, or for cover where nothing can be dug."""

import math
from collections import Counter
from collections.abc import Sequence

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Near
from node_bridge.bot.senses import Creature
from node_bridge.bot.species import species_of
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import BLOCKS, items_for
from primitives.knowledge.danger import walls_help
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps.placing import put, reserve
from primitives.steps.protect_builds import near_building
from primitives.steps.scaffolding import spare_blocks, stroll
from primitives.steps.spots import Placement

MOST_BLOCKS = 10
"""For four sides and a roof."""


async def wall_in(ctx: Context, foes: Sequence[Creature]) -> bool:
    """Whether the walls and the roof stand. On open ground that takes 10 or 18 blocks. A guest builds none."""
    if ctx.careful or not foes:
        return False
    feet, blocks = ctx.senses.cell, spare_blocks(ctx)
    region = await ctx.body.region(feet, 1, 2)
    sides = sorted((beside(feet, way) for way in LEVEL), key=lambda cell: math.dist(middle(cell), foes[0].position))
    # What comes up to the walls can strike through the edge between two of them.
    closes_in = any(species_of(foe.kind).attack == "melee" for foe in foes)
    corners = [beside(feet, (dx, 0, dz)) for dx in (-1, 1) for dz in (-1, 1) if closes_in]
    # Those towards the nearest foe go up first, and a corner before the sides that would hide it.
    columns = sorted(corners + sides, key=lambda c: math.dist(middle(c), foes[0].position) - 1.5 * (c in corners))
    gaps = _gaps(region, feet, columns, sides[0])
    if not region[beside(feet, DOWN)].full or any(region[cell].top > 0.2 for cell in gaps):
        return False
    if not walls_help(ctx.senses, foes, len(gaps)) or not await _get_ready(ctx, gaps, blocks):
        return False
    try:
        for cell, item in zip(gaps, blocks.elements(), strict=False):
            await _set(ctx, item, cell, Placement((cell,)))
    except Blocked as blocked:
        ctx.note(f"gave up the walls: {blocked.message}")
        return False
    return True


async def wall_in_for_cover(ctx: Context) -> bool:
    """As on ice or in a swamp, with any blocks. False, with nothing placed, if there is no footing or too few."""
    feet = ctx.senses.cell
    region = await ctx.body.region(feet, 1, 2)
    sides = [beside(feet, way) for way in LEVEL]
    if region[beside(feet, UP)].liquid_water or not all(region[beside(cell, DOWN)].full for cell in (feet, *sides)):
        return False
    gaps = _gaps(region, feet, sides, sides[-1])
    blocks = Counter({item: ctx.senses.inventory[item] for item in items_for(ctx.book, BLOCKS)})
    if any(map(ctx.sites.spares, gaps)) or await near_building(ctx, feet) or not await _get_ready(ctx, gaps, blocks):
        return False
    for cell, item in zip(gaps, blocks.elements(), strict=False):
        await _set(ctx, item, cell, await reserve(ctx, item, cell))
    return True


def _gaps(region: Region, feet: Cell, columns: Sequence[Cell], eave: Cell) -> list[Cell]:
    """The cells to fill, in order. A roof needs a block to be set against, which goes on the column `eave`."""
    roof = beside(feet, UP, 2)
    cells = [beside(column, UP, rise) for column in columns for rise in (0, 1)]
    cells += [] if region[roof].full else [beside(eave, UP, 2), roof]
    return [cell for cell in cells if not region[cell].full]


async def _get_ready(ctx: Context, gaps: Sequence[Cell], blocks: Counter[str]) -> bool:
    """Whether the gaps can and may be filled, and the resident has got clear of them."""
    if len(gaps) > blocks.total() or any(ctx.rival(cell) for cell in gaps):
        return False
    return await stroll(ctx, Near(cell=ctx.senses.cell, within=0.19, height=0.3)) is not None


async def _set(ctx: Context, item: str, cell: Cell, placement: Placement) -> None:
    await put(ctx, item, placement)
    # As a scaffold, it is dug through by the next walk, whatever it is made of.
    ctx.sites.placed.add(cell)
    ctx.sites.scaffold.blocks.append(ScaffoldBlock(cell=cell, block=item, against=beside(cell, DOWN), by=ctx.body.name))
