"""Whether a scenario's goal is met, by what the server says."""

from collections import Counter
from collections.abc import Iterable

from colony.analysis.summary import Tally
from colony.minds.view_scenario import Wanted
from colony.run.interventions import Interventions
from colony.run.roles import wanted_by
from colony.scenario.file import Scenario
from colony.scenario.goals import ScenarioGoal
from colony.servers.commands import WorldCommands


async def is_met(console: Interventions, scenario: Scenario, team: str | None, tally: Tally, ticks: int) -> bool:
    """The goal of that team, or with None everybody's, so many `ticks` after the start."""
    goal, founders = scenario.goals[team], scenario.pursuers(team)
    # Those who were born here can kill and survive for their team. Its holders are the founders, as the view says.
    members = [name for name in tally.residents if team in (None, tally.plot.teams.get(name))]
    if goal.within_seconds and ticks > 20 * goal.within_seconds:
        return False
    if goal.survive and ticks < 20 * goal.survive.seconds:
        return False
    if Counter(goal.kills) - sum((tally.plot.kills[name] for name in members), Counter[str]()):
        return False
    living = [name for name in members if tally.residents[name].alive]
    async with console.hand() as hand:
        for wanted in wanted_by(goal, founders):
            if not await _is_held(hand, wanted, [name for name in wanted.holders if name in living]):
                return False
        if goal.survive:
            counted = living if goal.survive.alive else [each.username for each in founders if each.username in living]
            if sum([await hand.is_alive(name) for name in counted]) < (goal.survive.alive or len(founders)):
                return False
        return await _are_set(hand, goal)


async def _are_set(hand: WorldCommands, goal: ScenarioGoal) -> bool:
    for expected in goal.blocks:
        if await hand.block_problem(expected):
            return False
    return True


async def _is_held(hand: WorldCommands, wanted: Wanted, living: Iterable[str]) -> bool:
    need = Counter(wanted.items)
    held = [Counter({item: await hand.count_held(name, item) for item in need}) for name in living]
    if wanted.by == "together":
        return sum(held, Counter[str]()) >= need
    return sum(each >= need for each in held) >= (len(wanted.holders) if wanted.by == "everyone" else 1)
