"""The best order or rule that can be made of some of a line's own words. It is only ever offered."""

import re
from collections.abc import Collection, Iterator
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from rapidfuzz import fuzz, process

from colony.frontends.companion.landmarks import is_feature
from colony.frontends.companion.reading import remarks, typos, wording
from colony.frontends.companion.reading.amounts import NUMBER, SOME
from colony.frontends.companion.reading.clauses import Reader, picks_for_itself
from colony.frontends.companion.reading.references import Clause
from colony.frontends.companion.wishes import SMALL_TALK, Goods, Note, Several, Sited, Standing, Wish, call_of
from recipes import Book
from recipes.families import names_of
from recipes.names import spelt

_MOST_TRIES = 20
_LONGEST_SPAN = 10
_MOST_ORDERS = 3
_TO_SOMEBODY = ("give", "hand", "feed", "bring")

Kind = Literal["order", "ban", "condition", "exception", "talk"]
# Each word puts what follows it into another mood. Only an `order` is the speaker's wish for now.
_MOODS: dict[Kind, str] = {
    "exception": r"unless|except|without|but (?:not|only|mind|leave|keep)|apart from|other than|instead of|rather than",
    "ban": r"(?:do |must |should )?not|never(?! mind)|no|dont|\w+n't|cannot|wont|didnt|shouldnt|avoid|spare"
    r"|stop(?= \w+ing)|quit|never mind|forget|leave",
    "condition": r"(?:even |only )?(?:if|when)|whenever|until|till|while|before|after|once|as soon as|every time|or"
    r"|(?:so|as) long as",
    "talk": r"(?:i|we|he|she|they) (?:will(?! need| want)|(?:am|is|are) (?:going|about|off)"
    r"|(?:have|has|needs?|wants?|got) to)|so(?: that)?|because|since",
    "order": r"(?:can|could|will|would) you(?! not)",
}
_MOOD = re.compile("|".join(rf"\b(?P<{kind}>{words})\b" for kind, words in _MOODS.items()))
_SENTENCE = re.compile(r"[.;!?]+(?: |$)")
_COMMA = re.compile(r"(?<!\d), ?|, (?![-\d])| - (?!\d)")
_AND = re.compile(r" (?:and then|and|then|n|&|\+|but) ")
# After these, a verb is a noun, or tells what somebody else does.
_NO_ORDER_AFTER = re.compile(
    r"\b(?:the|an?|my|your|our|his|her|their|some|any|of|to|i|we|he|she|they|who|is|are|was|will|can|could|would|might|keeps?|\d+)"
    r"(?: (?:go|just|always|usually|often|really))*$"
)
_TAKEN_BACK = re.compile(
    r"\b(?:not (?:yet|now|really)|tomorrow|changed my mind|wrong|bad idea|(?<!you )maybe(?! \d)|last thing"
    r"|as if|yeah right|pretend\w*|imagine)\b|\b(?:not|no)$"
)
_RESERVING = re.compile(r"\b(?:(?:is|are) (?:all )?(?:mine|my|our|ours|his|hers|\w+s)|pets?|limit|alone|only)\b")
_WHICH_ONE = re.compile(r"(?:named|called|with|wearing|that|which|who)\b")
_ADJECTIVES = re.compile(r"\b(?:really|very|nice|big|little|small|good|new|more|few more|extra|whole|quick) ")
_SET_DOWN = re.compile(r"^(?:put|set|add) (?=(?:an?|another|\d+) )")
_DANGLING = re.compile(r"\b(?:the|an?|my|our|your|of|off|to|for|with|from|at|by|some|any|all|named|called|\d+)$")
_AMOUNT = re.compile(rf"\b({NUMBER}|{SOME})(?: of)? $")
_NO_THING = re.compile(rf"{NUMBER}|{SOME}|the|of|in|on|me|we|you|your|my|our|chests?|light|lead|back|total")


class Salvage(NamedTuple):
    orders: list[str]
    left_out: str
    conditional: bool
    """A condition is among what is left out."""


def first_thing(book: Book, words: str, players: Collection[str] = ()) -> tuple[str, str] | None:
    """The amount before it, if any, and the longest name of an item, a creature or a player that comes first."""
    each, mobs = words.split(), names_of(book, "mob")
    for start in (n for n, word in enumerate(each) if not _NO_THING.fullmatch(word)):
        for name in (" ".join(each[start:end]) for end in range(min(start + 4, len(each)), start, -1)):
            if spelt(book, name) or name.removesuffix("s") in mobs or name in players:
                amount = _AMOUNT.search(" ".join([*each[:start], ""]))
                return f"{amount[1]} " if amount else "", name
    return None


def worded(reader: Reader, clause: Clause) -> str:
    """As an order is given: "get me 48 stairs" for "we will need 48 stairs"."""
    wish, said = clause.wish, clause.words.split()
    if isinstance(wish, Note):
        return clause.words.replace("do not", "don't")
    if isinstance(wish, Goods) and said[0] not in wording.VERBS and not wish.to:
        name = wish.name.replace("_", " ")
        name += next((end for end in ("s", "es") if name.rpartition(" ")[2] + end in said), "")
        verb = "gather" if wish.new and wish.verb == "get" else wish.verb
        choices = [f"{verb}{' me' * wish.for_owner} {wish.count or 'all'} {name}"]
    else:
        freer = wording.readings(clause.words, reader.name)
        choices = [each for each in freer if each.partition(" ")[0] in wording.VERBS]
    return next((each for each in (*choices, clause.words) if reader.read(each) == wish), clause.text)


def may_offer(reader: Reader, wish: Wish, left_out: str) -> bool:
    """Whatever is left out may be what kept the order from doing harm."""
    if isinstance(wish, Several) and wish.over == "carried":
        return False
    moods = {found.lastgroup for found in _MOOD.finditer(left_out)}
    guarded = bool(moods & {"ban", "exception"} or _RESERVING.search(left_out))
    if reader.destroys(wish) and not (isinstance(wish, Sited) and wish.shape == "hole"):
        made = call_of(wish)
        one = made is wish and made is not None and (made.tool in ("attack", "dig") or "count" in made.args)
        return not left_out or (one and not (guarded or moods or _WHICH_ONE.match(left_out)))
    return not (guarded and picks_for_itself(wish))


def nearest_rule(reader: Reader, text: str) -> Salvage | None:
    """A rule that forbids more than was asked destroys nothing."""
    for kind, span in _spans(reader, text):
        if kind != "ban" or not (ban := re.match(r"(?:(?:do|must|should) not|never|no|avoid) (.+)", span)):
            continue
        tries = [f"do not {each}" for each in _shortenings(reader, ban[1])]
        if (thing := first_thing(reader.book, ban[1])) and span.startswith(f"no {thing[1]}"):  # "No tnt."
            tries.append(f"do not use {thing[1]}")
        for rule in islice(tries, _MOST_TRIES):
            if isinstance(wish := reader.read(rule), Note) and not wish.refused:
                return Salvage([worded(reader, Clause(rule, rule, wish))], "", False)
    return None


def nearest_orders(reader: Reader, text: str, others: Collection[str]) -> Salvage | None:
    """Those of its clauses that are understood, and of the others the longest part that is. `others` are players."""
    spans = _spans(reader, text)
    if _TAKEN_BACK.search(reader.plain(text)):
        return None
    whole = [each for each in reader.clauses(text) if each.is_order and _is_work(each.wish)]
    plain, tries = all(kind == "order" for kind, _ in spans), iter(range(_MOST_TRIES))
    found: list[Clause] = []
    left: list[str] = []
    for kind, span in spans:
        for piece in filter(None, map(reader.plain, _AND.split(span))) if kind == "order" else ():
            if same := next((each for each in whole if _is_from(each, piece, loosely=plain)), None):
                whole.remove(same)
                found.append(same)
            elif remarks.remark_in(piece, piece) != "aside":
                part = _part_of(reader, piece, others, tries, first=not found)
                found += [part] if part else []
                left.append(_without(piece, part.words) if part else piece)
        left += [span] * (kind != "order")
    left_out = ", ".join(filter(None, left))
    kept = list(takewhile(lambda each: may_offer(reader, each.wish, left_out), found))[:_MOST_ORDERS]
    left_out = ", ".join(filter(None, [*(each.words for each in found[len(kept) :]), left_out]))
    conditional = any(kind in ("condition", "exception") for kind, _ in spans)
    orders = list(dict.fromkeys(worded(reader, each) for each in kept))
    return Salvage(orders, left_out, conditional) if orders else None


def _part_of(
    reader: Reader, piece: str, others: Collection[str], tries: Iterator[int], *, first: bool
) -> Clause | None:
    """Nothing is destroyed on a verb from the middle of a clause: "zombies kill villagers"."""
    if len(others) == 1:
        piece = re.sub(r"\b(give|hand|bring|get|follow|to) (?:her|him)\b", rf"\1 {next(iter(others))}", piece)
    for (at, order), _ in zip(_candidates(reader, piece, bare_goods=first), tries, strict=False):
        if _is_work(wish := reader.read(order)) and not _is_vague(order, wish):
            return None if at and reader.destroys(wish) else Clause(order, order, wish)
    return None


def _spans(reader: Reader, text: str) -> list[tuple[Kind, str]]:
    """A comma ends a condition. A ban or the speaker's own plan goes on past one, unless "just" or the like follows."""
    spans: list[tuple[Kind, str]] = []
    for sentence in _SENTENCE.split(text):
        kind: Kind = "order"
        for piece in _COMMA.split(sentence):
            words = wording.respelt(piece)
            if kind in ("condition", "exception") or re.match(r"just|please|instead|you\b", words):
                kind = "order"
            words, start = wording.bare(words, reader.name) if kind == "order" else words, 0
            kind = "talk" if wording.is_question(words) and not re.match(f"when|{wording.WANTING}", words) else kind
            for mark in _MOOD.finditer(words):
                spans.append((kind, words[start : mark.start()].strip()))
                after = next(each for each in _MOODS if mark[each])
                stays = after == "order" and kind in ("ban", "exception")
                kind, start = kind if stays or (kind == "ban" and after == "condition") else after, mark.start()
            spans.append((kind, words[start:]))
    return [(kind, span) for kind, span in spans if span]


def _candidates(reader: Reader, words: str, *, bare_goods: bool) -> Iterator[tuple[int, str]]:
    """From its first word and from each verb on, with that word's place. Last, the goods with which it begins."""
    each = words.split()
    for n, word in enumerate(each):
        rest = " ".join(each[n : n + _LONGEST_SPAN])
        begins = word in wording.VERBS or re.match(rf"(?:{wording.WANTING}) ", rest)
        if n and (not begins or _NO_ORDER_AFTER.search(" ".join(each[:n]))):
            continue
        mended = next(typos.mendings(reader.tools, reader.book, rest), rest)
        placed = _SET_DOWN.sub("place ", mended).replace("place another ", "place a ")
        runs = [list(_shortenings(reader, run)) for run in dict.fromkeys((rest, mended, placed))]
        orders = dict.fromkeys(order for run in runs for order in run if " " in order or order in wording.ALONE)
        yield from ((n, order) for order in sorted(orders, key=lambda order: -order.count(" ")))
    amount, name = first_thing(reader.book, words) or ("", "")
    if name and (amount or bare_goods) and re.match(rf"{amount}(?:of )?{re.escape(name)}(?: for |$)", words):
        yield 0, f"get me {amount or 'some '}{name}"


def _shortenings(reader: Reader, words: str) -> Iterator[str]:
    """Without its last words, the longest first, and then also without the words that describe its first thing."""
    each = words.split()[:_LONGEST_SPAN]
    strange = set(typos.strange_in(reader.tools, reader.book, " ".join(each[2 if each[0] in _TO_SOMEBODY else 1 : -1])))
    known = _ADJECTIVES.sub(
        "", " ".join(word for word in each if word not in strange or _AMOUNT.match(f"{word} "))
    ).split()
    thing = first_thing(reader.book, " ".join(each[1:]))
    least = thing[1] if thing and re.match(rf"(?!an? )(?:{NUMBER})", thing[0]) else ""  # A count stays with its goods.
    heads = (" ".join(run[:end]) for run in (each, known) for end in range(len(run), 0, -1) if _may_end(run, end))
    for head in dict.fromkeys(heads):
        whole = head == words or not _DANGLING.search(head)
        if whole and least in head:
            yield head


def _may_end(words: list[str], end: int) -> bool:
    """Not within a name: "make a fish farm" orders no fish."""
    return end == len(words) or not is_feature(words[end])


def _is_work(wish: Wish) -> bool:
    return (
        isinstance(wish, Goods | Standing) or bool(call_of(wish)) or (isinstance(wish, str) and wish not in SMALL_TALK)
    )


def _is_vague(order: str, wish: Wish) -> bool:
    """Cut short, "put it on for glass" and "take it down" would be about something else."""
    made = call_of(wish)
    return bool(re.search(r"\b(?:it|them)\b|^use ", order)) or (
        made is not None and made.tool in ("say", "write", "remember")
    )


def _is_from(clause: Clause, piece: str, *, loosely: bool) -> bool:
    """A clause may have gained a verb or a name from its neighbours."""
    if not piece:
        return False
    if clause.words.endswith(piece):
        return True
    return loosely and clause.words.split()[0] == piece.split()[0] and bool(re.search(r"\b(?:it|them)\b", piece))


def _without(words: str, order: str) -> str:
    """The words that the order has no part of."""
    if order in words:
        return " ".join(words.replace(order, "", 1).split())
    each = _SET_DOWN.sub("", words).split()
    return " ".join(
        word for word in each if not process.extractOne(word, order.split(), scorer=fuzz.ratio, score_cutoff=80)
    )
