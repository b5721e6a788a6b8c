"""What residents and containers hold, and what changes hands."""

from operator import not_
from typing import Literal

from pydantic import Field

from colony.ledger.events.entry import Entry
from node_bridge.bot.stacks import Stack
from node_bridge.types import Cell
from primitives.shared.board.changes import JobChange, PledgeChange

Reason = Literal[
    "kit", "aid", "gathered", "harvested", "found", "reclaimed", "recovered", "received", "crafted", "taken",
    "stored", "placed", "eaten", "given", "dropped", "used", "worn_out", "died", "resumed", "returned", "unexplained",
    "traded", "birth",
]  # fmt: skip


class Items(Entry):
    """A resident's `changes` add up to its `inventory`, which counts what is worn too. The manual explains each reason.

    `source` is the block or creature that yielded them, or the container. `other` is the resident that they were
    thrown to, or who had them last. `cause` is the decision being carried out, if any.
    """

    kind: Literal["items"] = "items"
    reason: Reason
    changes: dict[str, int]
    inventory: dict[str, int]
    at: Cell | None = None
    source: str | None = None
    other: str | None = None
    stack: Stack | None = Field(default=None, exclude_if=not_)
    """The enchanted, named or written thing among them, if the call asked for one."""


COOKERS = ("furnace", "campfire")
"""The containers whose contents turn into something else. A smoker is booked as a furnace."""
Stowing = Literal["stored", "taken", "smelted", "found", "spilled"]


class Contents(Entry):
    """A chest's or a furnace's `changes` add up to its `items`.

    What is `stored` or `taken` mirrors the actor's own event. `smelted` has the input, the fuel and the product.
    `found` is what no resident did, and `spilled` what fell out when it was broken.
    """

    kind: Literal["contents"] = "contents"
    at: Cell
    items: dict[str, int]
    block: str = "chest"
    reason: Stowing = "found"
    changes: dict[str, int] = Field(default={})


class Transfer(Entry):
    kind: Literal["transfer"] = "transfer"
    to: str
    item: str
    count: int


class JobChanged(JobChange, Entry):
    """`cause` is the transfer, the death or the decision."""

    kind: Literal["job"] = "job"


class PledgeChanged(PledgeChange, Entry):
    """When `owed`, its `cause` is the transfer that completed the job; when `paid`, the one that paid it."""

    kind: Literal["pledge"] = "pledge"
