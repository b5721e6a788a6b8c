"""Gives each team a colony of its own to share: its sites and chests, its job board and its claims."""

import copy
from dataclasses import replace

from colony.analysis.scenario_progress import ScenarioProgress
from colony.resident.colony_state import ColonyState
from colony.resident.hosting import Hosting
from colony.run.roles import role_of
from colony.scenario.file import Founder, Scenario
from primitives.shared.board.jobs import Board
from primitives.shared.claims import Claims
from primitives.shared.sites import Sites

_NUMBERS_OF_A_TEAM = 10_000
"""The ledger tells jobs and pledges apart by their numbers, so each team's begin elsewhere."""


class Teams:
    """Without teams in the scenario, everybody shares the one `hosting`."""

    def __init__(self, hosting: Hosting, scenario: Scenario, plot: ScenarioProgress) -> None:
        state, self._whole, self._plot = hosting.state, hosting, plot
        state.roles = {each.username: role_of(scenario, each, state.tools) for each in scenario.residents}
        state.teams, state.news = plot.teams, plot.news
        self._hostings = {
            team.name: replace(hosting, state=_apart(state, number * _NUMBERS_OF_A_TEAM))
            for number, team in enumerate(scenario.teams)
        }
        for team, each in (*self.states.items(), (None, state)):
            each.board.omniscient = scenario.omniscient
            each.common_role = role_of(scenario, Founder.model_construct(name="", team=team), state.tools)

    @property
    def states(self) -> dict[str, ColonyState]:
        return {team: hosting.state for team, hosting in self._hostings.items()}

    def states_of(self, team: str | None) -> list[ColonyState]:
        """That team's, or with None everybody's."""
        return [self.states[team]] if team else [self._whole.state, *self.states.values()]

    def hosting_of(self, name: str) -> Hosting:
        return self._hostings.get(self._plot.teams.get(name, ""), self._whole)


def _apart(state: ColonyState, first_number: int) -> ColonyState:
    """The world, the ledger and the news of deaths stay common."""
    own = copy.copy(state)
    own.sites, own.claims, own.doing = Sites(), Claims(), {}
    own.board = Board(last_job=first_number, last_pledge=first_number)
    return own
