"""The named places in somebody's words, as in "the food chest is at 10, 64, -5" or "at x=3 z=9 there is a pen"."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

_NUMBER = r"-?[0-9]{1,7}(?:\.[0-9]+)?(?![0-9])"
_GAP = r"(?:\s*[,/]\s*|\s+)(?:and\s+)?"
_POSITION = re.compile(
    rf"(?<![\w.-])(?P<label>x\s*[=:]?\s*)?(?P<x>{_NUMBER}){_GAP}"
    rf"(?:(?:y\s*[=:]?\s*)?(?P<y>{_NUMBER}){_GAP})?(?:z\s*[=:]?\s*)?(?P<z>{_NUMBER})"
)
_LEADS_TO_ONE = re.compile(r"(\b(at|near|around|coordinates|coords|position)|[:=@(\[])\W*$")
_CLAUSE_END = re.compile(r"[.;!?|]\s|[;!?|]")
_LINKS = frozenset(
    {"is", "are", "was", "s", "it", "they", "at", "near", "around", "about", "by", "on", "in", "to", "lies", "lie",
     "stands", "stand", "sits", "located", "situated", "found", "can", "be", "coordinates", "coords", "position",
     "location", "pos", "xyz", "x", "y", "z", "here", "there", "over", "up", "down", "right", "roughly", "and",
     "also", "built", "kept", "which", "that", "the"}
)  # fmt: skip
_BEFORE_A_NAME = frozenset(
    {"a", "an", "the", "our", "my", "your", "their", "his", "her", "its", "this", "that", "some", "to", "is", "are",
     "s", "and", "then", "find", "found", "built", "at", "from", "near", "of", "have", "has", "use", "remember"}
)  # fmt: skip
_AFTER_A_NAME = frozenset(
    {"with", "for", "in", "inside", "by", "beside", "behind", "next", "that", "which", "where", "full", "containing",
     "under"}
)  # fmt: skip
_NO_NAME = frozenset(
    {"i", "me", "we", "us", "you", "he", "she", "him", "them", "am", "m", "re", "meet", "come", "go", "going", "wait",
     "dig", "not", "no", "one"}
)  # fmt: skip
_LONGEST = 3
_HEIGHTS = range(-64, 320)


class Mention(NamedTuple):
    name: str
    x: int
    y: int | None
    z: int


def places_in(text: str) -> Iterator[Mention]:
    text = text.casefold().replace("\N{MINUS SIGN}", "-")
    found, start = list(_POSITION.finditer(text)), 0
    for position, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        before, after = _CLAUSE_END.split(text[start : position.start()])[-1], text[position.end() : end]
        start = position.end()
        x, y, z = (math.floor(float(n)) if (n := position[axis]) else None for axis in "xyz")
        # Two numbers are as likely to be amounts.
        sure = y in _HEIGHTS if y is not None else position["label"] or _LEADS_TO_ONE.search(before)
        if sure and x is not None and z is not None and (name := _named_before(before) or _named_after(after)):
            yield Mention(name, x, y, z)


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _named_before(clause: str) -> str:
    """By the last part of the clause that has a name in it: a heading before a colon is none of it."""
    for part in reversed(re.split(r"[:,]", clause)):
        words = words_in(part)
        while words and words[-1] in _LINKS:
            words.pop()
        if words:
            cut = next((n for n, word in enumerate(words) if n and word in _AFTER_A_NAME), len(words))
            return _name(words[:cut]) or _name(words)
    return ""


def _named_after(rest: str) -> str:
    told = re.match(r"[\s)\],]*(?:there is|there's|is|stands|lies|you(?: will|'ll)? find)\s([^.,;!?]*)", rest)
    words = words_in(told[1]) if told else []
    return _name(words[: next((n for n, word in enumerate(words) if word in (*_AFTER_A_NAME, "and")), len(words))])


def _name(words: list[str]) -> str:
    while words and words[-1] in _LINKS:
        words = words[:-1]
    begins = max((n + 1 for n, word in enumerate(words) if word in _BEFORE_A_NAME or word in _AFTER_A_NAME), default=0)
    name = words[begins:][-_LONGEST:]
    return " ".join(name) if _NO_NAME.isdisjoint(name) and not "".join(name).isdigit() else ""
