"""Blueprint files. They are found by name, never by a path, so that no model or player can have another file read."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_config_path
from pydantic import AfterValidator, Field, model_validator

from primitives.base.errors import BadInput
from primitives.base.outcome import Blocked
from primitives.base.toml_files import Table, read_toml
from primitives.base.words import listed, quoted
from primitives.knowledge.blueprints.design import AIR, LARGEST, Design
from primitives.knowledge.blueprints.layers import ORIGIN, drawn, legend_entry, legend_letter, letters_of
from primitives.knowledge.blueprints.schematics import SUFFIXES, read_schematic

BUILT_IN = Path(__file__).parent
_SUFFIXES = (*SUFFIXES, ".toml")
"""Of two files with one name in one folder, that with the later suffix counts."""
_HIGHEST_ROUGH, _WIDEST_ROUGH = 6, 24


def _entry(text: str) -> str:
    legend_entry(text)
    return text


Legend = dict[Annotated[str, AfterValidator(legend_letter)], Annotated[str, AfterValidator(_entry)]]


class Blueprint(Table):
    """Layers run upwards from where feet stand, rows from north to south, and letters from west to east."""

    version: Literal[1] = 1
    encloses: bool = False
    spans: bool = False
    """It crosses a gap from west to east: it needs a bank at each end, and no ground beneath."""
    floor: Literal["blocks", "planks", "soil"] = "blocks"
    layers: list[str] = Field(min_length=1, max_length=LARGEST)
    legend: Legend = Field(default_factory=dict)
    room_for: Legend = Field(default_factory=dict)

    def design(self) -> Design:
        rows = [layer.split() for layer in self.layers]
        letters = letters_of(rows)
        if both := self.legend.keys() & self.room_for.keys():
            raise ValueError(f"{quoted(min(both))} is in both legend and room_for")
        origins = [cell for cell, letter in letters.items() if letter == ORIGIN]
        if [cell[1] for cell in origins] != [0]:
            raise ValueError(f"there must be one {ORIGIN}, in the first layer")
        legend = {letter: legend_entry(text) for letter, text in (self.legend | self.room_for).items()}
        furnished = drawn(letters, legend, origins[0])
        blocks = drawn(letters, legend | dict.fromkeys(self.room_for, AIR), origins[0])
        room_for = {cell: state for cell, state in furnished.items() if state != blocks[cell]}
        rough = len(rows) <= _HIGHEST_ROUGH and max(len(rows[0]), len(rows[0][0])) <= _WIDEST_ROUGH
        return Design(blocks, room_for, self.floor, self.encloses, self.spans, rough)

    @model_validator(mode="after")
    def _check(self) -> Self:
        self.design()
        return self


def blueprint_files() -> dict[str, Path]:
    """A user's file takes the place of a built-in one of the same name."""
    named = [Path(folder) for folder in os.environ.get("COLONY_BLUEPRINTS", "").split(os.pathsep) if folder]
    files: dict[str, Path] = {}
    for folder in (BUILT_IN, user_config_path("colony-bridge") / "blueprints", *reversed(named)):
        found = sorted(path for path in folder.glob("*.*") if path.suffix.lower() in _SUFFIXES and path.is_file())
        found.sort(key=lambda path: _SUFFIXES.index(path.suffix.lower()))
        files |= {plain_name(path.stem): path for path in found}
    return files


def plain_name(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def spellings(text: str) -> tuple[str, ...]:
    """The names that it may stand for, the most literal first."""
    stem = plain_name(text[: text.rindex(".")] if text.lower().endswith(_SUFFIXES) else text)
    bare = re.sub(r"^(an?|the|our)_", "", stem)
    return plain_name(text), stem, bare, bare.removesuffix("s")


def blueprint_names() -> list[str]:
    return sorted(blueprint_files())


def blueprint_file(text: str) -> tuple[str, Path]:
    files = blueprint_files()
    name = next((name for name in spellings(text) if name in files), None)
    if name is None:
        no_path = " A file is found by its name, in a folder of COLONY_BLUEPRINTS." * bool(re.search(r"[/\\.]", text))
        message = f"There is no blueprint {quoted(text)}. There is {listed(sorted(files)[:20])}.{no_path}"
        raise Blocked("unknown_name", message)
    return name, files[name]


def blueprint_named(text: str) -> tuple[str, Design]:
    name, path = blueprint_file(text)
    design = _read(path, path.stat().st_mtime_ns)
    if isinstance(design, str):
        raise Blocked("impossible", f"That blueprint cannot be used. {design}")
    return name, design


def read_blueprint(path: Path) -> Design:
    """For whoever may name a path, which a mind may not. Raises `BadInput`."""
    return read_toml(path, Blueprint).design() if path.suffix.lower() == ".toml" else read_schematic(path).design()


@lru_cache(maxsize=16)
def _read(path: Path, _changed: int) -> Design | str:
    """A refusal is kept too, since a large file takes seconds to read."""
    try:
        return read_blueprint(path)
    except BadInput as bad:
        return str(bad)
