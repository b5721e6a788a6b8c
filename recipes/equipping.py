"""A plan that also makes the table, the furnace and the tools that it needs."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from recipes.book import Book
from recipes.choice import plan_any
from recipes.names import Match
from recipes.planner import Plan, tool_lacking
from recipes.steps import GatherStep, SmeltStep, Step

TABLE, FURNACE = "crafting_table", "furnace"


def whole_plan(
    book: Book,
    match: Match,
    count: int,
    have: Mapping[str, int],
    near: Collection[str] = (),
    stations: Collection[str] = (),
) -> Plan:
    """The steps can be taken in their order, and each raw material is gathered once, in full.

    `stations` names those that stand ready, of `crafting_table` and `furnace`. Wear is not foreseen.
    """
    owned = Counter(have) + Counter(stations)
    steps: list[Step] = []
    goal, _ = _equipped(book, match, count, +Counter(have), tuple(near), owned, steps)
    return replace(goal, steps=tuple(_gathered_at_once(steps)))


def _equipped(
    book: Book,
    match: Match,
    count: int,
    stock: Counter[str],
    near: tuple[str, ...],
    owned: Counter[str],
    steps: list[Step],
) -> tuple[Plan, Counter[str]]:
    """Adds the steps to the goal, after those to what it needs. Returns its own plan, and what is left besides it."""
    while True:
        goal = plan_any(book, match, count, stock, near)
        need = next((item for item in _needs(book, goal, owned) if not owned[item]), None)
        if need is None:
            steps += (replace(step, tool=None) if isinstance(step, GatherStep) else step for step in goal.steps)
            return goal, goal.left_of(stock) - Counter(goal.makes)
        # It is made of what the goal can spare, and else of the wood that the goal needs anyway.
        kept, near = stock - goal.left_of(stock), (*goal.missing, *near)
        _, left = _equipped(book, Match((need,)), 1, stock - kept, near, owned, steps)
        owned[need] = 1
        stock = kept + left + Counter({need: 1})


def _needs(book: Book, goal: Plan, owned: Mapping[str, int]) -> Iterator[str]:
    for step in goal.steps:
        if isinstance(step, GatherStep) and step.sources and (tool := tool_lacking(book, step.sources[0], owned)):
            yield tool
    if goal.needs_table:
        yield TABLE
    if any(isinstance(step, SmeltStep) for step in goal.steps):
        yield FURNACE


def _gathered_at_once(steps: list[Step]) -> Iterator[Step]:
    totals: Counter[str] = Counter()
    for step in steps:
        if isinstance(step, GatherStep):
            totals[step.item] += step.count
    for step in steps:
        if not isinstance(step, GatherStep):
            yield step
        elif total := totals.pop(step.item, 0):
            yield replace(step, count=total)
