"""Hands a bench's runs to the places that are free, keeps them in money, and files how each ended."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Sequence

from colony.bench.attempts import Attempt, Attempts, Cause
from colony.bench.bench import Bench
from colony.bench.budget import BenchBudget, RunAccount
from colony.bench.cost import dollars
from colony.bench.leaderboard.validity import FINISHED
from colony.bench.messages import Answer, Lost, RunReport
from colony.bench.pool import Pool, WorkSlot
from colony.bench.progress import Progress
from colony.bench.schedule import Fixture

TRIES = 3
_HOPELESS: tuple[Cause, ...] = ("no_credit", "disk_full")
_EXPLAINED: tuple[Cause, ...] = ("lost", "refused", *_HOPELESS)
_POLL_SECONDS, _GRACE_SECONDS, _PAUSE_AFTER_REFUSAL = 0.5, 30, 3


class Dispatch:
    """`stopped` is why no more runs are started, once that is so. `refused` means that the set-up is to blame."""

    def __init__(self, bench: Bench, attempts: Attempts, limit: float, progress: Progress) -> None:
        self._bench, self._attempts, self._progress = bench, attempts, progress
        self._budget = BenchBudget(limit, attempts.spent)
        self._capped = limit >= bench.plan.budget.cost_usd
        self._queue: deque[Fixture] = deque()
        self._running: dict[asyncio.Task[None], WorkSlot] = {}
        self._tries: Counter[str] = Counter()
        self._interrupted = False
        self.stopped: str | None = None
        self.refused = False

    def interrupt(self) -> None:
        self._interrupted = True
        self.stopped = "It was interrupted. The same command goes on."

    async def play(self, pending: Sequence[Fixture], pool: Pool, jobs: int | None) -> None:
        self._queue.extend(pending)
        # What was too little for a run before is too little now.
        tries = (past for fixture in pending for past in self._attempts.of(fixture.key))
        if self._capped and any(past.cause == "cap" and past.limit_usd >= self._budget.limit for past in tries):
            self._stop_at_the_cap()
        try:
            while self._running or (self._queue and not self.stopped):
                try:
                    self._fill(await pool.places(), jobs)
                except Lost as lost:
                    self.stopped = self.stopped or f"{lost} The same command goes on."
                await self._reap()
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    def _fill(self, places: Sequence[WorkSlot], jobs: int | None) -> None:
        while self._queue and not self.stopped and not self._budget.tight and len(self._running) != jobs:
            busy = Counter(self._running.values())
            place = min(places, key=lambda place: busy[place] / place.slots, default=None)
            if place is None or busy[place] >= place.slots:
                return
            if self._budget.spent > self._budget.limit and self._queue[0].models:
                self._stop_at_the_cap()
                return
            self._running[asyncio.create_task(self._try(self._queue.popleft(), place))] = place

    async def _reap(self) -> None:
        if not self._running:
            await asyncio.sleep(0 if self.stopped else _POLL_SECONDS)
            return
        done, _ = await asyncio.wait(self._running, timeout=_POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            del self._running[task]
            task.result()

    async def _try(self, fixture: Fixture, place: WorkSlot) -> None:
        attempt = self._bench.attempt(fixture, self._attempts, place.name, self._budget.limit)
        folder, account = self._attempts.begin(attempt), self._budget.open()
        self._tries[fixture.key] += 1
        told_to_stop: float | None = None

        def steer(report: RunReport) -> Answer:
            nonlocal told_to_stop
            self._budget.review(account, report)
            if account.at_most > attempt.cost_usd:
                attempt.cost_usd = account.at_most
                self._attempts.save(attempt)
            if account.cut:
                self._stop_at_the_cap()
            if account.cut or self._interrupted:
                told_to_stop = told_to_stop or time.monotonic()
                if time.monotonic() - told_to_stop > _GRACE_SECONDS:
                    raise Lost("It did not stop when it was told to.")
            self._progress.advance(fixture, report.done, self._budget.spent)
            return Answer(granted=account.granted, stop=told_to_stop is not None)

        self._progress.begin(fixture, place.name)
        try:
            report = await place.play(self._bench.order(fixture), folder, steer)
            attempt.cost_usd = report.spent
        except Lost as lost:
            report = RunReport(ended="lost", detail=str(lost))
        except OSError as error:
            report = RunReport(ended="refused", detail=f"It could not be started or stored: {error.strerror}.")
        self._budget.close(account, attempt.cost_usd)
        if report.ended in FINISHED:
            self._attempts.finish(attempt)
            self._progress.finish(fixture, self._budget.spent)
        else:
            self._attempts.abort(attempt, *self._explain(report, account))
            await self._recover(fixture, attempt)

    def _explain(self, report: RunReport, account: RunAccount) -> tuple[Cause, str]:
        if account.cut:
            return "cap", f"The bench's limit of {dollars(self._budget.limit)} cut it short."
        if report.ended == "interrupted":
            return "interrupted", "The bench was interrupted."
        if cause := next((cause for cause in _EXPLAINED if cause == report.ended), None):
            return cause, report.detail or ""
        return "crashed", f"It ended as {report.ended}. {report.detail or ''}".strip()

    async def _recover(self, fixture: Fixture, attempt: Attempt) -> None:
        again = not self.stopped and attempt.cause not in _HOPELESS and self._tries[fixture.key] < TRIES
        self._progress.abort(fixture, f"{attempt.reason}{' It is tried again.' * again}", self._budget.spent)
        if again:
            await asyncio.sleep(_PAUSE_AFTER_REFUSAL if attempt.cause == "refused" else 0)
            self._queue.appendleft(fixture)
        elif attempt.cause in ("refused", *_HOPELESS):  # The runs after it would fare no better.
            self.refused |= attempt.cause == "refused"
            self.stopped = self.stopped or f"{attempt.reason} Once that is mended, the same command goes on."

    def _stop_at_the_cap(self) -> None:
        limit = dollars(self._budget.limit)
        why = f"It has reached its cap, {limit}. With a higher `cost_usd` in the plan's [budget],"
        if not self._capped:
            why = (
                f"It has reached the {limit} that it was said to cost at most: runs were tried again, or a provider "
                "bills more than its rates. Check the plan's [rates], and"
            )
        self.stopped = self.stopped or f"{why} the same command goes on."
