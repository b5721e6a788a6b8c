"""Takes a run's folder up again. Nothing in it is changed until all of it has been checked."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from colony.errors import BadInput
from colony.ledger import events
from colony.ledger.file import NAME, read_ledger, sole_use
from colony.ledger.tally import Tally
from colony.saving.save import Save, damaged
from node_bridge.senses import DAY


@dataclass(frozen=True)
class Past:
    """`tally` is of the ledger up to the save. `undone_cost_usd` is what models were paid after it."""

    save: Save
    tally: Tally
    undone_cost_usd: float


@contextlib.contextmanager
def resuming(folder: Path, days: float | None) -> Iterator[Past]:
    """Holds the folder for this process. `days` is the whole run's new length, if it gets one."""
    try:
        (folder / NAME).stat()
    except OSError as error:
        raise BadInput(f"There is no run to resume in {folder} ({NAME}: {error.strerror}).") from None
    with sole_use(folder):
        save = Save.read(folder)
        _refuse_if_over(folder, save, days or save.scenario.days)
        yield _recall(folder, save)


def _refuse_if_over(folder: Path, save: Save, days: float) -> None:
    if all(founder.username in save.deaths for founder in save.scenario.residents):
        raise BadInput(f"The run in {folder} is over: everybody died.")
    lived = (save.time - save.first_time) / DAY
    if save.time >= save.first_time + days * DAY:
        raise BadInput(f"The run in {folder} is complete after {lived:.3g} days. A larger --days extends it.")


def _recall(folder: Path, save: Save) -> Past:
    tally, last_seq, undone_cost = Tally(), -1, 0.0
    for event in read_ledger(folder):
        if event.seq <= save.seq:
            tally.add(event)
            last_seq = event.seq
        elif isinstance(event, events.Usage):
            undone_cost += event.cost_usd or 0
    if last_seq != save.seq:
        raise damaged(folder / NAME)
    return Past(save, tally, undone_cost)
