"""Windows' counterpart of SIGHUP: the console's window is closed.

Windows calls a handler on a new thread, and ends the process when that returns, or after five seconds. The handlers of
`signal` return at once, and so leave no time to save.
"""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Callable, Iterator
from time import sleep

_CTRL_CLOSE_EVENT = 2
_HOLD_SECONDS = 60

_listeners: list[Callable[[], None]] = []


@contextlib.contextmanager
def on_closed_window(stop: Callable[[], None]) -> Iterator[None]:
    """`stop` is called on another thread. Other systems never call it."""
    _handler()
    _listeners.append(stop)
    try:
        yield
    finally:
        _listeners.remove(stop)


def hear(event: int) -> bool:
    """False leaves the event to the next handler, which is Python's."""
    if event != _CTRL_CLOSE_EVENT or not _listeners:
        return False
    for stop in _listeners.copy():
        stop()
    sleep(_HOLD_SECONDS)  # The main thread ends the process once it has saved.
    return True


@functools.cache
def _handler() -> object:
    """Set once and kept for good: taking a handler away would wait for its call to return."""
    handler = None
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(hear)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler
