"""What passes between a bench and the process that plays one of its runs. None of it holds a key."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict

from colony.bench.freeze import Freeze


class Order(BaseModel):
    """The `scenario` is not parsed on the way, since it may name one of the `blueprints`.

    `named` are the hosts on the bench's command line, to which a key may go. `code` has the user's Python files that
    the scenario names, and `variables` are the names of those in the environment that its minds are given.
    """

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    scenario: dict[str, Any]
    blueprints: dict[str, bytes]
    frozen: Freeze
    named: list[str] = []
    code: dict[str, bytes] = {}
    variables: list[str] = []


class RunReport(BaseModel):
    """How a run stands. `done` is the share of its days.

    The sums are running totals in USD: what it has `spent`, what it `wants` to be granted so as not to wait, and what
    it `needs` if it is waiting. `ended` is a ledger's ending or an attempt's `Cause`, and makes the report final.
    """

    done: float = 0
    spent: float = 0
    wants: float = 0
    needs: float = 0
    ended: str | None = None
    detail: str | None = None


class Answer(BaseModel):
    granted: float = 0
    stop: bool = False


Steer = Callable[[RunReport], Answer]


class Lost(Exception):
    """A run's process or worker is gone without a final report."""
