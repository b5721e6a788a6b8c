"""Moving items between slots, into the hand, and out onto the ground."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from node_bridge.bot.body import Click
from node_bridge.bot.senses import CARRIED, HOTBAR, Drop, Senses
from node_bridge.bot.stacks import Stack
from primitives.base.outcome import Blocked, Call, call
from primitives.contract.context import Context, unanswered
from recipes import Book, is_costly

RIGHT = 1
SHIFT, SWAP = 1, 2
OUTSIDE = -999
_JUNK = (
    *("dirt", "gravel", "granite", "diorite", "andesite", "tuff", "wheat_seeds", "feather", "rotten_flesh"),
    *("cobbled_deepslate", "cobblestone"),
)


def window_slot(senses: Senses, slot: int) -> int:
    """An inventory slot's number in whichever window is open."""
    return slot - CARRIED.start + len(senses.window.slots) if senses.window else slot


def stacks_of(senses: Senses, item: str) -> list[tuple[int, int]]:
    """Slot and count of those that may be used: plain ones first, then the smallest, so that using them frees slots."""
    found = ((slot, stack) for slot in CARRIED if (stack := senses.slots[slot]) and stack.item == item)
    ranked = sorted(found, key=lambda each: (each[1].precious, each[1].count))
    return [(slot, stack.count) for slot, stack in ranked if slot not in senses.kept]


def spare_stacks(senses: Senses, item: str) -> list[tuple[int, int]]:
    """Those that may also be used up or parted with: nothing precious, unless the call has asked for it."""
    stacks = stacks_of(senses, item)
    return [(slot, n) for slot, n in stacks if not (dear := senses.precious.get(slot)) or dear.same_as(senses.meant)]


def spare_count(senses: Senses, item: str) -> int:
    """How many may be used up or parted with, pledges aside."""
    return max(0, sum(count for _, count in spare_stacks(senses, item)) - senses.withheld.get(item, 0))


def materials(ctx: Context) -> Counter[str]:
    """The inventory to plan with. A precious tool may dig on the way, but a precious bow goes into no dispenser."""
    senses = ctx.senses
    gear = {stack.item for stack in senses.precious.values() if stack.known and not ctx.book.items[stack.item].tool}
    return +Counter({item: spare_count(senses, item) if item in gear else n for item, n in senses.inventory.items()})


def cheapest_first(ctx: Context, items: Iterable[str]) -> list[str]:
    """Those that are carried: plain ones before precious ones, and tools below iron before the others, by tier."""
    senses = ctx.senses

    def cost(item: str) -> tuple[bool, int]:
        tool = ctx.book.items[item].tool
        return not spare_count(senses, item), tool.tier if tool and is_costly(ctx.book, item) else 0

    return sorted(filter(senses.inventory.get, items), key=cost)


def room_for(book: Book, senses: Senses, item: str) -> int:
    size = book.items[item].stack if item in book.items else 1
    piles = (count for slot, count in stacks_of(senses, item) if slot not in senses.precious)
    return senses.free_slots * size + sum(size - count for count in piles)


def junk_to_drop(senses: Senses, kept: Mapping[str, int]) -> Call | None:
    """The call that frees a slot at the least loss, and leaves so many of those items."""
    for junk in _JUNK:
        for _, count in spare_stacks(senses, junk):
            if senses.inventory[junk] - count >= kept.get(junk, 0):
                return call("drop", item=junk, count=count)
    return None


def no_room(senses: Senses, item: str) -> Blocked:
    step = junk_to_drop(senses, {item: senses.inventory[item]})
    return Blocked("inventory_full", f"Your inventory is full: there is no room for {item}. Drop something.", step)


def _spare(senses: Senses, item: str, count: int) -> None:
    """The last check before goods leave their slots, should a step have counted on what is pledged."""
    if senses.withheld.get(item) and senses.inventory[item] < count:
        raise Blocked("missing_items", f"You have only {senses.inventory[item]} {item} to spare.")


def check_spare(senses: Senses, item: str, count: int) -> None:
    """Before goods are used up or parted with."""
    _spare(senses, item, count)
    if any(stack.item == item for stack in senses.precious.values()) and (spare := spare_count(senses, item)) < count:
        raise Blocked("missing_items", f"You have {f'only {spare}' if spare else 'no'} plain {item}.")


def dealing(senses: Senses, item: str, shares: Mapping[int, int]) -> list[Click]:
    """The clicks that put so many of an item into each of some window slots."""
    targets = [slot for slot, count in shares.items() for _ in range(count)]
    check_spare(senses, item, len(targets))
    clicks: list[Click] = []
    for slot, count in spare_stacks(senses, item):
        if not targets:
            break
        source = window_slot(senses, slot)
        dealt, targets = targets[:count], targets[count:]
        clicks.append(Click(source))
        if len(dealt) == count and len(set(dealt)) == 1:
            clicks.append(Click(dealt[0]))
        else:
            clicks += [Click(target, RIGHT) for target in dealt]
            clicks += [Click(source)] * (len(dealt) < count)
    return clicks


async def click(ctx: Context, clicks: Sequence[Click]) -> None:
    ctx.clicked = True
    answer = await ctx.body.click(clicks)
    if answer == "none":
        raise unanswered("a click in the window")
    if answer == "undone":
        raise Blocked("unconfirmed", "The server undid a click. Try again: each will then be checked before the next.")


async def hold(ctx: Context, item: str | None, which: Stack | None = None) -> None:
    """A plain one if there is any, or the one that is the same as `which`.

    With None, anything that is no tool, so that none wears out for nothing."""
    senses = ctx.senses
    if item:
        _spare(senses, item, 1)
    usable = [slot for slot, _ in stacks_of(senses, item)] if item else []
    if which:
        usable = [slot for slot in usable if which.same_as(senses.slots[slot])]
    usable = [slot for slot in usable if slot not in senses.precious] or usable

    def suits(slot: int) -> bool:
        stack = senses.slots[slot]
        if item:
            return slot in usable
        # A spear in hand neither digs nor hits as a fist does.
        return not (stack and (stack.precious or ctx.book.items[stack.item].tool or stack.item.endswith("_spear")))

    if suits(HOTBAR[senses.hand]):
        return
    slot = next(filter(suits, HOTBAR), None)
    guarded = senses.withheld.get(senses.held or "") or HOTBAR[senses.hand] in senses.precious
    if slot is None and item is None and not guarded:
        return
    if slot is None:
        source = next(filter(suits, CARRIED), None)
        if source is None and item is None:
            return
        if source is None:
            raise Blocked("missing_items", f"You no longer have {item}.")
        slot = next((free for free in HOTBAR if senses.slots[free] is None), HOTBAR[senses.hand])
        await click(ctx, [Click(source, HOTBAR.index(slot), SWAP)])
    if slot != HOTBAR[senses.hand]:
        await ctx.body.select(HOTBAR.index(slot))
    if item and ctx.senses.held != item:
        raise unanswered(f"taking {item} in hand")


async def put_away(ctx: Context, unwanted: Callable[[str], object]) -> None:
    """Takes nothing in hand, or anything that is not `unwanted`."""
    senses = ctx.senses
    if not senses.held or not unwanted(senses.held):
        return
    others = [slot for slot in (*HOTBAR, *CARRIED) if not (stack := senses.slots[slot]) or not unwanted(stack.item)]
    if not others:
        raise Blocked("inventory_full", f"You have no free slot to put your {senses.held} away in. Drop something.")
    if others[0] in HOTBAR:
        await ctx.body.select(HOTBAR.index(others[0]))
    else:
        await click(ctx, [Click(others[0], senses.hand, SWAP)])


async def toss(ctx: Context, item: str, count: int, yaw: float, pitch: float) -> list[Drop]:
    """Throws items in as few stacks as can be, and gives the drops that the server made of them."""
    check_spare(ctx.senses, item, count)
    await ctx.body.turn(yaw, pitch)
    senses, left = ctx.senses, count
    whole: list[Click] = []
    for slot, held in spare_stacks(senses, item):
        if held <= left:
            whole += [Click(slot), Click(OUTSIDE)]
        elif left > 0:
            # A throw cannot be taken back, so the server must first show the right number on the cursor.
            await click(ctx, [Click(slot), *[Click(slot, RIGHT)] * (held - left)])
            whole.insert(0, Click(OUTSIDE))
        left -= held
    await click(ctx, whole)
    for _ in range(10):
        if thrown := fresh_drops(ctx.senses, senses.drops, item):
            ctx.note(f"threw {count} {item}")
            return thrown
        await ctx.body.wait(1)
    raise unanswered(f"throwing {item}")


def fresh_drops(senses: Senses, earlier: Iterable[Drop], item: str) -> list[Drop]:
    """The drops close by that are new or have grown. A server may set one on the floor at once, however far below."""
    counts = {drop.id: drop.count for drop in earlier}
    x, y, z = senses.position
    alike = (drop for drop in senses.drops if drop.item == item)
    near = (drop for drop in alike if math.dist((x, min(y, drop.position[1]), z), drop.position) < 4)
    return [drop for drop in near if drop.count > counts.get(drop.id, 0)]
