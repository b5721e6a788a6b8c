"""A run's side of the bench's cap: a budget whose money is what it has been granted so far."""

import sys
from collections.abc import Callable

from colony.bench.messages import RunReport
from colony.ledger.events import Limit
from colony.llm.budget import Budget, Limits, Reservation, Spender

_CALLS_AHEAD = 16


class GrantedBudget(Budget):
    """A call that does not fit waits, and the world with it. It is never refused for want of money."""

    def __init__(self, limits: Limits, announce: Callable[[Limit], object]) -> None:
        super().__init__(limits.model_copy(update={"cost_usd": sys.float_info.max}), announce)
        self.granted = self._wants = self._needs = 0.0

    def reserve(self, spender: Spender, tokens: int, cost: float) -> Reservation | None:
        self._needs = 0
        return super().reserve(spender, tokens, cost)

    def _affords(self, cost: float) -> bool:
        total = self.owed + cost
        # The first reservation is made before any bill, and is far above those that follow.
        if self.spending.cost_usd and total + cost * _CALLS_AHEAD / 2 > self.granted:
            self._wants = total + cost * _CALLS_AHEAD
        # Calls under way usually take less than they hold, so until they are settled nothing is known to be lacking.
        self._needs = total if total > self.granted and not self._open else 0
        return total <= self.granted

    def report(self) -> RunReport:
        return RunReport(spent=self.spending.cost_usd, wants=self._wants, needs=self._needs)
