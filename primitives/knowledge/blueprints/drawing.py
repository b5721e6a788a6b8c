"""A blueprint laid out in the world, and what is left to do there. Pure functions of a snapshot."""

import itertools
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from node_bridge.bot.blocks import Region
from node_bridge.bot.body import Body
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, beside
from primitives.base.outcome import Blocked
from primitives.knowledge.blueprints.file import ORIGIN, Blueprint, LegendEntry, blueprint_named
from primitives.knowledge.blueprints.materials import (
    BLOCKS,
    SOIL,
    fills,
    gives_way,
    is_a,
    is_furniture,
    is_growth,
    items_for,
)
from primitives.knowledge.crops import CROPS
from primitives.shared.sites import Box, Site
from recipes import Book, ground

MARGIN = 2
"""How far around a drawing is looked at."""


def turned(offset: Cell, quarters: int) -> Cell:
    """Clockwise, seen from above."""
    x, y, z = offset
    for _ in range(quarters % 4):
        x, z = -z, x
    return x, y, z


def bounds(cells: list[Cell]) -> Box:
    xs, ys, zs = zip(*cells, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


@dataclass(frozen=True)
class Piece:
    """One thing to set down, and the cells that it fills."""

    material: str
    cells: tuple[Cell, ...]
    facing: Cell | None = None

    @property
    def cell(self) -> Cell:
        return self.cells[0]

    @property
    def shell(self) -> bool:
        return not is_furniture(self.material)


@dataclass(frozen=True)
class Drawing:
    blueprint: Blueprint
    origin: Cell
    turn: int

    @cached_property
    def letters(self) -> dict[Cell, str]:
        letters = dict(self.blueprint.letters())
        centre = next(cell for cell, letter in letters.items() if letter == ORIGIN)
        return {beside(self.origin, turned(beside(cell, centre, -1), self.turn)): c for cell, c in letters.items()}

    @cached_property
    def pieces(self) -> list[Piece]:
        """All that it takes, the floor first."""
        floor = [beside(cell, DOWN) for cell in self.letters if cell[1] == self.origin[1]]
        return [*(Piece(self.blueprint.floor, (cell,)) for cell in floor), *self._pieces(self.blueprint.legend)]

    @cached_property
    def places(self) -> list[Piece]:
        """Where furniture belongs, needed or not."""
        return [piece for piece in self._pieces(self.blueprint.legend | self.blueprint.room_for) if not piece.shell]

    @cached_property
    def clear(self) -> list[Cell]:
        filled = {cell for piece in self.pieces for cell in piece.cells}
        return [cell for cell in self.letters if cell not in filled]

    @cached_property
    def banks(self) -> list[Cell]:
        """The ground that a span must meet: just beyond each end of its floor, in line with the origin."""
        along = turned((1, 0, 0), self.turn)
        ways = ((beside(self.origin, along, n) for n in itertools.count(way, way)) for way in (1, -1))
        return [beside(next(cell for cell in way if cell not in self.letters), DOWN) for way in ways]

    @cached_property
    def box(self) -> Box:
        return bounds(list(self.letters))

    def _pieces(self, legend: dict[str, str]) -> list[Piece]:
        read = {letter: LegendEntry.read(text) for letter, text in legend.items()}
        entries = {c: LegendEntry(e.material, e.facing and turned(e.facing, self.turn)) for c, e in read.items()}
        drawn = ((cell, entries[letter]) for cell, letter in self.letters.items() if letter in entries)
        return [Piece(entry.material, entry.cells(cell), entry.facing) for cell, entry in drawn]

    def site(self, name: str) -> Site:
        """Its corners are those of its walls: a doorstep is not indoors."""
        walls = [cell for piece in self.pieces if piece.shell for cell in piece.cells if cell in self.letters]
        low, high = bounds([*walls, self.origin]) if walls else self.box
        encloses = self.blueprint.encloses
        return Site(
            blueprint=name,
            low=low,
            high=high,
            inside=self.origin,
            encloses=encloses,
            origin=self.origin,
            turn=self.turn,
        )

    async def look(self, body: Body) -> Region:
        (left, bottom, back), (right, top, front) = self.box
        centre = ((left + right) // 2, (bottom + top) // 2, (back + front) // 2)
        radius = (max(right - left, front - back) + 1) // 2 + MARGIN
        return await body.region(centre, radius, (top - bottom + 1) // 2 + MARGIN + 1)


def drawing_of(site: Site) -> Drawing | None:
    """None for a site that follows no blueprint, or whose file is gone."""
    try:
        return Drawing(blueprint_named(site.blueprint)[1], site.origin, site.turn) if site.origin else None
    except Blocked:
        return None


class BuildProgress:
    """`missing` pieces, cells `to_dig`, and cells `blocked` by what a builder does not remove."""

    def __init__(self, book: Book, drawing: Drawing, region: Region) -> None:
        self.region = region
        self.missing = [p for p in drawing.pieces if not all(fills(book, p.material, region[c]) for c in p.cells)]
        self.to_dig: list[Cell] = []
        self.blocked: list[Cell] = []
        wanted = [cell for piece in self.missing for cell in piece.cells]
        for cell in wanted:
            # A block takes the place of grass or water by itself.
            if not gives_way(book, region[cell]):
                self._in_the_way(book, cell)
        for cell in drawing.clear:
            block = region[cell]
            if not (block.air or block.name in CROPS or is_furniture(block.name)):
                self._in_the_way(book, cell)

    def _in_the_way(self, book: Book, cell: Cell) -> None:
        block = self.region[cell]
        wild = block.name in ground(book) or is_growth(book, block)
        removable = wild or block.name in items_for(book, BLOCKS) or is_a(block.name, "torch")
        (self.to_dig if removable else self.blocked).append(cell)

    @property
    def left(self) -> int:
        return len(self.missing) + len(self.to_dig) + len(self.blocked)

    @property
    def lacking(self) -> dict[str, int]:
        return dict(Counter("dirt" if piece.material == SOIL else piece.material for piece in self.missing))

    @property
    def seen(self) -> bool:
        return all(self.region[cell].loaded for cell in self.blocked)

    def record(self, site: Site) -> None:
        if self.seen:
            site.lacking, site.finished = self.lacking, not self.left
            site.shell_done = not any(piece.shell for piece in self.missing)


async def inspect(body: Body, book: Book, site: Site, drawing: Drawing) -> BuildProgress:
    """Looks at a site, and brings the colony's record of it up to date."""
    progress = BuildProgress(book, drawing, await drawing.look(body))
    progress.record(site)
    return progress
