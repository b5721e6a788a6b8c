"""Making room in a full inventory by throwing rubble away, one stack at a time and only when the slot is needed.

The slot is filled at once, so there is no room to pick the rubble up again.
"""

from collections import Counter

from node_bridge.bot.body import Click
from node_bridge.bot.events import Pickup
from node_bridge.bot.senses import CARRIED
from primitives.base.geometry import yaw_along
from primitives.contract.context import Context, unanswered
from primitives.knowledge.cheap_blocks import CHEAP
from primitives.shared.rubble import RUBBLE
from primitives.steps.landing import HEIGHT, RANGE, open_ways
from primitives.steps.pockets import OUTSIDE, click, fresh_drops, room_for, window_slot

_SCAFFOLD = 8
"""So many cheap blocks are kept to stand on. Fewer are not worth a slot."""
_ANSWER_TICKS = 10


def can_make_room(ctx: Context, item: str) -> bool:
    """Whether one more of the item fits, or would after `make_room`."""
    return room_for(ctx.book, ctx.senses, item) > 0 or _least_useful(ctx, item) is not None


async def make_room(ctx: Context, item: str, count: int = 1) -> bool:
    """Whether that many fit now. It works with a window open. The outcome tells what was thrown away."""
    while room_for(ctx.book, ctx.senses, item) < count:
        if (slot := _least_useful(ctx, item)) is None:
            return False
        await _discard(ctx, slot)
    return True


def thrown_away(ctx: Context) -> Counter[str]:
    """By this call, less what it has walked over and picked up again."""
    counts: Counter[str] = Counter()
    for drop in ctx.discarded:
        counts[drop.item] += drop.count
    drops = {drop.id for drop in ctx.discarded}
    for pickup in _own_pickups(ctx) if drops else ():
        counts[pickup.item] -= pickup.count * (pickup.entity in drops)
    return +counts


def rubble_gained(ctx: Context) -> Counter[str]:
    """How much more of its own rubble the resident has for this call. What it was after is no rubble."""
    dug: Counter[str] = Counter()
    for effect in ctx.effects:
        if effect.kind == "broke" and (block := ctx.book.blocks.get(effect.what or "")):
            dug.update({drop.item for pool in block.drops for drop in pool})
    found: Counter[str] = Counter()
    gained: Counter[str] = Counter()
    for pickup in _own_pickups(ctx):
        (gained if ctx.rubble.was_thrown(pickup.entity) else found)[pickup.item] += pickup.count
    gained = Counter({item: n for item, n in (gained + (found & dug)).items() if item not in ctx.needed})
    for drop in ctx.discarded:
        gained[drop.item] -= drop.count
    return gained


def _own_pickups(ctx: Context) -> list[Pickup]:
    return [pickup for pickup in ctx.heard(Pickup) if pickup.by == ctx.body.name]


def _least_useful(ctx: Context, wanted: str) -> int | None:
    """The slot to empty, the dug before the brought. Rubble makes way for other rubble only if that is needed."""
    if wanted in RUBBLE and wanted not in ctx.needed:
        return None
    senses, gained = ctx.senses, rubble_gained(ctx)
    asked_for = {wanted, *ctx.needed, *(kind for job in ctx.board.jobs.values() for kind in job.kinds)}
    lacking = {need for site in ctx.known_sites.sites if not site.finished for need in site.lacking}
    cheap = sum(senses.inventory[item] for item in CHEAP)

    def dug(item: str) -> int:
        return ctx.rubble.dug.get(item, 0) + gained[item]

    def spare(item: str) -> int:
        brought = (ctx.rubble.brought or {}).get(item, 0) if ctx.mining and item not in lacking else 0
        own = min(senses.inventory[item], dug(item) + brought)
        return min(own, cheap - _SCAFFOLD) if item in CHEAP and cheap >= _SCAFFOLD else own

    stacks = ((slot, stack) for slot in CARRIED if (stack := senses.slots[slot]) and stack.item in RUBBLE)
    choices = [
        (stack.count > dug(stack.item), RUBBLE.index(stack.item), stack.count, slot)
        for slot, stack in stacks
        if stack.item not in asked_for
        and not stack.name
        and not stack.enchantments
        and stack.count <= spare(stack.item)
    ]
    return min(choices)[-1] if choices else None


async def _discard(ctx: Context, slot: int) -> None:
    stack = ctx.senses.slots[slot]
    way = open_ways(ctx.senses, await ctx.body.region(ctx.senses.cell, RANGE, HEIGHT))[0]
    await ctx.body.turn(yaw_along(way[0], way[2]), 0)
    senses = ctx.senses
    if stack is None or senses.slots[slot] != stack:
        return  # More has been picked up meanwhile, so the choice is made again.
    await click(ctx, [Click(window_slot(senses, slot)), Click(OUTSIDE)])
    for _ in range(_ANSWER_TICKS):
        if drops := fresh_drops(ctx.senses, senses.drops, stack.item):
            thrown = max(drops, key=lambda drop: drop.count)
            ctx.watch(thrown.id)
            ctx.rubble.note_thrown(thrown.id)
            ctx.discarded.append(thrown.model_copy(update={"count": stack.count}))
            ctx.note(f"threw away {stack.count} {stack.item} to make room")
            return
        await ctx.body.wait(1)
    raise unanswered(f"throwing {stack.item} away")
