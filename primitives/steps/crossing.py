"""The part of a journey that leads to the dimension of its target."""

from node_bridge.types import Cell
from primitives.base.dimensions import BY_PLAIN_NAME, PORTAL_NAMES, title
from primitives.base.outcome import Blocked
from primitives.base.words import at, quoted
from primitives.contract.context import Context, Verdict
from primitives.shared.own_knowledge import known_sites
from primitives.steps.naming import place_name, player, player_named
from primitives.steps.portals import go_through, portal_to


async def cross_for(ctx: Context, target: str) -> bool:
    """Goes through a portal if the target is beyond one. True if it is the portal or the dimension itself."""
    name = place_name(target)
    if name in ctx.places or any(site.blueprint == name for site in ctx.known_sites.sites):
        return False
    if cell := ctx.places.everywhere.get(name):
        await _cross(ctx, await portal_to(ctx, ctx.places.dimension_of(name), quoted(name), cell))
    elif found := known_sites(ctx.all_sites, ctx.knowledge).find(name):
        await _cross(ctx, await portal_to(ctx, found[0], f"the {name}", found[1].low))
    elif player_named(ctx.book, ctx.senses, target):
        person = player(ctx.senses, ctx.body.name, target)
        if portal := await portal_after(ctx, person):
            await _cross(ctx, portal, person)
            await await_sight(ctx, person)
    elif name in PORTAL_NAMES or name in BY_PLAIN_NAME:
        dimension = BY_PLAIN_NAME.get(name)
        if dimension == ctx.dimension:
            raise Blocked("impossible", f"You are in {title(ctx.dimension)} already.")
        await _cross(ctx, await portal_to(ctx, dimension, title(dimension or "")), is_all=True, wanted=dimension)
        ctx.resolved(target=ctx.dimension)
        return True
    return False


async def portal_after(ctx: Context, person: str) -> Cell | None:
    """The portal that somebody was seen to leave by, or one to where the board has them. None if neither is known."""
    if any(creature.name == person for creature in ctx.senses.creatures):
        return None
    known = ctx.board.whereabouts(person)
    if ctx.board.omniscient and known and known[0] == ctx.dimension:
        return None
    if seen := ctx.senses.departures.get(person):
        return seen
    return await portal_to(ctx, known[0], person, known[1]) if known and known[0] != ctx.dimension else None


async def await_sight(ctx: Context, person: str) -> None:
    """A server may tell of those who stand about a moment after the land."""
    for _ in range(5):
        if any(creature.name == person for creature in ctx.senses.creatures):
            return
        await ctx.body.wait(4)


async def _cross(
    ctx: Context, portal: Cell, after: str | None = None, *, is_all: bool = False, wanted: str | None = None
) -> None:
    start = ctx.dimension

    async def through() -> Verdict:
        if ctx.dimension == start:
            return Verdict(False, "")
        words = f"You went through the portal, and are in {title(ctx.dimension)} at {at(ctx.senses.cell)}."
        stuck = " You are still in the portal, since no safe ground is beside it." if ctx.senses.in_portal else ""
        return Verdict(is_all and wanted in (None, ctx.dimension), words + stuck, partly=True)

    await ctx.begin(through)
    await go_through(ctx, portal, after)
