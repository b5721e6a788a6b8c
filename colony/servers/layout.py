"""Which Node process holds what.

Stepped, one shard holds the world and every bot. In real time the world has a process of its own, or is somebody
else's, and the bots are spread over shards.
"""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from colony.errors import BadInput
from node_bridge.runtime import Runtime
from node_bridge.shard import Shard
from primitives.words import quoted

BOTS_PER_SHARD = 25


@dataclass(frozen=True)
class Speed:
    """Times real time; None for as fast as the machine goes."""

    times: float | None = None

    @property
    def stepped(self) -> bool:
        return self.times != 1

    def __str__(self) -> str:
        return "max" if self.times is None else f"{self.times:g}"


def parse_speed(text: str) -> Speed:
    if text == "max":
        return Speed()
    with contextlib.suppress(ValueError):
        if 1 <= float(text) <= 1000:
            return Speed(float(text))
    raise BadInput(f"The speed is max, or a number from 1 (real time) to 1000, not {quoted(text)}.")


class Layout:
    """Starts shards as they are needed. They end with `stack`."""

    def __init__(self, stack: contextlib.AsyncExitStack, runtime: Runtime, logs: Path, speed: Speed) -> None:
        self._stack, self._runtime, self._logs, self._speed = stack, runtime, logs, speed
        self.shards: dict[str, Shard] = {}

    async def for_world(self) -> Shard:
        return await self._shard("world")

    async def for_bot(self, number: int) -> Shard:
        return await self._shard("world" if self._speed.stepped else f"bots-{number // BOTS_PER_SHARD + 1}")

    async def _shard(self, name: str) -> Shard:
        if name not in self.shards:
            shard = Shard(
                self._runtime, self._logs / f"{name}.log", stepped=self._speed.stepped, speed=self._speed.times
            )
            self.shards[name] = await self._stack.enter_async_context(shard)
        return self.shards[name]
