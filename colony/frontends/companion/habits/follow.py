"""It keeps near its owner, from "follow me" until it is told to stay or is sent somewhere."""

from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import in_first_person
from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Call, call
from primitives.base.words import at
from primitives.steps.name_types import MeansDestination

_RETRY_TICKS = 40


class Follow(Habit):
    def settle_on(self, duty: Duty, errand: Errand) -> None:
        wish = errand.wish
        if wish in ("follow", "guard", "stay", "stop"):
            duty.staying = wish in ("stay", "stop")
            duty.following = not duty.staying
            duty.back_off(self, 0)
            duty.voice.content()
        elif errand.steps:
            duty.staying = False
            sent_away = (
                isinstance(wish, Call)
                and bool(duty.tools.called(wish.tool).meanings(MeansDestination))
                and not duty.is_for_owner(wish)
            )
            duty.following &= not sent_away

    async def take_turn(self, duty: Duty) -> bool:
        senses, owner, voice = duty.senses, duty.owner, duty.voice
        if not duty.following or not duty.is_due(self):
            return False
        gone_ahead = owner.present and owner.name in senses.departures
        if duty.seen_owner is None and not gone_ahead:
            await voice.complain(f"I cannot see you. I am at {at(senses.cell)}{unless_overworld(senses.dimension)}.")
            return False
        work = duty.resident.act(call("follow", target=owner.name, seconds=2), "scripted", f"{owner.name}'s order")
        outcome = (await duty.run(work, duty.idle)).outcome
        if outcome.status == "done":
            voice.content()
        elif outcome.status != "interrupted" and (gone_ahead or outcome.code != "vanished"):
            duty.back_off(self, _RETRY_TICKS)
            if gone_ahead and outcome.code != "repeated_failure":
                await voice.complain(f"I cannot follow you. {in_first_person(outcome.message)}")
            elif outcome.code == "unreachable":
                await voice.complain("I cannot find a way to you.")
        return True
