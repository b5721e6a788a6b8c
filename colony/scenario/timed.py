"""The scenario file's table for something that happens at a set time."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from colony.scenario.tables import Goods, ResidentName, Seconds, StatusEffect
from colony.scenario.world import Creatures
from colony.servers.block_tables import Blocks
from primitives.base.toml_files import Table


class TimedEvent(Table):
    """`news`, `give` and `effects` are for the residents and teams that it is addressed `to`, or else for everybody."""

    after_seconds: Seconds
    every_seconds: Annotated[Seconds, Field(ge=10)] | None = None
    to: list[ResidentName] | None = Field(None, min_length=1)
    news: Annotated[str, Field(max_length=200)] = ""
    give: Goods = Field(default_factory=dict)
    effects: list[StatusEffect] = Field(default_factory=list, max_length=16)
    blocks: list[Blocks] = Field(default_factory=list, max_length=100)
    creatures: list[Creatures] = Field(default_factory=list, max_length=16)
    weather: Literal["clear", "rain", "thunder"] | None = None

    def times_due(self, ticks: int) -> int:
        """How often it should have happened, so long after the start."""
        if (late := ticks - 20 * self.after_seconds) < 0:
            return 0
        return 1 + (late // (20 * self.every_seconds) if self.every_seconds else 0)

    @model_validator(mode="after")
    def _check(self) -> Self:
        personal = self.news or self.give or self.effects
        if not (personal or self.blocks or self.creatures or self.weather):
            raise ValueError("an event needs `news`, `give`, `effects`, `blocks`, `creatures` or `weather`")
        if self.to and not personal:
            raise ValueError("`to` goes with `news`, `give` or `effects`")
        if any(each.daily_at is not None for each in self.effects):
            raise ValueError("an event's effect has no `daily_at`; repeat the event with `every_seconds`")
        return self
