"""A run's failures, grouped and ranked."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from colony.ledger import events
from colony.ledger.events.minds import Untruth
from colony.ledger.file import read_ledger
from primitives.base.outcome import Call, Code, Fault
from primitives.toolset import Toolset

KINDS = frozenset({"manifest", "action", "diary", "death", "interrupt", "undecided", "disconnected", "ate", "ended"})
_LISTED, _DIARIES = 8, 2
_UNKNOWN_TOOL = "(unknown)"
_RANKS = {untruth: rank for rank, untruth in enumerate(get_args(Untruth))}


class Mention(BaseModel):
    """Something to look at with `colony why RUN EVENT`."""

    event: int
    tick: int
    who: str
    text: str

    @classmethod
    def of(cls, event: events.Entry, text: str) -> "Mention":
        return cls(event=event.seq, tick=event.tick, who=event.actor or "", text=text)


class Repeat(BaseModel):
    """One resident's same call, failing so many times with no success of it between. `event` is the first."""

    who: str
    call: Call
    times: int = 0
    event: int


class Group(BaseModel):
    """The failures of one tool with one code. What the audit found has its kind as the code."""

    tool: str
    code: str
    fault: Fault | None
    count: int = 0
    calls: int = 0
    """Of the tool, however they ended."""
    partly: int = 0
    """How many of them got some of their work done."""
    ticks: int = 0
    residents: dict[str, int] = {}
    repeats: int = 0
    """How many came after the same resident's same call had just failed."""
    longest: Repeat | None = None
    example: Mention
    call: Call
    events: list[int] = []
    """The first few."""
    diaries: list[Mention] = []
    """The entries that cover the first failures."""


class MissedDecisions(BaseModel):
    why: str
    count: int = 0
    example: Mention


class Overview(BaseModel):
    """`groups` come worst first: the audit's findings, the engine's faults, then the rest.

    Within each, those with the most calls that achieved nothing come first.
    """

    ended: str | None = None
    actions: int = 0
    failures: int = 0
    groups: list[Group] = []
    deaths: list[Mention] = []
    starvations: list[Mention] = []
    """The first pang of each."""
    disconnections: list[Mention] = []
    interrupted: dict[Code, int] = {}
    instalments: dict[str, int] = {}
    """By tool, the calls that put what they had into a larger work, and left the rest for later or for others."""
    undecided: list[MissedDecisions] = []
    unused_tools: list[str] = []
    unaudited: dict[str, int] = {}
    """By tool, the calls that said `done` and that the audit could not check."""


def overview_of(run: Path) -> Overview:
    return fold(read_ledger(run, lambda line: line.kind in KINDS, lean=True))


def fold(ledger: Iterable[events.Event]) -> Overview:
    review = Review()
    for event in ledger:
        review.add(event)
    return review.overview()


def trouble_of(acted: events.Acted) -> tuple[str, Fault | None] | None:
    """The code and fault of a failure. Being interrupted is none."""
    if untruth := next(iter(acted.untruths), None):
        return untruth, "tool" if acted.own_tool else "engine"
    outcome = acted.outcome
    return (outcome.code or "", outcome.fault) if outcome.status in ("refused", "failed", "partial") else None


def _is_instalment(acted: events.Acted) -> bool:
    """It put up blocks that are meant to stay, and stopped only for want of more, which nobody is blamed for."""
    outcome = acted.outcome
    short = (outcome.status, outcome.code, outcome.fault) == ("partial", "missing_items", "world")
    return short and not acted.untruths and any(effect.kind == "placed" for effect in outcome.effects)


class Review:
    """Takes events one by one, so that it can follow a live run too."""

    def __init__(self) -> None:
        self._found = Overview()
        self._groups: dict[tuple[str, str, Fault | None], Group] = {}
        self._calls: Counter[str] = Counter()
        self._offered = list(Toolset.built_in().offered())
        """Unless the manifest says which."""
        self._interrupted: Counter[Code] = Counter()
        self._undecided: dict[str, MissedDecisions] = {}
        self._repeats: dict[tuple[str, str], Repeat] = {}
        self._unwritten: dict[str, list[Group]] = {}
        self._starving: set[str | None] = set()

    def add(self, event: events.Event) -> None:
        found = self._found
        match event:
            case events.Acted():
                self._add_action(event)
            case events.Diary(actor=str(who)):
                for group in self._unwritten.pop(who, ()):
                    if len(group.diaries) < _DIARIES:
                        group.diaries.append(Mention.of(event, event.text))
            case events.Death():
                found.deaths.append(Mention.of(event, event.message))
            case events.Alerted(code="starving") if event.actor not in self._starving:
                self._starving.add(event.actor)
                found.starvations.append(Mention.of(event, f"{event.actor} began to starve"))
            case events.Ate():
                self._starving.discard(event.actor)
            case events.Disconnection():
                found.disconnections.append(Mention.of(event, event.reason))
            case events.Undecided() if event.why != "overtaken":
                first = MissedDecisions(why=event.why, example=Mention.of(event, event.detail))
                self._undecided.setdefault(event.why, first).count += 1
            case events.Manifest(tools=list(tools)):
                self._offered = tools
            case events.Ended():
                found.ended = event.why

    def _add_action(self, acted: events.Acted) -> None:
        who, outcome = acted.actor or "", acted.outcome
        tool = _UNKNOWN_TOOL if outcome.code == "unknown_tool" and not acted.calls else acted.call.tool[:64]
        self._calls[tool] += 1
        if outcome.status == "done" and not acted.audited:
            self._found.unaudited[tool] = self._found.unaudited.get(tool, 0) + 1
        if acted.passed_on and not acted.untruths:
            return
        if _is_instalment(acted):
            self._found.instalments[tool] = self._found.instalments.get(tool, 0) + 1
            self._repeats.pop((who, str(acted.call)), None)
            return
        if (trouble := trouble_of(acted)) is None:
            if outcome.code:
                self._interrupted[outcome.code] += 1
            elif self._repeats:
                self._repeats.pop((who, str(acted.call)), None)
            return
        if (group := self._groups.get((tool, *trouble))) is None:
            example = Mention.of(acted, " ".join([outcome.message, *chain(*acted.untruths.values())]))
            group = Group(tool=tool, code=trouble[0], fault=trouble[1], example=example, call=acted.call)
            self._groups[tool, *trouble] = group
        group.count += 1
        group.partly += outcome.status == "partial"
        group.ticks += outcome.ticks
        group.residents[who] = group.residents.get(who, 0) + 1
        if len(group.events) < _LISTED:
            group.events.append(acted.seq)
        waiting = self._unwritten.setdefault(who, [])
        if len(group.diaries) < _DIARIES and not any(other is group for other in waiting):
            waiting.append(group)
        if outcome.status == "partial":  # It got further, so to call it again is not to be stuck.
            self._repeats.pop((who, str(acted.call)), None)
            return
        repeat = self._repeats.setdefault((who, str(acted.call)), Repeat(who=who, call=acted.call, event=acted.seq))
        repeat.times += 1
        if repeat.times > 1:
            group.repeats += 1
            if group.longest is None or repeat.times > group.longest.times:
                group.longest = repeat.model_copy()

    def overview(self) -> Overview:
        groups = [group.model_copy(update={"calls": self._calls[group.tool]}) for group in self._groups.values()]
        groups.sort(
            key=lambda g: (_RANKS.get(g.code, len(_RANKS)), g.fault != "engine", g.partly - g.count, -g.count, -g.ticks)
        )
        return self._found.model_copy(
            update={
                "actions": self._calls.total(),
                "failures": sum(group.count for group in groups),
                "groups": groups,
                "interrupted": dict(self._interrupted.most_common()),
                "undecided": sorted(self._undecided.values(), key=lambda each: -each.count),
                "unused_tools": [tool for tool in self._offered if tool not in self._calls],
            }
        )
