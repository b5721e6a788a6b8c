"""The standing orders that a companion holds, as its memory has them."""

import math

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.standing.keeper import title
from colony.frontends.companion.wishes import Standing
from colony.resident.memory import Memory
from colony.resident.standing_orders import Kind, StandingOrder
from primitives.base.words import listed

MOST_HELD = 12
_SAME_PLACE = 8


class Held:
    def __init__(self, duty: Duty) -> None:
        self._duty, self._restored = duty, False

    @property
    def _memory(self) -> Memory:
        return self._duty.resident.memory

    @property
    def orders(self) -> list[StandingOrder]:
        """To guard the owner is to follow them, so the two begin and end together."""
        orders, duty = self._memory.standing_orders, self._duty
        if escort := next((order for order in orders if order.kind == "escort"), None):
            if not self._restored:
                duty.following = True
            elif not duty.following:
                orders.remove(escort)
                self._memory.save()
        self._restored = True
        return orders

    def has(self, kind: Kind) -> bool:
        return any(order.kind == kind for order in self.orders)

    def summary(self) -> str:
        titles = [title(order) + " (paused)" * order.paused for order in self.orders]
        if (death := self._memory.owners_death) and death.wanted:
            titles.insert(0, "hand your things back" if death.searched else "fetch your things")
        return f"My standing orders: {'; '.join(titles)}." if titles else ""

    def add(self, new: StandingOrder) -> bool:
        """It guards one thing at a time. False if it holds too many."""

        def replaced(old: StandingOrder) -> bool:
            if {old.kind, new.kind} <= {"escort", "post"}:
                return True
            near = math.dist(old.cell, new.cell) < _SAME_PLACE if old.cell and new.cell else True
            return near and (old.kind, old.dimension) == (new.kind, new.dimension)

        kept = [order for order in self.orders if not replaced(order)]
        if room := len(kept) < MOST_HELD:
            self._memory.standing_orders = [*kept, new]
        return room

    def end(self, wish: Standing) -> str:
        duty = self._duty
        ended = [o for o in self.orders if o.kind in (wish.kinds or (o.kind,)) and wish.place in (None, o.place)]
        self._memory.standing_orders = [order for order in self.orders if order not in ended]
        titles = list(map(title, ended))
        if any(order.kind == "escort" for order in ended):
            duty.following = False
        if (death := self._memory.owners_death) and death.wanted and "things" in (wish.kinds or ("things",)):
            death.wanted, titles = False, titles or ["fetch your things"]
        self._memory.save()
        dropped = duty.orders.drop(lambda errand: not errand.is_answer and wish.ends(errand.wish))
        words = [f"I will no longer {listed(titles, 'or')}."] if titles else []
        words += [f'I have dropped "{", ".join(errand.text for errand in dropped)}".'] if dropped else []
        return " ".join(words) or f"I had no such standing order. {self.summary()}".strip()
