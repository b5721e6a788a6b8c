"""Folds a ledger, and closes the books now and then on the way, so that the slider can stop anywhere."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from colony.accounts import books as accounts
from colony.dashboard.chart import Chart
from colony.dashboard.cost import Bill
from colony.dashboard.index import NEW_DAY, Index
from colony.dashboard.jobs import Jobs
from colony.dashboard.models import Books, Sample
from colony.ledger.events import Event
from colony.score import scorer
from colony.why import overview

MOST_CLOSINGS = 160
_FINEST_TICKS = 100


class Closing(NamedTuple):
    """`books` is JSON, which nothing that is folded later can change."""

    sample: Sample
    books: str


class Closings:
    """They are evenly spaced in ticks. As the run grows, every other one is dropped."""

    def __init__(self, index: Index) -> None:
        self._index, self._next = index, 0
        self._step, self._due = _FINEST_TICKS, 0
        self._kept: list[Closing] = []
        self.chart, self._jobs, self._bill = Chart(), Jobs(), Bill()
        self._scorer, self._accounts, self._review = scorer.Scorer(), accounts.Books(), overview.Review()
        self._readers: dict[str, list[Callable[[Event], None]]] = {}
        for kinds, add in (
            (scorer.KINDS, self._scorer.add),
            (accounts.KINDS, self._accounts.add),
            (overview.KINDS, self._review.add),
            (Chart.KINDS, self.chart.add),
            (Jobs.KINDS, self._jobs.add),
            (Bill.KINDS, self._bill.add),
        ):
            for kind in kinds:
                self._readers.setdefault(kind, []).append(add)
        # Most lines are positions, and of those the score needs only the news of a dawn.
        self._wanted = self._readers.keys() - {"position"} | {NEW_DAY}
        self.latest = self._close(0)

    def catch_up(self) -> None:
        index = self._index
        if self._next > index.last_seq:
            return
        last_tick = index.tick_of(index.last_seq)
        while last_tick // self._step >= MOST_CLOSINGS:
            self._step *= 2
            self._kept = [closing for closing in self._kept if closing.sample.tick % self._step == 0]
        while (due := -(-self._due // self._step) * self._step) < last_tick:
            self._fold(index.seq_at(due))
            self._kept.append(self._close(due))
            self._due = due + 1
        self._fold(index.last_seq)
        self.latest = self._close(last_tick)

    @property
    def all(self) -> list[Closing]:
        return [*self._kept, self.latest]

    def at(self, tick: int) -> Closing:
        closings = self.all
        return closings[max(0, bisect_right(closings, tick, key=lambda closing: closing.sample.tick) - 1)]

    def _fold(self, until: int) -> None:
        readers = self._readers
        for event in self._index.read(self._index.find(self._wanted, since=self._next, until=until)):
            for add in readers[event.kind]:
                add(event)
        self._next = until + 1

    def _close(self, tick: int) -> Closing:
        score, cost, seq = self._scorer.result(), self._bill.result(), self._next - 1
        books = Books(
            tick=tick,
            seq=seq,
            score=score,
            accounts=self._accounts.result(),
            jobs=self._jobs.result(),
            cost=cost,
            failures=self._review.overview(),
        )
        sample = Sample(
            tick=tick,
            seq=seq,
            score=score.score,
            stage=score.stage,
            gdp=score.gdp.total,
            alive=score.alive,
            cost_usd=cost.total.cost_usd,
        )
        self.stages = score.stages
        return Closing(sample, books.model_dump_json())
