"""A small map from above, as a walker would see it: where there is a floor, and at what height."""

from typing import Literal

from pydantic import BaseModel

from colony.analysis.why.land import Land
from colony.ledger.surroundings import Surroundings
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell

RADIUS = 7
_DEEPEST = 4
_MOST_MARKS = 14

Ground = Literal["floor", "wall", "tree", "fixture", "water", "harm", "drop", "unknown"]
_FIXTURES = ("crafting_table", "furnace", "chest", "torch")


class SketchTile(BaseModel):
    """`rise` is of a floor, over the resident's feet."""

    ground: Ground
    block: str
    rise: int = 0


class SketchMark(BaseModel):
    """The resident, where it started and the trouble are given even if they lie off the map."""

    role: Literal["self", "trouble", "player", "monster", "animal", "item", "start"]
    label: str
    at: Cell


class Sketch(BaseModel):
    """`rows` run from north to south, each from west to east, around the `centre`. It shows the action's end."""

    centre: Cell
    rows: list[list[SketchTile]]
    marks: list[SketchMark]


def sketch_of(who: str, kept: Surroundings) -> Sketch | None:
    if (land := Land.of(kept)) is None:
        return None
    x, y, z = centre = kept.last.cell
    around = range(-RADIUS, RADIUS + 1)
    marks = [SketchMark(role="self", label=who, at=centre)]
    if trouble := kept.trouble:
        block = land.name(trouble)
        marks.append(
            SketchMark(role="trouble", label="the trouble" + f" ({block})" * (block != "unloaded"), at=trouble)
        )
    for figure in kept.last.figures:
        cell = cell_of(figure.at)
        if max(abs(a - b) for a, b in zip(cell, centre, strict=True)) <= RADIUS and len(marks) < _MOST_MARKS:
            role = "player" if figure.name else "item" if figure.item else "monster" if figure.hostile else "animal"
            marks.append(SketchMark.model_validate({"role": role, "label": figure.label, "at": cell}))
    if kept.start.cell != centre:
        marks.append(SketchMark(role="start", label="where it began", at=kept.start.cell))
    return Sketch(centre=centre, rows=[[_tile(land, x + dx, y, z + dz) for dx in around] for dz in around], marks=marks)


def _tile(land: Land, x: int, feet: int, z: int) -> SketchTile:
    """The first thing met on the way down from a step above the head."""
    # Under a low roof, the room at the resident's own level is what counts.
    top = feet + 1 if land.shape((x, feet + 1, z)) in "ow" else feet + 2
    for y in range(top, feet - _DEEPEST - 1, -1):
        shape, block = land.shape((x, y, z)), land.name((x, y, z))
        if block.endswith(_FIXTURES) or (shape == "p" and block not in ("farmland", "dirt_path")):
            return SketchTile(ground="fixture", block=block)
        if shape == "o":
            continue
        if shape in "uwh":
            return SketchTile(ground="unknown" if shape == "u" else "water" if shape == "w" else "harm", block=block)
        if y > feet:
            return SketchTile(ground="tree" if shape == "t" else "wall", block=block)
        return SketchTile(ground="floor", block=block, rise=y + 1 - feet)
    return SketchTile(ground="drop", block="air")
