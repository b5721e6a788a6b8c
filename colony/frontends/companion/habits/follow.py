"""It keeps near its owner, from "follow me" until it is told to stay or is sent somewhere."""

from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.speech import in_first_person
from node_bridge.bot.people import Bearing
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell, Point
from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Call, call
from primitives.base.words import at
from primitives.steps.name_types import MeansDestination, MeansItem

_RETRY_TICKS, _SHY_TICKS = 40, 100
_CLOSE, _ROOMY = 4.5, 9


class Follow(Habit):
    def __init__(self) -> None:
        self._searched: Point | None = None
        self._hidden_at: Cell | None = None
        self._lost = False

    def settle_on(self, duty: Duty, errand: Errand) -> None:
        wish = errand.wish
        if wish in ("follow", "guard", "stay", "stop"):
            duty.staying = wish in ("stay", "stop")
            duty.following = not duty.staying
            duty.back_off(self, 0)
            duty.voice.content()
            self._searched, self._lost = None, False
        elif errand.steps:
            duty.staying = False
            sent_away = (
                isinstance(wish, Call)
                and bool(duty.tools.called(wish.tool).meanings(MeansDestination))
                and not duty.is_for_owner(wish)
                and not duty.tools.called(wish.tool).meanings(MeansItem)  # `use` only passes by a door or a lever.
            )
            duty.following &= not sent_away

    async def take_turn(self, duty: Duty) -> bool:
        senses, owner, voice = duty.senses, duty.owner, duty.voice
        if not duty.following or not duty.is_due(self):
            return False
        person = await duty.resident.body.person(owner.name) if owner.present else None
        gone_ahead = owner.present and owner.name in senses.departures
        if person and person.seen:
            if not self._lags(duty, person.seen):
                return False
        elif not gone_ahead:
            trace = person.last_seen if person else None
            if trace in (None, self._searched):
                where = f"{at(senses.cell)}{unless_overworld(senses.dimension)}"
                if not self._lost:
                    self._lost = True
                    await voice.say(f"I cannot see you. I am at {where}.")
                return False
            self._searched = trace
        self._lost = False
        work = duty.resident.act(call("follow", target=owner.name, seconds=0.1), "scripted", f"{owner.name}'s order")
        outcome = (await duty.run(work, duty.idle)).outcome
        if outcome.status == "done":
            voice.content()
        elif outcome.status == "interrupted":
            self._searched = None
        elif gone_ahead or outcome.code not in ("vanished", "timed_out"):
            duty.back_off(self, _RETRY_TICKS)
            if gone_ahead and outcome.code != "repeated_failure":
                await voice.complain(f"I cannot follow you. {in_first_person(outcome.message)}")
            elif outcome.code == "unreachable":
                await voice.complain("I cannot find a way to you.")
        return True

    def _lags(self, duty: Duty, owner: Bearing) -> bool:
        """It gives an owner room while they work, and for a while after it has had to make way."""
        senses, self._lost = duty.senses, False
        gap, cell = senses.distance(owner.meeting_point), cell_of(owner.position)
        if owner.at_work or (duty.made_way_at is not None and senses.tick - duty.made_way_at < _SHY_TICKS):
            return gap > _ROOMY
        if gap > _CLOSE:
            return True
        if not owner.hidden or owner.meeting_point != owner.position or cell == self._hidden_at:
            return False
        self._hidden_at = cell
        return True
