"""Starts and stops the embedded world, and hears its own account of what a player did."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

from pydantic import ConfigDict

from node_bridge.process.paths import path_for_node
from node_bridge.process.shard import Shard
from node_bridge.server.save_source import Losses, SaveSource
from node_bridge.server.switches import Switches
from node_bridge.types import OVERWORLD, Address, Cell, Message, Point

Terrain = Literal["natural", "plains", "flat"]


@dataclass(frozen=True)
class WorldSettings:
    """Port 0 takes any free one. `tables` is the folder of the recipe, item, block and mob tables.

    A `saved` world goes on with its own seed and terrain. A `source` takes the terrain's place.
    """

    version: str
    tables: Path
    seed: int = 0
    terrain: Terrain = "natural"
    host: str = "127.0.0.1"
    port: int = 0
    rcon_port: int = 0
    rcon_password: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    view_distance: int = 5
    journal: Path | None = None
    saved: Path | None = None
    switches: Switches = field(default_factory=Switches)
    hardcore: bool = True
    source: SaveSource | None = None


class JournalEntry(Message):
    """One entry of the world's journal. Which fields are set depends on its kind, which may have others too."""

    model_config = ConfigDict(extra="allow")

    kind: str
    tick: int
    player: str | None = None
    item: str | None = None
    count: int = 0
    pos: Cell | None = None
    into: Cell | None = None
    block: str | None = None
    entity: int | None = None
    text: str | None = None


class PlayerState(Message):
    position: Point
    dimension: str = OVERWORLD
    inventory: dict[str, int]
    held: str | None
    worn: tuple[str, ...]
    alive: bool


class Testimony(Message):
    """A player as the world has it now, with the journal's entries about it since a `mark`."""

    mark: int
    tick: int
    player: PlayerState | None
    entries: tuple[JournalEntry, ...]
    whole: bool
    """False if the earliest of the entries have been forgotten."""
    history: tuple[JournalEntry, ...] = ()
    """Of the entity that was asked about, also from before the mark."""


class NearbyMob(Message):
    id: int
    kind: str
    position: Point
    watching: bool
    """It is a monster, and has the player in sight."""


class Vicinity(Message):
    """What surrounds a player. `breathless` is with the eyes in water or in a block."""

    mobs: tuple[NearbyMob, ...]
    burning: bool
    breathless: bool


class BlockDetail(Message):
    fits: bool
    """It has the state that was asked about."""
    items: dict[str, int]


class Writing(Message):
    """A book, or with its two sides as pages, a sign."""

    title: str
    author: str
    pages: tuple[str, ...]


class WorldMoment(Message):
    """When the world was saved, and who had died by then."""

    tick: int
    time: int
    dead: frozenset[str]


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
            "source": settings.source and settings.source.for_node(),
            "hardcore": settings.hardcore,
            "tables": path_for_node(settings.tables),
            "viewDistance": settings.view_distance,
            "realTime": not shard.stepped,
            "journalPath": settings.journal and path_for_node(settings.journal),
            "switches": settings.switches.chosen,
            "savePath": settings.saved and path_for_node(settings.saved),
        }
        started = await shard.call("start_world", options)
        game, rcon = (Address(settings.host, started[port]) for port in ("port", "rcon_port"))
        return cls(shard, replace(settings, seed=started["seed"]), game, rcon)

    async def save(self, path: Path) -> WorldMoment:
        """Atomically. On the stepped clock, all news up to the save has been heard by then, and none from after it."""
        return WorldMoment.model_validate(await self.shard.call("save_world", {"path": path_for_node(path)}))

    async def losses(self) -> tuple[int, Losses]:
        """The tick, and what of the `source` has not come along."""
        found = await self.shard.call("losses")
        return found["tick"], Losses.model_validate(found["losses"])

    async def flip(self, switches: Switches) -> None:
        """Changes the switches that are given, and leaves the others."""
        await self.shard.call("flip", switches.chosen)

    async def command(self, text: str) -> str:
        """As the server's console would run it."""
        return str(await self.shard.call("command", {"text": text}))

    async def stop(self) -> None:
        if not self.shard.lost.done():
            await self.shard.call("stop_world")

    async def blocks(self, cells: Sequence[Cell], dimension: str = OVERWORLD) -> list[str]:
        """Their names, as the world itself has them."""
        return list(await self.shard.call("blocks", {"cells": list(cells), "dimension": dimension}))

    async def block_detail(self, cell: Cell, state: Mapping[str, str], dimension: str) -> BlockDetail:
        question = {"cell": cell, "state": dict(state), "dimension": dimension}
        return BlockDetail.model_validate(await self.shard.call("block_detail", question))

    async def dark_floors(self, centre: Cell, radius: int, height: int, dimension: str = OVERWORLD) -> list[Cell]:
        """Where a monster could spawn at night, in the open space that joins `centre` within a box."""
        box = {"centre": centre, "radius": radius, "height": height, "dimension": dimension}
        return [(x, y, z) for x, y, z in await self.shard.call("dark_floors", box)]

    async def has_played(self, player: str) -> bool:
        """Whether somebody of that name has been on the server, and has left."""
        return bool(await self.shard.call("has_played", {"player": player}))

    async def vicinity(self, player: str, radius: float) -> Vicinity | None:
        """None if the player is not on the server."""
        found = await self.shard.call("vicinity", {"player": player, "radius": radius})
        return None if found is None else Vicinity.model_validate(found)

    async def writings(self, player: str, cell: Cell | None) -> list[Writing]:
        """The books that the player carries, or else what is at that cell of the player's dimension."""
        found = await self.shard.call("writings", {"player": player, "cell": cell})
        return [Writing.model_validate(each) for each in found]

    async def witness(
        self,
        player: str,
        after: int | None = None,
        receivers: Sequence[str] = (),
        *,
        entity: int | None = None,
        everybody: bool = False,
    ) -> Testimony:
        """With the pickups of the `receivers` too, which show whether a gift arrived, or else all of `everybody`."""
        question = {"player": player, "after": after, "receivers": receivers, "entity": entity, "everybody": everybody}
        return Testimony.model_validate(await self.shard.call("witness", question))
