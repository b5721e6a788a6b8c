"""A run as a replay sees it: one stretch from its start, and one from each resume."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, read_ledger
from colony.ledger.line import LedgerLine
from colony.run.saving.start import Start
from colony.servers.layout import parse_speed
from primitives.base.words import printable

BILLS = ("usage", "limit")
"""The only events whose place in the ledger depends on when a model answered. Nothing in the game depends on them."""
_READ = {"manifest", "resumed", "cut_short", "decision", "undecided", "diary"}

Answer = events.Decided | events.Undecided | events.Diary


@dataclass
class Stretch:
    """Its events are those after `opening`, up to `last`. A `cut` one was ended there from outside the game."""

    run: Path
    opening: int
    manifest: events.Manifest
    last: int
    cut: bool = False
    ended: bool = False
    answers: list[Answer] = field(default_factory=list)
    """Those of the minds, the fallback's too, and the decisions of reflexes."""
    bills: set[int] = field(default_factory=set)

    def start(self) -> Start:
        """Raises `BadInput` with the reason if it cannot be replayed."""
        what = f"The part of {self.run} from event {self.opening} on" if self.opening else f"The run in {self.run}"
        if self.manifest.server != "embedded":
            raise BadInput(f"{what} was played on another server, whose world cannot be set back and stepped.")
        if not parse_speed(self.manifest.clock).stepped:
            raise BadInput(f"{what} was played in real time, where it matters how long things took. Use --speed max.")
        if (start := Start.read(self.run, self.opening)) is None:
            raise BadInput(
                f"{what} lacks starts/{self.opening}, which says what it began from. An older colony-bridge played it, "
                "or it is no colony's, or it ended before everybody had joined."
            )
        return start

    def events(self) -> Iterator[events.Event]:
        def wanted(line: LedgerLine) -> bool:
            return line.seq > self.opening and line.kind not in BILLS

        return read_ledger(self.run, wanted, self.last, lean=True)


def stretches_of(run: Path) -> list[Stretch]:
    """What a resume undid is in none. Nor is what residents did to wind up after a run was cut short."""
    stretches: list[Stretch] = []

    def wanted(line: LedgerLine) -> bool:
        if stretches and not stretches[-1].cut and line.kind not in ("resumed", "cut_short"):
            if line.kind in BILLS:
                stretches[-1].bills.add(line.seq)
            else:
                stretches[-1].last, stretches[-1].ended = line.seq, line.kind == "ended"
        return line.kind in _READ

    for event in read_ledger(run, wanted, lean=True):
        if isinstance(event, events.Manifest | events.Resumed):
            manifest = event.manifest if isinstance(event, events.Resumed) else event
            stretches.append(Stretch(run, event.seq, manifest, event.seq))
        elif not stretches:
            break
        elif isinstance(event, events.CutShort):
            stretches[-1].cut = True
        elif isinstance(event, Answer) and not stretches[-1].cut:
            stretches[-1].answers.append(event)
    if not stretches:
        raise BadInput(f"{run / NAME} does not start with a manifest.")
    return stretches


def decision_before(stretches: list[Stretch], number: int) -> tuple[Stretch, events.Decided]:
    """The call during which that event happened: its resident's latest, or anybody's if it has no resident."""
    run = stretches[0].run
    event = next(read_ledger(run, lambda line: line.seq == number, number, lean=True), None)
    if event is None:
        raise BadInput(f"{run} has no event {number}, or a resume undid it. `colony why` lists those that failed.")
    stretch = next(each for each in reversed(stretches) if each.opening <= number)
    stretch.start()

    def wanted(line: LedgerLine) -> bool:
        theirs = line.seq > stretch.opening and event.actor in (None, line.actor)
        return theirs and line.kind in ("decision", "action")

    # A goal's own calls, and the reflexes between them, lie within its call.
    latest, under_way = None, dict[str | None, int]()
    for each in read_ledger(run, wanted, min(number + (event.kind == "view"), stretch.last), lean=True):
        if isinstance(each, events.Decided) and under_way.setdefault(each.actor, each.seq) == each.seq:
            latest = each
        elif each.kind == "action" and each.cause == under_way.get(each.actor):
            del under_way[each.actor]
    if latest is None:
        who = printable(event.actor or "anybody")
        raise BadInput(f"Event {number} came before {who} had made a call. Choose a later one.")
    return stretch, latest
