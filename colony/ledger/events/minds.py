"""What minds decided, did, cost and said."""

from typing import Literal

from colony.ledger.events.entry import Entry
from colony.ledger.surroundings import Surroundings
from primitives.outcome import Call, Code, Outcome


class Decided(Entry):
    """`source` is "scripted" or "reflex", or a mind's own name for itself. `view` is its text, before any cut."""

    kind: Literal["decision"] = "decision"
    source: str
    call: Call
    reason: str
    view: str | None


class Acted(Entry):
    """`contradictions` are where the world's journal disagrees with the outcome; null on servers without one."""

    kind: Literal["action"] = "action"
    call: Call
    outcome: Outcome
    contradictions: list[str] | None
    surroundings: Surroundings | None = None
    """Kept unless it was truly done, or was told to stop."""


class Alerted(Entry):
    kind: Literal["interrupt"] = "interrupt"
    code: Code
    message: str


class Undecided(Entry):
    """A mind gave nothing to act on. Unless an interrupt had `overtaken` it, the next decision stands in for it."""

    kind: Literal["undecided"] = "undecided"
    why: str
    detail: str = ""


class Usage(Entry):
    """One request to a model. `estimated` tokens are what was reserved, for want of the provider's count.

    The trial decision, before anybody joins, has no `actor`. `reasoning` is the effort that the request asked for.
    """

    kind: Literal["usage"] = "usage"
    model: str
    purpose: Literal["decision", "diary"]
    mode: str
    reasoning: str | None = None
    request_characters: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cache_write_tokens: int = 0
    estimated: bool
    cost_usd: float | None
    seconds: float
    error: str | None


class Limit(Entry):
    """A limit was reached, or has reset."""

    kind: Literal["limit"] = "limit"
    limit: Literal["tokens", "cost", "balance"]
    reached: bool
    message: str


class Diary(Entry):
    """`author` is the mind, or "facts" where none wrote it."""

    kind: Literal["diary"] = "diary"
    day: int
    text: str
    author: str


class Speech(Entry):
    kind: Literal["speech"] = "speech"
    text: str
    to: str | None
