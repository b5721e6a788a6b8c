"""Each team's own score, and who wins, folded from the ledger."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from colony.analysis.score import scorer
from colony.analysis.score.scorer import Scorer
from colony.ledger import events
from primitives.base.words import listed


class TeamScore(BaseModel):
    name: str
    founders: list[str]
    alive: int
    stage: int
    score: float
    progress: float
    goal: str | None
    """Its own, in words."""
    goal_met: bool


class Contest(BaseModel):
    """The `teams` come best first. One that met its own goal beats one that did not, and then the score decides."""

    teams: list[TeamScore]
    winner: str | None
    """None for a draw. Until the contest is `over`, it is only ahead."""
    by: Literal["goal", "score"] | None
    over: bool

    @property
    def outcome(self) -> str:
        if self.winner is None:
            level = [team.name for team in self.teams if _rank(team) == _rank(self.teams[0])]
            return f"{listed(level)} {'drew' if self.over else 'are level'}."
        return f"{self.winner} {'won' if self.over else 'is ahead'}, by {'its goal' if self.by == 'goal' else 'score'}."

    def lines(self) -> Iterator[str]:
        for team in self.teams:
            goal = "" if team.goal is None else f", goal {'met' if team.goal_met else 'not met'}"
            yield f"Team {team.name}: stage {team.stage}, score {team.score:,.0f}, {team.alive} alive{goal}."
        yield f"Result: {self.outcome}"


class TeamScores:
    KINDS = scorer.KINDS | {"goal_met"}

    def __init__(self) -> None:
        self.scorers: dict[str, Scorer] = {}
        self._founders: dict[str, list[str]] = {}
        self._goals: dict[str, str] = {}
        self._met: set[str | None] = set()
        self._over = False

    def add(self, event: events.Event) -> None:
        match event:
            case events.Manifest():
                self._goals = event.team_goals
                for member in event.roster:
                    if member.team:
                        self._founders.setdefault(member.team, []).append(member.name)
                self.scorers = {team: Scorer(names) for team, names in self._founders.items()}
            case events.GoalMet():
                self._met.add(event.team)
            case events.Resumed():
                self._over = False
            case events.Ended():
                self._over = event.why in ("completed", "goal_met", "all_dead")
        for each in self.scorers.values():
            each.add(event)

    def result(self) -> Contest | None:
        """None without teams."""
        if not (teams := sorted(map(self._score_of, self.scorers), key=_rank, reverse=True)):
            return None
        first, second = teams[0], teams[1] if teams[1:] else None
        if second and _rank(second) == _rank(first):
            return Contest(teams=teams, winner=None, by=None, over=self._over)
        by_goal = first.goal_met and not (second and second.goal_met)
        return Contest(teams=teams, winner=first.name, by="goal" if by_goal else "score", over=self._over)

    def _score_of(self, team: str) -> TeamScore:
        standing = self.scorers[team].standing()
        return TeamScore(
            name=team,
            founders=self._founders[team],
            alive=len(self.scorers[team].colony.people.living),
            stage=standing.stage,
            score=standing.score,
            progress=standing.progress,
            goal=self._goals.get(team),
            goal_met=team in self._met,
        )


def _rank(team: TeamScore) -> tuple[bool, float]:
    return team.goal_met, team.score
