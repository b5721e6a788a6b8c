"""The blocks that a walk may dig through, and the ticks that each takes with the tools at hand."""

from functools import lru_cache
from typing import Literal

from primitives.contract.context import Context
from primitives.knowledge.game_modes import BUILDING
from recipes import Book, best_tool, can_harvest, dig_ticks, ground

Depth = Literal["leaves", "ground", "obsidian"]
"""Each includes those before it."""


def dig_times(ctx: Context, depth: Depth) -> dict[str, int]:
    if ctx.senses.game_mode not in BUILDING:
        return {}
    items = ctx.book.items
    tools = frozenset(n for n in ctx.senses.inventory if n in items and items[n].tool)
    return _times(ctx.book, depth, tools, ctx.senses.dig_speed)


@lru_cache(maxsize=256)
def _times(book: Book, depth: Depth, tools: frozenset[str], haste: float) -> dict[str, int]:
    have = dict.fromkeys(tools, 1)

    def yields(name: str) -> bool:
        return can_harvest(book, name, best_tool(book, name, have))

    names = [name for name in book.blocks if name.endswith("_leaves")]
    # By hand, a cobweb takes 20 seconds.
    if depth != "leaves" or yields("cobweb"):
        names.append("cobweb")
    if depth != "leaves":
        names.append("powder_snow")
        # Ore that these tools would waste is left for better ones.
        names += sorted(n for n in ground(book) if not n.endswith("_ore") or n == "coal_ore" or yields(n))
    if depth == "obsidian" and yields("obsidian"):
        names.append("obsidian")
    return {name: dig_ticks(book, name, best_tool(book, name, have), haste) or 0 for name in names}
