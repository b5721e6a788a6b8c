"""Getting into a carried boat, and out of it with the boat in hand again.

A call that is cut short on the water leaves the resident seated. The next walk, of whatever verb, starts by landing."""

from node_bridge.bot.goals import ToDrop
from node_bridge.bot.senses import Drop, Senses
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.knowledge.danger import ARM, menaces
from primitives.steps.pockets import hold, room_for
from recipes.nature import is_boat

_DRIFT = 5
_PICKUP_TRIES = 6
_LAUNCH_TRIES, _CLEARING_TICKS = 3, 15
"""A teammate who set a boat down in the same place has rowed off by then."""


def carried_boat(senses: Senses) -> str | None:
    return next(filter(is_boat, senses.inventory), None)


def has_boat(senses: Senses) -> bool:
    return senses.vehicle is not None or carried_boat(senses) is not None


async def embark(ctx: Context, towards: Cell) -> bool:
    """From the bank or from the water. False if there is no room for a boat, or the server does not allow it."""
    for tries in range(_LAUNCH_TRIES):
        if tries:
            await ctx.body.wait(_CLEARING_TICKS)
        if (item := carried_boat(ctx.senses)) and await _launch(ctx, item, towards):
            return True
    return False


async def _launch(ctx: Context, item: str, towards: Cell) -> bool:
    await hold(ctx, item)
    if (slipway := await ctx.body.boat.slipway(towards)) is None:
        ctx.note("there is no room for the boat here")
        return False
    carried, boat = ctx.senses.inventory[item], None

    async def take_back() -> None:
        launched = ctx.senses.inventory[item] < carried and ctx.senses.vehicle is None
        if launched and (entity := boat or await ctx.body.boat.find(slipway)):
            await _take_up(ctx, entity)

    ctx.tidy_up.append(take_back)
    await ctx.body.use_item(slipway.yaw, slipway.pitch)
    await ctx.body.catch_up()
    # If the server kept the item back, a boat that lies there is somebody else's.
    if ctx.senses.inventory[item] < carried or ctx.senses.game_mode == "creative":
        boat = await ctx.body.boat.find(slipway)
    aboard = boat is not None and await ctx.body.boat.board(boat)
    ctx.note(f"got into the {item} at {at(ctx.senses.cell)}" if aboard else f"could not get into the {item}")
    if aboard:
        ctx.effects.append(Effect(kind="used", what=item, entity=boat))
    await take_back()
    ctx.tidy_up.remove(take_back)
    return aboard


async def go_ashore(ctx: Context, towards: Cell | None) -> None:
    """Rows as near to a cell as the water leads, or without one to the nearest bank, and gets out."""
    if await ctx.body.boat.row(towards, lands=True) == "open_water":
        message = f"You are in a boat at {at(ctx.senses.cell)}, and no bank to land on is in sight."
        raise Blocked("unreachable", message, call("explore"))
    if (boat := ctx.senses.vehicle) is None:
        return

    async def take_along() -> None:
        if ctx.senses.vehicle is None:
            await _take_up(ctx, boat)

    ctx.tidy_up.append(take_along)
    if not await ctx.body.boat.disembark():
        raise unanswered("getting out of the boat")
    ctx.note(f"got out at {at(ctx.senses.cell)}")
    await take_along()
    ctx.tidy_up.remove(take_along)


async def _take_up(ctx: Context, boat: int) -> None:
    """Not with a monster at hand. It walks by itself, since `walk` is built on this."""

    def gap(drop: Drop) -> float:
        return ctx.senses.distance(drop.position)

    if any(ctx.senses.distance(foe.position) < ARM and not foe.swimming for foe in menaces(ctx.senses)):
        ctx.note("left the boat, with a monster at hand")
        return
    await hold(ctx, None)
    lying = {drop.id for drop in ctx.senses.drops}
    if not await ctx.body.boat.break_up(boat):
        ctx.note("left the boat, which is taken or out of reach")
        return
    await ctx.body.wait(2)
    fresh = [drop for drop in ctx.senses.drops if drop.id not in lying and is_boat(drop.item)]
    near = (drop for drop in sorted(fresh, key=gap) if gap(drop) < _DRIFT)
    drop = next((drop for drop in near if ctx.claim(drop.id)), None)
    for tries in range(_PICKUP_TRIES):
        if drop is None or not ctx.senses.drop(drop.id) or not room_for(ctx.book, ctx.senses, drop.item):
            break
        await ctx.body.wait(12, "pickup_near")
        if ctx.senses.drop(drop.id):
            await ctx.body.travel(ToDrop(id=drop.id, underfoot=tries > 2), 60, diggable={}, sprint=False)
    await ctx.body.catch_up()
    if drop and ctx.senses.drop(drop.id):
        ctx.left_behind[drop.item] += 1
