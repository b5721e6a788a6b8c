"""The seed is the unit. Its repeats and rotations share a world, so together they count as one observation."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from colony.bench.leaderboard.inference import Jumps, SeedSample
from colony.bench.leaderboard.record import Figures, RunRecord

Seeds = dict[int, list[tuple[float, Figures | None]]]
"""Each seed's runs, with weights that add up to 1."""


def by_seed(runs: Sequence[RunRecord]) -> Seeds:
    """Each rotation of a seed weighs the same, however many of its repeats there are."""
    repeats = Counter((run.seed, run.rotation) for run in runs)
    rotations = Counter(seed for seed, _ in repeats)
    seeds: Seeds = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.seed, run.rotation, run.repeat)):
        seeds[run.seed].append((1 / rotations[run.seed] / repeats[run.seed, run.rotation], run.figures))
    return dict(seeds)


def means(seeds: Seeds, figure: Callable[[Figures], float]) -> dict[int, float]:
    """A run without a ledger counts as 0."""
    return {
        seed: round(sum(weight * figure(figures) for weight, figures in runs if figures), 9)
        for seed, runs in seeds.items()
    }


def differences(first: dict[int, float], second: dict[int, float]) -> dict[int, float]:
    return {seed: round(value - second[seed], 9) for seed, value in first.items() if seed in second}


def paired(first: dict[int, float], second: dict[int, float], jumps: Jumps) -> SeedSample | None:
    shared = [seed for seed in first if seed in second]
    return (
        SeedSample.between([first[seed] for seed in shared], [second[seed] for seed in shared], jumps)
        if shared
        else None
    )
