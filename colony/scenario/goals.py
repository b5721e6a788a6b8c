"""The scenario file's table for a goal."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from colony.scenario.optional import optional
from colony.scenario.tables import Goods, Mob, ResidentName, Seconds
from colony.servers.block_tables import BlockPosition, ExpectedBlock
from primitives.base.outcome import Blocked
from primitives.base.toml_files import Table
from primitives.knowledge.blueprints.file import blueprint_named


def _blueprint(text: str) -> str:
    try:
        return blueprint_named(text)[0]
    except Blocked as blocked:
        raise ValueError(blocked.message) from None


class Commission(Table):
    """A building site that is marked out from the start. `at` is its blueprint's `@`."""

    blueprint: Annotated[str, Field(max_length=64), AfterValidator(_blueprint)]
    at: BlockPosition
    turn: int = Field(0, ge=0, le=3)


class Holding(Table):
    """At least these `items` are carried or worn: by one `resident`, or else as `by` says."""

    items: Annotated[Goods, Field(min_length=1)]
    by: Literal["anyone", "everyone", "together"] = "anyone"
    resident: ResidentName | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.resident and self.by != "anyone":
            raise ValueError("give `resident` or `by`, not both")
        return self


class Survival(Table):
    seconds: Seconds
    alive: int | None = Field(None, ge=1)
    """How many must be. Left out, all the founders."""


class ScenarioGoal(Table):
    """Met once the server shows all of its parts at one time. `blocks` count whoever set them and however."""

    says: Annotated[str, Field(min_length=1, max_length=200)]
    blocks: list[ExpectedBlock] = Field(default_factory=list, max_length=16)
    build: Commission | None = None
    holds: list[Holding] = optional([], max_length=16)
    kills: dict[Mob, Annotated[int, Field(ge=1, le=10_000)]] = optional({}, max_length=16)
    survive: Survival | None = optional()
    within_seconds: Seconds | None = optional()
    known_to: list[ResidentName] | None = optional()
    """The only residents whose view has the goal."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.blocks or self.holds or self.kills or self.survive):
            raise ValueError("a goal needs `blocks`, `holds`, `kills` or `survive`")
        if self.survive and self.within_seconds and self.within_seconds < self.survive.seconds + 5:
            raise ValueError("`within_seconds` must be at least 5 more than the seconds to `survive`")
        return self
