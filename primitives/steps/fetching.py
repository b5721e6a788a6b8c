"""Picking drops up. Arriving proves nothing: only the server's word that an item changed hands does."""

import contextlib
import math
from collections.abc import Container, Iterable

from node_bridge.bot.events import Pickup
from node_bridge.bot.goals import ToDrop
from node_bridge.bot.senses import Drop, Senses, cell_of
from node_bridge.types import Point
from primitives.base.geometry import in_pickup_box
from primitives.base.outcome import Blame, Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.steps.making_room import can_make_room, make_room
from primitives.steps.pockets import no_room
from primitives.steps.walking import Digging, walk

# Three times the longest delay in play, which is a thrown item's.
_PATIENCE = 120
# Vanilla reports a drop's position this seldom, so one that looks out of reach may still be falling.
_REPORT_TICKS = 22
MERGE_DISTANCE = 2
# Longer than a block's drop cannot be picked up for.
_DELAY_TICKS = 12


def _successor(senses: Senses, drop: Drop) -> Drop | None:
    """The drop as it is now, or the stack that it has merged into."""
    alike = (d for d in senses.drops if d.item == drop.item and math.dist(d.position, drop.position) < MERGE_DISTANCE)
    return senses.drop(drop.id) or next(alike, None)


def drops_around(ctx: Context, point: Point, radius: float, known: Iterable[Drop] = ()) -> list[Drop]:
    """Claims and gives the drops near a point that are new, or have grown, since `known`."""
    counts = {drop.id: drop.count for drop in known}
    near = (drop for drop in ctx.senses.drops if math.dist(drop.position, point) <= radius)
    return [drop for drop in near if drop.count > counts.get(drop.id, 0) and ctx.claim(drop.id)]


async def fetch(ctx: Context, drop: Drop, digging: Digging = "leaves") -> None:
    """Returns once this resident has the drop."""
    waited, stepped_on = 0, False
    ctx.watch(drop.id)
    while True:
        takers = [pickup.by for pickup in ctx.heard(Pickup) if pickup.entity == drop.id]
        if ctx.body.name in takers and not ctx.senses.drop(drop.id):
            ctx.note(f"picked up {drop.count} {drop.item}")
            return
        what, where = f"the {drop.item} at {at(cell_of(drop.position))}", cell_of(drop.position)
        if takers and not ctx.senses.drop(drop.id):
            blame = Blame(kind="picked_up", who=takers[-1], entity=drop.id)
            raise Blocked("taken", f"{takers[-1]} picked up {what} first.", at=where, blame=blame)
        now = _successor(ctx.senses, drop)
        if now is None:
            raise vanished(drop)
        drop = now
        ctx.claim(drop.id)
        if not can_make_room(ctx, drop.item):
            raise no_room(ctx.senses, drop.item)
        if waited > _PATIENCE:
            if in_pickup_box(ctx.senses.position, drop.position):
                raise Blocked(
                    "not_picked_up", f"You stood at {what} for 6 s, but the server would not give it.", at=where
                )
            raise Blocked("unreachable", f"The {drop.item} at {at(where)} is just out of reach.", at=where)
        if waited >= _DELAY_TICKS and not stepped_on:
            # The server's pickup box may be smaller than vanilla's.
            stepped_on = True
            with contextlib.suppress(Blocked):
                await walk(ctx, ToDrop(id=drop.id, underfoot=True), what, where, digging=digging)
            continue
        try:
            trip = await walk(ctx, ToDrop(id=drop.id), what, where, digging=digging)
        except Blocked as blocked:
            if blocked.code != "unreachable" or not await _still_moving(ctx, drop):
                raise
            waited += _REPORT_TICKS
            continue
        if trip.ended == "arrived":
            # Only now, or whatever lies on the way would take the slot.
            if ctx.senses.drop(drop.id):
                await make_room(ctx, drop.item)
            await ctx.body.wait(6, "pickup_near")
            waited += 6


def vanished(drop: Drop) -> Blocked:
    where = cell_of(drop.position)
    message = f"The {drop.item} at {at(where)} disappeared, and you saw nobody pick it up."
    return Blocked("vanished", message, at=where, blame=Blame(kind="disappeared", entity=drop.id))


async def _still_moving(ctx: Context, drop: Drop) -> bool:
    await ctx.body.wait(_REPORT_TICKS)
    now = ctx.senses.drop(drop.id)
    return now is None or math.dist(now.position, drop.position) > 0.2


async def fetch_all(
    ctx: Context, drops: Iterable[Drop], digging: Digging = "leaves", *, excused: Container[str] = ()
) -> Blocked | None:
    """Fetches what it can, nearest first, and gives the first reason why something was left that is not `excused`."""
    left, trouble = list(drops), None
    for drop in left:
        ctx.watch(drop.id)
    while left:
        left.remove(drop := min(left, key=lambda drop: ctx.senses.distance(drop.position)))
        try:
            await fetch(ctx, drop, digging)
        except Blocked as blocked:
            ctx.note(blocked.message)
            # A drop that merged into one already fetched has vanished, and nothing is lost by that.
            if blocked.code not in excused and (blocked.code != "vanished" or ctx.gained([drop.item]) <= 0):
                trouble = trouble or blocked
    return trouble
