"""From the records of runs to a leaderboard."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from colony.analysis.score.scorer import STAGE
from colony.bench.leaderboard import notes, running
from colony.bench.leaderboard.inference import Jumps, SeedSample, success_rate
from colony.bench.leaderboard.pairs import pairs
from colony.bench.leaderboard.record import CONTROL, Figures, RunRecord
from colony.bench.leaderboard.result import Leaderboard, Ranking, SeedValue, Standing
from colony.bench.leaderboard.seeds import by_seed, differences, means, paired
from colony.bench.leaderboard.survival import survival
from colony.bench.leaderboard.validity import why_left_out

TOP_STAGE = 7
# A colony that loses its first night stays at stage 0, whatever it does later.
STAGED = Jumps(STAGE, to_zero=True)
# Where no stage is in reach, the score's largest step is what the pillars give for a first tool.
UNSTAGED = Jumps(20)
# Stage plus progress moves by criteria, and a stage has about four.
LEVELLED = Jumps(1 / 4)


def rank(records: Iterable[RunRecord]) -> Leaderboard:
    """One ranking for each scenario and hash. The order of the records does not matter."""
    runs = sorted(records, key=lambda run: (run.scenario, run.hash, run.contestant, run.seed, run.rotation, run.repeat))
    groups: defaultdict[tuple[str, str], list[RunRecord]] = defaultdict(list)
    for run in runs:
        groups[run.scenario, run.hash].append(run)
    hashes = Counter(scenario for scenario, _ in groups)
    return Leaderboard(
        rankings=[_ranking(group, hashes[scenario]) for (scenario, _), group in groups.items()],
        runs=[running.row(run, why_left_out(run)) for run in runs],
        spent=running.spend(runs),
        lost_usd=round(sum(run.lost_usd for run in runs), 6),
    )


def _ranking(runs: Sequence[RunRecord], hashes: int) -> Ranking:
    entered: defaultdict[str, list[RunRecord]] = defaultdict(list)
    for run in runs:
        entered[run.contestant].append(run)
    played = [run.figures for run in runs if run.figures]
    staged = not played or any(figures.dawn_in_reach for figures in played)
    jumps = STAGED if staged else UNSTAGED
    control = [run for run in entered.get(CONTROL, []) if not why_left_out(run)]
    standings = [_standing(own, control, jumps) for own in entered.values()]
    for each in standings:
        each.rank_of_all = 1 + sum(other.score_of_all > each.score_of_all for other in standings)
        if each.score:
            each.rank = 1 + sum(other.score.mean > each.score.mean for other in standings if other.score)
    standings.sort(key=lambda each: (each.rank is None, each.rank, each.left_out))
    return Ranking(
        scenario=runs[0].scenario,
        hash=runs[0].hash,
        standings=standings,
        pairs=pairs({each.contestant: each.scores for each in standings}, jumps),
        level_pairs=pairs({each.contestant: each.levels for each in standings}, LEVELLED),
        notes=[*notes.on_the_scenario(runs, hashes, staged), *notes.on_the_contestants(standings, entered)],
    )


def _scores(runs: Sequence[RunRecord]) -> dict[int, float]:
    return means(by_seed(runs), lambda figures: figures.score)


def _level(figures: Figures) -> float:
    return min(figures.stage + figures.progress, TOP_STAGE)


def _standing(runs: Sequence[RunRecord], control: Sequence[RunRecord], jumps: Jumps) -> Standing:
    name = runs[0].contestant
    ranked, left_out = [run for run in runs if not why_left_out(run)], [run for run in runs if why_left_out(run)]
    seeds, scores = by_seed(ranked), _scores(ranked)
    stages, costs = means(seeds, lambda figures: figures.stage), means(seeds, lambda figures: figures.cost_usd)
    stage_jumps = Jumps(jumps.size // STAGE, jumps.to_zero)
    control = [] if name == CONTROL else control
    lead, levels = paired(scores, _scores(control), jumps), means(seeds, _level)
    level_lead = paired(levels, means(by_seed(control), _level), LEVELLED)
    has_goal = any(run.figures and run.figures.goal_met is not None for run in ranked)
    played = [run.figures for run in runs if run.figures]
    return Standing(
        contestant=name,
        control=name == CONTROL,
        runs=len(runs),
        left_out=len(left_out),
        scores=_listed(scores),
        score=SeedSample.of(list(scores.values()), jumps).estimate(least=0) if ranked else None,
        stage=SeedSample.of(list(stages.values()), stage_jumps).estimate(0, TOP_STAGE) if ranked else None,
        differences=_listed(differences(scores, _scores(control))),
        difference=lead.estimate() if lead else None,
        plain_difference=lead.plain() if lead else None,
        levels=_listed(levels),
        level=SeedSample.of(list(levels.values()), LEVELLED).estimate(0, TOP_STAGE) if ranked else None,
        level_difference=level_lead.estimate() if level_lead else None,
        plain_level_difference=level_lead.plain() if level_lead else None,
        success=success_rate(list(means(seeds, lambda run: bool(run.goal_met)).values())) if has_goal else None,
        survival=survival(seeds),
        cost_per_run_usd=round(fmean(costs.values()), 6) if ranked and all(map(running.priced, ranked)) else None,
        score_of_all=round(fmean(_scores(runs).values()), 4),
        spent=running.spend(runs),
        spent_on_left_out=running.spend(left_out),
        lost_usd=round(sum(run.lost_usd for run in runs), 6),
        latency_median_seconds=running.latency(played, 50),
        latency_p95_seconds=running.latency(played, 95),
        fallback_share=running.decision_share(played, "fallback"),
        missed_share=running.decision_share(played, "waiting"),
        engine_fault_share=running.share(sum(run.engine_faults for run in played), sum(run.actions for run in played)),
    )


def _listed(values: dict[int, float]) -> list[SeedValue]:
    return [SeedValue(seed=seed, value=round(value, 4)) for seed, value in values.items()]
