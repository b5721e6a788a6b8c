"""What decides whether another try at something out of reach could end differently."""

from node_bridge.bot.senses import Senses
from primitives.knowledge.blueprints.materials import BLOCKS, items_for
from primitives.shared.out_of_reach import Attempt
from recipes import Book


def attempt_with(book: Book, senses: Senses) -> Attempt:
    have = senses.inventory
    tools = frozenset(name for name in have if (tool := book.items[name].tool) and tool.kind == "pickaxe")
    return Attempt(senses.tick, senses.position, tools, sum(have[item] for item in items_for(book, BLOCKS)))
