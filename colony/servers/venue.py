"""Where a lone resident plays: somebody's server, or else an embedded world started for it."""

from dataclasses import dataclass
from pathlib import Path

from colony.run import MC_VERSION
from colony.servers.layout import Layout
from colony.servers.remote import check_reachable
from node_bridge.body import Address
from node_bridge.world import World, WorldSettings
from recipes import tables_path


@dataclass(frozen=True)
class Venue:
    server: Address | None
    seed: int = 0
    port: int = 0

    @property
    def key(self) -> str:
        """What memories of it are filed under."""
        return str(self.server or f"embedded-{self.seed}")

    async def check(self) -> None:
        if self.server:
            await check_reachable(self.server)

    async def open(self, layout: Layout, journal: Path | None = None) -> tuple[Address, World | None]:
        if self.server:
            return self.server, None
        settings = WorldSettings(MC_VERSION, tables_path(MC_VERSION), self.seed, port=self.port, journal=journal)
        world = await World.start(await layout.for_world(), settings)
        return world.address, world
