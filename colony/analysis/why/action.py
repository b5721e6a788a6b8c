"""One action, whole."""

import re
from typing import Any, Literal

from pydantic import BaseModel

from colony.analysis.why.overview import Mention
from colony.analysis.why.sketch import Sketch, sketch_of
from colony.ledger.events import Acted, Decided
from colony.ledger.surroundings import Moment, Surroundings, TraceLine
from node_bridge.bot.senses import cell_of
from primitives.base.outcome import Call, Outcome
from primitives.base.words import at

_AMBIENT = re.compile(r"dirt|grass_block|\w+_leaves")
"""These turn into one another by themselves, all the time."""
_NEAR, _MOST_CHANGES = 6, 30


class Resolution(BaseModel):
    """`given` is None for an argument that was left to its default."""

    argument: str
    given: Any
    meant: Any


class ActionDetail(BaseModel):
    """An action that succeeded kept no surroundings: its `timeline` is only its log, and it has no `start` or `map`."""

    kind: Literal["action"] = "action"
    event: int
    who: str
    began: int
    source: str | None
    reason: str
    view: str | None
    call: Call
    resolved: list[Resolution]
    outcome: Outcome
    contradictions: list[str]
    false_failures: list[str] = []
    false_blame: list[str] = []
    calls: list[int] = []
    """The events of a goal's calls, which keep the surroundings in its place."""
    start: Moment | None
    timeline: list[TraceLine]
    map: Sketch | None
    diary: Mention | None = None


def detail_of(acted: Acted, decided: Decided | None = None) -> ActionDetail:
    kept, who, given = acted.surroundings, acted.actor or "", acted.call.args
    notes = [TraceLine(tick=line.tick, sort="note", text=line.text) for line in acted.outcome.log]
    began = kept.start.tick if kept else acted.tick - acted.outcome.ticks
    lines = notes
    if kept:
        # The trace has every walk, with more to say of it.
        lines = [*_updates(kept), *kept.trace, *(note for note in notes if not note.text.startswith("walked to "))]
    # What was noted before any time had passed is how names resolved, which came before everything else.
    lines.sort(key=lambda line: (line.tick, line.sort != "note" or line.tick > began or " means " not in line.text))
    return ActionDetail(
        event=acted.seq,
        who=who,
        began=began,
        source=decided and decided.source,
        reason=decided.reason if decided else "",
        view=decided and decided.view,
        call=acted.call,
        resolved=[
            Resolution(argument=name, given=given.get(name), meant=value)
            for name, value in (kept.arguments if kept else {}).items()
            if given.get(name) != value
        ],
        outcome=acted.outcome,
        contradictions=acted.contradictions or [],
        false_failures=acted.false_failures or [],
        false_blame=acted.false_blame or [],
        calls=acted.calls,
        start=kept and kept.start,
        timeline=lines,
        map=kept and sketch_of(who, kept),
    )


def _updates(kept: Surroundings) -> list[TraceLine]:
    """The last changes to blocks near where it ended or met trouble, and the server's corrections of the body."""
    if (land := kept.land) is None:
        return []
    places = [cell for cell in (kept.last.cell, kept.trouble) if cell]
    changes = [
        (change.tick, f"{at(change.at)} changed from {land.palette[change.was]} to {land.palette[change.now]}")
        for change in land.changes
        if any(max(abs(a - b) for a, b in zip(change.at, place, strict=True)) <= _NEAR for place in places)
        and (change.at == kept.trouble or not all(_AMBIENT.match(land.palette[s]) for s in (change.was, change.now)))
    ]
    moves = [(tick, f"put the body at {at(cell_of(point))}") for tick, point in land.corrections]
    updates = changes[-_MOST_CHANGES:] + moves[-_MOST_CHANGES:]
    return [TraceLine(tick=tick, sort="server", text=text) for tick, text in updates]
