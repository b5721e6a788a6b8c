"""Which tool digs a block, and how fast."""

from collections.abc import Mapping
from math import ceil

from recipes.book import Book
from recipes.entries import Tool
from recipes.materials import TOOL_MATERIALS

_QUICK_TICKS = 10


def can_harvest(book: Book, block: str, tool: str | None) -> bool:
    """Whether the block gives its drops to this item. None, or an item that is no tool, is a bare hand."""
    entry, held = book.blocks[block], _as_tool(book, tool)
    if entry.needs is None:
        return entry.hardness >= 0
    return held is not None and held.kind in entry.needs.kinds and held.tier >= entry.needs.tier


def dig_ticks(book: Book, block: str, tool: str | None, haste: float = 1, efficiency: int = 0) -> int | None:
    """Ticks to break the block from dry ground: 0 if it breaks at a touch, None if it never does.

    `haste` is what status effects multiply the speed by. `efficiency` is the level of that enchantment.
    """
    entry, held = book.blocks[block], _as_tool(book, tool)
    if entry.hardness < 0:
        return None
    speed = entry.speeds.get(held.kind, held.speed if held.kind == entry.tool else 1) if held else 1
    speed += efficiency**2 + 1 if efficiency and speed > 1 else 0
    ticks = round(entry.hardness * (30 if can_harvest(book, block, tool) else 100) / (speed * haste), 6)
    return 0 if ticks <= 1 else ceil(ticks)


def best_tool(book: Book, block: str, have: Mapping[str, int]) -> str | None:
    """The held tool to dig the block with; None for the bare hand.

    A tool is worn down only if the block needs it, or is of its kind and slow by hand. Of those that harvest the
    block it is the fastest, but iron and better are kept while a cheaper one will do.
    """
    entry = book.blocks[block]
    if entry.needs is None and (dig_ticks(book, block, None) or 0) <= _QUICK_TICKS:
        return None
    kinds = (*entry.needs.kinds, entry.tool) if entry.needs else (entry.tool,)
    tools = {name: t for name, count in have.items() if count > 0 and (t := _as_tool(book, name)) and t.kind in kinds}

    def rank(name: str) -> tuple[bool, bool, int, int, int]:
        cost = tools[name].tier if is_costly(book, name) else -1
        other_drop = bool(entry.shears) and tools[name].kind == "shears"  # A cobweb, and not its string.
        return not can_harvest(book, block, name), other_drop, cost, dig_ticks(book, block, name) or 0, tools[name].tier

    return min(tools, key=rank, default=None)


def is_costly(book: Book, tool: str) -> bool:
    """Whether it is of iron or better."""
    held, stone = _as_tool(book, tool), _as_tool(book, "stone_pickaxe")
    return held is not None and stone is not None and held.tier > stone.tier


def tool_needed(book: Book, block: str) -> str | None:
    """The lowest tool that harvests the block, or None if it needs none."""
    needs = book.blocks[block].needs
    if needs is None:
        return None
    tools = (f"{material}_{kind}" for material in TOOL_MATERIALS for kind in needs.kinds)
    return next((tool for tool in tools if can_harvest(book, block, tool)), None)


def _as_tool(book: Book, name: str | None) -> Tool | None:
    item = book.items.get(name) if name else None
    return item.tool if item else None
