"""Changes of the board, in words for the resident who brought them about."""

from collections.abc import Iterable

from primitives.shared.board.changes import Change, JobChange, PledgeChange
from primitives.shared.board.office import Succession, Vote


def told(name: str, changes: Iterable[Change]) -> str:
    return " ".join(filter(None, (_of_change(name, each) for each in changes)))


def _of_change(name: str, change: Change) -> str:
    match change:
        case JobChange():
            return _of_job(change)
        case PledgeChange():
            return _of_pledge(name, change)
        case Vote():
            short = f" {change.candidate} has {change.has} of the {change.needs} votes that it takes."
            return f"You voted for {change.candidate}.{short * (change.has < change.needs)}"
        case Succession():
            return f"{change.leader or 'Nobody'} is now the leader."


def _of_job(job: JobChange) -> str:
    delivered = sum(job.suppliers.values())
    rest = f"{job.count - delivered}{' more' if delivered else ''} {job.item}"
    match job.change:
        case "requested":
            return f"Job {job.job} is on the board: {rest} for you."
        case "accepted":
            return f"Job {job.job} is yours: give {job.requester} {rest}."
        case "supplied":
            return f"Job {job.job} needs {rest}." if delivered < job.count else ""
        case "handed_over" | "abandoned":
            whose = f"{job.worker}'s" if job.worker else "open again"
            return f"Job {job.job} is {whose}, and needs {rest}."
        case "delivered" | "cancelled":
            return f"Job {job.job} is {job.change}."


def _of_pledge(name: str, pledge: PledgeChange) -> str:
    goods, own = f"{pledge.count} {pledge.item}", pledge.by == name
    match pledge.change:
        case "pledged":
            return f"Pledged {goods} on job {pledge.job}; it is held back until you pay it or cancel."
        case "owed":
            return f"{'You owe' if own else f'{pledge.by} owes'} {'you' if pledge.to == name else pledge.to} {goods}."
        case "paid":
            return f"That pays {goods} for job {pledge.job}."
        case "released":
            gone = ": it is gone" if pledge.why in ("lost", "starving") else ""
            whose = "Your" if own else f"{pledge.by}'s"
            return f"{whose} pledge of {goods} on job {pledge.job} is released{gone}."
