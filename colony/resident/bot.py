"""One player in a world, whoever decides for it: a program, a mind, a person at the console, or a scene."""

import asyncio
import contextlib
import contextvars
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, TypeVar

from colony.ledger import events as entries
from colony.minds.view import View
from colony.resident.calls import call_of, function_schemas
from colony.resident.connection import Connection
from colony.resident.feed import check_kinds
from colony.resident.hosting import Hosting
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.resident.turns import Turns
from colony.servers.kicks import explain
from node_bridge.bot import events as news
from node_bridge.bot.body import Body
from node_bridge.bot.session import Auth
from node_bridge.errors import BridgeError, Disconnected, ShardLost
from primitives.base.outcome import Call, Outcome
from primitives.base.words import printable
from primitives.contract.tool import Tool
from primitives.toolset import Toolset

T = TypeVar("T")


class Bot:
    """A program gets one from `colony.connect`, or from `join` on an open world.

    It does only what it is told. Calls that overlap take turns. It logs in again after losing the server, and
    respawns before its next call where the server allows that.
    """

    def __init__(
        self,
        hosting: Hosting,
        name: str,
        number: int = 0,
        memory: Memory | None = None,
        *,
        persona: str = "",
        auth: Auth = "offline",
        reconnects: bool = True,
        respawns: bool = True,
        leaving: asyncio.Event | None = None,
    ) -> None:
        self.hosting, self._name, self._reconnects, self._respawns = hosting, name, reconnects, respawns
        self.alone = False
        """Whether it has no fellow residents, and so no use for the job board."""
        self._leaving = leaving or asyncio.Event()
        self._connection = Connection(hosting, name, number, memory or Memory(), persona, auth, self._leaving)
        self._connection.on_lost = self._lost
        self._turns = Turns(self.halt)
        self._recovery: asyncio.Task[None] | None = None
        self._gave_up = self._fed = False

    def __repr__(self) -> str:
        return f"<Bot {self.name} on {self.hosting.login.address}>"

    @property
    def name(self) -> str:
        """With a Microsoft account, the account's."""
        return self.resident.name if self._connection.joined else self._name

    @property
    def alive(self) -> bool:
        return self._connection.alive

    @property
    def connected(self) -> bool:
        return self.online and not self.stopped

    @property
    def tools(self) -> Toolset:
        """Those that are of use to it."""
        state = self.hosting.state
        return state.tools.offered(
            scored=False, aid=state.aid is not None, company=not self.alone, births=state.families is not None
        )

    def tool_schemas(self, *only: str) -> list[dict[str, Any]]:
        """OpenAI function schemas of its tools, or of `only` those tools and groups.

        Pass a model's answer on as `act(name, **arguments)`.
        """
        return function_schemas(self.tools.only(*only) if only else self.tools)

    async def act(self, tool: str | Tool | Call, /, **args: object) -> Outcome:
        """Calls a tool by name, or takes a typed call or an outcome's `next_step`. A failure is an outcome too.

        Cancelled, it stops, closes what it had opened and records its outcome before the cancellation goes on.
        While the bot is off the server it waits, and raises `Disconnected` once the bot has given up or left.
        """
        return self.outcome_of(await self.carry_out(call_of(self.hosting.state.tools, tool, args), "program"))

    async def view(self) -> View:
        """What it sees, holds and has heard. It takes its turn like a call, and takes no game time."""
        while True:
            try:
                return await self.in_turn(Resident.view)
            except (Disconnected, ShardLost):
                if not (self._connection.kick and self._may_recover):
                    raise

    async def react(self) -> bool:
        """Acts on a reflex if one is due, such as to flee, fight or eat, and says whether one was."""
        return await self.in_turn(Resident.react)

    def halt(self) -> None:
        """Ends the running call, whose outcome is then `interrupted`. Calls that wait for their turn still run."""
        if self._connection.joined:
            self.resident.halt()

    async def events(self, *kinds: str) -> AsyncIterator[entries.Event]:
        """Its ledger events, and as `speech` what it hears others say: those not yet read, and then as they come.

        It ends when the bot leaves or gives up. Reading passes no time on the stepped clock, so there it also ends
        when the task that opened the world has read everything, and no task started since is left to act.
        """
        check_kinds(kinds)
        async for event in self.hosting.feed.read(self.name):
            if not kinds or event.kind in kinds:
                yield event

    async def leave(self) -> None:
        """Stops what it is doing, and logs out. The end of the `async with` does this too."""
        try:
            await self.settle()
        finally:
            await self._connection.close()
            self._end_events()

    # The rest is for this package's own front ends.

    @property
    def resident(self) -> Resident:
        """That of the latest login."""
        return self._connection.resident

    @property
    def joined(self) -> bool:
        return self._connection.joined

    @property
    def online(self) -> bool:
        """Unlike `connected`, also between `stop` and `leave`."""
        return self._connection.online

    @property
    def stopped(self) -> bool:
        return self._leaving.is_set()

    async def join(self) -> None:
        """The first login, which is tried once, and given up if the bot is told to `stop`. `leave` must follow."""
        await self._connection.open()

    async def adopt(self, body: Body) -> None:
        """In place of `join`, for a body that a scene has logged in and arranged."""
        await self._connection.adopt(body)

    def keep_events(self) -> None:
        """For `events`, from now on."""
        self.hosting.feed.begin(self.name)
        self._connection.on_news, self._fed = self._keep_speech, True

    def overhear(self, listener: Callable[[news.Event], None]) -> None:
        """In place of `keep_events`: the listener gets its body's news, on this login and every later one."""
        self._connection.on_news = listener

    async def carry_out(self, call: Call, source: str) -> entries.Acted:
        return await self.in_turn(lambda resident: resident.act(call, source))

    def outcome_of(self, acted: entries.Acted) -> Outcome:
        """An outcome says nothing of the audit, and there may be no ledger, so a person is told its findings."""
        for line in acted.untruth_lines:
            self.hosting.tell(printable(f"{self.name}: {line}"))
        return acted.outcome

    async def in_turn(self, work: Callable[[Resident], Awaitable[T]]) -> T:
        """Runs the work once earlier calls are over and the bot is on the server."""

        async def if_connected() -> T:
            if not self.stopped and (lost := self.hosting.world_lost):
                raise ShardLost(lost)
            if self.stopped or (self._connection.kick and self._reconnects):
                raise Disconnected(self._absence)
            return await work(self.resident)

        return await self._turns.take(if_connected, self._recover)

    async def play(self, session: Callable[[Resident], Awaitable[None]]) -> None:
        """Runs `session` once for each login, until it ends while on the server, or the bot gives up or is stopped.

        The session has the bot to itself. Deaths are its own business.
        """
        connection = self._connection
        while True:
            try:
                await session(self.resident)
            except Disconnected as lost:
                connection.lose(explain(lost))
            except ShardLost as lost:
                if self.hosting.world_lost:
                    raise
                connection.lose_process(str(lost))
            if not (connection.kick and await self._come_back()):
                return

    async def pick_up_spills(self) -> None:
        await self._connection.pick_up_spills()

    async def respawn(self) -> None:
        body = self.resident.body
        if (await body.look()).health <= 0 and not await body.respawn():
            raise Disconnected("the server did not answer the respawn")
        self.hosting.state.deaths.pop(self.name, None)

    def stop(self) -> None:
        """For good: the running call ends, and so does any wait for a login."""
        self._leaving.set()
        if self._connection.joined:
            self.resident.stop()

    async def settle(self) -> None:
        """Stops, and waits until the running call has been recorded."""
        self.stop()
        await self._turns.take(lambda: asyncio.sleep(0))

    @property
    def _absence(self) -> str:
        kick = None if self.stopped else self._connection.kick
        return f"{self.name} is off the server. {kick}" if kick else f"{self.name} has left the server."

    @property
    def _may_recover(self) -> bool:
        return self._reconnects and not (self._gave_up or self._leaving.is_set() or self.hosting.world_lost)

    @property
    def _may_respawn(self) -> bool:
        return self._respawns and not self.resident.body.hardcore

    async def _come_back(self) -> bool:
        kick = self._connection.kick
        final = not self._reconnects or not (self.alive or self._may_respawn)
        self._gave_up = final or kick is None or not await self._connection.reopen(kick)
        if self._gave_up:
            self._end_events()
        elif self.alive and not self._leaving.is_set():
            with contextlib.suppress(ShardLost):  # The connection has noted it.
                await self.pick_up_spills()
        return not self._gave_up

    async def _recover(self) -> None:
        while not self.stopped:
            if self._connection.kick:
                if not (self._may_recover and await self._come_back()):
                    return
            elif self.alive or not self._may_respawn:
                return
            else:
                try:
                    await self.respawn()
                except Disconnected as lost:
                    self._connection.lose(explain(lost))

    def _lost(self) -> None:
        """An idle bot comes back too, or a program that only listens would never hear anything again."""

        async def recover() -> None:
            with contextlib.suppress(BridgeError):  # The next call reports it.
                await self.in_turn(lambda _: asyncio.sleep(0))

        if not self._may_recover:
            self._end_events()
        elif self._fed:
            self._recovery = asyncio.create_task(recover(), context=contextvars.Context())

    def _keep_speech(self, event: news.Event) -> None:
        if isinstance(event, news.Chat) and event.speaker != self.name:
            to, last = self.name if event.whisper else None, self.hosting.state.ledger.count - 1
            heard = entries.Speech(seq=last, tick=event.tick, actor=event.speaker, text=event.text, to=to)
            self.hosting.feed.add(self.name, heard)

    def _end_events(self) -> None:
        if self._fed:
            self.hosting.feed.end(self.name)
