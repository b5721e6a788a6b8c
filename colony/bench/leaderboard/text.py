"""A leaderboard in the terminal, within 80 columns. Names and reasons stay plain text."""

import math
from collections.abc import Callable, Iterable, Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from colony.bench.leaderboard import words
from colony.bench.leaderboard.result import Estimate, Leaderboard, Ranking, Standing
from colony.bench.leaderboard.survival import alive_at
from primitives.base.words import printable

_BARS = "▁▂▃▄▅▆▇█"
_CURVE = 16


def page(board: Leaderboard) -> Group:
    if not board.rankings:
        return Group(Text("No run has ended, so there is nothing to rank."))
    return Group(*(part for each in board.rankings for part in _ranking(board, each)), Text(words.totals(board)))


def _ranking(board: Leaderboard, ranking: Ranking) -> Iterator[RenderableType]:
    yield Text.assemble((words.name(ranking.scenario), "bold"), (f"  hash {words.name(ranking.hash)}", "dim"))
    yield Text(words.headline(ranking) + "\n")
    yield _scores(ranking)
    yield Text(words.SCORES_KEY + "\n", "dim")
    yield _levels(ranking)
    yield Text(words.LEVELS_KEY + "\n", "dim")
    if any(each.survival for each in ranking.standings):
        yield from (_survival(ranking), Text())
    yield from (_running(ranking), Text())
    shown = words.main_pairs(ranking)
    rest = ". Those next in rank (the HTML has all)" if len(shown) < len(ranking.pairs) else ""
    yield from _list(words.pairs_told(ranking) + rest, map(words.finding, shown))
    yield from _list("Told apart by stage plus progress", words.level_findings(ranking))
    yield from _list("Notes", ranking.notes)
    yield from _list("Left out", words.omissions(words.runs_of(board, ranking)))


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, padding=(0, 1, 0, 0))
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Contestant", overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _who(standing: Standing) -> tuple[Text, Text]:
    return Text(str(standing.rank or words.NOTHING)), Text(words.name(standing.contestant))


def _estimate(estimate: Estimate | None, form: Callable[[float], str]) -> Text:
    return Text.assemble((words.mean(estimate, form), "bold"), "\n", (words.interval(estimate, form), "dim"))


def _lead(each: Standing, widened: Estimate | None, plain: Estimate | None, form: Callable[[float], str]) -> Text:
    if each.control:
        return Text("the control", "dim")
    beside = words.plain_interval(plain, form)
    return _estimate(widened, form).append(beside and f"\n{beside}", "dim")


def _scores(ranking: Ranking) -> Table:
    table = _table("Seeds", "Score", "Stage", "Versus control")
    for each in ranking.standings:
        rank, who = _who(each)
        table.add_row(
            rank,
            who.append(f"\n{words.left_out(each)}", "yellow") if each.left_out else who,
            Text(str(len(each.scores))),
            _estimate(each.score, words.points),
            _estimate(each.stage, words.stage),
            _lead(each, each.difference, each.plain_difference, words.signed),
        )
    return table


def _levels(ranking: Ranking) -> Table:
    has_goal = any(each.success for each in ranking.standings)
    table = _table("Stage + progress", "Versus control", *["Goal met"] * has_goal)
    for each in ranking.standings:
        table.add_row(
            *_who(each),
            _estimate(each.level, words.level),
            _lead(each, each.level_difference, each.plain_level_difference, words.signed_level),
            *[_estimate(each.success, words.percent)] * has_goal,
        )
    return table


def _survival(ranking: Ranking) -> Table:
    watched = [each for each in ranking.standings if each.survival]
    days = max(each.survival[-1].days for each in watched)
    table = _table(f"Alive, {days:.2g} days" if days < 10 else f"Alive, {days:.0f} days", "At the end", "95% interval")
    for each in watched:
        shares = (alive_at(each.survival, days * column / _CURVE) for column in range(_CURVE))
        curve = "".join("·" if math.isnan(share) else _bar(share) for share in shares)
        end = each.survival[-1].alive
        table.add_row(
            *_who(each),
            Text(curve),
            Text(words.percent(end.mean)),
            Text(words.interval(end, words.percent), "dim"),
        )
    return table


def _bar(share: float) -> str:
    return _BARS[math.ceil(share * len(_BARS)) - 1] if share else "_"


def _running(ranking: Ranking) -> Table:
    table = _table(
        "Cost\na run", "Spent\nin all", "Latency\nmedian", "\n95th", "Fall-\nbacks", "Missed", "Engine\nfaults"
    )
    for each in ranking.standings:
        cells = (
            words.cost_per_run(each),
            words.spent(each.spent).replace("at least ", "≥"),
            *map(words.seconds, (each.latency_median_seconds, each.latency_p95_seconds)),
            *map(words.percent, (each.fallback_share, each.missed_share, each.engine_fault_share)),
        )
        table.add_row(*_who(each), *map(Text, cells))
    return table


def _list(title: str, lines: Iterable[str]) -> Iterator[RenderableType]:
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for line in lines:
        table.add_row("-", Text(printable(line)))
    if table.row_count:
        yield from (Text(title, "bold"), table, Text())
