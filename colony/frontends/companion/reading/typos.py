"""What a misspelt order may have been meant as."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from rapidfuzz import process
from rapidfuzz.distance import OSA

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.parse_orders import WORDS
from primitives.toolset import Toolset
from recipes import Book
from recipes.families import names_of
from recipes.names import spelt

_MOST_TYPOS = 2
_MOST_READINGS = 12
# Common English that is in no phrase.
_ENGLISH = (
    "i we us he she they his her him was will be has had very really like know think want need why who nice cool bad "
    "straight hole tunnel mining sorry bye brb being its door gate there please wood food tools stack stacks "
    "tower wall house pond pen torches trees sheep monsters"
)
_SOUNDS_LIKE = {"hear": "here", "their": "there", "too": "to", "meet": "meat", "flour": "flower", "cole": "coal"}


def strange_in(tools: Toolset, book: Book, words: str) -> list[str]:
    """The words that are in no phrase and no name."""
    known = _vocabulary(tools, book)
    return [
        word
        for word in words.split()
        if not (word in known or word.removesuffix("s") in known or word.lstrip("-").isdigit() or spelt(book, word))
    ]


def mendings(tools: Toolset, book: Book, words: str, *, boldly: bool = False) -> Iterator[str]:
    """Only slips of the finger or the ear are mended, unless `boldly`: with one letter changed, "kiln" is "kill"."""
    known = _vocabulary(tools, book)
    near = {word: found for word in strange_in(tools, book, words) if (found := _near(word, known, boldly))}
    if 0 < len(near) <= _MOST_TYPOS:
        readings = product(*([*near.get(word, ()), word] for word in words.split()))
        yield from (line for line in map(" ".join, islice(readings, _MOST_READINGS)) if line != words)


def _near(word: str, known: tuple[str, ...], boldly: bool) -> list[str]:
    if word in _SOUNDS_LIKE:
        return [_SOUNDS_LIKE[word]]
    edits = 2 if boldly and len(word) >= 8 else 1 if len(word) >= 3 else 0
    for typed in dict.fromkeys((word, word.removesuffix("s"))):
        close = process.extract(typed, known, scorer=OSA.distance, score_cutoff=edits, limit=None)
        alike = (each for each, _, _ in close if each[0] == typed[0] and (boldly or _is_slip(typed, each)))
        if found := [each + word[len(typed) :] for each in alike]:
            return sorted(found, key=lambda each: len(set(each) ^ set(word)))
    return []


def _is_slip(typed: str, meant: str) -> bool:
    """Of words one edit apart. "Placed" and "places" tell of something, and order nothing."""
    if typed in (f"{meant}d", f"{meant}s"):
        return False
    if len(typed) != len(meant) or sorted(typed) == sorted(meant):
        return True
    return len(typed) > 4 and set(typed) ^ set(meant) <= set("aeiouy")


@cache
def _vocabulary(tools: Toolset, book: Book) -> tuple[str, ...]:
    phrases = (re.sub(r"\{.*?\}", " ", phrase) for tool in tools.values() for phrase in tool.phrases)
    names = (*names_of(book, "item"), *names_of(book, "mob"))
    text = " ".join([*wording.VERBS, *WORDS.values(), *phrases, *names, _ENGLISH])
    return tuple(sorted(set(re.findall(r"[a-z']+", text.casefold()))))
