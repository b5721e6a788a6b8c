"""While a run goes on: gives each day's effects, makes timed events happen, and asks whether a goal is met."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.resident.colony_state import ColonyState
from colony.run.alongside import alongside
from colony.run.happenings import Happenings
from colony.run.interventions import Interventions
from colony.run.judge import is_met
from colony.scenario.file import Scenario
from node_bridge.bot.senses import DAY

_LOOK_EVERY_TICKS = 100


class Director:
    """All that it remembers is in the ledger, so a resumed run neither skips an effect nor repeats one."""

    def __init__(
        self, console: Interventions, scenario: Scenario, state: ColonyState, tally: Tally, first_time: int
    ) -> None:
        self._console, self._state, self._tally, self._first_time = console, state, tally, first_time
        self._scenario, self._happenings = scenario, Happenings(console, scenario, state, tally)
        self._goal_items = {item for goal in scenario.goals.values() for each in goal.holds for item in each.items}
        self._has_goal_blocks = any(goal.blocks for goal in scenario.goals.values())
        self._clock = tally.time, tally.tick
        self._daily = [(each, each.daily_at) for each in scenario.effects if each.daily_at is not None]
        self._due = asyncio.Event()
        self._looked = 0
        self._going_on = True

    @contextlib.asynccontextmanager
    async def directing(self, tell: Callable[[str], None]) -> AsyncIterator[None]:
        """Takes a last look at the goal on leaving."""
        if not (self._scenario.goals or self._scenario.events or self._daily):
            yield
            return
        self._state.ledger.readers.append(self._notice)
        async with alongside(self._work(tell)) as work:
            yield
            self._going_on = False
            self._due.set()
            await work

    @property
    def _now(self) -> int:
        """The world's time, which residents report only now and then."""
        time, tick = self._clock
        return time + max(0, self._tally.tick - tick)

    def _notice(self, event: events.Event) -> None:
        if isinstance(event, events.Whereabouts) and event.time > self._clock[0]:
            self._clock = event.time, event.tick
        worked = isinstance(event, events.Killed)
        worked |= self._has_goal_blocks and isinstance(event, events.BlockChanged | events.Contents)
        worked |= isinstance(event, events.Items) and not self._goal_items.isdisjoint(event.changes)
        if worked or event.tick >= self._looked + _LOOK_EVERY_TICKS:
            self._looked = event.tick
            self._due.set()

    async def _work(self, tell: Callable[[str], None]) -> None:
        told, last = False, False
        while not last:
            await self._due.wait()
            self._due.clear()
            last = not self._going_on
            troubles = [] if last else [*await self._give_effects(), *await self._let_happen()]
            troubles += await self._judge()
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

    async def _let_happen(self) -> list[BadInput]:
        troubles = []
        for step in self._happenings.due(self._first_time, self._now):
            try:
                async with self._state.intervening:
                    await step()
            except BadInput as trouble:
                troubles.append(trouble)
        return troubles

    async def _judge(self) -> list[BadInput]:
        """Every team is judged before the first `GoalMet` ends the run, so their order decides nothing."""
        tally, scenario, now = self._tally, self._scenario, self._now
        if tally.plot.goal_met:
            return []
        try:
            met = [
                team
                for team in scenario.goals
                if await is_met(self._console, scenario, team, tally, now - self._first_time)
            ]
        except BadInput as trouble:
            return [trouble]
        for team in met:
            self._state.ledger.record(
                events.GoalMet(tick=tally.tick, goal=scenario.goals[team].says, time=now, team=team)
            )
        return []
