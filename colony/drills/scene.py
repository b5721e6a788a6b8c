"""The scene file: a stage, residents, their steps, and what the server must say afterwards."""

import math
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator
from rapidfuzz import process

from colony.drills.stacks import SignText, StagedStack
from colony.errors import BadInput, parsed_by
from colony.scenario.life import LifeChoice
from colony.scenario.tables import Aid
from colony.servers.block_tables import (
    BlockPosition,
    Blocks,
    ExpectedBlock,
    Item,
    Items,
    OneStack,
    PlayerName,
    Position,
    exact_name,
)
from colony.servers.versions import parse_version
from node_bridge.bot.senses import OFF_HAND_GEAR
from node_bridge.bot.traders import PROFESSIONS
from node_bridge.server.switches import Switches
from node_bridge.types import OVERWORLD, Point
from primitives.base.outcome import Code, Fault, Status
from primitives.base.toml_files import Table, read_toml
from primitives.base.words import listed, quoted
from primitives.shared.sites import Site
from recipes import COLOURS
from recipes.book import book_with

BUILT_IN = Path(__file__).parent / "scenes"
_MOUNTS = ("horse", "donkey", "mule", "skeleton_horse", "zombie_horse", "camel", "nautilus")
TAMEABLE = ("wolf", "cat", "parrot", "fox", "ocelot", "llama", "trader_llama", *_MOUNTS)
SADDLEABLE = ("pig", "strider", *_MOUNTS)


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else value


EntityKind = Annotated[str, AfterValidator(lambda kind: kind if kind == "item" else exact_name("mob", kind))]

DimensionName = Literal["overworld", "the_nether"]


class StagedBlocks(Blocks):
    dimension: DimensionName = "overworld"
    stacks: list[StagedStack] = Field(default_factory=list, max_length=27)
    text: SignText = Field(default_factory=list)

    @model_validator(mode="after")
    def _check_writing(self) -> Self:
        if self.stacks and not self.block.startswith(("chest", "barrel")):
            raise ValueError("only a chest or a barrel has stacks")
        if self.text and not self.block.partition("[")[0].endswith("_sign"):
            raise ValueError("only a sign has text")
        return self


class StagedExpectation(ExpectedBlock):
    stacks: list[StagedStack] = Field(default_factory=list)
    dimension: DimensionName = "overworld"


class StagedOffer(Table):
    price: Annotated[dict[Item, Annotated[int, Field(ge=1, le=64)]], Field(min_length=1, max_length=2)]
    goods: Annotated[OneStack, Field(min_length=1)]
    left: int = Field(12, ge=0, le=999)
    demand: int = Field(0, ge=0, le=999)
    """Each point raises the first price by a twentieth."""


class Entity(Table):
    kind: EntityKind
    at: Position
    dimension: DimensionName = "overworld"
    item: Item | None = None
    count: int = Field(1, ge=1, le=64)
    colour: str | None = None
    baby: bool = False
    sheared: bool = False
    still: bool = False
    tamed: bool = False
    name: Annotated[str, Field(min_length=1, max_length=50, pattern=r"^[^\x00-\x1f\x7f]*$")] | None = None
    leashed: bool = False
    saddled: bool = False
    profession: str | None = None
    offers: list[StagedOffer] = Field(default_factory=list, max_length=8)
    asleep: bool = False
    pickup_delay: int = Field(0, ge=0, le=32767)
    motion: Point | None = None
    claimed_by: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.kind == "item") != (self.item is not None):
            raise ValueError('kind = "item" and `item` go together')
        if self.colour not in (None, *COLOURS):
            raise ValueError(f"a colour is one of {listed(COLOURS, 'or')}")
        if self.tamed and self.kind not in TAMEABLE:
            raise ValueError(f"only a {listed(TAMEABLE, 'or')} can be tamed")
        if self.saddled and self.kind not in SADDLEABLE:
            raise ValueError(f"only a {listed(SADDLEABLE, 'or')} can be saddled")
        if self.profession not in (None, *PROFESSIONS):
            raise ValueError(f"a profession is one of {listed(PROFESSIONS, 'or')}")
        if (self.profession or self.asleep) and self.kind != "villager":
            raise ValueError("only a villager has a profession, or sleeps")
        if self.offers and not self.profession and self.kind != "wandering_trader":
            raise ValueError("only a villager with a profession or a wandering_trader has offers")
        if self.item and (self.name or self.leashed):
            raise ValueError("only a mob can be named or leashed")
        return self


class Actor(Table):
    name: PlayerName
    at: Position
    dimension: DimensionName = "overworld"
    looks_at: Position | None = None
    """Left out, it looks south and level."""
    inventory: Items = Field(default_factory=dict)
    stacks: list[StagedStack] = Field(default_factory=list)
    worn: list[Item] = Field(default_factory=list)
    wear: dict[Item, Annotated[int, Field(ge=0, le=2031)]] = Field(default_factory=dict)
    food: int = Field(20, ge=0, le=20)
    health: float = Field(20, gt=0, le=20)
    game_mode: Literal["survival", "creative", "adventure", "spectator"] = "survival"
    places: dict[str, BlockPosition] = Field(default_factory=dict)
    visited: list[BlockPosition] = Field(default_factory=list)
    claims: list[BlockPosition] = Field(default_factory=list)
    born_here: bool = False
    """It knows of the colony's buildings, chests and blueprints only what it sees, hears or reads."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        known = {item: book_with(item).items[item] for item in (*self.inventory, *self.worn)}
        slots = sum(math.ceil(count / known[item].stack) for item, count in self.inventory.items())
        if slots + sum(not stack.worn for stack in self.stacks) > 36:
            raise ValueError(f"{self.name}'s inventory takes more than 36 slots")
        parts = ["off hand" if item in OFF_HAND_GEAR else known[item].wear for item in self.worn]
        if None in parts or len(set(parts)) < len(parts):
            raise ValueError("`worn` takes armour, one piece for each part of the body, and a shield")
        if odd := next((i for i in self.wear if not self.inventory.get(i) or known[i].stack > 1), None):
            raise ValueError(f"`wear` is for tools in the inventory, which {odd} is not")
        return self


class KnownSite(Site, Table):
    model_config = ConfigDict(frozen=False)


class KnownChest(Table):
    """As it was when last opened, which need not be as it is."""

    at: BlockPosition
    contents: Items = Field(default_factory=dict)
    free_slots: int = Field(27, ge=0, le=54)


class Known(Table):
    """What the colony knows before the first step."""

    dimension: DimensionName = "overworld"
    """Of all this, and of the residents' `places`."""
    sites: list[KnownSite] = Field(default_factory=list)
    placed: list[BlockPosition] = Field(default_factory=list)
    dug: list[BlockPosition] = Field(default_factory=list)
    chests: list[KnownChest] = Field(default_factory=list)


class Expectation(Table):
    status: Annotated[list[Status], BeforeValidator(_one_or_many)] | None = None
    code: Annotated[list[Code], BeforeValidator(_one_or_many)] | None = None
    fault: Fault | None = None
    says: Annotated[list[str], BeforeValidator(_one_or_many)] = Field(default_factory=list)
    next_step: str | None = None
    within_ticks: int | None = Field(None, ge=0)


class Step(Table):
    who: str
    tool: str
    args: dict[str, Any] = Field(default_factory=dict)
    together: bool = False
    expect: Expectation = Expectation()


class ExpectedEntities(Table):
    """How many of a kind are alive on the stage."""

    kind: EntityKind
    count: int = Field(1, ge=0)


class Aftermath(Table):
    alive: list[str] = Field(default_factory=list)
    dead: list[str] = Field(default_factory=list)
    inventory: dict[str, Items] = Field(default_factory=dict)
    stacks: dict[str, list[StagedStack]] = Field(default_factory=dict)
    dimensions: dict[str, DimensionName] = Field(default_factory=dict)
    blocks: list[StagedExpectation] = Field(default_factory=list)
    entities: list[ExpectedEntities] = Field(default_factory=list)


class Scene(Table):
    version: Literal[1] = 1
    name: Annotated[str, Field(min_length=1, max_length=100)]
    mc_version: Annotated[str, parsed_by(parse_version)] | None = None
    time: int = Field(1000, ge=0, le=2**31 - 1)
    reflexes: bool = True
    careful: bool = False
    invited: bool = True
    pvp: bool = False
    vary: bool = False
    switches: Switches = Switches()
    blocks: list[StagedBlocks] = Field(default_factory=list)
    entities: list[Entity] = Field(default_factory=list, max_length=500)
    residents: list[Actor] = Field(min_length=1, max_length=25)
    known: Known = Known()
    aid: Aid | None = None
    life: LifeChoice | None = None
    """Both are as in a scenario. Without `life` there are no births, and nobody ever dies of age in a scene."""
    steps: list[Step] = Field(min_length=1)
    expect: Aftermath = Aftermath()

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = [resident.name for resident in self.residents]
        if len({name.lower() for name in names}) < len(names):
            raise ValueError("two residents have the same name")
        named = [*(step.who for step in self.steps), *self.expect.alive, *self.expect.dead, *self.expect.inventory]
        named += [*self.expect.dimensions, *self.expect.stacks]
        named += [entity.claimed_by for entity in self.entities if entity.claimed_by]
        if self.vary and self.known.sites:
            raise ValueError("a scene with known sites cannot vary")
        if stranger := next((name for name in named if name not in names), None):
            raise ValueError(f"{quoted(stranger)} is not one of the residents ({listed(names)})")
        if any(len({step.who for step in beat}) < len(beat) for beat in self.beats):
            raise ValueError("a resident cannot take two steps together")
        return self

    @property
    def needs_nether(self) -> bool:
        """Whether it stages something there, or has a portal or a fire that may light one."""
        dimensions = {each.dimension for each in self.blocks} | {each.dimension for each in self.residents}
        dimensions |= {each.dimension for each in self.entities} | {each.dimension for each in self.expect.blocks}
        blocks = {each.block.partition("[")[0] for each in self.blocks}
        return dimensions != {OVERWORLD} or "nether_portal" in blocks or blocks >= {"obsidian", "fire"}

    @property
    def beats(self) -> list[list[Step]]:
        """The steps, with those that start together in one list."""
        beats: list[list[Step]] = []
        for step in self.steps:
            if step.together and beats:
                beats[-1].append(step)
            else:
                beats.append([step])
        return beats


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def load_scene(name_or_file: str) -> Scene:
    if name_or_file in built_in_names():
        return read_toml(BUILT_IN / f"{name_or_file}.toml", Scene)
    if re.fullmatch(r"[\w -]{0,200}", name_or_file) and not Path(name_or_file).is_file():
        nearest = listed(match[0] for match in process.extract(name_or_file, built_in_names(), limit=3))
        raise BadInput(f"There is no scene or file {quoted(name_or_file)}. The nearest built-in scenes are {nearest}.")
    return read_toml(Path(name_or_file), Scene)
