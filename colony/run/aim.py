"""Tells a resident what the run is for, and how it stands."""

from collections.abc import Callable

from colony.analysis.summary import Tally
from colony.minds.view_aim import Aim, Lack
from colony.resident.role import Role
from colony.scenario.file import Scenario

_FOR_THE_SCORE = "Reach the highest stage, then the most points."
_FOR_THE_GOAL = "Meet the goal, which ends the run. Stages come second."


def aim_of(
    scenario: Scenario, tally: Tally, first_time: int, role_of: Callable[[str], Role], name: str, time: int
) -> Aim:
    """All of it follows from the ledger and the world's `time`, so it holds after a resume and in a replay."""
    standing = tally.scorer_of(name).standing()
    goal = role_of(name).goal
    return Aim(
        says=_FOR_THE_GOAL if goal else _FOR_THE_SCORE,
        seconds_left=max(0, int(first_time + scenario.ticks - time) // 20),
        stage=standing.stage,
        score=standing.score,
        progress=standing.progress,
        lacks=tuple(
            Lack(key=each.key, label=each.label, have=each.have, need=each.need)
            for each in standing.criteria
            if not each.met
        ),
        goal=goal,
    )
