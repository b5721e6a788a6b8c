"""A companion's time on one server: joining, dying and coming back, losing the connection and finding it again."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from colony.commons import Commons
from colony.companion.service import Service
from colony.memory import Memory
from colony.resident import Resident
from colony.servers.gate import Gate, Refused
from colony.servers.kicks import explain
from node_bridge.body import Auth, Body
from node_bridge.errors import Disconnected
from node_bridge.events import Event, SignIn
from node_bridge.shard import Shard
from primitives.words import at, clipped, printable

_PAUSES = (1, 5, 10, 20, 40, *[60] * 10)
_SETTLED_TICKS = 1200


@dataclass(frozen=True)
class Login:
    name: str
    gate: Gate
    auth: Auth = "offline"


class Visit:
    def __init__(
        self,
        shard: Shard,
        login: Login,
        commons: Commons,
        service: Service,
        memory: Memory,
        tell: Callable[[str], None],
    ) -> None:
        self._shard, self._login, self._commons, self._service = shard, login, commons, service
        self._memory, self._tell = memory, tell
        self._leaving = service.leaving

    async def play(self) -> str:
        """Gives why it ended: completed, interrupted, all_dead or disconnected."""
        login, pauses = self._login, iter(_PAUSES)
        body = await self._join()
        while body:
            joined = body.senses.tick
            try:
                return await self._live(body)
            except Disconnected as lost:
                kick = explain(lost)
            finally:
                await body.leave()
            # Being thrown out as soon as it is in does not count as having got back.
            pauses = iter(_PAUSES) if body.senses.tick - joined > _SETTLED_TICKS else pauses
            body = None
            for pause in pauses:
                if kick.lasting:
                    self._tell(f"{login.name} is off the server. {kick}")
                    break
                self._tell(f"{login.name} is off the server. {kick} Trying again in {pause} s.")
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._leaving.wait(), pause)
                try:
                    body = await self._join()
                    break
                except Refused as refused:
                    kick = refused.kick
        return "interrupted" if self._leaving.is_set() else "disconnected"

    async def _join(self) -> Body | None:
        """None if the visit is ended first."""
        if self._leaving.is_set():
            return None
        login = self._login
        joining = asyncio.create_task(login.gate.join(self._shard, login.name, login.auth, self._hear))
        leaving = asyncio.create_task(self._leaving.wait())
        await asyncio.wait([joining, leaving], return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        joining.cancel()
        await asyncio.wait([joining])
        return None if joining.cancelled() else joining.result()

    def _hear(self, event: Event) -> None:
        if isinstance(event, SignIn):
            self._tell(f"To sign in, open {printable(event.url)} and enter the code {printable(event.code)}.")

    async def _live(self, body: Body) -> str:
        service, resident = self._service, Resident(body, self._commons, self._memory)
        if body.spectator:
            self._tell(f"{body.name} is a spectator on this server and cannot play. Choose another --name.")
            return "all_dead"
        self._tell(
            f"{body.name} has joined {self._login.gate.address} at {at(body.senses.cell)}, and obeys {service.owner}."
        )
        with resident.present():
            while True:
                await service.serve(resident)
                if body.senses.health > 0:
                    await resident.write_diary(None)
                    return "interrupted" if self._leaving.is_set() else "completed"
                death = clipped(printable(self._commons.deaths.pop(body.name, f"{body.name} died")), 100)
                if body.hardcore:
                    self._tell(f"{death}. This world is hardcore, so there is no coming back.")
                    await resident.write_diary(None)
                    return "all_dead"
                where = at(body.senses.cell)
                service.drop_orders()
                if not await body.respawn():
                    raise Disconnected("the server did not answer the respawn")
                await service.say(resident, f"I died at {where} ({death}). I am back, at {at(body.senses.cell)}.")
