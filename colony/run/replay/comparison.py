"""Holds each event of a replay against the ledger's of the same number."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from colony.ledger import events
from primitives.base.words import clipped, printable

_ABSENT = "(absent)"
# By the wall clock, or on lines of their own.
_NOT_COMPARED: dict[str, Any] = {"wall": True, "cpu_seconds": True, "view": True, "surroundings": True}
_SETTINGS = {
    *("seed", "mc_version", "days", "roster", "scenario", "terrain"),
    *("world", "think_ticks", "difficulty", "aid", "life"),
}
"""What a manifest claims of the game. A replay is set up from another file, so it must come out the same."""
_WORDS = {"view": ("text",), "action": ("outcome.message", "outcome.log"), "interrupt": ("message",)}
"""What only describes the game. A mended message should not keep a replay from the failure that comes after it."""


class Difference(BaseModel):
    """`field` is the path to the first value that differs. `kind` and `actor` are the recorded event's."""

    event: int
    tick: int
    kind: str
    actor: str | None
    field: str
    recorded: Any
    replayed: Any

    def __str__(self) -> str:
        then, now = (json.dumps(each, ensure_ascii=False) for each in (self.recorded, self.replayed))
        same = next((n for n, (a, b) in enumerate(zip(then, now, strict=False)) if a != b), 0)
        then, now = (clipped(f"...{text[same - 60 :]}" if same > 80 else text, 200) for text in (then, now))
        whose = f"{self.actor}'s " if self.actor else ""
        return printable(
            f"event {self.event} ({whose}{self.kind}, tick {self.tick}): `{self.field}` was {then}, and is now {now}"
        )


class Comparison:
    def __init__(self, recorded: Iterator[events.Event]) -> None:
        self._recorded = recorded
        self._ahead: dict[int, events.Event] = {}
        self.equal = 0
        self.difference: Difference | None = None
        self.wording: Difference | None = None
        """The first difference that was in words alone."""

    def add(self, event: events.Event) -> None:
        """Events may come a little out of order, since one reader may record while others have yet to read."""
        while event.seq not in self._ahead and (following := next(self._recorded, None)):
            self._ahead[following.seq] = following
        if self.difference or (recorded := self._ahead.pop(event.seq, None)) is None:
            return
        then, now = _compared(recorded), _compared(event)
        if (recorded.kind, recorded.actor) != (event.kind, event.actor):
            then, now = ({"event": f"{each.actor or 'nobody'}'s {each.kind}"} for each in (recorded, event))
        if self._agree(recorded, then, now):
            self.equal += 1

    def open(self, number: int, recorded: events.Manifest, replayed: events.Manifest) -> None:
        then, now = (each.model_dump(mode="json", include=_SETTINGS) for each in (recorded, replayed))
        self._agree(recorded.model_copy(update={"seq": number}), then, now)

    def _agree(self, recorded: events.Event, then: Any, now: Any) -> bool:
        for field, old, new in _differences(then, now):
            about = recorded.model_dump(include={"tick", "kind", "actor"})
            found = Difference(event=recorded.seq, **about, field=field, recorded=old, replayed=new)
            if not field.startswith(_WORDS.get(recorded.kind, ())):
                self.difference = found
                return False
            self.wording = self.wording or found
        return True


def _compared(event: events.Event) -> Any:
    return json.loads(event.model_dump_json(exclude=_NOT_COMPARED))


def _differences(old: Any, new: Any, path: str = "") -> Iterator[tuple[str, Any, Any]]:
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        yield path, old, new
        return
    for key in old | new:
        yield from _differences(old.get(key, _ABSENT), new.get(key, _ABSENT), f"{path}.{key}" if path else str(key))
