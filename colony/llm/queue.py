"""Our own queue. A call passes when a slot is free, its server is not rate-limiting us, and the budget has room."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable

from colony.errors import NoDecision
from colony.llm.budget import Reservation

_LONGEST_GUESS = 60


class RequestQueue:
    def __init__(self, slots: int, patience: float) -> None:
        """A pause longer than `patience` is not waited out: the residents have to live meanwhile."""
        self._free, self._patience = slots, patience
        self._changed = asyncio.Event()
        self._stopped = False
        self._paused_until: dict[str, float] = {}
        self._pauses: Counter[str] = Counter()
        self._unpaid: dict[str, str] = {}

    async def enter(self, server: str, reserve: Callable[[], Reservation | None]) -> Reservation:
        """Nothing is awaited between taking the slot and returning, so a cancelled caller holds nothing."""
        while True:
            if self._stopped:
                raise NoDecision("stopped", "the run is over")
            if server in self._unpaid:
                raise NoDecision("budget", self._unpaid[server])
            pause = self._pause_left(server)
            if pause > self._patience:
                raise NoDecision("provider_error", f"rate-limited for another {pause:.0f} s")
            if not pause and self._free and (reservation := reserve()):
                self._free -= 1
                return reservation
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause or None):
                    await self._changed.wait()

    def leave(self) -> None:
        self._free += 1
        self.wake()

    def pause(self, server: str, seconds: float | None) -> None:
        """Holds back everybody. Where the server names no time, each pause in a row is twice as long."""
        if not self._pause_left(server):
            self._pauses[server] += 1
        if seconds is None:
            seconds = min(2 ** (self._pauses[server] - 1), _LONGEST_GUESS)
        self._paused_until[server] = time.monotonic() + max(seconds, self._pause_left(server))

    def served(self, server: str) -> None:
        if not self._pause_left(server):
            self._pauses[server] = 0

    def bar(self, server: str, why: str) -> bool:
        """Ends calls to a server whose account is empty, and says whether that is news."""
        news = server not in self._unpaid
        self._unpaid[server] = why
        return news

    def stop(self) -> None:
        self._stopped = True
        self.wake()

    def _pause_left(self, server: str) -> float:
        return max(0.0, self._paused_until.get(server, 0) - time.monotonic())

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
