"""The flat stage on somebody's server. It hangs in the sky, so it fits any terrain and spoils none."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

from colony.drills.scene import Scene
from colony.drills.variation import shifted
from colony.errors import BadInput
from colony.servers.rcon import Rcon
from node_bridge.types import Cell
from primitives.base.words import at, printable

_RAISED = 208
_HALF = 80
"""One layer, 160 by 160, is within the 32768 blocks of one `fill`."""
_FLOOR, _GRASS, _TOP = 32 + _RAISED, 63 + _RAISED, 319
_CHUNK_SECONDS = 60


def _layer(y: int) -> str:
    if y >= _GRASS:
        return "grass_block" if y == _GRASS else "air"
    return "bedrock" if y == _FLOOR else "dirt" if y >= _GRASS - 3 else "stone"


@dataclass(frozen=True)
class Platform:
    """`x` and `z` are a chunk's corner, which becomes the scenes' origin."""

    x: int
    z: int

    @property
    def low(self) -> Cell:
        return self.x - _HALF, _FLOOR, self.z - _HALF

    @property
    def high(self) -> Cell:
        return self.x + _HALF - 1, _TOP, self.z + _HALF - 1

    @property
    def perch(self) -> Cell:
        """A block above the middle, where residents wait while the scene is built under them."""
        return self.x, _TOP - 2, self.z

    def __str__(self) -> str:
        return f"{at(self.low)} to {at(self.high)}"

    def fitted(self, scene: Scene) -> Scene | None:
        """The scene in the platform's coordinates, or None if it reaches beyond it."""
        scene = shifted(scene, self.x, _RAISED, self.z)
        points = [thing.at for thing in scene.entities] + [one.at for one in scene.residents]
        for boxes in (scene.blocks, scene.expect.blocks):
            points += [corner for box in boxes for corner in (box.at, box.to) if corner]
        high = self.high[0] + 1, self.perch[1], self.high[2] + 1
        inside = all(
            least <= n < most for point in points for least, n, most in zip(self.low, point, high, strict=True)
        )
        return scene if inside else None

    @contextlib.asynccontextmanager
    async def raised(self, rcon: Rcon) -> AsyncIterator[None]:
        """Keeps its chunks loaded, and leaves air behind."""
        async with contextlib.AsyncExitStack() as undo:
            for x in range(self.low[0], self.high[0], 16):
                for z in range(self.low[2], self.high[2], 16):
                    await _keep_loaded(rcon, x, z, undo)
            undo.push_async_callback(self._remove, rcon)
            yield

    async def level(self, rcon: Rcon) -> None:
        """Makes it flat and empty, whatever was there."""
        await self._kill(rcon)
        for y in range(_FLOOR, _TOP + 1):
            await self._fill(rcon, y, _layer(y))
        # Creatures leave loot, and what lost its support has dropped as an item.
        await self._kill(rcon)

    async def _remove(self, rcon: Rcon) -> None:
        # Water and sand would fall on the land below, so they go first.
        await self.level(rcon)
        for y in range(_GRASS, _FLOOR - 1, -1):
            await self._fill(rcon, y, "air")

    async def _fill(self, rcon: Rcon, y: int, block: str) -> None:
        command = f"fill {self.low[0]} {y} {self.low[2]} {self.high[0]} {y} {self.high[2]} minecraft:{block}"
        if not (reply := await rcon.run(command)).startswith(("Successfully filled", "No blocks were filled")):
            raise BadInput(f"The stage cannot be built: the server refused `{command}`: {printable(reply)}")

    async def _kill(self, rcon: Rcon) -> None:
        (x, y, z), side = self.low, 2 * _HALF - 1
        await rcon.run(f"kill @e[type=!minecraft:player,x={x},y={y},z={z},dx={side},dy={_TOP - y},dz={side}]")


async def _keep_loaded(rcon: Rcon, x: int, z: int, undo: contextlib.AsyncExitStack) -> None:
    """A chunk that the owner had force-loaded stays so."""
    ours = True

    async def release() -> None:
        if ours:
            await rcon.run(f"forceload remove {x} {z}")

    undo.push_async_callback(release)
    ours = (reply := await rcon.run(f"forceload add {x} {z}")).startswith("Marked")
    if not ours and not reply.startswith("No chunks were marked"):
        raise BadInput(f"The stage cannot be built: the server refused `forceload add {x} {z}`: {printable(reply)}")
    # Paper loads a forced chunk in the background.
    for _ in range(_CHUNK_SECONDS * 10):
        if "not loaded" not in await rcon.run(f"execute if block {x} {_TOP} {z} minecraft:air"):
            return
        await asyncio.sleep(0.1)
    raise BadInput(f"The server did not load the chunk at x = {x}, z = {z} within {_CHUNK_SECONDS} s.")
