"""Works out from a scenario what each resident is told, and which tools it has."""

from collections.abc import Sequence

from colony.minds.view_scenario import Wanted
from colony.resident.role import Role
from colony.run.generations import why_no_births
from colony.scenario.file import Founder, Scenario
from colony.scenario.goals import ScenarioGoal
from primitives.toolset import Toolset


def role_of(scenario: Scenario, founder: Founder, tools: Toolset) -> Role:
    """`tools` are all that can be carried out."""
    briefings = [scenario.briefing, *(each.briefing for each in scenario.private_to(founder))]
    own, goal = private_tools(scenario, founder, tools), scenario.goal_of(founder.team)
    if goal and goal.known_to is not None and not any(map(founder.is_called, goal.known_to)):
        goal = None
    return Role(
        team=founder.team,
        briefing=" ".join(filter(None, briefings)),
        tools=None if own is None else tuple(own),
        goal=_in_words(goal, scenario) if goal else "",
        wanted=wanted_by(goal, scenario.pursuers(founder.team)) if goal else (),
        commission=goal.build.blueprint if goal and goal.build else None,
    )


def private_tools(scenario: Scenario, founder: Founder, tools: Toolset) -> Toolset | None:
    """None for a resident who has everybody's. The user's own tools are always on offer."""
    if (names := scenario.private_tools(founder)) is None:
        return None
    built_in = Toolset.built_in()
    own = (tool for name, tool in tools.items() if name not in built_in)
    chosen = built_in.only(*names, *["aid"] * bool(scenario.offered_aid))
    return chosen.offered(scored=False, aid=True, births=not why_no_births(scenario)).including(*own)


def wanted_by(goal: ScenarioGoal, pursuers: Sequence[Founder]) -> tuple[Wanted, ...]:
    return tuple(
        Wanted(
            items=each.items,
            holders=tuple(who.username for who in pursuers if not each.resident or who.is_called(each.resident)),
            by=each.by,
        )
        for each in goal.holds
    )


def _in_words(goal: ScenarioGoal, scenario: Scenario) -> str:
    """A view tells when the run ends, so a time limit is added only if it comes sooner."""
    sooner = goal.within_seconds and 20 * goal.within_seconds < scenario.ticks
    return f"In the first {goal.within_seconds} s: {goal.says}" if sooner else goal.says
