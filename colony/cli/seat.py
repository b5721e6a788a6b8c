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

from colony.cli.companion import check_name, venue_from
from colony.cli.options import runtime, say
from colony.commons import Commons
from colony.drills.runner import staged
from colony.drills.scene import Scene, load_scene
from colony.drills.stage import Stage
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.ledger.file import Ledger
from colony.memory import Memory, default_folder
from colony.resident import Resident
from colony.servers.gate import Gate
from colony.servers.layout import Layout, Speed
from colony.servers.venue import Venue
from node_bridge.switches import Switches
from recipes import load_book

Name = Annotated[str | None, typer.Option(help="The resident's name.", show_default="Ada, or the scene's first")]


@dataclass(frozen=True)
class Seat:
    name: str
    venue: Venue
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
        venue = venue_from(server, seed or 0 if stage else seed, port, version)
        return cls(name, venue, stage, Speed(1) if venue.server else Speed())

    def as_guest(self, guest: bool | None) -> Self:
        """None leaves it to the scene, or else makes a guest of whoever joins a server."""
        if guest is None:
            return replace(self, guest=self.venue.server is not None)
        return replace(self, guest=guest, scene=self.scene and self.scene.model_copy(update={"careful": guest}))

    def tuned(self, speed: Speed | None, switches: Switches) -> Self:
        if self.venue.server and (switches.chosen or (speed and speed.stepped)):
            raise BadInput("--speed and --switch are for the embedded world. Leave them out, or leave out --server.")
        scene = self.scene and self.scene.model_copy(update={"switches": self.scene.switches | switches})
        return replace(self, venue=replace(self.venue, switches=switches), scene=scene, speed=speed or self.speed)

    @contextlib.asynccontextmanager
    async def taken(self) -> AsyncIterator[tuple[dict[str, Resident], Stage | None]]:
        """Everybody who has joined, and the scene's stage."""
        async with contextlib.AsyncExitStack() as stack:
            layout = Layout(stack, runtime(), Path(stack.enter_context(tempfile.TemporaryDirectory())), self.speed)
            if self.scene:
                yield await stack.enter_async_context(staged(layout, self.scene, self.venue.seed, self.venue.version))
            else:
                yield {self.name: await self._join(stack, layout)}, None

    async def _join(self, stack: contextlib.AsyncExitStack, layout: Layout) -> Resident:
        name, venue = self.name, self.venue
        address, world = await venue.open(layout)
        memory = Memory.open(default_folder(), venue.key, name, say) if venue.server else None
        body = await Gate(address, venue.version, say).join(await layout.for_bot(0), name)
        stack.push_async_callback(body.leave)
        resident = Resident(body, Commons(load_book(venue.version), Ledger(), world, careful=self.guest), memory)
        stack.enter_context(resident.present())
        say(f"{name} has joined {address}{f', the embedded world with seed {venue.seed}' if world else ''}.")
        return resident


@contextlib.contextmanager
def private_output() -> Iterator[TextIO]:
    """Standard output, for a protocol alone. Whatever else is printed, by Node too, goes to standard error."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n") as wire:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        yield wire
