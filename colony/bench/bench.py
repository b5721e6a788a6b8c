"""A plan, frozen and set against what its folder already holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from colony.bench.attempts import Attempt, Attempts
from colony.bench.cost import Bound, bound_of
from colony.bench.freeze import engine_here, freeze, own_blueprints
from colony.bench.leaderboard.ranking import rank
from colony.bench.leaderboard.record import RunRecord, figures_of
from colony.bench.leaderboard.result import Leaderboard, Ranking, Row
from colony.bench.leaderboard.words import plural, runs_of
from colony.bench.messages import Order
from colony.bench.own_code import OwnCode
from colony.bench.plan import load_plan
from colony.bench.pool import Prices, Requirements
from colony.bench.schedule import Fixture, fixtures_of
from colony.errors import BadInput
from colony.llm.providers import Rates
from colony.llm.wire import encode
from colony.minds.llm import largest_request
from colony.scenario.asking import Asking
from colony.scenario.people import ModelChoice
from primitives.base.words import listed, quoted


class Bench:
    def __init__(
        self, path: Path, named: Sequence[str] = (), asking: Asking | None = None, rates: Rates | None = None
    ) -> None:
        """All but the `path` come from the command line."""
        self.code = OwnCode(*load_plan(path, asking, rates))
        self.plan, self.scenarios = self.code.plan, self.code.scenarios
        self._named = list(named)
        self.fixtures = fixtures_of(self.plan, self.scenarios)
        self._engine, self._blueprints = engine_here(), own_blueprints()
        self.frozen = {name: freeze(self._engine, each, self._blueprints) for name, each in self.scenarios.items()}
        self.hosts = sorted({model.host for model in self.plan.models if model.model})

    def pending(self, attempts: Attempts) -> list[Fixture]:
        """Raises `BadInput` if a name has come to stand for another model, to which its runs would be credited."""
        sides = {(each.scenario, each.contestant, each.rotation): each for each in self.fixtures}
        for past in self._finished(attempts):
            same = sides.get((past.scenario, past.contestant, past.rotation))
            # Under another hash the residents may be more, fewer or named otherwise, but are dealt out alike.
            dealt = zip(past.models.values(), self._models(same).values(), strict=False) if same else None
            if dealt is None or any(then != now for then, now in dealt):
                raise BadInput(
                    f"{quoted(past.contestant)} stood for another model, address or mind's code in {attempts.folder}, "
                    "or had another prompt, temperature or reasoning. "
                    "Put it back as it was, give it another `name`, or choose another folder with --out."
                )
        return [fixture for fixture in self.fixtures if not attempts.finished(fixture.key)]

    def clash(self, attempts: Attempts) -> str | None:
        """Why no run may be added to the folder, if those that it holds could not be compared with it."""
        for past in self._finished(attempts):
            if changed := past.frozen.differences(now := self.frozen[past.scenario]):
                what = "The scenario, the plan's terms, your tools or your blueprints have"
                if changed != ["scenario"]:
                    what = (
                        f"The installed colony-bridge's {listed(part for part in changed if part != 'scenario')} have"
                    )
                return (
                    f"Nothing was played. {what} changed since the runs of {quoted(past.scenario)} in "
                    f"{attempts.folder}: their hash is {past.hash}, and new ones would have {now.hash}. "
                    "To play, undo the change or choose another folder with --out."
                )
        return None

    def same_engine(self, attempts: Attempts) -> bool:
        return not any(self._engine.differences(past.frozen) for past in self._finished(attempts))

    def unplanned(self, attempts: Attempts) -> list[Attempt]:
        """The finished runs whose seed, repeat, contestant or scenario has been taken out of the plan."""
        keys = {each.key for each in self.fixtures}
        return [past for past in attempts if past.state == "finished" and past.run not in keys]

    def needs(self, pending: list[Fixture]) -> Requirements:
        models = list(dict.fromkeys(model for each in pending for model in each.models if model.model))
        unpriced = {
            model.label
            for each in pending
            for model in each.models
            if model.model and model.model not in self.scenarios[each.scenario].rates
        }
        return Requirements(
            engine=self._engine,
            models=models,
            everybody=[each for each in self.plan.models if each.model],
            named=self._named,
            unpriced=unpriced,
            cap=self.plan.budget.cost_usd if self.plan.budget.cap_asked else None,
        )

    def bound(self, pending: list[Fixture], prices: Prices, attempts: Attempts) -> Bound:
        prompts = (each.prompt_text or "" for each in (*self.plan.models, *self.scenarios.values()))
        request = max(map(largest_request, self.code.toolsets)) + max(len(encode(each)) - 2 for each in prompts)
        return bound_of(pending, self.scenarios, prices, self.plan.budget.cost_usd, attempts.spent, request)

    def order(self, fixture: Fixture) -> Order:
        staged = fixture.staged(self.scenarios[fixture.scenario])
        return Order(
            scenario=staged.model_dump(mode="json"),
            blueprints=self._blueprints,
            code=self.code.sources_for(staged),
            variables=sorted({name for model in fixture.models for name in model.env}),
            frozen=self.frozen[fixture.scenario],
            named=self._named,
        )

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
        tried = [each for each in self.fixtures if attempts.of(each.key)]
        board = rank(_record(each, attempts.of(each.key), attempts.folder) for each in tried)
        for ranking in board.rankings:
            ranking.notes += self._notes(ranking, runs_of(board, ranking), attempts)
        return board

    def _notes(self, ranking: Ranking, rows: list[Row], attempts: Attempts) -> Iterator[str]:
        """What only the plan can tell."""
        planned = [each for each in self.fixtures if each.scenario == ranking.scenario]
        if untried := sum(not attempts.of(each.key) for each in planned):
            yield f"The bench is unfinished: {untried:,} of this scenario's {len(planned):,} runs never started."
        if dropped := sum(past.scenario == ranking.scenario for past in self.unplanned(attempts)):
            yield f"Not counted here: {plural(dropped, 'finished run')} that the plan no longer names."
        if self.scenarios[ranking.scenario].tools:
            yield "The scenario's `tools` limit the models, but not the control."
        for team in self.plan.teams:
            kept = {(row.seed, row.rotation) for row in rows if row.contestant == team.label and not row.left_out}
            rotations = Counter(seed for seed, _ in kept)
            if short := sum(count < len(team.models) for count in rotations.values()):
                yield (
                    f"The models of {team.label} have not had each role equally: on {short} of its {len(rotations)} "
                    "seeds, a rotation is missing or left out."
                )

    def _finished(self, attempts: Attempts) -> list[Attempt]:
        """Those of the plan's contestants in its scenarios, on any seed."""
        sides = {(each.scenario, each.contestant) for each in self.fixtures}
        return [past for past in attempts if past.state == "finished" and (past.scenario, past.contestant) in sides]

    def _models(self, fixture: Fixture) -> dict[str, ModelChoice]:
        """A prompt counts by its text, and not by its file's name."""
        cast = fixture.cast(self.scenarios[fixture.scenario])
        return {name: model.choice.model_copy(update={"prompt": None}) for name, model in cast.items()}


def _record(fixture: Fixture, tries: list[Attempt], folder: Path) -> RunRecord:
    last = tries[-1]
    try:
        figures, unreadable = figures_of(folder / last.folder), None
    except BadInput as wrong:
        figures, unreadable = None, f"{wrong} Delete its folder to have it played again."
    unseen = sum(each.cost_usd for each in tries) - (figures.cost_usd if figures else 0)
    return RunRecord(
        contestant=fixture.contestant,
        scenario=fixture.scenario,
        seed=fixture.seed,
        repeat=fixture.repeat,
        rotation=fixture.rotation,
        hash=last.hash,
        folder=last.folder,
        aborted=last.reason,
        figures=figures,
        unreadable=unreadable,
        lost_usd=max(0, round(unseen, 5)),
    )
