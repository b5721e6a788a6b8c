"""Books what the server confirmed onto the job board, and writes each change of the board into the ledger."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from colony.ledger import events as entries
from colony.resident.colony_state import ColonyState
from node_bridge.bot import events as news
from node_bridge.bot.senses import Senses, cell_of
from primitives.base.outcome import Outcome
from primitives.shared.board.changes import Change, Why
from primitives.shared.board.wording import told

ABSENCE_TICKS = 2400


class BoardRecorder:
    """One resident's. A change is recorded in the same breath as it is made, so the ledger has them in order."""

    def __init__(self, name: str, state: ColonyState) -> None:
        self._name, self._state = name, state
        self._decision: int | None = None
        """The `seq` of the one being carried out."""
        self._death: entries.Event | None = None
        self._missed: dict[str, int] = {}
        """The tick since which each absent resident has been missed."""
        self._booked: list[tuple[Sequence[Change], int | None]] = []
        """What an outcome changed, and by which of its transfers, until those are in the ledger."""

    @contextlib.contextmanager
    def attending(self, senses: Senses) -> Iterator[None]:
        self._state.board.present[self._name] = senses.cell
        self._state.board.dimensions[self._name] = senses.dimension
        self._state.board.office.enrol(self._name)
        try:
            yield
        finally:
            self._state.board.present.pop(self._name, None)
            self._state.board.end_delivery(self._name)

    def hear(self, event: news.Event, fact: entries.Event | None) -> None:
        """`fact` is what the ledger has of that news."""
        present = self._state.board.present
        if isinstance(event, news.Died) and fact:
            self._died(fact)
        elif isinstance(event, news.Gone):
            present.pop(self._name, None)
        elif isinstance(event, news.DimensionChanged):
            self._state.board.dimensions[self._name] = event.entered
        elif isinstance(event, news.Pulse) and self._name in present:
            present[self._name] = cell_of(event.position)
            if self._name not in self._state.deaths:  # Where a server lets the dead respawn.
                self._state.board.office.enrol(self._name)
            self._call_the_roll(event.tick)

    def _died(self, death: entries.Event) -> None:
        """What somebody gave with their last action still counts, so the board waits for its outcome."""
        self._death = death
        if self._decision is None:
            self._write(self._state.board.depart(self._name, "died"), death.tick, death.seq)
            self._write(self._state.board.office.strike_off([self._name]), death.tick, death.seq)

    def begin(self, decision: int, senses: Senses) -> None:
        if senses.health > 0:
            self._write(self._state.board.take_stock(self._name, senses.inventory, "lost"), senses.tick, None)
        self._decision = decision

    def announce(self, changes: Sequence[Change], tick: int) -> None:
        board = self._state.board
        if self._name in board.present and any(change.kind in ("job", "pledge") for change in changes):
            board.signed[self._name] = board.dimensions[self._name], board.present[self._name]
        self._write(changes, tick, self._decision)

    def book(self, acted: entries.Acted, senses: Senses) -> Outcome:
        """The outcome, with what it means for the board. `file` must follow before anything is awaited."""
        board, outcome, tool = self._state.board, acted.outcome, self._state.tools.called(acted.call.tool)
        board.end_delivery(self._name)
        gifts = [effect for effect in outcome.effects if effect.kind == "gave"] if tool.delivers else []
        self._booked = [
            (board.transferred(self._name, gift.to or "", gift.what or "", gift.count or 0, acted.tick), number)
            for number, gift in enumerate(gifts)
        ]
        gains = Counter[str]()
        for effect in outcome.effects:
            gains[effect.what or ""] += (effect.count or 0) * (effect.kind == "gained")
        for job in board.work_of(self._name):
            job.gathered = dict((Counter(job.gathered) + gains) & senses.inventory)
        # After a lost connection the senses are stale, and may show things halfway through a move.
        if senses.health > 0 and not self._death and outcome.code not in ("disconnected", "bridge_lost"):
            why: Why = "starving" if any(effect.kind == "ate" for effect in outcome.effects) else "lost"
            self._booked.append((board.take_stock(self._name, senses.inventory, why), None))
        words = told(self._name, (change for changes, _ in self._booked for change in changes))
        return outcome.model_copy(update={"message": f"{outcome.message} {words}"}) if words else outcome

    def file(self, acted: entries.Acted, facts: Iterable[entries.Event]) -> None:
        """`facts` are those of the action, as recorded."""
        transfers = [fact.seq for fact in facts if isinstance(fact, entries.Transfer)]
        for changes, number in self._booked:
            self._write(changes, acted.tick, acted.seq if number is None else transfers[number])
        self._booked, self._decision = [], None
        if self._death:
            self._died(self._death)

    def _call_the_roll(self, tick: int) -> None:
        board = self._state.board
        for name in [name for name in board.office.members if name in self._state.deaths]:
            self._write(board.office.strike_off([name]), tick, None, name)
        here = board.present.keys() - self._state.deaths
        self._missed = {name: self._missed.get(name, tick) for name in self._involved() if name not in here}
        for name, since in self._missed.items():
            # Nobody hears of a death at login, or of one that came just before the run was saved.
            if (dead := name in self._state.deaths) or tick - since >= ABSENCE_TICKS:
                self._write(board.depart(name, "died" if dead else "absent"), tick, None, name)

    def _involved(self) -> Iterator[str]:
        board = self._state.board
        for job in board.jobs.values():
            yield from filter(None, (job.requester, job.worker))
        for pledge in board.pledges:
            yield from filter(None, (pledge.by, pledge.to))

    def _write(self, changes: Iterable[Change], tick: int, cause: int | None, actor: str | None = None) -> None:
        for change in changes:
            envelope = {"tick": tick, "actor": actor or self._name, "cause": cause}
            envelope["team"] = self._state.teams.get(actor or self._name)  # For those kinds that have one.
            self._state.ledger.record(entries.EVENT.validate_python(envelope | dict(change)))
