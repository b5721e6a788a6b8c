"""The colony's own record of what a resident did during one action, for what no server knows of."""

import contextlib
from collections.abc import Iterator

from colony.ledger import events
from colony.ledger.file import Ledger
from primitives.contract.evidence import Recorded, pieces
from primitives.contract.tool import Tool
from primitives.shared.board.jobs import Board


@contextlib.contextmanager
def recorded(
    ledger: Ledger, board: Board, name: str, into: list[events.Event], tool: type[Tool] | None
) -> Iterator[None]:
    """Gathers that resident's events. A change of the board is compared with the board at once, before others act."""
    if not (tool and any(isinstance(piece, Recorded) for piece in pieces(tool.evidence))):
        yield
        return

    def read(event: events.Event) -> None:
        if event.actor == name and _agrees(board, event):
            into.append(event)

    ledger.readers.append(read)
    try:
        yield
    finally:
        ledger.readers.remove(read)


def _agrees(board: Board, event: events.Event) -> bool:
    match event:
        case events.JobChanged(change="cancelled" | "delivered"):
            return event.job not in board.jobs
        case events.JobChanged():
            job, said = board.jobs.get(event.job), (event.requester, event.worker, event.item, event.count)
            return job is not None and (job.requester, job.worker, job.item, job.count) == said
        case events.PledgeChanged():
            held = sum(each.count for each in board.pledges if (each.id, each.to) == (event.pledge, event.to))
            return held == (event.count if event.change in ("pledged", "owed") else 0)
        case events.Voted():
            return event.candidate in (board.office.votes.get(event.actor or ""), board.office.leader)
    return True
