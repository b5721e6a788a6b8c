"""Calls to one bot take turns, and one that is cancelled settles before the next begins."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, TypeVar

from colony.errors import BadInput

T = TypeVar("T")
_inside: ContextVar[asyncio.Task[Any] | None] = ContextVar("inside", default=None)


class Turns:
    """In the order of arrival. `halt` asks the running work to end soon."""

    def __init__(self, halt: Callable[[], None]) -> None:
        self._halt = halt
        self._queue = asyncio.Lock()
        self._running: asyncio.Task[Any] | None = None

    async def take(self, work: Callable[[], Awaitable[T]], first: Callable[[], Awaitable[None]] | None = None) -> T:
        """`first` may take minutes, so a caller who is cancelled during it leaves it running and does not wait."""
        if self._running and not self._running.done() and _inside.get() is self._running:
            raise BadInput("A tool cannot call the bot that is running it, which is busy. Use `ctx.act` there.")
        async with self._queue:
            if self._running and not self._running.done():
                await asyncio.wait([self._running])
            if first:
                await asyncio.shield(self._start(first))
            running = self._start(work)
            try:
                return await asyncio.shield(running)
            except asyncio.CancelledError:
                # Cancelling the work itself would leave a window open, and its outcome unrecorded.
                if not running.done():
                    self._halt()
                    await asyncio.wait([running])
                raise

    def _start(self, work: Callable[[], Awaitable[T]]) -> asyncio.Task[T]:
        async def run() -> T:
            _inside.set(asyncio.current_task())
            return await work()

        self._running = task = asyncio.create_task(run())
        # Its caller may have gone, and asyncio would log an error that nobody collects.
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task
