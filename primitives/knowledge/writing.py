"""How a text is laid out in a book, and how the words in books and on signs are quoted."""

import re
import textwrap
from collections.abc import Sequence

from node_bridge.bot.signs import Sign
from primitives.base.words import at, printable, quoted

MOST_PAGES = 100
LONGEST_TITLE = 32
"""In UTF-16 units."""
SIGN_SIGHT = 16
"""From further off, a sign cannot be made out."""
_LINES, _LETTERS = 14, 19
"""What the game shows of a page: 114 pixels across, and most letters take 6."""
MOST_LETTERS = MOST_PAGES * _LINES * _LETTERS
_LONGEST_SIDE = 200
_AT_A_SITTING = 1100


def cleaned(line: str) -> str:
    """Without control codes, or the section sign that begins the game's own."""
    return printable(line.replace("§", " "))


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def paged(text: str) -> list[str]:
    """Pages that a player sees whole. They break between words, and keep the text's own line breaks."""
    lines: list[str] = []
    for paragraph in text.strip().splitlines():
        whole = cleaned(paragraph)
        rows = textwrap.wrap(whole, _LETTERS, break_on_hyphens=False, drop_whitespace=False) or [""]
        lines += [*rows[:-1], rows[-1] + "\n"]
    pages = ("".join(lines[first : first + _LINES]).strip() for first in range(0, len(lines), _LINES))
    return [page for page in pages if page]


def readable(page: str) -> str:
    """One line, without the game's colour codes."""
    return printable(re.sub("§.?", "", page))


def sides_of(sign: Sign) -> tuple[str, str]:
    return readable("\n".join(sign.front)), readable("\n".join(sign.back))


def sign_text(sign: Sign) -> str:
    """A sentence that quotes it."""
    front, back = (quoted(side, _LONGEST_SIDE) if side else "" for side in sides_of(sign))
    says = f"says {front}, and on its back {back}" if front and back else f"says {front or back}"
    return f"The sign at {at(sign.at)} {says if front or back else 'is blank'}."


def excerpt(pages: Sequence[str], first: int) -> str:
    """As many pages from that number on as make one sitting, each quoted."""
    shown: list[str] = []
    for number, page in enumerate(pages[first - 1 :], first):
        line = f"Page {number}: {quoted(page, _AT_A_SITTING)}"
        if shown and sum(map(len, shown)) + len(line) > _AT_A_SITTING:
            return " ".join([*shown, f"It goes on at page={number}."])
        shown.append(line)
    return " ".join(shown)
