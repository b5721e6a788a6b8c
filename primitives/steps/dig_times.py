"""The blocks that a walk may dig through, and the ticks that each takes with the tools at hand."""

from functools import cache, lru_cache
from typing import Literal

from node_bridge.bot.stacks import Stack
from primitives.contract.context import Context
from primitives.knowledge.childhood import is_mining
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.tools import ticks_with, tool_for, tools_at_hand
from recipes import Book, best_tool, can_harvest, ground

Depth = Literal["leaves", "ground", "obsidian"]
"""Each includes those before it."""


def dig_times(ctx: Context, depth: Depth) -> dict[str, int]:
    if ctx.senses.game_mode not in BUILDING:
        return {}
    tools = frozenset(tool if tool.precious else _new(tool.item) for tool in tools_at_hand(ctx.book, ctx.senses))
    times, spared = _times(ctx.book, depth, tools, ctx.senses.dig_speed), ctx.rules.spared("blocks")
    if ctx.seconds_to_adult:
        spared |= {name for name in times if is_mining(ctx.book, name)}
    return {name: ticks for name, ticks in times.items() if name not in spared} if spared else times


@cache
def _new(item: str) -> Stack:
    """Wear makes no difference to the times."""
    return Stack(item=item, count=1)


@lru_cache(maxsize=256)
def _times(book: Book, depth: Depth, tools: frozenset[Stack], haste: float) -> dict[str, int]:
    def yields(name: str) -> bool:
        return can_harvest(book, name, best_tool(book, name, {tool.item: 1 for tool in tools}))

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
    return {name: ticks_with(book, name, tool_for(book, tools, name), haste) or 0 for name in names}
