"""One resident's part in a run, from first login to last diary entry, however often the server is lost between."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from colony.analysis.summary import Tally
from colony.ledger import events as entries
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.run.settings import ResidentSpec
from colony.servers.kicks import Kick, explain
from colony.servers.layout import Layout
from colony.servers.login import Login, Refused
from colony.servers.reconnect import Reconnection
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.errors import Disconnected, ShardLost
from primitives.base.outcome import call

# A drop is announced only after its chunk, and may still be in the air.
_DROP_TICKS = 20
_SPILL_RADIUS = 6


@dataclass(frozen=True)
class Shared:
    """What the lives of one run have in common."""

    layout: Layout
    login: Login
    state: ColonyState
    tally: Tally
    tell: Callable[[str], None]


class Life:
    """Each login gets a body and a `Resident` of its own, since the server's clock and land may have gone back."""

    _resident: Resident

    def __init__(self, run: Shared, number: int, part: ResidentSpec, memory: Memory) -> None:
        self._run, self._number, self._part, self._memory = run, number, part, memory
        self._record = run.state.ledger.record
        self._leaving = asyncio.Event()
        self._in_haste = False
        self._stay = contextlib.AsyncExitStack()
        self._heard_at_login: list[news.Event] = []
        self._kick: Kick | None = None
        self._first_tick = 0
        self._reconnection = Reconnection(part.name, self._rejoin, self._leaving, run.tell, run.layout.pause)

    async def begin(self) -> Body:
        """The first login, which is tried once. `close` must follow."""
        shard = await self._run.layout.for_bot(self._number)
        self._move_in(body := await self._run.login.join(shard, self._part.name, listener=self._heard_at_login.append))
        return body

    async def close(self) -> None:
        await self._stay.aclose()

    def end(self, *, in_haste: bool) -> None:
        """In haste, no mind is waited for over a diary."""
        self._leaving.set()
        self._in_haste |= in_haste
        self._resident.stop()
        if in_haste:
            self._resident.diary_writer.put_down()

    @property
    def body(self) -> Body | None:
        """While it is alive and on the server."""
        return self._resident.body if self._alive and not self._kick else None

    def take_stock(self, reason: entries.Reason) -> None:
        """Records the inventory found at a login, against the last one known."""
        self._resident.item_recorder.take_stock(reason)

    async def live(self) -> None:
        """Until ended, dead, or off the server for good."""
        try:
            await self._play(back=False)
            while self._kick and self._alive and await self._come_back(self._kick):
                await self._play(back=True)
        finally:
            if not self._alive:
                # A player on the death screen keeps the night from being slept away.
                await self._resident.body.leave()
            await self._resident.write_diary(self._part.mind if self._alive and not self._in_haste else None)

    @property
    def _alive(self) -> bool:
        return self._part.name not in self._run.state.deaths

    async def _play(self, *, back: bool) -> None:
        resident, world = self._resident, self._run.state.world
        try:
            if back and self._alive and not self._leaving.is_set():
                await pick_up_spills(resident)
            await resident.live(self._part.mind)
        except ShardLost as lost:
            if world and world.shard.lost.done():
                raise
            self._run.state.doing.pop(resident.name, None)
            if self._kick is None:
                self._kick = Kick("bridge_lost", str(lost))
                self._record(entries.Disconnection(tick=self._run.tally.tick, actor=resident.name, reason=str(lost)))

    async def _come_back(self, kick: Kick) -> bool:
        before = self._resident
        await self.close()
        body = await self._reconnection.after(kick, before.body.senses.tick - self._first_tick)
        if body is None:
            return False
        before.diary_writer.put_down()
        self._move_in(body)
        self._resident.diary_writer.day_book = before.diary_writer.day_book
        self.take_stock("returned")
        self._run.tell(f"{body.name} is back{'' if self._alive else ', but dead'}.")
        return True

    async def _rejoin(self) -> Body:
        login, name = self._run.login, self._part.name
        shard = await self._run.layout.for_bot(self._number)
        self._heard_at_login.clear()
        try:
            return await login.join(shard, name, listener=self._heard_at_login.append)
        except ShardLost as lost:
            raise Refused(name, login.address, Kick("bridge_lost", str(lost))) from None

    def _move_in(self, body: Body) -> None:
        self._kick, self._first_tick = None, body.senses.tick
        self._resident = Resident(body, self._run.state, self._memory, self._part.persona)
        self._stay.push_async_callback(body.leave)
        self._stay.enter_context(self._resident.present())
        self._stay.enter_context(body.listening(self._hear))
        if death := self._death_at_login(body):
            self._run.state.deaths[body.name] = death.message
            self._record(death)
        if death or self._leaving.is_set():
            self._resident.stop()

    def _death_at_login(self, body: Body) -> entries.Death | None:
        """Somebody saved in lava can die before anybody listens, and the news of a death can be lost with the line."""
        if died := next((event for event in self._heard_at_login if isinstance(event, news.Died)), None):
            return entries.Death(tick=died.tick, actor=body.name, damage=died.cause, message=died.message)
        if body.senses.health <= 0 or (body.hardcore and body.spectator):
            words = f"{body.name} was found dead on joining"
            return entries.Death(tick=body.senses.tick, actor=body.name, damage="unknown", message=words)
        return None

    def _hear(self, event: news.Event) -> None:
        if isinstance(event, news.Gone):
            self._kick = explain(event.reason)


async def pick_up_spills(resident: Resident) -> None:
    """A server throws what is on the cursor or in a crafting grid to the ground when a player's connection ends."""
    recent, body = resident.memory.recent, resident.body
    if not recent or recent[-1].code not in ("disconnected", "bridge_lost"):
        return
    with body.attended(), contextlib.suppress(Disconnected):
        await body.wait(_DROP_TICKS)
        near = (drop.item for drop in body.senses.drops if body.senses.distance(drop.position) <= _SPILL_RADIUS)
        for item in dict.fromkeys(near):
            if any(drop.item == item for drop in body.senses.drops):
                await resident.act(call("pick_up", item=item), "reflex", "It fell when the connection was lost.")
