"""A plan's runs, in the order in which they start."""

import hashlib
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass

from colony.bench.leaderboard.record import CONTROL
from colony.bench.plan import BenchPlan, Model
from colony.scenario.file import Scenario


@dataclass(frozen=True)
class Fixture:
    """One run of the plan. The control has no `models`. A team's `rotation` counts from 1; the others have 0."""

    scenario: str
    seed: int
    repeat: int
    contestant: str
    models: tuple[Model, ...] = ()
    rotation: int = 0

    @property
    def key(self) -> str:
        """The name of its folder."""
        rotation = f".rotation{self.rotation}" if self.rotation else ""
        return f"{_slug(self.scenario)}.{_slug(self.contestant)}.seed{self.seed}.repeat{self.repeat}{rotation}"

    def __str__(self) -> str:
        repeat = f", repeat {self.repeat}" if self.repeat > 1 else ""
        rotation = f", rotation {self.rotation}" if self.rotation else ""
        return f"{self.contestant} in {self.scenario}, seed {self.seed}{repeat}{rotation}"

    def cast(self, scenario: Scenario) -> dict[str, Model]:
        """By resident. Over a team's rotations, each place in its list comes to each resident once."""
        roles = enumerate(scenario.residents if self.models else (), max(0, self.rotation - 1))
        return {each.username: self.models[place % len(self.models)] for place, each in roles}

    def staged(self, scenario: Scenario) -> Scenario:
        cast = self.cast(scenario)
        residents = [
            each.model_copy(update=cast[each.username].choice.model_dump()) if each.username in cast else each
            for each in scenario.residents
        ]
        world = scenario.world.model_copy(update={"seed": self.seed})
        return scenario.model_copy(update={"residents": residents, "world": world})


def fixtures_of(plan: BenchPlan, scenarios: Iterable[str]) -> list[Fixture]:
    """Round by round, so that a bench that stops early has compared everybody on the same seeds.

    A round is one scenario, seed and repeat. The control opens it, and the others take turns at being last, where a
    cap would cut them.
    """
    models = {model.label: model for model in plan.models}
    sides: list[tuple[str, tuple[Model, ...]]] = [(label, (model,)) for label, model in models.items()]
    sides += [(team.label, tuple(models[name] for name in team.models)) for team in plan.teams]
    fixtures = []
    for repeat, seed, scenario in itertools.product(range(1, plan.repeats + 1), plan.seeds, scenarios):
        fixtures.append(Fixture(scenario, seed, repeat, CONTROL))
        for name, members in sides:
            rotations = range(1, len(members) + 1) if len(members) > 1 else [0]
            fixtures += [Fixture(scenario, seed, repeat, name, members, rotation) for rotation in rotations]
        sides = sides[1:] + sides[:1]
    return fixtures


def _slug(name: str) -> str:
    """In lower case, or two names could share a folder where the file system ignores case."""
    plain = "-".join(re.findall(r"[a-z0-9_]+", name.lower()))[:40]
    return plain if plain == name else f"{plain}-{hashlib.sha256(name.encode()).hexdigest()[:6]}".lstrip("-")
