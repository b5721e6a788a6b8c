"""Kaplan-Meier curves. One creeper can kill half a colony, so the error comes from the seeds, not the residents."""

import math
from collections import defaultdict

from colony.bench.leaderboard.inference import SeedSample, spread_of
from colony.bench.leaderboard.result import SurvivalStep
from colony.bench.leaderboard.seeds import Seeds

_NOBODY = 1e-9


def survival(seeds: Seeds) -> list[SurvivalStep]:
    """A step at the start, at each death and at the end of the longest watch. Every seed weighs the same."""
    leaving: defaultdict[float, list[tuple[int, float, bool]]] = defaultdict(list)
    at_risk = dict.fromkeys(seeds, 0.0)
    for seed, runs in seeds.items():
        for weight, figures in runs:
            for life in (lives := figures.lives if figures else []):
                leaving[life.days].append((seed, weight / len(lives), life.died))
                at_risk[seed] += weight / len(lives)
    if not leaving:
        return []
    alive, without, last = 1.0, dict.fromkeys(seeds, 1.0), max(leaving)
    steps = [_step(0, alive, without)]
    for days, lives_ended in sorted(leaving.items()):
        dead: defaultdict[int, float] = defaultdict(float)
        for seed, weight, died in lives_ended:
            dead[seed] += weight * died
        if all_dead := sum(dead.values()):
            all_at_risk = sum(at_risk.values())
            alive *= _spared(all_dead, all_at_risk)
            for seed in seeds:
                without[seed] *= _spared(all_dead - dead[seed], all_at_risk - at_risk[seed])
        if all_dead or days == last:
            steps.append(_step(days, alive, without))
        for seed, weight, _ in lives_ended:
            at_risk[seed] -= weight
    return steps


def _spared(dead: float, at_risk: float) -> float:
    return max(0.0, 1 - dead / at_risk) if at_risk > _NOBODY else 1.0


def _step(days: float, alive: float, without: dict[int, float]) -> SurvivalStep:
    """The jackknife: the spread of the curves `without` one seed each. An unseen seed may lose a whole colony."""
    count = len(without)
    spread = spread_of(list(without.values())) * (count - 1)
    return SurvivalStep(days=days, alive=SeedSample(alive, spread, count, fall=1, rise=1).estimate(0, 1))


def alive_at(steps: list[SurvivalStep], days: float) -> float:
    """Not a number once nobody is watched any longer, unless all are dead."""
    if days > steps[-1].days and steps[-1].alive.mean:
        return math.nan
    return next(step.alive.mean for step in reversed(steps) if step.days <= days)
