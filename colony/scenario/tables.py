"""The scenario file's tables for effects and outside aid, and the kinds of name that its other tables use."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from colony.servers.block_tables import Item, exact_name
from node_bridge.bot.senses import DAY
from primitives.base.toml_files import Table
from primitives.base.words import printable
from primitives.knowledge.meals import is_food
from recipes.book import book_with


def _team_name(name: str) -> str:
    if not 0 < len(name) <= 24 or name != printable(name):
        raise ValueError("a team's name is 1 to 24 characters on one line, with no space at either end")
    return name


TeamName = Annotated[str, AfterValidator(_team_name)]
ResidentName = Annotated[str, Field(min_length=1, max_length=64)]
"""A resident's `name`, or its login."""
Mob = Annotated[str, AfterValidator(lambda name: exact_name("mob", name))]
Goods = Annotated[dict[Item, Annotated[int, Field(ge=1, le=36 * 64)]], Field(max_length=36)]
Seconds = Annotated[int, Field(ge=1, le=1000 * DAY // 20)]
"""By the world's clock, from the start of the run. A night that is slept through counts in full."""


class StatusEffect(Table):
    """For every resident: at the start, or else every day at one time. Without `seconds` it never ends.

    The effects are those that the embedded world acts on. The game counts an instant one's `seconds` as ticks.
    """

    effect: Literal["hunger", "saturation", "regeneration", "resistance", "poison", "instant_health", "instant_damage"]
    level: int = Field(1, ge=1, le=256)
    seconds: int | None = Field(None, ge=1, le=1_000_000)
    daily_at: int | None = Field(None, ge=0, lt=DAY)

    def command(self, name: str) -> str:
        return f"effect give {name} minecraft:{self.effect} {self.seconds or 'infinite'} {self.level - 1} true"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.effect.startswith("instant") and self.seconds is None:
            raise ValueError("an instant effect acts on every tick that it lasts, so give it `seconds = 1`")
        if self.daily_at is not None and not 0 < 20 * (self.seconds or 0) <= DAY:
            raise ValueError(f"a daily effect needs `seconds`, of at most {DAY // 20}")
        return self


def _food(item: str) -> str:
    if not is_food(book_with(item), item):
        raise ValueError(f"aid is food, which {item} is not")
    return item


class Aid(Table):
    """A plea that is granted gets one `portion` of the first item left in the `reserve`, or the rest of that item."""

    offered: bool = True
    reserve: dict[Annotated[Item, AfterValidator(_food)], Annotated[int, Field(ge=1, le=36 * 64)]] = Field(min_length=1)
    portion: int = Field(1, ge=1, le=64)
    chance: float = Field(0.35, ge=0, le=1)
    grants: int = Field(2, ge=1, le=1000)
    """The most in a run."""
