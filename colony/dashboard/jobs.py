"""The job board, recounted from the ledger."""

from collections import Counter, deque
from typing import Literal

from colony.dashboard.models import Job
from colony.ledger import events

_SETTLED, _WAITING, _CITED = 12, 60, 20


class Jobs:
    KINDS = frozenset({"job", "pledge"})

    def __init__(self) -> None:
        self._waiting: dict[int, Job] = {}
        self._settled: deque[Job] = deque(maxlen=_SETTLED)
        self._owed: dict[int, Counter[tuple[str, str, str]]] = {}

    def add(self, event: events.Event) -> None:
        if event.kind == "job":
            before = self._take(event.job)
            self._file(
                Job(
                    id=event.job,
                    state=_state(event),
                    requester=event.requester,
                    worker=event.worker,
                    item=event.item,
                    count=event.count,
                    delivered=sum(event.suppliers.values()),
                    rewards=before.rewards if before else {},
                    step="",
                    events=[*(before.events if before else ()), event.seq][-_CITED:],
                )
            )
        elif event.kind == "pledge" and (job := self._take(event.job)):
            rewards = Counter(job.rewards)
            rewards[event.item] += event.count * {"pledged": 1, "released": -1}.get(event.change, 0)
            if event.to:
                owed = self._owed.setdefault(job.id, Counter())
                owed[event.by, event.to, event.item] += event.count if event.change == "owed" else -event.count
            self._file(job.model_copy(update={"rewards": dict(+rewards), "events": [*job.events, event.seq][-_CITED:]}))

    def result(self) -> list[Job]:
        return [*sorted(self._waiting.values(), key=lambda job: job.id)[-_WAITING:], *reversed(self._settled)]

    def _take(self, number: int) -> Job | None:
        if job := next((job for job in self._settled if job.id == number), None):
            self._settled.remove(job)
        return job or self._waiting.pop(number, None)

    def _file(self, job: Job) -> None:
        job.step = self._step(job)
        if job.step:
            self._waiting[job.id] = job
        else:
            self._settled.append(job)
            self._owed.pop(job.id, None)

    def _step(self, job: Job) -> str:
        if job.state == "open":
            return "Nobody has accepted it."
        if job.state == "accepted":
            return f"{job.worker} has to bring {job.requester} {job.count - job.delivered} {job.item}."
        debts = (+self._owed.get(job.id, Counter())).items()
        return next((f"{by} has to pay {to} {count} {item}." for (by, to, item), count in debts), "")


def _state(change: events.JobChanged) -> Literal["open", "accepted", "delivered", "cancelled"]:
    if change.change == "delivered" or change.change == "cancelled":
        return change.change
    return "accepted" if change.worker else "open"
