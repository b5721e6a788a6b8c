"""The blueprint file: layers of letters, and a legend. Blueprints are found by name, never by a path."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, Self

from platformdirs import user_config_path
from pydantic import AfterValidator, Field, model_validator
from rapidfuzz import process

from node_bridge.types import Cell
from primitives.base.errors import BadInput
from primitives.base.geometry import LEVEL, UP, beside
from primitives.base.outcome import Blocked
from primitives.base.toml_files import Table, read_toml
from primitives.base.words import listed, quoted
from primitives.knowledge.blueprints.materials import FAMILIES, is_a
from recipes.book import Book, book_with

CLEAR, ORIGIN, UNTOUCHED = ".", "@", "~"
COMPASS = dict(zip(("north", "east", "south", "west"), LEVEL, strict=True))
_WIDEST, _HIGHEST = 24, 6


class LegendEntry(NamedTuple):
    material: str
    facing: Cell | None

    @classmethod
    def read(cls, text: str) -> Self:
        match = re.fullmatch(rf"(?:minecraft:)?(\w+)(?:\[facing=({'|'.join(COMPASS)})\])?", text, re.ASCII)
        if match is None:
            raise ValueError(f'{quoted(text)} is not like "cobblestone" or "bed[facing=north]"')
        return cls(match[1], COMPASS.get(match[2]))

    def cells(self, cell: Cell) -> tuple[Cell, ...]:
        """A door's upper half and a bed's head are not drawn."""
        if is_a(self.material, "door"):
            return cell, beside(cell, UP)
        return (cell, beside(cell, self.facing)) if self.facing and is_a(self.material, "bed") else (cell,)


def _entry(text: str) -> str:
    material, facing = LegendEntry.read(text)
    # A family is in no book, so looking for it would load those of all versions.
    items = {} if material in FAMILIES else book_with(material).items
    known = [*FAMILIES, *(name for name, item in items.items() if item.places == name)]
    if material not in known:
        nearest = listed(match[0] for match in process.extract(material[:64], known, limit=3))
        raise ValueError(f"there is no block or family {quoted(material)}; the nearest are {nearest}")
    if facing is None and is_a(material, "bed", "door", "fence_gate"):
        raise ValueError(f'say which way it faces, as in "{material}[facing=north]"')
    return text


def _letter(text: str) -> str:
    if len(text) != 1 or text.isspace() or text in (CLEAR, ORIGIN, UNTOUCHED):
        raise ValueError(f"a letter is one character, and none of {CLEAR} {ORIGIN} {UNTOUCHED}")
    return text


Legend = dict[Annotated[str, AfterValidator(_letter)], Annotated[str, AfterValidator(_entry)]]


class Blueprint(Table):
    """Layers run upwards from where feet stand, rows from north to south, and letters from west to east."""

    version: Literal[1] = 1
    encloses: bool = False
    spans: bool = False
    """It crosses a gap from west to east: it needs a bank at each end, and no ground beneath."""
    floor: Literal["blocks", "planks", "soil"] = "blocks"
    layers: list[str] = Field(min_length=1, max_length=_HIGHEST)
    legend: Legend = Field(default_factory=dict)
    room_for: Legend = Field(default_factory=dict)

    def letters(self) -> Iterator[tuple[Cell, str]]:
        for y, layer in enumerate(self.layers):
            for z, row in enumerate(layer.split()):
                yield from (((x, y, z), letter) for x, letter in enumerate(row) if letter != UNTOUCHED)

    @property
    def needs_bed(self) -> bool:
        """Room for one is no need."""
        return any(is_a(LegendEntry.read(text).material, "bed") for text in self.legend.values())

    def unknown_to(self, book: Book) -> str | None:
        """A material from another version of the game."""
        materials = (LegendEntry.read(text).material for text in (self.legend | self.room_for).values())
        return next((name for name in materials if name not in FAMILIES and name not in book.items), None)

    @model_validator(mode="after")
    def _check(self) -> Self:
        shapes = [[len(row) for row in layer.split()] for layer in self.layers]
        for number, shape in enumerate(shapes, 1):
            if len(set(shape)) != 1 or shape != shapes[0]:
                raise ValueError(f"layer {number} is not a rectangle of the same size as the others")
        if max(len(shapes[0]), shapes[0][0]) > _WIDEST:
            raise ValueError(f"a blueprint is at most {_WIDEST} blocks each way")
        if both := self.legend.keys() & self.room_for.keys():
            raise ValueError(f"{quoted(min(both))} is in both legend and room_for")
        letters, entries = dict(self.letters()), self.legend | self.room_for
        if [cell[1] for cell, letter in letters.items() if letter == ORIGIN] != [0]:
            raise ValueError(f"there must be one {ORIGIN}, in the first layer")
        free = {cell for cell, letter in letters.items() if letter == CLEAR}
        for cell, letter in letters.items():
            where = f"{quoted(letter)} in layer {cell[1] + 1}, row {cell[2] + 1}"
            if letter in entries:
                rest = set(LegendEntry.read(entries[letter]).cells(cell)[1:])
                if not rest <= free:
                    raise ValueError(f"{where} needs a {CLEAR!r} of its own for its other half")
                free -= rest
            elif letter not in (CLEAR, ORIGIN):
                raise ValueError(f"{where} is not in the legend")
        return self


def blueprint_files() -> dict[str, Path]:
    """A user's file takes the place of a built-in one of the same name."""
    named = [Path(folder) for folder in os.environ.get("COLONY_BLUEPRINTS", "").split(os.pathsep) if folder]
    folders = (Path(__file__).parent, user_config_path("colony-bridge") / "blueprints", *reversed(named))
    return {_plain(path.stem): path for folder in folders for path in sorted(folder.glob("*.toml")) if path.is_file()}


def _plain(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", name.casefold()))


def blueprint_names() -> list[str]:
    return sorted(blueprint_files())


def blueprint_named(text: str) -> tuple[str, Blueprint]:
    files, plain = blueprint_files(), re.sub(r"^(an?|the|our)_", "", _plain(text))
    name = next((name for name in (_plain(text), plain, plain.removesuffix("s")) if name in files), None)
    if name is None:
        raise Blocked("unknown_name", f"There is no blueprint {quoted(text)}. There is {listed(sorted(files)[:20])}.")
    return name, _read(files[name], files[name].stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _read(path: Path, _changed: int) -> Blueprint:
    try:
        return read_toml(path, Blueprint)
    except BadInput as bad:
        raise Blocked("impossible", f"That blueprint cannot be used. {bad}") from None
