"""Folds a ledger, and closes the books now and then on the way, so that the slider can stop anywhere."""

from bisect import bisect_right
from collections.abc import Collection
from typing import NamedTuple

from colony.analysis.score import scorer
from colony.analysis.score.recorded import recorded_in
from colony.analysis.team_scores import TeamScores
from colony.dashboard import second_process
from colony.dashboard.chart import Chart
from colony.dashboard.cost import ModelCosts
from colony.dashboard.index import NEW_DAY, Index, Places, read_at
from colony.dashboard.models import Books, Sample
from colony.dashboard.readers import Readers

MOST_CLOSINGS = 160
_FINEST_TICKS = 100


class Checkpoint(NamedTuple):
    """`books` is JSON, which nothing that is folded later can change."""

    sample: Sample
    books: str


class Checkpoints:
    """They are evenly spaced in ticks. As the run grows, every other one is dropped."""

    def __init__(self, index: Index) -> None:
        self._index, self._next = index, 0
        self._step = _FINEST_TICKS
        self._kept: list[Checkpoint] = []
        self._annex = second_process.annex_of(index.path)
        self.chart, self._scorer, self._bill = Chart(), scorer.Scorer(), ModelCosts()
        self._scorer.recorded = recorded_in(index.path.parent)
        self._teams = TeamScores()
        self._readers = Readers(
            (TeamScores.KINDS, self._teams.add),
            (scorer.KINDS, self._scorer.add),
            (Chart.KINDS, self.chart.add),
            (ModelCosts.KINDS, self._bill.add),
        )
        # Most lines are positions, and of those the score needs only the news of a dawn.
        self._wanted = self._readers.kinds - {"position"} | {NEW_DAY}
        self._latest = self._close(0, -1, second_process.SideFolds(index.path).findings())

    def catch_up(self) -> None:
        index = self._index
        if self._next > index.last_seq:
            return
        ticks = self._ticks_due(index.tick_of(index.last_seq))
        ends = [index.seq_at(tick) for tick in ticks]
        spans = list(zip([self._next, *(end + 1 for end in ends)], ends, strict=False))
        findings = self._annex.after([self._places(second_process.KINDS, *span) for span in spans])
        for tick, (first, last) in zip(ticks, spans, strict=True):
            self._readers.feed(read_at(index.path, self._places(self._wanted, first, last)))
            self._kept.append(self._close(tick, last, next(findings)))
        self._latest, self._next = self._kept.pop(), index.last_seq + 1

    def _ticks_due(self, last_tick: int) -> list[int]:
        """They end with `last_tick`, whose checkpoint stands only until there is more."""
        while last_tick // self._step >= MOST_CLOSINGS:
            self._step *= 2
            self._kept = [checkpoint for checkpoint in self._kept if checkpoint.sample.tick % self._step == 0]
        first = -(-self._latest.sample.tick // self._step) * self._step
        return [*range(first, last_tick, self._step), last_tick]

    @property
    def all(self) -> list[Checkpoint]:
        return [*self._kept, self._latest]

    def at(self, tick: int) -> Checkpoint:
        checkpoints = self.all
        return checkpoints[max(0, bisect_right(checkpoints, tick, key=lambda checkpoint: checkpoint.sample.tick) - 1)]

    def _places(self, kinds: Collection[str], first: int, last: int) -> Places:
        return self._index.places(self._index.find(kinds, since=first, until=last))

    def _close(self, tick: int, seq: int, findings: second_process.Findings) -> Checkpoint:
        score, cost, (accounts, jobs, failures) = self._scorer.result(), self._bill.result(), findings
        books = Books(tick=tick, seq=seq, score=score, accounts=accounts, jobs=jobs, cost=cost, failures=failures)
        books.contest = self._teams.result()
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
        return Checkpoint(sample, books.model_dump_json())
