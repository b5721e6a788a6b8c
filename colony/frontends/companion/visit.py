"""A companion's time on one server: joining, dying and coming back, losing the connection and finding it again."""

from collections.abc import Callable
from dataclasses import dataclass

from colony.frontends.companion.service import Service
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.run.life import pick_up_spills
from colony.servers.kicks import explain
from colony.servers.login import Login
from colony.servers.reconnect import Reconnection
from node_bridge.bot.body import Auth, Body
from node_bridge.bot.events import Event, SignIn
from node_bridge.errors import Disconnected
from node_bridge.process.shard import Shard
from primitives.base.words import at, clipped, printable


@dataclass(frozen=True)
class Credentials:
    name: str
    login: Login
    auth: Auth = "offline"


class Visit:
    def __init__(
        self,
        shard: Shard,
        credentials: Credentials,
        state: ColonyState,
        service: Service,
        memory: Memory,
        tell: Callable[[str], None],
    ) -> None:
        self._shard, self._credentials, self._state, self._service = shard, credentials, state, service
        self._memory, self._tell = memory, tell
        self._leaving = service.leaving
        service.owner.memory = memory
        state.sites.invited = True

    async def play(self) -> str:
        """Gives why it ended: completed, interrupted, all_dead or disconnected."""
        credentials = self._credentials
        way_back = Reconnection(
            credentials.name,
            lambda: credentials.login.join(self._shard, credentials.name, credentials.auth, self._hear),
            self._leaving,
            self._tell,
        )
        body = await way_back.join()
        while body:
            joined = body.senses.tick
            try:
                return await self._live(body)
            except Disconnected as lost:
                kick = explain(lost)
            finally:
                await body.leave()
            body = await way_back.after(kick, body.senses.tick - joined)
        return "interrupted" if self._leaving.is_set() else "disconnected"

    def _hear(self, event: Event) -> None:
        if isinstance(event, SignIn):
            self._tell(f"To sign in, open {printable(event.url)} and enter the code {printable(event.code)}.")

    async def _live(self, body: Body) -> str:
        service, resident = self._service, Resident(body, self._state, self._memory)
        if body.spectator:
            self._tell(f"{body.name} is a spectator on this server and cannot play. Choose another --name.")
            return "all_dead"
        where = f"{self._credentials.login.address} at {at(body.senses.cell)}"
        self._tell(f"{body.name} has joined {where}, and obeys {service.owner.name}.")
        with resident.present():
            await pick_up_spills(resident)
            while True:
                await service.serve(resident)
                if body.senses.health > 0:
                    await resident.write_diary(None)
                    return "interrupted" if self._leaving.is_set() else "completed"
                death = clipped(printable(self._state.deaths.pop(body.name, f"{body.name} died")), 100)
                if body.hardcore:
                    self._tell(f"{death}. This world is hardcore, so there is no coming back.")
                    await resident.write_diary(None)
                    return "all_dead"
                where = at(body.senses.cell)
                service.drop_orders()
                if not await body.respawn():
                    raise Disconnected("the server did not answer the respawn")
                await service.say(resident, f"I died at {where} ({death}). I am back, at {at(body.senses.cell)}.")
