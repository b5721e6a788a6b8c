"""Records what a user's mind says that it has spent, and holds it to the budget."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import Any, Literal

from colony.ledger import events
from colony.llm.budget import Budget, Reservation, Spender
from colony.minds.mind import Decision, Diarist, Mind, Usage, UsageReport
from colony.minds.view import View

_RETRY_SECONDS = 0.05
# A call that reserves nothing is let through even when the cap is spent.
_LEAST_COST = 1e-9


def reports_usage(mind: Mind) -> bool:
    return isinstance(getattr(mind, "usage", None), Usage)


class MindCosts:
    """Before each call, as much is reserved as the dearest call of a mind of that name has taken."""

    def __init__(self, budget: Budget, record: Callable[[events.Event], object]) -> None:
        self._budget, self._record = budget, record
        self._most: dict[str, tuple[int, float]] = {}
        self._first_call = asyncio.Lock()

    def metered(self, mind: Mind) -> Mind:
        """The mind itself, unless it has a `usage`."""
        if not reports_usage(mind):
            return mind
        return _MeteredDiarist(mind, self) if isinstance(mind, Diarist) else _Metered(mind, self)

    @contextlib.asynccontextmanager
    async def counting(self, mind: Any, view: View, purpose: Literal["decision", "diary"]) -> AsyncIterator[None]:
        """Raises `NoDecision` if the budget has no room. What was spent counts however the call ends."""
        async with contextlib.AsyncExitStack() as turn:
            if mind.name not in self._most:
                # Only the first bill tells what to reserve, so the other residents wait for it.
                await turn.enter_async_context(self._first_call)
                if mind.name in self._most:
                    await turn.aclose()
            reservation = await self._reserve(mind, view)
            began = time.monotonic()
            error: str | None = "cancelled"
            try:
                yield
                error = None
            except Exception:
                error = "mind_error"
                raise
            finally:
                spent = mind.usage.take()
                self._settle(mind, reservation, spent, answered=error is None)
                for each in spent:
                    seconds = round((time.monotonic() - began) / len(spent), 3)
                    self._record(_entry(each, mind, view, purpose, seconds, error))

    async def _reserve(self, mind: Mind, view: View) -> Reservation:
        tokens, cost = self._most.get(mind.name, (0, 0))
        spender = Spender(view.name, view.tick, view.time)
        while True:
            if reservation := self._budget.reserve(spender, max(tokens, 1), max(cost, _LEAST_COST)):
                return reservation
            await asyncio.sleep(_RETRY_SECONDS)  # Other calls hold the room, or a bench has yet to grant it.

    def _settle(self, mind: Mind, reservation: Reservation, spent: list[UsageReport], *, answered: bool) -> None:
        tokens = sum(each.input_tokens + each.output_tokens for each in spent)
        cost = sum(each.cost_usd or 0 for each in spent)
        if spent or answered:
            most_tokens, most_cost = self._most.get(mind.name, (0, 0))
            self._most[mind.name] = max(tokens, most_tokens), max(cost, most_cost)
        self._budget.settle(reservation, tokens, cost)


class _Metered:
    def __init__(self, mind: Mind, costs: MindCosts) -> None:
        self.name, self._mind, self._costs = mind.name, mind, costs
        self.unheard = getattr(mind, "unheard", False)

    async def decide(self, view: View) -> Decision:
        async with self._costs.counting(self._mind, view, "decision"):
            return await self._mind.decide(view)


class _MeteredDiarist(_Metered):
    async def reflect(self, view: View, facts: str) -> str:
        assert isinstance(self._mind, Diarist)
        async with self._costs.counting(self._mind, view, "diary"):
            return await self._mind.reflect(view, facts)


def _entry(
    spent: UsageReport, mind: Mind, view: View, purpose: Literal["decision", "diary"], seconds: float, error: str | None
) -> events.Usage:
    return events.Usage(
        tick=view.tick,
        actor=view.name,
        model=spent.model or mind.name,
        purpose=purpose,
        mode="reported",
        request_characters=0,
        input_tokens=spent.input_tokens,
        output_tokens=spent.output_tokens,
        cached_tokens=0,
        estimated=False,
        cost_usd=spent.cost_usd,
        seconds=seconds,
        error=error,
    )
