"""The contract between a resident and whatever decides for it."""

from typing import Any, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from colony.minds.view import View


class Decision(BaseModel):
    """One tool call, and why. A `note` replaces the resident's note to itself; 200 characters of it are kept."""

    model_config = ConfigDict(frozen=True)

    tool: str
    args: dict[str, Any] = {}
    reason: str = ""
    note: str | None = None


class UsageReport(BaseModel):
    input_tokens: int = Field(ge=0, lt=10**12)
    output_tokens: int = Field(ge=0, lt=10**12)
    cost_usd: float | None = Field(ge=0, allow_inf_nan=False)
    model: str | None = Field(max_length=200)


class Usage:
    """Where a mind of your own reports what it spends. Keep one as the mind's attribute `usage`.

    It is read after every `decide` and `reflect`, also one that raised or was overtaken. What it holds goes into the
    ledger and the summary, and counts against the day's tokens and the cap on cost.
    """

    def __init__(self) -> None:
        self._spent: list[UsageReport] = []

    def add(
        self, *, input_tokens: int = 0, output_tokens: int = 0, cost_usd: float | None = None, model: str | None = None
    ) -> None:
        """One request to a model. Without a cost it is counted as unpriced, and the cap cannot hold it."""
        self._spent.append(
            UsageReport(input_tokens=input_tokens, output_tokens=output_tokens, cost_usd=cost_usd, model=model)
        )

    def take(self) -> list[UsageReport]:
        """What was added since this was last called."""
        spent, self._spent = self._spent, []
        return spent


class Mind(Protocol):
    """It gets the view and answers with a call. It has no other way to know or to do anything.

    One that pays for its answers reports that in an attribute `usage`, which is a `Usage`. If it has an
    attribute `unheard` that is true, no resident hears what it says.
    """

    name: str

    async def decide(self, view: View) -> Decision: ...


@runtime_checkable
class Diarist(Protocol):
    """A mind that writes its own diary. Any other gets the bare facts as its entry."""

    async def reflect(self, view: View, facts: str) -> str: ...
