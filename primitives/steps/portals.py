"""Going through a Nether portal, and stepping out on the other side."""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from node_bridge.bot.blocks import Block, Region
from node_bridge.bot.goals import Near
from node_bridge.types import NETHER, OVERWORLD, Cell
from primitives.base.dimensions import title
from primitives.base.geometry import DOWN, LEVEL, SAFE_DROP, UP, beside, middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.places import Portal
from primitives.steps.journeying import journey
from primitives.steps.walking import walk

PORTAL = "nether_portal"
_OTHER_SIDE = {OVERWORLD: NETHER, NETHER: OVERWORLD}
_AROUND = 6
_IN_VIEW = 24
_DOORSTEPS_TRIED = 4


class _Doorstep(NamedTuple):
    """A cell to stand in, and the cell at the foot of the portal next to it."""

    outside: Cell
    inside: Cell


async def portal_to(ctx: Context, dimension: str | None, what: str, beyond: Cell | None = None) -> Cell:
    """The portal that gives the shortest way to `beyond` in that dimension, or without one to any dimension."""
    ctx.rules.check(ctx.rules.about("dimensions", [dimension] if dimension else []))
    distance = ctx.senses.distance
    ways = [
        (distance(portal.cell) + (math.dist(portal.exit, beyond) if beyond else 0), portal.cell)
        for portal in ctx.places.portals_here()
        if dimension in (None, portal.leads_to)
    ]
    if not (ways and beyond) and dimension in (None, _OTHER_SIDE.get(ctx.dimension)):
        ways += [(found.distance, found.cell) for found in await ctx.body.find([PORTAL], SIGHT, each=1)]
    if ways:
        return min(ways)[1]
    lack = "none is in sight, and you remember none"
    if dimension is None:
        raise Blocked("not_found", f"There is no lit portal to go to: {lack}.", call("explore"))
    where = title(dimension) if what == title(dimension) else f"{what}, in {title(dimension)},"
    raise Blocked("not_found", f"The way to {where} needs a lit portal: {lack}.", call("explore"))


async def go_through(ctx: Context, portal: Cell, after: str | None = None) -> None:
    """Ends beside the portal on the other side, or on this one if the player that it goes `after` has come back."""
    what = f"the portal at {at(portal)}"
    ctx.rules.check(ctx.rules.about("dimensions", [_OTHER_SIDE.get(ctx.dimension, OVERWORLD)]), portal)
    if ctx.senses.distance(portal) > _IN_VIEW:
        await journey(ctx, Near(cell=portal, within=_IN_VIEW / 2, height=_IN_VIEW), what, portal)
    await step_out(ctx)
    inside = await _to_doorstep(ctx, portal, what)
    ctx.crossing = True
    try:
        crossed = await ctx.body.enter_portal(inside, after)
    finally:
        ctx.crossing = False
    if crossed:
        # What was to be tidied up is in the dimension that has been left.
        ctx.dimension, ctx.tidy_up = ctx.senses.dimension, []
        ctx.note(f"went through {what}, to {title(ctx.dimension)}")
        return await arrive(ctx)
    waited = ctx.senses.in_portal is not None
    await step_out(ctx)
    if any(creature.name == after for creature in ctx.senses.creatures if after):
        return None
    if (await ctx.body.block(inside)).name != PORTAL:
        raise _gone_out(ctx, portal)
    if waited:
        raise Blocked(
            "impossible", f"You stood in {what}, and it took you nowhere. The server may forbid it.", at=portal
        )
    raise Blocked("stalled", f"You could not step into {what}.", at=portal)


async def arrive(ctx: Context) -> None:
    """After any change of dimension: waits for the land, notes both ends of the portal, and steps out."""
    entrance = await ctx.body.await_land()
    senses = ctx.senses
    if entrance and senses.in_portal and senses.health > 0:
        way = Portal(dimension=entrance[0], cell=entrance[1], leads_to=senses.dimension, exit=senses.in_portal)
        ctx.places.came_by(way)
        await step_out(ctx)


async def step_out(ctx: Context) -> None:
    """Without safe ground it stays, since a portal does not take back somebody who has not left it."""
    portal = ctx.senses.in_portal
    if portal is None:
        return
    region = await ctx.body.region(portal, _AROUND, _AROUND)

    def risk(step: _Doorstep) -> tuple[int, int, int, float]:
        around = [beside(step.outside, way) for way in LEVEL]
        hot = sum(_hurts(region[cell]) or _hurts(region[beside(cell, DOWN)]) for cell in around)
        ways_on = any(_standable(region, beside(c, UP, n)) for c in around for n in (-1, 0, 1) if _ahead(step, c))
        return hot, not ways_on, step.inside[1] - step.outside[1], ctx.senses.distance(middle(step.outside))

    best = min(_doorsteps(region, portal, SAFE_DROP), key=risk, default=None)
    if best is None:
        ctx.note("no safe ground is beside the portal; staying in it")
    elif await ctx.body.leave_portal([best.inside, best.outside]):
        ctx.note(f"stepped out of the portal, to {at(ctx.senses.cell)}")


def _ahead(step: _Doorstep, cell: Cell) -> bool:
    """Whether it is the next one away from the portal."""
    return all(cell[axis] - step.outside[axis] == step.outside[axis] - step.inside[axis] for axis in (0, 2))


async def _to_doorstep(ctx: Context, portal: Cell, what: str) -> Cell:
    region = await ctx.body.region(portal, _AROUND, _AROUND)
    if region[portal].name != PORTAL:
        if region[portal].name in ("end_portal", "end_gateway"):
            raise Blocked("impossible", f"You do not go through an {region[portal].name}.", at=portal)
        raise _gone_out(ctx, portal)
    trouble = Blocked("unreachable", f"There is no safe ground from which to step into {what}.", at=portal)
    steps = sorted(_doorsteps(region, portal, 1), key=lambda step: ctx.senses.distance(middle(step.outside)))
    for step in steps[:_DOORSTEPS_TRIED]:
        try:
            await walk(ctx, Near(cell=step.outside, within=0.3, height=0.6), what, step.outside)
        except Blocked as blocked:
            if blocked.code != "unreachable":
                raise
            trouble = blocked
        else:
            return step.inside
    raise trouble


def _gone_out(ctx: Context, portal: Cell) -> Blocked:
    ctx.places.forget_portal(portal)
    return Blocked("vanished", f"The portal at {at(portal)} has gone out. It needs a whole frame, and fire.", at=portal)


def _doorsteps(region: Region, portal: Cell, deepest: int) -> Iterator[_Doorstep]:
    """On both sides, and at most `deepest` below the portal's foot."""
    if region[portal].name != PORTAL:
        return
    while region[beside(portal, DOWN)].name == PORTAL:
        portal = beside(portal, DOWN)
    along, across = ((1, 0, 0), (0, 0, 1))[:: 1 if region[portal].properties["axis"] == "x" else -1]
    foot = [portal]
    for way in (-1, 1):
        cells = (beside(portal, along, n) for n in itertools.count(way, way))
        foot += itertools.takewhile(lambda cell: region[cell].name == PORTAL, cells)
    for inside, side in itertools.product(foot, (-1, 1)):
        level = beside(inside, across, side)
        for feet in (beside(level, DOWN, depth) for depth in range(deepest + 1)):
            if not (_free(region, feet) and _free(region, beside(level, UP))):
                break
            if _standable(region, feet):
                yield _Doorstep(feet, inside)
                break


def _hurts(block: Block) -> bool:
    return block.harmful and block.name != PORTAL


def _free(region: Region, cell: Cell) -> bool:
    return region[cell].top <= 0.2 and not region[cell].harmful and region[cell].name != "powder_snow"


def _standable(region: Region, feet: Cell) -> bool:
    floor = region[beside(feet, DOWN)]
    firm = floor.loaded and 0.5 <= floor.top <= 1 and not floor.harmful
    return firm and _free(region, feet) and _free(region, beside(feet, UP))
