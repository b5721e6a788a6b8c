import asyncio

from primitives.base.outcome import Blocked
from primitives.contract.action import Action, Verdict, unanswered
from primitives.contract.tool import Tool
from primitives.steps.pockets import no_room, room_for


class Plead(Tool):
    """Beg outsiders for food, once a day. Most pleas go unanswered, and their help soon runs out."""

    async def perform(self, act: Action) -> None:
        act.feeds = True
        if act.aid is None:
            raise Blocked("impossible", "There is no outside aid here, so nobody would hear a plea.")
        if isinstance(offer := act.aid.offer(act.body.name, act.senses), Blocked):
            raise offer
        if room_for(act.book, act.senses, offer.item) < offer.count:
            raise no_room(act.senses, offer.item)

        async def answered() -> Verdict:
            if not plea.done() or plea.exception():
                return Verdict(False, "")
            if (gift := plea.result()) is None:
                return Verdict(True, "Your plea went unanswered. You may plead again after the next dawn.")
            came = act.gained([gift.item]) - act.picked_up(gift.item) >= gift.count
            return Verdict(came, f"Your plea was granted: you got {gift.count} {gift.item}." if came else "")

        async def see_it_through() -> None:
            """A draw cannot be taken back, so an interrupt must not lose its result."""
            if await asyncio.shield(plea) and not await act.body.catch_up():
                raise unanswered("the delivery")

        await act.begin(answered)
        plea = asyncio.create_task(act.aid.plead(act.body.name, act.senses))
        act.tidy_up.append(see_it_through)
        await see_it_through()
