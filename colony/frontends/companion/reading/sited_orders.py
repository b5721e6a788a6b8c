"""Orders that say where ("by the pond") or what shape ("a 3x3 hole"). siting.py finds the place."""

import contextlib
import math
import re
from collections.abc import Callable

from colony.frontends.companion.landmarks import is_called, is_feature, is_landmark
from colony.frontends.companion.reading.amounts import NUMBER, count_of
from colony.frontends.companion.wishes import (
    Goods,
    Note,
    Pointed,
    Relation,
    Search,
    Several,
    Shape,
    Sited,
    Wish,
    call_of,
)
from primitives.base.outcome import Call, call
from primitives.base.words import coordinates
from primitives.contract.arguments import KnownNames
from primitives.knowledge.blueprints.design import LARGEST
from primitives.steps.naming import maybe_named, place_name
from primitives.verbs.fill import MOST_CELLS
from recipes import Book, resolve

Read = Callable[[str], Wish | None]

_RELATIONS: dict[Relation, str] = {
    "by": r"next to|close to|in front of|outside of|outside|beside|near to|near|by",
    "behind": r"behind|at the back of|in back of",
    "in": r"inside of|inside|into|in|at",
    "around": r"all around|around|round",
}
_WHERE = re.compile(rf" (?:(?:right|over|somewhere) )?(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _RELATIONS.items())}) ")
_WALK = (
    r"(?:(?:go|come) (?:and )?)?(?:go|come|get|meet(?: me| us)?|wait(?: for me)?|stand|stay|see you)"
    r"(?: back| down| up| out)?"
)
_CONTAINER = r"\b(?:chests?|barrels?|box|storage|hopper)$"
# Their words are free text, or they have a place of their own.
_NOWHERE = ("say", "write", "read", "remember", "look", "plan", "go_to", "follow", "lead", "fill", "dig")

_MEAT = r"(?:some |a |an )?(?:meat|food|beef|steak|pork|chicken|mutton|rotten flesh)"
_STRUCTURE = r"(?:\w+ )?(?:village|temple|stronghold|fortress|mineshaft|dungeon|mansion|outpost|cave|biome)s?"
_STRIP = r"(?:(?:start|do|dig|make) (?:an? |some )?)?(?:strip|branch) ?min(?:e|ing)(?: (?:that|this) way| there| here)?"
# Other words for orders that there are.
_PLAINLY = (
    (r"(?:go|get|come) (?:back )?(?:inside|indoors)", "go in the house"),
    (rf"{_STRIP}(?: for)? (\d+)(?: blocks?)?", r"dig a tunnel \1 long"),
    (_STRIP, "dig a tunnel 32 long"),
    (r"(mine|chop|gather|get|collect) (?:some )?(.+) (?:until|till|til) (?:.+ )?full", r"\1 a stack of \2"),
    (r"(?:put|get|herd|bring|lead|take) (.+?) back (?:in|into|to|inside) (?:the|its|their) pen", r"lead \1 to the pen"),
    (r"(?:put|get|herd|lead|lure) (.+?) (?:in|inside) (?:the|its|their) pen", r"lead \1 to the pen"),
    (r"(?:bring|lead|herd|get|put) (?:the|that) (cows?|sheep|pigs?|chickens?) back(?: in)?", r"lead \1 to the pen"),
    (r"clear(?: out| away)? ((?:all )?(?:the|these|those) trees)", r"chop \1"),
    (r"((?:pick up|collect|drop|place) .+?) (?:on|off|from) the (?:ground|floor)", r"\1"),
    (r"light(?: up)? ((?:the|my|our) (?:pen|pond|field|farm))(?: up)?", r"place torches around \1"),
)  # fmt: skip

# By the noun: what it is, and its usual width, length and height.
_SHAPES: dict[str, tuple[Shape, tuple[int, int, int]]] = {
    "hole|pit": ("pit", (3, 3, 2)),
    "trench|ditch": ("pit", (1, 8, 2)),
    "wall": ("solid", (5, 1, 3)),
    "tower": ("solid", (2, 2, 8)),
    "pillar|column": ("solid", (1, 1, 5)),
    "platform|floor": ("solid", (5, 5, 1)),
    "area|ground|land|spot|space|place|hill": ("clearing", (9, 9, 4)),
    "bridge": ("span", (1, 1, 1)),
}
_VERBS: dict[Shape, str] = {
    "pit": r"dig(?: out)?|make|mine",
    "solid": r"build|make|put up",
    "clearing": r"(?:flatten|level|clear|even)(?: out| off)?",
    "span": r"build|make",
    "hole": r"(?:fill|patch|cover|fix|repair|plug)(?: in| up)?",
}
_GRID = re.compile(r" (\d+) ?(?:x|by) ?(\d+)(?: ?(?:x|by) ?(\d+))?\b")
_MEASURE = re.compile(rf" (?:that is )?(?!an? )({NUMBER})(?:[ -]blocks?)?[ -](long|wide|tall|high|deep)\b")
_MATERIAL = re.compile(r" (?:with|using|(?:made )?(?:out )?of|from) (?:some |the |your )?(.+)$")
_BLOCKS = {"stone": "cobblestone", "wood": "planks", "wooden": "planks", "blocks": "cobblestone"}
_TO_A_LEVEL = r"(?:(?: down)? to (?:y|level|y level)[ =]*| down to )"
_DEPTH = re.compile(rf"(?:dig|mine|go|tunnel|make)(?: (?:me )?an? \w+)?{_TO_A_LEVEL}(-?\d+)")
_LOWEST = -59
"""The lowest level without bedrock."""


def sited_in(book: Book, words: str, known: KnownNames | None, read: Read) -> Wish | None:
    """`read` gives the order for words that say no place. Raises `ValueError` with words for the player."""
    for pattern, plain in _PLAINLY:
        if (said := re.fullmatch(pattern, words)) and (wish := _or_none(read, words := said.expand(plain))):
            return _to_a_feature(wish, known) or wish
    if wish := _special(book, words, known) or _shape(book, words):
        return wish
    for found in _WHERE.finditer(words):
        head, place = words[: found.start()], words[found.end() :]
        relation = next(each for each in _RELATIONS if found[each])
        if not (is_landmark(place, known) if known else is_feature(place) or coordinates(place)):
            continue
        if (relation == "in" and re.search(_CONTAINER, place)) or (coordinates(place) and _or_none(read, words)):
            return None
        if sited := _at(book, head, relation, place, read):
            return sited
    return _to_a_feature(_or_none(read, words), known) if re.search(" (in)?to ", words) else None


def _or_none(read: Read, words: str) -> Wish | None:
    with contextlib.suppress(ValueError):
        return read(words)
    return None


def _sited(work: Goods | Several | Call, relation: Relation, place: str) -> Sited:
    made = call_of(work)
    if (
        made
        and made.tool != "go_to"
        and place_name(place) == "pen"
        and (stock := made.args.get("animal") or made.args.get("target"))
    ):
        place = f"{stock.split()[-1]} pen"
    return Sited(tool=made.tool if made else "collect", work=work, relation=relation, noun=place)


def _at(book: Book, head: str, relation: Relation, place: str, read: Read) -> Sited | None:
    if re.fullmatch(_WALK, head):
        return _sited(call("go_to"), relation, place)
    if shape := _shape(book, head):
        return None if relation == "around" else shape.model_copy(update={"relation": relation, "noun": place})
    work = _or_none(read, head) or _or_none(read, re.sub(r"^(put|set|stick|add)\b", "place", head))
    if isinstance(work, Goods) and work.verb == "make" and relation != "in" and not work.for_owner:
        work = call("place", item=work.name) if work.count == 1 else None  # "Make a chest by the door."
    made = call_of(work) if work else None
    if not isinstance(work, Goods | Several | Call) or isinstance(work, Pointed) or (made and made.tool in _NOWHERE):
        return None
    if made and made.tool == "drop" and relation == "in":
        return None  # It throws nothing to where it would be lost.
    if made and made.tool == "place":
        if relation == "around":
            return _sited(call("light"), relation, place) if "torch" in made.args["item"] else None
        match = maybe_named(book, made.args["item"], "item")
        inside_a_block = relation == "in" and not is_feature(place) and maybe_named(book, place_name(place), "block")
        if inside_a_block or not (match and book.items[match.names[0]].places):
            return None
    return None if made and made.tool == "build" and relation == "around" else _sited(work, relation, place)


def _to_a_feature(wish: Wish | None, known: KnownNames | None) -> Sited | None:
    """`go_to` and `lead` know remembered places and the companion's own buildings, but not the owner's pond or pen."""
    if not (known and isinstance(wish, Call) and wish.tool in ("go_to", "lead")):
        return None
    place = place_name(wish.args.get("to") or wish.args.get("target") or "")
    if place in (*known.places, "home") or not is_feature(place):
        return None
    return _sited(wish, "in" if wish.tool == "lead" else "by", place)


def _special(book: Book, words: str, known: KnownNames | None) -> Wish | None:
    if re.fullmatch(r"go back(?: there| to where you (?:were|came from))?", words):
        return Sited(tool="go_to", shape="back")
    if said := _DEPTH.fullmatch(words):
        if int(said[1]) < _LOWEST:
            raise ValueError(f"Below y {_LOWEST} there is bedrock.")
        return Sited(tool="dig_down", shape="depth", size=(int(said[1]), 0, 0))
    if said := re.fullmatch(
        r"help(?: me)?(?: with| there is| there are)?(?: an?| the| this| these)? (.+?)(?: help)?", words
    ):
        in_danger = re.fullmatch(r"i am (?:dying|low|surrounded|gonna die|getting attacked)", said[1])
        return "guard" if in_danger or _is_monster(book, said[1]) else None
    if re.fullmatch(r"shear (?:all (?:of )?(?:the |my |our )?|every )sheep", words):
        return Several(call("use", item="shears", target="sheep"), "creatures")
    if said := re.fullmatch(r"(?:find|look for|search for|locate)(?: me| us)?(?: some| an?| the| more)? (.+)", words):
        if re.fullmatch(_STRUCTURE, said[1]):
            hint = ' "Find a villager" looks for its people.' * said[1].startswith("village")
            return Note(f"I cannot tell such a place when I see one.{hint}", refused=True, understood=False)
        is_mob = is_called(book, said[1], "mob") and not re.fullmatch(r"fish|cod|salmon|food|meat", said[1])
        return Search(tool="go_to", args={"target": said[1]}) if is_mob else None
    if re.fullmatch(r"(?:take|get|grab|collect) .+ (?:out of|from) the furnace|empty the furnace", words):
        words = "I cannot take things out of a furnace, except what I smelt myself."
        return Note(words, refused=True, understood=False)
    said = re.fullmatch(rf"(?:feed|heal|give(?=.+ {_MEAT}$)) (?:the |my )?(\w+)(?: (?:with )?({_MEAT}))?", words)
    if said and (said[1] in ("dog", "wolf", "puppy") or (known and _may_be_a_dog(said[1], known))):
        meat = re.sub(r"^(some|an?) ", "", said[2] or "meat").replace("food", "meat")
        return call("use", item=meat, target="tamed wolf")
    return None


def _is_monster(book: Book, name: str) -> bool:
    match = maybe_named(book, name, "mob") if is_called(book, name, "mob") or name in ("mob", "mobs") else None
    return match is not None and all(book.mobs[each].hostile for each in match.names)


def _may_be_a_dog(name: str, known: KnownNames) -> bool:
    """It cannot read name tags, so a word that names nothing else is taken for the one named dog in sight."""
    dogs = [each for each in known.senses.creatures if each.kind == "wolf" and "tamed" in each.marks]
    if len(dogs) != 1 or "named" not in dogs[0].marks or is_landmark(name, known):
        return False
    return name not in ("yourself", "him", "her", "them", "it", "up", "everyone", "some")


def _shape(book: Book, words: str) -> Sited | None:
    """The measures and the material are taken out, wherever they stand, and a verb and a noun must be left."""
    grid, measures, material = _GRID.search(words), _MEASURE.findall(words), None
    words = _MEASURE.sub("", _GRID.sub("", words, count=1))
    words = re.sub(r"^bridge\b", "build a bridge", re.sub(r" (?:right |over )?here\b| for me$", "", words))
    words = re.sub(r"^(flatten|level)(?: (?:this|it))?(?: out)?$", r"\1 this area", words)
    words, there = re.subn(r"(?: over| right)? there$|(?<= )that(?= (?:area|spot|hill))", "", words)
    if said := _MATERIAL.search(words):
        words, material = words[: said.start()], said[1]
    words, _, over = re.sub(r" (?:across|over)\b ?", "|", " ".join(words.split()), count=1).partition("|")
    for nouns, (shape, usual) in (*_SHAPES.items(), ("hole|holes|pit|crater", ("hole", (1, 1, 1)))):
        pattern = rf"(?:{_VERBS[shape]})(?: me| us)?(?: an?| the| this| that)?(?: (\w+))?? (?:{nouns})(?: in| up| out)?"
        if not (said := re.fullmatch(pattern, words)):
            continue
        adjective = None if said[1] in ("small", "little", "simple", "creeper", "tall", "big") else said[1]
        if shape in ("pit", "clearing") and (adjective or material):
            return None
        if words.startswith("make") and nouns == "wall" and adjective and not (grid or measures):
            return None  # "A cobblestone wall" is an item.
        item = "air" if shape in ("pit", "clearing") else "dirt" if shape == "hole" else "cobblestone"
        if named := material or adjective:
            match = resolve(book, _BLOCKS.get(named, named))
            item = match.family or match.names[0]
        place = "" if re.fullmatch(r"(?:(?:the|this|that) )?(?:gap|ravine|lava|hole|it|this|that)?", over) else over
        if place and not (shape == "span" and is_feature(place)):
            return None
        size, aim = _size(usual, grid, measures), "spot" if there else "near"
        return Sited.model_validate(
            {"tool": "fill", "args": {"item": item}, "shape": shape, "size": size, "aim": aim, "noun": place}
        )
    return None


def _size(usual: tuple[int, int, int], grid: re.Match[str] | None, measures: list[tuple[str, str]]) -> list[int]:
    """A wall runs across the speaker's view, so that is its length, and the second number of "5x3" is its height."""
    size, is_wall = list(usual), usual[0] > usual[1]
    for axis, number in zip((0, 2, 1) if is_wall else (0, 1, 2), grid.groups() if grid else (), strict=False):
        size[axis] = int(number or size[axis])
    for number, way in measures:
        size[{"wide": 0, "long": 0 if is_wall else 1}.get(way, 2)] = count_of(number, 64)
    if not (min(size) > 0 and max(size) <= LARGEST and math.prod(size) <= MOST_CELLS):
        raise ValueError(f"I can manage 1 to {LARGEST} blocks each way, and {MOST_CELLS} in all.")
    return size
