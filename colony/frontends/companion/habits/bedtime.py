"""It goes to bed when its owner does, since the night passes only if everybody sleeps. Its work waits."""

import asyncio

from colony.frontends.companion.duty import Duty, Habit
from colony.frontends.companion.speech import in_first_person
from node_bridge.bot.events import Bed, Event, Notice, Pulse
from node_bridge.bot.senses import DAY
from node_bridge.types import Cell
from primitives.base.daylight import NIGHT
from primitives.base.outcome import Call, Outcome, call, call_at

_RETRY_TICKS = 200


class Bedtime(Habit):
    def __init__(self) -> None:
        self._excused: tuple[int, str] | None = None
        self._why = ""
        self._went_home: int | None = None
        self._own_bed: Cell | None = None

    async def take_turn(self, duty: Duty) -> bool:
        senses, called, duty.called_away = duty.senses, duty.called_away, False
        if not (senses.beds and senses.days):
            return False
        if senses.time_of_day not in NIGHT:
            return await self._pack_up(duty)
        if not (called or duty.is_due(self)) or not await _owner_sleeps(duty):
            return False
        outcome = await self._sleep(duty)
        if outcome.status in ("refused", "failed"):
            duty.back_off(self, _RETRY_TICKS)
            await self._excuse(duty, outcome)
        elif not duty.not_stopped():
            duty.back_off(self, 6 * _RETRY_TICKS)
        return True

    async def _sleep(self, duty: Duty) -> Outcome:
        resident, news, woken = duty.resident, asyncio.Event(), asyncio.Event()

        def hear(event: Event) -> None:
            if isinstance(event, Notice | Pulse):
                news.set()
            elif isinstance(event, Bed) and not event.asleep:
                woken.set()

        async def watch() -> None:
            while await news.wait():
                news.clear()
                if not await _owner_sleeps(duty) and not woken.is_set():
                    resident.halt()

        async def act(wish: Call) -> Outcome:
            work = resident.act(wish, "scripted", f"{duty.owner.name} is asleep")
            return (await duty.run(work, duty.not_stopped)).outcome

        watching, night = asyncio.ensure_future(watch()), duty.senses.time // DAY
        try:
            with resident.body.listening(hear):
                outcome = await act(call("sleep"))
                # A spare bed is likely to be by the owner's, and `sleep` does not leave a room for it.
                if outcome.status == "refused" and duty.seen_owner and night != self._went_home:
                    self._went_home = night
                    outcome = await act(call("go_to", target=duty.owner.name))
                    if outcome.status != "interrupted":
                        outcome = await act(call("sleep"))
        finally:
            watching.cancel()
            await asyncio.gather(watching, return_exceptions=True)
        beds = (each.at for each in outcome.effects if each.kind == "placed" and (each.what or "").endswith("_bed"))
        self._own_bed = next(beds, self._own_bed)
        return outcome

    async def _excuse(self, duty: Duty, outcome: Outcome) -> None:
        """Each reason once a night."""
        if outcome.code in ("missing_items", "occupied"):
            self._why = "I have no bed, and see no free one."
        elif outcome.code != "repeated_failure":
            self._why = in_first_person(outcome.message)
        if (excuse := (duty.senses.time // DAY, self._why)) != self._excused and outcome.code != "not_night":
            self._excused = excuse
            await duty.voice.say(f"I cannot sleep, so the night may not pass. {self._why}")

    async def _pack_up(self, duty: Duty) -> bool:
        """It takes along the bed that it set down."""
        cell, self._own_bed = self._own_bed, None
        if cell is None or not (await duty.resident.body.block(cell)).name.endswith("_bed"):
            return False
        await duty.run(duty.resident.act(call_at("dig", cell), "scripted", "its own bed"), duty.not_stopped)
        return True


async def _owner_sleeps(duty: Duty) -> bool:
    owner = await duty.resident.body.person(duty.owner.name) if duty.owner.present else None
    return owner is not None and owner.asleep
