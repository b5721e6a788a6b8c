"""Why an inventory has changed, going by what the body did last."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from colony.ledger.events import Reason
from node_bridge.bot.history import Exchange
from node_bridge.bot.senses import Senses
from node_bridge.bot.stacks import Window
from primitives.knowledge.archery import ARROWS
from primitives.knowledge.livestock import FODDER
from primitives.steps.pockets import OUTSIDE
from recipes import Book

DEEDS = (
    *("click", "use_block", "scaffold", "use_item", "use_on", "consume"),
    *("dig", "strike", "shoot", "touch", "cast", "sign_book"),
)
"""The operations that can change an inventory."""
RESULT = 0
GOODS = 2
"""In a villager's window, after the two slots for the price."""
_OTHER_GEAR = ("fishing_rod", "flint_and_steel", "bow", "shield")


class Deed(NamedTuple):
    op: str | None = None
    hand: str | None = None
    """What was held before it."""
    slots: tuple[int, ...] = ()
    """Those clicked."""

    @classmethod
    def of(cls, exchange: Exchange, before: Senses) -> "Deed":
        clicks = exchange.args["clicks"] if exchange.op == "click" else ()
        return cls(exchange.op, before.held, tuple(click.slot for click in clicks))


def explain(
    book: Book, changes: dict[str, int], deed: Deed, before: Senses, window: Window | None
) -> Iterator[tuple[Reason, dict[str, int]]]:
    """Shares the changes out. A share may be empty."""

    def part(items: Iterable[str | None]) -> dict[str, int]:
        return {item: changes.pop(item) for item in list(items) if item is not None and item in changes}

    op, hand, slots = deed
    spent = book.items.get(hand or "") if changes.get(hand or "", 0) < 0 else None
    in_a_grid = window is None or window.is_crafting_table
    if OUTSIDE in slots:
        yield "dropped", part(item for item, change in changes.items() if change < 0)
    elif slots == (GOODS,) and window and window.is_merchant:
        yield "traded", part(changes)
    elif slots == (RESULT,) and in_a_grid and changes and min(changes.values()) < 0 < max(changes.values()):
        yield "crafted", part(changes)
    elif op == "shoot":
        yield "used", part(arrow for arrow in ARROWS if changes.get(arrow, 0) < 0)
    elif spent and op == "consume" and spent.food:
        yield "eaten", part([hand, spent.food.leaves])
    elif spent and op == "touch" and (hand == "lead" or hand in FODDER):
        # A lead falls to the ground again when the animal is let go.
        yield "dropped" if hand == "lead" else "used", part([hand])
    elif (spent and (op == "use_item" or (op == "use_block" and spent.name.endswith("_bucket")))) or (
        spent and op in ("use_on", "touch", "consume", "sign_book") and not _wears(book, spent.name)
    ):
        yield "used", part(changes)
    elif spent and op in ("use_block", "scaffold") and not _wears(book, spent.name):
        yield "placed", part([hand])
    gear = dict.fromkeys((before.held, hand, *before.worn))
    yield "worn_out", part(item for item in gear if item and changes.get(item) == -1 and _wears(book, item))
    yield "unexplained", changes


def _wears(book: Book, item: str) -> bool:
    known = book.items.get(item)
    return bool(known and (known.tool or known.weapon or known.wear)) or item in _OTHER_GEAR
