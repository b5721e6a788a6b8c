"""Wetting a block for a moment: a bucket of water is poured by it, and taken back."""

from collections.abc import Callable, Iterable

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call_at
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.knowledge.bucket_aim import Aim
from primitives.knowledge.liquids import is_source
from primitives.steps import buckets, spills
from primitives.steps.filling import Filling
from primitives.steps.pockets import hold

_FLOW_TICKS = 20
_RUNS = 4
"""How far the water gets before it is taken back."""
_TRIES = 3


def has_bucket(ctx: Context) -> bool:
    return bool(ctx.senses.inventory["water_bucket"] or ctx.senses.inventory["bucket"])


def check_water_to_be_had(ctx: Context, purpose: str) -> None:
    spills.check_stays_wet(ctx)
    if not has_bucket(ctx):
        raise buckets.lacks("water_bucket", f" {purpose}")


async def fetch_water(ctx: Context, purpose: str) -> None:
    check_water_to_be_had(ctx, purpose)
    if not ctx.senses.inventory["water_bucket"]:
        await Filling(ctx, "water_bucket", "bucket", 1).run()


async def douse(
    ctx: Context, block: Cell, spots: Iterable[Cell], allowed: Callable[[Cell], bool] = lambda _: True
) -> Cell:
    """Pours into the first of the `spots` that will do, which it gives, until the block has turned into another."""
    trouble = Blocked("unreachable", f"There is no place by {at(block)} to pour water from.", at=block)
    for spot in spots:
        sighting = await buckets.sight(ctx, spot, pouring=True)
        there = sighting.region[spot]
        free = there.air or buckets.is_weed(ctx, there) or (there.name == "water" and not is_source(there))
        if not free or not any(sighting.stances(ctx.senses.position, allowed)):
            continue
        try:
            await spills.check_water(ctx, spot, _RUNS)
        except Blocked as blocked:
            trouble = blocked
            continue
        aim = await buckets.take_aim(ctx, spot, pouring=True, allowed=allowed)
        await splash(ctx, aim, spot, (block, sighting.region[block].name))
        return spot
    raise trouble


async def splash(ctx: Context, aim: Aim, spot: Cell, until_changed: tuple[Cell, str] | None = None) -> None:
    """Pours from where the resident stands. The water is taken back even after an interrupt."""
    await hold(ctx, "water_bucket")
    had = ctx.senses.inventory["water_bucket"]

    async def take_back() -> None:
        for _ in range(_TRIES):
            sighting = await buckets.sight(ctx, spot, pouring=False)
            if not is_source(sighting.region[spot]) or not ctx.senses.inventory["bucket"]:
                return
            await hold(ctx, "bucket")
            if (back := sighting.from_feet(ctx.senses.position)) and await buckets.swing(ctx, back, "water_bucket"):
                return

    ctx.tidy_up.append(take_back)
    poured = await buckets.swing(ctx, aim, "bucket")
    for _ in range(_FLOW_TICKS if poured and until_changed else 0):
        if until_changed and (await ctx.body.block(until_changed[0])).name != until_changed[1]:
            break
        await ctx.body.wait(1)
    await take_back()
    ctx.tidy_up.remove(take_back)
    if not poured:
        raise unanswered(f"pouring water into {at(spot)}")
    if ctx.senses.inventory["water_bucket"] < had:
        if not is_source(await ctx.body.block(spot)):
            raise Blocked("vanished", f"The water that you poured at {at(spot)} is gone.", at=spot)
        try:
            await buckets.scoop(ctx, spot)  # The current has carried the resident off.
        except Blocked as blocked:
            message = f"Your water still runs at {at(spot)}. {blocked.message}"
            raise Blocked("not_safe", message, call_at("use", spot, item="bucket"), spot) from None
