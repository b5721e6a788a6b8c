"""How a scenario's goal, effects and outside aid stand, folded from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from colony.ledger import events
from node_bridge.bot.senses import DAY
from primitives.base.words import counted

_NEWS_KEPT = 3


@dataclass
class ScenarioProgress:
    goal: str | None = None
    goals_met: list[events.GoalMet] = field(default_factory=list)
    """More than one only if teams met theirs at the same moment."""
    teams: dict[str, str] = field(default_factory=dict)
    """By resident. A child is in its first parent's."""
    born_at: dict[str, int] = field(default_factory=dict)
    kills: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    cues: dict[tuple[int, str], int] = field(default_factory=dict)
    """By timed event and step, the last occurrence for which it was done."""
    news: dict[str, tuple[str, ...]] = field(default_factory=dict)
    reserve: dict[str, int] | None = None
    """What is left of it; None without outside aid."""
    pleas: set[tuple[str | None, int]] = field(default_factory=set)
    """Who drew, and on which day."""
    grants: int = 0
    delivered: Counter[str] = field(default_factory=Counter)
    last_run: dict[str, int] = field(default_factory=dict)
    """The world's time, for each command."""

    @property
    def goal_met(self) -> events.GoalMet | None:
        return self.goals_met[0] if self.goals_met else None

    def add(self, event: events.Event, time: int) -> None:
        if isinstance(event, events.Intervention | events.Announced) and event.cue:
            self.cues[event.cue.event, event.cue.step] = event.cue.occurrence
        match event:
            case events.Manifest():
                self.goal, self.reserve = event.goal, event.aid
                self.teams |= {member.name: member.team for member in event.roster if member.team}
            case events.Born(actor=str(name)):
                self.born_at[name] = event.time
                if team := self.teams.get(event.parents[0]):
                    self.teams[name] = team
            case events.Killed(actor=str(name)):
                self.kills[name][event.creature] += 1
            case events.Announced(actor=str(name)):
                earlier = (text for text in self.news.get(name, ()) if text != event.text)
                self.news[name] = (*earlier, event.text)[-_NEWS_KEPT:]
            case events.GoalMet():
                self.goals_met.append(event)
            case events.Plea():
                self.pleas.add((event.actor, event.day))
                self.grants, self.reserve = self.grants + event.granted, event.reserve
            case events.Intervention():
                self.last_run[event.command] = time
                self.delivered.update(event.items if event.purpose == "aid" else {})

    def summary(self) -> dict[str, Any]:
        met, assisted = self.goal_met, self.reserve is not None
        goal = {"says": self.goal, "met": met is not None, "tick": met and met.tick, "time": met and met.time}
        aid = {
            "pleas": len(self.pleas),
            "granted": self.grants,
            "delivered": dict(self.delivered),
            "left": self.reserve,
        }
        return {"goal": goal if self.goal else None, "assisted": assisted, "aid": aid if assisted else None}

    def lines(self) -> Iterator[str]:
        for met in self.goals_met:
            by = f" by {met.team}" if met.team else ""
            yield f"Goal met{by} on day {met.time // DAY + 1}, at tick {met.tick}: {met.goal}"
        if self.goal and not self.goals_met:
            yield f"Goal not met: {self.goal}"
        if self.reserve is not None:
            sent = f", for {counted(self.delivered)}" if self.delivered else ""
            yield f"Assisted by outside aid: {self.grants} of {len(self.pleas)} pleas were granted{sent}."
