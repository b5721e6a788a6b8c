"""Whether the leaderboard's intervals and findings keep their word, on made-up scores whose truth is known.

python -m benchmarks.intervals
"""

import random

from colony.analysis.score.scorer import STAGE
from colony.bench.leaderboard.inference import ALPHA, Jumps, SeedSample
from colony.bench.leaderboard.ranking import LEVELLED, STAGED, UNSTAGED

TRIALS = 2000
SEEDS = (2, 3, 5, 10, 30)
# The chance of each stage, from 0 up.
STAGES = {
    "No stage in reach": (1,),
    "Stage 2, but 1 on a tenth of seeds": (0, 0.1, 0.9),
    "Stage 2, but 1 on three tenths": (0, 0.3, 0.7),
    "Stages 0 to 3 evenly": (0.25, 0.25, 0.25, 0.25),
    "Stage 3, but 0 on a fifth": (0.2, 0, 0, 0.8),
}


def scores(dice, chances, seeds, lead=0):
    """Pillars add 150 on average, skewed to the low side as on a barren spawn."""
    stages = dice.choices(range(len(chances)), chances, k=seeds)
    return [stage * STAGE + 210 - dice.gammavariate(4, 15) + lead for stage in stages]


def jumps_of(chances):
    return STAGED if len(chances) > 1 else UNSTAGED


def coverage(chances, seeds, trials=TRIALS, jumps=None):
    """The share of intervals that hold the true mean. With `Jumps(0)` they are plain t intervals."""
    dice, truth = random.Random(1), 150 + STAGE * sum(stage * chance for stage, chance in enumerate(chances))
    jumps = jumps or jumps_of(chances)
    found = (SeedSample.of(scores(dice, chances, seeds), jumps).estimate(least=0) for _ in range(trials))
    return sum(each.low <= truth <= each.high for each in found) / trials


def told_apart(chances, seeds, lead=0, trials=TRIALS, rival=None):
    """The share of pairs found to differ, where one truly leads by so much. A `rival` has chances of its own."""
    dice, found = random.Random(2), 0
    for _ in range(trials):
        ours, theirs = scores(dice, chances, seeds, lead), scores(dice, rival or chances, seeds)
        found += SeedSample.between(ours, theirs, jumps_of(chances)).p_value() <= ALPHA
    return found / trials


def levels(dice, chances, seeds, lead=0):
    """Stage plus progress, where each of the next stage's four criteria but the last is met two times in three."""
    stages = dice.choices(range(len(chances)), chances, k=seeds)
    return [stage + sum(dice.random() < 2 / 3 for _ in range(3)) / 4 + lead for stage in stages]


def level_coverage(chances, seeds, trials=TRIALS):
    dice, truth = random.Random(3), 0.5 + sum(stage * chance for stage, chance in enumerate(chances))
    found = (SeedSample.of(levels(dice, chances, seeds), LEVELLED).estimate() for _ in range(trials))
    return sum(each.low <= truth <= each.high for each in found) / trials


def levels_told_apart(chances, seeds, lead=0, trials=TRIALS):
    dice = random.Random(4)
    pairs = ((levels(dice, chances, seeds, lead), levels(dice, chances, seeds)) for _ in range(trials))
    return sum(SeedSample.between(*pair, LEVELLED).p_value() <= ALPHA for pair in pairs) / trials


def main():
    measures = {
        "Coverage": coverage,
        "Coverage of a plain t interval": lambda chances, seeds: coverage(chances, seeds, jumps=Jumps(0)),
        "Equals told apart": told_apart,
        "A lead of a stage (or 100 points) found": lambda chances, seeds: told_apart(
            chances, seeds, STAGE if len(chances) > 1 else 100
        ),
        "Stage + progress: coverage": level_coverage,
        "Stage + progress: equals told apart": levels_told_apart,
        "Stage + progress: half a stage found": lambda chances, seeds: levels_told_apart(chances, seeds, 0.5),
    }
    for title, measure in measures.items():
        print(f"\n{title:<40}", *(f"{seeds:>6}" for seeds in SEEDS), "seeds")
        for name, chances in STAGES.items():
            print(f"  {name:<38}", *(f"{measure(chances, seeds):6.1%}" for seeds in SEEDS))


if __name__ == "__main__":
    main()
