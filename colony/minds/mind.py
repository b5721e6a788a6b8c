"""The contract between a resident and whatever decides for it."""

from typing import Any, Protocol, runtime_checkable

from pydantic import BaseModel, ConfigDict

from colony.minds.view import View


class Decision(BaseModel):
    """One tool call, and why. A `note` replaces the resident's note to itself; 200 characters of it are kept."""

    model_config = ConfigDict(frozen=True)

    tool: str
    args: dict[str, Any] = {}
    reason: str = ""
    note: str | None = None


class Mind(Protocol):
    """It gets the view and answers with a call. It has no other way to know or to do anything."""

    name: str

    async def decide(self, view: View) -> Decision: ...


@runtime_checkable
class Diarist(Protocol):
    """A mind that writes its own diary. Any other gets the bare facts as its entry."""

    async def reflect(self, view: View, facts: str) -> str: ...
