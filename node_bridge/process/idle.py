"""Calls back once every task of the event loop has gone as far as it can without news from outside."""

import asyncio
from collections.abc import Callable
from weakref import WeakKeyDictionary

# A task that polls with `sleep(0)` would never let the loop rest.
_MOST_TURNS = 200
# One watch a loop, since two would each take the other for work.
_waiting: WeakKeyDictionary[asyncio.AbstractEventLoop, list[Callable[[], None]]] = WeakKeyDictionary()


def when_idle(loop: asyncio.AbstractEventLoop, callback: Callable[[], None]) -> None:
    if loop not in _waiting:
        _waiting[loop] = []
        loop.call_soon(_watch, loop, _MOST_TURNS)
    _waiting[loop].append(callback)


def _watch(loop: asyncio.AbstractEventLoop, turns: int) -> None:
    # asyncio has no public word for this. A loop of another make is given all the turns.
    if turns and getattr(loop, "_ready", True):
        loop.call_soon(_watch, loop, turns - 1)
    else:
        for callback in _waiting.pop(loop):
            callback()
