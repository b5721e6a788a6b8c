"""The table `life` of a scenario or a scene: births, childhood and old age."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from colony.ledger.events import LifeRules
from colony.scenario.founders import MOST_RESIDENTS
from primitives.base.toml_files import Table

Days = Annotated[float, Field(gt=0, le=1000)]


class LifeChoice(Table):
    births: bool = True
    population: int | None = Field(None, ge=2, le=MOST_RESIDENTS)
    """The most that may live at once. Left out, half as many again as the founders, and at least four more."""
    childhood_days: Days = 1
    rest_days: Days = 1
    food: int = Field(40, ge=1, le=2000)
    lifespan_days: Annotated[list[Days], Field(min_length=2, max_length=2)] | None = None
    """The shortest life and the longest. Left out, nobody dies of age."""

    def rules(self, founders: int) -> LifeRules:
        usual = min(MOST_RESIDENTS, founders + max(4, founders // 2))
        spans = self.lifespan_days
        return LifeRules(
            childhood_days=self.childhood_days,
            lifespan_days=(spans[0], spans[1]) if spans else None,
            population=self.population or usual if self.births else founders,
            rest_days=self.rest_days,
            food=self.food,
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.lifespan_days and self.lifespan_days[0] > self.lifespan_days[1]:
            raise ValueError("`lifespan_days` has the shortest life first, and then the longest")
        return self
