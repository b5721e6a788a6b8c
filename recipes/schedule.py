"""From the recipes that a search settled on to steps: merged, ordered and laid out on the grid."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from recipes.entries import CraftingRecipe
from recipes.search import Use
from recipes.steps import Batch, CraftStep


def in_stages(uses: Sequence[Use]) -> list[list[Use]]:
    """Group the uses that can be one step, with every group after those that it draws on.

    All that needs no furnace comes before the first smelting, so planks and sticks left over are there to be burnt.
    """
    ready: dict[str, tuple[int, int]] = {}  # smeltings before an item is there, and crafts since the last of them
    groups: defaultdict[tuple[tuple[int, int], str], list[Use]] = defaultdict(list)
    for use in uses:
        smeltings, crafts = max(ready.get(item, (0, 0)) for picked in use.picked for item in picked)
        stage = (smeltings + 1, 0) if use.way.smelts else (smeltings, crafts + 1)
        ready[use.way.result] = max(stage, ready.get(use.way.result, stage))
        groups[stage, use.way.result].append(use)
    return [groups[key] for key in sorted(groups, key=lambda key: key[0])]


def craft_step(uses: Sequence[Use]) -> CraftStep:
    times: Counter[tuple[tuple[tuple[str | None, ...], ...], int]] = Counter()
    for use in uses:
        for batch in _batches(use):
            times[batch.grid, batch.count] += batch.times
    return CraftStep(uses[0].way.result, tuple(Batch(grid, total, count) for (grid, count), total in times.items()))


def _batches(use: Use) -> Iterator[Batch]:
    """Deal the picked items into grids, repeating a grid for as long as its items last."""
    recipe = use.way.recipe
    assert isinstance(recipe, CraftingRecipe)
    piles = {ingredient: dict(picked) for (ingredient, _), picked in zip(use.way.inputs, use.picked, strict=True)}
    left = use.times
    while left:
        times = max(1, min(next(iter(piles[ingredient].values())) // cells for ingredient, cells in use.way.inputs))
        grid = tuple(tuple(_draw(piles[cell], times) if cell else None for cell in row) for row in recipe.grid)
        yield Batch(grid, times, recipe.count)
        left -= times


def _draw(pile: dict[str, int], count: int) -> str:
    item = next(iter(pile))
    pile[item] -= count
    if not pile[item]:
        del pile[item]
    return item
