"""What is left to do on a site. It is surveyed once, and then kept up to date cell by cell."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache

from node_bridge.bot.blocks import Block, Region
from node_bridge.bot.body import Body
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.blueprints.cover import Column
from primitives.knowledge.blueprints.design import AIR
from primitives.knowledge.blueprints.drawing import Drawing, Piece
from primitives.knowledge.blueprints.materials import (
    BLOCKS,
    FAMILIES,
    LIQUIDS,
    SOIL,
    TOOLS,
    TURF,
    fills,
    gives_way,
    growth,
    holds_things,
    is_a,
    is_furniture,
    is_way_in,
    items_for,
)
from primitives.knowledge.crops import CROPS
from primitives.knowledge.liquids import is_source
from primitives.knowledge.states.stages import stages, stages_left
from primitives.knowledge.states.state import BlockState
from primitives.shared.sites import Site
from recipes import Book, ground

SIDES = (UP, *LEVEL, DOWN)
Needs = tuple[tuple[str, int], ...]
"""Items, families or kinds of tool, each with its count. The first is what goes into the cell."""
Rank = tuple[int, int, int]
"""Pieces are set down in this order."""


def needs_of(book: Book, state: BlockState, block: Block | None = None) -> Needs:
    """To reach the state from that block, or else in an empty cell."""
    if state.name in (*FAMILIES, SOIL, *LIQUIDS):
        return (({SOIL: "dirt", "water": "water_bucket", "lava": "lava_bucket"}.get(state.name, state.name), 1),)
    left = (block and stages_left(book, state, block)) or stages(book, state)
    return tuple(Counter(need for stage in left if (need := stage.item or stage.tool)).items())


class BuildProgress:
    """`missing` pieces by their first cell, cells `to_dig`, and cells `blocked` by what a builder does not remove.

    A builder that `razes` removes whatever holds nothing. Any other removes what nature made, plain building blocks,
    and on a site that has `begun`, the design's own blocks where they are wrong. Of the columns that have `depths`,
    the deepest is built first.
    """

    def __init__(
        self,
        book: Book,
        drawing: Drawing,
        region: Region,
        site: Site | None = None,
        *,
        razes: bool = False,
        depths: Mapping[Column, int] | None = None,
    ) -> None:
        self._book, self._drawing, self._razes = book, drawing, razes
        self._depths = depths or {}
        self._own = {state.name for state in drawing.design.states} if site and site.begun else set()
        self.missing: dict[Cell, Piece] = {}
        self.needs: dict[Cell, Needs] = {}
        self.ranks: dict[Rank, dict[Cell, Piece]] = {}
        self.to_dig: dict[Cell, Block] = {}
        """Sources of water or lava among them are to be displaced."""
        self.exposed: set[Cell] = set()
        """Those to dig that have an open side."""
        self.blocked: dict[Cell, Block] = {}
        self.unplaceable: dict[Cell, Piece] = {}
        self._unseen = 0
        self._lacking: Counter[str] = Counter()
        self._shell_missing = 0
        self._judged: dict[tuple[int, int], tuple[Block, bool, Needs, bool]] = {}
        for piece in sorted(drawing.pieces, key=lambda piece: piece.cell[1] * (not drawing.design.rough)):
            self._check_piece(piece, region)
        for cell in filter(drawing.keeps_clear, drawing.cells):
            self._check_clear(cell, region)

    def update(self, cells: Collection[Cell], region: Region) -> None:
        """The region must reach two blocks beyond the cells."""
        self._judged.clear()
        for cell in sorted(cells, key=lambda cell: cell[1]):
            if piece := self._drawing.piece_in.get(cell):
                self._check_piece(piece, region)
            elif self._drawing.keeps_clear(cell):
                self._check_clear(cell, region)

    def rank(self, piece: Piece) -> Rank:
        """From below. In a layer, doors come first, since the walls beside one would decide its hinge."""
        if self._drawing.design.rough:
            return not piece.shell, is_way_in(piece.material), piece.cell[1] * piece.shell
        turn = 2 if piece.material in LIQUIDS else not is_a(piece.material, "door")
        return -self._depths.get(piece.cell[::2], 0), piece.cell[1], turn

    def _judge(self, state: BlockState, block: Block) -> tuple[bool, Needs, bool]:
        """Whether the block is as wanted, what it takes if not, and whether it is in the way."""
        if (key := (id(state), id(block))) not in self._judged:
            book = self._book
            if state.name in (*FAMILIES, SOIL, *LIQUIDS) or not block.loaded:
                needs, usable = needs_of(book, state), gives_way(book, block)
            else:
                needs, usable = needs_of(book, state, block), stages_left(book, state, block) is not None
            # The block is kept so that no other takes its id.
            self._judged[key] = block, self._fits(state, block), needs, not usable
        return self._judged[key][1:]

    def _fits(self, state: BlockState, block: Block) -> bool:
        if state.name in LIQUIDS:
            return block.name == state.name and is_source(block)
        if self._drawing.design.rough and is_furniture(state.name):
            return fills(self._book, state.name, block) or block.name == state.name
        if state.name in (*FAMILIES, SOIL, "torch"):
            return fills(self._book, state.name, block) and BlockState(block.name, state.properties).matches(block)
        return state.matches(block)

    def _check_piece(self, piece: Piece, region: Region) -> None:
        cell, block, rough = piece.cell, region[piece.cell], self._drawing.design.rough
        self._strike_off(piece)
        fits, needs, in_the_way = self._judge(piece.state, block)
        if not fits and piece.material in TURF and block.name in TURF:
            # Grass spreads, and dies under a cover. It is only taken up where something is still to be built on it.
            above = beside(cell, UP)
            built_on, bare = above in self._drawing.piece_in, region[above].air
            # Whoever asks for a box of grass means more than the dirt that is there.
            fits = not (bare and self._razes and not built_on) if block.name == "dirt" else not (bare and built_on)
        if fits and beside(cell, DOWN) in self.to_dig and block.name in ground(self._book) and not rough:
            # What lies under the ground is got at from above.
            fits, needs, in_the_way = False, needs_of(self._book, piece.state), True
        if fits and all(region[other].name == block.name for other in piece.cells[1:]):
            return
        halves = (self._drawing.cells.get(other, AIR) for other in piece.cells[1:])
        if not (needs or needs_of(self._book, piece.state)) or not all(
            half == AIR or half.second_half for half in halves
        ):
            self.unplaceable[cell] = piece
            return
        self.missing[cell], self.needs[cell] = piece, needs
        self.ranks.setdefault(self.rank(piece), {})[cell] = piece
        self._lacking.update(dict(needs))
        self._shell_missing += piece.shell
        if in_the_way or fits:
            self._in_the_way(cell, region)
        for other in piece.cells[1:]:
            if region[other].name != block.name and not gives_way(self._book, region[other]):
                self._in_the_way(other, region)

    def _strike_off(self, piece: Piece) -> None:
        for cell in piece.cells:
            self._forget(cell)
        self.unplaceable.pop(piece.cell, None)
        if self.missing.pop(piece.cell, None):
            self._lacking.subtract(dict(self.needs.pop(piece.cell)))
            self._shell_missing -= piece.shell
            del self.ranks[rank := self.rank(piece)][piece.cell]
            if not self.ranks[rank]:
                del self.ranks[rank]

    def _forget(self, cell: Cell) -> None:
        self.to_dig.pop(cell, None)
        if (block := self.blocked.pop(cell, None)) and not block.loaded:
            self._unseen -= 1
        self.exposed.discard(cell)

    def _check_clear(self, cell: Cell, region: Region) -> None:
        self._forget(cell)
        block, rough = region[cell], self._drawing.design.rough
        if block.air or (rough and (block.name in CROPS or is_furniture(block.name))):
            return
        if block.name in LIQUIDS and not rough and is_source(block) and not self._fed(cell, region):
            self.to_dig[cell] = block
            self.exposed.add(cell)
        else:
            self._in_the_way(cell, region)

    def _fed(self, cell: Cell, region: Region) -> bool:
        """Whether water or lava that is not the builders' to remove would run into the cell."""
        around = (beside(cell, side) for side in (UP, *LEVEL))
        return any(
            region[each].name in LIQUIDS and is_source(region[each]) and not self._drawing.keeps_clear(each)
            for each in around
        )

    def _in_the_way(self, cell: Cell, region: Region) -> None:
        block = region[cell]
        if not block.loaded or not _removable(self._book, block.name, block.name in self._own, self._razes):
            self.blocked[cell] = block
            self._unseen += not block.loaded
            return
        self.to_dig[cell] = block
        if not all(region[beside(cell, side)].full for side in SIDES):
            self.exposed.add(cell)

    @property
    def left(self) -> int:
        """Of what a builder can do."""
        return len(self.missing) + len(self.to_dig) + len(self.blocked)

    @property
    def lacking(self) -> dict[str, int]:
        return {need: 1 if need in TOOLS else count for need, count in self._lacking.items() if count > 0}

    @property
    def seen(self) -> bool:
        return not self._unseen

    def record(self, site: Site) -> None:
        if self.seen:
            site.lacking, site.finished = self.lacking, not self.left
            site.shell_done = not self._shell_missing


@cache
def _removable(book: Book, name: str, own: bool, razes: bool) -> bool:
    if name in LIQUIDS or book.blocks[name].hardness < 0 or holds_things(name):
        return False
    plain = name in items_for(book, BLOCKS) or is_a(name, "torch")
    return own or razes or plain or name in ground(book) or name in growth(book)


async def inspect(body: Body, book: Book, site: Site, drawing: Drawing) -> BuildProgress:
    """Looks at a site, and brings the colony's record of it up to date."""
    progress = BuildProgress(book, drawing, await drawing.look(body), site)
    progress.record(site)
    return progress
