"""Watering a field: where one bucket of water moistens the most plots."""

import itertools
import math
from dataclasses import dataclass

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, beside
from primitives.contract.context import Context
from primitives.knowledge.blueprints.ground import WET_WITHIN
from primitives.knowledge.blueprints.materials import TILLABLE
from primitives.shared.sites import Site
from primitives.steps import buckets
from primitives.steps.digging import break_block
from primitives.steps.fields import Plots, centre
from primitives.steps.walking import walk

WATER = "water_bucket"
_LEAST_PLOTS = 4


@dataclass(frozen=True)
class Well:
    """The water goes into the soil under `cell`, and moistens so many `plots` that are dry now."""

    site: Site
    cell: Cell
    plots: int


async def wells_for(ctx: Context, fields: list[Site], plots: Plots) -> list[Well]:
    """The best for each patch that is worth one, best first. Farmland that was found is left as it is."""
    dry = {*plots.growing, *plots.ripe, *plots.tilled, *plots.untilled} - plots.moist
    wells = []
    for site in fields if dry else ():
        if not site.adopted and any(map(site.holds, dry)):
            region = await ctx.body.region(centre(site), WET_WITHIN + 1, 2)
            wells += [well] if (well := _best(site, region, plots, dry)) else []
    return sorted(wells, key=lambda well: -well.plots)


def _best(site: Site, region: Region, plots: Plots, dry: set[Cell]) -> Well | None:
    def moistened(cell: Cell) -> int:
        around = itertools.product(range(-WET_WITHIN, WET_WITHIN + 1), repeat=2)
        return sum(beside(cell, (dx, 0, dz)) in dry for dx, dz in around if dx or dz)

    def holds_water(hole: Cell) -> bool:
        soil = region[hole].name in (*TILLABLE, "farmland")
        return soil and all(region[beside(hole, way)].top for way in (*LEVEL, DOWN))

    cells = (cell for cell in (*dry, *plots.gaps) if site.holds(cell) and cell[1] == site.low[1])
    spots = sorted((cell for cell in cells if holds_water(beside(cell, DOWN))), key=lambda c: (_off(site, c), c))
    best = max(spots, key=moistened, default=None)
    return Well(site, best, moistened(best)) if best and moistened(best) >= _LEAST_PLOTS else None


def _off(site: Site, cell: Cell) -> float:
    return math.dist(cell, centre(site))


async def fill(ctx: Context, cell: Cell) -> None:
    """Digs the soil under the cell out, and pours a bucket in."""
    await walk(ctx, Reach(cells=(cell,), clear_of=(cell,), within=1.9), "the middle of the field", cell)
    hole = beside(cell, DOWN)
    for dug in (hole,) if (await ctx.body.block(cell)).air else (cell, hole):
        await break_block(ctx, dug)
    await buckets.pour(ctx, WATER, hole)
