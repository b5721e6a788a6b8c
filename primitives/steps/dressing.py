"""Putting things on, and what belongs in the off hand. The body raises a shield there by itself."""

from collections.abc import Iterable

from node_bridge.bot.body import Click
from node_bridge.bot.senses import ARMOUR, CARRIED, OFF_HAND, OFF_HAND_GEAR
from primitives.contract.context import Context
from primitives.knowledge.armour import best_pieces, binds, is_endangered
from primitives.knowledge.danger import can_take_up_shield
from primitives.knowledge.precious import described
from primitives.steps.pockets import click, stacks_of
from recipes import resolve


async def put_on(ctx: Context, source: int, slot: int) -> None:
    """What was there takes its place in the pockets."""
    await click(ctx, [Click(source), Click(slot), Click(source)])


async def save_worn_gear(ctx: Context) -> bool:
    """Takes off what is precious and nearly broken, for the best other piece if there is one. Says whether it did."""
    saved = False
    for part, slot in (*ARMOUR.items(), ("off hand", OFF_HAND)):
        stack = ctx.body.senses.slots[slot]
        if not (stack and is_endangered(stack)) or binds(stack):
            continue
        senses = ctx.senses
        other = best_pieces(ctx.book, senses, resolve(ctx.book, "armor").names).get(part, slot)
        free = (each for each in CARRIED if senses.slots[each] is None)
        place = next(free, None) if other == slot else other
        if place is not None and not senses.window and senses.game_mode != "spectator":
            await put_on(ctx, place, slot)
            ctx.note(f"took off the {described(stack)}, to keep it from breaking")
            saved = True
    return saved


async def ready_shield(ctx: Context) -> None:
    """Takes a carried shield in the off hand, if that is empty."""
    if can_take_up_shield(ctx.senses):
        await put_on(ctx, stacks_of(ctx.senses, "shield")[0][0], OFF_HAND)
        ctx.note("took the shield in the off hand")


async def free_off_hand(ctx: Context, named: Iterable[str]) -> bool:
    """Pockets what is in the off hand, where verbs do not look for it: gear only if the call names it and has no other.

    Says whether it did."""
    senses = ctx.body.senses
    stack = senses.slots[OFF_HAND]
    if stack is None or (stack.item in OFF_HAND_GEAR and (stack.item not in named or senses.inventory[stack.item])):
        return False
    free = next((slot for slot in CARRIED if senses.slots[slot] is None), None)
    if free is None or senses.window or senses.game_mode == "spectator":
        return False
    await click(ctx, [Click(OFF_HAND), Click(free)])
    return True
