"""Reads a MineCollab file, and writes a scenario file for each of its crafting tasks."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from colony.errors import BadInput
from colony.scenario.file import Scenario
from colony.scenario.minecollab.task import CRAFTING, Task
from primitives.base.toml_files import read_text
from primitives.base.words import clipped, printable, quoted

DIFFERENCES = (
    "Mindcraft plays in its own forest save. This is the embedded world's wooded plains, in hardcore.",
    "Time is the game's, in which a decision takes think_seconds, however long a model really takes.",
    "The tools are ours: craft makes the parts on the way, and says what is lacking even where plan is taken away.",
)
_LARGEST = 50_000_000


@dataclass
class Conversion:
    """`texts` are by file name, and the rest by task."""

    texts: dict[str, str] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, list[str]] = field(default_factory=dict)

    def write(self, folder: Path) -> list[Path]:
        """Nothing is written if a file of one of the names is there and differs."""
        files = {folder / name: text.encode() for name, text in self.texts.items()}
        try:
            for file, content in files.items():
                if file.is_symlink() or (file.exists() and file.read_bytes() != content):
                    raise BadInput(f"{file} is there already, and differs. Give another --out. Nothing was written.")
            folder.mkdir(parents=True, exist_ok=True)
            for file, content in files.items():
                file.write_bytes(content)
        except OSError as error:
            raise BadInput(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
        return list(files)


def convert(file: Path) -> Conversion:
    conversion = Conversion()
    for number, (name, fields) in enumerate(_tasks_in(file).items(), 1):
        try:
            task = _task(fields)
            Scenario.model_validate(tables := task.scenario(name))
        except ValidationError as invalid:
            conversion.refused[name] = _problem(invalid)
        except BadInput as wrong:
            conversion.refused[name] = str(wrong)
        else:
            if left_out := task.left_out():
                conversion.left_out[name] = left_out
            notes = ("A MineCollab crafting task. It differs from Mindcraft's like this:", *DIFFERENCES, *left_out)
            # The number keeps names apart, and away from those that Windows reserves.
            stem = "_".join(re.findall(r"[a-z0-9]+", name.lower()))[:100] or "task"
            conversion.texts[f"{number:03}-{stem}.toml"] = "".join(f"# {x}\n" for x in notes) + tomlkit.dumps(tables)
    return conversion


def _tasks_in(file: Path) -> dict[str, Any]:
    try:
        tasks = json.loads(read_text(file, _LARGEST))
    except json.JSONDecodeError as broken:
        raise BadInput(f"{file}, line {broken.lineno}: it is not valid JSON. {broken.msg}.") from None
    except (ValueError, RecursionError):
        raise BadInput(f"{file} has a number that is too long, or is nested too deeply.") from None
    if not isinstance(tasks, dict) or not any(isinstance(each, dict) and "type" in each for each in tasks.values()):
        raise BadInput(f"{file} is not a MineCollab file, which is a JSON object of tasks by name, each with a type.")
    return tasks


def _task(fields: Any) -> Task:
    if not isinstance(fields, dict) or "type" not in fields:
        raise BadInput("it has no type")
    if fields["type"] != CRAFTING:
        raise BadInput(f"it is a {quoted(str(fields['type']))} task, and only crafting ({CRAFTING}) can be imported")
    return Task.model_validate(fields)


def _problem(invalid: ValidationError) -> str:
    # Where a key may have several forms, ours is the complaint about the form that it has.
    error = min(invalid.errors(), key=lambda error: error["type"].endswith("_type"))
    where = ".".join(part for part in map(str, error["loc"]) if "[" not in part)
    return clipped(printable(f"{where}: {error['msg'].removeprefix('Value error, ')}"), 300)
