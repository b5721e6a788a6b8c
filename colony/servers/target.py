"""Where residents play: somebody's server, or else an embedded world started for them."""

import hashlib
import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from platformdirs import user_data_path

from colony.errors import BadInput
from colony.servers.lan import LanAddress
from colony.servers.layout import Layout
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.errors import BadSave
from node_bridge.server.save_source import SaveSource
from node_bridge.server.switches import Switches
from node_bridge.server.world import Terrain, World, WorldSettings
from node_bridge.types import Address
from primitives.base.words import printable
from recipes import tables_path


@dataclass(frozen=True)
class Target:
    """`seed`, `port`, `terrain` and `switches` are for the embedded world."""

    server: Address | None = None
    seed: int = 0
    port: int = 0
    terrain: Terrain = "natural"
    version: str = DEFAULT_VERSION
    switches: Switches = field(default_factory=Switches)
    home: Path | None = None
    """The folder of a `server` that was started for the run."""
    source: SaveSource | None = None
    """A Minecraft save, in place of the `terrain`."""
    hardcore: bool = True

    @property
    def land(self) -> str:
        """Of the embedded world, for a message."""
        return f"from {printable(str(self.source.path))}" if self.source else f"seed {self.seed}"

    @property
    def key(self) -> str:
        """What memories of it are filed under."""
        if self.source:
            return f"save-{hashlib.sha256(os.fsencode(self.source.path)).hexdigest()[:12]}"
        if isinstance(self.server, LanAddress):
            return f"lan-{self.server.host}"
        # Memories of format 1 name no terrain, and are of the plains.
        terrain = "" if self.terrain == "plains" else f"{self.terrain}-"
        return str(self.server or f"embedded-{terrain}{self.seed}")

    def memories(self, run: Path) -> tuple[Path, str]:
        """The folder and the name under which a run's residents remember it. Memories stay with their world."""
        if self.home:
            return self.home / "memory", "vanilla"
        return (default_folder(), self.key) if self.server else (run / "memory", "embedded")

    async def open(
        self, layout: Layout, folder: Path | None = None, saved: Path | None = None
    ) -> tuple[Address, World | None]:
        """The embedded world keeps its journal in `folder`, and goes on from the `saved` file."""
        if self.server:
            return self.server, None
        journal = folder and folder / "journal.jsonl"
        settings = WorldSettings(
            self.version,
            tables_path(self.version),
            self.seed,
            self.terrain,
            port=self.port,
            journal=journal,
            saved=saved,
            source=self.source,
            hardcore=self.hardcore,
        )
        try:
            world = await World.start(await layout.for_world(), replace(settings, switches=self.switches))
        except BadSave as error:
            raise BadInput(str(error)) from None
        return world.address, world


def default_folder() -> Path:
    return Path(os.environ.get("COLONY_DATA_DIR") or user_data_path("colony-bridge")) / "memory"
