"""Finding somebody again who has gone out of the server's range."""

from node_bridge.bot.goals import Near
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell
from primitives.contract.context import Context
from primitives.steps.walking import walk

_CLOSE, _SEARCHED = 3, 5
_LOOK_UP_TICKS, _SEARCH_TICKS = 40, 1200


async def last_seen(ctx: Context, name: str) -> Cell | None:
    """Unless that is where the body is."""
    person = await ctx.body.person(name)
    place = person.last_seen if person else None
    return cell_of(place) if place and ctx.senses.distance(place) > _SEARCHED else None


async def search_for(ctx: Context, name: str) -> bool:
    """Walks towards where somebody was last seen, until they are seen again. False if they are not."""
    due = ctx.senses.tick + _SEARCH_TICKS
    while ctx.senses.tick < due and (cell := await last_seen(ctx, name)):
        goal = Near(cell=cell, within=_CLOSE, height=_CLOSE)
        await walk(ctx, goal, f"where you last saw {name}", cell, chasing=True, ticks=_LOOK_UP_TICKS)
    return any(creature.name == name for creature in ctx.senses.creatures)
