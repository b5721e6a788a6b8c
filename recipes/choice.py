"""Which members of a family to make."""

from collections.abc import Collection, Mapping

from recipes.book import Book
from recipes.names import Match
from recipes.planner import Plan, plan, plan_mixture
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
        size, cost = _gap(made, prices)
        dyes = any(used.endswith("_dye") for step in made.steps if isinstance(step, CraftStep) for used in step.uses)
        return not made.craftable, size, cost, 0 if size else -_quality(book, name), dyes

    return min(makeable, key=rank)


def plan_any(book: Book, match: Match, count: int, have: Mapping[str, int], near: Collection[str] = ()) -> Plan:
    """The plan for the member that `choose` names, or for several if that leaves less to gather."""
    best = choose(book, match, count, have, near)
    single = plan(book, best, count, {item: n for item, n in have.items() if item not in match.names}, near)
    if len(match.names) == 1 or count == 1 or single.craftable:
        return single
    mixed, prices = plan_mixture(book, match.names, count, have, near), Prices(graph_of(book), (), near)
    return min(single, mixed, key=lambda made: (not made.craftable, _gap(made, prices)[0]))


def _gap(made: Plan, prices: Prices) -> tuple[float, float]:
    """How many items are missing, and how much trouble they are."""
    trouble = {gap: prices.of_gathering(gap) for gap in made.missing}
    size = sum(short * (UNOBTAINABLE if trouble[gap] >= UNOBTAINABLE else 1) for gap, short in made.missing.items())
    return size, round(sum(short * trouble[gap] for gap, short in made.missing.items()), 6)


def _quality(book: Book, name: str) -> float:
    item, material = book.items[name], name.partition("_")[0]
    if item.tool:
        return item.tool.tier + (0.5 if material == "copper" else 0)  # Stone's tier, but faster and longer lasting.
    return _ARMOUR_WORST_FIRST.index(material) if item.wear and material in _ARMOUR_WORST_FIRST else 0
