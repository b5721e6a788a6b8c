"""What a client is told of a call. Some show a model only the data, and others only the text, so each is whole."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

from primitives.base.outcome import Call, Effect, Fault, Outcome, Status

_MOST_EFFECTS = 12
_WORDS = {"type": ["string", "null"]}
_LINES = {"type": "array", "items": {"type": "string"}}
SCHEMA: dict[str, Any] = {
    "type": "object",
    "properties": {
        "status": {"enum": [*get_args(Status), "working"], "type": "string", "description": "Only done means done."},
        "code": _WORDS,
        "fault": _WORDS,
        "message": {"type": "string"},
        "next_step": {"type": ["object", "null"]},
        "effects": {"type": "array", "items": {"type": "object"}},
        "ticks": {"type": "integer"},
        "call": {"type": "string"},
        "meanwhile": _LINES,
        "owner_said": _LINES,
    },
    "required": ["status", "message"],
}


@dataclass(frozen=True)
class Answer:
    status: Status | Literal["working"]
    message: str
    code: str | None = None
    fault: Fault | None = None
    next_step: Call | None = None
    effects: Sequence[Effect] = ()
    ticks: int = 0
    call: str | None = None
    """The earlier call that this is about."""

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        return cls(
            outcome.status,
            outcome.message,
            outcome.code,
            outcome.fault,
            outcome.next_step,
            outcome.effects,
            outcome.ticks,
        )

    @property
    def is_error(self) -> bool:
        return self.status in ("refused", "failed")

    def text(self) -> str:
        code = f" ({self.code})" if self.code else ""
        advice = f" Next step: {self.next_step}" if self.next_step else ""
        return f"{self.status}{code}: {self.message}{advice}"

    def data(self) -> dict[str, Any]:
        effects = self.effects if len(self.effects) <= _MOST_EFFECTS else totals(self.effects)
        return {
            "status": self.status,
            "code": self.code,
            "fault": self.fault,
            "message": self.message,
            "next_step": self.next_step.model_dump(mode="json") if self.next_step else None,
            "effects": [_briefly(effect) for effect in effects],
            "ticks": self.ticks,
            **({"call": self.call} if self.call else {}),
        }


def totals(effects: Sequence[Effect]) -> list[Effect]:
    """One for each kind and thing, without the places."""
    counts = Counter[tuple[str, str | None, str | None]]()
    for effect in effects:
        counts[effect.kind, effect.what, effect.to] += effect.amount
    return [Effect(kind=kind, what=what, to=to, count=count) for (kind, what, to), count in counts.items()]


def _briefly(effect: Effect) -> dict[str, Any]:
    """What a book or a sign says is in the message already."""
    rest = effect.model_dump(mode="json", exclude_defaults=True, exclude={"text"})
    return {"kind": effect.kind, "what": effect.what, "count": effect.count} | rest
