"""A run's side of the bench's cap: a budget whose money is what it has been granted so far."""

import sys
from collections.abc import Callable

from colony.bench.messages import Report
from colony.ledger.events import Limit
from colony.llm.budget import Budget, Limits, Reservation, Spender

_CALLS_AHEAD = 16


class Tab(Budget):
    """A call that does not fit waits, and the world with it. It is never refused for want of money."""

    def __init__(self, limits: Limits, announce: Callable[[Limit], object]) -> None:
        super().__init__(limits.model_copy(update={"cost_usd": sys.float_info.max}), announce)
        self.granted = self._wants = self._needs = 0.0

    def reserve(self, spender: Spender, tokens: int, cost: float) -> Reservation | None:
        self._needs = 0
        reservation = super().reserve(spender, tokens, cost)
        if reservation is None or not cost:
            return reservation
        total = self.spending.cost_usd + sum(held.cost for held in self._open)
        if total + cost * _CALLS_AHEAD / 2 > self.granted:
            self._wants = total + cost * _CALLS_AHEAD
        if total <= self.granted:
            return reservation
        self.settle(reservation)
        # Calls under way usually take less than they hold, so until they are settled nothing is known to be lacking.
        self._needs = 0 if self._open else total
        return None

    def report(self) -> Report:
        return Report(spent=self.spending.cost_usd, wants=self._wants, needs=self._needs)

    @property
    def owed(self) -> float:
        """With the calls that were never settled."""
        return self.spending.cost_usd + sum(held.cost for held in self._open)
