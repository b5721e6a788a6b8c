"""A scenario's line to the server. Every command that changes the world is recorded as an intervention."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import Ledger
from colony.servers import rcon
from colony.servers.commands import CommandRefused, WorldCommands
from node_bridge.server.world import World
from node_bridge.types import Address


class Interventions:
    """It connects when first needed, and again after the server has been away. `close` must follow."""

    def __init__(self, server: World | tuple[Address, str] | None, title: str, ledger: Ledger, tally: Tally) -> None:
        self._server, self._title, self._ledger, self._tally = server, title, ledger, tally
        self._line = contextlib.AsyncExitStack()
        self._hand: WorldCommands | None = None

    async def close(self) -> None:
        self._hand = None
        await self._line.aclose()

    @contextlib.asynccontextmanager
    async def hand(self) -> AsyncIterator[WorldCommands]:
        self._hand = self._hand or WorldCommands(await self._connect(), self._title)
        try:
            yield self._hand
        except BadInput as trouble:
            if not isinstance(trouble, CommandRefused):
                await self.close()
            raise

    async def _connect(self) -> rcon.Operator:
        server = self._server
        if server is None:
            raise BadInput(f"{self._title} is set up over RCON, and there is none.")
        if isinstance(server, World):
            if server.shard.stepped:
                return rcon.InStep(server)
            server = server.rcon, server.settings.rcon_password
        return await self._line.enter_async_context(rcon.connect(*server))

    async def run(self, command: str) -> str:
        """On a connection of its own, since the server may have restarted. It is not recorded."""
        await self.close()
        return await (await self._connect()).run(command)

    async def intervene(self, command: str, actor: str | None = None, **details: Any) -> str:
        """Gives the reply. `details` go into the event. Raises `BadInput` if it is refused, or the server is away."""
        async with self.hand() as hand:
            reply = await hand.command(command)
        self._ledger.record(events.Intervention(tick=self._tally.tick, actor=actor, command=command, **details))
        return reply
