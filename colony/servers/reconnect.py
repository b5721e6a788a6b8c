"""Getting back onto a server after losing it: ever longer pauses, and in the end giving up."""

import asyncio
import functools
from collections.abc import Awaitable, Callable
from typing import TypeVar

from colony.servers.kicks import Kick
from colony.servers.login import Refused
from node_bridge.bot.body import Body

T = TypeVar("T")

# Paper lets one login in per address every 4 s, and a refused try restarts the wait.
PAUSES = (1, 5, 10, 20, 40, *[60] * 10)
_SETTLED_TICKS = 1200


class Reconnection:
    """One player's. `pause` takes seconds. Setting `leaving` ends whatever it waits for."""

    def __init__(
        self,
        name: str,
        join: Callable[[], Awaitable[Body]],
        leaving: asyncio.Event,
        tell: Callable[[str], None],
        pause: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._name, self._join, self._leaving, self._tell, self._pause = name, join, leaving, tell, pause
        self._pauses = iter(PAUSES)

    async def after(self, kick: Kick, stayed_ticks: int) -> Body | None:
        """None once it has given up, or is `leaving`."""
        # Being thrown out as soon as it is in does not count as having got back.
        if stayed_ticks > _SETTLED_TICKS:
            self._pauses = iter(PAUSES)
        while not self._leaving.is_set():
            if kick.lasting or (pause := next(self._pauses, None)) is None:
                tries = "" if kick.lasting else f" after {len(PAUSES)} tries"
                self._tell(f"{self._name} is off the server, and gives up{tries}. {kick}")
                break
            self._tell(f"{self._name} is off the server. {kick} Trying again in {pause} s.")
            await self.unless_leaving(functools.partial(self._pause, pause))
            try:
                return await self.unless_leaving(self._join)
            except Refused as refused:
                kick = refused.kick
        return None

    async def unless_leaving(self, work: Callable[[], Awaitable[T]]) -> T | None:
        """None if `leaving` comes first."""
        if self._leaving.is_set():
            return None
        working, leaving = asyncio.ensure_future(work()), asyncio.create_task(self._leaving.wait())
        try:
            await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
            working.cancel()
        await asyncio.wait([working])
        return None if working.cancelled() else working.result()
