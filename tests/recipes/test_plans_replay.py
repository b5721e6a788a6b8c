"""Plans are carried out against the book's recipes by code that shares nothing with the planner."""

import random
import time
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from recipes import CraftStep, GatherStep, Match, SmeltStep, can_harvest, load_book, plan, whole_plan

BOOK = load_book()
CRAFTED = sorted(BOOK.crafting)
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def fits(recipe, batch):
    if (len(recipe.grid), len(recipe.grid[0]), recipe.count) != (len(batch.grid), len(batch.grid[0]), batch.count):
        return False
    pairs = zip(sum(recipe.grid, ()), sum(batch.grid, ()), strict=True)
    return all(item in cell if cell else item is None for cell, item in pairs)


def replay(result, have):
    stock = Counter(have)
    stock[result.item] = 0  # Held copies of the goal are neither counted nor used.
    for step in result.steps:
        if isinstance(step, CraftStep):
            for batch in step.batches:
                assert any(fits(recipe, batch) for recipe in BOOK.crafting_for(step.item)), step
            stock.subtract(step.uses)
        elif isinstance(step, SmeltStep):
            (recipe,) = BOOK.cooking_of(step.input)
            assert recipe.result == step.item
            assert sum(BOOK.items[name].fuel * n for name, n in step.fuel.items()) >= recipe.ticks * step.count
            stock.subtract({step.input: step.count})
            stock.subtract(step.fuel)
        assert step.count > 0
        assert min(stock.values()) >= 0, step
        stock[step.item] += step.count
    assert stock[result.item] >= result.count


def taken_apart(rng, item, count, depth, above=frozenset()):
    """An inventory that crafts into the item by construction: random recipes, a random member in every cell."""
    above |= {item}
    recipes = [r for r in BOOK.crafting_for(item) if not any(above.intersection(cell) for cell in r.ingredients)]
    if not recipes or not depth:
        return Counter({item: count})
    recipe = rng.choice(recipes)
    cells = Counter(rng.choice(cell) for _ in range(-(-count // recipe.count)) for cell in recipe.ingredients)
    parts = (taken_apart(rng, name, n, rng.randrange(depth), above) for name, n in cells.items())
    return sum(parts, Counter())


def test_every_item_has_a_plan_from_nothing_that_works():
    for item in BOOK.items:
        for count in (1, 2304):
            replay(plan(BOOK, item, count, {}), {})


def test_every_item_taken_apart_at_random_is_craftable_again():
    rng = random.Random(1)
    for item in CRAFTED:
        for count in (1, 2, 2, 3, 5, 5, 9) if item.endswith("_bed") else (1, 5):
            have = taken_apart(rng, item, count, depth=4)
            if item not in have:
                result = plan(BOOK, item, count, have)
                assert result.craftable, (item, count, have)
                replay(result, have)


@quick
@given(st.sampled_from(CRAFTED), st.integers(1, 70), st.integers(0, 2**32))
def test_a_partial_inventory_and_the_gap_together_yield_the_goal(item, count, seed):
    rng = random.Random(seed)
    parts = taken_apart(rng, item, count, depth=4) + Counter(rng.sample(["oak_log", "coal", "stick", "raw_iron"], 2))
    have = {name: rng.randint(0, held) for name, held in parts.items()}
    replay(plan(BOOK, item, count, have), have)


def test_a_whole_plan_can_be_played_in_its_order_and_gathers_nothing_twice():
    rng = random.Random(2)
    for item in rng.sample(CRAFTED, 150):
        parts = taken_apart(rng, item, 1, depth=4)
        have = {name: rng.randint(0, held) for name, held in parts.items() if name != item and rng.random() < 0.5}
        result, made = whole_plan(BOOK, Match((item,)), 1, have), {None, *(name for name in have if have[name])}
        replay(result, have)
        for step in result.steps:
            if isinstance(step, GatherStep) and step.sources and (source := step.sources[0]).kind == "block":
                assert any(can_harvest(BOOK, source.name, tool) for tool in made), (item, step)
            assert "crafting_table" in made or not (isinstance(step, CraftStep) and step.needs_table), (item, step)
            assert "furnace" in made or not isinstance(step, SmeltStep), (item, step)
            made.add(step.item)
        assert len(result.missing) == sum(isinstance(step, GatherStep) for step in result.steps)


def test_a_little_of_everything_does_not_blow_up_the_search():
    have = dict.fromkeys(BOOK.items, 3)
    for item in ("purple_bed", "magenta_banner", "lectern", "painting", "campfire", "crafter", "chiseled_bookshelf"):
        started = time.process_time()
        result = plan(BOOK, item, 2304, have)
        assert time.process_time() - started < 2, item
        replay(result, have)
