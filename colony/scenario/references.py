"""Finds what no single table can: names of residents and teams that lead nowhere, and goals that cannot be met."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from colony.scenario.goals import ScenarioGoal
from colony.scenario.people import Founder
from colony.scenario.world import Creatures
from node_bridge.bot.senses import DAY
from primitives.base.words import listed, quoted
from recipes import load_book

if TYPE_CHECKING:
    from colony.scenario.file import Scenario

_LONGEST_BRIEFING = 1000

Place = tuple[str | int, ...]
Mistake = tuple[Place, str]
"""The path of keys to it, and what is wrong."""


def mistakes(scenario: Scenario) -> Iterator[Mistake]:
    teams = [team.name for team in scenario.teams]
    known = f"the teams are {listed(map(quoted, teams))}" if teams else "add it under [[teams]]"
    named = {"residents": [each.team for each in scenario.residents], "blocks": [each.team for each in scenario.blocks]}
    for key, names_of_teams in named.items():
        for number, name in enumerate(names_of_teams):
            if name and name not in teams:
                yield (key, number, "team"), f"there is no team {quoted(name)}; {known}"
    everybody = scenario.filled_to(None)
    room = scenario.life.rules(len(everybody)).population if scenario.life.births else 0
    for number, team in enumerate(scenario.teams):
        place: Place = ("teams", number)
        members = [each for each in everybody if each.team == team.name]
        if team.name.casefold() in map(str.casefold, teams[:number]):
            yield (*place, "name"), f"there is a team {quoted(team.name)} already"
        if any(each.is_called(team.name) for each in everybody):
            yield (*place, "name"), f"{quoted(team.name)} is also a resident's name"
        if not members:
            yield (*place, "name"), f"the team {quoted(team.name)} has no residents"
        if team.goal and scenario.goal:
            yield (*place, "goal"), "there is a [goal] for everybody, so a team cannot have its own"
        if team.goal:
            yield from _of_goal((*place, "goal"), team.goal, members, scenario.days, room)
    if scenario.goal:
        yield from _of_goal(("goal",), scenario.goal, everybody, scenario.days, room)
    for number, event in enumerate(scenario.events):
        names = [name for name in event.to or () if name not in teams]
        yield from _strangers(("events", number, "to"), names, everybody)
    if scenario.world.difficulty == "peaceful":
        yield from _in_peace(scenario)
    for number, founder in enumerate(everybody):
        briefing = " ".join([scenario.briefing, *(each.briefing for each in scenario.private_to(founder))]).strip()
        if len(briefing) > _LONGEST_BRIEFING:
            place = ("residents", number, "briefing") if founder.briefing else ("teams",)
            yield place, f"{quoted(founder.name)} would be briefed in more than {_LONGEST_BRIEFING} characters in all"
        if scenario.private_tools(founder) == []:
            place = ("residents", number, "without") if founder.without else ("teams",)
            yield place, f"`without` leaves {quoted(founder.name)} no tool"


def _of_goal(place: Place, goal: ScenarioGoal, members: list[Founder], days: float, room: int) -> Iterator[Mistake]:
    """`room` is the population that births can reach."""
    yield from _strangers((*place, "known_to"), goal.known_to or [], members)
    for number, holding in enumerate(goal.holds):
        yield from _strangers((*place, "holds", number), [holding.resident] if holding.resident else [], members)
    most = max(len(members), room) if len(members) > 1 else len(members)
    if goal.survive and (goal.survive.alive or 0) > most:
        yield (*place, "survive"), f"{goal.survive.alive} must be alive, and there can be only {most}"
    if goal.survive and 20 * goal.survive.seconds > days * DAY:
        yield (*place, "survive"), f"the run ends after {days * DAY / 20:g} seconds; give it more `days`"


def _in_peace(scenario: Scenario) -> Iterator[Mistake]:
    for number, founder in enumerate(scenario.residents):
        if founder.food < 20:
            yield ("residents", number, "food"), "nobody gets hungry in a peaceful world"
    herds: list[tuple[Place, Creatures]] = [(("creatures", n), each) for n, each in enumerate(scenario.creatures)]
    herds += [(("events", n, "creatures"), each) for n, event in enumerate(scenario.events) for each in event.creatures]
    for place, herd in herds:
        if (mob := load_book().mobs.get(herd.kind)) and mob.hostile:
            yield place, f"a peaceful world removes every {herd.kind}"


def _strangers(place: Place, names: list[str], members: list[Founder]) -> Iterator[Mistake]:
    for name in names:
        if not any(each.is_called(name) for each in members):
            yield place, f"{quoted(name)} is not one of {listed((each.username for each in members[:20]), 'or')}"
