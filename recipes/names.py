"""From a name as a person or a model writes it to the game's own. A doubtful name is refused, never guessed."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import get_args

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from recipes.aliases import ALIASES, SYNONYMS
from recipes.book import Book
from recipes.families import Kind, families, names_of

__all__ = ["Kind", "Match", "UnknownName", "resolve", "spelt"]

_LONGEST = 80
_MOST_CANDIDATES = 5
_MOST_TYPOS = 2
_FILLERS = {"a", "an", "the", "some", "any", "of", "piece", "pair"}
_REDUNDANT = ("wood", "block", "item")  # as in "oak wood planks" and "dirt block"
_IRREGULAR = {
    **{"leaves": "leaf", "wolves": "wolf", "shelves": "shelf", "bookshelves": "bookshelf", "endermen": "enderman"},
    **{"cacti": "cactus", "fungi": "fungus", "cookies": "cookie", "zombies": "zombie", "pies": "pie"},
}


@dataclass(frozen=True, slots=True)
class Match:
    names: tuple[str, ...]  # one name, or the members of a family, commonest first
    family: str | None = None


class UnknownName(ValueError):
    def __init__(self, text: str, kind: Kind = "item", candidates: tuple[str, ...] = ()) -> None:
        printable = "".join(character if character.isprintable() else "?" for character in text[:_LONGEST])
        self.text = printable if len(text) <= _LONGEST else f"{printable[:24]}..."  # always safe to show
        self.kind = kind
        self.candidates = candidates
        super().__init__(self.text, kind, candidates)

    def __str__(self) -> str:
        refusal = f'There is no {self.kind} called "{self.text}"'
        if not self.candidates:
            return f"{refusal}."
        *first, last = self.candidates
        return f"{refusal}; did you mean {', '.join(first)}{' or ' if first else ''}{last}?"


def resolve(book: Book, text: str, kind: Kind = "item") -> Match:
    """The item, block or mob that the text means, or the family. Raises UnknownName otherwise."""
    if text in names_of(book, kind):
        return Match((text,))
    if len(text) > _LONGEST or not text.strip().isprintable():
        raise UnknownName(text, kind)
    words, lexicon = _words(text), _lexicon(book, kind)
    meanings = lexicon.look_up(words)
    sure = True
    if not meanings:
        meanings, sure = _corrected(book, lexicon, words)
    if len(meanings) == 1 and sure:
        return lexicon.matches[meanings.pop()]
    candidates = dict.fromkeys([*sorted(meanings), *_nearest(lexicon, tuple(words))])
    raise UnknownName(text, kind, tuple(candidates)[:_MOST_CANDIDATES])


def spelt(book: Book, text: str) -> Match | None:
    """The item or family that the text names as it stands. In prose, "plans" is no slip for "planks"."""
    lexicon = _lexicon(book, "item")
    meanings = lexicon.look_up(_words(text)) if len(text) <= _LONGEST else set()
    return lexicon.matches[meanings.pop()] if len(meanings) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s_.,\"`-]+", text.lower().replace("'", " ").strip(' \t\r\n"`').removeprefix("minecraft:"))


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "sses", "oxes", "toes", "uses")):
        return word[:-2]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


def _plain(words: Sequence[str]) -> list[str]:
    """The words that matter, each in its one standard form."""
    return [SYNONYMS.get(word, word) for word in map(_singular, words) if word not in _FILLERS]


class _Lexicon:
    """Every accepted spelling of one kind of name. A meaning is a real name or the name of a family."""

    def __init__(self, book: Book, kind: Kind) -> None:
        self.matches = {family: Match(members, family) for family, members in families(book, kind).items()}
        self.matches |= {name: Match((name,)) for name in names_of(book, kind)}
        aliases = {alias: to for to, names in ALIASES[kind].items() if to in self.matches for alias in names}
        self.spellings = aliases | {name: name for name in self.matches}
        self._spaced = [spelling.replace("_", " ") for spelling in self.spellings]
        self._meanings = list(self.spellings.values())
        self._any_order: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        self._run_together: defaultdict[str, set[str]] = defaultdict(set)
        for spelling, meaning in self.spellings.items():
            words = spelling.split("_")
            self._any_order[tuple(sorted(_plain(words)))].add(meaning)
            for joined in ("".join(words), "".join(_plain(words))):
                self._run_together[joined].add(meaning)

    def look_up(self, words: Sequence[str]) -> set[str]:
        for spelling in ("_".join(words), "_".join(word for word in words if word not in _FILLERS)):
            if spelling in self.spellings:
                return {self.spellings[spelling]}
        plain = _plain(words)
        if found := self._any_order.get(tuple(sorted(plain))):
            return set(found)
        for joined in ("".join(words), "".join(plain), "".join(map(_singular, words))):
            if found := self._run_together.get(joined):
                return set(found)
        for extra in _REDUNDANT:
            if found := self._any_order.get(tuple(sorted(word for word in plain if word != extra))):
                # "wooden bed" is a bed, but "wooden helmet" is nothing and "oak block" could be anything.
                return {meaning for meaning in found if self._may_be_called(extra, meaning, plain)}
        return set()

    def _may_be_called(self, extra: str, meaning: str, words: list[str]) -> bool:
        if extra == "wood":
            return bool(
                re.search(r"(^|_)(log|planks|stick|bed|boat|sign|gate|door|trapdoor|fence|slab|stairs)$", meaning)
            )
        return extra == "item" or set(_plain(meaning.split("_"))) <= set(words)

    def nearest(self, words: Sequence[str]) -> list[str]:
        query = " ".join(words)
        scores: dict[str, float] = {}
        # Sharing whole words counts for as much as looking alike. A mean of 60 takes 60 of one or the other.
        close = {
            index
            for scorer in (fuzz.ratio, fuzz.token_set_ratio)
            for _, _, index in process.extract(query, self._spaced, scorer=scorer, score_cutoff=60, limit=None)
        }
        for spaced, meaning in ((self._spaced[index], self._meanings[index]) for index in sorted(close)):
            score = (fuzz.ratio(query, spaced) + fuzz.token_set_ratio(query, spaced)) / 2
            if score >= 60:
                scores[meaning] = max(score, scores.get(meaning, 0))
        return sorted(scores, key=lambda meaning: -scores[meaning])


@lru_cache(maxsize=256)
def _nearest(lexicon: _Lexicon, words: tuple[str, ...]) -> tuple[str, ...]:
    """It takes milliseconds, and the readings of one line ask about the same words many times."""
    return tuple(lexicon.nearest(words))


@cache
def _lexicon(book: Book, kind: Kind) -> _Lexicon:
    return _Lexicon(book, kind)


@cache
def _vocabulary(book: Book) -> frozenset[str]:
    """The words of every kind of name, so that "sheep" is never taken for a misspelt item."""
    spellings = [spelling for kind in get_args(Kind) for spelling in _lexicon(book, kind).spellings]
    words = {word for spelling in spellings for word in (*spelling.split("_"), spelling.replace("_", ""))}
    return frozenset({*words, *map(_singular, words), *SYNONYMS, *_FILLERS})


def _corrected(book: Book, lexicon: _Lexicon, words: Sequence[str]) -> tuple[set[str], bool]:
    """What the words could mean once their typos are mended, and whether the mending is small enough to trust.

    A real word is never mended: "red wood" is not red wool.
    """
    vocabulary = _vocabulary(book)
    typos = [word for word in words if word not in vocabulary and _singular(word) not in vocabulary]
    if not 0 < len(typos) <= _MOST_TYPOS:
        return set(), False
    readings = [_respellings(word, vocabulary) if word in typos else [word] for word in words]
    meanings: set[str] = set()
    sure = False
    for reading in product(*readings):
        if found := lexicon.look_up(reading):
            meanings |= found
            sure |= len(words) > 1 or _is_slip(words[0], reading[0])
    return meanings, sure


def _respellings(typo: str, vocabulary: frozenset[str]) -> list[str]:
    edits = 2 if len(typo) >= 11 else 1
    close = process.extract(typo, sorted(vocabulary), scorer=OSA.distance, score_cutoff=edits, limit=None)
    return [word for word, _, _ in close if word not in _FILLERS]


def _is_slip(typo: str, word: str) -> bool:
    """A short word with one letter changed is usually another word: "beer" is not beef, nor "store" stone."""
    if len(typo) < 4 or typo[0] != word[0]:
        return False
    return len(typo) >= 6 or len(typo) < len(word) or set(typo) == set(word)
