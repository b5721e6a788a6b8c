"""A campfire is booked as a container, though no window shows it: food goes on by a click and comes off as a drop."""

import math
from collections.abc import Iterator, Mapping

from colony.ledger.events import Contents, Stowing
from colony.resident.recording.amounts import total
from node_bridge.types import Cell
from primitives.steps.campfires import FALLS_WITHIN
from recipes import Book

CAMPFIRE = "campfire"
_PICKUP_REACH = 2


def put_on(last: Contents | None, at: Cell, food: Mapping[str, int], tick: int) -> Contents:
    return _changed(last or Contents(tick=tick, at=at, items={}, block=CAMPFIRE), "stored", food, tick)


def came_off(
    book: Book, containers: Mapping[Cell, Contents], item: str, count: int, at: Cell, tick: int
) -> Iterator[tuple[Contents, Contents]]:
    """For as much of a pickup as a campfire nearby was cooking: that it was cooked there, and then taken."""
    raw = {name for recipe in book.cooking_for(item, CAMPFIRE) for name in recipe.input}
    for fire in list(containers.values()) if raw else ():
        near = fire.block == CAMPFIRE and math.dist(fire.at, at) <= FALLS_WITHIN + _PICKUP_REACH
        for name in sorted(raw) if near else ():
            if done := min(count, fire.items.get(name, 0)):
                count -= done
                cooked = _changed(fire, "smelted", {name: -done, item: done}, tick)
                yield cooked, _changed(cooked, "taken", {item: -done}, tick)


def _changed(last: Contents, reason: Stowing, changes: Mapping[str, int], tick: int) -> Contents:
    items = total(last.items, changes)
    return Contents(tick=tick, at=last.at, block=CAMPFIRE, reason=reason, changes=dict(changes), items=items)
