"""Which of the tools that are carried digs a block, and how fast, given their enchantments."""

from collections.abc import Collection

from node_bridge.bot.senses import CARRIED, Senses
from node_bridge.bot.stacks import Stack
from recipes import Book, best_tool, can_harvest, dig_ticks


def tools_at_hand(book: Book, senses: Senses) -> frozenset[Stack]:
    """Without what is pledged, or precious and nearly broken."""
    stacks = (stack for slot in CARRIED if (stack := senses.slots[slot]) and slot not in senses.kept)
    return frozenset(stack for stack in stacks if senses.inventory[stack.item] and book.items[stack.item].tool)


def tool_for(book: Book, tools: Collection[Stack], block: str) -> Stack | None:
    """None is the bare hand. A precious tool is taken only if nothing else gets the drop, and Silk Touch last."""
    ranked = sorted(tools, key=lambda tool: (tool.item, len(tool.enchantments), tool.enchantments, tool.name or ""))
    plain = [tool for tool in ranked if not tool.precious]
    for choice in (plain, [tool for tool in ranked if not tool.level("silk_touch")], ranked):
        name = best_tool(book, block, {tool.item: 1 for tool in choice})
        if can_harvest(book, block, name):
            return next((tool for tool in choice if tool.item == name), None)
    name = best_tool(book, block, {tool.item: 1 for tool in plain})
    return next((tool for tool in plain if tool.item == name), None)


def ticks_with(book: Book, block: str, tool: Stack | None, haste: float = 1) -> int | None:
    if tool is None:
        return dig_ticks(book, block, None, haste)
    return dig_ticks(book, block, tool.item, haste, tool.level("efficiency"))


def comes_whole(book: Book, senses: Senses, block: str) -> Stack | None:
    """The tool that would be used, if it has Silk Touch and so gets the block itself in place of another drop."""
    if not senses.precious or any(drop.item == block for pool in book.blocks[block].drops for drop in pool):
        return None
    tool = tool_for(book, tools_at_hand(book, senses), block)
    return tool if tool and tool.level("silk_touch") else None
