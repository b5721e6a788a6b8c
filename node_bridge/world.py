"""Starts and stops the embedded world, and hears its own account of what a player did."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from node_bridge.body import Address
from node_bridge.senses import Cell, Message, Point
from node_bridge.shard import Shard


@dataclass(frozen=True)
class WorldSettings:
    """Port 0 takes any free one. `tables` is the folder of the recipe, item, block and mob tables."""

    version: str
    tables: Path
    seed: int = 0
    terrain: Literal["natural", "flat"] = "natural"
    host: str = "127.0.0.1"
    port: int = 0
    rcon_port: int = 0
    rcon_password: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    view_distance: int = 5
    journal: Path | None = None


class Deed(Message):
    """One entry of the world's journal. Which fields are set depends on its kind."""

    kind: str
    tick: int
    player: str
    item: str | None = None
    count: int = 0
    pos: Cell | None = None
    block: str | None = None
    entity: int | None = None
    text: str | None = None


class PlayerState(Message):
    position: Point
    inventory: dict[str, int]
    held: str | None
    worn: tuple[str, ...]


class Testimony(Message):
    """A player as the world has it now, with the journal's entries about it, and all pickups, since a `mark`."""

    mark: int
    player: PlayerState | None
    entries: tuple[Deed, ...]


@dataclass(frozen=True)
class World:
    shard: Shard
    settings: WorldSettings
    address: Address
    rcon: Address

    @classmethod
    async def start(cls, shard: Shard, settings: WorldSettings) -> Self:
        options = {
            "host": settings.host,
            "port": settings.port,
            "rconPort": settings.rcon_port,
            "rconPassword": settings.rcon_password,
            "version": settings.version,
            "seed": settings.seed,
            "terrain": settings.terrain,
            "tables": str(settings.tables),
            "viewDistance": settings.view_distance,
            "journalPath": settings.journal and str(settings.journal.absolute()),
        }
        ports = await shard.call("start_world", options)
        return cls(shard, settings, Address(settings.host, ports["port"]), Address(settings.host, ports["rcon_port"]))

    async def stop(self) -> None:
        if not self.shard.lost.done():
            await self.shard.call("stop_world")

    async def witness(self, player: str, after: int | None = None) -> Testimony:
        return Testimony.model_validate(await self.shard.call("witness", {"player": player, "after": after}))
