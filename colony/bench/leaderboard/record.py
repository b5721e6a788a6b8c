"""What the leaderboard knows of one run."""

from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from colony.analysis.scenario_progress import ScenarioProgress
from colony.analysis.score.recorded import recorded_in
from colony.analysis.score.result import Validity
from colony.analysis.score.scorer import KINDS, Scorer
from colony.ledger import events
from colony.ledger.whole import read_whole
from node_bridge.bot.senses import DAY

CONTROL = "scripted"
_DUSK = 12_000  # From then on, sleep may bring the dawn at once.


class Lifespan(BaseModel):
    """A resident was watched for `days` of the world's time. Unless it `died` then, it outlived the watch.

    A child's begins at its birth. Old age is the scenario's doing, and only ends the watch.
    """

    days: float
    died: bool


class Figures(BaseModel):
    """Folded from a run's ledger alone.

    `decisions` are counted by who made them, and `undecided` by why the mind gave nothing. `cost_usd` is what is known
    to have been spent, even on what a resume undid: `unpriced_requests` are not in it. `latencies_ms` counts the
    requests for a decision by how long they took, to three digits. Without `dawn_in_reach`, the run was set to end
    before dusk, so that no stage could be met. `reasoning` has the efforts that its decisions were asked with.

    `score`, `stage` and `progress` are by today's rules. If the `played_rules` were others, `recorded_score` is what
    they gave. `goal_met` is None without a goal.
    """

    model_config = ConfigDict(allow_inf_nan=False)

    ended: str | None
    score: float
    stage: int
    progress: float
    goal_met: bool | None
    played_rules: int
    recorded_score: float | None
    dawn_in_reach: bool
    verdict: Validity
    lives: list[Lifespan]
    decisions: dict[str, int]
    undecided: dict[str, int]
    actions: int
    engine_faults: int
    requests: int
    unpriced_requests: int
    tokens: int
    cost_usd: float
    out_of_money: bool
    latencies_ms: dict[int, int]
    reasoning: list[str] = []


class RunRecord(BaseModel):
    """`aborted` is why the run did not finish. Such a run has `figures` too if it left a ledger: it may have cost.

    `unreadable` is why it has none. `lost_usd` is the most that its earlier, aborted tries may have cost.
    """

    contestant: str
    scenario: str
    seed: int
    repeat: int = 1
    rotation: int = 0
    hash: str
    folder: str
    aborted: str | None = None
    figures: Figures | None = None
    unreadable: str | None = None
    lost_usd: float = 0


def figures_of(folder: Path) -> Figures:
    """Raises `BadInput` if the folder has no ledger, or a damaged one. A run that broke off has figures."""
    scorer, watch, bill = Scorer(), _RunFold(), _Bill()
    scorer.recorded = recorded_in(folder)
    undecided: Counter[str] = Counter()
    ended, days, plot = None, 0.0, ScenarioProgress()
    for event in read_whole(folder, KINDS | {"usage", "undecided", "limit", "goal_met"}):
        scorer.add(event)
        watch.add(event)
        plot.add(event, 0)
        match event:
            case events.Usage():
                bill.add(event)
            case events.Limit() if event.limit != "tokens":
                bill.out_of_money |= event.reached
            case events.Manifest():
                days = event.days
            case events.Resumed():
                bill.cost_usd += event.undone_cost_usd
                ended, days = None, event.manifest.days
            case events.Undecided() if event.why != "overtaken":
                undecided[event.why] += 1
            case events.Ended():
                ended = event.why
    score, conduct = scorer.result(), scorer.conduct
    return Figures(
        ended=ended,
        score=score.score,
        stage=score.stage,
        progress=score.progress,
        goal_met=bool(plot.goal_met) if plot.goal else None,
        played_rules=(scorer.manifest and scorer.manifest.rules_version) or score.rules_version,
        recorded_score=score.recorded.score if score.recorded else None,
        dawn_in_reach=score.stage > 0 or (watch.start or 0) % DAY + days * DAY >= _DUSK,
        verdict=score.verdict,
        lives=watch.lives(),
        decisions={sort: count.value for sort, count in conduct.decisions.items()},
        undecided=undecided,
        actions=conduct.actions,
        engine_faults=conduct.engine_faults.value,
        requests=bill.requests,
        unpriced_requests=bill.unpriced,
        tokens=bill.tokens,
        cost_usd=round(bill.cost_usd, 6),
        out_of_money=bill.out_of_money,
        latencies_ms=dict(sorted(bill.latencies_ms.items())),
        reasoning=sorted(bill.reasoning),
    )


class _Bill:
    def __init__(self) -> None:
        self.requests = self.unpriced = self.tokens = 0
        self.cost_usd = 0.0
        self.out_of_money = False
        self.latencies_ms: Counter[int] = Counter()
        self.reasoning: set[str] = set()

    def add(self, usage: events.Usage) -> None:
        self.requests += 1
        self.unpriced += usage.cost_usd is None
        self.tokens += usage.input_tokens + usage.output_tokens
        self.cost_usd += usage.cost_usd or 0
        if usage.actor is None:  # The trial decision, for which the model may have had to load.
            return
        if usage.reasoning and usage.purpose == "decision":
            self.reasoning.add(usage.reasoning)
        # A request that an interrupt cut short says nothing of how long the model takes. One that timed out does.
        if usage.purpose == "decision" and usage.error != "cancelled":
            self.latencies_ms[round(float(f"{usage.seconds * 1000:.3g}"))] += 1


class _RunFold:
    """Times lives by the world's clock, which a slept night moves on: by ticks, sleepers would seem to live less."""

    def __init__(self) -> None:
        self._now = self._time_at_tick_0 = 0
        self.start: int | None = None
        self._present: set[str] = set()
        self._born: dict[str, int] = {}
        self._left: dict[str, int] = {}
        self._died: dict[str, int] = {}

    def add(self, event: events.Event) -> None:
        if isinstance(event, events.Joined | events.Whereabouts):
            self._time_at_tick_0 = event.time - event.tick
        self._now = max(self._now, self._time_at_tick_0 + event.tick)
        match event:
            case events.Joined(actor=str(name)):
                self.start = self._now if self.start is None else self.start
                self._present.add(name)
                self._left.pop(name, None)
            case events.Born(actor=str(name)):
                self._born[name] = event.time
            case events.Disconnection(actor=str(name)) | events.Death(actor=str(name), damage="old_age"):
                self._left.setdefault(name, self._now)
            case events.Death(actor=str(name)):
                self._died.setdefault(name, self._now)

    def lives(self) -> list[Lifespan]:
        ends = {name: self._died.get(name, self._left.get(name, self._now)) for name in sorted(self._present)}
        ticks = {name: max(0, end - self._born.get(name, self.start or 0)) for name, end in ends.items()}
        return [Lifespan(days=round(lived / DAY, 3), died=name in self._died) for name, lived in ticks.items()]
