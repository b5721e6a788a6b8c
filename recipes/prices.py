"""How much trouble things are to come by, from nothing. Only used to choose between alternatives."""

from collections.abc import Collection, Iterable
from math import inf, sqrt

from recipes.entries import Ingredient
from recipes.habitats import OVERWORLD, dimensions_of
from recipes.materials import COLOURS, WOODS, trunks
from recipes.nature import abundance, sources
from recipes.tools import tool_needed
from recipes.ways import Graph, Way

# In units of one log from the commonest tree.
SMELTING = 0.3
UNOBTAINABLE = 100.0
_ANOTHER_WORLD = 8
_FIGHT = 2
_NEAR = 0.5
_KIND_HELD = 0.9
_TOOL = 0.25
_NUDGE = 0.001  # Orders equals: the nearer, or the commoner.

_COMMONNESS = {trunks(wood)[0]: place for place, wood in enumerate(WOODS)}
_COMMONNESS |= {f"{colour}_wool": place for place, colour in enumerate(COLOURS)}
_LOG_OF = {name: trunks(wood)[0] for wood in WOODS for name in (*trunks(wood), f"{wood}_planks")}


class Prices:
    def __init__(self, graph: Graph, held: Iterable[str], near: Collection[str]) -> None:
        self._graph = graph
        self._near = {name: place for place, name in enumerate(dict.fromkeys(near))}
        self._kinds_held = {_LOG_OF.get(name, name) for name in held}
        self._known: dict[str, float] = {}

    def of_item(self, item: str) -> float:
        if item not in self._known:
            self._known[item] = inf  # A way that leads back here is no way.
            self._known[item] = min(map(self.of_way, self._graph.usual_ways(item)), default=self.of_gathering(item))
        return self._known[item]

    def of_ingredient(self, ingredient: Ingredient) -> float:
        return min(map(self.of_item, ingredient))

    def of_way(self, way: Way) -> float:
        inputs = sum(self.of_ingredient(ingredient) * cells for ingredient, cells in way.inputs)
        return inputs / way.count + (SMELTING if way.smelts else 0)

    def of_gathering(self, item: str) -> float:
        found = sources(self._graph.book, item)
        tool = _TOOL if found and found[0].kind == "block" and tool_needed(self._graph.book, found[0].name) else 0
        if item in self._near:
            return _NEAR + tool + _NUDGE * self._near[item]
        if not found:
            return UNOBTAINABLE
        scarcity = 1 / sqrt(abundance(found[0]))
        if not any(OVERWORLD in dimensions_of(source) for source in found):
            scarcity *= _ANOTHER_WORLD
        elif found[0].kind == "mob" and self._graph.book.mobs[found[0].name].hostile:
            scarcity *= _FIGHT
        return scarcity * (_KIND_HELD if item in self._kinds_held else 1) + tool + _NUDGE * _COMMONNESS.get(item, 0)
