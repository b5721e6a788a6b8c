"""Lines from a pipe or a file."""

import asyncio
import contextlib
import os
import threading
from collections.abc import AsyncIterator, Iterator

from colony.console.session import Session

LONGEST_LINE = 16384
_STDIN = 0


async def piped_lines(session: Session) -> AsyncIterator[str]:
    """Until the input ends, or Ctrl-C comes between calls. A line that is too long is cut just past the limit."""
    loop, wanted = asyncio.get_running_loop(), threading.Semaphore(0)
    arrived: asyncio.Queue[str | None] = asyncio.Queue()
    session.on_idle_interrupt = lambda: arrived.put_nowait(None)

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The event loop has closed: nobody listens any more.
            for line in _lines():
                loop.call_soon_threadsafe(arrived.put_nowait, line.decode("utf-8-sig", "replace"))
                wanted.acquire()
            loop.call_soon_threadsafe(arrived.put_nowait, None)

    threading.Thread(target=read, name="console", daemon=True).start()
    while (line := await arrived.get()) is not None:
        if line.strip():
            yield line
        wanted.release()


def _lines() -> Iterator[bytes]:
    # Not `sys.stdin`: a thread that holds its lock at exit aborts the interpreter.
    begun, most = b"", 4 * LONGEST_LINE + 4
    with contextlib.suppress(OSError):
        while chunk := os.read(_STDIN, 65536):
            *whole, begun = (begun + chunk).split(b"\n")
            yield from whole
            begun = begun[:most]
    yield begun
