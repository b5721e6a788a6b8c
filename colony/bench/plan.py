"""The plan file: which models play which scenarios, how often, and for how much."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from colony.bench.leaderboard.record import CONTROL
from colony.errors import BadInput, parsed_by
from colony.llm.budget import Limits
from colony.llm.hosts import host_of
from colony.llm.providers import DEFAULT_PROVIDER, PROVIDERS, Rates, known_provider, tidy_url
from colony.scenario.asking import Asking
from colony.scenario.file import (
    Scenario,
    ToolFiles,
    built_in_names,
    load_scenario,
    read_scenario,
)
from colony.scenario.founders import MOST_RESIDENTS
from colony.scenario.people import ModelChoice, OwnMind
from colony.scenario.user_code import file_from, mind_from
from colony.scenario.world import ServerChoice
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.server.world import Terrain
from primitives.base.toml_files import Table, read_toml
from primitives.base.words import listed, printable, quoted

MOST_RUNS = 10_000
_KEY_WORDS = ("key", "api_key", "apikey", "token", "password", "secret")
_NOBODY = dict.fromkeys(ModelChoice.model_fields)
"""Takes the model away from a scenario or a resident."""


def _one_line(text: str) -> str:
    if not text.strip() or printable(text) != text.strip():
        raise ValueError("a name is one line of plain text")
    return text.strip()


def _keyless(table: Any) -> Any:
    if isinstance(table, dict) and (found := next((key for key in table if key.lower() in _KEY_WORDS), None)):
        raise ValueError(f"take {quoted(found)} out: a plan holds no keys, which are read from the environment")
    return table


def _twice(things: Iterable[object]) -> str | None:
    return next((str(thing) for thing, count in Counter(things).items() if count > 1), None)


Name = Annotated[str, Field(max_length=100), AfterValidator(_one_line)]


class Model(Asking):
    """A contestant: a `model`, or a `mind` of the user's own. `env` names the variables that such a mind needs."""

    name: Name | None = None
    model: Name | None = None
    mind: OwnMind | None = None
    env: tuple[Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,63}$")], ...] = ()
    provider: Annotated[str, parsed_by(known_provider)] | None = None
    base_url: Annotated[str, Field(max_length=2000), parsed_by(tidy_url)] | None = None

    _no_keys = model_validator(mode="before")(_keyless)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.model is None) == (self.mind is None):
            raise ValueError("give either a `model`, or a `mind` as FILE.py:Class")
        if self.mind and (self.provider or self.base_url):
            raise ValueError("`provider` and `base_url` go with a `model`, not a `mind`")
        if self.mind and self.chosen:
            raise ValueError("`prompt`, `temperature` and `reasoning` go with a `model`, not a `mind`")
        if self.model and self.env:
            raise ValueError("`env` goes with a `mind`: a model's key is found by its provider")
        return self

    @property
    def label(self) -> str:
        return self.name or self.model or (self.mind or "").rpartition(":")[2]

    @property
    def host(self) -> str:
        preset = PROVIDERS[known_provider(self.provider or DEFAULT_PROVIDER)]
        return host_of(tidy_url(self.base_url or preset.base_url))

    @property
    def choice(self) -> ModelChoice:
        return ModelChoice.model_validate(self.model_dump(include=set(ModelChoice.model_fields)))


class Team(Table):
    name: Name | None = None
    models: list[Name] = Field(min_length=2, max_length=MOST_RESIDENTS)

    @property
    def label(self) -> str:
        return self.name or " + ".join(self.models)


class BenchPlan(Asking):
    """What it leaves out comes from each scenario, except `fallback` and the budget's `cost_usd`."""

    version: Literal[1] = 1
    scenarios: list[Annotated[str, Field(pattern=r"^[^\x00]+$", max_length=1000)]] = Field(min_length=1, max_length=20)
    seeds: list[Annotated[int, Field(ge=-(2**31), lt=2**31, strict=True)]] = Field(min_length=1, max_length=1000)
    terrain: Terrain | None = None
    """For the scenarios that are neither flat nor in a Minecraft save."""
    repeats: int = Field(1, ge=1, le=100)
    days: float | None = Field(None, gt=0, le=1000)
    bots: int | None = Field(None, ge=1, le=MOST_RESIDENTS)
    fallback: bool = False
    timeout: float | None = Field(None, gt=0, le=3600)
    concurrency: int | None = Field(None, ge=1, le=100)
    budget: Limits = Limits()
    """Here `cost_usd` is for all runs together."""
    rates: dict[str, Rates] = Field(default_factory=dict)
    tool_files: ToolFiles = Field(default_factory=list)
    """For every contestant, besides each scenario's own."""
    models: list[Model] = Field(default_factory=list, max_length=50)
    teams: list[Team] = Field(default_factory=list, max_length=50)

    _no_keys = model_validator(mode="before")(_keyless)

    @field_validator("seeds")
    @classmethod
    def _distinct(cls, seeds: list[int]) -> list[int]:
        if seed := _twice(seeds):
            raise ValueError(f"{seed} is there twice; `repeats` plays a seed again")
        return seeds

    @model_validator(mode="after")
    def _check(self) -> Self:
        models = [model.label for model in self.models]
        names = [name.casefold() for name in (*models, *(team.label for team in self.teams))]
        if CONTROL in names:
            raise ValueError(f"{CONTROL!r} is the control, which always plays: no model or team may have that `name`")
        if name := _twice(names):
            raise ValueError(f"two models or teams are called {quoted(name)}; give each a `name` of its own")
        for team in self.teams:
            if odd := next((name for name in team.models if name not in models), None):
                raise ValueError(f"teams: there is no model {quoted(odd)}; there is {listed(map(quoted, models))}")
            if len(set(team.models)) < 2:
                raise ValueError(f"teams: {quoted(team.label)} needs two different models")
        if odd := next((name for name in self.rates if all(name != model.model for model in self.models)), None):
            raise ValueError(f"rates: no entry of `models` has the `model` {quoted(odd)}")
        contestants = 1 + len(models) + sum(len(team.models) for team in self.teams)
        if (runs := contestants * len(self.scenarios) * len(self.seeds) * self.repeats) > MOST_RUNS:
            raise ValueError(f"it has {runs:,} runs, and the most is {MOST_RUNS:,}; lower `repeats` or the `seeds`")
        return self


def load_plan(
    path: Path, asking: Asking | None = None, rates: Rates | None = None
) -> tuple[BenchPlan, dict[str, Scenario]]:
    """The plan with the command's options, and its scenarios by name: on its terms, with no seed and no models yet."""
    plan, scenarios = read_toml(path, BenchPlan).with_prompt_from(path), dict[str, Scenario]()
    models = {each.model for each in plan.models if each.model}
    if rates and len(models) > 1:
        raise BadInput("--rates is the price of one model, and the plan has several. Give each its [rates] there.")
    priced = dict.fromkeys(models, rates) if rates else plan.rates
    plan = plan.model_copy(update={**(asking.chosen if asking else {}), "rates": priced})
    players = [
        each.with_prompt_from(path).model_copy(update={"mind": each.mind and mind_from(path.parent, each.mind)})
        for each in plan.models
    ]
    files = [file_from(path.parent, file) for file in plan.tool_files]
    plan = plan.model_copy(update={"models": players, "tool_files": files})
    for entry in plan.scenarios:
        try:
            written = _read(entry, path.parent)
            name = printable(written.name or "") or printable(Path(entry).stem)
            if name.casefold() in map(str.casefold, scenarios):
                raise BadInput(f"Two are called {quoted(name)}. Give each file a `name` of its own.")
            scenarios[name] = _on_terms_of(plan, written, name)
        except BadInput as wrong:
            raise BadInput(f"{path}: scenarios: {wrong}") from None
    return plan, scenarios


def _read(entry: str, beside: Path) -> Scenario:
    if entry in built_in_names():
        return load_scenario(entry)
    if not Path(entry).suffix and not Path(entry).parent.name and not (beside / entry[:200]).is_file():
        raise BadInput(f"{quoted(entry)} is no file beside the plan, and none of {listed(built_in_names())}.")
    return read_scenario(beside / entry)


def _on_terms_of(plan: BenchPlan, scenario: Scenario, name: str) -> Scenario:
    if scenario.server != ServerChoice():
        raise BadInput(f"{quoted(name)} has a [server], but every run needs a fresh embedded world.")
    if plan.terrain and scenario.world.terrain != "flat" and scenario.world.save is None:
        scenario = scenario.on_terrain(plan.terrain)
    residents = [each.model_copy(update=_NOBODY) for each in scenario.filled_to(plan.bots)]
    if odd := next((each.name for each in residents if each.scripted), None):
        raise BadInput(f"{quoted(odd)} is `scripted` in {quoted(name)}, so its runs would not be the models' own.")
    if team := next((team for team in plan.teams if len(team.models) > len(residents)), None):
        raise BadInput(f"{quoted(name)} has fewer residents than {quoted(team.label)} has models. Raise `bots`.")
    budget = scenario.budget.model_copy(update=plan.budget.model_dump(exclude_unset=True))
    if budget.day != "game":
        raise BadInput(f'{quoted(name)} would have tokens by the calendar. Set `day = "game"` in the plan\'s [budget].')
    world = {"seed": None, "speed": "max", "port": 0, "mc_version": scenario.world.mc_version or DEFAULT_VERSION}
    return scenario.model_copy(
        update={
            **_NOBODY,
            **plan.model_dump(include={"days", "fallback", "timeout", "concurrency"}, exclude_none=True),
            **scenario.chosen,
            **plan.chosen,
            "name": name,
            "residents": residents,
            "tool_files": list(dict.fromkeys([*scenario.tool_files, *plan.tool_files])),
            "budget": budget,
            "rates": scenario.rates | plan.rates,
            "world": scenario.world.model_copy(update=world),
        }
    )
