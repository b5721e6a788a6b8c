"""A scenario's line to the server. Every command that changes the world is recorded as an intervention."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from colony.drills.stagehand import CommandRefused, Stagehand
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import Ledger
from colony.ledger.tally import Tally
from colony.servers import rcon
from node_bridge.body import Address


class Console:
    """It connects when first needed, and again after the server has been away. `close` must follow."""

    def __init__(self, login: tuple[Address, str] | None, title: str, ledger: Ledger, tally: Tally) -> None:
        self._login, self._title, self._ledger, self._tally = login, title, ledger, tally
        self._line = contextlib.AsyncExitStack()
        self._hand: Stagehand | None = None

    async def close(self) -> None:
        self._hand = None
        await self._line.aclose()

    @contextlib.asynccontextmanager
    async def hand(self) -> AsyncIterator[Stagehand]:
        if self._login is None:
            raise BadInput(f"{self._title} is set up over RCON, and there is none.")
        if self._hand is None:
            self._hand = Stagehand(await self._line.enter_async_context(rcon.connect(*self._login)), self._title)
        try:
            yield self._hand
        except BadInput as trouble:
            if not isinstance(trouble, CommandRefused):
                await self.close()
            raise

    async def intervene(self, command: str, actor: str | None = None, **details: Any) -> None:
        """`details` are the event's other fields. Raises `BadInput` if the server refuses or is away."""
        async with self.hand() as hand:
            await hand.command(command)
        self._ledger.record(events.Intervention(tick=self._tally.tick, actor=actor, command=command, **details))
