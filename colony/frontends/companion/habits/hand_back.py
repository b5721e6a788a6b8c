"""What it has picked up of its owner's mining, it gives back once they pause."""

from collections import Counter

from colony.frontends.companion.duty import Duty, Habit
from node_bridge.bot.body import Body
from node_bridge.types import Point
from primitives.base.outcome import call
from primitives.base.words import counted

_WITHIN = 8
_STILL_TICKS = 30
_RETRY_TICKS = 400


class HandBack(Habit):
    def __init__(self) -> None:
        self._body: Body | None = None
        self._counted: Counter[str] = Counter()
        self._owed: Counter[str] = Counter()
        self._still: tuple[Point, int] | None = None

    async def take_turn(self, duty: Duty) -> bool:
        body, senses = duty.resident.body, duty.senses
        if not duty.owner.present or not (owner := await body.person(duty.owner.name)):
            return False
        if body is not self._body:  # Each login counts from nothing.
            self._body, self._counted = body, Counter()
        taken = Counter(owner.taken)
        self._owed, self._counted = (self._owed + (taken - self._counted)) & senses.inventory, taken
        if not self._owed or not (seen := owner.seen) or seen.at_work or owner.asleep or not duty.is_due(self):
            return False
        if self._still is None or self._still[0] != seen.position:
            self._still = seen.position, senses.tick
        if duty.staying or senses.tick - self._still[1] < _STILL_TICKS or senses.distance(seen.position) > _WITHIN:
            return False
        given: Counter[str] = Counter()
        for item, count in self._owed.items():
            gift = call("give", to=duty.owner.name, item=item, count=count)
            outcome = (await duty.run(duty.resident.act(gift, "scripted", "theirs"), duty.idle)).outcome
            given[item] += sum(effect.count or 0 for effect in outcome.effects if effect.kind == "gave")
            if outcome.status != "done":
                duty.back_off(self, _RETRY_TICKS)
                if outcome.status != "refused":  # A rule about one item does not hold up the others.
                    break
        self._owed -= given
        if +given:
            await duty.voice.say(f"Gave you {counted(+given)}. I had picked that up where you were digging.")
        return True
