"""A console inside a replay. The other residents carry on with their recorded calls whenever game time passes."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from colony.errors import BadInput
from colony.frontends.console.session import ConsoleSession
from colony.ledger import events
from colony.resident.thinking import TakenOver
from colony.run.replay.playing import WHY_IT_MAY_DIFFER, Replay
from primitives.base.outcome import Call


class ReplaySession(ConsoleSession):
    """A resident stops following the record at the first call that is typed for it."""

    def __init__(self, replay: Replay, decision: events.Decided, clock: contextlib.ExitStack) -> None:
        assert decision.actor
        super().__init__({bot.name: bot for bot in replay.bots if bot.online}, decision.actor, None)
        self._replay, self._clock, self._taken = replay, clock, {decision.actor}
        self._recorded = [
            each
            for each in replay.stretch.answers
            if isinstance(each, events.Decided) and each.cause is None and each.actor == decision.actor
            if each.seq >= decision.seq
        ]
        self._hold_clock()

    def _hold_clock(self) -> None:
        self._clock.enter_context(self.resident.body.attended())

    def next_recorded(self) -> tuple[Call, str | None] | None:
        if not self._recorded:
            raise BadInput("The record has no more calls of that resident.")
        decision = self._recorded.pop(0)
        return decision.call, decision.actor

    async def act(self, call: Call, who: str | None = None) -> events.Acted:
        resident = self.residents[who or self.resident.name]
        self._clock.close()
        try:
            if resident.name not in self._taken:
                self._taken.add(resident.name)
                resident.stop()
                while resident.running:
                    await self._replay.hosting.layout.pause(0.05)
            return await super().act(call, who)
        finally:
            self._hold_clock()


@contextlib.asynccontextmanager
async def stopped_before(replay: Replay, decision: events.Decided) -> AsyncIterator[ReplaySession]:
    """Raises `BadInput` if the replay does not get that far."""
    loop = asyncio.get_running_loop()
    arrived: asyncio.Future[ReplaySession] = loop.create_future()
    released = asyncio.Event()

    def before_call(name: str) -> None:
        there = replay.ledger and replay.ledger.count == (decision.view_seq or decision.seq)
        if there and name == decision.actor and not (arrived.done() or replay.comparison.difference):
            replay.leave_the_record()
            arrived.set_result(ReplaySession(replay, decision, clock))
            raise TakenOver(released)

    replay.before_call = before_call
    with contextlib.ExitStack() as clock:
        playing = asyncio.create_task(replay.play())
        try:
            await asyncio.wait([arrived, playing], return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
            if not arrived.done():
                playing.result()
                found = replay.comparison.difference
                why = f"It differs at {found}. {WHY_IT_MAY_DIFFER}" if found else "It ended before that."
                raise BadInput(f"The replay did not reach event {decision.seq}. {why}")
            yield arrived.result()
        finally:
            replay.end("interrupted")
            clock.close()
            released.set()
            await asyncio.gather(playing, return_exceptions=True)
