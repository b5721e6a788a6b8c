"""What may be spent. The most that a call can take is reserved before it, so parallel calls cannot overshoot."""

import contextlib
import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from colony.errors import BadInput, NoDecision
from colony.ledger.events import Limit
from colony.llm.spending import Spending, SpendingFile, SpendingLine
from node_bridge.bot.senses import DAY
from primitives.base.toml_files import Table

COMPANION_TOKENS = 200_000
BEFORE_JOINING = -1
"""The world's time for the trial decision, which so takes nothing from a game day's tokens."""


class Limits(Table):
    tokens_per_day: int = Field(default=600_000, ge=0)
    """For each resident."""
    day: Literal["game", "calendar"] = "game"
    max_output_tokens: int = Field(default=2048, ge=1)
    cost_usd: float = Field(default=5, ge=0)
    """For the whole run."""

    @property
    def cap_asked(self) -> bool:
        return "cost_usd" in self.model_fields_set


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
    date: datetime.date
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
        self._file: SpendingFile | None = None
        self._open: set[Reservation] = set()
        self._spent_on: dict[str, int] = {}
        self._out_of_money = False

    def keep_in(self, path: Path, earlier: Spending | None = None) -> None:
        """From here on, money and the calendar's tokens are those of this file, and no call goes out unrecorded.

        What is known to have been spent, here or `earlier`, is added as far as the file lacks it. No call may be
        under way.
        """
        known, self._file, self.spending = earlier or self.spending, SpendingFile(path), Spending()
        today, calendar = self._today(), self._limits.day == "calendar"
        try:
            with self._up_to_date():
                if (cost := known.cost_usd - self.spending.cost_usd) > 1e-9:
                    self._write("", today, 0, cost)
                    self.spending.cost_usd += cost
                for name, days in known.tokens.items():
                    account = (name, today.toordinal())
                    if not calendar:
                        self.spending.tokens[name] = {day: used for day, used in days.items() if day >= 0}
                    elif (tokens := known.tokens_of(account) - self.spending.tokens_of(account)) > 0:
                        self._write(name, today, tokens, 0)
                        self.spending.add(account, tokens, 0)
        except OSError as error:
            raise BadInput(f"Cannot keep what is spent in {path}: {error.strerror or error}.") from None

    def reserve(self, spender: Spender, tokens: int, cost: float) -> Reservation | None:
        """None means that calls under way hold the room: they usually take less, so ask again when one is settled."""
        today = self._today()
        day = spender.time // DAY if self._limits.day == "game" else today.toordinal()
        wish = Reservation((spender.name, day), today, tokens, cost)
        try:
            with self._up_to_date():
                self._require_tokens(spender, wish)
                self._require_money(spender, wish)
                held = sum(each.tokens for each in self._open if each.account == wish.account)
                if self.spending.tokens_of(wish.account) + held + tokens > self._limits.tokens_per_day:
                    return None
                if cost and not self._affords(cost):
                    return None
                self._write(spender.name, today, tokens, cost)
        except (OSError, BadInput) as error:
            raise NoDecision("budget", f"No request is sent while its cost cannot be recorded ({error}).") from None
        self._open.add(wish)
        return wish

    def settle(self, reservation: Reservation, tokens: int = 0, cost: float = 0) -> None:
        self._open.remove(reservation)
        self.spending.add(reservation.account, tokens, cost)
        # Without this line the file keeps the whole reservation, which errs on the safe side.
        with contextlib.suppress(OSError, BadInput), self._up_to_date():
            name = reservation.account[0]
            self._write(name, reservation.date, tokens - reservation.tokens, cost - reservation.cost)

    @property
    def owed(self) -> float:
        """With the calls that are not settled."""
        return self.spending.cost_usd + sum(held.cost for held in self._open)

    def _affords(self, cost: float) -> bool:
        return self.owed + cost <= self._limits.cost_usd

    @contextlib.contextmanager
    def _up_to_date(self) -> Iterator[None]:
        """Takes in what other processes have written, and keeps them from writing meanwhile."""
        with self._file.locked() if self._file else contextlib.nullcontext():
            for change in self._file.news() if self._file else ():
                self.spending.cost_usd += change.cost_usd
                if self._limits.day == "calendar" and change.tokens:
                    self.spending.add((change.name, change.date.toordinal()), change.tokens, 0)
            yield

    def _write(self, name: str, date: datetime.date, tokens: int, cost: float) -> None:
        if self._file and (tokens or cost):
            self._file.add(SpendingLine(name=name, date=date, tokens=tokens, cost_usd=cost))

    def _require_tokens(self, spender: Spender, wish: Reservation) -> None:
        name, day = wish.account
        allowance = f"{self._limits.tokens_per_day:,} tokens"
        if self._spent_on.get(name, day) != day:
            del self._spent_on[name]
            message = f"A new day: {name} has {allowance} again."
            self._announce(Limit(tick=spender.tick, actor=name, limit="tokens", reached=False, message=message))
        used = self.spending.tokens_of(wish.account)
        message = (
            f"{name} has used {used:,} of the {self._limits.day} day's {allowance}, and another call may take "
            f"{wish.tokens:,}. --tokens-per-day raises the limit."
        )
        if name not in self._spent_on and used + wish.tokens > self._limits.tokens_per_day:
            self._spent_on[name] = day
            self._announce(Limit(tick=spender.tick, actor=name, limit="tokens", reached=True, message=message))
        if name in self._spent_on:
            raise NoDecision("budget", message)

    def _require_money(self, spender: Spender, wish: Reservation) -> None:
        if not wish.cost:
            return
        spent = self.spending.cost_usd
        message = (
            f"${spent:.4f} of the cap of ${self._limits.cost_usd:g} is spent, and another call may take "
            f"${wish.cost:.4f}. --max-cost raises the cap."
        )
        if not self._out_of_money and spent + wish.cost > self._limits.cost_usd:
            self._out_of_money = True
            self._announce(Limit(tick=spender.tick, limit="cost", reached=True, message=message))
        if self._out_of_money:
            raise NoDecision("budget", message)
