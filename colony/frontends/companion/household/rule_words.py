"""From the words of a ban, or of its lifting, to the rules that the primitives can hold to."""

import re
from collections.abc import Callable

from colony.frontends.companion.household.line import CHEST
from node_bridge.bot.species import species_of
from node_bridge.types import NETHER
from primitives.base.words import clipped
from primitives.shared.house_rules import Deed, Rule
from primitives.steps.naming import maybe_named
from recipes import Book, sources

_LONGEST = 60
_FOR_GOOD = (
    r"(?:(?:from now on|in (?:the )?future|remember(?: to)?|new rule|rule|whatever you do|no matter what|be careful"
    r"|make sure|try|promise(?: me)?(?: you will)?|i (?:said|told you)|please|just) )*"
)
_BAN = re.compile(
    rf"{_FOR_GOOD}(?:you )?(?:do not|(?:must |should |may )?(?:not|never(?! mind))|mustn't|shouldn't|no more"
    r"|(?:no|avoid)(?= \w+ing\b)|are (?:not|never) allowed to|i do not want you)(?: ever| to)* (.+?)"
    r"(?: any ?more| ever| from now on| at all| no matter what| without (?:asking(?: me)?|(?:my )?permission)"
    r"| unless i (?:say so|tell you(?: to)?))*"
)
_OTHER_BANS = (
    (
        r"leave (.+) (?:alone|be|standing)|(?:keep your )?hands off (.+)|spare (.+)|(.+) (?:is|are) off limits",
        "touch {}",
    ),
    (r"(?:stay|keep) (?:out of|away from) (.*chests?)", "open {}"),
    (r"(?:stay|keep) (?:out of|away from) (.+)", "enter {}"),
)
_AS_A_LAW = re.compile(r"(?:always|from now on|new rule)\b.*")
_HARM = r"(?:kill|hurt|harm|attack|hit|hitt(?=ing)|punch|hunt|fight|shoot|slaughter|butcher)(?:ing)?"
_BREAK = (
    r"(?:break|breaking|mine|mining|dig(?: up)?|digging|destroy(?:ing)?|(?:chop|chopping|cut|cutting|fell)(?: down)?)"
)
_SPEND = (
    r"(?:use(?: up)?|using|spend|spending|take|taking|eat|eating|burn|waste|drop|give away|craft with"
    r"|steal|sell|trade|throw away)"
)
_TOUCH = r"(?:touch|touching|mess with)"
_HERE = r"(?:(?:around|in|over|near) )?(?:here|this (?:area|place|spot))"
_SOME_CHEST = rf"(?P<chest>(?:(?:this|that|the|my|our|any) )?(?:.+ )?{CHEST}s?)"
_DEEDS: dict[Deed, str] = {
    "dig": rf"{_BREAK}(?: anything| blocks| holes)? {_HERE}",
    "take": rf"(?:take|taking|steal|get|grab|use)(?: anything| things| stuff| items)? (?:from|out of) {_SOME_CHEST}",
    "open": rf"(?:{_TOUCH}|open|opening|use|look in|go in) {_SOME_CHEST}",
}
_NETHER = (
    r"(?:enter|entering|(?:go|going|follow me) (?:in|to|into|through)) (?:the |a |any )?(?:nether|(?:nether )?portals?)"
)
_WHOSE = r"^(?:(?:any|all|of|the|my|our|a|an|more|these|those) )+"
_STORED = rf" (?:from|out of|in) (?:the |my |our |any )?{CHEST}s?$"
_BUILT = (
    r"(?:my|our|the|this) (?:house|base|home|builds?|buildings?|walls?|roof|castle)"
    r"|(?:anything|stuff|things|what) (?:that )?(?:i|we) (?:have )?(?:built|build|made|placed?)"
)


def banned(words: str) -> str | None:
    """What the words say not to do: "kill the cows"."""
    if found := _BAN.fullmatch(words):
        return found[1]
    for pattern, deed in _OTHER_BANS:
        if found := re.fullmatch(_FOR_GOOD + f"(?:{pattern})", words):
            return deed.format(next(filter(None, found.groups())))
    return None


def sounds_like_a_rule(words: str) -> bool:
    ban = banned(words)
    return not re.match(r"(?:forget|worry|know|think|care|stop)\b", ban) if ban else bool(_AS_A_LAW.fullmatch(words))


def at_a_place(deed: str) -> tuple[Deed, str] | None:
    """The deed, and the words for the chest if it is about one."""
    fitting = ((kind, re.fullmatch(pattern, deed)) for kind, pattern in _DEEDS.items())
    return next(((kind, found.groupdict().get("chest", "")) for kind, found in fitting if found), None)


def harms_a_pet(deed: str, *, by_name: bool) -> bool:
    """`by_name`, one word that names no kind of creature is taken for a pet's name."""
    if not by_name:
        return bool(re.fullmatch(rf"{_HARM} (?:(?:my|our|the) )?pets?", deed))
    nobody = r"me|us|you|yourself|it|them|him|her|that|this|yet|back|here|there|stuff|first|any\w+|every\w+|\w+s"
    return bool(re.fullmatch(rf"{_HARM} (?:(?:my|our|the) pets?|(?!(?:{nobody})$)\w+)", deed))


def harms_a_build(deed: str) -> bool:
    return bool(re.fullmatch(rf"(?:{_BREAK}|grief|damage|wreck) (?:{_BUILT})", deed))


def of_kinds(book: Book, deed: str) -> list[Rule]:
    """One for each thing named. None at all unless every one is understood."""
    if re.fullmatch(_NETHER, deed):
        return [Rule(text="stay out of the Nether", dimensions=(NETHER,))]
    readers: tuple[tuple[str, Callable[[str], dict[str, tuple[str, ...]]]], ...] = (
        (_HARM, lambda name: {"creatures": _creatures(book, name)}),
        (_BREAK, lambda name: {"blocks": _blocks(book, name, ores=True)}),
        (_SPEND, lambda name: {"items": _items(book, name)}),
        (_TOUCH, lambda name: _whatever(book, name)),
    )
    for verbs, read in readers:
        if found := re.fullmatch(
            rf"({verbs})(?: (?:or|and) {verbs})? (.+?)(?: down)?",
            re.sub(_STORED, "", deed) if verbs == _SPEND else deed,
        ):
            things = re.split(r" (?:or|and|nor) ", found[2])
            kinds = [read(re.sub(_WHOSE, "", thing)) for thing in things]
            if all(any(each.values()) for each in kinds):
                lead = "no" if found[1].endswith("ing") else "don't"
                texts = (clipped(f"{lead} {found[1]} {thing}", _LONGEST) for thing in things)
                return [Rule.model_validate({"text": text, **each}) for text, each in zip(texts, kinds, strict=True)]
    return []


def _whatever(book: Book, name: str) -> dict[str, tuple[str, ...]]:
    """The chickens are birds and not meat, and trees stand: the logs that it carries are still its own."""
    if creatures := _creatures(book, name):
        return {"creatures": creatures}
    return {"blocks": _blocks(book, name, ores=False), "items": () if _tree(name) else _items(book, name)}


def _creatures(book: Book, name: str) -> tuple[str, ...]:
    if name in ("animals", "animal", "livestock"):
        return tuple(kind for kind, mob in book.mobs.items() if not (mob.hostile or species_of(kind).monster))
    match = maybe_named(book, name, "mob")
    return match.names if match else ()


def _items(book: Book, name: str) -> tuple[str, ...]:
    if name in ("iron", "gold", "copper"):
        return f"{name}_ingot", f"raw_{name}", f"{name}_block"
    match = maybe_named(book, name, "item")
    return match.names if match else ()


def _tree(name: str) -> re.Match[str] | None:
    return re.fullmatch(r"(?:(.+) )?trees?|(birch|oak|spruce)(?:e?s)", name)


def _blocks(book: Book, name: str, *, ores: bool) -> tuple[str, ...]:
    if tree := _tree(name):
        wood = (tree[1] or tree[2] or "").replace(" ", "_")
        parts = (each for each in book.blocks if each.endswith(("_log", "_leaves")))
        return tuple(each for each in parts if not wood or each in (f"{wood}_log", f"{wood}_leaves"))
    match = maybe_named(book, name, "block")
    blocks = [*(match.names if match else ())]
    if ores:
        found = (source.name for item in _items(book, name) for source in sources(book, item))
        blocks += [each for each in found if each.endswith("_ore")]
    blocks += [deep for each in blocks if each.endswith("_ore") and (deep := f"deepslate_{each}") in book.blocks]
    return tuple(dict.fromkeys(blocks))
