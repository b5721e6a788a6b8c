"""Where the colony farms, and what stands there."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from node_bridge.bot.blocks import Block, Region
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.knowledge.blueprints.design import bounds
from primitives.knowledge.blueprints.ground import RADIUS, WET_WITHIN, Ground, wet_cells
from primitives.knowledge.blueprints.materials import TILLABLE, gives_way, is_growth
from primitives.knowledge.crops import CROPS, FRUIT
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.sites import FIELD, NEARBY, Site
from primitives.steps.protect_builds import free_ground, is_uninvited

RIPE_AT = {crop: 3 if crop == "beetroots" else 7 for crop in CROPS if not crop.endswith("_stem")}
_FACING = dict(zip(("north", "east", "south", "west"), LEVEL, strict=True))
_TOGETHER = 32
_LEAST_PLOTS, _PLOTS_THAT_COUNT = 5, 18
_WATER_WITHIN, _WATERS_TRIED = 80, 3
# A moist row ripens in well under half the time of a dry one.
_DRY_WORTH, _WALK_COST = 0.1, 0.1
_DRY_WORTH_IN_BULK = 0.3
"""For a field that is larger than a shore is likely to hold. One bucket waters a whole patch, so it should be wide."""
_PATCH_PLOTS, _A_GOOD_PATCH = 45, 2.5


@dataclass
class Plots:
    """Cells that crops stand in, or could. The `gaps` between rows speed their neighbours up once tilled."""

    ripe: dict[Cell, str] = field(default_factory=dict)
    growing: dict[Cell, str] = field(default_factory=dict)
    fruit: dict[Cell, str] = field(default_factory=dict)
    """With the crop that bore it."""
    tilled: list[Cell] = field(default_factory=list)
    untilled: list[Cell] = field(default_factory=list)
    gaps: list[Cell] = field(default_factory=list)
    dark: list[Cell] = field(default_factory=list)
    moist: set[Cell] = field(default_factory=set)
    for_stems: set[Cell] = field(default_factory=set)
    """Those in a row, with ground beside them where a fruit could lie."""
    for_fruit: dict[Cell, bool] = field(default_factory=dict)
    """That ground beside the stems that stand, and whether it has to be weeded."""
    seen: bool = True


def colony_fields(ctx: Context) -> list[Site]:
    """The nearest, and those close to it."""
    fields = [site for site in ctx.known_sites.near(ctx.senses.position, NEARBY) if site.blueprint == FIELD]
    return [site for site in fields if site.distance(fields[0].low) <= _TOGETHER]


def centre(site: Site) -> Cell:
    return (site.low[0] + site.high[0]) // 2, site.low[1], (site.low[2] + site.high[2]) // 2


def _around(cell: Cell) -> list[Cell]:
    return [beside(cell, (-WET_WITHIN, 0, -WET_WITHIN)), beside(cell, (WET_WITHIN, 1, WET_WITHIN))]


async def adopt_farmland(ctx: Context, crop: str | None = None) -> None:
    """Makes a field of the farmland nearby, with room to grow unless it is a host's.

    Once the colony has a field, it takes on only plots of a `crop` that it does not grow.
    """
    if is_uninvited(ctx):
        return
    if further := bool(colony_fields(ctx)):
        found = [plant.cell for plant in await ctx.body.find([crop], SIGHT, each=400)] if crop else []
        found = [] if any(site.holds(cell) for site in ctx.sites.sites for cell in found) else found
    else:
        found = [beside(soil.cell, UP) for soil in await ctx.body.find(["farmland"], SIGHT, each=400)]
    if found and any(site.blueprint == FIELD and site.holds(found[0]) for site in ctx.sites.sites) and ctx.knowledge:
        ctx.saw(found[0])  # It has come upon a field of the colony's that it had not heard of.
    elif found and (further or not colony_fields(ctx)):
        cells = [cell for cell in found if math.dist(cell, found[0]) <= _TOGETHER / 2]
        low, high = bounds(cells if ctx.careful or further else cells + _around(found[0]))
        ctx.add_site(Site(blueprint=FIELD, low=low, high=high, adopted=True, begun=True, finished=True))


async def found_field(ctx: Context, size: int | None = None) -> None:
    """Lays a field out on one level, so that nobody has to jump in it, and by water if there is any."""
    here, known = ctx.senses.position, colony_fields(ctx)
    grounds = [await free_ground(ctx, ctx.senses.cell)]
    if not ctx.senses.inventory["water_bucket"]:
        looked = [ctx.senses.cell]
        for water in await ctx.body.find(["water"], _WATER_WITHIN, each=600):
            if len(looked) <= _WATERS_TRIED and all(math.dist(water.cell, cell) > RADIUS / 2 for cell in looked):
                looked.append(water.cell)
                grounds.append(await free_ground(ctx, water.cell))
    if len(colony_fields(ctx)) > len(known):
        return  # A teammate was first.

    def together(spot: Cell) -> bool:
        return not known or known[0].distance(spot) <= _TOGETHER - 2 * WET_WITHIN

    spots = (_best_spot(ground, here, size or 0, together) for ground in grounds)
    if (spot := max(spots, key=lambda spot: spot[0])[1]) is None:
        message = f"There is no level grass or dirt within {RADIUS} blocks. A field can be built of dirt on any ground."
        raise Blocked("no_space", message, call("build", blueprint=FIELD))
    _lay_out(ctx, spot)


async def extend(ctx: Context, fields: list[Site], size: int) -> None:
    """Adds a patch that carries the rows on, the wettest there is. Where that is small, one is laid out near by."""
    known = len(colony_fields(ctx))
    ground = await free_ground(ctx, centre(fields[0]))
    if len(colony_fields(ctx)) > known:
        return  # A teammate was first.
    region, wet, side = ground.region, wet_cells(ground.region), 2 * WET_WITHIN
    others = [site for site in ctx.sites.near(centre(fields[0]), 2 * RADIUS) if site.blueprint == FIELD]

    def worth(low: Cell) -> float:
        x, y, z = low
        if any(all(s.low[a] <= low[a] + side and low[a] <= s.high[a] for a in (0, 2)) for s in others):
            return 0
        rows = itertools.product(range(x, x + side + 1), range(z, z + side + 1, 2))
        soils = (ground.top(*column) for column in rows if ground.level(*column) == y)
        plots = [1 if soil in wet else _DRY_WORTH for soil in soils if region[soil].name in TILLABLE]
        return sum(plots) if len(plots) >= _LEAST_PLOTS else 0

    corners = []
    for (x, y, z), (right, _, front) in ((site.low, site.high) for site in fields):
        after = front + 2 - (front - z) % 2
        corners += [(right + 1, y, z), (x - side - 1, y, z), (x, y, after), (x, y, z - side - 2)]
    # A guest keeps its distance from what others have made.
    low = max(corners, key=worth)
    best = 0 if ctx.careful else worth(low)
    if best < _A_GOOD_PATCH:
        try:
            await found_field(ctx, size)
            return
        except Blocked:
            if not best:
                raise
    _lay_out(ctx, beside(low, (WET_WITHIN, 0, WET_WITHIN)))


def _lay_out(ctx: Context, spot: Cell) -> None:
    low, high = _around(spot)
    ctx.add_site(Site(blueprint=FIELD, low=low, high=high, inside=spot, begun=True, finished=True))


def _is_low(block: Block) -> bool:
    """Snow is shovelled off, however deep."""
    return block.top == 0 or block.name == "snow"


def _best_spot(ground: Ground, start: Point, size: int, allowed: Callable[[Cell], bool]) -> tuple[float, Cell | None]:
    counted = min(max(size, _PLOTS_THAT_COUNT), _PATCH_PLOTS)
    dry = _DRY_WORTH_IN_BULK if size > _PLOTS_THAT_COUNT else _DRY_WORTH
    region, wet = ground.region, wet_cells(ground.region)
    xs, zs = (range(region.low[axis], region.high[axis] + 1) for axis in (0, 2))
    tops = (ground.top(x, z) for x, z in itertools.product(xs, zs) if ground.level(x, z) is not None)
    soil = (
        top for top in tops if region[top].name in TILLABLE and all(_is_low(region[beside(top, UP, n)]) for n in (1, 2))
    )
    worth = {top: 1 if top in wet else dry for top in soil}
    rows = list(itertools.product(range(-WET_WITHIN, WET_WITHIN + 1), range(-WET_WITHIN, WET_WITHIN + 1, 2)))
    best: tuple[float, Cell | None] = (-math.inf, None)
    for x, y, z in worth:
        walk = _WALK_COST * math.dist((x + 0.5, y + 1, z + 0.5), start)
        if counted * (1 if wet else dry) + 1 - walk > best[0] and allowed((x, y + 1, z)):
            plots = [worth[plot] for dx, dz in rows if (plot := (x + dx, y, z + dz)) in worth]
            # Seeds are few at first, so a small shore is worth more than a wide, dry plain.
            score = sum(sorted(plots)[-counted:]) + len(plots) / len(rows) - walk
            if len(plots) >= _LEAST_PLOTS and score > best[0]:
                best = (score, (x, y + 1, z))
    return best


async def look_over(ctx: Context, fields: list[Site]) -> Plots:
    plots = Plots()
    for site in fields:
        radius = max(site.high[0] - site.low[0], site.high[2] - site.low[2]) // 2 + 1 + WET_WITHIN
        _sort(ctx, site, await ctx.body.region(centre(site), radius, site.high[1] - site.low[1] + 1), plots)
    return plots


def _fruit_bed(ctx: Context, region: Region, stem: Cell) -> Cell | None:
    """Between the rows if it can be, and bare rather than overgrown."""
    sides = (beside(stem, way) for way in sorted(LEVEL, key=lambda way: abs(way[0])))
    soils = [cell for cell in sides if region[beside(cell, DOWN)].name in ("grass_block", "dirt", "farmland")]
    weeds = (cell for cell in soils if gives_way(ctx.book, region[cell]) and is_growth(ctx.book, region[cell]))
    return next(itertools.chain((cell for cell in soils if region[cell].air), weeds), None)


def _is_by_a_torch(region: Region, cell: Cell) -> bool:
    near = itertools.product(range(-2, 3), (0, 1), range(-2, 3))
    return any(region[beside(cell, step)].name.endswith("torch") for step in near)


def _sort(ctx: Context, site: Site, region: Region, plots: Plots) -> None:
    wet = wet_cells(region)
    buildings = [other for other in ctx.sites.near(centre(site), _TOGETHER) if other.blueprint != FIELD]
    xs, ys, zs = (range(low, high + 1) for low, high in zip(site.low, site.high, strict=True))
    dark = [cell for cell in site.too_dark if not _is_by_a_torch(region, cell)]
    for cell in itertools.product(xs, ys, zs):
        block, soil, in_row = region[cell], beside(cell, DOWN), (cell[2] - site.low[2]) % 2 == 0
        plots.seen &= block.loaded
        if soil in wet:
            plots.moist.add(cell)
        bed = _fruit_bed(ctx, region, cell) if in_row or block.name.endswith("_stem") else None
        if bed and in_row:
            plots.for_stems.add(cell)
        if (crop := block.name.removeprefix("attached_")) in FRUIT:
            plots.growing[cell] = crop
            if side := _FACING.get(str(block.properties.get("facing"))):
                if region[beside(cell, side)].name == FRUIT[crop]:
                    plots.fruit[beside(cell, side)] = crop
            elif bed:
                plots.for_fruit[bed] = not region[bed].air
        elif crop in CROPS:
            ripe = int(block.properties["age"]) >= RIPE_AT[crop]
            (plots.ripe if ripe else plots.growing)[cell] = crop
        elif cell in dark:
            plots.dark.append(cell)
        elif region[soil].name == "farmland":
            if block.air and (in_row or site.adopted):
                plots.tilled.append(cell)
        elif region[soil].name in TILLABLE and cell[1] == site.low[1] and not (site.adopted and ctx.careful):
            planted = block.name.endswith(("_sapling", "sugar_cane", "berry_bush"))
            bare = block.air or (_is_low(block) and is_growth(ctx.book, block) and not planted)
            if bare and not any(building.distance(cell) <= 2 for building in buildings):
                (plots.untilled if in_row else plots.gaps).append(cell)
