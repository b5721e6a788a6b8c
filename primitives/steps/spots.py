"""Whether a block fits somewhere, and where it would. Pure functions of a snapshot."""

import itertools
import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from node_bridge.bot.blocks import Region
from node_bridge.bot.senses import Senses
from node_bridge.types import Cell
from primitives.base.geometry import (
    DOWN,
    EYE_HEIGHT,
    LEVEL,
    PLAYER_HEIGHT,
    PLAYER_WIDTH,
    UP,
    beside,
    middle,
    overlaps,
    yaw_along,
)
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.knowledge.blueprints.drawing import Piece
from primitives.knowledge.blueprints.materials import LIQUIDS, gives_way, is_a, is_way_in
from primitives.knowledge.crops import CROPS
from primitives.knowledge.states.clicks import BlockClick, clicks, forced_hinge
from primitives.knowledge.states.state import SIDES, BlockState
from primitives.knowledge.states.support import SOIL, is_held, need_of, support
from recipes import Book, falls

SEARCH_RADIUS, SEARCH_HEIGHT = 8, 6
_NO_FLOOR = ("crafting_table", "furnace")


@dataclass(frozen=True)
class Placement:
    """Every cell that a block fills, the clicked one first, and the way to face for that, or its whole `state`."""

    cells: tuple[Cell, ...]
    yaw: float | None = None
    state: BlockState | None = None


def layout_of(piece: Piece) -> Placement:
    """Beds, doors and gates face the way that their placer looks. Other things face their placer."""
    if piece.facing is None:
        return Placement(piece.cells)
    way = 1 if is_way_in(piece.material) or is_a(piece.material, "bed", "stairs") else -1
    return Placement(piece.cells, yaw_along(way * piece.facing[0], way * piece.facing[2]))


@dataclass(frozen=True)
class Spots:
    """One block to place, and all that could be in its way."""

    book: Book
    block: str
    region: Region
    senses: Senses
    rival: Callable[[Cell], str | None]
    state: BlockState | None = None
    """That which it is to have, wherever it goes."""

    def layouts(self, cell: Cell) -> list[Placement]:
        """A bed lies away from the placer if it can."""
        if self.state:
            return [Placement(self.state.cells(cell), state=self.state)]
        if self.block.endswith("_door"):
            return [Placement((cell, beside(cell, UP)))]
        if not self.block.endswith("_bed"):
            return [Placement((cell,))]
        ways = sorted(LEVEL, key=lambda way: -self.senses.distance(middle(beside(cell, way))))
        layouts = [Placement((cell, beside(cell, way)), yaw_along(way[0], way[2])) for way in ways]
        return sorted(layouts, key=lambda layout: not self._floored(layout))

    def click(self, layout: Placement) -> BlockClick | None:
        """Of several, one on a face that is turned to the placer."""
        cell = layout.cells[0]
        states = [layout.state] if layout.state else []
        if not states and self.block.endswith("_slab"):  # A careless click would double the slab next to it.
            states = [BlockState.of(self.block, {"type": half}) for half in ("bottom", "top")]
        if not states:
            return BlockClick(*anchor, yaw=layout.yaw) if (anchor := self._anchor(cell)) else None
        x, y, z = self.senses.position
        eyes = (x - cell[0] - 0.5, y + EYE_HEIGHT - cell[1] - 0.5, z - cell[2] - 0.5)

        def hidden(click: BlockClick) -> bool:
            return sum(offset * way for offset, way in zip(eyes, click.side, strict=True)) <= -0.5

        possible = next(filter(None, (clicks(self.book, state, cell, self.region) for state in states)), [])
        return min(possible, key=hidden, default=None)

    def _anchor(self, cell: Cell) -> tuple[Cell, Cell] | None:
        """The block to click, and on which side, to fill a cell."""
        block = self.region[cell]
        if not block.air and block.name not in LIQUIDS:
            return cell, UP
        # A torch holds only on a whole block.
        ways = LEVEL if self.block == "ladder" else (DOWN, *LEVEL, UP)
        for way in sorted(ways, key=lambda way: not self.region[beside(cell, way)].full):
            neighbour = self.region[beside(cell, way)]
            if neighbour.loaded and neighbour.top > 0 and not gives_way(self.book, neighbour):
                return beside(cell, way), beside((0, 0, 0), way, -1)
        return None

    def obstacle(self, layout: Placement) -> Blocked | None:
        """What is in the way, the placer aside."""
        for cell in layout.cells:
            if blocked := self._in_cell(cell):
                return blocked
        cell = layout.cells[0]
        below = self.region[beside(cell, DOWN)]
        if not layout.state and self._anchor(cell) is None:
            return Blocked("no_support", f"{at(cell)} is in mid-air, with no block to place against.", at=cell)
        if self.block.endswith("_sapling") and not SOIL.fullmatch(below.name):
            return Blocked("no_support", f"{self.block} needs grass or dirt under {at(cell)}.", at=cell)
        if self.block in CROPS and below.name != "farmland":
            return Blocked("no_support", f"{self.block} grows only on farmland.", call("farm"), cell)
        if self.block in ("sugar_cane", "cactus") and below.name != self.block and not self._takes_root(cell):
            needs = "sand, with nothing beside it" if self.block == "cactus" else "earth or sand next to water"
            return Blocked("no_support", f"{self.block} grows only on {needs}.", at=cell)
        if falls(self.block) and below.top == 0:
            return Blocked("no_support", f"{self.block} would fall from {at(cell)}.", at=cell)
        if layout.state:
            return self._against_state(layout.state, cell)
        if self.block == "ladder" and not any(self.region[beside(cell, way)].full for way in LEVEL):
            return Blocked("no_support", f"A ladder needs a wall beside {at(cell)}.", at=cell)
        hung = self.block.endswith("torch") and any(self.region[beside(cell, way)].full for way in LEVEL)
        stands = self.block.endswith("_door") or not self.book.blocks[self.block].solid
        if stands and not hung and not below.full and not SOIL.fullmatch(below.name):
            return Blocked("no_support", f"{self.block} needs a whole block under {at(cell)}.", at=cell)
        return None

    def _against_state(self, state: BlockState, cell: Cell) -> Blocked | None:
        if clicks(self.book, state, cell, self.region):
            return None
        if (side := support(state)) and not is_held(state, cell, self.region):
            holder, where = self.region[beside(cell, side)].name, next(k for k, v in SIDES.items() if v == side)
            where = {"up": "above", "down": "under"}.get(where, f"{where} of")
            why = f"{state.chosen} needs {need_of(state.name)} {where} {at(cell)}, and there is {holder}."
        elif hinge := forced_hinge(state, cell, self.region):
            why = f"What stands beside {at(cell)} would put a door's hinge on the {hinge}."
        else:
            why = f"No block next to {at(cell)} has a face on which a click gives {state.chosen}."
        return Blocked("no_support", why, at=cell)

    def _takes_root(self, cell: Cell) -> bool:
        """Of a cactus or sugar cane."""
        floor = beside(cell, DOWN)
        name = self.region[floor].name
        if self.block == "cactus":
            return name in ("sand", "red_sand") and not any(self.region[beside(cell, way)].top for way in LEVEL)
        watered = any(self.region[beside(floor, way)].liquid_water for way in LEVEL)
        return watered and (name in ("sand", "red_sand") or bool(SOIL.fullmatch(name)))

    def _in_cell(self, cell: Cell) -> Blocked | None:
        block = self.region[cell]
        if not block.loaded:
            return Blocked("unreachable", f"{at(cell)} is too far away to see.", at=cell)
        if not gives_way(self.book, block):
            return Blocked("occupied", f"There is {block.name} in {at(cell)}.", at=cell)
        return self.somebody_in(cell)

    def somebody_in(self, cell: Cell) -> Blocked | None:
        """Or about to use it."""
        if self.book.blocks[self.block].solid:
            for body in self.senses.creatures:
                if overlaps(body.position, body.width, body.height, cell):
                    return Blocked("occupied", f"{body.name or f'A {body.label}'} is standing in {at(cell)}.", at=cell)
        if rival := self.rival(cell):
            return Blocked(
                "occupied", f"{rival if self.senses.sees(rival) else 'Somebody'} is about to use {at(cell)}.", at=cell
            )
        return None

    def fit(self, cell: Cell) -> Placement | Blocked:
        obstacles = []
        for layout in self.layouts(cell):
            if not (obstacle := self.obstacle(layout)):
                return layout
            obstacles.append(obstacle)
        if all(obstacle.at == cell for obstacle in obstacles) or len(obstacles) == 1:
            return obstacles[0]
        why = " ".join(dict.fromkeys(obstacle.message for obstacle in obstacles))
        return Blocked("occupied", f"A bed at {at(cell)} has no room for its head. {why}", at=cell)

    def free_spot(self, near: Cell, avoid: Collection[Cell] = ()) -> Placement | None:
        """The nearest place on firm, open ground, if possible one that blocks no passage."""
        best, best_cost, around = None, math.inf, self._airspace(near)
        # In a burrow there is nowhere to step aside to.
        if all(cell[::2] == self.senses.cell[::2] for cell in around) and self.book.blocks[self.block].solid:
            return None
        for distance, cell in _outwards(near):
            if distance >= best_cost:
                break
            if (
                cell not in around
                or cell in avoid
                or not self.region[beside(cell, DOWN)].full
                or self.region[cell].top > 0
            ):
                continue
            for layout in self.layouts(cell):
                cost = distance + self._awkwardness(layout)
                if cost < best_cost and self.suits(layout) and not any(self._kept(c, avoid) for c in layout.cells):
                    best, best_cost = layout, cost
        return best

    def room_to_make(
        self, near: Cell, avoid: Collection[Cell], removable: Callable[[Cell], bool], *, in_wall: bool = False
    ) -> tuple[Placement, list[Cell]] | None:
        """Where no place is free: the nearest in shallow water or that some digging would free, and what to dig."""
        around = self._airspace(near)
        for _, cell in _outwards(near):
            if not any(beside(cell, side) in around for side in (UP, *LEVEL)) or (in_wall and cell in around):
                continue
            for layout in filter(self._floored, self.layouts(cell)):
                above = [beside(each, UP) for each in layout.cells]
                digs = [each for each in above if self.region[each].top]
                digs += [each for each in layout.cells if not gives_way(self.book, self.region[each])]
                if not all(map(removable, digs)) or any(self._kept(each, avoid) for each in layout.cells):
                    continue
                wet = ("lava",) if self.book.blocks[self.block].solid else LIQUIDS
                drowned = any(self.region[each].name in LIQUIDS for each in above)
                if drowned or any(self.region[each].name in wet for each in layout.cells):
                    continue
                if not any(self._in_cell(each) for each in layout.cells if each not in digs):
                    return layout, digs
        return None

    def suits(self, layout: Placement) -> bool:
        return self._floored(layout) and self._airy(layout) and not self.obstacle(layout)

    def _kept(self, cell: Cell, avoid: Collection[Cell]) -> bool:
        doorway = any(is_way_in(self.region[beside(cell, way)].name) for way in LEVEL)
        return cell in avoid or (doorway and self.book.blocks[self.block].solid)

    def _airspace(self, near: Cell) -> set[Cell]:
        """The cells that no wall cuts off from here. A cave next door is no place for a table."""
        frontier = [self.senses.cell, near, beside(near, UP)]
        space = set(frontier)
        for cell in frontier:
            for step in (beside(cell, side) for side in (UP, DOWN, *LEVEL)):
                if step not in space and not self.region[step].full:
                    space.add(step)
                    frontier.append(step)
        return space

    def _floored(self, layout: Placement) -> bool:
        lowest = (cell for cell in layout.cells if cell[1] == layout.cells[0][1])
        floors = (self.region[beside(cell, DOWN)] for cell in lowest)
        return all(f.full and f.loaded and f.name not in _NO_FLOOR and not f.name.endswith("_leaves") for f in floors)

    def _airy(self, layout: Placement) -> bool:
        """Dry, and with the headroom that a sleeper needs."""
        return all(
            self.region[cell].name not in LIQUIDS and not self.region[beside(cell, UP)].full for cell in layout.cells
        )

    def _awkwardness(self, layout: Placement) -> float:
        cells = layout.cells
        walls = max(sum(self.region[beside(cell, way)].top > 0 for way in LEVEL) for cell in cells)
        underfoot = any(overlaps(self.senses.position, PLAYER_WIDTH, PLAYER_HEIGHT, cell) for cell in cells)
        return 8 * (walls >= 2) + 2 * underfoot


_OFFSETS = sorted(
    (math.hypot(dx, 1.5 * dy, dz), (dx, dy, dz))
    for dx, dz in itertools.product(range(1 - SEARCH_RADIUS, SEARCH_RADIUS), repeat=2)
    for dy in range(2 - SEARCH_HEIGHT, SEARCH_HEIGHT)
)


def _outwards(centre: Cell) -> Iterator[tuple[float, Cell]]:
    return ((distance, beside(centre, offset)) for distance, offset in _OFFSETS)
