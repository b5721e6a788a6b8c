"""What `mcp` and `console` share: a resident whose calls come from outside, in a scene or on a server."""

import contextlib
import os
import sys
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Self, TextIO

import typer

from colony.cli.mind_options import named_tools
from colony.cli.options import say
from colony.cli.target_options import target_from
from colony.drills.scene import Scene, load_scene
from colony.drills.variation import varied
from colony.errors import BadInput
from colony.servers.layout import Speed
from colony.servers.target import Target
from colony.worlds.options import WorldOptions, check_name, name_in
from node_bridge.server.save_source import SaveSource
from node_bridge.server.switches import Switches
from node_bridge.server.world import Terrain
from primitives.toolset import Toolset

if TYPE_CHECKING:
    from colony.worlds.world import OpenWorld

Name = Annotated[str | None, typer.Option(help="The resident's name.", show_default="Ada, or the scene's first")]


@dataclass(frozen=True)
class Seat:
    name: str
    target: Target
    scene: Scene | None
    speed: Speed
    guest: bool = False
    tools: Toolset = field(default_factory=Toolset.built_in)

    @classmethod
    def from_options(
        cls,
        name: str | None,
        scene: str | None,
        server: str | None,
        seed: int | None,
        port: int,
        version: str | None,
        source: SaveSource | None = None,
        terrain: Terrain | None = None,
        *,
        ask_server: bool = True,
    ) -> Self:
        if scene is not None and (source or terrain):
            option = "--world" if source else "--terrain"
            raise BadInput(f"A scene has land of its own. Leave out {option}, or the scene.")
        if scene is not None and (server is not None or port):
            raise BadInput("A scene has an embedded world of its own. Leave out --server and --port, or the scene.")
        stage = None if scene is None else varied(load_scene(scene), seed or 0)
        name = name_in(stage, name)
        check_name("--name", name)
        target = target_from(
            server, seed or 0 if stage else seed, port, version, source, terrain, ask_server=ask_server
        )
        return cls(name, target, stage, Speed(1) if target.server else Speed())

    @property
    def land(self) -> str:
        """To follow the world's address in a message."""
        target = self.target
        return "" if target.server else f", the embedded world {'' if target.source else 'with '}{target.land}"

    def as_guest(self, guest: bool | None) -> Self:
        """None leaves it to the scene, or else makes a guest of whoever joins a server."""
        if guest is None:
            return replace(self, guest=self.target.server is not None)
        return replace(self, guest=guest, scene=self.scene and self.scene.model_copy(update={"careful": guest}))

    def with_tools(self, files: list[str] | None, commands: Iterable[str]) -> Self:
        """`commands` are the front end's own words, which would hide a tool of the same name."""
        tools = named_tools(files)
        if taken := next((name for name in commands if name in tools), None):
            raise BadInput(
                f"{taken} is a command here, so no tool can have that name. "
                f'Rename it, as in `class {tools[taken].__name__}(Tool, name="my_{taken}")`.'
            )
        return replace(self, tools=tools)

    def tuned(self, speed: Speed | None, switches: Switches) -> Self:
        if self.target.server and (switches.chosen or (speed and speed.stepped)):
            raise BadInput("--speed and --switch are for the embedded world. Leave them out, or leave out --server.")
        scene = self.scene and self.scene.model_copy(update={"switches": self.scene.switches | switches})
        return replace(self, target=replace(self.target, switches=switches), scene=scene, speed=speed or self.speed)

    @contextlib.asynccontextmanager
    async def taken(self) -> AsyncIterator["OpenWorld"]:
        """The world, which the resident has joined. It neither reconnects nor respawns unasked."""
        from colony.worlds.world import opened  # `mcp` answers its client before it loads this.

        options = WorldOptions(
            self.target, self.speed, self.scene, self.guest, tools=self.tools, reconnects=False, respawns=False
        )
        async with opened(options, say) as world:
            if not self.scene:
                await world.add(self.name).join()
                say(f"{self.name} has joined {world.address}{self.land}.")
            yield world


@contextlib.contextmanager
def private_output() -> Iterator[TextIO]:
    """Standard output, for a protocol alone. Whatever else is printed, by Node too, goes to standard error."""
    with os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n") as wire:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        yield wire
