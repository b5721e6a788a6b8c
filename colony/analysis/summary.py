"""How a run stands, folded from its ledger. The live display and the summary both read this."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from colony.analysis.scenario_progress import ScenarioProgress
from colony.analysis.score.scorer import Scorer
from colony.analysis.team_scores import TeamScores
from colony.ledger import events
from node_bridge.types import Point

_OUT_OF_STEP = 200
"""A tick so far before the first shows that a proxy made the first one up."""


@dataclass
class ResidentStatus:
    """One resident's."""

    position: Point
    health: float = 20
    food: int = 20
    doing: str = ""
    last: str = ""
    inventory: dict[str, int] = field(default_factory=dict)
    alive: bool = True
    connected: bool = True


@dataclass
class Tally:
    manifest: events.Manifest | None = None
    ended: events.Ended | None = None
    scorer: Scorer = field(default_factory=Scorer)
    residents: dict[str, ResidentStatus] = field(default_factory=dict)
    deaths: list[events.Death] = field(default_factory=list)
    births: list[events.Born] = field(default_factory=list)
    undecided: Counter[str] = field(default_factory=Counter)
    cost_usd: float = 0
    statuses: Counter[str] = field(default_factory=Counter)
    troubles: Counter[str] = field(default_factory=Counter)
    untruths: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    plot: ScenarioProgress = field(default_factory=ScenarioProgress)
    leaders: dict[str | None, str | None] = field(default_factory=dict)
    """By team."""
    teams: TeamScores = field(default_factory=TeamScores)
    first_tick: int | None = None
    seq: int = -1
    tick: int = 0
    time: int = 0
    wall: float = 0

    def add(self, event: events.Event) -> None:
        self.seq, self.wall = event.seq, event.wall
        if not isinstance(event, events.Usage | events.Limit):  # When those come must not reach the game.
            self.tick = max(self.tick, event.tick)
            self.plot.add(event, self.time)
            self.scorer.add(event)
            self.teams.add(event)
        match event:
            case events.Manifest():
                self.manifest = event
            case events.Resumed():
                self.manifest = event.manifest
                self.counts["resumes"] += 1
                self.cost_usd += event.undone_cost_usd
            case events.Usage():
                self.counts["tokens"] += event.input_tokens + event.output_tokens
                self.counts["unpriced"] += event.cost_usd is None
                self.cost_usd += event.cost_usd or 0
            case events.Ended():
                self.ended = event
            case events.LeaderNamed():
                self.leaders[event.team] = event.leader
            case events.Born():
                self.births.append(event)
            case events.Joined(actor=str(name)):
                standing = self.residents.setdefault(name, ResidentStatus(event.position))
                standing.position, standing.connected = event.position, True
                self.first_tick = event.tick if self.first_tick is None else self.first_tick
                self.time = max(self.time, event.time)
            case _ if event.actor in self.residents:
                self._add_for(self.residents[event.actor], event)

    def _add_for(self, resident: ResidentStatus, event: events.Event) -> None:
        match event:
            case events.Vitals():
                resident.health, resident.food = event.health, event.food
            case events.Whereabouts():
                resident.position, self.time = event.position, max(self.time, event.time)
                if event.tick < (self.first_tick or 0) - _OUT_OF_STEP:
                    self.first_tick = self.tick = event.tick
            case events.Items():
                resident.inventory = event.inventory
            case events.Death():
                resident.alive, resident.doing = False, event.message
                self.deaths.append(event)
            case events.Disconnection():
                resident.connected, resident.doing = False, event.reason
                self.counts["disconnections"] += 1
            case events.Undecided():
                self.undecided[event.why] += 1
            case events.Decided():
                resident.doing = str(event.call) if resident.connected else resident.doing
            case events.Acted(outcome=outcome):
                resident.last = outcome.message
                self.statuses[outcome.status] += 1
                self.untruths.update(event.untruths.keys())
                self.counts["failures_audited"] += event.false_failures is not None
                if outcome.status in ("refused", "failed", "partial") and not event.passed_on:
                    self.troubles[f"{event.call.tool}: {outcome.code}"] += 1

    def scorer_of(self, name: str) -> Scorer:
        """The one whose score that resident plays for."""
        return self.teams.scorers.get(self.plot.teams.get(name, ""), self.scorer)

    @property
    def living(self) -> list[ResidentStatus]:
        return [resident for resident in self.residents.values() if resident.alive]

    @property
    def game_seconds(self) -> float:
        """Of ticks that ran. A night slept through takes none."""
        return (self.tick - (self.first_tick or 0)) / 20 if self.residents else 0

    @property
    def speed(self) -> float:
        return self.game_seconds / max(self.wall, 0.1)

    @property
    def basics(self) -> dict[str, int]:
        """Tools, meals and beds, as the score counts them."""
        colony = self.scorer.colony
        return {
            "hold_stone_tool": colony.living.tool_holders.value,
            "meals_cooked": colony.output.meals.value,
            "meals_eaten": colony.living.meals_eaten.value,
            "beds_crafted": sum(made.value for item, made in colony.output.made.items() if item.endswith("_bed")),
            "beds_placed": colony.estate.standing("bed").value,
            "slept": len(colony.estate.sleepers),
        }

    def summary(self) -> dict[str, Any]:
        score, conduct = self.scorer.result(), self.scorer.conduct
        contest = self.teams.result()
        decisions = Counter({sort: count.value for sort, count in conduct.decisions.items()})
        return {
            "format_version": events.FORMAT_VERSION,
            "ended": self.ended and self.ended.why,
            "resumes": self.counts["resumes"],
            "seed": self.manifest and self.manifest.seed,
            "residents": len(self.residents),
            "alive": len(self.living),
            "deaths": [{"name": death.actor, "cause": death.damage, "tick": death.tick} for death in self.deaths],
            "births": [
                {"name": born.actor, "parents": list(born.parents), "generation": born.generation, "tick": born.tick}
                for born in self.births
            ],
            "disconnections": self.counts["disconnections"],
            "absent": [name for name, each in self.residents.items() if each.alive and not each.connected],
            "leaders": [name for name, each in self.residents.items() if each.alive and name in self.leaders.values()],
            "stage": score.stage,
            "score": score.score,
            "rules_version": score.rules_version,
            "recorded": score.recorded and score.recorded.model_dump(),
            "missing": score.missing,
            "verdict": score.verdict.model_dump(exclude={"checks"}),
            "progress": score.progress,
            "basics": self.basics,
            **self.plot.summary(),
            "contest": contest and contest.model_dump(),
            "decisions": {"llm": 0, "scripted": 0, "fallback": 0} | decisions,
            "decision_shares": {sort: round(n / decisions.total(), 3) for sort, n in decisions.items()},
            "undecided": dict(self.undecided),
            "tokens": self.counts["tokens"],
            "cost_usd": None if self.counts["unpriced"] and not self.cost_usd else round(self.cost_usd, 6),
            "unpriced_requests": self.counts["unpriced"],
            "actions": {
                "total": self.statuses.total(),
                "audited": conduct.audited_share,
                "engine_faults": conduct.engine_faults.value,
                "false_successes": self.untruths["false_success"] if conduct.has_journal else None,
                "false_failures": self.untruths["false_failure"] if self.counts["failures_audited"] else None,
                "false_blame": self.untruths["false_blame"] if self.counts["failures_audited"] else None,
                "by_status": dict(self.statuses),
            },
            "game_seconds": self.game_seconds,
            "wall_seconds": round(self.wall, 1),
            "cpu_seconds": self.ended and self.ended.cpu_seconds,
        }
