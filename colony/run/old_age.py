"""Has the server end each life when its time has come."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.resident.colony_state import ColonyState
from colony.resident.families import Families
from colony.run.alongside import alongside
from colony.run.interventions import Interventions

_RETRY_TICKS = 100


class OldAge:
    """Ages follow from the ledger, so a resumed run keeps them. Whoever is off the server dies on coming back."""

    def __init__(self, families: Families, state: ColonyState, console: Interventions, tally: Tally) -> None:
        self._families, self._state, self._console, self._tally = families, state, console, tally
        self._due = asyncio.Event()
        self._tried = -_RETRY_TICKS

    @contextlib.asynccontextmanager
    async def reaping(self, tell: Callable[[str], None]) -> AsyncIterator[None]:
        if self._families.rules.lifespan_days is None:
            yield
            return
        self._state.ledger.readers.append(self._notice)
        async with alongside(self._work(tell)):
            yield

    def _is_due(self, name: str) -> bool:
        status = self._tally.residents.get(name)
        here = status is not None and status.alive and status.connected
        return here and self._families.kinship.seconds_left(name, self._tally.time) == 0

    def _notice(self, event: events.Event) -> None:
        rested = abs(event.tick - self._tried) >= _RETRY_TICKS
        if isinstance(event, events.Whereabouts) and rested and self._is_due(event.actor or ""):
            self._tried = event.tick
            self._due.set()

    async def _work(self, tell: Callable[[str], None]) -> None:
        told = False
        while await self._due.wait():
            self._due.clear()
            for name in self._families.living:
                try:
                    await self._end_life(name)
                except BadInput as trouble:
                    self._families.dying.pop(name, None)
                    if not told:
                        tell(f"{trouble} It will be tried again.")
                    told = True

    async def _end_life(self, name: str) -> None:
        """The command is recorded with the death, news of which may come before its reply."""
        async with self._state.intervening:
            if self._is_due(name):
                order = events.Intervention(tick=0, actor=name, command=f"kill {name}", purpose="rule")
                self._families.dying[name] = order
                async with self._console.hand() as hand:
                    await hand.command(order.command)
