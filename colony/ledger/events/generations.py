"""Births, and the rules of life that a run is played under."""

from typing import Literal

from pydantic import BaseModel, Field

from colony.ledger.events.entry import Entry


class LifeRules(BaseModel, frozen=True):
    """`lifespan_days` is the shortest and the longest life, or None where nobody dies of age.

    `population` is the most residents that may live at once. `rest_days` must pass between a parent's births, and
    each birth uses up `food` points of hunger.
    """

    childhood_days: float = 1
    lifespan_days: tuple[float, float] | None = None
    population: int
    rest_days: float = 1
    food: int = 40


class Born(Entry):
    """The actor is the child, whose first `joined` follows. Its `generation` is one more than its parents' highest,
    and a founder's is 0. `time` is the world's.

    The child has the mind of the parent `takes_after`. `food` is what the birth used up.
    """

    kind: Literal["born"] = "born"
    parents: tuple[str, ...]
    generation: int
    time: int
    takes_after: str | None = None
    food: dict[str, int] = Field(default={})
