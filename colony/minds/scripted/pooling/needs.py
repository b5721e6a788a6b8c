"""What a goal of inventory takes, by the recipe book."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from colony.minds.view import View
from recipes import GatherStep, Match, Plan, SmeltStep, whole_plan
from recipes.book import book_with
from recipes.equipping import FURNACE, TABLE
from recipes.fuel import held_fuel
from recipes.ways import graph_of


def shares(view: View) -> dict[str, Counter[str]]:
    """Who is to hold what, if the viewer is the maker. Its own share comes last."""
    due = defaultdict[str, Counter[str]](Counter)
    for wanted in view.wanted:
        living = [name for name in wanted.holders if name == view.name or name in view.residents]
        one = [view.name] if view.name in living else living[:1]
        for name in living if wanted.by == "everyone" else one:
            due[name] |= Counter(wanted.items)
    return dict(sorted(due.items(), key=lambda share: share[0] == view.name))


def total(view: View) -> Counter[str]:
    return sum(shares(view).values(), Counter[str]())


def of_use(held: Mapping[str, int], goods: Mapping[str, int]) -> dict[str, int]:
    """Those of `held` that could go into the goods, and then those that could help to make them."""
    books = {item: book for item in goods if item in (book := book_with(item)).items}
    parts = {*books}.union(*(graph_of(book).feeders((item,)) for item, book in books.items()))
    means = {TABLE, FURNACE, *held_fuel(held), *filter(_is_tool, held)}
    return {item: held[item] for kinds in (parts, means) for item in held if item in kinds}


def plans(view: View, have: Mapping[str, int]) -> Iterator[Plan]:
    """One for each of the goods that is lacking. None uses up another of the goods."""
    goods = total(view)
    stations = {block.what for block in view.blocks if block.reachable is not False} & {TABLE, FURNACE}
    near = [block.what for block in view.blocks if block.what.endswith("_log")]
    stock = Counter(have) - goods
    for item, count in (goods - Counter(have)).items():
        yield (plan := whole_plan(book_with(item), Match((item,)), count, stock, near, stations))
        stock = plan.left_of(stock) - Counter(plan.makes)


def from_the_pool(view: View, pool: Counter[str]) -> Counter[str]:
    """How many to hold of each item that the viewer has too few of. `pool` has its own things too."""
    used, left = total(view), pool - total(view)
    for plan in plans(view, pool):
        after = plan.left_of(left) - Counter(plan.makes)
        used, left = used + (left - after), after
        means = [TABLE] * plan.needs_table + [FURNACE] * any(isinstance(step, SmeltStep) for step in plan.steps)
        if any(isinstance(step, GatherStep) for step in plan.steps):
            means += filter(_is_tool, pool)
        used |= Counter(means)
    return Counter({item: count for item, count in (used & pool).items() if count > view.inventory.get(item, 0)})


def _is_tool(item: str) -> bool:
    entry = book_with(item).items.get(item)
    return entry is not None and entry.tool is not None
