"""Whether two contestants can be told apart, on the seeds that both have."""

import itertools
from collections.abc import Mapping, Sequence

from colony.bench.leaderboard.inference import ALPHA, Jumps, holm
from colony.bench.leaderboard.result import Pair, SeedValue
from colony.bench.leaderboard.seeds import differences, paired


def pairs(values: Mapping[str, Sequence[SeedValue]], jumps: Jumps) -> list[Pair]:
    scores = {contestant: {one.seed: one.value for one in own} for contestant, own in values.items() if own}
    found = []
    for first, second in itertools.combinations(scores, 2):
        gaps = list(differences(scores[first], scores[second]).values())
        if sum(gaps) < 0:
            first, second, gaps = second, first, [0 - gap for gap in gaps]
        found.append((first, second, gaps, paired(scores[first], scores[second], jumps)))
    adjusted = holm([sample.p_value() if sample else 1 for *_, sample in found])
    return [
        Pair(
            first=first,
            second=second,
            seeds=len(gaps),
            wins=sum(gap > 0 for gap in gaps),
            difference=sample.estimate() if sample else None,
            plain_difference=sample.plain() if sample else None,
            p=float(f"{p:.3g}"),
            apart=p <= ALPHA,
            # Planned at Holm's strictest level, since it is not known how the other pairs will fall.
            seeds_needed=sample.seeds_needed(ALPHA / len(found)) if sample and p > ALPHA else None,
        )
        for (first, second, gaps, sample), p in zip(found, adjusted, strict=True)
    ]
