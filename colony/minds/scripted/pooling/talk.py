"""The lines that residents say and note down while they pool their goods, each with its reader."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from colony.minds.mind import Decision
from colony.minds.view import View

_LONGEST_LIST = 160
"""A note takes 200 characters, and a line of chat 230."""


class Call(NamedTuple):
    by: str
    second: int
    items: Counter[str]


class Progress(NamedTuple):
    """A resident's note. `since` is in seconds; for one that is helping, it is the call that it last answered."""

    step: str = ""
    since: int = 0
    maker: str = ""
    items: Mapping[str, int] = {}

    @classmethod
    def of(cls, view: View) -> "Progress":
        found = re.fullmatch(r"For the goal, (\w+)(?: (\w+))? since second (\d+)\.(.*)", view.note)
        return cls(found[1], int(found[3]), found[2] or "", _read(found[4])) if found else cls()

    def noted_with(self, decision: Decision) -> Decision:
        doing = f"{self.step} {self.maker}".strip()
        note = f"For the goal, {doing} since second {self.since}. {_written(self.items)}"
        return decision.model_copy(update={"note": note.strip()})


def second(view: View) -> int:
    return view.tick // 20


def call_for(view: View, items: Mapping[str, int]) -> str:
    return f"Call {second(view)}: what do you hold towards {_written(items)}?"


def latest_call(view: View) -> Call | None:
    """The latest of whoever is first by name."""
    calls = (Call(by, int(found[1]), _read(found[2])) for by, found in _heard(view, r"Call (\d{1,9}): what do you(.*)"))
    return min(calls, key=lambda call: (call.by, -call.second), default=None)


def answer_to(call: Call, items: Mapping[str, int]) -> str:
    return f"For call {call.second} I hold {_written(items) or 'nothing'}."


def answers(view: View, call: int) -> dict[str, Counter[str]]:
    return {by: _read(found[1]) for by, found in _heard(view, rf"For call {call} I hold(.*)")}


def _heard(view: View, pattern: str) -> Iterable[tuple[str, re.Match[str]]]:
    lines = (said for said in view.heard if said.speaker in view.residents)
    return [(said.speaker, found) for said in lines if (found := re.fullmatch(pattern, said.text))]


def _written(items: Mapping[str, int]) -> str:
    """As many of the first as fit."""
    text = ", ".join(f"{count} {item}" for item, count in items.items())
    return text if len(text) <= _LONGEST_LIST else text[:_LONGEST_LIST].rpartition(",")[0]


def _read(text: str) -> Counter[str]:
    return Counter({item: int(count) for count, item in re.findall(r" (\d{1,5}) (\w+)", text)})
