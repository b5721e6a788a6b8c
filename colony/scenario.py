"""The scenario file: who lives, with which mind and kit, on what budget, and where."""

import math
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from colony.errors import parsed_by
from colony.founders import MOST_RESIDENTS
from colony.llm.budget import Limits
from colony.llm.providers import Rates
from colony.servers.layout import parse_speed
from colony.servers.remote import parse_address
from colony.servers.versions import parse_version
from colony.thinking import THINK_SECONDS
from node_bridge.switches import Switches
from primitives.people import unaccented
from primitives.registry import TOOLS
from primitives.toml_files import Table, read_toml
from primitives.words import listed, printable, quoted
from recipes import resolve
from recipes.book import book_with


class ModelChoice(Table):
    """What a resident leaves out comes from the top of the file."""

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None


class Founder(ModelChoice):
    name: Annotated[str, Field(min_length=1, max_length=64)]
    login: Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,16}$")] | None = None
    scripted: bool = False
    """Even with `--mind llm`."""
    persona: Annotated[str, Field(max_length=600)] = ""
    kit: dict[str, Annotated[int, Field(ge=1, le=36 * 64)]] = Field(default_factory=dict)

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
        if not self.username:
            raise ValueError(f"the game cannot spell {quoted(self.name)}; add a `login` of plain letters")
        return self


class WorldChoice(Table):
    mc_version: Annotated[str, parsed_by(parse_version)] | None = None
    seed: int | None = Field(None, ge=-(2**31), lt=2**31)
    terrain: Literal["natural", "flat"] = "natural"
    time: int | None = Field(None, ge=0, lt=24000)
    speed: Annotated[str, BeforeValidator(str), parsed_by(parse_speed)] | None = None
    port: int = Field(0, ge=0, le=65535)
    switches: Switches = Switches()


class ServerChoice(Table):
    address: Annotated[str, parsed_by(parse_address)] | None = None
    """Or "vanilla", for one that is started for the run."""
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
    reflexes: bool = True
    fallback: bool = True
    think_seconds: float = Field(THINK_SECONDS, ge=0, le=60)
    timeout: float | None = Field(None, gt=0, le=3600)
    concurrency: int = Field(4, ge=1, le=100)
    budget: Limits = Limits()
    rates: dict[str, Rates] = Field(default_factory=dict)
    world: WorldChoice = WorldChoice()
    server: ServerChoice = ServerChoice()
    residents: list[Founder] = Field(default_factory=list, max_length=MOST_RESIDENTS)

    @field_validator("tools")
    @classmethod
    def _known_tools(cls, tools: list[str] | None) -> list[str] | None:
        if unknown := next((tool for tool in tools or () if tool not in TOOLS), None):
            raise ValueError(f"there is no tool {quoted(unknown)}; there is {listed(TOOLS)}")
        return tools

    @field_validator("residents")
    @classmethod
    def _distinct(cls, residents: list[Founder]) -> list[Founder]:
        logins = Counter(founder.username.lower() for founder in residents)
        if twins := [quoted(founder.name) for founder in residents if logins[founder.username.lower()] > 1]:
            raise ValueError(f"{listed(twins)} would log in under one name; give one a different `login`")
        return residents


def load_scenario(path: str) -> Scenario:
    return read_toml(Path(path), Scenario)
