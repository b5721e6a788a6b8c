"""The entries of the book: items, blocks, mobs and recipes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

Ingredient = tuple[str, ...]  # Any one of these items fits, and each cell chooses on its own.


class Drop(NamedTuple):
    item: str
    amount: int
    probability: float


Pools = tuple[tuple[Drop, ...], ...]  # Pools roll independently; the drops of one pool exclude each other.


@dataclass(frozen=True, slots=True)
class Effect:
    effect: str
    ticks: int
    level: int
    chance: float


@dataclass(frozen=True, slots=True)
class Food:
    points: int
    saturation: float
    ticks: int
    always: bool = False
    leaves: str | None = None
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Tool:
    kind: str
    tier: int
    speed: float
    durability: int


@dataclass(frozen=True, slots=True)
class Weapon:
    damage: float
    speed: float


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    stack: int
    fuel: int = 0
    remainder: str | None = None
    food: Food | None = None
    tool: Tool | None = None
    weapon: Weapon | None = None
    wear: str | None = None
    places: str | None = None


@dataclass(frozen=True, slots=True)
class Needs:
    kinds: tuple[str, ...]
    tier: int


@dataclass(frozen=True, slots=True)
class StateDrops:
    state: Mapping[str, str]
    drops: Pools


@dataclass(frozen=True, slots=True)
class Block:
    name: str
    hardness: float
    drops: Pools
    shears: Pools
    states: tuple[StateDrops, ...]
    speeds: Mapping[str, float]
    tool: str | None = None
    needs: Needs | None = None
    replaceable: bool = False
    solid: bool = False


@dataclass(frozen=True, slots=True)
class Mob:
    name: str
    health: int
    width: float
    height: float
    drops: Pools
    hostile: bool = False


@dataclass(frozen=True, slots=True)
class CraftingRecipe:
    result: str
    count: int
    grid: tuple[tuple[Ingredient | None, ...], ...]  # A shapeless recipe is laid out in the smallest grid it fits.
    shapeless: bool

    @property
    def ingredients(self) -> tuple[Ingredient, ...]:
        """The filled cells, row by row."""
        return tuple(cell for row in self.grid for cell in row if cell)

    @property
    def needs_table(self) -> bool:
        return len(self.grid) > 2 or len(self.grid[0]) > 2


@dataclass(frozen=True, slots=True)
class CookingRecipe:
    station: str
    input: Ingredient
    result: str
    ticks: int
    xp: float
