"""Which tool digs a block, and how fast."""

from collections.abc import Mapping
from math import ceil

from recipes.book import Book
from recipes.entries import Tool
from recipes.materials import TOOL_MATERIALS


def can_harvest(book: Book, block: str, tool: str | None) -> bool:
    """Whether the block gives its drops to this item. None, or an item that is no tool, is a bare hand."""
    entry, held = book.blocks[block], _as_tool(book, tool)
    if entry.needs is None:
        return entry.hardness >= 0
    return held is not None and held.kind in entry.needs.kinds and held.tier >= entry.needs.tier


def dig_ticks(book: Book, block: str, tool: str | None) -> int | None:
    """Ticks to break the block from dry ground: 0 if it breaks at a touch, None if it never does."""
    entry, held = book.blocks[block], _as_tool(book, tool)
    if entry.hardness < 0:
        return None
    speed = entry.speeds.get(held.kind, held.speed if held.kind == entry.tool else 1) if held else 1
    ticks = round(entry.hardness * (30 if can_harvest(book, block, tool) else 100) / speed, 6)
    return 0 if ticks <= 1 else ceil(ticks)


def best_tool(book: Book, block: str, have: Mapping[str, int]) -> str | None:
    """The held tool that harvests the block, then the fastest, then the humblest. None if a hand does as well."""

    def rank(name: str | None) -> tuple[bool, int, int]:
        tool = _as_tool(book, name)
        return not can_harvest(book, block, name), dig_ticks(book, block, name) or 0, tool.tier if tool else -1

    return min([None, *(name for name, count in have.items() if count > 0 and _as_tool(book, name))], key=rank)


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
