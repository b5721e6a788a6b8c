"""The two CSV files. An empty cell is unknown or unmeasured."""

import csv
import io
from collections.abc import Iterable, Iterator

from colony.bench.leaderboard.result import Leaderboard, Row
from primitives.base.words import printable

_ESTIMATES = ("score", "stage", "difference")
_FURTHER = ("plain_difference", "level", "level_difference", "plain_level_difference", "success")
_RUNNING = (
    "score_of_all", "rank_of_all", "cost_per_run_usd", "lost_usd", "latency_median_seconds", "latency_p95_seconds",
    "fallback_share", "missed_share", "engine_fault_share",
)  # fmt: skip
_COLUMNS = (
    "scenario", "hash", "rank", "contestant", "control", "seeds", "runs", "left_out",
    *(figure + part for figure in (*_ESTIMATES, "alive") for part in ("", "_low", "_high")),
    "paired_seeds", *_RUNNING, "spent_usd", "spent_at_least_usd",
    *(figure + part for figure in _FURTHER for part in ("", "_low", "_high")),
)  # fmt: skip


def standings_csv(board: Leaderboard) -> str:
    return _sheet(_COLUMNS, _standings(board))


def runs_csv(board: Leaderboard) -> str:
    return _sheet(Row.model_fields, (run.model_dump() for run in board.runs))


def _standings(board: Leaderboard) -> Iterator[dict[str, object]]:
    for ranking in board.rankings:
        for each in ranking.standings:
            row = each.model_dump(include={"rank", "contestant", "control", "runs", "left_out", *_RUNNING})
            row |= {"scenario": ranking.scenario, "hash": ranking.hash}
            row |= {"seeds": len(each.scores), "paired_seeds": len(each.differences)}
            row |= {"spent_usd": each.spent.usd if each.spent.complete else None, "spent_at_least_usd": each.spent.usd}
            estimates = {figure: getattr(each, figure) for figure in (*_ESTIMATES, *_FURTHER)}
            for figure, estimate in (estimates | {"alive": each.survival and each.survival[-1].alive}).items():
                if estimate:
                    row |= {figure: estimate.mean, f"{figure}_low": estimate.low, f"{figure}_high": estimate.high}
            yield row


def _sheet(columns: Iterable[str], rows: Iterable[dict[str, object]]) -> str:
    out = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a cell, and perhaps a formula, inside a name.
    writer = csv.DictWriter(out, list(columns), quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
