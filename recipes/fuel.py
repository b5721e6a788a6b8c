"""What to burn."""

from collections.abc import Mapping
from math import ceil

from recipes.book import Book
from recipes.materials import TREES, trunks

BURNING_PLANKS = tuple(f"{wood}_planks" for wood in (*TREES, "bamboo"))

# All that is ever burnt, with its worth in planks. Of two equal choices the earlier is taken.
_WORTH: dict[str, float] = {
    "coal": 4,
    "charcoal": 4,
    **dict.fromkeys(BURNING_PLANKS, 1),
    **{trunk: 4 for tree in TREES for trunk in trunks(tree)},
    "stick": 0.5,
    **{f"{tree}_sapling": 0.5 for tree in TREES},
}
_REFILL = 1  # A furnace has one fuel slot, so each further kind means waiting beside it.


def choose_fuel(book: Book, ticks: int, have: Mapping[str, int]) -> dict[str, int] | None:
    """The least valuable fuel in `have` that burns for `ticks`, or None if there is too little."""
    if ticks <= 0:
        return {}
    held = held_fuel(have)
    burn = {name: book.items[name].fuel for name in held}
    choices: list[dict[str, int]] = []
    # Go through the fuels, best value first, burning each without waste; at every point, one kind may finish the job.
    base: dict[str, int] = {}
    for filler in [*sorted(held, key=lambda name: _WORTH[name] / burn[name]), None]:
        for name in held:
            total = base.get(name, 0) + ceil(ticks / burn[name])
            if total <= held[name]:
                choices.append(base | {name: total})
        if filler and (count := min(held[filler], (ticks - 1) // burn[filler])):
            base[filler] = count
            ticks -= count * burn[filler]
    if not choices:
        return None
    return min(choices, key=lambda fuel: sum(_WORTH[name] * count + _REFILL for name, count in fuel.items()))


def held_fuel(have: Mapping[str, int]) -> dict[str, int]:
    """The part of an inventory that may be burnt."""
    return {name: have[name] for name in _WORTH if have.get(name, 0) > 0}
