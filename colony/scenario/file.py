"""The scenario file: who lives, with which mind and kit, on what budget, and where."""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from colony.errors import BadInput, parsed_by
from colony.llm.budget import Limits
from colony.llm.providers import Rates
from colony.llm.reasoning import Reasoning
from colony.resident.thinking import THINK_SECONDS
from colony.scenario.founders import MOST_RESIDENTS, founders
from colony.scenario.tables import Aid, ScenarioGoal, StatusEffect
from colony.scenario.user_code import file_from, mind_from, parse_file, parse_mind
from colony.servers.block_tables import BlockPosition, Blocks, Position
from colony.servers.commands import stacks_of
from colony.servers.layout import parse_speed
from colony.servers.minecraft_save import parse_spawn, save_path
from colony.servers.remote import parse_address
from colony.servers.versions import parse_version
from node_bridge.server.switches import Switches
from node_bridge.server.world import Terrain
from primitives.base.people import unaccented
from primitives.base.toml_files import Table, read_toml
from primitives.base.words import listed, printable, quoted
from primitives.toolset import Toolset
from recipes import resolve
from recipes.book import book_with

BUILT_IN = Path(__file__).parent / "built_in"
CHEST_SLOTS = 27
USUAL_RESIDENTS = 10

OwnMind = Annotated[str, Field(max_length=4096), parsed_by(parse_mind)]
ToolFiles = Annotated[list[Annotated[str, Field(max_length=4096), parsed_by(parse_file)]], Field(max_length=50)]
_USUAL = "usual"
"""Among `tools`, it stands for all that a run offers by default."""


class ModelChoice(Table):
    """What a resident leaves out comes from the top of the file."""

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    mind: OwnMind | None = None
    """FILE.py:Class, which decides in place of a model."""


class Founder(ModelChoice):
    name: Annotated[str, Field(min_length=1, max_length=64)]
    login: Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,16}$")] | None = None
    scripted: bool = False
    """Even with `--mind llm`."""
    persona: Annotated[str, Field(max_length=600)] = ""
    kit: dict[str, Annotated[int, Field(ge=1, le=36 * 64)]] = Field(default_factory=dict)
    at: Position | None = None
    food: int = Field(20, ge=1, le=20)

    @property
    def username(self) -> str:
        """The game takes 16 plain letters, digits or underscores."""
        return self.login or "_".join(re.findall(r"[A-Za-z0-9]+", unaccented(self.name)))[:16].rstrip("_")

    @property
    def character(self) -> str:
        return printable(f"{'' if self.name == self.username else f'Your full name is {self.name}.'} {self.persona}")

    @field_validator("kit")
    @classmethod
    def _exact_names(cls, kit: dict[str, int]) -> dict[str, int]:
        """A family stands for its commonest member."""
        exact, stacks = Counter[str](), {}
        for text, count in kit.items():
            book = book_with(text.removeprefix("minecraft:"))
            exact[item := resolve(book, text).names[0]] += count
            stacks[item] = book.items[item].stack
        if sum(math.ceil(count / stacks[item]) for item, count in exact.items()) > 36:
            raise ValueError("it takes more than 36 slots")
        return dict(exact)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.mind and (self.scripted or self.model or self.provider or self.base_url):
            raise ValueError("a resident with a `mind` of its own has no model, and is not `scripted`")
        if not self.username:
            raise ValueError(f"the game cannot spell {quoted(self.name)}; add a `login` of plain letters")
        return self


class Scenery(Blocks):
    known: bool = False
    """A chest that is the colony's, with contents that everybody knows."""

    @model_validator(mode="after")
    def _check_container(self) -> Self:
        if self.known and not self.block.startswith("chest"):
            raise ValueError("only a chest can be `known`")
        if self.to and (self.known or self.contents or self.furnace_slots):
            raise ValueError("a chest or furnace that is known or filled is one block, so leave out `to`")
        if len(stacks_of(self.contents)) > CHEST_SLOTS:
            raise ValueError(f"the contents take more than {CHEST_SLOTS} slots")
        return self


class WorldChoice(Table):
    mc_version: Annotated[str, parsed_by(parse_version)] | None = None
    seed: int | None = Field(None, ge=-(2**31), lt=2**31)
    terrain: Terrain = "natural"
    # Left out when they are not set, so that a bench's hash of any other scenario stays the same.
    save: str | None = Field(None, min_length=1, exclude_if=lambda value: value is None)
    """The path of a Minecraft save, in place of the terrain."""
    spawn: Annotated[str, parsed_by(parse_spawn)] | None = Field(None, exclude_if=lambda value: value is None)
    barren: bool = False
    time: int | None = Field(None, ge=0, lt=24000)
    speed: Annotated[str, BeforeValidator(str), parsed_by(parse_speed)] | None = None
    port: int = Field(0, ge=0, le=65535)
    switches: Switches = Switches()


class ServerChoice(Table):
    address: Annotated[str, parsed_by(parse_address)] | None = None
    """Or "lan", for the world that is open to LAN, or "vanilla", for one that is started for the run."""
    folder: str | None = None
    """Where that one lives, if not in the run's folder."""
    rcon: Annotated[str, parsed_by(parse_address)] | None = None

    @property
    def managed(self) -> bool:
        return self.address == "vanilla"


class Scenario(ModelChoice):
    version: Literal[1] = 1
    name: Annotated[str, Field(max_length=100)] | None = None
    days: float = Field(1, gt=0, le=1000)
    tools: list[str] | None = Field(None, min_length=1)
    """The built-in tools and groups of tools that minds are offered. Left out, all of them."""
    tool_files: ToolFiles = Field(default_factory=list)
    """Python files, whose tools are on offer besides the `tools`."""
    reflexes: bool = True
    guest: bool | None = None
    """Left out, the residents are guests on a server that was not started for the run."""
    pvp: bool = False
    """Whether they may attack each other, and other players."""
    fallback: bool = True
    think_seconds: float = Field(THINK_SECONDS, ge=0, le=60)
    timeout: float | None = Field(None, gt=0, le=3600)
    concurrency: int = Field(4, ge=1, le=100)
    reasoning: Reasoning | None = None
    budget: Limits = Limits()
    rates: dict[str, Rates] = Field(default_factory=dict)
    world: WorldChoice = WorldChoice()
    server: ServerChoice = ServerChoice()
    residents: list[Founder] = Field(default_factory=list, max_length=MOST_RESIDENTS)
    briefing: Annotated[str, Field(max_length=500)] = ""
    places: dict[Annotated[str, Field(pattern=r"[A-Za-z0-9]", max_length=32)], BlockPosition] = Field(
        default_factory=dict, max_length=16
    )
    blocks: list[Scenery] = Field(default_factory=list, max_length=1000)
    effects: list[StatusEffect] = Field(default_factory=list, max_length=16)
    goal: ScenarioGoal | None = None
    aid: Aid | None = None

    def filled_to(self, count: int | None) -> list[Founder]:
        """Its residents, cut or filled up to the number asked for."""
        taken = {founder.username.lower() for founder in self.residents}
        others = [Founder(name=name) for name in founders(MOST_RESIDENTS) if name.lower() not in taken]
        return [*self.residents, *others][: count or len(self.residents) or USUAL_RESIDENTS]

    def mind_of(self, founder: Founder) -> str | None:
        """The user's own mind that plays this resident, if one does."""
        return None if founder.scripted else founder.mind or self.mind

    @property
    def own_minds(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.mind_of, self.residents))))

    @property
    def code_files(self) -> list[Path]:
        """The Python files that playing it would run."""
        return [*map(parse_file, self.tool_files), *(parse_mind(mind)[0] for mind in self.own_minds)]

    def without_own_minds(self) -> Self:
        residents = [each.model_copy(update={"mind": None}) for each in self.residents]
        return self.model_copy(update={"mind": None, "residents": residents})

    def with_code_from(self, folder: Path) -> Self:
        """With the Python files that it names taken as relative to that folder."""
        residents = [
            each.model_copy(update={"mind": each.mind and mind_from(folder, each.mind)}) for each in self.residents
        ]
        files = [file_from(folder, file) for file in self.tool_files]
        mind = self.mind and mind_from(folder, self.mind)
        return self.model_copy(update={"mind": mind, "tool_files": files, "residents": residents})

    @property
    def has_positions(self) -> bool:
        return bool(self.blocks or self.places or self.goal or any(each.at for each in self.residents))

    def on_terrain(self, terrain: Terrain | None) -> Self:
        """On that land, if one is given, in place of its own."""
        if terrain is None:
            return self
        if self.world.save is not None:
            raise BadInput("--world brings its own land. Leave it out, or --terrain.")
        if self.server.address and (not self.server.managed or terrain == "plains"):
            raise BadInput(f"That server cannot be given the terrain {terrain!r}. Leave out --terrain, or --server.")
        if self.world.terrain == "flat" != terrain and (self.has_positions or self.world.barren):
            raise BadInput(f"This scenario is laid out for flat land, and cannot be played on the terrain {terrain!r}.")
        return self.model_copy(update={"world": self.world.model_copy(update={"terrain": terrain})})

    @property
    def guests(self) -> bool:
        return bool(self.server.address and not self.server.managed) if self.guest is None else self.guest

    @property
    def offered_aid(self) -> Aid | None:
        return self.aid if self.aid and self.aid.offered else None

    @property
    def offered_tools(self) -> list[str] | None:
        """The built-in tools on offer, or None for all the usual ones. `plead` comes and goes with outside aid."""
        if self.tools is None and not self.offered_aid:
            return None
        aid = Toolset.built_in().only("aid") if self.offered_aid else ()
        return [*_named_tools(self.tools or [_USUAL]), *aid]

    @property
    def needs_rcon(self) -> bool:
        founders = any(each.kit or each.at or each.food < 20 for each in self.residents)
        land = self.world.time is not None or self.world.barren or self.blocks
        return bool(founders or land or self.effects or self.goal or self.offered_aid)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.has_positions and "terrain" not in self.world.model_fields_set:
            # Positions are near x = 0, z = 0, where `plains` always has its spawn and `natural` may have a sea.
            object.__setattr__(self, "world", self.world.model_copy(update={"terrain": "plains"}))
        if self.world.barren and self.world.terrain != "flat" and not self.server.address:
            raise ValueError('natural land has trees and grass, which give food: `barren` needs terrain = "flat"')
        return self

    @field_validator("tools")
    @classmethod
    def _known_tools(cls, tools: list[str] | None) -> list[str] | None:
        try:
            return tools and checked_offer(tools)
        except BadInput as wrong:
            raise ValueError(str(wrong)[:1].lower() + str(wrong)[1:]) from None

    @field_validator("residents")
    @classmethod
    def _distinct(cls, residents: list[Founder]) -> list[Founder]:
        logins = Counter(founder.username.lower() for founder in residents)
        if twins := [quoted(founder.name) for founder in residents if logins[founder.username.lower()] > 1]:
            raise ValueError(f"{listed(twins)} would log in under one name; give one a different `login`")
        return residents


def _named_tools(names: list[str]) -> Toolset:
    """A tool that is kept out of scored runs is there if it is named. None that needs outside aid is."""
    built_in = Toolset.built_in()
    spelt_out = (each for name in names for each in (built_in.offered() if name == _USUAL else [name]))
    return built_in.only(*spelt_out).offered(scored=False)


def checked_offer(names: list[str]) -> list[str]:
    """Raises `BadInput` unless each is a built-in tool or a group, and they leave a mind something to do."""
    if not _named_tools(names):
        raise BadInput("A mind needs more than plead, which is offered only with outside aid.")
    return names


def built_in_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def load_scenario(name_or_file: str) -> Scenario:
    """A built-in name comes first. A file of the same name is reached as ./NAME."""
    if name_or_file in built_in_names():
        return read_toml(BUILT_IN / f"{name_or_file}.toml", Scenario)
    if re.fullmatch(r"[\w -]{0,200}", name_or_file) and not Path(name_or_file).is_file():
        names = listed(built_in_names())
        raise BadInput(f"There is no scenario or file {quoted(name_or_file)}. The built-in scenarios are {names}.")
    return read_scenario(Path(name_or_file))


def read_scenario(file: Path) -> Scenario:
    scenario = read_toml(file, Scenario).with_code_from(file.parent)
    if save := scenario.world.save:
        world = scenario.world.model_copy(update={"save": str(save_path(save, file.parent))})
        return scenario.model_copy(update={"world": world})
    return scenario
