"""Orders typed at the terminal, or piped in."""

import asyncio
import contextlib
import os
import threading
from collections.abc import Callable

_STDIN = 0


def read_orders(order: Callable[[str], None], ended: Callable[[], None]) -> None:
    """Calls back on the running loop: for each line, and once when the input ends."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        with contextlib.suppress(RuntimeError):  # The event loop has closed: nobody listens any more.
            # Not `sys.stdin`: a thread that holds its lock at exit aborts the interpreter.
            with contextlib.suppress(OSError), os.fdopen(_STDIN, "rb", buffering=0, closefd=False) as lines:
                for line in lines:
                    if text := line.decode("utf-8-sig", "replace").strip():
                        loop.call_soon_threadsafe(order, text)
            loop.call_soon_threadsafe(ended)

    threading.Thread(target=read, name="terminal", daemon=True).start()
