"""How what a resident looks at is put into words."""

import string
from collections import Counter

from node_bridge.bot.blocks import Block
from node_bridge.bot.vision import Column
from node_bridge.types import Cell
from primitives.base.words import at, clipped
from recipes import Book, wild

MAP_RADIUS = 5
_RIPE_AT = {
    "wheat": 7,
    "carrots": 7,
    "potatoes": 7,
    "beetroots": 3,
    "nether_wart": 3,
    "cocoa": 2,
    "sweet_berry_bush": 2,
}
_UNSEEN = ("distance", "persistent", "stage", "snowy", "note", "instrument")
"""Parts of a block's state that its looks do not show, or that say nothing."""
_MOST_KINDS = 14
_OTHER, _UNKNOWN = "*", "?"


def state_of(block: Block) -> dict[str, str]:
    """In the game's own spelling."""
    state = {name: str(value).lower() for name, value in block.properties.items() if name not in _UNSEEN}
    # Fire, cane and kelp age unseen, and at any moment.
    return {name: value for name, value in state.items() if name != "age" or block.name in _RIPE_AT}


def block_in_words(block: Block) -> str:
    """As in "wheat (not ripe, age 3 of 7)" or "oak_door (facing=north, half=lower, open=false)"."""
    state = state_of(block)
    if ripe := _RIPE_AT.get(block.name):
        age = int(state.pop("age"))
        details = ["ripe" if age >= ripe else f"not ripe, age {age} of {ripe}"]
    elif block.name in ("water", "lava"):
        details = ["source" if state.pop("level") == "0" else "flowing"]
    else:
        details = []
    details += [
        f"{name}={value}" for name, value in state.items() if value != "false" or name in ("open", "lit", "powered")
    ]
    return f"{block.name} ({', '.join(details)})" if details else block.name


def name_on_a_map(book: Book, column: Column) -> str | None:
    """From above, a map tells the land from water and sand. Ore and what was built have to be in sight."""
    name = column.block.name
    plain = (name in wild(book) or name in ("water", "lava")) and not name.endswith("_ore")
    return name if column.shown or plain else None


def map_in_words(book: Book, columns: tuple[Column | None, ...], centre: Cell, viewer: Cell) -> str:
    """A line that stands alone, a line on how to read the rest, and a row for each z. `centre` has the base height."""
    (x, base, z), side = centre, 2 * MAP_RADIUS + 1
    known = [column for column in columns if column]
    kinds = Counter(name for column in known if (name := name_on_a_map(book, column)))
    letters = dict(zip((name for name, _ in kinds.most_common(_MOST_KINDS)), string.ascii_lowercase, strict=False))

    def mark(column: Column | None) -> str:
        if column is None:
            return _UNKNOWN
        name, rise = name_on_a_map(book, column), column.cell[1] - base
        return f"{letters.get(name, _OTHER) if name else _UNKNOWN}{f'{rise:+}' if rise else ''}"

    marks, heights = list(map(mark, columns)), [column.cell[1] for column in known]
    lie = f"level at y={heights[0]}" if len(set(heights)) == 1 else f"at y={min(heights)} to {max(heights)}"
    mostly = f"mostly {kinds.most_common(1)[0][0]}, " if kinds else ""
    legend = [f"{letter} {clipped(name, 28)}" for name, letter in letters.items()]
    legend += [f"{_OTHER} other"] * (len(kinds) > len(letters))
    legend += [f"{_UNKNOWN} not seen"] * any(each.startswith(_UNKNOWN) for each in marks)
    rows = (f"z={z - MAP_RADIUS + n}: {' '.join(marks[n * side : (n + 1) * side])}" for n in range(side))
    return "\n".join(
        [
            f"You are at {at(viewer)}. The ground round x={x}, z={z} is {mostly}{lie}.",
            f"Top blocks, at y={base} unless marked + or -; build one higher. "
            f"Each row runs east from x={x - MAP_RADIUS} to {x + MAP_RADIUS}. Legend: {', '.join(legend)}.",
            *rows,
        ]
    )
