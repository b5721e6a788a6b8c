"""The scenario file: who lives, with which mind and kit, on what budget, and where."""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_core import InitErrorDetails

from colony.errors import BadInput, parsed_by
from colony.llm.budget import Limits
from colony.llm.providers import Rates
from colony.resident.thinking import THINK_SECONDS
from colony.scenario.founders import MOST_RESIDENTS, founders
from colony.scenario.goals import ScenarioGoal
from colony.scenario.life import LifeChoice
from colony.scenario.offers import USUAL, ToolNames, named_tools
from colony.scenario.optional import optional
from colony.scenario.people import Founder, ModelChoice, Places, Private, Team
from colony.scenario.references import mistakes
from colony.scenario.shuffle import Decks, shuffled
from colony.scenario.tables import Aid, StatusEffect
from colony.scenario.timed import TimedEvent
from colony.scenario.user_code import file_from, files_of, mind_from, parse_file
from colony.scenario.world import Creatures, Scenery, ServerChoice, WorldChoice
from colony.servers.block_tables import Blocks, ExpectedBlock
from colony.servers.minecraft_save import save_path
from node_bridge.bot.senses import DAY, cell_of
from node_bridge.server.world import Terrain
from node_bridge.types import Cell
from primitives.base.toml_files import read_toml
from primitives.base.words import listed, printable, quoted
from primitives.toolset import Toolset

__all__ = [
    "BUILT_IN",
    "USUAL_RESIDENTS",
    "Founder",
    "ModelChoice",
    "Scenario",
    "ServerChoice",
    "WorldChoice",
    "built_in_names",
    "load_scenario",
    "read_scenario",
]

BUILT_IN = Path(__file__).parent / "built_in"
USUAL_RESIDENTS = 10

ToolFiles = Annotated[list[Annotated[str, Field(max_length=4096), parsed_by(parse_file)]], Field(max_length=50)]


class Scenario(ModelChoice):
    version: Literal[1] = 1
    name: Annotated[str, Field(max_length=100)] | None = None
    days: float = Field(1, gt=0, le=1000)
    tools: ToolNames | None = None
    """The built-in tools and groups of tools that minds are offered. Left out, all of them."""
    tool_files: ToolFiles = optional([])
    """Python files, whose tools are on offer besides the `tools`."""
    reflexes: bool = True
    guest: bool | None = optional()
    """Left out, the residents are guests on a server that was not started for the run."""
    pvp: bool = optional(False)
    """Whether they may attack each other, and other players."""
    omniscient: bool = optional(False)
    """Whether they know where the others are and what they are doing, even out of sight."""
    shuffle: Decks = optional([])
    fallback: bool = True
    think_seconds: float = Field(THINK_SECONDS, ge=0, le=60)
    timeout: float | None = Field(None, gt=0, le=3600)
    concurrency: int = Field(4, ge=1, le=100)
    budget: Limits = Limits()
    rates: dict[str, Rates] = Field(default_factory=dict)
    world: WorldChoice = WorldChoice()
    server: ServerChoice = ServerChoice()
    residents: list[Founder] = Field(default_factory=list, max_length=MOST_RESIDENTS)
    briefing: Annotated[str, Field(max_length=500)] = ""
    places: Places = Field(default_factory=dict)
    blocks: list[Scenery] = Field(default_factory=list, max_length=1000)
    effects: list[StatusEffect] = Field(default_factory=list, max_length=16)
    goal: ScenarioGoal | None = None
    aid: Aid | None = None
    life: LifeChoice = optional(LifeChoice())
    teams: list[Team] = optional([], max_length=16)
    creatures: list[Creatures] = optional([], max_length=100)
    events: list[TimedEvent] = optional([], max_length=100)

    def filled_to(self, count: int | None) -> list[Founder]:
        """Its residents, cut or filled up to the number asked for. One without a team joins the smallest."""
        taken = {founder.username.lower() for founder in self.residents}
        others = [Founder(name=name) for name in founders(MOST_RESIDENTS) if name.lower() not in taken]
        cast = [*self.residents, *others][: count or len(self.residents) or USUAL_RESIDENTS]
        for number, founder in enumerate(cast):
            if self.teams and founder.team is None:
                sizes = Counter(each.team for each in cast)
                cast[number] = founder.model_copy(update={"team": min(self.teams, key=lambda t: sizes[t.name]).name})
        return cast

    def team_of(self, founder: Founder) -> Team | None:
        return next((team for team in self.teams if team.name == founder.team), None)

    def private_to(self, founder: Founder) -> list[Private]:
        """Its team's table, and then its own."""
        return [*filter(None, [self.team_of(founder)]), founder]

    def private_tools(self, founder: Founder) -> list[str] | None:
        """The built-in tools of a resident that has its own, or its team's. None if it has everybody's."""
        tables = self.private_to(founder)
        if not any(each.tools or each.without for each in tables):
            return None
        chosen = next((each.tools for each in reversed(tables) if each.tools), self.tools)
        gone = (name for each in tables for name in named_tools(each.without or []))
        return [*named_tools(chosen or [USUAL]).without(*gone)]

    @property
    def goals(self) -> dict[str | None, ScenarioGoal]:
        """By team, or under None if it is everybody's."""
        return {None: self.goal} if self.goal else {team.name: team.goal for team in self.teams if team.goal}

    def goal_of(self, team: str | None) -> ScenarioGoal | None:
        return self.goal or self.goals.get(team)

    def pursuers(self, team: str | None) -> list[Founder]:
        """The founders who have the same goal as that team."""
        return [each for each in self.residents if self.goal or each.team == team]

    @property
    def ticks(self) -> float:
        """How long it is played: for its `days`, or until the time for every goal is up."""
        limits = [20 * (goal.within_seconds or math.inf) for goal in self.goals.values()]
        return min(self.days * DAY, max(limits, default=math.inf))

    @property
    def boxes(self) -> list[tuple[Cell, Cell]]:
        """The corners of all that is set, summoned or looked at, at any time."""
        set_or_seen: list[Blocks | ExpectedBlock] = [*self.blocks, *(b for each in self.events for b in each.blocks)]
        set_or_seen += [blocks for goal in self.goals.values() for blocks in goal.blocks]
        creatures = [*self.creatures, *(herd for each in self.events for herd in each.creatures)]
        spots = [cell_of(each.at) for each in creatures]
        return [*((each.at, each.to or each.at) for each in set_or_seen), *zip(spots, spots, strict=True)]

    def mind_of(self, founder: Founder) -> str | None:
        """The user's own mind that plays this resident, if one does."""
        return None if founder.scripted else founder.mind or self.mind

    @property
    def own_minds(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.mind_of, self.residents))))

    @property
    def code_files(self) -> list[Path]:
        """The Python files that playing it would run."""
        return [*map(parse_file, self.tool_files), *files_of(*self.own_minds)]

    def dealt(self) -> Self:
        """With the secrets of its seed."""
        if not self.shuffle:
            return self
        try:
            return self.model_validate(
                shuffled(self.model_dump(exclude={"shuffle"}), self.shuffle, self.world.seed or 0)
            )
        except ValidationError as invalid:
            error = invalid.errors()[0]
            where, why = ".".join(map(str, error["loc"])), error["msg"].removeprefix("Value error, ")
            raise BadInput(printable(f"With this seed, `shuffle` spoils the scenario's {where}: {why}")) from None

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
        places = self.places or any(each.places for each in (*self.teams, *self.residents))
        sites = any(goal.build for goal in self.goals.values())
        return bool(self.boxes or places or sites or any(each.at for each in self.residents))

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
        return [*named_tools(self.tools or [USUAL]), *aid]

    @property
    def needs_rcon(self) -> bool:
        founders = any(each.kit or each.at or each.food < 20 for each in self.residents)
        land = self.world.time is not None or self.world.barren or self.world.difficulty or self.boxes
        return bool(
            founders or land or self.effects or self.events or self.goals or self.offered_aid or self.life.lifespan_days
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.has_positions and "terrain" not in self.world.model_fields_set:
            # Positions are near x = 0, z = 0, where `plains` always has its spawn and `natural` may have a sea.
            object.__setattr__(self, "world", self.world.model_copy(update={"terrain": "plains"}))
        if self.world.barren and self.world.terrain != "flat" and not self.server.address:
            raise ValueError('natural land has trees and grass, which give food: `barren` needs terrain = "flat"')
        for place, problem in mistakes(self):
            # Raised like this it keeps its place, and so the user is told the line.
            error = InitErrorDetails(type="value_error", loc=place, input=None, ctx={"error": problem})
            raise ValidationError.from_exception_data("Scenario", [error])
        return self

    @field_validator("residents")
    @classmethod
    def _distinct(cls, residents: list[Founder]) -> list[Founder]:
        logins = Counter(founder.username.lower() for founder in residents)
        if twins := [quoted(founder.name) for founder in residents if logins[founder.username.lower()] > 1]:
            raise ValueError(f"{listed(twins)} would log in under one name; give one a different `login`")
        return residents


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
    scenario = read_toml(file, Scenario).with_code_from(file.parent).with_prompt_from(file)
    scenario = scenario.model_copy(update={"residents": [each.with_prompt_from(file) for each in scenario.residents]})
    if save := scenario.world.save:
        world = scenario.world.model_copy(update={"save": str(save_path(save, file.parent))})
        return scenario.model_copy(update={"world": world})
    return scenario
