"""Words that players use for several forms of one thing: "iron" for the ingot, the raw metal and the ore."""

from recipes.book import Book
from recipes.names import Match, UnknownName, resolve
from recipes.nature import sources


def item_forms(book: Book, text: str, match: Match) -> list[Match]:
    """The item that the text resolved to, and then what else it may mean.

    A text that also names an ore block may mean that ore's drop, or the ore. The drop's own name means only that.
    """
    try:
        blocks = resolve(book, text, "block")
    except UnknownName:
        return [match]
    ores = [] if blocks.family else [name for name in blocks.names if name.endswith("_ore")]
    drops = [drop.item for ore in ores for pool in book.blocks[ore].drops for drop in pool if sources(book, drop.item)]
    if match.names[0] in drops:
        return [match]
    return list(dict.fromkeys([match, *(Match((name,)) for name in (*drops, *ores))]))
