"""The keeper makes a book and quill, writes the colony's places and blueprints into it, and leaves it in a chest."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import family, roles
from colony.minds.scripted.knowledge import adults, do, fetch_wood, from_home, go_home, holding, nearest, planks, search
from colony.minds.view import View

_SIGNED, _BLANK = "written_book", "writable_book"
_CANE = "sugar_cane"
_DROPPED_BY = {"ink_sac": "squid", "leather": "cow", "feather": "chicken"}
_PAGES = 3
_NEAR_THE_CHESTS = 24
_FIT = 14
_IN_PASSING = 32


def pick_cane(view: View) -> Iterator[Decision]:
    """It is rare, so those who will die of age take some where they pass it, long before the book is due."""
    mortal = view.life is not None and view.life.seconds_left is not None and not view.life.generation
    had = any(item in view.stock or item in view.inventory for item in (_CANE, "paper", "book", _BLANK, _SIGNED))
    if mortal and not (had or view.cover or view.night) and nearest(view.blocks, _CANE, _IN_PASSING):
        yield do("collect", "paper for a book", item=_CANE, count=_PAGES)


def write(view: View) -> Iterator[Decision]:
    if not family.is_time(view):
        return
    if _SIGNED in view.inventory:
        yield from family.go_in(view, "to leave the book at home")
        yield do("store", "children will find it here", item=_SIGNED)
    elif _SIGNED in view.stock:
        return
    elif _BLANK in view.inventory:
        yield do("write", "for those who come after", title=f"{view.name}'s guide", text=_guide(view))
    elif "keeper" in roles.of(view):
        yield from _make_one(view)
    elif from_home(view) <= _NEAR_THE_CHESTS / 2:
        for item in (item for item in (*_DROPPED_BY, _CANE) if item in view.inventory and item not in view.stock):
            yield do("store", "for the keeper's book", item=item)


def _guide(view: View) -> str:
    blueprints = dict.fromkeys([*(each.blueprint for each in view.buildings), *_blueprints(view)])
    return (
        f"{family.directions(view, 12)}\nOur blueprints: {', '.join(blueprints)}.\n"
        "Food and tools are in the chests. Be indoors by dusk."
    )


def _blueprints(view: View) -> tuple[str, ...]:
    return view.learned.blueprints if view.learned else ("house", "hut", "field", "pen", "bridge")


def _make_one(view: View) -> Iterator[Decision]:
    lacking = _lacking(view)
    if from_home(view) <= _NEAR_THE_CHESTS:
        for item in (_BLANK, *["book", "paper"] * (_CANE in lacking), *lacking):
            if item in view.stock:
                yield do("take", "for a book", item=item, count=min(view.stock[item], lacking.get(item, _PAGES)))
    if not lacking:
        if "book" not in view.inventory and holding(view, ["paper"]) < _PAGES:
            if planks(view) < 4 and not nearest(view.blocks, "crafting_table", 32):
                yield from fetch_wood(view, 1, "wood for a table")
            yield do("craft", "for a book", item="paper", count=_PAGES)
        else:
            yield do("craft", "a book and quill", item=_BLANK if "book" in view.inventory else "book")
        return
    if view.health < _FIT:
        return
    if _CANE in lacking and nearest(view.blocks, _CANE, 48):
        yield do("collect", "paper for a book", item=_CANE, count=lacking[_CANE])
    seen = {herd.what for herd in adults(view)}
    for item, creature in _DROPPED_BY.items():
        if item in lacking and item not in view.stock and creature in seen:
            yield do("collect", "for a book and quill", item=item, count=1)
    if all(view.stock.get(item, 0) >= count for item, count in lacking.items()):
        yield from go_home(view, "the rest is in the chests")
        return
    yield from search(view, f"looking for {' and '.join(lacking)}")


def _lacking(view: View) -> dict[str, int]:
    needs = {"ink_sac": 1, "feather": 1}
    if "book" not in view.inventory:
        needs |= {"leather": 1} | ({_CANE: _PAGES} if holding(view, ["paper"]) < _PAGES else {})
    return {item: count - holding(view, [item]) for item, count in needs.items() if holding(view, [item]) < count}
