"""The scenario file's tables for the world, what stands and lives in it, and the server."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from colony.errors import parsed_by
from colony.scenario.optional import optional
from colony.scenario.tables import Mob, TeamName
from colony.servers.block_tables import Blocks, Position
from colony.servers.commands import stacks_of
from colony.servers.layout import parse_speed
from colony.servers.minecraft_save import parse_spawn
from colony.servers.remote import parse_address
from colony.servers.versions import parse_version
from node_bridge.server.switches import Switches
from node_bridge.server.world import Terrain
from primitives.base.toml_files import Table

CHEST_SLOTS = 27
Difficulty = Literal["peaceful", "easy", "normal", "hard"]


class Scenery(Blocks):
    known: bool = False
    """A chest that is the colony's, with contents that everybody knows."""
    team: TeamName | None = optional()
    """The only team that knows it."""

    @model_validator(mode="after")
    def _check_container(self) -> Self:
        if self.known and not self.block.startswith("chest"):
            raise ValueError("only a chest can be `known`")
        if self.team and not self.known:
            raise ValueError("`team` says whose a chest is, so it goes with `known = true`")
        if self.to and (self.known or self.contents or self.furnace_slots):
            raise ValueError("a chest or furnace that is known or filled is one block, so leave out `to`")
        if len(stacks_of(self.contents)) > CHEST_SLOTS:
            raise ValueError(f"the contents take more than {CHEST_SLOTS} slots")
        return self


class Creatures(Table):
    """They never despawn."""

    kind: Mob
    at: Position
    count: int = Field(1, ge=1, le=20)
    """Vanilla crushes more than 24 on one spot."""
    baby: bool = False


class WorldChoice(Table):
    mc_version: Annotated[str, parsed_by(parse_version)] | None = None
    seed: int | None = Field(None, ge=-(2**31), lt=2**31)
    terrain: Terrain = "natural"
    save: str | None = optional(min_length=1)
    """The path of a Minecraft save, in place of the terrain."""
    spawn: Annotated[str, parsed_by(parse_spawn)] | None = optional()
    barren: bool = False
    time: int | None = Field(None, ge=0, lt=24000)
    speed: Annotated[str, BeforeValidator(str), parsed_by(parse_speed)] | None = None
    port: int = Field(0, ge=0, le=65535)
    switches: Switches = Switches()
    difficulty: Difficulty | None = optional()


class ServerChoice(Table):
    address: Annotated[str, parsed_by(parse_address)] | None = None
    """Or "lan", for the world that is open to LAN, or "vanilla", for one that is started for the run."""
    folder: str | None = None
    """Where that one lives, if not in the run's folder."""
    rcon: Annotated[str, parsed_by(parse_address)] | None = None

    @property
    def managed(self) -> bool:
        return self.address == "vanilla"
