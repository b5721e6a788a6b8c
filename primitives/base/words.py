"""How positions, counts and strangers' text are put into a message."""

import math
import re
from collections.abc import Iterable, Mapping

from node_bridge.types import Cell


def at(cell: Cell) -> str:
    return ",".join(map(str, cell))


def coordinates(text: str) -> tuple[int, int | None, int] | None:
    """Of a position that is written as "x,y,z" or "x,z". None for any other text."""
    numbers = re.split(r"[,\s]+", text.strip(" ()[]"))
    if len(numbers) not in (2, 3) or not all(re.fullmatch(r"-?[0-9]{1,7}(\.[0-9]+)?", each) for each in numbers):
        return None
    x, *y, z = (math.floor(float(each)) for each in numbers)
    return x, y[0] if y else None, z


def listed(things: Iterable[str], last: str = "and") -> str:
    *first, final = list(things) or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(counts: Mapping[str, int]) -> str:
    return listed(f"{count} {thing}" for thing, count in counts.items())


def sentence(clause: str) -> str:
    return clause if clause.endswith((".", "?")) else f"{clause}."


def printable(text: str) -> str:
    """One line with no control codes, for a terminal or the game's chat."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def in_lines(text: str) -> str:
    """Printable, with its lines kept. The later ones are indented, so that none passes for one of the view's."""
    return "\n  ".join(map(printable, text.split("\n")))


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def quoted(text: str, limit: int = 60) -> str:
    """Somebody else's words, which cannot end their own quotation or start a line."""
    return repr(clipped(printable(text[: limit * 4]), limit))
