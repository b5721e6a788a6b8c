"""Named places and chests. A chest is kept as a place, "food chest", so that `go_to` finds it too."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from colony.frontends.companion.household.line import CHEST, PAGE, Line, page
from colony.frontends.companion.wishes import CannotError, Note, Wish
from node_bridge.types import Cell
from primitives.base.dimensions import unless_overworld
from primitives.base.outcome import Call, call_at
from primitives.base.words import at, counted, quoted
from primitives.shared.places import LONGEST_NAME, MOST_PLACES, Places
from primitives.steps.naming import maybe_named, place_name

_KINDS = 6
_NAMING = (
    rf"(?:remember|mark|save|name|call|label) (?:this|that) {CHEST} (?:as |for )?(.+?)(?: {CHEST})?"
    rf"|(?:(?:this|that) is|(?:remember|mark|save) (?:this|that) as) (?:the|my|our|your) (.+) {CHEST}"
    rf"|(?:remember|mark|save) (?:this|that) as (.+) {CHEST}|(?:this|that) {CHEST} is for (.+)"
)
_LIST = (
    r"(?:(?:what|which) (?P<asked>places|chests) do you (?:know|remember|have)"
    rf"|(?:(?:list|show(?: me)?) )?(?:your |the |my )?(?P<listed>places)|list (?:your |the |my )?chests){PAGE}"
)
_A_CHEST = re.compile(
    rf"\b(?:in|into|from|out of|inside|check|open) ((?:the|my|our) (\w+(?: \w+){{0,3}}?) {CHEST})\b", re.IGNORECASE
)
_NO_NAMES = ("nearest", "closest", "other", "big", "double", "large", "trapped", "ender")


def naming(line: Line) -> Note | None:
    if "?" not in line.text and (found := line.fits(_NAMING)):
        return Note(later=partial(_name_chest, line, f"{place_name(next(filter(None, found.groups())))} chest"))
    return None


def hear(line: Line) -> Wish | None:
    places = _places(line)
    if named := naming(line):
        return named
    if found := line.fits(_LIST):
        chests = not found["listed"] and found["asked"] != "places"
        names = [name for name in places.everywhere if not chests or name.endswith(" chest")]
        entries = [f"{name} at {_where(places, name)}" for name in names]
        if not entries:
            return Note('I know none. Say "remember this as home", or "remember this chest as food".')
        return Note(f"I know {page(entries, found['start'], 'list chests' if chests else 'places')}")
    if (found := line.fits(r"where is (.+)")) and (name := _known(places, found[1])):
        cell, far = places.everywhere[name], ""
        if name in places:
            far = f", {line.resident.body.senses.distance(cell):.0f} blocks from me"
        return Note(f"{quoted(name)} is at {_where(places, name)}{far}.")
    if (found := line.fits(r"forget (?:about |the place |where )?(.+?)(?: is)?")) and (
        name := _known(places, found[1])
    ):
        return line.unless_owner("have me forget a place") or _forget(line, name)
    if line.fits(r"(?:where is|forget) (?:my |our )?home"):
        return Note('I know no home. Say "remember this as home" there.', refused=True)
    if found := line.fits(rf"(?:what is|what was) in (.+ {CHEST})"):
        return _contents(line, name) if (name := _known(places, found[1])) else None
    if found := line.fits(r"(?:which|what) chest (?:has|holds) (?:the |my |any )?(.+)"):
        return _holders(line, found[1])
    return None


def at_named_chest(line: Line, plainly: Callable[[str], list[tuple[str, Wish]]]) -> list[tuple[str, Wish]] | None:
    """An order such as "put the wheat in the food chest" is "put the wheat in the chest", with its position."""
    found = _A_CHEST.search(line.text)
    if found is None or (found[2].casefold() in _NO_NAMES and not _known(_places(line), found[1])):
        return None
    if len(re.findall(CHEST, line.text.casefold())) > 1:
        return None
    orders = plainly(f"{line.text[: found.start(1)]}the chest{line.text[found.end(1) :]}")
    tools = line.resident.state.tools
    there = {part: wish for part, wish in orders if "the chest" in part and isinstance(wish, Call)}
    there = {part: wish for part, wish in there.items() if "y" in tools.called(wish.tool).model_fields}
    if not there or any("the chest" in part and part not in there for part, _ in orders):
        return None
    try:
        cell = named_chest(line, found[1])
    except CannotError as unknown:
        return [(line.text, Note(str(unknown), refused=True))]
    placed = {
        part: call_at(wish.tool, cell, **{name: value for name, value in wish.args.items() if name != "target"})
        for part, wish in there.items()
    }
    return [(part.replace("the chest", found[1]), placed.get(part, wish)) for part, wish in orders]


def named_chest(line: Line, words: str) -> Cell:
    places = _places(line)
    if (name := _known(places, words)) is None:
        raise CannotError(f'I know no {quoted(place_name(words))}. Stand at it and say "remember this chest as ...".')
    if name not in places:
        raise CannotError(f"The {name} is in another dimension, at {_where(places, name)}.")
    return places[name]


def _places(line: Line) -> Places:
    return line.resident.memory.places_in(line.resident.body.dimension)


def _known(places: Places, words: str) -> str | None:
    name = place_name(words)
    return next((each for each in (name, re.sub(rf"{CHEST}$", "chest", name)) if each in places.everywhere), None)


def _where(places: Places, name: str) -> str:
    return at(places.everywhere[name]) + unless_overworld(places.dimension_of(name))


async def _name_chest(line: Line, name: str) -> str:
    places = _places(line)
    if name == " chest" or len(name) > LONGEST_NAME:
        raise CannotError(f"A chest's name needs a letter or a digit, and has {LONGEST_NAME} characters at most.")
    if name in places.everywhere and (refusal := line.unless_owner("give that name to another chest")):
        raise CannotError(refusal.words)
    if name not in places.everywhere and len(places.everywhere) >= MOST_PLACES:
        raise CannotError(f'I remember {MOST_PLACES} places already. Say "places", and have me forget one.')
    places[name] = (await line.this_chest())[0]
    line.resident.memory.save()
    return f"The {name} is the one at {at(places[name])}."


def _forget(line: Line, name: str) -> Note:
    places = _places(line)
    where = _where(places, name)
    del places.of(places.dimension_of(name))[name]
    line.resident.memory.save()
    return Note(f"I have forgotten {quoted(name)}, which was at {where}.")


def _contents(line: Line, name: str) -> Wish:
    places = _places(line)
    chest = line.resident.state.sites.of(places.dimension_of(name)).chest(places.everywhere[name])
    if chest is None:
        return call_at("look", places[name]) if name in places else Note(f"I have not looked into the {name} yet.")
    others = len(chest.contents) - _KINDS
    held = counted(dict(Counter(chest.contents).most_common(_KINDS))) + f", and {others} more kinds" * (others > 0)
    return Note(f"When I last looked, the {name} held {held}.")


def _holders(line: Line, words: str) -> Note | None:
    state, places = line.resident.state, _places(line)
    if (match := maybe_named(state.book, words, "item")) is None:
        return None
    names = {cell: f"the {name}" for name, cell in places.items() if name.endswith(" chest")}
    entries = [
        f"{names.get(chest.cell, 'the chest')} at {at(chest.cell)} held {counted(held)}"
        for chest in state.sites.of(places.dimension).chests
        if (held := {item: count for item, count in chest.contents.items() if item in match.names})
    ]
    return Note(f"When I last looked, {'; '.join(entries[:3])}." if entries else "None that I have looked into.")
