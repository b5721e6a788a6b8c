"""Intervals and tests for a mean over seeds, of a figure that moves in jumps.

A plain t interval fails here: five seeds often all reach the same stage, and then it is a few points wide although one
seed in three may not. So its half-width is added, in squares, to the part of a jump that may have gone unseen.
"""

import bisect
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from colony.bench.leaderboard.result import Estimate
from colony.bench.leaderboard.student import beyond, critical, least_t

ALPHA = 0.05
MOST_SEEDS = 1000
_POWER = statistics.NormalDist().inv_cdf(0.8)
_LEAST_P = 1e-12
_RATE_STEPS = 1_000_000


@dataclass(frozen=True)
class Jumps:
    """How far from the mean an unseen kind of seed is taken to lie: by `size`, and perhaps down `to_zero`."""

    size: float
    to_zero: bool = False

    def fall(self, values: Sequence[float]) -> float:
        return max(self.size, statistics.fmean(values)) if self.to_zero else self.size


@dataclass(frozen=True)
class SeedSample:
    """`spread` is the standard deviation between seeds. An unseen one may `fall` or `rise` so far from the mean."""

    mean: float
    spread: float
    seeds: int
    fall: float
    rise: float

    @classmethod
    def of(cls, values: Sequence[float], jumps: Jumps) -> Self:
        return cls(statistics.fmean(values), spread_of(values), len(values), jumps.fall(values), jumps.size)

    @classmethod
    def between(cls, first: Sequence[float], second: Sequence[float], jumps: Jumps) -> Self:
        """Of the differences, seed by seed. A fall of one and a rise of the other add in squares."""
        gaps = [ours - theirs for ours, theirs in zip(first, second, strict=True)]
        fall, rise = (math.hypot(jumps.fall(side), jumps.size) for side in (first, second))
        return cls(statistics.fmean(gaps), spread_of(gaps), len(gaps), fall, rise)

    def estimate(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        if self.seeds < 2:
            return Estimate(mean=round(self.mean, 4), low=None, high=None)
        t = critical(ALPHA, self.seeds - 1)
        low, high = self.mean - self._reach(t, ALPHA, self.fall), self.mean + self._reach(t, ALPHA, self.rise)
        return Estimate(mean=round(self.mean, 4), low=round(max(least, low), 4), high=round(min(most, high), 4))

    def plain(self) -> Estimate:
        """Student's t interval, which allows for nothing unseen."""
        return replace(self, fall=0, rise=0).estimate()

    def p_value(self) -> float:
        """Of a true mean of 0: the level at which the interval just touches it."""
        if self.seeds < 2:
            return 1.0
        freedom = self.seeds - 1
        touching = least_t(lambda t: self._reach(t, beyond(t, freedom), self._towards_zero) >= abs(self.mean))
        return max(_LEAST_P, beyond(touching, freedom))

    def seeds_needed(self, alpha: float) -> int | None:
        """For four chances in five of a p below `alpha`, were this mean and spread true. None past `MOST_SEEDS`."""

        def enough(seeds: int) -> bool:
            error = self.spread / math.sqrt(seeds)
            gap, unseen = abs(self.mean) - _POWER * error, self._towards_zero * _unseen(seeds, alpha)
            return gap > unseen and (not error or beyond(math.sqrt(gap**2 - unseen**2) / error, seeds - 1) <= alpha)

        counts = [count for count in (*range(100), *range(100, MOST_SEEDS + 1, 10)) if count > self.seeds]
        found = bisect.bisect_left(counts, True, key=enough)
        return counts[found] if found < len(counts) else None

    @property
    def _towards_zero(self) -> float:
        return self.fall if self.mean > 0 else self.rise

    def _reach(self, t: float, alpha: float, jump: float) -> float:
        return math.hypot(t * self.spread / math.sqrt(self.seeds), jump * _unseen(self.seeds, alpha))


def spread_of(values: Sequence[float]) -> float:
    """The sample's standard deviation, and 0 for one value."""
    mean = statistics.fmean(values)
    return math.sqrt(math.fsum((value - mean) ** 2 for value in values) / max(1, len(values) - 1))


def _unseen(seeds: int, alpha: float) -> float:
    """How common an outcome may be that none of the seeds had: the Clopper-Pearson bound for a count of 0."""
    return 1 - math.pow(alpha / 2, 1 / seeds)


def success_rate(shares: Sequence[float]) -> Estimate:
    """The Clopper-Pearson interval over seeds. Where repeats leave a part of a success, each end rounds it outwards."""
    seeds, successes = len(shares), round(math.fsum(shares), 6)
    mean = round(successes / seeds, 4)
    if seeds < 2:
        return Estimate(mean=mean, low=None, high=None)
    low, high = _least_rate(math.floor(successes), seeds), 1 - _least_rate(math.floor(seeds - successes), seeds)
    return Estimate(mean=mean, low=round(low, 4), high=round(high, 4))


def _least_rate(successes: int, seeds: int) -> float:
    """Below this rate, so many successes would be too unlikely."""
    ways = [(count, math.comb(seeds, count)) for count in range(successes, seeds + 1)]

    def likely(step: int) -> bool:
        rate = step / _RATE_STEPS
        return sum(n * rate**count * (1 - rate) ** (seeds - count) for count, n in ways) >= ALPHA / 2

    return bisect.bisect_left(range(_RATE_STEPS), True, key=likely) / _RATE_STEPS


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false finding among them all is at most the level that they are held to."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for before, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[index] = min(1.0, max(highest, (len(p_values) - before) * p_values[index]))
    return adjusted
