"""What every line has."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from node_bridge.types import OVERWORLD


class Entry(BaseModel):
    """The ledger sets `seq` and `wall`, the seconds since it began. `cause` is the `seq` of what led to this."""

    seq: int = 0
    tick: int
    wall: float = 0
    actor: str | None = None
    cause: int | None = None
    dimension: str = Field(default=OVERWORLD, exclude_if=lambda name: name == OVERWORLD)
    """Of the event's positions. It is not written for the overworld."""


class Unknown(Entry):
    """An event of a kind that this release does not know. `stored` is its whole line, with its own `kind`."""

    kind: Literal["unknown"] = "unknown"
    stored: dict[str, Any]
