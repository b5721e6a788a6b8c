"""What minds decided, did, cost and said."""

from typing import Literal

from pydantic import BaseModel, Field, computed_field

from colony.ledger.events.entry import Entry
from colony.ledger.surroundings import Surroundings
from primitives.base.outcome import Call, Code, Outcome

Untruth = Literal["false_success", "false_failure", "false_blame"]


class Origin(BaseModel, frozen=True):
    """Who made a decision. `name` is "reflex", or a mind's name for itself, such as "llm" or "scripted".

    When the resident's own mind gave nothing to act on, `why` is the reason. Then another mind decided as the
    `fallback`, or there was none and the resident is `waiting`.
    """

    name: str
    kind: Literal["direct", "fallback", "waiting"] = "direct"
    why: str | None = None

    @property
    def counted_as(self) -> str:
        """The heading under which a summary counts the decision."""
        return self.name if self.kind == "direct" else self.kind

    def __str__(self) -> str:
        if self.kind == "direct":
            return self.name
        return f"{self.name}({'fallback' if self.kind == 'fallback' else 'no fallback'}: {self.why})"


class Decided(Entry):
    """In the file, `view` is null and its text is in the event `view_seq`. A reader puts it back."""

    kind: Literal["decision"] = "decision"
    origin: Origin
    call: Call
    reason: str
    view: str | None
    view_seq: int | None = None
    note: str | None = Field(default=None, exclude_if=lambda note: note is None)
    """The resident's new note to itself."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def source(self) -> str:
        """The `origin` in words, such as "scripted(fallback: timeout)"."""
        return str(self.origin)


class Acted(Entry):
    """The three lists are where the world's journal disagrees with the outcome; null where that was not audited."""

    kind: Literal["action"] = "action"
    call: Call
    outcome: Outcome
    contradictions: list[str] | None
    """What it claims and did not achieve: a false success."""
    false_failures: list[str] | None = None
    """What it achieved and denies."""
    false_blame: list[str] | None = None
    """Causes that it gives and that were not so."""
    unaudited: tuple[str, ...] = ()
    """Why the audit could not check all that it claims."""
    surroundings: Surroundings | None = None
    """Kept unless it was truly done, or was told to stop. In the file it is null, and in the event below."""
    surroundings_seq: int | None = None
    calls: list[int] = Field(default=[])
    """The actions of a goal, which have its effects. The `cause` of each one's decision is the goal's decision."""
    passed_on: bool = False
    """A goal's failure is that of its last call, and is counted there."""
    own_tool: bool = False
    """The tool is a user's, so what the audit found is its fault and not the engine's."""

    @property
    def audited(self) -> bool:
        """Whether it is known to be a false success, or known not to be one."""
        return bool(self.contradictions) or (self.contradictions is not None and not self.unaudited)

    @property
    def untruths(self) -> dict[Untruth, list[str]]:
        """What the audit found, the worst kind first."""
        found: dict[Untruth, list[str] | None] = {
            "false_success": self.contradictions,
            "false_failure": self.false_failures,
            "false_blame": self.false_blame,
        }
        return {kind: texts for kind, texts in found.items() if texts}

    @property
    def untruth_lines(self) -> list[str]:
        return [f"{kind.replace('_', ' ').upper()}: {text}" for kind, texts in self.untruths.items() for text in texts]


class Alerted(Entry):
    kind: Literal["interrupt"] = "interrupt"
    code: Code
    message: str


class Undecided(Entry):
    """A mind gave nothing to act on. Unless an interrupt had `overtaken` it, the next decision stands in for it."""

    kind: Literal["undecided"] = "undecided"
    why: str
    detail: str = ""
    call: Call | None = Field(default=None, exclude_if=lambda call: call is None)
    """The mind's answer, if it was a call that could not be made. Its `note` was kept all the same."""
    note: str | None = Field(default=None, exclude_if=lambda note: note is None)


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
