"""What may be spent. The most that a call can take is reserved before it, so parallel calls cannot overshoot."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from colony.ledger.events import Limit
from colony.minds.mind import NoDecision
from node_bridge.senses import DAY
from primitives.toml_files import Table

COMPANION_TOKENS = 200_000


class Limits(Table):
    tokens_per_day: int = Field(default=600_000, ge=0)
    """For each resident."""
    day: Literal["game", "calendar"] = "game"
    max_output_tokens: int = Field(default=2048, ge=1)
    cost_usd: float = Field(default=5, ge=0)
    """For the whole run."""


class Spending(BaseModel):
    """What has been used up. `tokens` are by resident and day."""

    tokens: dict[str, dict[int, int]] = {}
    cost_usd: float = 0

    def tokens_of(self, account: tuple[str, int]) -> int:
        return self.tokens.get(account[0], {}).get(account[1], 0)

    def add(self, account: tuple[str, int], tokens: int, cost: float) -> None:
        self.tokens.setdefault(account[0], {})[account[1]] = self.tokens_of(account) + tokens
        self.cost_usd += cost


@dataclass(frozen=True)
class Spender:
    """Who asks, and when: at which tick of the run, and at what time of the world."""

    name: str
    tick: int
    time: int


@dataclass(frozen=True, eq=False)
class Reservation:
    account: tuple[str, int]
    """A resident and a day."""
    tokens: int
    cost: float


class Budget:
    def __init__(
        self,
        limits: Limits,
        announce: Callable[[Limit], object],
        today: Callable[[], datetime.date] = datetime.date.today,
    ) -> None:
        self._limits, self._announce, self._today = limits, announce, today
        self.spending = Spending()
        self._open: set[Reservation] = set()
        self._spent_on: dict[str, int] = {}
        self._out_of_money = False

    def reserve(self, spender: Spender, tokens: int, cost: float) -> Reservation | None:
        """None means that calls under way hold the room: they usually take less, so ask again when one is settled."""
        day = spender.time // DAY if self._limits.day == "game" else self._today().toordinal()
        wish = Reservation((spender.name, day), tokens, cost)
        self._require_tokens(spender, wish)
        self._require_money(spender, wish)
        held_tokens = sum(held.tokens for held in self._open if held.account == wish.account)
        if self.spending.tokens_of(wish.account) + held_tokens + tokens > self._limits.tokens_per_day:
            return None
        if cost and self.spending.cost_usd + sum(held.cost for held in self._open) + cost > self._limits.cost_usd:
            return None
        self._open.add(wish)
        return wish

    def settle(self, reservation: Reservation, tokens: int = 0, cost: float = 0) -> None:
        self._open.remove(reservation)
        self.spending.add(reservation.account, tokens, cost)

    def _require_tokens(self, spender: Spender, wish: Reservation) -> None:
        name, day = wish.account
        allowance = f"{self._limits.tokens_per_day:,} tokens"
        if self._spent_on.get(name, day) != day:
            del self._spent_on[name]
            message = f"A new day: {name} has {allowance} again."
            self._announce(Limit(tick=spender.tick, actor=name, limit="tokens", reached=False, message=message))
        used = self.spending.tokens_of(wish.account)
        message = f"{name} has used {used:,} of the {self._limits.day} day's {allowance}, and another call may not fit."
        if name not in self._spent_on and used + wish.tokens > self._limits.tokens_per_day:
            self._spent_on[name] = day
            self._announce(Limit(tick=spender.tick, actor=name, limit="tokens", reached=True, message=message))
        if name in self._spent_on:
            raise NoDecision("budget", message)

    def _require_money(self, spender: Spender, wish: Reservation) -> None:
        if not wish.cost:
            return
        spent = self.spending.cost_usd
        message = f"The run has spent ${spent:.4f} of its ${self._limits.cost_usd:g}, and another call may not fit."
        if not self._out_of_money and spent + wish.cost > self._limits.cost_usd:
            self._out_of_money = True
            self._announce(Limit(tick=spender.tick, limit="cost", reached=True, message=message))
        if self._out_of_money:
            raise NoDecision("budget", message)
