"""The owner's process, and the ways that they walk at the base."""

import asyncio
import itertools
import json
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.hour.base import DOOR
from node_bridge.server.world import World
from node_bridge.types import Cell

NAME = "Sam"
YARD: Cell = (0, 64, 0)
WAYS: dict[str, Sequence[Cell]] = {
    "yard": (),
    "house": ((4, 64, 0), (8, 64, 0), (12, 64, 1)),
    "roof": ((3, 64, 3), (5, 64, 3), (7, 68, 3), (11, 68, 0)),
    "field": ((-4, 64, -1), (-4, 64, -7)),
    "pens": ((-3, 64, 4),),
    "rock": ((3, 64, -9), (22, 64, -20)),
    "meadow": ((2, 64, -14), (0, 64, -55)),
}
"""Each from the yard, in straight legs."""


class Owner:
    def __init__(self, process: asyncio.subprocess.Process, world: World, hear: Callable[[str, float], None]) -> None:
        self._process, self._world, self._hear = process, world, hear
        self.joined = asyncio.get_running_loop().create_future()
        self._waiting: dict[int, asyncio.Future[dict[str, Any]]] = {0: self.joined}
        self._ids = itertools.count(1)
        self.place = "yard"
        self.stumbles = 0
        """How often they got stuck, and were moved on by a command."""

    async def listen(self) -> None:
        """Until they are off the server."""
        assert self._process.stdout
        async for line in self._process.stdout:
            news = json.loads(line) if line.startswith(b'{"') else {}
            if "heard" in news:
                self._hear(news["heard"], news["at"])
            elif "id" in news and not (waiting := self._waiting.pop(news["id"])).done():
                waiting.set_result(news)

    async def do(self, deed: str, **request: object) -> dict[str, Any]:
        """Gives when it was done by the client's clock, `at`, and any `error`."""
        assert self._process.stdin
        done = self._waiting[number := next(self._ids)] = asyncio.get_running_loop().create_future()
        self._process.stdin.write(json.dumps({"id": number, "deed": deed, **request}).encode() + b"\n")
        return await done

    async def go(self, place: str, *, sprint: bool = False) -> None:
        if place == self.place:
            return
        way = [*reversed(WAYS[self.place]), YARD, *WAYS[place]]
        for here, there in itertools.pairwise(way):
            by_door = {here, there} == set(WAYS["house"][:2])
            if by_door:
                await self.do("door", cell=DOOR, open=True)
            if "error" in await self.do("walk", cell=there, sprint=sprint):
                self.stumbles += 1
                await self._world.command("tp {} {} {} {}".format(NAME, *there))
            if by_door:
                await self.do("door", cell=DOOR, open=False)
        self.place = place
