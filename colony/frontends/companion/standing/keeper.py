"""The rule of one standing order: whether there is work now, and which call does it."""

from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.speech import in_first_person
from colony.resident.standing_orders import Kind, StandingOrder
from node_bridge.types import Cell
from primitives.base.dimensions import BY_PLAIN_NAME, unless_overworld
from primitives.base.geometry import middle
from primitives.base.outcome import Call, Outcome, call, call_at
from primitives.base.words import at

IN_VIEW = 24
_ROUND_TICKS = 6000
_TITLES: dict[Kind, str] = {
    "things": "fetch your things after a death",
    "escort": "guard you",
    "post": "guard {}",
    "field": "keep the field at {}",
    "light": "keep {} lit",
}


class Report(NamedTuple):
    text: str
    trouble: str | None = None
    """What kind of trouble it tells of. Each is told once, and the work is put off."""


Step = Call | Report | None


def title(order: StandingOrder) -> str:
    """To follow "I will"."""
    where = order.place or (at(order.cell) + unless_overworld(order.dimension) if order.cell else "")
    return _TITLES[order.kind].format(where)


class Keeper:
    """What it holds besides its order may be lost at any time."""

    every = 200
    """Ticks between looks, while there is no work."""
    patience = 600
    """Ticks for which the first trouble puts the work off. Each one after it doubles that."""

    def __init__(self, duty: Duty, order: StandingOrder) -> None:
        self.duty, self.order = duty, order
        self.told: set[str] = set()
        self.setbacks = 0
        self.lacked_with: dict[str, int] | None = None
        """What was carried when something was lacking. Any change is worth another try."""
        self._detours: dict[str, Call] = {}
        self._seen_at: int | None = None

    async def next_step(self) -> Step:
        """None if there is no work now. It takes no game time."""
        raise NotImplementedError

    def at_rest(self) -> Call | None:
        """Asked when no standing order has work."""
        return None

    def making(self, made: Call) -> AbstractContextManager[None]:
        """Is held while its call runs."""
        return nullcontext()

    def still_wanted(self) -> bool:
        """Asked while its call runs."""
        return True

    def came_of(self, made: Call, outcome: Outcome) -> Report | None:
        if outcome.status == "done" and made.tool != "go_to":
            self.told.clear()
            self.setbacks = 0
        if outcome.status in ("done", "interrupted"):
            return None
        advice = outcome.next_step
        if made.tool == "go_to" and advice and advice.tool == "go_to" and made not in self._detours.values():
            self._detours[str(made)] = advice  # Something stands on the very spot.
            return None
        self._detours.clear()
        return self.trouble(in_first_person(outcome.message), outcome.code)

    def trouble(self, why: str, kind: str | None) -> Report:
        if kind == "repeated_failure" and self.told:
            kind = min(self.told)
        return Report(f"I cannot {title(self.order)} for now. {why}", kind or "failed")

    def way_to(self, cell: Cell, dimension: str, within: float) -> Call | None:
        senses = self.duty.senses
        if senses.dimension != dimension:
            name = next((name for name, each in BY_PLAIN_NAME.items() if each == dimension), "portal")
            return call("go_to", target=name)
        way = call_at("go_to", cell)
        return self._detours.get(str(way), way) if senses.distance(middle(cell)) > within else None

    def way_there(self, within: float) -> Call | None:
        return self.way_to(self.order.cell, self.order.dimension, within) if self.order.cell else None

    def in_view(self) -> bool:
        if near := self.way_there(IN_VIEW) is None:
            self._seen_at = self.duty.senses.tick
        return near

    def visit(self) -> Call | None:
        """What is out of view is looked in on every five minutes."""
        due = self._seen_at is None or self.duty.senses.tick - self._seen_at >= _ROUND_TICKS
        return self.way_there(IN_VIEW) if due else None
