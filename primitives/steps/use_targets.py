"""Finding the block or the creature that an item is to be used on."""

from collections.abc import Collection

from node_bridge.bot.blocks import Found
from node_bridge.bot.senses import Creature
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside
from primitives.base.outcome import Blocked, call
from primitives.base.words import listed
from primitives.contract.context import Context
from primitives.knowledge.liquids import is_source, refills
from primitives.knowledge.surroundings import SIGHT
from primitives.knowledge.uses import Use, fits, uses_of
from primitives.steps.naming import animals_in_sight
from primitives.steps.protect_builds import near_building, wild_blocks
from primitives.steps.targets import worth_trying
from primitives.steps.use_limits import check_block, why_not_creature

_LOOKED_AT = 24
_SOURCES = 600
"""The nearest cells of a liquid among which a source is looked for."""
_OVERHEAD = 12
_WATERS = 4
"""Farmland is kept moist from so far."""


def choose_creature(ctx: Context, item: str, kind: str, seen: list[Creature]) -> Creature:
    """The nearest that it can be used on."""
    if not seen:
        raise Blocked("not_found", f"No {kind} is in sight.{animals_in_sight(ctx.senses)}", call("explore"))
    willing = [creature for creature in seen if not why_not_creature(ctx, item, creature)]
    if not willing:
        raise why_not_creature(ctx, item, seen[0]) or AssertionError
    return min(worth_trying(ctx, willing) or willing, key=lambda creature: bool(ctx.rival(creature.id)))


async def choose_block(ctx: Context, item: str | None, names: Collection[str] | None, label: str = "") -> Found:
    """The nearest of those blocks that it can be used on. Without `names`, of the blocks that it is usually for."""
    uses = [use for use in uses_of(item) if names or use.by_default]
    tiers: list[tuple[Use | None, list[str]]]
    tiers = [(use, [name for name in names or ctx.book.blocks if fits(use.blocks, name)]) for use in uses]
    tiers = [tier for tier in tiers if tier[1]] or [(None, list(names or ()))]
    refusal: Blocked | None = None
    for use, blocks in tiers:
        if blocks[0] in ("water", "lava", "powder_snow") and use:
            if source := await nearest_source(ctx, blocks[0], takes=item == "bucket"):
                return source
            continue
        found = await _find(ctx, blocks, use)
        for each in sorted(worth_trying(ctx, found) or found, key=lambda each: bool(ctx.rival(each.cell))):
            try:
                await check_block(ctx, item, each.cell)
            except Blocked as blocked:
                refusal = refusal or blocked
            else:
                return each
    wanted = label or listed((blocks[0] for _, blocks in tiers), "or")
    free = " that is no part of anybody's work" if any(use and use.reshapes for use, _ in tiers) else ""
    raise refusal or Blocked(
        "not_found", f"You see no {wanted}{free} to use {item or 'by hand'}{' on' * bool(item)}.", call("explore")
    )


async def _find(ctx: Context, blocks: list[str], use: Use | None) -> list[Found]:
    """Those that are ready come first."""
    if use and use.reshapes:
        spared = ctx.sites.spared(ctx.senses.position)
        return await ctx.body.find(
            blocks, SIGHT, each=_LOOKED_AT, wild=wild_blocks(ctx), spared=spared, most=_LOOKED_AT
        )
    found = await ctx.body.find(blocks, SIGHT, each=_SOURCES if use and use.lacks else _LOOKED_AT)
    return sorted(found, key=lambda each: bool(use and not use.ready(each.block)))[:_LOOKED_AT]


async def nearest_source(
    ctx: Context, block: str, *, takes: bool = True, skipped: Collection[Cell] = ()
) -> Found | None:
    """Of water, lava or powder snow, open to the air. If a bucket `takes` it, one that nobody will miss."""
    found = await ctx.body.find([block], SIGHT, each=_SOURCES)
    sources = [
        each for each in found if is_source(each.block) and each.cell not in skipped and not ctx.rival(each.cell)
    ]
    seen: set[Cell] | None = None
    for each in worth_trying(ctx, sources):
        cell = each.cell
        region = await ctx.body.region(cell, 1, _OVERHEAD)
        sides = (region[beside(cell, side)] for side in (UP, *LEVEL))
        if all(side.top or is_source(side) or (side.liquid_water and side.name != "water") for side in sides):
            continue
        if block == "lava" and any(region[beside(cell, UP, rise)].full for rise in range(1, _OVERHEAD)):
            # What lies in a cave is known only to one who sees it.
            if seen is None:
                seen = {lava.cell for lava in await ctx.body.find([block], SIGHT, each=_SOURCES, sighted=[block])}
            if cell not in seen:
                continue
        if not takes or refills(region, cell) or not await _is_needed(ctx, cell):
            return each
    return None


async def _is_needed(ctx: Context, cell: Cell) -> bool:
    """Whether a source is a field's water, or part of a building."""
    if ctx.sites.spares(cell) or await near_building(ctx, cell):
        return True
    return any(block.name == "farmland" for block in (await ctx.body.region(cell, _WATERS, 1)).palette)
