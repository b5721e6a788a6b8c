"""Folds a ledger, and closes the books now and then on the way, so that the slider can stop anywhere."""

from bisect import bisect_right
from collections.abc import Callable, Collection
from itertools import compress
from typing import NamedTuple

from colony.accounts import books as accounts
from colony.dashboard import scoring
from colony.dashboard.chart import Chart
from colony.dashboard.cost import Bill
from colony.dashboard.index import Index, Places, read_batches
from colony.dashboard.jobs import Jobs
from colony.dashboard.models import Books, Sample
from colony.ledger.events import Event
from colony.score.result import Score
from colony.score.scorer import Scorer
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
        self._step = _FINEST_TICKS
        self._kept: list[Closing] = []
        self.chart, self._jobs, self._bill = Chart(), Jobs(), Bill()
        self._accounts, self._review = accounts.Books(), overview.Review()
        self._scoring = scoring.scoring_of(index.path)
        self._readers: list[tuple[frozenset[str], Callable[[Event], None]]] = [
            (accounts.KINDS, self._accounts.add),
            (overview.KINDS, self._review.add),
            (Chart.KINDS, self.chart.add),
            (Jobs.KINDS, self._jobs.add),
            (Bill.KINDS, self._bill.add),
        ]
        self._wanted = {kind for kinds, _ in self._readers for kind in kinds}
        self._latest = self._close(0, -1, Scorer().result())

    def catch_up(self) -> None:
        index = self._index
        if self._next > index.last_seq:
            return
        ticks = self._ticks_due(index.tick_of(index.last_seq))
        ends = [index.seq_at(tick) for tick in ticks]
        spans = list(zip([self._next, *(end + 1 for end in ends)], ends, strict=False))
        scores = self._scoring.after([self._places(scoring.KINDS, *span) for span in spans])
        for tick, (first, last) in zip(ticks, spans, strict=True):
            self._fold(self._places(self._wanted, first, last))
            self._kept.append(self._close(tick, last, next(scores)))
        self._latest, self._next = self._kept.pop(), index.last_seq + 1

    def _ticks_due(self, last_tick: int) -> list[int]:
        """They end with `last_tick`, whose closing stands only until there is more."""
        while last_tick // self._step >= MOST_CLOSINGS:
            self._step *= 2
            self._kept = [closing for closing in self._kept if closing.sample.tick % self._step == 0]
        first = -(-self._latest.sample.tick // self._step) * self._step
        return [*range(first, last_tick, self._step), last_tick]

    @property
    def all(self) -> list[Closing]:
        return [*self._kept, self._latest]

    def at(self, tick: int) -> Closing:
        closings = self.all
        return closings[max(0, bisect_right(closings, tick, key=lambda closing: closing.sample.tick) - 1)]

    def _places(self, kinds: Collection[str], first: int, last: int) -> Places:
        return self._index.places(self._index.find(kinds, since=first, until=last))

    def _fold(self, places: Places) -> None:
        for batch in read_batches(self._index.path, places):
            present = [event.kind for event in batch]
            for kinds, add in self._readers:
                for event in compress(batch, map(kinds.__contains__, present)):
                    add(event)

    def _close(self, tick: int, seq: int, score: Score) -> Closing:
        cost = self._bill.result()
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
