"""Orders to get, make or hand over items. They are no single call, so no tool's phrases can give them."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from typing import Literal

from colony.frontends.companion.reading.amounts import AFTER_NUMBER, BEFORE_ITEM, EVERYTHING, NUMBER, SOME, count_of
from colony.frontends.companion.wishes import Goods, Several
from primitives.base.outcome import Call, call
from primitives.contract.arguments import MAX_COUNT, KnownNames
from primitives.knowledge.meals import fit_to_serve
from primitives.knowledge.precious import asked_for
from primitives.knowledge.valuables import ordinary
from primitives.steps.name_types import precious_called
from primitives.steps.naming import maybe_named
from recipes import Book, Match, plan_any, resolve, sources

VERBS = ("get", "obtain", "fetch", "bring", "collect", "gather", "mine", "chop", "make", "craft", "give", "hand")
_THING = rf"(?:(?P<count>{NUMBER}){AFTER_NUMBER} )?(?:(?P<some>{SOME}) )?(?P<before>{BEFORE_ITEM})(?P<item>.+?)"
_GOODS = re.compile(
    rf"(?P<verb>{'|'.join(VERBS)})(?P<me> me)?(?: over| back)? {_THING}(?: x ?(?P<times>\d+))?"
    r"(?: you have| you got| back)?(?P<stored> (?:from|out of) (?:the |a |my )?chests?)?(?P<for_me> (?:for|to) me)?"
)
_INTO = re.compile(rf"(?:turn|convert|craft|make) {_THING} into (?!(?:{NUMBER}|{SOME}) )(?P<product>.+)")
_VERBS: dict[str, Literal["make", "give"]] = {"make": "make", "craft": "make", "give": "give", "hand": "give"}
_NEW = ("gather", "mine", "chop", "make", "craft")
_SOME = 8
_PLURAL = re.compile(r"[^su]s$")
_BLOCKS = re.compile(r"(building )?blocks?( to build with)?")
_FOR_ANOTHER = (
    re.compile(r"(?P<verb>give|hand|bring|get|fetch|make|craft) (?P<who>\S+) (?P<what>.+)"),
    re.compile(r"(?P<verb>give|hand|bring|get|fetch|make|craft|take) (?P<what>.+) (?:to|for) (?P<who>\S+)"),
)


def goods_in(book: Book, words: str, owner: str, known: KnownNames | None) -> Goods | Call | Several | None:
    """Raises `ValueError` with words for the player."""
    players = {name.casefold(): name for name in known.senses.players if name != known.name} if known else {}
    for said in (said for pattern in _FOR_ANOTHER if (said := pattern.fullmatch(words))):
        if who := players.get(said["who"]):
            wish = _goods_for(book, f"{said['verb'].replace('take', 'bring')} me {said['what']}", who, known)
            if not isinstance(wish, Goods) or who == owner:
                return wish
            return replace(wish, to=who, count=wish.count or (_SOME if said["what"].startswith("some ") else None))
    return _converted(book, words, known) or _goods_for(book, words, owner, known)


def _goods_for(book: Book, words: str, owner: str, known: KnownNames | None) -> Goods | Call | Several | None:
    if not (found := _GOODS.fullmatch(words)):
        return None
    verb: Literal["get", "make", "give"] = _VERBS.get(found["verb"]) or "get"
    for_owner = bool(found["me"] or found["for_me"]) or verb == "give" or found["verb"] == "bring"
    if found["stored"] and not for_owner:
        return None  # That is `take`. What is got for the owner comes from a chest first anyway.
    if for_owner and verb != "make":
        if known and (keepsake := _keepsake(known, found, owner)):
            return keepsake
        if not (found["count"] or found["stored"]) and re.fullmatch(EVERYTHING, found["before"] + found["item"]):
            return Several(call("give", to=owner), "carried", argument="item")
        verb = "give" if "your" in found["before"] else verb
    named = resolve(book, "cobblestone" if _BLOCKS.fullmatch(found["item"]) else found["item"])
    named = named if "your" in found["before"] else ordinary(named)
    named = named if verb == "give" else fit_to_serve(named)
    match = _mined(book, named, found["verb"]) if verb == "get" else named
    stack, number = book.items[match.names[0]].stack, found["count"] or found["times"]
    count, every = count_of(number, stack) if number else None, bool(re.search("all|these|those", found["before"]))
    if verb == "get" and not for_owner and (blocks := tuple(name for name in named.names if name in book.blocks)):
        trees = found["item"].endswith("trees") and count
        if trees or (every and not count):
            return Several(call("collect", item=match.family or match.names[0]), "blocks", count, blocks)
    if count is None and verb != "give":
        several = found["some"] or every or _PLURAL.search(found["item"])
        count = min(_SOME, max(book.items[name].stack for name in match.names)) if several else 1
    goods = Goods(verb, match, count, for_owner, new=found["verb"] in _NEW and not found["stored"])
    if verb == "give" and ("your" in found["before"] or re.search(r" you (have|got)\b", words)):
        return replace(goods, only="carried")
    return replace(goods, only="stored") if found["stored"] and verb != "make" else goods


def _converted(book: Book, words: str, known: KnownNames | None) -> Goods | None:
    """As many as that much makes: "turn 3 logs into planks". Without a number, it is what is carried."""
    if not (said := _INTO.fullmatch(words)) or said["some"]:
        return None
    source, product = (maybe_named(book, said[name], "item") for name in ("item", "product"))
    if not (source and product) or book.items[product.names[0]].stack == 1:
        return None
    have = Counter({item: known.senses.inventory[item] for item in source.names} if known else {})
    if said["count"]:
        have = Counter({source.names[0]: count_of(said["count"], book.items[source.names[0]].stack)})
    at_hand = Counter(crafting_table=1, furnace=1) + have
    counts = range(1, MAX_COUNT + 1)
    most = bisect_left(counts, True, key=lambda n: bool(plan_any(book, product, n, at_hand).missing)) if +have else 0
    return Goods("make", product, most, for_owner=False, new=True) if most else None


def _mined(book: Book, match: Match, verb: str) -> Match:
    """Whoever asks for stone or an ore, or to mine a metal, means what comes of mining it."""
    name = match.names[0]
    if re.fullmatch(r"stone|\w+_ore", name):
        drops = (item for pool in book.blocks[name].drops for item, _, _ in pool)
        return Match((next(item for item in drops if sources(book, item)),))
    raw = f"raw_{name.removesuffix('_ingot')}"
    return Match((raw,)) if verb == "mine" and raw in book.items else match


def _keepsake(known: KnownNames, found: re.Match[str], owner: str) -> Call | None:
    """As in "give me Sting". To "get me a sword", it is not its own enchanted one that is handed over."""
    text, giving = found["item"], _VERBS.get(found["verb"]) == "give"
    stack = precious_called(text, known) if giving else asked_for(known.book, text, known.senses.precious.values())
    if stack is None:
        return None
    count = count_of(found["count"], known.book.items[stack.item].stack) if found["count"] else stack.count
    return call("give", to=owner, item=text, count=count)
