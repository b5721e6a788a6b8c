"""The recipe graph as the planner sees it, with each of its cycles given a direction."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from recipes.book import Book
from recipes.entries import CookingRecipe, CraftingRecipe, Ingredient
from recipes.materials import REDYED
from recipes.nature import is_gathered


class Role(Enum):
    USUAL = auto()  # worth gathering ingredients for
    FROM_HELD = auto()  # only with what is held: unpacking a block, wool from string
    DYEING = auto()  # only with a dye that is held


@dataclass(frozen=True, slots=True, eq=False)
class Way:
    """One recipe, with equal cells counted together."""

    recipe: CraftingRecipe | CookingRecipe
    result: str
    count: int
    inputs: tuple[tuple[Ingredient, int], ...]
    role: Role

    @property
    def smelts(self) -> bool:
        return isinstance(self.recipe, CookingRecipe)


class Graph:
    def __init__(self, book: Book) -> None:
        self.book = book
        ways: defaultdict[str, list[Way]] = defaultdict(list)
        for item, recipes in book.crafting.items():
            for recipe in recipes:
                if not any(item in cell for cell in recipe.ingredients):  # Copying a template uses one up.
                    inputs = tuple(Counter(recipe.ingredients).items())
                    ways[item].append(Way(recipe, item, recipe.count, inputs, _role(book, recipe)))
        for cooking in book.cooking:
            # Nuggets are smelted from tools and armour, which no plan should melt down.
            if cooking.station == "furnace" and not cooking.result.endswith("_nugget"):
                role = Role.FROM_HELD if is_gathered(book, cooking.result) else Role.USUAL
                ways[cooking.result].append(Way(cooking, cooking.result, 1, ((cooking.input, 1),), role))
        self._ways = {item: tuple(sorted(found, key=_preference)) for item, found in ways.items()}
        self._feeders: dict[Ingredient, frozenset[str]] = {}
        self._smelted_feeders: dict[Ingredient, frozenset[str]] = {}

    def ways(self, item: str) -> tuple[Way, ...]:
        """The ways to make an item: to be tried in this order."""
        return self._ways.get(item, ())

    def usual_ways(self, item: str) -> list[Way]:
        """Empty for an item that is gathered."""
        return [way for way in self.ways(item) if way.role is Role.USUAL]

    def feeders(self, ingredient: Ingredient) -> frozenset[str]:
        """The ingredient's items, and all that can go into them by any number of steps."""
        if ingredient not in self._feeders:
            found: set[str] = set()
            fresh: Iterable[str] = ingredient
            while fresh:
                found.update(fresh)
                fresh = {name for item in fresh for way in self.ways(item) for cell, _ in way.inputs for name in cell}
                fresh -= found
            self._feeders[ingredient] = frozenset(found)
        return self._feeders[ingredient]

    def smelted_feeders(self, ingredient: Ingredient) -> frozenset[str]:
        """Those of its feeders that can go into it through a furnace."""
        if ingredient not in self._smelted_feeders:
            smelts = (way for item in self.feeders(ingredient) for way in self.ways(item) if way.smelts)
            self._smelted_feeders[ingredient] = frozenset().union(*(self.feeders(way.inputs[0][0]) for way in smelts))
        return self._smelted_feeders[ingredient]


@cache
def graph_of(book: Book) -> Graph:
    return Graph(book)


def _preference(way: Way) -> tuple[int, int, int]:
    """Usual first; then the least versatile inputs, so that sticks take bamboo before planks; then the best yield."""
    return way.role.value, max(len(ingredient) for ingredient, _ in way.inputs), -way.count


def _role(book: Book, recipe: CraftingRecipe) -> Role:
    cells = recipe.ingredients
    thing = recipe.result.rpartition("_")[2]
    if thing in REDYED and cells[0][0].endswith("_dye"):
        return Role.DYEING
    if is_gathered(book, recipe.result):
        return Role.FROM_HELD
    for cell in cells:
        if len(cell) == 1 and any((recipe.result,) in back.ingredients for back in book.crafting_for(cell[0])):
            # Of packing and unpacking, the usual one leads away from the ore: ingots to blocks, but also to nuggets.
            unpacks = recipe.count > 1
            if cell[0].endswith("_nugget") or (unpacks and thing != "nugget"):
                return Role.FROM_HELD
    return Role.USUAL
