"""Finds one event in a ledger, and what belongs with it. No more is parsed than it takes."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from colony.analysis.why.action import ActionDetail, detail_of
from colony.analysis.why.death import Plight, plight_of
from colony.analysis.why.overview import Mention
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import read_ledger
from colony.ledger.line import LedgerLine
from primitives.base.outcome import Call
from recipes import VERSIONS, load_book

E = TypeVar("E", bound=events.Event)

_EVERYBODYS = frozenset({"joined", "position", "items", "contents", "intervention", "death"})
_OWN = _EVERYBODYS | {"vitals", "decision", "action", "interrupt", "ate"}


def explain(run: Path, seq: int) -> ActionDetail | Plight:
    """A decision stands for its action, and so does anything else that an action caused."""
    event = _event(run, seq)
    detail: ActionDetail | Plight
    if isinstance(event, events.Death) or (isinstance(event, events.Alerted) and event.code == "starving"):
        who = event.actor
        before = read_ledger(run, lambda line: line.kind in (_OWN if line.actor == who else _EVERYBODYS), until=seq)
        detail = plight_of(event, before, _running(run, event), load_book(version_of(run)))
    else:
        acted = _action(run, event)
        decided = _event(run, acted.cause) if acted.cause is not None else None
        detail = detail_of(acted, decided if isinstance(decided, events.Decided) else None)
    diary = _next(run, event, events.Diary, "diary")
    detail.diary = Mention.of(diary, diary.text) if diary else None
    return detail


def action_at(run: Path, seq: int) -> events.Acted:
    """The action that an event is, belongs to, or cut short."""
    return _action(run, _event(run, seq))


def version_of(run: Path) -> str:
    """The game's, if there are tables for it."""
    manifest = next(read_ledger(run, until=0), None)
    version = manifest.mc_version if isinstance(manifest, events.Manifest) else ""
    return version if version in VERSIONS else VERSIONS[0]


@dataclass
class Teammate:
    """What no bot is sent of another: its inventory, and its latest call."""

    inventory: dict[str, int] = field(default_factory=dict)
    call: Call | None = None


def teammates_in(run: Path, acted: events.Acted) -> dict[str, Teammate]:
    """The players that an action's call or outcome names, as they were at its end."""
    kept = acted.surroundings
    words = re.findall(r"\w+", f"{acted.outcome.message} {acted.call} {kept and kept.arguments}".casefold())
    named = {name: Teammate() for name in (kept.players if kept else ()) if name.casefold() in words}
    named.pop(acted.actor or "", None)
    latest = {}

    def note(line: LedgerLine) -> bool:
        if line.actor in named and line.kind in ("items", "decision"):
            latest[line.actor, line.kind] = line.seq
        return False

    if named:
        list(read_ledger(run, note, until=acted.seq))
    for event in read_ledger(run, lambda line: line.seq in latest.values(), until=max(latest.values(), default=-1)):
        if isinstance(event, events.Items):
            named[event.actor or ""].inventory = event.inventory
        elif isinstance(event, events.Decided):
            named[event.actor or ""].call = event.call
    return named


def _event(run: Path, seq: int) -> events.Event:
    last = -1

    def wanted(line: LedgerLine) -> bool:
        nonlocal last
        last = line.seq
        return line.seq == seq

    if event := next(read_ledger(run, wanted), None):
        return event
    why = "it was undone by a resume" if seq < last else f"its events are 0 to {last}"
    raise BadInput(f"{run} has no event {seq}: {why}. `colony why {run}` lists those worth a look.")


def _next(run: Path, after: events.Entry, sort: type[E], *kinds: str) -> E | None:
    """The same resident's next event of those kinds, if it is of that sort."""
    later = read_ledger(run, lambda line: line.seq > after.seq and line.actor == after.actor and line.kind in kinds)
    event = next(later, None)
    return event if isinstance(event, sort) else None


def _running(run: Path, during: events.Entry) -> events.Acted | None:
    if isinstance(during, events.Decided):  # A goal's calls come between its decision and its end.
        later = read_ledger(
            run, lambda line: line.seq > during.seq and (line.actor, line.kind) == (during.actor, "action")
        )
        return next((each for each in later if isinstance(each, events.Acted) and each.cause == during.seq), None)
    return _next(run, during, events.Acted, "action", "decision")


def _action(run: Path, event: events.Event) -> events.Acted:
    if isinstance(event, events.Acted):
        return event
    if isinstance(event, events.Decided | events.Alerted | events.Death | events.Disconnection):
        if acted := _running(run, event):
            return acted
        raise BadInput(f"No action of {event.actor}'s ended after event {event.seq}, a {event.kind}, to go with it.")
    if event.cause is not None and isinstance(cause := _event(run, event.cause), events.Acted | events.Decided):
        return _action(run, cause)
    raise BadInput(
        f"Event {event.seq} is of the kind {event.kind!r}, not an action, a death or a starvation. "
        f"`colony why {run}` lists those worth a look."
    )
