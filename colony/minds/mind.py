"""The contract between a resident and whatever decides for it."""

from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict

from colony.view import View


class Decision(BaseModel):
    """One tool call, and why."""

    model_config = ConfigDict(frozen=True)

    tool: str
    args: dict[str, Any] = {}
    reason: str = ""


class Mind(Protocol):
    """It gets the view and answers with a call. It has no other way to know or to do anything."""

    name: str

    async def decide(self, view: View) -> Decision: ...
