"""It steps out of its owner's face, out of their work, and out of a doorway or tunnel that they may need."""

import math

from colony.frontends.companion.duty import Duty, Habit
from node_bridge.bot.people import Bearing
from node_bridge.types import Point
from primitives.base.outcome import call
from primitives.steps import making_way

_RETRY_TICKS = 100
_COMING_WITHIN = 4.5
_A_STEP = 0.1


class MakeWay(Habit):
    """Told to stay, it moves only for an owner who works or comes its way."""

    def __init__(self) -> None:
        self._was_at: Point | None = None

    async def take_turn(self, duty: Duty) -> bool:
        owner, body = duty.seen_owner, duty.resident.body
        was_at, self._was_at = self._was_at, owner.position if owner else None
        if not owner or duty.senses.distance(owner.position) > making_way.NEAR or not duty.is_due(self):
            return False
        person = await body.person(duty.owner.name)
        if not person or not person.seen or person.asleep or not await _in_the_way(duty, person.seen, was_at):
            return False
        work = duty.resident.act(call("step_aside"), "scripted", f"in {duty.owner.name}'s way")
        await duty.run(work, duty.idle)
        self._was_at, duty.made_way_at = None, duty.senses.tick
        after = await body.person(duty.owner.name)
        if after and after.seen and math.dist(after.seen.position, person.seen.position) < 1:
            # In a small room there may be no better place, and pacing about is worse than standing.
            duty.back_off(self, _RETRY_TICKS * await _in_the_way(duty, after.seen, None))
        return True


async def _in_the_way(duty: Duty, owner: Bearing, was_at: Point | None) -> bool:
    senses = duty.senses
    gap = senses.distance(owner.position)
    coming = was_at is not None and gap < min(_COMING_WITHIN, senses.distance(was_at) - _A_STEP)
    if duty.staying and not (coming or owner.at_work):
        return False
    if making_way.in_face(owner, senses.position):
        return True
    region = await making_way.surroundings(duty.resident.body, owner)
    return (
        making_way.at_their_work(owner, region, senses.position)
        or (making_way.is_doorway(region, senses.cell) and (coming or not duty.staying))
        or (coming and making_way.is_narrow(region, senses.cell))
    )
