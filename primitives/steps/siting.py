"""Which site a builder works on: one that the colony has begun, or a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from node_bridge.bot.goals import Near
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.design import Design, cells_in
from primitives.knowledge.blueprints.drawing import Drawing, drawing_of
from primitives.knowledge.blueprints.file import blueprint_named, blueprint_names
from primitives.knowledge.blueprints.ground import RADIUS, best_turn
from primitives.knowledge.blueprints.progress import BuildProgress, inspect
from primitives.shared.sites import NEARBY, Site
from primitives.steps import protection
from primitives.steps.protect_builds import check_all_natural, check_nobodys_building, free_ground
from recipes import ground

_TRIED = 6
_WIDEST_SITED = 32
"""Ground is looked for only for a building up to this wide."""

Sited = tuple[Site, Drawing]


@dataclass(frozen=True)
class Wish:
    """What a call asks for. Without a `design`, it can only join. An `exact` one joins no other design of its name."""

    name: str
    design: Design | None
    exact: bool = False
    turn: int | None = None

    def joins(self, site: Site) -> Drawing | None:
        drawing = drawing_of(site) if site.blueprint == self.name else None
        if drawing and self.design and (self.exact or not site.begun) and drawing.design.packed != self.design.packed:
            return None
        return drawing if site.begun or self.turn in (None, site.turn) else None

    @property
    def new(self) -> Design:
        return self.design or blueprint_named(self.name)[1]

    @property
    def turns(self) -> Sequence[int]:
        return range(4) if self.turn is None and self.new.turns_freely else [self.turn or 0]


def _own(ctx: Context, wish: Wish) -> list[Sited]:
    return [(site, drawing) for site, drawing in _alike(ctx, wish) if ctx.knows_of(site)]


def _alike(ctx: Context, wish: Wish) -> list[Sited]:
    """Also those that the resident has not heard of: whoever has learned a drawing's name has learned the drawing."""
    return [(site, drawing) for site in ctx.sites.near(ctx.senses.position, NEARBY) if (drawing := wish.joins(site))]


def _unfinished(ctx: Context, wish: Wish) -> Sited | None:
    scaffolded = {block.site for block in ctx.sites.scaffold.blocks}
    return next((each for each in _own(ctx, wish) if not each[0].finished or each[0].origin in scaffolded), None)


async def nearest_site(ctx: Context, wish: Wish) -> Sited:
    """Teammates may found one at any await, so the list is read again after the last."""
    for known in _own(ctx, wish):
        await inspect(ctx.body, ctx.book, *known)
    if sited := _unfinished(ctx, wish):
        return sited
    # What a call drew is kept with its site, so that its name is enough for another.
    wish = replace(wish, design=wish.design or next((drawing.design for _, drawing in _alike(ctx, wish)), None))
    name, design = wish.name, wish.new
    if max(design.box[1][axis] - design.box[0][axis] for axis in (0, 2)) >= _WIDEST_SITED:
        raise Blocked(
            "bad_arguments", f"The {name} is more than {_WIDEST_SITED} blocks wide. Give x and z for its middle."
        )
    if design.spans:
        raise Blocked(
            "bad_arguments", f"No {name} is under way. Give x, y and z: the middle of the gap, at bank level."
        )
    if protected := protection.standing_in(ctx):
        raise protected
    land = await free_ground(ctx, ctx.senses.cell)
    if sited := _unfinished(ctx, wish):
        return sited
    # A companion's hosts are not to be built round.
    hosts = [cell_of(each.position) for each in ctx.senses.creatures if each.name and ctx.sites.invited]
    spots = land.spots(design, ctx.senses.position, wish.turns, hosts)[:_TRIED]
    leaves = {block: 0 for block in ctx.book.blocks if block.endswith("_leaves")}
    goals = [Near(cell=spot.origin, within=3, height=2) for spot in spots]
    reachable = await ctx.body.reachable(goals, leaves) if spots else []
    if sited := _unfinished(ctx, wish):
        return sited
    # From a pit or a mine nothing is a short walk away, and the best spot is as good as any.
    for _, spot in sorted(zip(reachable, spots, strict=True), key=lambda pair: not pair[0]):
        if not any(_overlap(other, spot) for other in ctx.sites.sites):
            ctx.add_site(site := spot.site(name))
            return site, spot
    message = f"There is no dry, fairly level ground for a {name} within {RADIUS} blocks."
    raise Blocked("no_space", message, call("explore"))


async def site_at(ctx: Context, wish: Wish, cell: Cell) -> Sited:
    """The site of that blueprint that is there already, else a new one with its middle there."""

    def existing() -> Sited | None:
        there = (site for site in ctx.sites.sites if site.holds(cell) or site.holds(beside(cell, UP)))
        return next(((site, drawing) for site in there if (drawing := wish.joins(site))), None)

    if sited := existing():
        return sited
    wish = replace(wish, design=wish.design or next((drawing.design for _, drawing in _alike(ctx, wish)), None))
    name, design = wish.name, wish.new
    (left, bottom, back), (right, top, front) = design.box
    if not -64 <= cell[1] + bottom <= cell[1] + top <= 319:
        raise Blocked("impossible", f"A {name} at {at(cell)} would reach beyond the top or bottom of the world.")
    region = await ctx.body.region(cell, max(-left, right, -back, front) + 3, max(-bottom, top) + 3)
    if region[cell].name in ground(ctx.book) and not region[beside(cell, UP)].full:
        cell = beside(cell, UP)
    drawing = Drawing(design, cell, wish.turns[0])
    if len(wish.turns) > 1:
        drawing = best_turn(ctx.book, design, cell, region, ctx.senses.position)
    progress = BuildProgress(ctx.book, drawing, region)
    if not progress.seen:
        raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call("go_to", x=cell[0], z=cell[2]))
    elsewhere = call("build", blueprint=name) if name in blueprint_names() and not wish.exact else None
    if design.spans:
        if loose := next((bank for bank in drawing.banks if not region[bank].full), None):
            raise Blocked("no_support", f"A {name} there would end at {at(loose)}, where there is no bank.", at=loose)
    elif design.floor and not any(region[piece.cell].full for piece in drawing.pieces if piece.cell[1] < cell[1]):
        raise Blocked("no_support", f"There is no ground under {at(cell)} for a {name}.", elsewhere, cell)
    if ctx.rules.asks and (fixed := next(iter(progress.blocked), None)):  # No leave would get it past this.
        raise Blocked("occupied", f"There is {region[fixed].name} in {at(fixed)}.", elsewhere, fixed)
    await check_all_natural(ctx, {dug: region[dug].name for dug in progress.to_dig})
    if sited := existing():
        return sited
    # Its whole box will count as the colony's, also what the drawing leaves as it is.
    await check_nobodys_building(ctx, cells_in(drawing.box), elsewhere)
    if sited := existing():
        return sited
    if other := next((site for site in ctx.sites.sites if site.begun and _overlap(site, drawing)), None):
        redrawn = other.blueprint == name and wish.exact and not other.finished
        step = call("abandon", blueprint=name) if redrawn else elsewhere
        raise Blocked("occupied", f"The {other.blueprint} at {at(other.inside or other.low)} is in the way.", step)
    placed = ctx.sites.placed - ctx.sites.scaffold.cells
    if taken := [*progress.blocked, *(cell for cell in progress.to_dig if cell in placed)]:
        raise Blocked("occupied", f"There is {region[taken[0]].name} in {at(taken[0])}.", elsewhere, taken[0])
    ctx.sites.sites[:] = [*(site for site in ctx.sites.sites if not _overlap(site, drawing)), drawing.site(name)]
    ctx.saw(ctx.sites.sites[-1].low)
    return ctx.sites.sites[-1], drawing


def _overlap(site: Site, drawing: Drawing) -> bool:
    corners = zip(site.low, site.high, *drawing.box, strict=True)
    return all(low <= end and start <= high for low, high, start, end in corners) and any(
        map(site.holds, drawing.cells)
    )
