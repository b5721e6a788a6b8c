"""Python's end of one Node process that holds bots, the embedded world, or both."""

import asyncio
import contextlib
import itertools
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from node_bridge.errors import BadSave, BridgeError, Disconnected, SetupError, ShardLost
from node_bridge.process.idle import when_idle
from node_bridge.process.link import link_for
from node_bridge.process.paths import path_for_node
from node_bridge.process.runtime import Runtime

_WATCHDOG_SECONDS = 10
_SILENT_CHECKS = 6
_CANNOT_LISTEN = {"EADDRINUSE": "is in use", "EACCES": "needs privileges", "EADDRNOTAVAIL": "is on no local address"}


class ClockTicket:
    """Somebody whose next step the stepped clock waits for: time passes only while each one waits on a call."""

    def __init__(self) -> None:
        self.calls: set[asyncio.Future[Any]] = set()
        self.attended = 0

    @property
    def waiting(self) -> bool:
        return any(not call.done() for call in self.calls)


class Shard:
    """Use with `async with`. `speed` caps a stepped shard at that many times real time."""

    def __init__(self, runtime: Runtime, log: Path, *, stepped: bool, speed: float | None = None) -> None:
        self._runtime, self._log = runtime, log.absolute()
        self._options = {
            "log": path_for_node(log),
            "modules": path_for_node(runtime.modules),
            "stepped": stepped,
            "speed": speed,
        }
        self._ids = itertools.count(1)
        self._pending: dict[int, asyncio.Future[Any]] = {}
        self._calls: list[dict[str, Any]] = []
        self._actors: list[ClockTicket] = []
        self._listeners: dict[str, Callable[[dict[str, Any]], None]] = {}
        self._held: list[tuple[asyncio.Future[Any], asyncio.Future[None]]] = []
        self._seen = self._silent_checks = 0
        self._flush_due = self._running = False
        self.stepped = stepped
        self.pid = 0

    async def __aenter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        self.lost: asyncio.Future[str] = self._loop.create_future()
        self._link = link_for(self._runtime.node)
        self._number = self._link.open(self._hand_over)
        self._link.send(self._number, "start", self._options)
        self._watchdog = self._loop.call_later(_WATCHDOG_SECONDS, self._check_pulse)
        try:
            self.pid = await self.call("pid")
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        await self.close()

    async def close(self) -> None:
        self._watchdog.cancel()
        self._link.send(self._number, "kill")
        await asyncio.wait([self.lost], timeout=5)
        self._link.close(self._number)

    async def cpu_seconds(self) -> float:
        return float(await self.call("cpu_seconds"))

    async def pause(self, seconds: float) -> None:
        """By this shard's clock, which runs meanwhile even if nobody else waits on it."""
        actor = self.enlist()
        try:
            await self.call("pause", {"ms": 1000 * seconds}, actor=actor)
        finally:
            self.dismiss(actor)

    def listen(self, bot: str, listener: Callable[[dict[str, Any]], None]) -> None:
        self._listeners[bot] = listener

    def enlist(self) -> ClockTicket:
        self._actors.append(actor := ClockTicket())
        return actor

    def dismiss(self, actor: ClockTicket) -> None:
        self._actors = [other for other in self._actors if other is not actor]
        self._flush_soon()

    @contextlib.contextmanager
    def attending(self, actor: ClockTicket) -> Iterator[None]:
        """Within this, the stepped clock stands still whenever the actor is not waiting on a call."""
        actor.attended += 1
        self._flush_soon()
        try:
            yield
        finally:
            actor.attended -= 1
            self._flush_soon()

    async def hold_for(self, work: asyncio.Future[Any]) -> None:
        """Waits for work that takes wall time, in such a way that on the stepped clock it cannot matter how much.

        Nobody's calls are sent until all such work is done. Then those who waited go on, in the order in which they
        came. So the work itself must not call the shard.
        """
        if not self.stepped:
            await asyncio.wait([work])
            return
        self._held.append((work, turn := self._loop.create_future()))
        for future in (work, turn):
            future.add_done_callback(lambda _: self._flush_soon())
        self._flush_soon()
        await turn

    def call(self, op: str, args: object = None, *, bot: str | None = None, actor: ClockTicket | None = None) -> Any:
        """Sends a call and gives the future of its result. Only an actor's calls let stepped time pass."""
        future: asyncio.Future[Any] = self._loop.create_future()
        if self.lost.done():
            future.set_exception(ShardLost(self.lost.result()))
            return future
        number = next(self._ids)
        self._pending[number] = future
        self._calls.append({"id": number, "op": op, "args": args or {}} | ({"bot": bot} if bot else {}))
        if actor is not None:
            actor.calls.add(future)
            future.add_done_callback(actor.calls.discard)
        self._flush_soon()
        return future

    def _flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            # Python and a stepped shard take turns: with a batch sent sooner, its reply would race the tasks here.
            when_idle(self._loop, self._flush)

    def _flush(self) -> None:
        self._flush_due = False
        self._held = [(work, turn) for work, turn in self._held if not turn.done()]
        if self._held:
            if all(work.done() for work, _ in self._held):
                for _, turn in self._held:
                    turn.set_result(None)
            return
        go = self.stepped and self._may_tick()
        if self._calls or go or self._running:
            self._link.send(self._number, "post", {"calls": self._calls, "seen": self._seen, "go": go})
        self._calls, self._running = [], go

    def _may_tick(self) -> bool:
        owed = any(actor.attended and not actor.waiting for actor in self._actors)
        return not owed and any(actor.waiting for actor in self._actors)

    def _hand_over(self, mail: str) -> None:
        with contextlib.suppress(RuntimeError):  # The event loop has closed: nobody waits any more.
            self._loop.call_soon_threadsafe(self._receive, mail)

    def _receive(self, mail: str) -> None:
        batch = json.loads(mail)
        self._silent_checks = 0
        if "exited" in batch:
            self._lose(batch["exited"])
            return
        self._seen, self._running = batch["number"], False
        for message in batch["messages"]:
            if "event" in message:
                self._tell(message["bot"], message["event"])
            elif (future := self._pending.pop(message.get("id"), None)) and not future.done():
                if "error" in message:
                    future.set_exception(_error(message["error"]))
                else:
                    future.set_result(message["result"])
        self._flush_soon()

    def _tell(self, bot: str, event: dict[str, Any]) -> None:
        try:
            self._listeners[bot](event)
        except Exception as error:  # The rest of the batch holds replies that others wait for.
            self._loop.call_exception_handler({"message": f"News for {bot} was lost", "exception": error})

    def _check_pulse(self) -> None:
        # Deadlines are in game ticks, so a process that hangs would never reach one.
        self._silent_checks = self._silent_checks + 1 if self._pending and not self._held else 0
        if self._silent_checks > _SILENT_CHECKS:
            self._lose(f"no answer for {_SILENT_CHECKS * _WATCHDOG_SECONDS} s")
            self._link.send(self._number, "kill")
        else:
            if self._silent_checks > 1 and self.stepped and not self._running:
                # A world that waits for a slow mind has nothing to say, so it is asked. A busy one is not, since a call
                # timed by the wall would make two runs differ.
                self.call("pid").add_done_callback(lambda reply: reply.exception())
            self._watchdog = self._loop.call_later(_WATCHDOG_SECONDS, self._check_pulse)

    def _lose(self, how: str) -> None:
        if self.lost.done():
            return
        reason = f"A Node process was lost ({how}){self._last_words()}."
        self.lost.set_result(reason)
        for future in self._pending.values():
            if not future.done():
                future.set_exception(ShardLost(reason))
        self._pending.clear()

    def _last_words(self) -> str:
        with contextlib.suppress(OSError):
            if errors := re.findall(r"^\w*Error.*", self._log.read_text(errors="replace")[-8000:], re.MULTILINE):
                return f"; its log {self._log} ends with {errors[-1][:200]}"
        return ""


def _error(error: dict[str, Any]) -> BridgeError:
    code, message = error["code"], error["message"]
    if code == "DISCONNECTED":
        return Disconnected(message)
    if code in _CANNOT_LISTEN:
        return SetupError(f"Port {error['port']} {_CANNOT_LISTEN[code]}. Choose another.")
    if code == "BAD_SAVE":
        return BadSave(message)
    if code == "MODULE_NOT_FOUND":
        return SetupError(f"The npm packages are broken ({message.splitlines()[0]}). Run `colony doctor --repair`.")
    return BridgeError(message)
