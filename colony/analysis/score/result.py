"""What a score says. `events` are the `seq` numbers behind a figure: the first few and the latest."""

from typing import Literal

from pydantic import BaseModel, FiniteFloat

RULES_VERSION = 2
MOST_CITED = 12

Basis = Literal["measured", "proxy"]


class Criterion(BaseModel):
    """Of a stage that was met, as it stood at that moment; otherwise as it stands now.

    `share` is its part in `progress`, from 0 to 1.
    """

    key: str
    label: str
    need: int
    have: int
    met: bool
    share: float
    events: list[int]


class StageResult(BaseModel):
    """`seq`, `tick` and `time` are of the event that met it."""

    number: int
    name: str
    status: Literal["met", "next", "later"]
    criteria: list[Criterion]
    seq: int | None = None
    tick: int | None = None
    time: int | None = None


class Metric(BaseModel):
    """`points` is its part of the pillar, before the pillar's weight."""

    key: str
    label: str
    basis: Basis
    value: float
    unit: str
    points: float
    events: list[int]


class Pillar(BaseModel):
    key: str
    name: str
    weight: float
    points: float
    weighted: float
    metrics: list[Metric]


class Share(BaseModel):
    name: str
    value: int
    events: list[int]


class Gdp(BaseModel):
    """In whole coins. Each breakdown adds up to `total` exactly, and is largest first."""

    total: int
    by_source: list[Share]
    by_resident: list[Share]
    by_item: list[Share]


class Help(BaseModel):
    """`items` is all that changed hands; `value` is the worth, in coins, of the part that counts."""

    giver: str
    receiver: str
    items: dict[str, int]
    value: int
    jobs: int
    events: list[int]


class Profile(BaseModel):
    """`work` is the coins that a resident added by each kind of work. `main` goes by supplies and shelter alone."""

    name: str
    work: dict[str, int]
    main: str | None


class Check(BaseModel):
    """A ground of the verdict. `share` is `count` over `of`, which is 0 if unmeasured and null for a plain count."""

    key: str
    label: str
    count: int
    of: int | None
    share: float | None
    limit: float
    passed: bool
    events: list[int]


class Validity(BaseModel):
    """Whether the score says anything about the model. `reasons` is empty only if it is "informative"."""

    kind: Literal["informative", "assisted", "confounded", "no_model"]
    headline: str
    reasons: list[str]
    checks: list[Check]
    audited: float | None = None
    """The share of the actions in which false successes were sought. Null in a bench record of 0.1.0."""


class Recorded(BaseModel):
    """What a run scored under the rules that it was played under. The figures are null if its summary is gone."""

    rules_version: int
    score: FiniteFloat | None = None
    stage: int | None = None


class Standing(BaseModel):
    """The part of a score that a mind is told. `criteria` are the next stage's, met or not, and cite no events."""

    stage: int
    score: float
    progress: float
    criteria: list[Criterion]


class Score(BaseModel):
    """`score` is `stage` x 1000 plus each pillar's `weighted`. `missing` is what the next stage lacks, in words."""

    rules_version: int = RULES_VERSION
    recorded: Recorded | None = None
    """Only of a run that was played under other rules."""
    score: float
    stage: int
    stage_name: str
    progress: float
    """The share of the next stage that is met, from 0 to 1. It is 1 only at the last stage."""
    founders: int
    alive: int
    missing: list[str]
    stages: list[StageResult]
    pillars: list[Pillar]
    gdp: Gdp
    help: list[Help]
    profiles: list[Profile]
    verdict: Validity
