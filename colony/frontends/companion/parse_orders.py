"""What an owner's words ask for, as far as that can be told without a model."""

import re
from dataclasses import dataclass
from typing import Literal

from colony.frontends.companion.amounts import AFTER_NUMBER, BEFORE_ITEM, NUMBER, count_of
from colony.frontends.companion.tool_phrases import call_for
from primitives.base.outcome import Call, call
from primitives.base.words import printable
from primitives.contract.arguments import KnownNames
from primitives.knowledge.precious import asked_for
from primitives.steps.name_types import precious_called
from primitives.toolset import Toolset
from recipes import Book, Match, resolve, sources

Word = Literal["stop", "stay", "follow", "inventory", "status", "help", "greeting", "thanks"]


@dataclass(frozen=True)
class Goods:
    """Items to get hold of, or to hand over. Without a count, `give` means all that is carried."""

    verb: Literal["get", "make", "give"]
    match: Match
    count: int | None
    for_owner: bool

    @property
    def name(self) -> str:
        return self.match.family or self.match.names[0]


@dataclass(frozen=True)
class Unclear:
    why: str = 'I did not understand that. Say "help" for what I know.'


Wish = Word | Goods | Call | Unclear

_WORDS: dict[Word, str] = {
    "stop": r"(no )?(stop|halt|cancel|freeze|abort|never ?mind)\b.*|enough",
    "stay": r"(stay|wait)( right)?( here| there| put)?|(don't|do not) (move|follow me)",
    "follow": r"follow( me)?|come with me|come along",
    "inventory": r"inv(entory)?|what (do you have|have you got|are you carrying)",
    "status": r"status|where are you|how are you",
    "help": r"help|what can you do|commands",
    "greeting": r"hi|hello|hey|",
    "thanks": r"thanks|thank you|thx",
}
_THING = rf"(?:(?P<count>{NUMBER}){AFTER_NUMBER} )?(?P<some>some )?{BEFORE_ITEM}(?P<item>.+?)"
_GOODS = re.compile(
    r"(?:go (?:and )?)?(?P<verb>get|obtain|fetch|bring|collect|gather|mine|chop|make|craft|give|hand)"
    rf"(?P<me> me)?(?: over)? {_THING}(?P<for_me> (?:for|to) me)?"
)
_VERBS: dict[str, Literal["make", "give"]] = {"make": "make", "craft": "make", "give": "give", "hand": "give"}
_SOME = 8


def understand(tools: Toolset, book: Book, text: str, name: str, owner: str, known: KnownNames | None = None) -> Wish:
    """`name` is the companion's, by which it may be called at either end of the line.

    The precious things that are `known` can be asked for by their own names."""
    words = _bare(text, name)
    for word, pattern in _WORDS.items():
        if re.fullmatch(pattern, words):
            return word
    try:
        found = call_for(tools, book, words, owner, [*known.senses.precious.values(), *known.stored] if known else ())
        if isinstance(found, Call):
            return found
        wish = (known and _keepsake(known, words, owner)) or _goods(book, words)
        return wish or (Unclear(str(found)) if found else Unclear())
    except ValueError as refusal:
        return Unclear(str(refusal))


def parts(tools: Toolset, book: Book, text: str, name: str, owner: str, known: KnownNames | None = None) -> list[str]:
    """A line such as "get 3 wood, then come here" is two orders. It is split only if every part of it is understood."""
    pieces = re.split(r",? (?:and then|then|and) ", text)
    clear = all(not isinstance(understand(tools, book, piece, name, owner, known), Unclear) for piece in pieces)
    return pieces if clear else [text]


def _bare(text: str, name: str) -> str:
    words = " ".join(re.sub(r"[,.!?:;@]", " ", printable(text).casefold()).split())
    padding = rf"{re.escape(name.casefold())}|please|pls|now"
    words = re.sub(rf"^(?:(?:{padding}|hey|ok|okay|(?:can|could|will|would) you)(?: |$))+", "", words)
    return re.sub(rf"(?: (?:{padding}))+$", "", words)


def _keepsake(known: KnownNames, words: str, owner: str) -> Call | None:
    """As in "give me Sting". To "get me a sword", it is not its own enchanted one that is handed over."""
    if not (found := _GOODS.fullmatch(words)) or _VERBS.get(found["verb"]) == "make":
        return None
    text, giving = found["item"], _VERBS.get(found["verb"]) == "give"
    stack = precious_called(text, known) if giving else asked_for(known.book, text, known.senses.precious.values())
    if stack is None or not (giving or found["me"] or found["for_me"] or found["verb"] == "bring"):
        return None
    count = count_of(found["count"], known.book.items[stack.item].stack) if found["count"] else stack.count
    return call("give", to=owner, item=text, count=count)


def _goods(book: Book, words: str) -> Goods | None:
    if not (found := _GOODS.fullmatch(words)):
        return None
    match = resolve(book, found["item"])
    verb: Literal["get", "make", "give"] = _VERBS.get(found["verb"]) or "get"
    if verb == "get" and re.fullmatch(r"stone|\w+_ore", match.names[0]):
        # Whoever asks for stone or an ore means what comes of mining it.
        drops = (item for pool in book.blocks[match.names[0]].drops for item, _, _ in pool)
        match = Match((next(item for item in drops if sources(book, item)),))
    count = count_of(found["count"], book.items[match.names[0]].stack) if found["count"] else None
    if count is None and verb != "give":
        count = min(_SOME, book.items[match.names[0]].stack) if found["some"] else 1
    return Goods(verb, match, count, bool(found["me"] or found["for_me"]) or verb == "give" or found["verb"] == "bring")
