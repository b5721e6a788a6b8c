"""How runs went, apart from their score: cost, latency, and who decided."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from colony.bench.leaderboard.record import CONTROL, Figures, RunRecord
from colony.bench.leaderboard.result import Row, Spend


def spend(runs: Sequence[RunRecord]) -> Spend:
    usd = round(math.fsum(run.figures.cost_usd for run in runs if run.figures), 6)
    return Spend(usd=usd, complete=all(priced(run) and not run.lost_usd for run in runs))


def priced(run: RunRecord) -> bool:
    return not run.figures.unpriced_requests if run.figures else run.contestant == CONTROL


def latency(runs: Iterable[Figures], percent: int) -> float | None:
    """In seconds: the least time within which that many in a hundred requests were answered."""
    counts: Counter[int] = Counter()
    for figures in runs:
        counts.update(figures.latencies_ms)
    wanted, seen = percent * counts.total(), 0
    for milliseconds, count in sorted(counts.items()):
        if (seen := seen + 100 * count) >= wanted:
            return milliseconds / 1000
    return None


def share(part: int, whole: int) -> float | None:
    return round(part / whole, 6) if whole else None


def decision_share(runs: Sequence[Figures], sort: str) -> float | None:
    return share(sum(run.decisions.get(sort, 0) for run in runs), sum(sum(run.decisions.values()) for run in runs))


def row(run: RunRecord, left_out: str | None) -> Row:
    named = run.model_dump(include={"scenario", "hash", "contestant", "seed", "repeat", "rotation", "folder"})
    if (figures := run.figures) is None:
        return Row(**named, left_out=left_out)
    return Row(
        **named,
        left_out=left_out,
        verdict=figures.verdict.kind,
        ended=figures.ended,
        score=figures.score,
        stage=figures.stage,
        residents=len(figures.lives),
        deaths=sum(life.died for life in figures.lives),
        cost_usd=figures.cost_usd if priced(run) else None,
        tokens=figures.tokens,
        latency_median_seconds=latency([figures], 50),
        latency_p95_seconds=latency([figures], 95),
        decisions=sum(figures.decisions.values()),
        fallbacks=figures.decisions.get("fallback", 0),
        missed=figures.decisions.get("waiting", 0),
        actions=figures.actions,
        engine_faults=figures.engine_faults,
        **figures.model_dump(include={"progress", "goal_met", "played_rules", "recorded_score"}),
    )
