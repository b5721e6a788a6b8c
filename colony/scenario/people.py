"""The scenario file's tables for residents and teams."""

import math
import re
from collections import Counter
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from colony.errors import parsed_by
from colony.scenario.asking import Asking
from colony.scenario.goals import ScenarioGoal
from colony.scenario.offers import ToolNames
from colony.scenario.optional import optional
from colony.scenario.tables import TeamName
from colony.scenario.user_code import files_of
from colony.servers.block_tables import BlockPosition, Position
from primitives.base.people import unaccented
from primitives.base.toml_files import Table
from primitives.base.words import printable, quoted
from recipes import resolve
from recipes.book import book_with

OwnMind = Annotated[str, Field(max_length=4096), parsed_by(files_of)]
Places = Annotated[
    dict[Annotated[str, Field(pattern=r"[A-Za-z0-9]", max_length=32)], BlockPosition], Field(max_length=16)
]


class ModelChoice(Asking):
    """What a resident leaves out comes from the top of the file."""

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    mind: OwnMind | None = None
    """FILE.py:Class, which decides in place of a model."""


class Private(Table):
    """What a team or a resident has for itself."""

    briefing: Annotated[str, Field(max_length=500)] = optional("")
    """It follows the scenario's own."""
    places: Places = optional({})
    tools: ToolNames | None = optional()
    """In place of the scenario's."""
    without: ToolNames | None = optional()
    """Tools and groups that are taken away."""


class Team(Private):
    name: TeamName
    goal: ScenarioGoal | None = optional()


class Founder(Private, ModelChoice):
    name: Annotated[str, Field(min_length=1, max_length=64)]
    login: Annotated[str, Field(pattern=r"^[A-Za-z0-9_]{1,16}$")] | None = None
    scripted: bool = False
    """Even with `--mind llm`."""
    persona: Annotated[str, Field(max_length=600)] = ""
    kit: dict[str, Annotated[int, Field(ge=1, le=36 * 64)]] = Field(default_factory=dict)
    at: Position | None = None
    food: int = Field(20, ge=1, le=20)
    team: TeamName | None = optional()

    @property
    def username(self) -> str:
        """The game takes 16 plain letters, digits or underscores."""
        return self.login or "_".join(re.findall(r"[A-Za-z0-9]+", unaccented(self.name)))[:16].rstrip("_")

    def is_called(self, name: str) -> bool:
        return name in (self.name, self.username)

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
        if self.mind and (self.scripted or self.model or self.provider or self.base_url or self.chosen):
            raise ValueError("a resident with a `mind` of its own has no model, and is not `scripted`")
        if not self.username:
            raise ValueError(f"the game cannot spell {quoted(self.name)}; add a `login` of plain letters")
        return self
