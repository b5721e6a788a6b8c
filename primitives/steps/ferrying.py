"""A crossing by boat that was asked for, however narrow the water."""

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.steps.journeying import blocks_to, journey
from primitives.steps.naming import carried

_NARROWEST = 4
_WITHIN, _HEIGHT = 1.5, 3
_FARTHEST = 2000


async def ferry(ctx: Context, boat: str, cell: Cell | None) -> None:
    if cell is None:
        raise Blocked("bad_arguments", "Give the position to cross to. On a long way, go_to uses a boat by itself.")
    go_to = call("go_to", x=cell[0], z=cell[2])
    if ctx.senses.vehicle is not None:
        raise Blocked("impossible", "You are in your boat already, and go_to rows on.", go_to)
    item = carried(ctx, boat)
    if blocks_to(ctx, cell) > _FARTHEST:
        raise Blocked("unreachable", f"One trip is {_FARTHEST} blocks at most.")
    first = await ctx.body.next_leg(cell, "start", _NARROWEST)
    if not (first and first.launch):
        raise Blocked("not_found", f"No water near you lies on the best way to {at(cell)}.", go_to)

    async def crossed() -> Verdict:
        rides = [index for index, effect in enumerate(ctx.effects) if effect.kind == "used"]
        there = blocks_to(ctx, cell) <= _WITHIN + 0.5 and abs(ctx.senses.position[1] - cell[1]) <= _HEIGHT
        if not (rides and there):
            return Verdict(False, f"You are at {at(ctx.senses.cell)}." if rides else "", bool(rides))
        ctx.effects[rides[-1]] = ctx.effects[rides[-1]].model_copy(update={"at": cell})
        return Verdict(True, f"Crossed by {item}. You are at {at(ctx.senses.cell)}.")

    await ctx.begin(crossed)
    await journey(ctx, Near(cell=cell, within=_WITHIN, height=_HEIGHT), at(cell), cell, wide=_NARROWEST)
    if not any(effect.kind == "used" for effect in ctx.effects):
        message = f"You got to {at(ctx.senses.cell)} without the boat: it had no room, or the server did not allow it."
        raise Blocked("impossible", message)
