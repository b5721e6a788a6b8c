"""The scenario file's tables for effects, the goal and outside aid."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from colony.servers.block_tables import BlockPosition, ExpectedBlock, Item
from node_bridge.bot.senses import DAY
from primitives.base.outcome import Blocked
from primitives.base.toml_files import Table
from primitives.knowledge.blueprints.file import blueprint_named
from primitives.knowledge.meals import is_food
from recipes.book import book_with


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


class ScenarioGoal(Table):
    """Met once the server shows all the `blocks`, whoever set them and however."""

    says: Annotated[str, Field(min_length=1, max_length=200)]
    blocks: list[ExpectedBlock] = Field(min_length=1, max_length=16)
    build: Commission | None = None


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
