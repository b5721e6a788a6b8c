"""The hash of all that a model meets in a run. It is of the installed files, so a wheel and a checkout agree."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from colony.errors import BadInput
from colony.minds.llm.manual import pages_of
from colony.scenario.asking import Asking
from colony.scenario.file import Scenario
from colony.scenario.people import ModelChoice
from colony.servers.minecraft_save import find_save
from primitives.knowledge.blueprints.file import blueprint_files
from primitives.toolset import Toolset

ROOT = Path(__file__).resolve().parents[2]
_PACKAGES = ("colony", "node_bridge", "primitives", "recipes")
_SUFFIXES = (".py", ".js", ".json", ".toml", ".csv")
# What no run of a bench depends on. It is listed this way round so that new code counts until somebody says otherwise.
_ASIDE = (
    *(f"colony/{name}/" for name in ("analysis/accounts", "analysis/why", "bench/leaderboard", "cli", "dashboard")),
    *(f"colony/{name}/" for name in ("drills", "frontends", "scenario/built_in")),
    *(
        "colony/run/display.py",
        "colony/run/export.py",
        "colony/launch.py",
        "node_bridge/js/tsconfig",
        "recipes/generate/",
    ),
)
_PROMPTS, _TOOLS = ("colony/minds/llm/", "colony/minds/view"), ("primitives/",)
_WHO_PLAYS = set(ModelChoice.model_fields)
_NOT_TERMS: dict[str, Any] = {
    **dict.fromkeys([*_WHO_PLAYS - set(Asking.model_fields), "prompt", "rates", "concurrency"], True),
    "budget": {"cost_usd"},
    "world": {"seed", "save"},
    "residents": {"__all__": _WHO_PLAYS},
}


class Engine(BaseModel):
    rules: str
    prompts: str
    tools: str

    def differences(self, other: "Engine") -> list[str]:
        return [part for part, own in self if getattr(other, part, own) != own]


class Freeze(Engine):
    scenario: str

    @property
    def hash(self) -> str:
        return digest(part.encode() for _, part in self)


def frozen_files(root: Path = ROOT) -> list[str]:
    return sorted(name for package in _PACKAGES for name in _sources(root, package) if not name.startswith(_ASIDE))


def engine_here(root: Path = ROOT, tools: Toolset | None = None) -> Engine:
    parts: dict[str, list[bytes]] = {"rules": [], "prompts": [], "tools": []}
    for name in frozen_files(root):
        part = "prompts" if name.startswith(_PROMPTS) else "tools" if name.startswith(_TOOLS) else "rules"
        parts[part] += [name.encode(), (root / name).read_bytes()]
    # Pydantic writes the schemas, and another release of it may write them otherwise.
    parts["tools"].append(
        json.dumps([page.function() for page in pages_of(Toolset.built_in() if tools is None else tools)]).encode()
    )
    return Engine(**{part: digest(pieces) for part, pieces in parts.items()})


def own_blueprints() -> dict[str, bytes]:
    """The user's files, by name and suffix. Any resident may ask for any of them."""
    files = {
        name: path for name, path in blueprint_files().items() if ROOT / "primitives" not in path.resolve().parents
    }
    try:
        return {name + path.suffix.lower(): path.read_bytes() for name, path in sorted(files.items())}
    except OSError as error:
        raise BadInput(f"Cannot read the blueprint {error.filename}: {error.strerror}.") from None


def freeze(engine: Engine, scenario: Scenario, blueprints: Mapping[str, bytes]) -> Freeze:
    """The same for every seed and every contestant."""
    # As a worker will read it: a default of 1 and a written 1.0 are then the same.
    terms = Scenario.model_validate_json(scenario.model_dump_json()).model_dump_json(exclude=_NOT_TERMS)
    files = (piece for name, text in blueprints.items() for piece in (name.encode(), text))
    return Freeze(**engine.model_dump(), scenario=digest([terms.encode(), *files, *_land(scenario.world.save)]))


def _land(save: str | None) -> list[bytes]:
    """A Minecraft save counts by what it holds, and not by where it is."""
    if save is None:
        return []
    source = find_save(save)
    return [json.dumps(source.stamps(sorted(source.files))).encode()]


def _sources(root: Path, package: str) -> Iterator[str]:
    for folder, folders, files in os.walk(root / package):
        folders[:] = [name for name in folders if name != "node_modules" and not name.startswith(".")]
        for name in files:
            if name.endswith(_SUFFIXES) and not name.startswith("."):
                yield Path(folder, name).relative_to(root).as_posix()


def digest(pieces: Iterable[bytes]) -> str:
    # Git may check files out with either line ending.
    digests = (hashlib.sha256(piece.replace(b"\r\n", b"\n")).digest() for piece in pieces)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]
