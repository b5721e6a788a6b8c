"""All that programs may rely on, as lists of words by topic. A release may add words, and take none away."""

import dataclasses
import inspect
import tempfile
import typing
from collections import defaultdict
from pathlib import Path

import typer
from pydantic import BaseModel

import colony
import recipes
from colony.analysis.accounts.result import Accounts
from colony.analysis.score.result import Score
from colony.analysis.why.overview import Overview
from colony.bench.leaderboard.result import Leaderboard
from colony.bench.plan import BenchPlan
from colony.cli.app import _app
from colony.dashboard import models
from colony.dashboard.replay import Replay
from colony.dashboard.routes import Routes
from colony.drills.export.trials import Exported
from colony.drills.results import DrillReport
from colony.drills.scene import Scene
from colony.ledger.events import Event
from colony.minds.mind import Diarist
from colony.scenario.file import Scenario
from primitives.base.outcome import Outcome
from primitives.knowledge.blueprints.file import Blueprint
from primitives.toolset import Toolset

RECIPES = (
    *("load_book", "resolve", "choose", "plan", "sources", "describe_sources"),
    *("can_harvest", "dig_ticks", "best_tool", "tool_needed", "choose_fuel", "UnknownName"),
)
WRITTEN = {"scenario": Scenario, "scene": Scene, "blueprint": Blueprint, "plan": BenchPlan, "Decision": colony.Decision}
"""By users, so a new key must be optional."""
READ = {
    **{"View": colony.View, "outcome": Outcome, "score": Score, "accounts": Accounts, "why": Overview},
    **{"export": Exported, "drill": DrillReport, "leaderboard": Leaderboard},
    **{f"ledger.{kind.model_fields['kind'].default}": kind for kind in typing.get_args(Event)},
    **{f"api.{name.lower()}": getattr(models, name) for name in ("Story", "Frame", "Books", "Terrain", "Lines", "Why")},
    **{f"recipes.{name}": getattr(recipes, name) for name in ("Match", "Plan", "Source")},
}


def surface(*, brief=False):
    """If `brief`, a shape that occurs in several places is listed only at the first."""
    words = defaultdict(list)
    for topic, found in (*_python(), *_commands(), *_routes(), *_shapes(brief)):
        words[topic] += found
    return {topic: found for topic, found in words.items() if found}


def _python():
    yield "colony", colony.__all__
    yield "recipes", [name for name in RECIPES if hasattr(recipes, name)]
    methods = (colony.Mind.decide, colony.ScriptedMind.decide, Diarist.reflect, colony.View.text)
    functions = (colony.run_colony, colony.NoDecision.__init__, *methods, *(getattr(recipes, name) for name in RECIPES))
    for function in filter(inspect.isfunction, map(inspect.unwrap, functions)):
        parameters = list(inspect.signature(function).parameters.values())
        words = [
            f"{place}:" * (each.kind != each.KEYWORD_ONLY)
            + each.name
            + f"={each.default!r}" * (each.default is not each.empty)
            for place, each in enumerate(parameters)
        ]
        needed = _needs(each.name for each in parameters if each.default is each.empty)
        yield f"{function.__qualname__}()", [*words, needed, *["async"] * inspect.iscoroutinefunction(function)]


def _commands():
    group = typer.main.get_command(_app([]))
    for name, command in {"": group, **group.commands}.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        words = [f"{place}:{each.name}" for place, each in enumerate(arguments)]
        for option in (each for each in command.params if each not in arguments):
            words += [flag + "=" * (not option.is_flag) for flag in (*option.opts, *option.secondary_opts)]
        yield f"$ colony {name}".strip(), [*words, _needs(each.name for each in command.params if each.required)]


def _routes():
    with tempfile.TemporaryDirectory() as folder:
        for name, (query, _) in Routes(Replay(Path(folder))).questions().items():
            yield f"GET /api/{name}", _keys_to_write(query)


def _shapes(brief):
    written = WRITTEN | {f"tool.{name}": tool for name, tool in Toolset.built_in().items()}
    seen = {*written.values(), *READ.values()}

    def shape(path, model, keys):
        yield path, keys(model)
        for key, annotation in _fields(model).items():
            for part in _parts(annotation):
                values = typing.get_args(part) if typing.get_origin(part) is typing.Literal else ()
                if (len(values) > 1 or _is_model(part)) and not (brief and part in seen):
                    seen.add(part)
                    inner = f"{path}.{key}"
                    yield from [(inner, [f"={value}" for value in values])] if values else shape(inner, part, keys)

    for named, keys in ((written, _keys_to_write), (READ, _keys_to_read)):
        for name, model in named.items():
            yield from shape(name, model, keys)


def _is_model(part):
    return isinstance(part, type) and (issubclass(part, BaseModel) or dataclasses.is_dataclass(part))


def _fields(model):
    if dataclasses.is_dataclass(model):
        return {field.name: field.type for field in dataclasses.fields(model)}
    stored = {name: field.annotation for name, field in model.model_fields.items() if not field.exclude}
    return stored | {name: field.return_type for name, field in model.model_computed_fields.items()}


def _keys_to_write(model):
    return [*_fields(model), _needs(name for name, field in model.model_fields.items() if field.is_required())]


def _keys_to_read(model):
    """A dataclass is met only in Python, where its properties are as good as fields."""
    properties = [name for name, each in vars(model).items() if type(each) is property and name[0] != "_"]
    return [*_fields(model), *properties * dataclasses.is_dataclass(model)]


def _parts(annotation):
    yield annotation
    if typing.get_origin(annotation) is not typing.Literal:
        for argument in typing.get_args(annotation):
            yield from _parts(argument)


def _needs(names):
    return f"needs({','.join(names)})"
