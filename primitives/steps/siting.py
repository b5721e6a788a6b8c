"""Which site a builder works on: one that the colony has begun, or a new one."""

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import BuildProgress, Drawing, inspect
from primitives.knowledge.blueprints.file import Blueprint
from primitives.knowledge.blueprints.ground import RADIUS, best_turn
from primitives.shared.sites import NEARBY, Site, in_box
from primitives.steps import protection
from primitives.steps.protect_builds import buildings_around, check_natural, free_ground, is_uninvited
from recipes import ground

_TRIED = 6


def _own(ctx: Context, name: str) -> list[Site]:
    return [site for site in ctx.sites.near(ctx.senses.position, NEARBY) if site.blueprint == name and site.origin]


def _drawn(site: Site, blueprint: Blueprint) -> tuple[Site, Drawing]:
    return site, Drawing(blueprint, site.origin or site.low, site.turn)


def _unfinished(ctx: Context, name: str) -> Site | None:
    return next((site for site in _own(ctx, name) if not site.finished), None)


async def nearest_site(ctx: Context, name: str, blueprint: Blueprint) -> tuple[Site, Drawing]:
    """Teammates may found one at any await, so the list is read again after the last."""
    for known in _own(ctx, name):
        await inspect(ctx.body, ctx.book, *_drawn(known, blueprint))
    if site := _unfinished(ctx, name):
        return _drawn(site, blueprint)
    if blueprint.spans:
        raise Blocked(
            "bad_arguments", f"No {name} is under way. Give x, y and z: the middle of the gap, at bank level."
        )
    if protected := protection.standing_in(ctx):
        raise protected
    land = await free_ground(ctx, ctx.senses.cell)
    if site := _unfinished(ctx, name):
        return _drawn(site, blueprint)
    spots = land.spots(blueprint, ctx.senses.position)[:_TRIED]
    leaves = {block: 0 for block in ctx.book.blocks if block.endswith("_leaves")}
    goals = [Near(cell=spot.origin, within=3, height=2) for spot in spots]
    reachable = await ctx.body.reachable(goals, leaves) if spots else []
    if site := _unfinished(ctx, name):
        return _drawn(site, blueprint)
    # From a pit or a mine nothing is a short walk away, and the best spot is as good as any.
    for _, spot in sorted(zip(reachable, spots, strict=True), key=lambda pair: not pair[0]):
        if not any(_overlap(other, spot) for other in ctx.sites.sites):
            ctx.sites.sites.append(site := spot.site(name))
            return site, spot
    message = f"There is no dry, fairly level ground for a {name} within {RADIUS} blocks."
    raise Blocked("no_space", message, call("explore"))


async def site_at(ctx: Context, name: str, blueprint: Blueprint, cell: Cell) -> tuple[Site, Drawing]:
    """The site of that blueprint that is there already, else a new one with its middle there."""
    (left, _, back), (right, _, front) = Drawing(blueprint, cell, 0).box
    region = await ctx.body.region(cell, max(right - left, front - back) + 2, len(blueprint.layers) + 2)
    for site in ctx.sites.sites:
        if site.blueprint == name and site.origin and (site.holds(cell) or site.holds(beside(cell, UP))):
            return _drawn(site, blueprint)
    if region[cell].name in ground(ctx.book) and not region[beside(cell, UP)].full:
        cell = beside(cell, UP)
    drawing = best_turn(ctx.book, blueprint, cell, region, ctx.senses.position)
    progress = BuildProgress(ctx.book, drawing, region)
    if not progress.seen:
        raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call("go_to", x=cell[0], z=cell[2]))
    elsewhere = call("build", blueprint=name)
    if blueprint.spans:
        if loose := next((bank for bank in drawing.banks if not region[bank].full), None):
            raise Blocked("no_support", f"A {name} there would end at {at(loose)}, where there is no bank.", at=loose)
    elif not any(region[piece.cell].full for piece in drawing.pieces if piece.cell[1] < cell[1]):
        raise Blocked("no_support", f"There is no ground under {at(cell)} for a {name}.", elsewhere, cell)
    for dug in progress.to_dig:
        await check_natural(ctx, region[dug].name, dug)
    theirs = await buildings_around(ctx, cell, max(right - left, front - back), 0) if is_uninvited(ctx) else []
    if inside := next((each for each in drawing.letters if any(in_box(box, each) for box in theirs)), None):
        raise Blocked("occupied", f"Somebody's building is in the way, at {at(inside)}.", elsewhere, inside)
    if other := next((site for site in ctx.sites.sites if site.begun and _overlap(site, drawing)), None):
        raise Blocked("occupied", f"The {other.blueprint} at {at(other.inside or other.low)} is in the way.", elsewhere)
    if taken := progress.blocked + [cell for cell in progress.to_dig if cell in ctx.sites.placed]:
        raise Blocked("occupied", f"There is {region[taken[0]].name} in {at(taken[0])}.", elsewhere, taken[0])
    ctx.sites.sites[:] = [*(site for site in ctx.sites.sites if not _overlap(site, drawing)), drawing.site(name)]
    return ctx.sites.sites[-1], drawing


def _overlap(site: Site, drawing: Drawing) -> bool:
    return any(map(site.holds, drawing.letters))
