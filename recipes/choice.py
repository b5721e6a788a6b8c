"""Which member of a family to make."""

from collections.abc import Collection, Mapping

from recipes.book import Book
from recipes.names import Match
from recipes.planner import plan
from recipes.prices import UNOBTAINABLE, Prices
from recipes.steps import CraftStep
from recipes.ways import Role, graph_of

_ARMOUR_WORST_FIRST = ("leather", "copper", "golden", "chainmail", "iron", "diamond", "netherite")


def choose(book: Book, match: Match, count: int, have: Mapping[str, int], near: Collection[str] = ()) -> str:
    """The member that can be crafted now (of tools and armour the best), else the one with the smallest gap."""
    if len(match.names) == 1:
        return match.names[0]
    graph = graph_of(book)
    prices = Prices(graph, (name for name, held in have.items() if held > 0), near)
    makeable = [name for name in match.names if graph.ways(name)] or list(match.names)
    if any(way.role is Role.DYEING for way in graph.ways(makeable[0])):
        # Dyeing a held bed does not make one more bed.
        have = {name: held for name, held in have.items() if name not in match.names}

    def rank(name: str) -> tuple[bool, float, float, float, bool]:
        made = plan(book, name, count, have, near)
        trouble = {gap: prices.of_gathering(gap) for gap in made.missing}
        size = sum(short * (UNOBTAINABLE if trouble[gap] >= UNOBTAINABLE else 1) for gap, short in made.missing.items())
        cost = sum(short * trouble[gap] for gap, short in made.missing.items())
        dyes = any(used.endswith("_dye") for step in made.steps if isinstance(step, CraftStep) for used in step.uses)
        return not made.craftable, size, round(cost, 6), 0 if size else -_quality(book, name), dyes

    return min(makeable, key=rank)


def _quality(book: Book, name: str) -> float:
    item, material = book.items[name], name.partition("_")[0]
    if item.tool:
        return item.tool.tier + (0.5 if material == "copper" else 0)  # Stone's tier, but faster and longer lasting.
    return _ARMOUR_WORST_FIRST.index(material) if item.wear and material in _ARMOUR_WORST_FIRST else 0
