"""A goal and an inventory in; steps and exact gaps out."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from recipes.beds import share_out
from recipes.book import Book
from recipes.entries import Ingredient
from recipes.fuel import BURNING_PLANKS, choose_fuel, held_fuel
from recipes.nature import Source, sources
from recipes.prices import Prices
from recipes.schedule import craft_step, in_stages
from recipes.search import By, Draft, Search, Use
from recipes.steps import CraftStep, GatherStep, SmeltStep, Step
from recipes.tools import best_tool, can_harvest, tool_needed
from recipes.ways import graph_of


@dataclass(frozen=True, slots=True)
class Plan:
    item: str
    count: int
    steps: tuple[Step, ...]
    makes: Mapping[str, int]
    """The goal, by exact name. In a mixture, such as beds of two colours, `item` is the commonest."""

    @property
    def craftable(self) -> bool:
        """Whether crafting alone, from what is held and at a table, yields the goal."""
        return all(isinstance(step, CraftStep) for step in self.steps)

    @property
    def missing(self) -> dict[str, int]:
        """What has to be gathered. Empty, too, for a plan that only waits on a furnace."""
        return {step.item: step.count for step in self.steps if isinstance(step, GatherStep)}

    @property
    def needs_table(self) -> bool:
        return any(isinstance(step, CraftStep) and step.needs_table for step in self.steps)

    @property
    def fuel(self) -> dict[str, Counter[str]]:
        """By what is smelted with it."""
        burnt: dict[str, Counter[str]] = {}
        for step in self.steps:
            if isinstance(step, SmeltStep):
                burnt.setdefault(step.item, Counter()).update(step.fuel)
        return burnt

    def left_of(self, have: Mapping[str, int]) -> Counter[str]:
        """What is held afterwards, the goal included."""
        left = Counter(have)
        for step in self.steps:
            left.subtract(step.uses)
            left[step.item] += step.count
        return +left


def plan(book: Book, item: str, count: int, have: Mapping[str, int], near: Collection[str] = ()) -> Plan:
    """How to get `count` more of the item, given a table and a furnace.

    `near` names items that can be gathered close by, nearest first; it decides between equal alternatives.
    """
    if item not in book.items:
        raise ValueError(f"Cannot plan {item!r}: it is not an item's exact name.")
    return plan_mixture(book, (item,), count, have, near)


def plan_mixture(book: Book, items: Ingredient, count: int, have: Mapping[str, int], near: Collection[str]) -> Plan:
    """As `plan`, where any of the items counts. Those that are held are not used: dyeing a bed gains no bed."""
    if count < 1:
        raise ValueError(f"Cannot plan {count} of an item: the count must be at least 1.")
    graph = graph_of(book)
    stock = {name: held for name, held in have.items() if held > 0 and name not in items}
    prices = Prices(graph, (name for name, held in have.items() if held > 0), near)
    for by in By:
        draft, search = Draft(dict(stock)), Search(graph, prices)
        if makes := search.supply(draft, items, count, by):
            break
        if shared := share_out(graph, prices, stock, items, count, by):
            draft, makes = shared
            break
    assert makes, "Gathering never fails."

    # Fuel comes last, out of what the recipes have left, so that it never takes an ingredient.
    smelts: dict[Use, list[SmeltStep]] = {}
    for uses in in_stages(draft.uses):
        if uses[0].way.smelts:
            smelts[uses[0]] = list(_smelt_steps(book, search, draft, uses, _burns_coal(book, draft, have, near)))

    gathering = (_gather_step(book, name, gap, have) for name, gap in draft.missing.items())
    steps: list[Step] = [*sorted(gathering, key=lambda step: step.tool is not None)]
    for uses in in_stages(draft.uses):
        steps += smelts[uses[0]] if uses[0].way.smelts else [craft_step(uses)]
    return Plan(max(makes, key=makes.__getitem__), count, tuple(steps), makes)


def can_craft(book: Book, item: str, have: Mapping[str, int]) -> bool:
    """Whether a plan for one more would be `craftable`, without the work of planning what is lacking."""
    feeders = graph_of(book).feeders((item,))
    stock = frozenset((name, held) for name, held in have.items() if name in feeders and held > 0 and name != item)
    return bool(stock) and _can_craft(book, item, stock)


@lru_cache(maxsize=4096)
def _can_craft(book: Book, item: str, stock: frozenset[tuple[str, int]]) -> bool:
    graph, held = graph_of(book), dict(stock)
    # Nearly always an ingredient is out of the question, or all of them are at hand.
    ways = [way for way in graph.ways(item) if not any(graph.feeders(cell).isdisjoint(held) for cell, _ in way.inputs)]
    if not ways:
        return False
    for way in ways:
        draft = Draft(dict(held))
        if not way.smelts and not any(draft.take(ingredient, cells, {}) for ingredient, cells in way.inputs):
            return True
    return Search(graph, Prices(graph, (), ())).supply(Draft(held), (item,), 1, By.CRAFTING) is not None


def _smelt_steps(book: Book, search: Search, draft: Draft, uses: Sequence[Use], coal: bool) -> Iterator[SmeltStep]:
    inputs = sum((Counter(use.picked[0]) for use in uses), Counter())
    for name, count in inputs.items():
        ticks = count * book.cooking_of(name)[0].ticks
        fuel = choose_fuel(book, ticks, draft.stock)
        if fuel is None:
            _add_fuel(book, search, draft, ticks, coal)
            fuel = choose_fuel(book, ticks, draft.stock)
        assert fuel is not None
        for burnt, amount in fuel.items():
            draft.take((burnt,), amount, {})
        yield SmeltStep(uses[0].way.result, count, name, fuel)


def _add_fuel(book: Book, search: Search, draft: Draft, ticks: int, coal: bool) -> None:
    """Bring the stock's fuel up to `ticks`: split held logs, whose planks burn four times as long, or gather."""
    as_planks = ticks - _burn_time(book, draft, but=graph_of(book).feeders(BURNING_PLANKS))
    planks = ceil(as_planks / book.items[BURNING_PLANKS[0]].fuel)
    trial = draft.copy()
    picked = search.supply(trial, BURNING_PLANKS, planks, By.CRAFTING if coal else By.GATHERING)
    if picked is None:
        search.gather(draft, "coal", ceil((ticks - _burn_time(book, draft)) / book.items["coal"].fuel))
        return
    draft.adopt(trial)
    for name, count in picked.items():
        draft.add(name, count)


def _burn_time(book: Book, draft: Draft, but: Collection[str] = ()) -> int:
    return sum(book.items[name].fuel * count for name, count in held_fuel(draft.stock).items() if name not in but)


def _burns_coal(book: Book, draft: Draft, have: Mapping[str, int], near: Collection[str]) -> bool:
    """Coal rather than wood is for somebody who can mine it or has to mine anyway, unless wood is nearer."""
    can_mine = can_harvest(book, "coal_ore", best_tool(book, "coal_ore", have))
    must_mine = any(_gather_step(book, name, 1, {}).tool for name in draft.missing)
    nearest = next((name for name in near if name == "coal" or name.endswith("_log")), "coal")
    return (can_mine or must_mine) and nearest == "coal"


def _gather_step(book: Book, item: str, count: int, have: Mapping[str, int]) -> GatherStep:
    found = sources(book, item)
    return GatherStep(item, count, found, tool_lacking(book, found[0], have) if found else None)


def tool_lacking(book: Book, source: Source, have: Mapping[str, int]) -> str | None:
    if source.shears:
        return None if have.get("shears", 0) > 0 else "shears"
    if source.kind == "mob" or can_harvest(book, source.name, best_tool(book, source.name, have)):
        return None
    return tool_needed(book, source.name)
