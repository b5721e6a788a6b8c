"""The phrases by which a player orders a tool, such as "(cook|smelt) [{count}] {item}".

`(a|b)` is either, `[a]` or `[a|b]` may be left out, `{item}` is the words for that argument, and `{name=home}` takes no
words and gives the argument that value. `{target*}` may be several, and the call is then made for each:
a creature as in "3 cows" or "all the cows", or a carried item as in "everything".
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

_TOKEN = re.compile(r"\{(\w+)(?:=([^{}]+)|(\*))?\}|[][(){}|]|[^][(){}|\s,.!?:;@]+")
_SIGNS = {"(": "(?:", "[": "(?:", "|": "|", ")": ")", "]": ")?"}
_CLOSES = {")": "(", "]": "["}


class Phrase(NamedTuple):
    pattern: re.Pattern[str]
    fixed: dict[str, str]
    several: str | None = None
    """The argument that is marked with a star."""

    def read(self, words: str) -> dict[str, str] | None:
        """The words for each argument that was said, or None if it is another phrase. `words` are in lower case."""
        found = self.pattern.fullmatch(f" {words}")
        return {name: text for name, text in found.groupdict().items() if text} if found else None


def compile_phrase(text: str, arguments: Mapping[str, str]) -> Phrase:
    """`arguments` has a regular expression for each, with a group of its name. Raises `ValueError` with the reason."""
    pieces: list[str] = []
    opened: list[str] = []
    used: set[str] = set()
    fixed: dict[str, str] = {}
    several = None
    for token in _TOKEN.finditer(text):
        word, name, value = token[0], token[1], token[2]
        if name:
            if name not in arguments or name in used:
                raise ValueError(f"it has {name} twice" if name in used else f"there is no argument {name}")
            used.add(name)
            several = name if token[3] else several
            if value:
                fixed[name] = value
            else:
                pieces.append(f" {arguments[name]}")
        elif word in ("{", "}") or (word in _CLOSES and (not opened or opened.pop() != _CLOSES[word])):
            raise ValueError("its brackets do not match")
        else:
            opened += [word] if word in _CLOSES.values() else []
            pieces.append(_SIGNS.get(word) or f" {re.escape(word.casefold())}")
    if opened:
        raise ValueError("its brackets do not match")
    return Phrase(re.compile("".join(pieces)), fixed, several)
