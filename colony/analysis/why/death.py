"""What led to a death, or to the first pang of a starvation."""

from collections import deque
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from colony.analysis.why.famine import Famine, Pantry
from colony.analysis.why.overview import Mention
from colony.analysis.why.sketch import Sketch, sketch_of
from colony.ledger import events
from primitives.base.outcome import Call, Code, Status
from recipes import Book

_DECISIONS, _VITALS = 8, 12
_FRESH_TICKS = 200


class Turn(BaseModel):
    """A decision and what came of it. `event` is the action, or the decision if it had no outcome."""

    event: int
    tick: int
    source: str
    call: Call
    reason: str
    status: Status | None = None
    code: Code | None = None
    message: str = ""


class Condition(BaseModel):
    tick: int
    health: float
    food: int


class Plight(BaseModel):
    """`view` is the last that its mind was shown."""

    kind: Literal["death", "starvation"]
    event: int
    tick: int
    who: str
    message: str
    decisions: list[Turn]
    vitals: list[Condition]
    view: str | None
    map: Sketch | None
    famine: Famine | None
    diary: Mention | None = None


def plight_of(
    blow: events.Death | events.Alerted, before: Iterable[events.Event], cut_short: events.Acted | None, book: Book
) -> Plight:
    """`cut_short` is the action that was running, which is recorded only after the blow."""
    who = blow.actor or ""
    turns: deque[Turn] = deque(maxlen=_DECISIONS)
    vitals: deque[Condition] = deque(maxlen=_VITALS)
    pantry, view, placed = Pantry(who, book), None, None

    def add(event: events.Event) -> None:
        nonlocal view, placed
        pantry.add(event)
        match event:
            case _ if event.actor != who:
                pass
            case events.Vitals():
                vitals.append(Condition(tick=event.tick, health=event.health, food=event.food))
            case events.Decided():
                view = event.view or view
                turns.append(Turn(event=event.seq, **event.model_dump(include={"tick", "source", "call", "reason"})))
            case events.Acted():
                ending = event.outcome.model_dump(include={"status", "code", "message"})
                # A goal's calls come between its decision and its end.
                for number in reversed(range(len(turns))):
                    if turns[number].event == event.cause:
                        turns[number] = turns[number].model_copy(update={"event": event.seq, **ending})
                        break
                placed = event if event.surroundings else placed

    for event in before:
        add(event)
    if cut_short:
        add(cut_short)
    fresh = placed.surroundings if placed and abs(blow.tick - placed.tick) <= _FRESH_TICKS else None
    starved = isinstance(blow, events.Alerted) or blow.damage == "starve"
    return Plight(
        kind="death" if isinstance(blow, events.Death) else "starvation",
        event=blow.seq,
        tick=blow.tick,
        who=who,
        message=blow.message if isinstance(blow, events.Death) else f"{who} is starving",
        decisions=list(turns),
        vitals=list(vitals),
        view=view,
        map=fresh and sketch_of(who, fresh),
        famine=pantry.famine() if starved else None,
    )
