"""Lines from a pipe or a file."""

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator

from colony.frontends.console.session import ConsoleSession
from colony.frontends.standard_input import input_lines


async def piped_lines(session: ConsoleSession) -> AsyncIterator[str]:
    """Until the input ends, or Ctrl-C comes between calls."""
    loop, wanted = asyncio.get_running_loop(), threading.Semaphore(0)
    arrived: asyncio.Queue[str | None] = asyncio.Queue()
    session.on_idle_interrupt = lambda: arrived.put_nowait(None)

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The event loop has closed: nobody listens any more.
            for line in input_lines():
                loop.call_soon_threadsafe(arrived.put_nowait, line)
                wanted.acquire()
            loop.call_soon_threadsafe(arrived.put_nowait, None)

    threading.Thread(target=read, name="console", daemon=True).start()
    while (line := await arrived.get()) is not None:
        if line.strip():
            yield line
        wanted.release()
