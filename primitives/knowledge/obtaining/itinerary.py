"""From a goal and what is known to the calls that would reach it, with what the chests hold and the room there is."""

from collections import Counter
from math import ceil

from primitives.base.outcome import Blocked
from primitives.knowledge.obtaining.draft import ItineraryDraft
from primitives.knowledge.obtaining.prospects import (
    Ease,
    Known,
    why_never,
)
from primitives.knowledge.obtaining.tasks import Task, in_order, most_slots, slots_for
from recipes import Book, Match

SLOTS = 36
_LEAST_ROOM = 8
_KIT = ("torch", "crafting_table", "furnace")
_LEAST_PLANKS, _SPARE_PLANKS = 8, 48


def itinerary(book: Book, goal: Match, count: int, known: Known) -> list[Task]:
    """The tasks after which `count` are held, or as many as there is room to make at once. Empty if they are held.

    Raises `Blocked` if that takes something which cannot be had here.
    """
    lacking = count - sum(known.have.get(item, 0) for item in goal.names)
    if lacking <= 0:
        return []
    if stored := next((item for item in goal.names if known.stored.get(item)), None):
        return [Task("take", stored, min(lacking, known.stored[stored]))]
    room = max(SLOTS - 2, slots_for(book, known.have) + _LEAST_ROOM)
    while most_slots(book, known.have, tasks := _with_chests(book, goal, lacking, known)) > room and lacking > 1:
        lacking = ceil(lacking / 2)
    return tasks


def _with_chests(book: Book, goal: Match, count: int, known: Known) -> list[Task]:
    """Materials in chests count as held. Tools are not used up, so one is taken only if it would else be made.

    Of those that would do, it is the plainest.
    """
    stored = sorted(known.stored.items(), key=lambda each: tool.tier if (tool := book.items[each[0]].tool) else 0)
    kit = {item: n for item, n in stored if item in _KIT or book.items[item].tool}
    materials, taken = Counter(known.stored) - Counter(kit), Counter[str]()
    while True:
        stock = Counter(known.have) + materials + taken
        draft = ItineraryDraft(book, known, +stock)
        draft.reach(goal, count)
        made = (task for task in reversed(draft.tasks) if task.verb == "craft")
        swaps = ((item, task.count) for task in made for item in kit if item not in taken and _serves(book, item, task))
        if not (swap := next(swaps, None)):
            break
        taken[swap[0]] = min(swap[1], kit[swap[0]])
    if draft.ease is Ease.NEVER:
        lack = draft.hardest
        purpose = "" if lack in goal.names else f"{goal.family or goal.names[0]} takes {lack}, and "
        raise Blocked("impossible", f"{purpose}{lack} cannot be had here. {why_never(book, known, lack)}")
    taken += (stock - draft.stock - Counter(known.have)) & materials
    taken += _spare_wood(draft, materials - taken)
    return [*(Task("take", item, n) for item, n in taken.items()), *in_order(book, draft.tasks)]


def _spare_wood(draft: ItineraryDraft, stored: Counter[str]) -> Counter[str]:
    """For a mine that would else be dug with none in hand: each pickaxe that wore out would cost a climb."""
    felled = any(task.gathers and task.item.endswith("_log") for task in draft.tasks)
    worn_out = any(item.endswith("pickaxe") for item in draft.known.first)
    tunnels = worn_out or any(task.depth is not None for task in draft.tasks)
    in_hand = sum(_planks_in(item) * n for item, n in (draft.stock - stored).items())
    wood = max(stored, key=lambda item: _planks_in(item) * stored[item], default="")
    if felled or not tunnels or draft.known.deep or in_hand >= _LEAST_PLANKS or not _planks_in(wood):
        return Counter()
    return Counter({wood: min(stored[wood], _SPARE_PLANKS // _planks_in(wood))})


def _planks_in(item: str) -> int:
    return 4 if item.endswith("_log") else int(item.endswith("_planks"))


def _serves(book: Book, item: str, task: Task) -> bool:
    tool, wanted = book.items[item].tool, book.items[task.item].tool
    return item == task.item or bool(tool and wanted and tool.kind == wanted.kind and tool.tier >= wanted.tier)
