"""What an owner's words ask for, as far as that can be told without a model."""

import re
from dataclasses import dataclass
from typing import Literal

from primitives.base.outcome import Call, call
from primitives.base.words import printable
from primitives.contract.tool import MAX_COUNT
from recipes import Book, Match, UnknownName, resolve, sources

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
_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: n for n, word in enumerate(_UNITS.split(), 1)} | {"a": 1, "an": 1, "twenty": 20, "a dozen": 12}
_AMOUNT = rf"(?:(?P<count>-?\d+|a stack|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})x? (?:more )?)?"
_THING = rf"{_AMOUNT}(?P<some>some )?(?:all )?(?:of )?(?:your |the )?(?P<item>.+?)"
_GOODS = re.compile(
    r"(?:go (?:and )?)?(?P<verb>get|fetch|bring|collect|gather|mine|chop|make|craft|give|hand)(?P<me> me)?(?: over)? "
    rf"{_THING}(?P<for_me> (?:for|to) me)?"
)
_VERBS: dict[str, Literal["make", "give"]] = {"make": "make", "craft": "make", "give": "give", "hand": "give"}
_ITEM_TOOLS = {"drop": "drop", "place": "place", "cook": "smelt", "smelt": "smelt", "eat": "eat", "pick up": "pick_up"}
_ITEM_TOOLS |= dict.fromkeys(("equip", "hold", "wear"), "equip")
_SOME = 8


def understand(book: Book, text: str, name: str, owner: str) -> Wish:
    """`name` is the companion's, by which it may be called at either end of the line."""
    words = _bare(text, name)
    for word, pattern in _WORDS.items():
        if re.fullmatch(pattern, words):
            return word
    try:
        return _other_call(words, owner) or _goods(book, words) or _item_call(book, words) or Unclear()
    except ValueError as refusal:
        return Unclear(str(refusal))


def parts(book: Book, text: str, name: str, owner: str) -> list[str]:
    """A line such as "get 3 wood, then come here" is two orders. It is split only if every part of it is understood."""
    pieces = re.split(r",? (?:and then|then|and) ", text)
    clear = all(not isinstance(understand(book, piece, name, owner), Unclear) for piece in pieces)
    return pieces if clear else [text]


def _bare(text: str, name: str) -> str:
    words = " ".join(re.sub(r"[,.!?:;@]", " ", printable(text).casefold()).split())
    padding = rf"{re.escape(name.casefold())}|please|pls|now"
    words = re.sub(rf"^(?:(?:{padding}|hey|ok|okay|(?:can|could|will|would) you)(?: |$))+", "", words)
    return re.sub(rf"(?: (?:{padding}))+$", "", words)


def _count(book: Book, found: re.Match[str], match: Match) -> int | None:
    text = found["count"]
    if text is None:
        return None
    count = book.items[match.names[0]].stack if text == "a stack" else _NUMBERS.get(text) or int(text)
    if not 0 < count <= MAX_COUNT:
        raise ValueError(f"I can manage between 1 and {MAX_COUNT} of something.")
    return count


def _goods(book: Book, words: str) -> Goods | None:
    if not (found := _GOODS.fullmatch(words)):
        return None
    match = resolve(book, found["item"])
    verb: Literal["get", "make", "give"] = _VERBS.get(found["verb"]) or "get"
    if verb == "get" and re.fullmatch(r"stone|\w+_ore", match.names[0]):
        # Whoever asks for stone or an ore means what comes of mining it.
        drops = (item for pool in book.blocks[match.names[0]].drops for item, _, _ in pool)
        match = Match((next(item for item in drops if sources(book, item)),))
    count = _count(book, found, match)
    if count is None and verb != "give":
        count = min(_SOME, book.items[match.names[0]].stack) if found["some"] else 1
    return Goods(verb, match, count, bool(found["me"] or found["for_me"]) or verb == "give" or found["verb"] == "bring")


def _item_call(book: Book, words: str) -> Call | None:
    if not (found := re.fullmatch(rf"(?P<verb>{'|'.join(_ITEM_TOOLS)})(?: something| everything| {_THING})?", words)):
        return None
    tool = _ITEM_TOOLS[found["verb"]]
    if not found["item"]:
        return call(tool) if tool in ("eat", "pick_up") else None
    try:
        count = _count(book, found, resolve(book, found["item"])) if tool in ("drop", "smelt") else None
    except UnknownName:
        return None
    return call(tool, item=found["item"], **({"count": count} if count else {}))


def _other_call(words: str, owner: str) -> Call | None:
    if re.fullmatch(r"come( over| back)?( here| to me)?|(over )?here", words):
        return call("go_to", target=owner)
    if re.fullmatch(r"sleep|go to (sleep|bed)", words):
        return call("sleep")
    if re.fullmatch(r"move|step aside|(get )?out of (the|my) way", words):
        return call("step_aside")
    if found := re.fullmatch(r"(?:remember|mark) (?:this|here)(?: place| spot)? as (.{1,32})|this is (home)", words):
        return call("remember", name=found[1] or found[2])
    if found := re.fullmatch(r"go to (-?\d+) (?:(-?\d+) )?(-?\d+)", words):
        return call("go_to", **{axis: int(n) for axis, n in zip("xyz", found.groups(), strict=True) if n})
    if found := re.fullmatch(r"(?:go|come) (?:back )?(?:(home)|to (?:the )?(.{1,64}))", words):
        return call("go_to", target=found[1] or found[2])
    if found := re.fullmatch(r"(?:kill|attack|hunt) (?:an? |the |that )?(.{1,64})", words):
        return call("attack", target=found[1])
    if found := re.fullmatch(r"explore(?: (north|south|east|west))?", words):
        return call("explore", **({"direction": found[1]} if found[1] else {}))
    return None
