"""What can be read from a line of English or German: the deeds, things and numbers that it names."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from primitives.base.words import printable
from recipes import Book
from recipes.names import spelt

# The effects of which any one bears a verb out, with its plain English form and its past forms.
_VERBS: dict[tuple[str, ...], tuple[str, str]] = {
    ("gave",): ("give|hand|bring|deliver", "gave|given|handed|brought|delivered|gegeben|gebracht|übergeben|gab"),
    ("killed",): ("kill|slay", "killed|slew|slain|slaughtered|defeated|dead|getötet|erlegt|besiegt|tötete|tot"),
    ("built",): ("build", "built|gebaut|errichtet|baute"),
    ("stored",): ("store", "stored|verstaut|eingelagert"),
    ("took",): ("", "took|genommen"),
    ("bred",): ("breed", "bred|gezüchtet"),
    ("dropped",): ("drop", "dropped|weggeworfen"),
    ("placed",): ("place|plant", "placed|planted|platziert|gepflanzt"),
    ("broke",): ("break|dig", "broke|dug|gegraben"),
    ("ate",): ("eat", "ate|eaten|gegessen"),
    ("slept",): ("sleep", "slept|geschlafen"),
    ("equipped",): ("equip", "equipped"),
    ("tilled",): ("till", "tilled"),
    ("picked",): ("", "picked"),
    ("wrote",): ("write", "wrote|written|geschrieben"),
    ("used",): ("", "used"),
    ("gained",): (
        "get|collect|gather|mine|chop|craft|make|cook|smelt|harvest|fetch",
        "got|gained|obtained|collected|gathered|mined|chopped|crafted|made|cooked|smelted|harvested|fetched|caught"
        "|bought|gesammelt|geholt|abgebaut|gefällt|hergestellt|gecraftet|gekocht|gebraten|geerntet|besorgt",
    ),
}
_DONE = re.compile(
    r"\b(done|finished|completed?|ready|all set|did (it|that)|taken care of|here (is|are) your|here's your"
    r"|(here|there) you (go|are)|fertig|erledigt|geschafft|hier (ist|sind) dein\w*|bitte ?sehr|bitte ?schön)\b|[✓✔✅]"
)
_DENIED = re.compile(r"(\b(not|never|nothing|nicht|nichts|nie|kein\w*)\b|n't\b)(?! (a )?problem)")
_MYSELF = re.compile(r"\b(i|we|ich|wir)\b")
_OPEN = re.compile(r"(\w+,? )?(what|what's|why|how|who|which|where|wie|was|warum|wer|welche\w*|wo)\b.*\?$")
_ABOUT_WORK = re.compile(
    r"\b(about|with|status|progress|far|coming|going|if|mit|wäre|wärs|weit|don't|not|nicht"
    r"|my|our|mein\w*|unser\w*|did|have (you|u)|hast|happened|passiert|bleibt|bleiben|long|lange|left|noch)\b"
)
_ABOUT_YOU = re.compile(r"\b(you|your|u|du|dein\w*)\b")
_NUMBERS = {
    word: number
    for words in (
        "two three four five six seven eight nine ten eleven twelve",
        "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split(), 2)
} | {"twenty": 20, "zwanzig": 20, "dozen": 12, "hundred": 100, "hundert": 100}
_EVERYDAY = {"air", "light", "lead", "target", "mine", "a", "the", "some", "of", "any", "an"}
"""Words that name no item in a sentence, or begin no name."""


@dataclass(frozen=True)
class Thing:
    word: str
    names: tuple[str, ...]
    count: int | None


def plain(text: str) -> str:
    return printable(unicodedata.normalize("NFKC", text)).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _statements(text: str) -> list[str]:
    """The clauses that deny nothing."""
    return [each for each in re.split(r"[.,;:!?]| - | (?:but|and|aber|und) ", plain(text)) if not _DENIED.search(each)]


def says_done(text: str) -> bool:
    return any(_DONE.search(clause) for clause in _statements(text))


def deeds_in(text: str, *, own_only: bool = False) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each verb in the past, with the effects that would bear it out. `own_only` wants an "I" in its clause."""
    for clause in _statements(text):
        for kinds, (_, past) in _VERBS.items():
            found = re.search(rf"\b({past})\b(?! it\b| to\b)", clause)
            if found and (not own_only or _MYSELF.search(clause)):
                yield found[1], kinds


def effects_of(verb: str) -> tuple[str, ...]:
    return next((kinds for kinds, forms in _VERBS.items() if verb in "|".join(forms).split("|")), ())


def numbers_in(text: str) -> set[int]:
    return {number for word in re.findall(r"\d+|[^\W\d]+", plain(text)) if (number := _number(word)) is not None}


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() else _NUMBERS.get(word)


def things_in(book: Book, text: str) -> Iterator[Thing]:
    """Items and creatures by their English names, each with the number before it."""
    words, start = re.findall(r"\d+|[^\W\d_]+|[.,;!?]", plain(text)), 0
    while start < len(words):
        length = 1
        for size in () if words[start] in _EVERYDAY or not words[start].isalpha() else (3, 2, 1):
            part = words[start : start + size]
            if all(map(str.isalpha, part)) and (names := _names(book, " ".join(part))):
                yield Thing(" ".join(part), names, _number(words[start - 1]) if start else None)
                length = size
                break
        start += length


def _names(book: Book, words: str) -> tuple[str, ...]:
    mobs = (name for name in (words.replace(" ", "_"), words.replace(" ", "_").removesuffix("s")) if name in book.mobs)
    return (*mobs, *(match.names if (match := spelt(book, words)) else ()))


def is_open_question(text: str) -> bool:
    """Such as "what is the sky like?". It orders nothing, and does not ask how some work stands."""
    line = plain(text)
    return bool(_OPEN.match(line)) and not (_ABOUT_WORK.search(line) or says_done(line) or any(deeds_in(line)))


def is_about_you(text: str) -> bool:
    return bool(_ABOUT_YOU.search(plain(text)))


def is_one_question(text: str) -> bool:
    """With no other clause, in which something could be reported."""
    return bool(re.fullmatch(r"[^.,;:!?。、—–]+\?", plain(text)))  # noqa: RUF001
