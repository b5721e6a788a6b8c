"""One player's connection to the server, from the first login to the last, however often it is lost between."""

import asyncio
import contextlib
from collections.abc import Callable

from colony.ledger import events as entries
from colony.resident.hosting import Hosting
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.servers.kicks import Kick, explain
from colony.servers.login import Refused
from colony.servers.reconnect import Reconnection
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.bot.session import Auth
from node_bridge.errors import Disconnected, ShardLost
from primitives.base.outcome import call
from primitives.base.words import printable

# A drop is announced only after its chunk, and may still be in the air.
_DROP_TICKS = 20
_SPILL_RADIUS = 6


class Connection:
    """Each login gets a body and a `Resident` of its own, since the server's clock and land may have gone back.

    `number` chooses the Node process. Setting `leaving` ends any wait for a login.
    """

    resident: Resident

    def __init__(
        self, hosting: Hosting, name: str, number: int, memory: Memory, persona: str, auth: Auth, leaving: asyncio.Event
    ) -> None:
        self._hosting, self._name, self._number, self._auth = hosting, name, number, auth
        self._memory, self._persona, self._leaving = memory, persona, leaving
        self.online = False
        self.joined = False
        """Whether it has ever been on the server, and so has a `resident`."""
        self.kick: Kick | None = None
        """Why it is off the server, while it is."""
        self.on_news: Callable[[news.Event], None] = lambda _: None
        self.on_lost: Callable[[], None] = lambda: None
        self._stay = contextlib.AsyncExitStack()
        self._heard_at_login: list[news.Event] = []
        self._first_tick = self._last_tick = 0
        self._reconnection = Reconnection(name, self._log_in_again, leaving, hosting.tell, hosting.layout.pause)

    @property
    def alive(self) -> bool:
        return self.resident.name not in self._hosting.state.deaths

    async def open(self) -> None:
        """The first login, which is tried once."""
        if body := await self._reconnection.unless_leaving(self._log_in):
            await self.adopt(body)
            self._note_death_at_login(body)

    async def adopt(self, body: Body) -> None:
        self._stay.push_async_callback(body.leave)
        shard = await self._hosting.layout.for_bot(self._number)
        self.kick, self._first_tick, self._last_tick = None, body.senses.tick, body.senses.tick
        self.resident = Resident(body, self._hosting.state, self._memory, self._persona)
        self.joined = self.online = True
        self._stay.enter_context(self.resident.present())
        self._stay.enter_context(body.listening(self._hear))
        shard.lost.add_done_callback(self._shard_lost)
        self._stay.callback(shard.lost.remove_done_callback, self._shard_lost)
        if self._leaving.is_set():
            self.resident.stop()

    async def close(self) -> None:
        self.online = False
        await self._stay.aclose()

    async def reopen(self, kick: Kick) -> bool:
        """False once it has given up, or is leaving."""
        before = self.resident
        await self.close()
        body = await self._reconnection.after(kick, self._last_tick - self._first_tick)
        if body is None:
            return False
        before.diary_writer.put_down()
        await self.adopt(body)
        self._note_death_at_login(body)
        self.resident.diary_writer.day_book = before.diary_writer.day_book
        self.resident.item_recorder.take_stock("returned")
        self._hosting.tell(f"{body.name} is back{'' if self.alive else ', but dead'}.")
        return True

    async def pick_up_spills(self) -> None:
        """A server throws what is on the cursor or in a crafting grid to the ground when a player's connection ends."""
        recent, resident, body = self._memory.recent, self.resident, self.resident.body
        if not recent or recent[-1].code not in ("disconnected", "bridge_lost"):
            return
        with body.attended(), contextlib.suppress(Disconnected):
            await body.wait(_DROP_TICKS)
            near = (drop.item for drop in body.senses.drops if body.senses.distance(drop.position) <= _SPILL_RADIUS)
            for item in dict.fromkeys(near):
                if self.alive and not self._leaving.is_set() and any(drop.item == item for drop in body.senses.drops):
                    await resident.act(call("pick_up", item=item), "reflex", "It fell when the connection was lost.")

    def lose(self, kick: Kick) -> None:
        if self.kick is None:
            self.kick, self.online = kick, False
            self.on_lost()

    def lose_process(self, reason: str) -> None:
        """Its Node process is gone, so no news of the disconnection will come."""
        state, name = self._hosting.state, self.resident.name
        state.doing.pop(name, None)
        if self.kick is None and not self._hosting.world_lost:
            tick = max(self._last_tick, self.resident.body.senses.tick)
            state.ledger.record(entries.Disconnection(tick=tick, actor=name, reason=reason))
        self.lose(Kick("bridge_lost", reason))

    async def _log_in(self) -> Body:
        shard = await self._hosting.layout.for_bot(self._number)
        self._heard_at_login.clear()
        return await self._hosting.login.join(shard, self._name, self._auth, self._hear_at_login)

    async def _log_in_again(self) -> Body:
        try:
            return await self._log_in()
        except ShardLost as lost:
            raise Refused(self._name, self._hosting.login.address, Kick("bridge_lost", str(lost))) from None

    def _hear_at_login(self, event: news.Event) -> None:
        self._heard_at_login.append(event)
        if isinstance(event, news.SignIn):
            self._hosting.tell(f"To sign in, open {printable(event.url)} and enter the code {printable(event.code)}.")
        elif isinstance(event, news.Dialog):
            self._hosting.tell_of_dialog(self._name, event.title)

    def _note_death_at_login(self, body: Body) -> None:
        """Somebody saved in lava can die before anybody listens, and the news of a death can be lost with the line."""
        if died := next((event for event in self._heard_at_login if isinstance(event, news.Died)), None):
            death = entries.Death(tick=died.tick, actor=body.name, damage=died.cause, message=died.message)
        elif body.senses.health <= 0 or (body.hardcore and body.spectator):
            words = f"{body.name} was found dead on joining"
            death = entries.Death(tick=body.senses.tick, actor=body.name, damage="unknown", message=words)
        else:
            return
        if self.alive:
            if families := self._hosting.state.families:
                families.explain(death)
            self._hosting.state.deaths[body.name] = death.message
            self._hosting.state.ledger.record(death)
        self.resident.stop()

    def _hear(self, event: news.Event) -> None:
        self._last_tick = max(self._last_tick, event.tick)
        self.on_news(event)
        if isinstance(event, news.Gone):
            self.lose(explain(event.reason))
        elif isinstance(event, news.Dialog):
            self._hosting.tell_of_dialog(self._name, event.title)

    def _shard_lost(self, lost: asyncio.Future[str]) -> None:
        if self.alive and not self._leaving.is_set():
            self.lose_process(lost.result())
