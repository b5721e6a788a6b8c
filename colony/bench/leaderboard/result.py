"""What a leaderboard says. This is also its JSON. Null is unknown or unmeasured, never 0."""

from pydantic import BaseModel

FORMAT_VERSION = 1


class Estimate(BaseModel):
    """A mean over seeds, and its 95% interval. One seed gives none."""

    mean: float
    low: float | None
    high: float | None


class SeedValue(BaseModel):
    seed: int
    value: float


class SurvivalStep(BaseModel):
    """The share of residents who are `alive` from `days` on."""

    days: float
    alive: Estimate


class Spend(BaseModel):
    """`usd` is what is known to have been spent. Unless that is `complete`, it is only a lower bound."""

    usd: float
    complete: bool


class Standing(BaseModel):
    """One contestant's, in one scenario. It has no `rank` if all its `runs` were left out.

    The figures down to `cost_per_run_usd` are of the ranked runs. The rest are of all runs, so that leaving one out
    hides neither its cost nor its faults. `score_of_all` and `rank_of_all` count each run left out at the score that
    it had reached, or 0. `lost_usd` is the most that earlier, aborted tries may have cost.

    A `level` is the stage plus the progress towards the next. Each `difference` is from the control, and a `plain` one
    has the paired t interval in place of the widened one. `success` is the share of runs that met the scenario's goal.
    """

    contestant: str
    control: bool
    rank: int | None = None
    runs: int
    left_out: int
    scores: list[SeedValue]
    score: Estimate | None
    stage: Estimate | None
    differences: list[SeedValue]
    difference: Estimate | None
    plain_difference: Estimate | None
    levels: list[SeedValue]
    level: Estimate | None
    level_difference: Estimate | None
    plain_level_difference: Estimate | None
    success: Estimate | None
    survival: list[SurvivalStep]
    cost_per_run_usd: float | None
    score_of_all: float
    rank_of_all: int | None = None
    spent: Spend
    spent_on_left_out: Spend
    lost_usd: float
    latency_median_seconds: float | None
    latency_p95_seconds: float | None
    fallback_share: float | None
    missed_share: float | None
    engine_fault_share: float | None


class Pair(BaseModel):
    """On the `seeds` that both have, `first` leads by `difference`, and scored more on `wins` of them.

    `p` is adjusted for all the scenario's pairs. `seeds_needed`, in all, is null if they are `apart` already, share no
    seed, or would need more than 1,000. `plain_difference` has the paired t interval.
    """

    first: str
    second: str
    seeds: int
    wins: int
    difference: Estimate | None
    plain_difference: Estimate | None
    p: float
    apart: bool
    seeds_needed: int | None


class Ranking(BaseModel):
    """Of one scenario under one hash."""

    scenario: str
    hash: str
    standings: list[Standing]
    pairs: list[Pair]
    level_pairs: list[Pair]
    """The same comparisons by stage plus progress, where `pairs` go by score."""
    notes: list[str]


class Row(BaseModel):
    """One run. `left_out` is the reason, if it was. A run played under earlier rules has the `recorded_score` too."""

    scenario: str
    hash: str
    contestant: str
    seed: int
    repeat: int
    rotation: int
    left_out: str | None
    verdict: str | None = None
    ended: str | None = None
    score: float | None = None
    stage: int | None = None
    residents: int | None = None
    deaths: int | None = None
    cost_usd: float | None = None
    tokens: int | None = None
    latency_median_seconds: float | None = None
    latency_p95_seconds: float | None = None
    decisions: int | None = None
    fallbacks: int | None = None
    missed: int | None = None
    actions: int | None = None
    engine_faults: int | None = None
    folder: str
    progress: float | None = None
    goal_met: bool | None = None
    played_rules: int | None = None
    recorded_score: float | None = None


class Leaderboard(BaseModel):
    format_version: int = FORMAT_VERSION
    rankings: list[Ranking]
    runs: list[Row]
    spent: Spend
    lost_usd: float
