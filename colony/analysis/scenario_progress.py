"""How a scenario's goal, effects and outside aid stand, folded from the ledger."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from colony.ledger import events
from node_bridge.bot.senses import DAY
from primitives.base.words import counted


@dataclass
class ScenarioProgress:
    goal: str | None = None
    goal_met: events.GoalMet | None = None
    reserve: dict[str, int] | None = None
    """What is left of it; None without outside aid."""
    pleas: set[tuple[str | None, int]] = field(default_factory=set)
    """Who drew, and on which day."""
    grants: int = 0
    delivered: Counter[str] = field(default_factory=Counter)
    last_run: dict[str, int] = field(default_factory=dict)
    """The world's time, for each command."""

    def add(self, event: events.Event, time: int) -> None:
        match event:
            case events.Manifest():
                self.goal, self.reserve = event.goal, event.aid
            case events.GoalMet():
                self.goal_met = event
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
        if met := self.goal_met:
            yield f"Goal met on day {met.time // DAY + 1}, at tick {met.tick}: {met.goal}"
        elif self.goal:
            yield f"Goal not met: {self.goal}"
        if self.reserve is not None:
            sent = f", for {counted(self.delivered)}" if self.delivered else ""
            yield f"Assisted by outside aid: {self.grants} of {len(self.pleas)} pleas were granted{sent}."
