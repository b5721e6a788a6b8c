"""Whether water, lava or fire may be let loose in a cell: what it would reach, wash away or burn."""

import math
from collections.abc import Collection

from node_bridge.bot.blocks import Region
from node_bridge.types import NETHER, OVERWORLD, Cell
from primitives.base.geometry import middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.fire import FIRE_LEAPS, LAVA_LEAPS, fuel_near
from primitives.knowledge.liquids import FAR, LAVA_RUNS, flow
from primitives.shared.sites import FIELD, in_box
from primitives.steps.protect_builds import buildings_around, is_uninvited, is_wild

_RADIUS, _HEIGHT = 14, 10
_DOWNHILL = 64
"""Water that runs out of sight is a danger to the colony's sites so far away."""
_TOO_NEAR = 2
_PIT = "Pour it into a pit."


def check_stays_wet(ctx: Context) -> None:
    if ctx.dimension == NETHER:
        raise Blocked("impossible", "Water boils away in the Nether.")


async def check_water(ctx: Context, cell: Cell, runs: int = FAR) -> None:
    """Water that is taken back at once `runs` less far."""
    check_stays_wet(ctx)
    region = await ctx.body.region(cell, _RADIUS, _HEIGHT)
    wet = flow(region, cell, runs)
    if runs == FAR and (ctx.careful or ctx.sites.near(cell, _DOWNHILL)):
        _check_stays_in_sight(region, "Water", cell, wet, _RADIUS - 1)
    await _check_nothing_built(ctx, region, "Water", cell, wet)


async def check_lava(ctx: Context, cell: Cell) -> set[Cell]:
    """Gives the cells that it could reach, which the resident must keep away from."""
    region = await ctx.body.region(cell, _RADIUS, _HEIGHT)
    hot = flow(region, cell, LAVA_RUNS if ctx.dimension == OVERWORLD else FAR)
    _check_stays_in_sight(region, "Lava", cell, hot, _RADIUS - LAVA_LEAPS)
    await _check_nothing_built(ctx, region, "Lava", cell, hot)
    _check_no_fuel(ctx, region, "Lava", cell, hot, LAVA_LEAPS)
    check_nobody_near(ctx, "Lava", cell, hot)
    return hot


async def check_fire(ctx: Context, cell: Cell) -> None:
    _check_no_fuel(ctx, await ctx.body.region(cell, FIRE_LEAPS, _HEIGHT), "Fire", cell, [cell], FIRE_LEAPS)
    built = any(in_box(box, cell) for box in await buildings_around(ctx, cell, FIRE_LEAPS, FIRE_LEAPS))
    if built or any(site.holds(cell) for site in ctx.sites.sites):
        raise Blocked("not_safe", f"Fire at {at(cell)} would be in or beside somebody's work.", at=cell)
    check_nobody_near(ctx, "Fire", cell, [cell])


def check_nobody_near(ctx: Context, what: str, cell: Cell, hot: Collection[Cell], within: float = _TOO_NEAR) -> None:
    """No person or animal, the resident aside. A monster may burn."""
    for creature in ctx.senses.creatures:
        spared = creature.name or creature.marks or not creature.hostile
        if spared and any(math.dist(creature.position, middle(each)) < within for each in hot):
            who = creature.name or f"the {creature.label}"
            raise Blocked("not_safe", f"{what} at {at(cell)} could burn {who}.", call("wait", seconds=5), cell)


def _check_stays_in_sight(region: Region, what: str, cell: Cell, reached: set[Cell], radius: int) -> None:
    if any(max(abs(x - cell[0]), abs(z - cell[2])) > radius or y <= region.low[1] for x, y, z in reached):
        raise Blocked("not_safe", f"{what} at {at(cell)} would run farther than you can see. {_PIT}", at=cell)


def _check_no_fuel(ctx: Context, region: Region, what: str, cell: Cell, hot: Collection[Cell], leap: int) -> None:
    if fuel := fuel_near(ctx.book, region, hot, leap):
        block = region[fuel]
        weed = ctx.book.blocks[block.name].replaceable
        message = f"{what} at {at(cell)} could set the {block.name} at {at(fuel)} alight."
        advice = "Clear that away first." if weed else "Choose a place farther from what burns."
        raise Blocked("not_safe", f"{message} {advice}", call_at("dig", fuel) if weed else None, cell)


async def _check_nothing_built(ctx: Context, region: Region, what: str, cell: Cell, reached: set[Cell]) -> None:
    """A liquid that stays in its own cell floods nothing, so a field may have its water and a house its basin."""
    if ctx.yard and all(map(ctx.yard.is_pool, reached)):
        return
    nearest_first = sorted(reached, key=lambda each: (math.dist(each, cell), each))
    for each in nearest_first:
        block = region[each]
        if not block.air and (not is_wild(ctx, block.name) or each in ctx.sites.placed or "sapling" in block.name):
            message = f"{what} at {at(cell)} would destroy the {block.name} at {at(each)}. {_PIT}"
            raise Blocked("not_safe", message, at=cell)
    if len(reached) == 1 and not is_uninvited(ctx):
        return
    sites = ctx.sites.near(cell, _RADIUS) if len(reached) > 1 else []
    boxes = [(site.blueprint, (site.low, site.high)) for site in sites if site.begun or site.blueprint == FIELD]
    boxes += [("building", box) for box in await buildings_around(ctx, cell, _RADIUS, 1)]
    for name, box in boxes:
        if inside := next((each for each in nearest_first if in_box(box, each)), None):
            raise Blocked("not_safe", f"{what} at {at(cell)} would reach the {name} at {at(inside)}. {_PIT}", at=cell)
