"""A design laid out in the world."""

import itertools
from dataclasses import dataclass
from functools import cached_property, lru_cache

from node_bridge.bot.blocks import Region
from node_bridge.bot.body import Body
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, beside
from primitives.base.outcome import Blocked
from primitives.knowledge.blueprints.design import AIR, Design, bounds, unpacked
from primitives.knowledge.blueprints.file import BUILT_IN, blueprint_files, blueprint_named
from primitives.knowledge.blueprints.materials import is_a, is_furniture
from primitives.knowledge.states.state import BlockState
from primitives.shared.sites import Box, Site

MARGIN = 2
"""How far around a drawing is looked at."""


def turned(offset: Cell, quarters: int) -> Cell:
    """Clockwise, seen from above."""
    x, y, z = offset
    for _ in range(quarters % 4):
        x, z = -z, x
    return x, y, z


@dataclass(frozen=True, slots=True)
class Piece:
    """One thing to set down, and the cells that it fills."""

    state: BlockState
    cells: tuple[Cell, ...]

    @property
    def material(self) -> str:
        return self.state.name

    @property
    def facing(self) -> Cell | None:
        return self.state.facing

    @property
    def cell(self) -> Cell:
        return self.cells[0]

    @property
    def shell(self) -> bool:
        return not is_furniture(self.material)


@dataclass(frozen=True)
class Drawing:
    design: Design
    origin: Cell
    turn: int

    @cached_property
    def _turned(self) -> dict[BlockState, BlockState]:
        return {state: AIR if state == AIR else state.turned(self.turn) for state in self.design.states}

    def _where(self, offset: Cell) -> Cell:
        return beside(self.origin, turned(offset, self.turn))

    @cached_property
    def cells(self) -> dict[Cell, BlockState]:
        """All that the design names, clear or not."""
        return {self._where(offset): self._turned[state] for offset, state in self.design.blocks.items()}

    @cached_property
    def pieces(self) -> list[Piece]:
        """All that it takes, the floor first. A file may have cut a door or a bed in two, and kept the second half."""
        under = [beside(cell, DOWN) for cell in self.cells if cell[1] == self.origin[1]] if self.design.floor else []
        floor = BlockState(self.design.floor or "")
        firsts = [Piece(s, s.cells(cell)) for cell, s in self.cells.items() if s is not AIR and not s.second_half]
        seconds = {cell for piece in firsts for cell in piece.cells[1:]}
        lone = (Piece(s, (cell,)) for cell, s in self.cells.items() if s is not AIR and s.second_half)
        return [*(Piece(floor, (cell,)) for cell in under), *firsts, *(p for p in lone if p.cell not in seconds)]

    @cached_property
    def piece_in(self) -> dict[Cell, Piece]:
        return {cell: piece for piece in self.pieces for cell in piece.cells}

    @cached_property
    def places(self) -> list[Piece]:
        """Where furniture belongs, needed or not."""
        spare = {self._where(offset): self._turned[state] for offset, state in self.design.room_for.items()}
        return [piece for piece in (*self.pieces, *(Piece(s, s.cells(c)) for c, s in spare.items())) if not piece.shell]

    def keeps_clear(self, cell: Cell) -> bool:
        return self.cells.get(cell) is AIR and cell not in self.piece_in

    @cached_property
    def banks(self) -> list[Cell]:
        """The ground that a span must meet: just beyond each end of its floor, in line with the origin."""
        along = turned((1, 0, 0), self.turn)
        ways = ((beside(self.origin, along, n) for n in itertools.count(way, way)) for way in (1, -1))
        return [beside(next(cell for cell in way if cell not in self.cells), DOWN) for way in ways]

    @cached_property
    def box(self) -> Box:
        return bounds([self._where(corner) for corner in self.design.box])

    def site(self, name: str) -> Site:
        """Its corners are those of its walls: a doorstep is not indoors. It keeps any design but a built-in one."""
        walled = (piece for piece in self.pieces if piece.shell or not self.design.rough)
        walls = [cell for piece in walled for cell in piece.cells if cell in self.cells]
        low, high = bounds([*walls, self.origin]) if walls else self.box
        file = blueprint_files().get(name)
        built_in = file is not None and file.parent == BUILT_IN and blueprint_named(name)[1] is self.design
        return Site(
            blueprint=name,
            low=low,
            high=high,
            inside=self.origin,
            encloses=self.design.encloses,
            beds=sum(is_a(piece.material, "bed") for piece in self.pieces),
            origin=self.origin,
            turn=self.turn,
            design=None if built_in else self.design.packed,
        )

    async def look(self, body: Body, margin: int = MARGIN) -> Region:
        (left, bottom, back), (right, top, front) = self.box
        centre = ((left + right) // 2, (bottom + top) // 2, (back + front) // 2)
        radius = (max(right - left, front - back) + 1) // 2 + margin
        return await body.region(centre, radius, (top - bottom + 1) // 2 + MARGIN + 1)


_drawing = lru_cache(maxsize=16)(Drawing)


def drawing_of(site: Site) -> Drawing | None:
    """None for a site that follows no blueprint, or whose blueprint is lost."""
    if site.origin is None:
        return None
    try:
        design = unpacked(site.design) if site.design else blueprint_named(site.blueprint)[1]
    except (Blocked, ValueError):
        return None
    return _drawing(design, site.origin, site.turn)
