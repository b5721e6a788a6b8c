"""The book: one version's data tables, loaded and indexed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType
from typing import Any

from recipes.entries import (
    Block,
    CookingRecipe,
    CraftingRecipe,
    Drop,
    Effect,
    Food,
    Ingredient,
    Item,
    Mob,
    Needs,
    Pools,
    StateDrops,
    Tool,
    Weapon,
)
from recipes.tables import read_tables
from recipes.versions import VERSIONS, tables_path

_Row = dict[str, Any]


@dataclass(frozen=True, eq=False)  # Hashed by identity, so that what is derived from a book can be cached on it.
class Book:
    version: str
    items: Mapping[str, Item] = field(repr=False)
    blocks: Mapping[str, Block] = field(repr=False)
    mobs: Mapping[str, Mob] = field(repr=False)
    crafting: Mapping[str, tuple[CraftingRecipe, ...]] = field(repr=False)  # by result
    cooking: tuple[CookingRecipe, ...] = field(repr=False)

    def crafting_for(self, item: str) -> tuple[CraftingRecipe, ...]:
        return self.crafting.get(item, ())

    def cooking_for(self, product: str, station: str = "furnace") -> tuple[CookingRecipe, ...]:
        """The recipes that yield this product."""
        return tuple(recipe for recipe in self.cooking if recipe.result == product and recipe.station == station)

    def cooking_of(self, input: str, station: str = "furnace") -> tuple[CookingRecipe, ...]:
        """The recipes that take this input."""
        return tuple(recipe for recipe in self.cooking if recipe.station == station and input in recipe.input)


def load_book(version: str = "1.21.4") -> Book:
    """The book of a game version, read once. Raises ValueError for a version without tables."""
    return _load(version)


def book_with(item: str) -> Book:
    """For checking a file before its version is known: the oldest book that has the item, or else the oldest."""
    return next((book for book in map(load_book, VERSIONS) if item in book.items), load_book())


@cache
def _load(version: str) -> Book:
    tables = read_tables(tables_path(version))
    crafting: dict[str, tuple[CraftingRecipe, ...]] = {}
    for recipe in map(_crafting_recipe, tables["crafting"]):
        crafting[recipe.result] = (*crafting.get(recipe.result, ()), recipe)
    return Book(
        version,
        items=MappingProxyType({name: _item(name, row) for name, row in tables["items"].items()}),
        blocks=MappingProxyType({name: _block(name, row) for name, row in tables["blocks"].items()}),
        mobs=MappingProxyType({name: _mob(name, row) for name, row in tables["mobs"].items()}),
        crafting=MappingProxyType(crafting),
        cooking=tuple(CookingRecipe(**row | {"input": tuple(row["input"])}) for row in tables["cooking"]),
    )


def _crafting_recipe(row: _Row) -> CraftingRecipe:
    if "shape" in row:
        grid = tuple(tuple(tuple(cell) if cell else None for cell in cells) for cells in row["shape"])
        return CraftingRecipe(row["result"], row["count"], grid, shapeless=False)
    cells: list[Ingredient | None] = [tuple(cell) for cell in row["ingredients"]]
    width = min(len(cells), 2) if len(cells) <= 4 else 3
    cells += [None] * (-len(cells) % width)
    grid = tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))
    return CraftingRecipe(row["result"], row["count"], grid, shapeless=True)


def _item(name: str, row: _Row) -> Item:
    if food := row.get("food"):
        row["food"] = Food(**food | {"effects": tuple(Effect(**effect) for effect in food.get("effects", ()))})
    if "tool" in row:
        row["tool"] = Tool(**row["tool"])
    if "weapon" in row:
        row["weapon"] = Weapon(**row["weapon"])
    return Item(name, **row)


def _block(name: str, row: _Row) -> Block:
    if needs := row.get("needs"):
        row["needs"] = Needs(tuple(needs["kinds"]), needs["tier"])
    row["drops"] = _pools(row["drops"])
    row["shears"] = _pools(row.get("shears", []))
    row["states"] = tuple(StateDrops(case["state"], _pools(case["drops"])) for case in row.get("states", ()))
    row["speeds"] = MappingProxyType(row.get("speeds", {}))
    return Block(name, **row)


def _mob(name: str, row: _Row) -> Mob:
    row["drops"] = _pools(row["drops"])
    return Mob(name, **row)


def _pools(pools: list[list[list[Any]]]) -> Pools:
    return tuple(tuple(Drop(*drop) for drop in pool) for pool in pools)
