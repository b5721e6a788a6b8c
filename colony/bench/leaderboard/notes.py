"""What a reader must know before trusting a ranking."""

from collections.abc import Iterator, Mapping, Sequence

from colony.analysis.score.result import RULES_VERSION
from colony.bench.leaderboard.record import RunRecord
from colony.bench.leaderboard.result import Standing
from colony.bench.leaderboard.validity import why_left_out
from colony.bench.leaderboard.words import name, plural, points


def on_the_scenario(runs: Sequence[RunRecord], hashes: int, staged: bool) -> Iterator[str]:
    if hashes > 1:
        yield f"This scenario was run under {hashes} hashes of its rules, prompts and tools. Each is ranked apart."
    earlier = [run.figures.played_rules for run in runs if run.figures and run.figures.played_rules != RULES_VERSION]
    for version in sorted(set(earlier)):
        yield (
            f"Rescored by rules {RULES_VERSION}: {plural(earlier.count(version), 'run')} played under rules {version}. "
            "The scores of that time are the `recorded_score` column of runs.csv."
        )
    if not staged:
        yield "These runs end before the first night, so no stage can be met: the scores are the pillars alone."
    checks = (check for run in runs if run.figures for check in run.figures.verdict.checks)
    if any(check.key == "aid_offered" and check.count for check in checks):
        yield "Outside aid was on offer, to every contestant alike."


def on_the_contestants(standings: Sequence[Standing], runs: Mapping[str, Sequence[RunRecord]]) -> Iterator[str]:
    ranked = [each for each in standings if each.rank]
    if ranked and not any(each.control for each in ranked):
        yield "The control has no ranked run, so there are no differences from it."
    if len({frozenset(one.seed for one in each.scores) for each in ranked}) > 1:
        yield "The ranks compare means over different seeds. Where they disagree with a pair's finding, trust the pair."
    if any(len(each.scores) == 1 for each in ranked):
        yield "One seed gives no interval, however often it is repeated."
    efforts = {
        each.contestant: sorted(
            {effort for run in runs[each.contestant] if run.figures for effort in run.figures.reasoning}
        )
        for each in ranked
    }
    if len({effort for used in efforts.values() for effort in used}) > 1:
        told = "; ".join(f"{name(who)}: {', '.join(map(name, used))}" for who, used in efforts.items() if used)
        yield f"The models were not asked to reason alike ({told})."
    for each in standings:
        who = name(each.contestant)
        if each.rank is None:
            yield f"{who} has no rank: {'its one run was' if each.runs == 1 else 'all its runs were'} left out."
        elif each.left_out:
            yield (
                f"{who} had {each.left_out} of {each.runs} runs left out. With all runs counted as they stood, "
                f"it would score {points(each.score_of_all)} and rank {each.rank_of_all}."
            )
        kept = [run.figures for run in runs[each.contestant] if run.figures and not why_left_out(run)]
        if idle := sum(figures.verdict.kind == "confounded" for figures in kept):
            yield f"{who} missed many decisions in {plural(idle, 'run')}. Ranked all the same: the misses are its own."
