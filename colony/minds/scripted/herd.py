"""Keep a herd in a pen by the house, breed it on spare wheat or seeds, and slaughter what the pen has too many of."""

from collections.abc import Iterator

from colony.minds.mind import Decision
from colony.minds.scripted import bed
from colony.minds.scripted.knowledge import adults, building, do, fetch_wood, go_home, holding, lately, planks, search
from colony.minds.view import View

_KINDS = ("cow", "sheep", "chicken")
_PAIR, _FULL = 2, 6
_PLANKS = 56
_IN_SIGHT = 24
_WALK = 100
"""Animals follow at about a block a second."""
_ERRAND_SECONDS = 200


def keep(view: View) -> Iterator[Decision]:
    tried = lately(view, "breed", 8) or any(d.call.tool == "lead" and d.status != "done" for d in view.recent)
    if holding(view, ["wheat"]) < _PAIR or view.seconds_to_dusk < _ERRAND_SECONDS or tried:
        return
    pen = building(view, "pen")
    if not pen or pen.lacking:
        if planks(view) < (_PLANKS if not pen else 8):
            yield from fetch_wood(view, (_PLANKS - planks(view)) // 4 + 1, "wood for fences")
        yield from go_home(view, "the pen is to be near home")
        yield do("build", "a pen for livestock", blueprint="pen")
        return
    if pen.distance > _IN_SIGHT and (sum(pen.livestock.values()) >= _PAIR or not lately(view, "explore", 1)):
        yield do("go_to", "to see to the livestock", target="pen")
        return
    kind = max(_KINDS, key=lambda kind: pen.livestock.get(kind, 0))
    if (grown := pen.livestock.get(kind, 0)) > _FULL:
        yield do("attack", "the pen is full", target=kind)
    if grown >= _PAIR:
        yield do("breed", "livestock", animal=kind)
        return
    # Sheep grow their wool again, so they come first while beds are short.
    for each in (kind,) if grown else sorted(_KINDS, key=lambda each: not (each == "sheep" and bed.are_lacking(view))):
        seen = [herd for herd in adults(view) if herd.what.split()[-1] == each]
        if sum(herd.count for herd in seen) >= _PAIR and seen[0].distance <= _WALK:
            yield do("lead", "a pair to breed from", animal=each, to="pen", count=_PAIR - grown)
    yield from search(view, "looking for livestock")
