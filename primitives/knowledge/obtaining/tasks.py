"""The steps towards a goal, each of which is one call."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal

from primitives.base.outcome import Call, call
from recipes import Book, Source, is_costly

_FURNACE_LOAD, _CATCH, _INVENTORY = 64, 8, 36 * 64
_WORTH_A_TOOL = 16
"""So many blocks wait for the better tool that the plan makes anyway."""


@dataclass(frozen=True)
class Task:
    verb: Literal["take", "collect", "farm", "fish", "wait for", "craft", "smelt"]
    item: str
    count: int
    uses: Mapping[str, int] = field(default_factory=dict)
    source: Source | None = None
    """Where it is gathered."""
    depth: int | None = None
    """How far down a tunnel must go for it."""
    equipped: bool = False
    """It takes a tool or other things, so it must wait for the steps that make those."""
    optional: bool = False

    @property
    def gathers(self) -> bool:
        return self.verb not in ("take", "craft", "smelt")

    @property
    def call(self) -> Call:
        if self.verb == "farm":
            return call("farm", crop=self.item)
        if self.verb == "fish":
            return call("fish", count=min(self.count, _CATCH))
        if self.verb == "wait for":
            return call("pick_up", item=self.item)
        most = _FURNACE_LOAD if self.verb == "smelt" else _INVENTORY
        return call(self.verb, item=self.item, count=min(self.count, most))

    def __str__(self) -> str:
        return f"{self.verb} {self.count} {self.item}"


def in_order(book: Book, tasks: Sequence[Task]) -> list[Task]:
    """Each raw material is gathered once, in full, and what takes no tool is gathered before anything is made."""
    merged: list[Task] = []
    for task in tasks:
        alike = (n for n, other in reversed(list(enumerate(merged))) if other.gathers and other.item == task.item)
        place = next(alike, None) if task.gathers and not task.uses else None
        if place is None or (task.equipped and task.count > _WORTH_A_TOOL and _makes_pickaxe(book, merged[place:])):
            merged.append(task)
        else:
            first = merged[place]
            merged[place] = replace(first, count=first.count + task.count, optional=first.optional and task.optional)
    return _without_intermediates(sorted(merged, key=lambda task: not task.gathers or task.equipped))


def _makes_pickaxe(book: Book, tasks: Sequence[Task]) -> bool:
    """An iron one is kept for ore, and makes no other work faster."""
    return any(task.item.endswith("_pickaxe") and not is_costly(book, task.item) for task in tasks)


def _without_intermediates(tasks: list[Task]) -> list[Task]:
    """`craft` makes the planks and sticks by itself, and chooses their wood so that the rest still fits."""
    kept: list[Task] = []
    wanted: dict[str, int] = {}
    """For what the crafts ahead use, the place in `kept` of the first that does."""
    for task in reversed(tasks):
        if task.verb != "craft":
            wanted = {}
        elif task.item in wanted:
            user = kept[place := wanted[task.item]]
            uses = Counter(user.uses) + Counter(task.uses) - Counter({task.item: task.count})
            kept[place] = replace(user, uses=uses)
            wanted |= dict.fromkeys(task.uses, place)
            continue
        else:
            wanted |= dict.fromkeys(task.uses, len(kept))
        kept.append(task)
    return kept[::-1]


def slots_for(book: Book, items: Mapping[str, int]) -> int:
    return sum(ceil(count / book.items[item].stack) for item, count in items.items() if count > 0)


def most_slots(book: Book, have: Mapping[str, int], tasks: Sequence[Task]) -> int:
    """How full the inventory gets on the way."""
    held, most = Counter(have), 0
    for task in tasks:
        held[task.item] += task.count
        most = max(most, slots_for(book, held))
        held -= Counter(task.uses)
    return most
