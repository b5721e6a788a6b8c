"""Finds in a diary's English what its writer says that it gave, made or ate, with an item and a count.

A false accusation is worse than a claim let pass, so whatever is doubtful, hedged or about somebody else is left alone.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from colony.analysis.accounts.result import Verb
from recipes import Book, Match
from recipes.names import spelt


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COOKED = _words("cooked smelted baked roasted grilled")
_VERBS: dict[str, Verb] = {
    **dict.fromkeys(("gave", "given", "gifted", "handed", "delivered"), "gave"),
    **dict.fromkeys(("made", "crafted", "forged", *_COOKED), "made"),
    **dict.fromkeys(("ate", "eaten", "consumed", "devoured"), "ate"),
}
_MANAGED = {"give": "gave", "make": "made", "craft": "crafted", "cook": "cooked", "smelt": "smelted", "eat": "ate"}
_SPELT_OUT = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_SPELT_OUT.split(), 1)}
_ADVERBS = _words("also then finally just successfully only even later quickly eventually first now today already")
_PERFECT = _words("have had ve")
_JOINS = _words(", and but then &")
_ASIDES = _words("yesterday earlier ago far total altogether already since last previously ever overall now days")
_DOUBTS = _words(
    "if wish wished unless whether said say says told thought think thinks believe dreamt dreamed pretended claimed "
    "claims maybe perhaps probably might hope hoped imagine imagined suppose doubt lied true denied deny"
)
_NOT_YET = _words("once when after until before till soon tomorrow will")
_OTHERS = _words("we he she they you it who which that while everyone everybody someone somebody others nobody")
_IRREGULAR_PAST = _words("built dug found got went took slept ran fought spent woke met lost had put set")
_BEFORE_AN_OBJECT = frozenset({"to", "with", "for", "from", "met", "helped", *_VERBS})
_PADDING = _words("new fresh more extra spare single whole sturdy nice tasty delicious loaf loaves portion portions")
_ENDS_A_LIST = _JOINS | _words("; : ( ) - . to today tonight so before after because while which")
_ENDS_A_NAME = _ENDS_A_LIST | _words("for from with at in on by using when as out this yesterday earlier last over")
_TOKEN = re.compile(r"\d[\d.,]*\d|\d|[^\W\d]\w*|\S")


@dataclass(frozen=True)
class Saying:
    """`name` is the item in the writer's words. One that is `ever` may be about any day so far."""

    words: str
    verb: Verb
    count: int
    name: str
    match: Match
    to: str | None
    ever: bool


def sayings(book: Book, text: str, people: Collection[str]) -> Iterator[Saying]:
    """`people` are the others whom it may name."""
    text = re.sub(r'"[^"]*"|\u201c[^\u201d]*\u201d|(?<!\w)[\'\u2018].*?[\'\u2019](?!\w)', " quote ", text)
    text = re.sub(r"\bmanaged to (\w+)", lambda found: _MANAGED.get(found[1], found[0]), text)
    text = re.sub(r"[*`]|minecraft:|(?<=\bcooked) or smelted|(?<=\bI)['\u2019](?=ve\b)", " ", text)
    for sentence in re.split(r"(?<=[.!?;])\s+|\n", text):
        if "?" not in sentence:
            yield from _Sentence(book, sentence, people).sayings()


class _Sentence:
    def __init__(self, book: Book, text: str, people: Collection[str]) -> None:
        self._book, self._text, self._people = book, text, {name.casefold(): name for name in people}
        self._tokens = list(_TOKEN.finditer(text))
        self._words = [token[0].casefold().replace("!", ".") for token in self._tokens]

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else "."

    def sayings(self) -> Iterator[Saying]:
        for at, word in enumerate(self._words):
            if word in _DOUBTS:
                return
            if word in _VERBS and self._is_own(at):
                earlier = self._words[:at]
                perfect = not _PERFECT.isdisjoint(earlier)
                if not (perfect and not _NOT_YET.isdisjoint(self._words)):
                    yield from self._objects(at, ever=perfect or not _ASIDES.isdisjoint(self._words))

    def _is_own(self, verb: int) -> bool:
        """Whether the verb's subject is "I", said or, as diaries do, left out."""
        at = verb - 1
        while self._word(at) in _ADVERBS - _JOINS or self._word(at) in _PERFECT:
            at -= 1
        if self._word(at) == "i" or (self._word(at) == "then" and self._word(at - 1) == "i"):
            return self._word(at - 1) != "and" or self._word(at - 2) not in self._people
        if at < 0 or (self._word(at) == ":" and self._word(at - 2) == "day"):
            return True
        if self._word(at) not in _JOINS:
            return False
        for back in range(at, -1, -1):
            word, before = self._word(back), self._word(back - 1)
            if word == "i":
                return before != "and" or self._word(back - 2) not in self._people
            named = word in self._people or (back > 0 and self._tokens[back][0].istitle())
            if word in _OTHERS or (named and before not in _BEFORE_AN_OBJECT) or (word == "the" and before in _JOINS):
                return False
            if word in ("not", "never", "t"):
                return False
        first = self._word(0)
        return first in _VERBS or first in _IRREGULAR_PAST or first in _ADVERBS or first.endswith("ed")

    def _objects(self, verb_at: int, *, ever: bool) -> Iterator[Saying]:
        said, at, to, first = self._words[verb_at], verb_at + 1, None, True
        verb = _VERBS[said]
        at += self._word(at) in ("away", "out", "over")
        while True:
            if self._word(at) in self._people:
                to, at = self._people[self._word(at)], at + 1
            elif self._word(at) in ("him", "her", "them", "myself"):
                to, at = None, at + 1
            ends = (_ENDS_A_NAME if first else _ENDS_A_LIST) | ({"into"} if said in _COOKED else set())
            if not (thing := self._thing(at, ends)):
                return
            count, name, match, at = thing
            if verb == "gave" and self._word(at) == "to":
                if self._word(at + 1) not in self._people and to is None:
                    return  # To a chest or the colony, which is no transfer.
                if self._word(at + 1) in self._people:
                    several = self._word(at + 2) in _JOINS and self._word(at + 3) in self._people
                    to, at = None if several else self._people[self._word(at + 1)], at + 2
            if to or said not in ("delivered", "handed"):
                words = self._text[self._tokens[verb_at].start() : self._tokens[at - 1].end()]
                yield Saying(words, verb, count, name, match, to if verb == "gave" else None, ever)
            if self._word(at - 2) == "to":
                to = None
            if self._word(at) not in (",", "and", "&"):
                return
            at, first = at + 1 + (self._word(at + 1) == "and"), False

    def _thing(self, at: int, ends: Collection[str]) -> tuple[int, str, Match, int] | None:
        """A count and a name, and where they end."""
        word = self._word(at)
        count = int(word) if re.fullmatch(r"[0-9]{1,6}", word) else _NUMBERS.get(word)
        if not count:
            return None
        start = end = at + 1 + (self._word(at + 1) in ("x", "\u00d7"))
        while self._word(end) not in ends:
            end += 1
        name = " ".join(word for word in self._words[start:end] if word not in _PADDING)
        match = spelt(self._book, "food" if name in ("meal", "meals") else name)
        return (count, name, match, end) if match else None
