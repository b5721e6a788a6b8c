"""Figures and findings as the terminal and the page both put them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from colony.bench.leaderboard.inference import MOST_SEEDS
from colony.bench.leaderboard.result import Estimate, Leaderboard, Pair, Ranking, Row, Spend, Standing
from primitives.base.words import clipped, printable

NOTHING = "-"
SCORES_KEY = (
    "Means over seeds, above their 95% intervals, which are widened for outcomes that no seed showed. "
    '"plain t" marks the paired t interval, which is not widened.'
)
LEVELS_KEY = "Progress is the share of the next stage that was met. These intervals are widened by less than a stage."
_LONGEST_NAME = 80


def name(text: str) -> str:
    """Long names of models often differ only at the end, so the middle is what goes."""
    text, half = printable(text) or "(no name)", _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[: half - 1]}…{text[-half:]}"


def reason(run: Row) -> str:
    return clipped(printable(run.left_out or ""), 400)


def plural(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def points(value: float) -> str:
    return f"{value:z,.0f}" if abs(value) >= 9.95 or not value else f"{value:z.1f}"


def signed(value: float) -> str:
    return f"+{points(value)}" if value >= 0.05 else points(value)


def stage(value: float) -> str:
    return f"{value:.1f}"


def level(value: float) -> str:
    return f"{value:z.2f}"


def signed_level(value: float) -> str:
    return f"{value:+.2f}" if abs(value) >= 0.005 else level(value)


def percent(share: float | None) -> str:
    """Only none is 0%, and only all is 100%."""
    if share is None:
        return NOTHING
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return "unknown"
    if 0 < usd < 0.0001:
        return "<$0.0001"
    return f"${usd:.4f}" if 0 < usd < 0.1 else f"${usd:,.2f}"


def spent(spend: Spend) -> str:
    return dollars(spend.usd) if spend.complete else f"at least {dollars(spend.usd)}" if spend.usd else "unknown"


def cost_per_run(standing: Standing) -> str:
    return dollars(standing.cost_per_run_usd) if standing.rank else NOTHING


def seconds(value: float | None) -> str:
    if value is None:
        return NOTHING
    return f"{value * 1000:.0f} ms" if value < 1 else f"{value:.1f} s" if value < 100 else f"{value:.0f} s"


def mean(estimate: Estimate | None, form: Callable[[float], str]) -> str:
    return form(estimate.mean) if estimate else NOTHING


def interval(estimate: Estimate | None, form: Callable[[float], str]) -> str:
    if estimate is None:
        return ""
    if estimate.low is None or estimate.high is None:
        return "no interval"
    return f"{form(estimate.low)} to {form(estimate.high)}"


def plain_interval(estimate: Estimate | None, form: Callable[[float], str]) -> str:
    return f"plain t {interval(estimate, form)}" if estimate and estimate.low is not None else ""


def left_out(standing: Standing) -> str:
    return f"{standing.left_out} of {plural(standing.runs, 'run')} left out" if standing.left_out else ""


def which(run: Row, runs: Sequence[Row]) -> str:
    """Its repeat and rotation are named only where there are several."""
    parts = [f"seed {run.seed}"]
    parts += [f"repeat {run.repeat}"] * any(other.repeat != run.repeat for other in runs)
    own = (other for other in runs if other.contestant == run.contestant)
    parts += [f"rotation {run.rotation}"] * any(other.rotation != run.rotation for other in own)
    return ", ".join(parts)


def omissions(runs: Sequence[Row]) -> list[str]:
    """A line for each contestant and reason, with its runs."""
    alike: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for run in runs:
        if run.left_out:
            alike[run.contestant, reason(run)].append(which(run, runs))
    return [f"{name(contestant)}, {'; '.join(each)}. {why}" for (contestant, why), each in alike.items()]


def runs_of(board: Leaderboard, ranking: Ranking) -> list[Row]:
    return [run for run in board.runs if (run.scenario, run.hash) == (ranking.scenario, ranking.hash)]


def totals(board: Leaderboard) -> str:
    out = sum(run.left_out is not None for run in board.runs)
    text = f"{plural(len(board.runs), 'run')}, {out or 'none'} left out. Spent: {spent(board.spent)}."
    return (
        f"{text} Earlier, aborted tries may have cost up to {dollars(board.lost_usd)} more." if board.lost_usd else text
    )


def headline(ranking: Ranking) -> str:
    """A goal comes first, since meeting it ends the run and may leave a lower score than missing it."""
    rates = [(each.contestant, each.success.mean) for each in ranking.standings if each.success]
    met = ", ".join(f"{name(who)} {percent(rate)}" for who, rate in sorted(rates, key=lambda each: -each[1]))
    return f"Goal met: {met}. {_by_score(ranking)}" if met else _by_score(ranking)


def _by_score(ranking: Ranking) -> str:
    ranked = [each for each in ranking.standings if each.rank]
    if not ranked:
        return "Every run was left out, so nothing is ranked."
    top = ranked[0].contestant
    if len(ranked) == 1:
        return f"Only {name(top)} is ranked, so there is nothing to compare."
    beaten = {pair.second for pair in ranking.pairs if pair.apart and pair.first == top}
    rivals = [each.contestant for each in ranked[1:] if each.contestant not in beaten]
    caution = f" It had {left_out(ranked[0])}." if ranked[0].left_out else ""
    if not rivals:
        others = name(ranked[1].contestant) if len(ranked) == 2 else "every other contestant"
        return f"{name(top)} is ahead of {others}, by more than chance explains.{caution}"
    if ranked[1].rank == 1:
        return f"{name(top)} and {name(ranked[1].contestant)} share the highest mean score.{caution}"
    if any(pair.apart and pair.second == top for pair in ranking.pairs):
        return f"{name(top)} has the highest mean score, but is behind another on the seeds that both have.{caution}"
    if set(rivals) <= {pair.second for pair in ranking.level_pairs if pair.apart and pair.first == top}:
        return f"{name(top)} has the highest mean score. It is ahead on progress by more than chance explains.{caution}"
    others = " or ".join(map(name, rivals)) if len(rivals) <= 2 else f"{len(rivals)} of the others"
    return f"{name(top)} has the highest mean score, but there are too few runs to tell it from {others}.{caution}"


def finding(pair: Pair) -> str:
    first, second = name(pair.first), name(pair.second)
    if pair.difference is None:
        return f"{first} and {second} cannot be compared: they share no ranked seed."
    gap, record = points(pair.difference.mean), _record(pair)
    if pair.apart:
        return f"{first} is ahead of {second} by {gap} ({record}, {_chance(pair)})."
    opening = f"Too few runs to tell {first} from {second}"
    if not pair.difference.mean:
        return f"{opening}: their means are equal on {plural(pair.seeds, 'seed')}."
    return f"{opening}: a lead of {gap} ({record}) would take {needed(pair)} seeds to confirm."


def level_findings(ranking: Ranking) -> list[str]:
    """For the pairs that stage plus progress tells apart."""
    return [
        f"{name(pair.first)} is ahead of {name(pair.second)} by {level(pair.difference.mean)} stages "
        f"({_record(pair)}, {_chance(pair)})."
        for pair in ranking.level_pairs
        if pair.apart and pair.difference
    ]


def _record(pair: Pair) -> str:
    return f"higher on {pair.wins} of {plural(pair.seeds, 'seed')}"


def _chance(pair: Pair) -> str:
    return "p < 0.001" if pair.p < 0.001 else f"p = {pair.p:.2g}"


def needed(pair: Pair) -> str:
    if pair.seeds_needed is None:
        return f"over {MOST_SEEDS:,}"
    return f"{'at least' if pair.seeds == 1 else 'about'} {pair.seeds_needed:,}"


def main_pairs(ranking: Ranking) -> list[Pair]:
    """All of them while they are few, and otherwise those next to each other in rank."""
    if len(ranking.pairs) <= 6:
        return ranking.pairs
    place = {each.contestant: index for index, each in enumerate(ranking.standings)}
    return [pair for pair in ranking.pairs if abs(place[pair.first] - place[pair.second]) == 1]


def pairs_told(ranking: Ranking) -> str:
    return f"{sum(pair.apart for pair in ranking.pairs)} of {plural(len(ranking.pairs), 'pair')} can be told apart"
