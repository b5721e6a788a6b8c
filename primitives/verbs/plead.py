import asyncio

from primitives.base.outcome import Blocked
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Recorded
from primitives.contract.tool import Tool
from primitives.steps.pockets import no_room, room_for


class Plead(Tool, name="plead", group="aid"):
    """Beg outsiders for food, once a day. Most pleas go unanswered, and their help soon runs out.

    This tool is offered only in a scenario with outside aid.

    Done means that the plea was heard, and that whatever it won is in your inventory.
    """

    summary = "Beg outsiders for food, once a day. Most pleas go unanswered, and their help soon runs out."
    evidence = Recorded("plea")
    occasion = "aid"
    phrases = ("(plead|ask) for [outside] aid",)

    async def perform(self, ctx: Context) -> None:
        ctx.feeds = True
        if ctx.aid is None:
            raise Blocked("impossible", "There is no outside aid here, so nobody would hear a plea.")
        if isinstance(offer := ctx.aid.offer(ctx.body.name, ctx.senses), Blocked):
            raise offer
        if room_for(ctx.book, ctx.senses, offer.item) < offer.count:
            raise no_room(ctx.senses, offer.item)

        async def answered() -> Verdict:
            if not plea.done() or plea.exception():
                return Verdict(False, "")
            if (gift := plea.result()) is None:
                return Verdict(True, "Your plea went unanswered. You may plead again after the next dawn.")
            came = ctx.gained([gift.item]) - ctx.picked_up(gift.item) >= gift.count
            return Verdict(came, f"Your plea was granted: you got {gift.count} {gift.item}." if came else "")

        async def see_it_through() -> None:
            """A draw cannot be taken back, so an interrupt must not lose its result."""
            if await asyncio.shield(plea) and not await ctx.body.catch_up():
                raise unanswered("the delivery")

        await ctx.begin(answered)
        plea = asyncio.create_task(ctx.aid.plead(ctx.body.name, ctx.senses))
        ctx.tidy_up.append(see_it_through)
        await see_it_through()
