"""A plan, frozen and set against what its folder already holds."""

import itertools
from collections import Counter
from pathlib import Path

from colony.bench.attempts import Attempt, Attempts
from colony.bench.cost import Bound, bound_of
from colony.bench.freeze import engine_here, freeze, own_blueprints
from colony.bench.messages import Order
from colony.bench.plan import load_plan
from colony.bench.pool import Needs, Prices
from colony.bench.schedule import Fixture, fixtures_of
from colony.errors import BadInput
from colony.leaderboard.ranking import rank
from colony.leaderboard.record import RunRecord, figures_of
from colony.leaderboard.result import Leaderboard
from colony.scenario import ModelChoice
from primitives.words import listed, quoted

_ELSEWHERE = "Put it back as it was, or choose another folder with --out."


class Bench:
    def __init__(self, path: Path) -> None:
        self.plan, self.scenarios = load_plan(path)
        self.fixtures = fixtures_of(self.plan, self.scenarios)
        self._engine, self._blueprints = engine_here(), own_blueprints()
        self.frozen = {name: freeze(self._engine, each, self._blueprints) for name, each in self.scenarios.items()}

    def pending(self, attempts: Attempts) -> list[Fixture]:
        """Raises `BadInput` if the folder's runs cannot be compared with those to come."""
        sides = {(each.scenario, each.contestant, each.rotation): each for each in self.fixtures}
        contestants = {(each.scenario, each.contestant) for each in self.fixtures}
        for past in attempts:
            if past.state != "finished" or (past.scenario, past.contestant) not in contestants:
                continue
            if changed := past.frozen.differences(now := self.frozen[past.scenario]):
                raise BadInput(
                    f"The runs of {quoted(past.scenario)} in {attempts.folder} have the hash {past.hash}, and new ones "
                    f"would have {now.hash}: something has changed in the {listed(changed)}. {_ELSEWHERE}"
                )
            same = sides.get((past.scenario, past.contestant, past.rotation))
            if same is None or past.models != self._models(same):
                name = quoted(past.contestant)
                raise BadInput(f"{name} stood for another model or address in {attempts.folder}. {_ELSEWHERE}")
        return [fixture for fixture in self.fixtures if not attempts.finished(fixture.key)]

    def needs(self, pending: list[Fixture]) -> Needs:
        return Needs(engine=self._engine, models=list(dict.fromkeys(m for each in pending for m in each.models)))

    def bound(self, pending: list[Fixture], prices: Prices, attempts: Attempts) -> Bound:
        return bound_of(pending, self.scenarios, prices, self.plan.budget.cost_usd, attempts.spent)

    def order(self, fixture: Fixture) -> Order:
        scenario = fixture.staged(self.scenarios[fixture.scenario]).model_dump(mode="json")
        return Order(scenario=scenario, blueprints=self._blueprints, frozen=self.frozen[fixture.scenario])

    def attempt(self, fixture: Fixture, attempts: Attempts, worker: str, limit: float) -> Attempt:
        return Attempt(
            run=fixture.key,
            attempt=max((past.attempt for past in attempts.of(fixture.key)), default=0) + 1,
            scenario=fixture.scenario,
            contestant=fixture.contestant,
            seed=fixture.seed,
            repeat=fixture.repeat,
            rotation=fixture.rotation,
            models=self._models(fixture),
            hash=self.frozen[fixture.scenario].hash,
            frozen=self.frozen[fixture.scenario],
            worker=worker,
            limit_usd=limit,
        )

    def leaderboard(self, attempts: Attempts) -> Leaderboard:
        """Each run that has been tried is in it once, however often that was."""
        board = rank(_record(tries, attempts.folder) for each in self.fixtures if (tries := attempts.of(each.key)))
        for ranking, team in itertools.product(board.rankings, self.plan.teams):
            side = (ranking.scenario, ranking.hash, team.label)
            rows = [row for row in board.runs if (row.scenario, row.hash, row.contestant) == side and not row.left_out]
            rotations = Counter(seed for seed, _ in {(row.seed, row.rotation) for row in rows})
            if short := sum(count < len(team.models) for count in rotations.values()):
                ranking.notes.append(
                    f"The models of {team.label} have not had each role equally: on {short} of its {len(rotations)} "
                    "seeds, a rotation is missing or left out."
                )
        return board

    def _models(self, fixture: Fixture) -> dict[str, ModelChoice]:
        return {name: model.choice for name, model in fixture.cast(self.scenarios[fixture.scenario]).items()}


def _record(tries: list[Attempt], folder: Path) -> RunRecord:
    last = tries[-1]
    try:
        figures, aborted = figures_of(folder / last.folder), last.reason
    except BadInput as unreadable:
        figures, aborted = None, last.reason or str(unreadable)
    unseen = sum(each.cost_usd for each in tries) - (figures.cost_usd if figures else 0)
    return RunRecord(
        **last.model_dump(include={"contestant", "scenario", "seed", "repeat", "rotation", "hash"}),
        folder=last.folder,
        aborted=aborted,
        figures=figures,
        lost_usd=max(0, round(unseen, 5)),
    )
