"""Orders that point: "dig that", "put a torch there", "open the door", "go 50 blocks north".

Only their words are read here. pointing.py finds the block, creature or place.
"""

import contextlib
import re
from collections.abc import Callable
from typing import get_args

from colony.frontends.companion.reading.amounts import NUMBER, count_of
from colony.frontends.companion.wishes import Aim, Pointed, Wish
from primitives.base.outcome import Call, call
from primitives.contract.arguments import Coordinate, Meaning
from primitives.knowledge.containers import CONTAINERS
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import Kind, maybe_named
from primitives.toolset import Toolset
from primitives.verbs.explore import Direction
from recipes import Book

Read = Callable[[str], Wish | None]

_THERE = r"(?: (?:over|right|up|down|in|out))? there"
_THAT = re.compile(rf"(?P<verb>.+?) (?:that|this)(?: (?P<noun>.+?))??(?P<after> up| down| is)?(?:{_THERE})?")
_NO_NOUN = (None, "one", "thing", "block", "mob", "guy", "stuff", "item", "spot", "place")
_DIG = r"(dig|break|mine|destroy|remove|smash)( up| out)?"
_CHOP = r"(chop|cut|fell)( down)?"
# The verbs that need no noun, with what they are aimed at.
_BARE: tuple[tuple[str, Aim, Call], ...] = (
    (_DIG, "block", call("dig")),
    (_CHOP, "tree", call("collect")),
    (r"kill|attack|hunt|hit", "creature", call("attack")),
    (r"follow", "creature", call("follow")),
    (r"milk", "creature", call("use", item="bucket")),
    (r"shear", "creature", call("use", item="shears")),
    (r"use|pull|flip|press|push|click", "block", call("use")),
    (r"read", "block", call("read")),
    (r"look (in|inside|into)|what is in|check", "block", call("look")),
    (r"(go|walk) to|stand (on|at)", "spot", call("go_to")),
    (r"(what|who)( block| mob)?( is)?|look at", "anything", call("look")),
)
_HINGES = {
    "door": "door",
    "gate": "fence_gate",
    "fence gate": "fence_gate",
    "trapdoor": "trapdoor",
    "hatch": "trapdoor",
}
_SWING = re.compile(
    rf"(open|close|shut) (?:(?:(?:the|my|that|this) (?:\w+ )??)?({'|'.join(_HINGES)})|that|this)(?:{_THERE})?"
)
_WAYS = "|".join((*get_args(get_args(Direction)[0]), "forwards?", "ahead", "backwards?", "back", "left", "right"))
_FAR = rf"(?P<far>{NUMBER})(?: ?(?:blocks?|steps?|meters?|metres?|m))?"
_WALKS = (
    re.compile(rf"go {_FAR} (?:to the )?(?P<way>{_WAYS}|that way|this way)"),
    re.compile(rf"go (?:to the )?(?P<way>{_WAYS}|that way|this way)(?: for| by)? {_FAR}"),
    re.compile(r"go (?P<way>that way|this way|forwards?|left)(?P<far>)"),
)
_A_WAY_OFF = 16
_TUNNEL = re.compile(
    rf"(?:dig|mine|make)(?: me)? an? (?:(?P<long>\d+) blocks? (?:long )?)?tunnel(?:{_THERE}| here| that way)?"
    rf"(?: (?:of |for )?{_FAR}(?: long| deep)?)?"
)
_TUNNEL_LENGTH = 8


def pointed_in(tools: Toolset, book: Book, words: str, read: Read) -> Pointed | None:
    """`read` gives the call for words that do not point. Raises `ValueError` with words for the player."""
    joined = re.sub(r"\b(north|south)[ -](east|west)\b", r"\1\2", words)
    if walk := next(filter(None, (pattern.fullmatch(joined) for pattern in _WALKS)), None):
        far = count_of(walk["far"], 64) if walk["far"] else _A_WAY_OFF
        return Pointed(tool="go_to", aim="way", noun=walk["way"].removesuffix("s"), far=far)
    if tunnel := _TUNNEL.fullmatch(words):
        far = count_of(length, 64) if (length := tunnel["long"] or tunnel["far"]) else _TUNNEL_LENGTH
        return Pointed(tool="fill", args={"item": "air"}, aim="tunnel", far=far)
    if swing := _SWING.fullmatch(words):
        families = [_HINGES[swing[2]]] if swing[2] else _HINGES.values()
        kinds = tuple(name for family in families for name in _names(book, family, "block"))
        return Pointed(tool="use", aim="open" if swing[1] == "open" else "shut", noun=swing[2] or "", kinds=kinds)
    if re.fullmatch(rf"what (am i|i am) looking at|what is{_THERE}", words):
        return Pointed(tool="look", aim="anything")
    words = re.sub(r"^(put|store|stash|drop|dump)( .+) in(?:to)? there$", r"\1\2 in that chest", words)
    if (that := _THAT.fullmatch(words)) and (pointed := _at_that(tools, book, that, read)):
        return pointed
    there = re.fullmatch(rf"(.+?)(?:{_THERE}| (?:at|on|in) (?:that|this) (?:spot|block|wall))", words)
    return _at_there(tools, there[1], read) if there else None


def _at_that(tools: Toolset, book: Book, said: re.Match[str], read: Read) -> Pointed | None:
    verb, noun = said["verb"], None if said["noun"] in _NO_NOUN else said["noun"]
    if noun is None:
        if verb == "pick up" or (verb, said["after"]) == ("pick", " up"):
            return Pointed(tool="pick_up", aim="drop")
        if (verb, said["noun"]) == ("kill", "mob") or said["noun"] in ("stuff", "place"):
            return None
        return next((_aimed(wanted, aim) for verbs, aim, wanted in _BARE if re.fullmatch(verbs, verb)), None)
    if re.fullmatch(r"(\w+ )?tree", noun):
        if re.fullmatch(f"{_CHOP}|{_DIG}|get", verb):
            return Pointed(tool="collect", aim="tree")
        return Pointed(tool="go_to", aim="spot") if verb == "go to" else None
    blocks = CONTAINERS if noun in ("chest", "box") else _names(book, noun, "block")
    if re.fullmatch(_DIG, verb):
        kinds = (*blocks, *(name for name in book.blocks if f"_{noun.replace(' ', '_')}_" in f"_{name}_"))
        return Pointed(tool="dig", aim="block", noun=noun, kinds=kinds) if kinds else None
    holds = bool(blocks) and set(blocks) <= set(CONTAINERS)
    wanted = read(f"{'look in' if verb == 'open' and holds else verb} the {'chest' if holds else noun}")
    if not isinstance(wanted, Call):
        return None
    tool = tools[wanted.tool]
    naming = [name for name in tool.meanings(Meaning) if wanted.args.get(name) == ("chest" if holds else noun)]
    if any(isinstance(tool.meanings(Meaning)[name], MeansItem) for name in naming):
        return None  # "Drop that chest" is about one that it carries.
    rest = Call(tool=wanted.tool, args={name: value for name, value in wanted.args.items() if name not in naming})
    if naming == ["target"] and (creatures := _names(book, noun.split()[-1], "mob")):
        return _aimed(wanted, "creature", noun, creatures)
    if blocks and len(tool.meanings(Coordinate)) == 3 and not tool.walks:
        return _aimed(rest, "block", noun, tuple(blocks))
    return _aimed(rest, "spot") if blocks and tool.walks else None


def _at_there(tools: Toolset, words: str, read: Read) -> Pointed | None:
    """A tool that takes no position is used after a walk there."""
    if re.fullmatch(r"(go|walk|run|move|get|stand)( stand| wait| and stand| and wait)?", words):
        return Pointed(tool="go_to", aim="spot")
    if re.fullmatch(_DIG, words):
        return Pointed(tool="dig", aim="block")
    wanted = None
    with contextlib.suppress(ValueError):
        wanted = read(words)
    wanted = wanted or read(re.sub(r"^(put|set)\b", "place", words))
    if not isinstance(wanted, Call) or tools[wanted.tool].private or tools[wanted.tool].walks:
        return None
    if tools[wanted.tool].tool_group == "storage" and tools[wanted.tool].meanings(Coordinate):
        return _aimed(wanted, "block", "chest", tuple(CONTAINERS))
    sets_down = tools[wanted.tool].tool_group == "building" and len(tools[wanted.tool].meanings(Coordinate)) == 3
    return _aimed(wanted, "space" if sets_down else "near")


def _aimed(wanted: Call, aim: Aim, noun: str = "", kinds: tuple[str, ...] = ()) -> Pointed:
    return Pointed(tool=wanted.tool, args=wanted.args, aim=aim, noun=noun, kinds=kinds)


def _names(book: Book, noun: str, kind: Kind) -> tuple[str, ...]:
    match = maybe_named(book, noun, kind)
    return match.names if match else ()
