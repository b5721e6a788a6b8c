"""While a run goes on: gives each day's effects, and asks the server whether the goal is met."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.resident.colony_state import ColonyState
from colony.run.interventions import Interventions
from colony.scenario.file import Scenario
from colony.scenario.goals import ScenarioGoal
from node_bridge.bot.senses import DAY

_LOOK_EVERY_TICKS = 100


async def is_met(console: Interventions, goal: ScenarioGoal) -> bool:
    async with console.hand() as hand:
        for expected in goal.blocks:
            if await hand.block_problem(expected):
                return False
    return True


class Director:
    """All that it remembers is in the ledger, so a resumed run neither skips an effect nor repeats one."""

    def __init__(
        self, console: Interventions, scenario: Scenario, state: ColonyState, tally: Tally, first_time: int
    ) -> None:
        self._console, self._state, self._tally, self._first_time = console, state, tally, first_time
        self._goal = scenario.goal
        self._daily = [(each, each.daily_at) for each in scenario.effects if each.daily_at is not None]
        self._due = asyncio.Event()
        self._looked = 0
        self._going_on = True

    @contextlib.asynccontextmanager
    async def directing(self, tell: Callable[[str], None]) -> AsyncIterator[None]:
        """Takes a last look at the goal on leaving."""
        if not (self._goal or self._daily):
            yield
            return
        self._state.ledger.readers.append(self._notice)
        work = asyncio.create_task(self._work(tell))
        try:
            yield
            self._going_on = False
            self._due.set()
            await work
        finally:
            work.cancel()
            await asyncio.wait([work])

    def _notice(self, event: events.Event) -> None:
        worked = self._goal and isinstance(event, events.BlockChanged | events.Contents)
        if worked or event.tick >= self._looked + _LOOK_EVERY_TICKS:
            self._looked = event.tick
            self._due.set()

    async def _work(self, tell: Callable[[str], None]) -> None:
        told, last = False, False
        while not last:
            await self._due.wait()
            self._due.clear()
            last = not self._going_on
            troubles = [*([] if last else await self._give_effects()), *await self._judge()]
            if troubles and not told:
                tell(f"{troubles[0]} It will be tried again.")
            told = bool(troubles)

    async def _give_effects(self) -> list[BadInput]:
        tally, troubles = self._tally, []
        for effect, hour in self._daily:
            since = tally.time - (tally.time - hour) % DAY
            for name, resident in tally.residents.items() if since >= self._first_time else ():
                command = effect.command(name)
                if resident.alive and resident.connected and tally.plot.last_run.get(command, -1) < since:
                    try:
                        async with self._state.intervening:
                            await self._console.intervene(command, name)
                    except BadInput as trouble:
                        troubles.append(trouble)
        return troubles

    async def _judge(self) -> list[BadInput]:
        tally = self._tally
        try:
            if self._goal and not tally.plot.goal_met and await is_met(self._console, self._goal):
                self._state.ledger.record(events.GoalMet(tick=tally.tick, goal=self._goal.says, time=tally.time))
        except BadInput as trouble:
            return [trouble]
        return []
