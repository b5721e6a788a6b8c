"""One embedded world with plains and mobs, and the two sides that play on it: ours and the baseline.

Both sides play in the same places, by day, on the real clock. Python and every Node process of a side are counted, and
the server for neither. Work that fails is counted apart.
"""

import asyncio
import contextlib
import json
import math
import os
import random
import signal
import sys
import tempfile
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.usage import tree
from colony.ledger.file import Ledger
from colony.resident.bot import Bot
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.resident.resident import Resident
from colony.servers import rcon
from colony.servers.layout import Layout, Speed
from colony.servers.login import Login
from colony.servers.target import Target
from node_bridge.process.environment import node_environment
from node_bridge.process.runtime import Runtime, ensure_runtime
from node_bridge.server.world import World
from node_bridge.types import Cell
from recipes import load_book

SPAWN = (0, 0, 0)
_HEIGHTS = range(160, 30, -1)
_NO_GROUND = ("air", "_leaves", "_log", "short_grass", "tall_grass")


class Plain:
    """A process of `plain_bot`, with the Node that the bridge starts for it."""

    def __init__(
        self, names: tuple[str, ...], process: asyncio.subprocess.Process, answers: asyncio.StreamReader
    ) -> None:
        self.names, self._process, self._answers = names, process, answers

    @property
    def processes(self) -> list[psutil.Process]:
        """Python first."""
        return tree(self._process.pid)

    async def ask(self, method: str, *args: object) -> Any:
        self._process.stdin.write(json.dumps([method, *args]).encode() + b"\n")
        if not (line := await self._answers.readline()):
            raise RuntimeError(f"The baseline's process ended during {method}.")
        return json.loads(line)

    async def end(self) -> None:
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            await self._process.wait()


@dataclass
class Arena:
    runtime: Runtime
    layout: Layout
    world: World
    console: rcon.Rcon
    state: ColonyState
    stack: contextlib.AsyncExitStack
    bots: list[Bot] = field(default_factory=list)
    plains: list[Plain] = field(default_factory=list)

    @property
    def residents(self) -> list[Resident]:
        return [bot.resident for bot in self.bots]

    @property
    def our_processes(self) -> list[psutil.Process]:
        """This Python, the bridge's Node and every shard of bots; not the server."""
        others = {self.world.shard.pid, *(process.pid for plain in self.plains for process in plain.processes)}
        return [process for process in tree() if process.pid not in others]

    async def resident(self, name: str) -> Resident:
        hosting = Hosting(self.layout, Login(self.world.address, self.world.settings.version), self.state)
        bot = Bot(hosting, name, len(self.bots), reconnects=False)
        await bot.join()
        self.bots.append(bot)
        return bot.resident

    async def dismiss_residents(self) -> None:
        while self.bots:
            await self.bots.pop().leave()
        for shard in self.layout.shards.values():
            if shard is not self.world.shard:
                await shard.close()

    async def plain(self, *names: str) -> Plain:
        """With more than one name, the bots share a process."""
        ours, theirs = os.pipe()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.speed.plain_bot", self.runtime.modules, str(theirs)),
            stdin=asyncio.subprocess.PIPE,
            stdout=sys.__stderr__,
            env=node_environment() | {"NODE_BIN": str(self.runtime.node.path)},
            cwd=Path(__file__).parents[2],
            pass_fds=[theirs],
            start_new_session=True,
        )
        os.close(theirs)
        answers = asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(answers)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, os.fdopen(ours))
        self.plains.append(plain := Plain(names, process, answers))
        self.stack.push_async_callback(plain.end)
        address = self.world.address
        await plain.ask("join", names, address.host, address.port, self.world.settings.version)
        return plain

    async def dismiss_plains(self) -> None:
        while self.plains:
            await self.plains.pop().end()

    async def ground(self, chance: random.Random, around: Cell, nearest: float, farthest: float) -> Cell:
        """A cell to stand in, on dry ground and not in a tree, by the server's word."""
        for _ in range(500):
            angle, distance = chance.uniform(0, math.tau), chance.uniform(nearest, farthest)
            x, z = around[0] + round(distance * math.cos(angle)), around[2] + round(distance * math.sin(angle))
            column = await self.world.blocks([(x, y, z) for y in _HEIGHTS])
            top = next((index for index, name in enumerate(column) if not name.endswith(_NO_GROUND)), 0)
            if top > 2 and column[top] in ("grass_block", "sand", "stone") and column[top - 2 : top] == ["air"] * 2:
                return x, _HEIGHTS[top] + 1, z
        raise RuntimeError(f"There is no dry ground around {around}. Choose another seed.")

    async def until_loaded(self, place: Cell) -> None:
        """Until every bot of both sides has the chunks that the server sends last to one in that place."""
        far = 16 * self.world.settings.view_distance
        corners = [(place[0] + dx, place[1], place[2] + dz) for dx in (-far, far) for dz in (-far, far)]
        async with asyncio.timeout(300):
            for corner in corners:
                for resident in self.residents:
                    while not (await resident.body.block(corner)).loaded:
                        await asyncio.sleep(0.2)
                for plain in self.plains:
                    while not await plain.ask("has_loaded", corner):
                        await asyncio.sleep(0.2)

    async def meet(self, place: Cell) -> None:
        """Puts every bot of both sides there."""
        for name in (*(resident.name for resident in self.residents), *(n for p in self.plains for n in p.names)):
            await self.console.run(f"tp {name} {place[0] + 0.5} {place[1]} {place[2] + 0.5}")
        await asyncio.sleep(0.5)
        await self.until_loaded(place)


@contextlib.asynccontextmanager
async def arena(seed: int, *, stepped: bool = False) -> AsyncIterator[Arena]:
    runtime, target = ensure_runtime(print), Target(seed=seed, terrain="plains")
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        layout = Layout(stack, runtime, folder, Speed(None if stepped else 1))
        _, world = await target.open(layout)
        console = await stack.enter_async_context(rcon.connect(world.rcon, world.settings.rcon_password))
        yield Arena(runtime, layout, world, console, ColonyState(load_book(target.version), Ledger(), world), stack)
