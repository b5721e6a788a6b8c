"""One bot's login, its news, and the two ways to call on it: a question and a motor job."""

import asyncio
import contextlib
import copy
import os
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self

from node_bridge.bot.boat import Boat
from node_bridge.bot.bow import Bow
from node_bridge.bot.events import EVENT, Chat, DimensionChanged, Event
from node_bridge.bot.history import Exchange
from node_bridge.bot.senses import Senses
from node_bridge.errors import BridgeError
from node_bridge.process.shard import Shard
from node_bridge.types import OVERWORLD, Address, Cell

Auth = Literal["offline", "microsoft"]


class Session:
    senses: Senses
    seed_hash: str
    """Tells one world from another at the same address."""
    hardcore: bool
    spectator: bool
    """Whether it joined as one, as the dead of a hardcore world do."""

    def __init__(self, shard: Shard, name: str) -> None:
        self.name = self._login = name
        self.heeds: Callable[[Chat], bool] = lambda _: True
        """Whose chat reaches the listeners, besides its own."""
        self.guest = False
        """Whether, from its next look on, its senses mark the animals that are penned."""
        self.spared: Callable[[], tuple[frozenset[str], frozenset[str], Mapping[str, int]]]
        self.spared = lambda: (frozenset(), frozenset(), {})
        """The creatures and the items that a rule says to leave alone, and what is a host's, for its senses to mark."""
        self.vet: Callable[[str, Mapping[str, Any]], Awaitable[None]] | None = None
        """Is shown each motor job before it begins, and raises to forbid it."""
        self.dimension = OVERWORLD
        """As of the latest news, which `senses` may not have caught up with."""
        self.just_arrived = False
        """True from a change of dimension until `await_land`."""
        self.doing: str | None = None
        """The motor job under way."""
        self.bow, self.boat = Bow(self._do, self._ask), Boat(self._do, self._ask)
        self._overhearers: list[Callable[[Exchange], None]] = []
        self._spared: set[tuple[Cell, Cell]] = set()
        self._shard = shard
        self._actor = shard.enlist()
        self._listeners: list[Callable[[Event], None]] = []
        shard.listen(name, self._hear)

    @classmethod
    async def join(
        cls,
        shard: Shard,
        name: str,
        server: Address,
        version: str,
        auth: Auth = "offline",
        listener: Callable[[Event], None] = lambda _: None,
    ) -> Self:
        """With a Microsoft account, the body takes the account's name. `listener` hears the news of the login."""
        body = cls(shard, name)
        login = {"name": name, "host": server.host, "port": server.port, "version": version, "auth": auth}
        login["acceptsConduct"] = os.environ.get("COLONY_ACCEPT_CODE_OF_CONDUCT") == "1"
        try:
            with body.listening(listener):
                joined = await shard.call("join", login, actor=body._actor)
            body.senses = Senses.model_validate(joined["senses"])
            body.name, body.hardcore, body.spectator = joined["name"], joined["hardcore"], joined["spectator"]
            body.seed_hash, body.dimension = joined["seed_hash"], body.senses.dimension
        except BaseException:
            await body.leave()
            raise
        return body

    async def leave(self) -> None:
        self._shard.dismiss(self._actor)
        with contextlib.suppress(BridgeError):
            await self._shard.call("leave", {"name": self._login})

    def attended(self) -> contextlib.AbstractContextManager[None]:
        """Within this, the stepped clock waits for this body's next job."""
        return self._shard.attending(self._actor)

    async def hold_for(self, work: asyncio.Future[Any]) -> None:
        """The stepped world, and every bot in it, waits for work that takes wall time."""
        await self._shard.hold_for(work)

    @contextlib.contextmanager
    def listening(self, listener: Callable[[Event], None]) -> Iterator[None]:
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    @contextlib.contextmanager
    def overhearing(self, listener: Callable[[Exchange], None]) -> Iterator[None]:
        """The listener is told of each question and motor job once it is over."""
        self._overhearers.append(listener)
        try:
            yield
        finally:
            self._overhearers.remove(listener)

    def _pass_on(self, exchange: Exchange) -> None:
        for listener in tuple(self._overhearers):
            listener(exchange)

    def _hear(self, raw: dict[str, Any]) -> None:
        event = EVENT.validate_python(raw)
        if isinstance(event, DimensionChanged):
            self.dimension, self.just_arrived = event.entered, True
        if isinstance(event, Chat) and event.speaker != self.name and not self.heeds(event):
            return
        for listener in tuple(self._listeners):
            listener(event)

    def aside(self) -> Self:
        """A twin for questions while this body is at work. They leave its `senses` alone, and nobody overhears them."""
        twin = copy.copy(self)
        twin._overhearers = []
        return twin

    async def pause(self, ticks: int) -> None:
        """Lets that much time pass beside the job under way."""
        await self._shard.pause(ticks / 20)

    async def peek(self, op: str, **args: object) -> Any:
        """A question that is no part of what the body is doing, and that nobody overhears."""
        return await self._shard.call(op, args, bot=self._login)

    async def _ask(self, op: str, **args: object) -> Any:
        answer = await self.peek(op, **args)
        self._pass_on(Exchange(op, args, self.senses, answer))
        return answer

    async def _do(self, op: str, **args: object) -> Any:
        if self.vet:
            await self.vet(op, args)
        self.doing = op
        try:
            result = await self._shard.call(op, args, bot=self._login, actor=self._actor)
        except asyncio.CancelledError:
            self._shard.call("cancel", bot=self._login).add_done_callback(lambda reply: reply.exception())
            self._pass_on(Exchange(op, args, self.senses))
            raise
        finally:
            self.doing = None
        self.senses = Senses.model_validate(result.pop("senses")).under_rules(*self.spared())
        self._pass_on(Exchange(op, args, self.senses, result))
        return result

    def _spare(self, boxes: Sequence[tuple[Cell, Cell]]) -> dict[str, object]:
        """How they differ from those last sent, which js/bot/path/spared.js keeps. The call must follow at once."""
        was, self._spared = self._spared, set(boxes)
        return {"added": list(self._spared - was), "removed": list(was - self._spared)}

    async def _confirmed(self, op: str, **args: object) -> bool:
        return bool((await self._do(op, **args))["confirmed"])
