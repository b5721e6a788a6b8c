"""Walking up to a villager, opening its window, and making one of its offers."""

import contextlib
from collections.abc import AsyncIterator
from typing import NamedTuple

from node_bridge.bot import traders
from node_bridge.bot.body import Click
from node_bridge.bot.goals import ToCreature
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.bot.traders import Career, Offer
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, listed
from primitives.contract.context import Context, unanswered
from primitives.knowledge.precious import described
from primitives.steps import stations
from primitives.steps.making_room import make_room
from primitives.steps.pockets import SHIFT, click, dealing, hold, no_room, room_for, spare_count
from primitives.steps.walking import walk

PASSED_OVER = ("unreachable", "vanished", "occupied", "stalled", "unconfirmed")
"""Troubles in getting to one villager's offers, after which the next is tried."""

_PAYMENT, _RESULT = (0, 1), 2
_ARM = 2.5
_TRIES, _ANSWER_TICKS = 3, 20
_QUEUE_TICKS = 400


class Trader(NamedTuple):
    creature: Creature
    career: Career

    @property
    def title(self) -> str:
        """As in "farmer" or "baby villager"."""
        if self.creature.baby:
            return "baby villager"
        return "villager with no profession" if self.career.profession == "none" else self.career.profession

    def __str__(self) -> str:
        return f"the {self.title} at {at(cell_of(self.creature.position))}"

    @property
    def refusal(self) -> Blocked | None:
        """Why it is plain to see that it will not trade."""
        if self.creature.baby or self.career.profession in ("none", "nitwit"):
            return Blocked("not_found", f"{capital(self)} does not trade.", call("explore"))
        if self.career.asleep:
            return Blocked("occupied", f"{capital(self)} is asleep until morning.", call("wait", seconds=60))
        return None


def capital(trader: Trader) -> str:
    return f"T{str(trader)[1:]}"


async def traders_about(ctx: Context) -> list[Trader]:
    """Nearest first."""
    careers = await traders.careers(ctx.body)
    return [Trader(creature, careers[creature.id]) for creature in ctx.senses.creatures if creature.id in careers]


def price_in_words(offer: Offer) -> str:
    usual = f" (usually {offer.usual})" if offer.usual != offer.price[0].count else ""
    return listed(f"{stack.count} {stack.item}{usual * (n == 0)}" for n, stack in enumerate(offer.price))


def offer_in_words(offer: Offer) -> str:
    return (
        f"{offer.goods.count} {described(offer.goods)} for {price_in_words(offer)}{'' if offer.left else ', sold out'}"
    )


@contextlib.asynccontextmanager
async def at_the_counter(ctx: Context, trader: Trader) -> AsyncIterator[list[Offer]]:
    """Gives its offers. Teammates take turns, since a villager serves one customer at a time."""
    entity, due = trader.creature.id, ctx.senses.tick + _QUEUE_TICKS
    await _approach(ctx, trader)
    while not ctx.claim(entity):
        if ctx.senses.tick > due:
            raise Blocked(
                "occupied", f"{ctx.as_seen(ctx.rival(entity))} is trading with {trader}.", call("wait", seconds=10)
            )
        await ctx.body.wait(4)
    try:
        ctx.sites.offers[entity] = offers = await _open(ctx, trader)
        yield offers
        await stations.close(ctx)
    except Blocked:
        if ctx.senses.window:
            await stations.close(ctx)
        raise
    finally:
        ctx.give_up(entity)


async def _approach(ctx: Context, trader: Trader) -> None:
    goal = ToCreature(id=trader.creature.id, within=_ARM)
    if (await walk(ctx, goal, str(trader), cell_of(trader.creature.position))).ended == "gone":
        raise Blocked("vanished", f"{capital(trader)} is gone.")


async def _open(ctx: Context, trader: Trader) -> list[Offer]:
    await hold(ctx, None)  # A name tag would be used on it.
    for _ in range(_TRIES):
        await _approach(ctx, trader)
        ctx.clicked = True
        await ctx.body.touch(trader.creature.id)
        await ctx.body.catch_up()
        due = ctx.senses.tick + _ANSWER_TICKS
        while (offers := await traders.offers(ctx.body)) is None or ctx.senses.window is None:
            if ctx.senses.tick >= due:
                break
            await ctx.body.wait(4, "slots")
        else:
            ctx.note(f"opened the offers of {trader}")
            return offers
        if ctx.senses.window:
            raise Blocked("unconfirmed", f"The server sent no offers of {trader} that you could read.")
    message = f"{capital(trader)} did not answer. It is serving somebody else, or has nothing to offer."
    raise Blocked("occupied", message, call("wait", seconds=10))


def affordable(ctx: Context, offer: Offer) -> int:
    """How often it can be paid for, with nothing that is precious or pledged."""
    if offer.particular:
        return 0
    items = {stack.item for stack in offer.price}
    return min(spare_count(ctx.senses, item) // sum(s.count for s in offer.price if s.item == item) for item in items)


async def make_deal(ctx: Context, offer: Offer, most: int) -> int:
    """Makes an offer of the open window at least once and at `most` so often, and says how often."""
    goods, book = offer.goods, ctx.book
    ctx.needed.update(stack.item for stack in (goods, *offer.price))
    if not await ctx.body.select_trade(offer.index):
        raise unanswered("the choice of an offer")
    # The server has filled in whatever came first, though it be named, pledged, or more than is to be spent.
    await _clear_payment(ctx)
    plain = not (goods.precious or goods.variant)
    room = room_for(book, ctx.senses, goods.item) // goods.count if plain else ctx.senses.free_slots
    times = max(1, min(most, room, *(book.items[stack.item].stack // stack.count for stack in offer.price)))
    for slot, stack in zip(_PAYMENT, offer.price, strict=False):
        await click(ctx, dealing(ctx.senses, stack.item, {slot: times * stack.count}))
    if not goods.same_as(stations.own_slots(ctx, "trade").slots[_RESULT]):
        raise unanswered(f"that {price_in_words(offer)} buys {goods.item}")
    if not await make_room(ctx, goods.item, times * goods.count) or not (plain or ctx.senses.free_slots):
        raise no_room(ctx.senses, goods.item)
    # On vanilla one click makes all that the payment covers. Elsewhere it may make one.
    while (unspent := stations.own_slots(ctx, "trade").slots[0]) is not None:
        await click(ctx, [Click(_RESULT, mode=SHIFT)])
        if stations.own_slots(ctx, "trade").slots[0] == unspent:
            raise unanswered(f"the trade for {goods.item}")
    ctx.note(f"traded {times} times: {offer_in_words(offer)}")
    return times


async def _clear_payment(ctx: Context) -> None:
    slots = stations.own_slots(ctx, "trade").slots
    if clicks := [Click(slot, mode=SHIFT) for slot in _PAYMENT if slots[slot]]:
        await click(ctx, clicks)
    if left := next(filter(None, stations.own_slots(ctx, "trade").slots[:_RESULT]), None):
        raise no_room(ctx.senses, left.item)
