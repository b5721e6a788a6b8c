"""What `mcp` and `console` share: a resident whose calls come from outside, in a scene or on a server."""

import contextlib
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self, TextIO

import typer

from colony.cli.companion import check_name, target_from
from colony.cli.options import runtime, say
from colony.drills.runner import staged
from colony.drills.scene import Scene, load_scene
from colony.drills.stage import Stage
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.ledger.file import Ledger
from colony.resident.colony_state import ColonyState
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from colony.servers.layout import Layout, Speed
from colony.servers.login import Login
from colony.servers.target import Target, default_folder
from node_bridge.server.switches import Switches
from recipes import load_book

Name = Annotated[str | None, typer.Option(help="The resident's name.", show_default="Ada, or the scene's first")]


@dataclass(frozen=True)
class Seat:
    name: str
    target: Target
    scene: Scene | None
    speed: Speed
    guest: bool = False

    @classmethod
    def from_options(
        cls, name: str | None, scene: str | None, server: str | None, seed: int | None, port: int, version: str | None
    ) -> Self:
        if scene is not None and (server is not None or port):
            raise BadInput("A scene has an embedded world of its own. Leave out --server and --port, or the scene.")
        stage = None if scene is None else varied(load_scene(scene), seed or 0)
        cast = [actor.name for actor in stage.residents] if stage else []
        name = next(iter(cast), "Ada") if name is None else name
        check_name("--name", name)
        if cast and name not in cast:
            raise BadInput(f"The scene has no {name}, only {', '.join(cast)}.")
        target = target_from(server, seed or 0 if stage else seed, port, version)
        return cls(name, target, stage, Speed(1) if target.server else Speed())

    def as_guest(self, guest: bool | None) -> Self:
        """None leaves it to the scene, or else makes a guest of whoever joins a server."""
        if guest is None:
            return replace(self, guest=self.target.server is not None)
        return replace(self, guest=guest, scene=self.scene and self.scene.model_copy(update={"careful": guest}))

    def tuned(self, speed: Speed | None, switches: Switches) -> Self:
        if self.target.server and (switches.chosen or (speed and speed.stepped)):
            raise BadInput("--speed and --switch are for the embedded world. Leave them out, or leave out --server.")
        scene = self.scene and self.scene.model_copy(update={"switches": self.scene.switches | switches})
        return replace(self, target=replace(self.target, switches=switches), scene=scene, speed=speed or self.speed)

    @contextlib.asynccontextmanager
    async def taken(self) -> AsyncIterator[tuple[dict[str, Resident], Stage | None]]:
        """Everybody who has joined, and the scene's stage."""
        async with contextlib.AsyncExitStack() as stack:
            layout = Layout(stack, runtime(), Path(stack.enter_context(tempfile.TemporaryDirectory())), self.speed)
            if self.scene:
                yield await stack.enter_async_context(staged(layout, self.scene, self.target.seed, self.target.version))
            else:
                yield {self.name: await self._join(stack, layout)}, None

    async def _join(self, stack: contextlib.AsyncExitStack, layout: Layout) -> Resident:
        name, target = self.name, self.target
        address, world = await target.open(layout)
        memory = Memory.open(default_folder(), target.key, name, say) if target.server else None
        body = await Login(address, target.version, say).join(await layout.for_bot(0), name)
        stack.push_async_callback(body.leave)
        resident = Resident(body, ColonyState(load_book(target.version), Ledger(), world, careful=self.guest), memory)
        stack.enter_context(resident.present())
        say(f"{name} has joined {address}{f', the embedded world with seed {target.seed}' if world else ''}.")
        return resident


@contextlib.contextmanager
def private_output() -> Iterator[TextIO]:
    """Standard output, for a protocol alone. Whatever else is printed, by Node too, goes to standard error."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n") as wire:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        yield wire
