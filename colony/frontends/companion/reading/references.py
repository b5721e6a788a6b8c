"""What a clause leaves to those before it: "it", "her", "some", or the verb in "get wood and dirt"."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from colony.frontends.companion.reading import wording
from colony.frontends.companion.reading.amounts import NUMBER, SOME
from colony.frontends.companion.reading.remarks import Remark
from colony.frontends.companion.wishes import Forbidden, Goods, Unclear, Wish, call_of
from recipes import Book
from recipes.families import names_of
from recipes.names import spelt

_IT = re.compile(r"\b(?:it all|them all|all of (?:it|them)|it|them)\b")
_SOME = re.compile(r"(?:some more|some|more|one|a few|\d+)$")
_HAND_OVER = re.compile(r"(?:bring|give|hand) (?:me )?(?:it|them)(?: all)?(?: (?:right|over|back|here|home|to me))*")
_LEAD = re.compile(rf"(?:{wording.WANTING})\b|(?:go )?\S+(?: (?:me|us|up|down|away|on)\b)?")
_TAIL = re.compile(r" (?:in|into|from|out of|for|to) .+")
_FUNCTION_WORDS = ("a", "an", "the", "some", "any", "of")
# What is part of the order before it anyway.
_IMPLIED = (
    (r"(?:harvest|farm)\b.*", r"(?:re)?(?:plant|sow|seed)(?: (?:it|them|everything|the (?:seeds|field|crops)))?"),
    (r"(?:kill|hunt|chop|cut|mine)\b.*", r"(?:pick up|collect|grab) (?:the |its |their )?(?:drops|loot)"),
    (r"(?:get|bring|fetch|make|craft|grab) me .*", _HAND_OVER.pattern),
)


class Clause(NamedTuple):
    text: str
    """In full, so that it can be read by itself."""
    words: str
    """Respelt, and without politeness."""
    wish: Wish
    remark: Remark | None = None
    guessed: bool = False
    """It was misspelt, or ran on from another order."""

    @property
    def is_order(self) -> bool:
        return not (self.remark or isinstance(self.wish, Unclear | Forbidden))


def is_implied(words: str, before: Clause) -> bool:
    return any(re.fullmatch(first, before.words) and re.fullmatch(then, words) for first, then in _IMPLIED)


def spelt_out(book: Book, words: str, before: Sequence[Clause], players: Collection[str]) -> Iterator[str]:
    """The words with names for their pronouns."""
    named = [word for clause in before for word in clause.words.split() if word in players]
    if named and (personal := re.sub(r"\b(?:her|him)\b", named[-1], words)) != words:
        yield (words := personal)
    if not (thing := next(filter(None, (_subject(book, clause) for clause in reversed(before))), None)):
        return
    amount, name = thing
    if _HAND_OVER.fullmatch(words):
        yield f"give me {amount.replace('the ', '')}{name}"
    elif _IT.search(words):
        yield _IT.sub(f"{amount}{name}", words, count=1)
    elif another := re.fullmatch(r"(.+) (?:a new|another) one", words):
        yield f"{another[1]} a {name}"
    elif share := re.fullmatch(rf"give (?:me ({NUMBER}|some)|({NUMBER}|some) to me)", words):
        yield f"give me {share[1] or share[2]} {name}"
    elif _SOME.search(words):
        yield f"{words} {name}"


def earlier_goods(words: str, before: Sequence[Clause]) -> list[str]:
    """In "mine coal and iron and bring it back", the coal is to be handed over too."""
    wishes = takewhile(lambda wish: isinstance(wish, Goods), (clause.wish for clause in reversed(before)))
    goods = [wish for wish in wishes if isinstance(wish, Goods) and wish.verb == "get" and not wish.for_owner]
    both = _HAND_OVER.fullmatch(words) and goods and goods[0] is before[-1].wish
    return [f"give me {each.count} {each.name}" for each in reversed(goods[1:])] if both else []


def verb_of(words: str) -> str:
    return lead[0] if (lead := _LEAD.match(words)) else ""


def completions(book: Book, before: Clause, words: str) -> Iterator[tuple[str, str]]:
    """Both orders in full: "put wood" and "dirt in the chest" share a verb and a chest."""
    verb, *rest = words.split()
    lead = "" if isinstance(before.wish, str) or before.remark else verb_of(before.words)
    if (made := call_of(before.wish)) and made.tool == "smelt" and _is_only_crafted(book, words):
        return  # "Smelt the iron, then a bucket."
    if lead and not (rest and verb in wording.VERBS):
        tail = _TAIL.search(words)
        if before.words.startswith(f"{lead} some ") and not re.match(rf"(?:{NUMBER}|{SOME}|the|all)\b", words):
            lead += " some"
        yield before.words + tail[0] if tail and not _TAIL.search(before.words) else before.text, f"{lead} {words}"


def _is_only_crafted(book: Book, words: str) -> bool:
    match = spelt(book, re.sub(rf"^(?:{NUMBER}|{SOME}|the) ", "", words))
    return bool(match and all(book.crafting_for(name) and not book.cooking_for(name) for name in match.names))


def _subject(book: Book, clause: Clause) -> tuple[str, str] | None:
    """The amount and the name of what it yields or is about."""
    if isinstance(wish := clause.wish, Goods):
        return f"{wish.count} " if wish.count else "", wish.name
    made = call_of(wish)
    if made and (item := made.args.get("item")) and made.tool != "use":
        name = str(item)
        if made.tool == "smelt":
            raw = match.names[0].removeprefix("raw_") if (match := spelt(book, name)) else name
            raw = raw.removesuffix("_ore").removesuffix("_ingot")
            name = next((each for each in (f"cooked_{raw}", f"{raw}_ingot") if each in book.items), "what it yields")
        return f"{count} " if (count := made.args.get("count")) else "", name
    mobs, each = names_of(book, "mob"), [word for word in clause.words.split() if word not in _FUNCTION_WORDS]
    for n, word in enumerate(each):
        if word in mobs or word.removesuffix("s") in mobs:
            return "the ", word
        if n or word not in wording.VERBS:
            pair = " ".join(each[n : n + 2])
            if name := next((run for run in (pair, word) if spelt(book, run)), ""):
                return "the ", name
    return None
