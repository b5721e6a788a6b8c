"""Which Node process holds what.

Stepped, one shard holds the world and every bot. In real time the world has a process of its own, or is somebody
else's, and the bots are spread over shards.
"""

import asyncio
import contextlib
from dataclasses import dataclass
from pathlib import Path

from colony.errors import BadInput
from node_bridge.errors import ShardLost
from node_bridge.process.runtime import Runtime
from node_bridge.process.shard import Shard
from primitives.base.words import quoted

BOTS_PER_SHARD = 50
"""A shard costs as much memory as about fifty bots do, and those in it share their chunks."""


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
    """Starts shards as they are needed. They end with `stack`. One of bots that was lost is started anew."""

    def __init__(self, stack: contextlib.AsyncExitStack, runtime: Runtime, logs: Path, speed: Speed) -> None:
        self._stack, self._runtime, self._logs, self._speed = stack, runtime, logs, speed
        self.shards: dict[str, Shard] = {}
        self._cpu_seconds: dict[Shard, float] = {}
        self._starting = asyncio.Lock()

    async def for_world(self) -> Shard:
        return await self._shard("world")

    async def for_bot(self, number: int) -> Shard:
        return await self._shard("world" if self._speed.stepped else f"bots-{number // BOTS_PER_SHARD + 1}")

    async def pause(self, seconds: float) -> None:
        """On the stepped clock, these are game seconds."""
        await ((await self.for_world()).pause(seconds) if self._speed.stepped else asyncio.sleep(seconds))

    async def cpu_seconds(self) -> float:
        """A lost shard counts with what it had used when it was last asked."""
        for shard in list(self.shards.values()):
            with contextlib.suppress(ShardLost):
                self._cpu_seconds[shard] = await shard.cpu_seconds()
        return sum(self._cpu_seconds.values())

    async def _shard(self, name: str) -> Shard:
        async with self._starting:
            if name not in self.shards or (name != "world" and self.shards[name].lost.done()):
                shard = Shard(
                    self._runtime, self._logs / f"{name}.log", stepped=self._speed.stepped, speed=self._speed.times
                )
                self.shards[name] = await self._stack.enter_async_context(shard)
        return self.shards[name]
