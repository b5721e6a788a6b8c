"""Takes a run's folder up again. Nothing in it is changed until all of it has been checked."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from colony.analysis.score.recorded import recorded_in
from colony.analysis.summary import Tally
from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, sole_use
from colony.ledger.whole import read_whole
from colony.llm.spending import NAME as SPENDING
from colony.llm.spending import Spending, SpendingFile
from colony.run.saving.save import Save, damaged
from node_bridge.bot.senses import DAY


@dataclass(frozen=True)
class Past:
    """`tally` is of the ledger up to the save. `undone_cost_usd` is what models may have been paid after it."""

    save: Save
    tally: Tally
    undone_cost_usd: float

    @property
    def spending(self) -> Spending:
        """Money does not go back to the save."""
        cost = self.tally.cost_usd + self.undone_cost_usd
        return self.save.spending.model_copy(update={"cost_usd": cost}, deep=True)


@contextlib.contextmanager
def resuming(folder: Path, days: float | None) -> Iterator[Past]:
    """Holds the folder for this process. `days` is the whole run's new length, if it gets one."""
    try:
        (folder / NAME).stat()
    except OSError as error:
        raise BadInput(f"There is no run to resume in {folder} ({NAME}: {error.strerror}).") from None
    with sole_use(folder):
        save = Save.read(folder)
        tally, later = Tally(), list[events.Event]()
        tally.scorer.recorded = recorded_in(folder)
        for event in read_whole(folder):
            (tally.add if event.seq <= save.seq else later.append)(event)
        if tally.seq != save.seq:
            raise damaged(folder / NAME)
        if tally.plot.goal_met:
            raise BadInput(f"The run in {folder} is over: its goal was met.")
        _refuse_if_over(folder, save, later, days or save.scenario.days)
        # The ledger lacks the requests that a kill cut off, and a run of 0.1.0 has only its ledger.
        yield Past(save, tally, max(sum(map(_cost_of, later)), round(_all_spent(folder) - tally.cost_usd, 9)))


def _all_spent(folder: Path) -> float:
    try:
        return sum(change.cost_usd for change in SpendingFile(folder / SPENDING).news())
    except OSError as error:
        raise BadInput(f"Cannot read {folder / SPENDING}: {error.strerror}.") from None


def _cost_of(event: events.Event) -> float:
    if isinstance(event, events.Resumed):
        return event.undone_cost_usd
    return (event.cost_usd or 0) if isinstance(event, events.Usage) else 0


def _refuse_if_over(folder: Path, save: Save, later: list[events.Event], days: float) -> None:
    if all(member.name in save.deaths for member in save.roster):
        raise BadInput(f"The run in {folder} is over: everybody died.")
    lived = (save.time - save.first_time) / DAY
    played = save.scenario.model_copy(update={"days": days})
    out_of_time = any(isinstance(event, events.Ended) and event.why == "completed" and event.detail for event in later)
    if played.ticks < days * DAY and (out_of_time or lived * DAY >= played.ticks):
        raise BadInput(f"The run in {folder} is over: its goal's time was up.")
    # A resident's clock, which ends the run, can be a tick ahead of the world's.
    completed = any(isinstance(event, events.Ended) and event.why == "completed" for event in later)
    if lived >= days or (completed and days <= save.scenario.days):
        raise BadInput(f"The run in {folder} is complete after {lived:.3g} days. A larger --days extends it.")
