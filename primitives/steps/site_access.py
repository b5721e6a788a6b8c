"""Getting about on a building site: up to the work, and never shut in or stranded.

The walker sets the scaffold. A builder keeps its own standing for as long as it is its way down.
"""

import contextlib
import math
from collections.abc import Collection, Iterator, Mapping, Sequence

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Away, Goal, Near, Reach, Trip
from node_bridge.types import Cell
from primitives.base.geometry import (
    DOWN,
    PLAYER_HEIGHT,
    PLAYER_WIDTH,
    SAFE_DROP,
    UP,
    beside,
    middle,
    overlaps,
)
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.design import cells_in
from primitives.knowledge.blueprints.drawing import MARGIN
from primitives.knowledge.blueprints.materials import LIQUIDS, is_a, is_way_in
from primitives.knowledge.blueprints.ways_out import Maze, shut_in, standing_cell
from primitives.shared.scaffold import ScaffoldBlock, Yard
from primitives.shared.sites import in_box
from primitives.steps.crew import Crew
from primitives.steps.digging import break_block
from primitives.steps.scaffold_removal import underfoot
from primitives.steps.scaffolding import set_scaffold, stroll
from primitives.steps.walking import walk

SETBACKS = (
    *("occupied", "taken", "unreachable", "no_support", "vanished"),
    *("stalled", "no_space", "inventory_full", "not_safe"),
)
"""Troubles with one cell, after which the others are still tried."""
IN_VIEW = 12
"""Of a large site, so much on each side is thought through for one block."""
_GIVING_WAY_TICKS = 20
_MOST_REFUSED = 8
_TOPS_TRIED = 3
JOINING = ("fence", "wall", "pane", "bars")
_SPOILT = ("farmland", "dirt_path")


class Access:
    def __init__(self, ctx: Context, crew: Crew) -> None:
        self._ctx, self._crew, self._drawing = ctx, crew, crew.drawing
        self.heights_secured: set[int] = set()
        self._in_a_hole = False
        self._refused: list[Cell] = []
        self._shunned: list[Cell] = []

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """Within this, what the walker sets down near the site is the site's scaffold."""
        low, high = self._crew.site.low, self._crew.site.high
        self._ctx.yard = Yard(
            self._drawing.origin, (beside(low, DOWN), high), self._kept_free, self._off_limits, self._is_pool
        )
        try:
            yield
        finally:
            self._ctx.yard = None

    def _off_limits(self) -> list[Cell]:
        """A teammate's scaffold may be taken away at any time, with the way down and whatever was set on it."""
        others = () if self._in_a_hole else self._crew.others(self._ctx.body.name)
        return [*self._shunned, *(beside(each.cell, UP) for each in self.scaffold() if each.by in others)]

    def _is_pool(self, cell: Cell) -> bool:
        return (piece := self._drawing.piece_in.get(cell)) is not None and piece.material in LIQUIDS

    def _kept_free(self) -> list[Cell]:
        """Nearby cells where scaffold would be in the way, or would spoil what it stood on."""
        if self._in_a_hole:
            return []
        here, pieces, missing = self._ctx.senses.cell, self._drawing.piece_in, self._crew.progress.missing
        low, high = self._drawing.box
        low = (max(low[0], here[0] - IN_VIEW), max(low[1], here[1] - 4), max(low[2], here[2] - IN_VIEW))
        high = (min(high[0], here[0] + IN_VIEW), min(high[1], here[1] + 8), min(high[2], here[2] + IN_VIEW))
        people = (standing_cell(each.position) for each in self._ctx.senses.creatures if each.name)
        kept = [*self._refused, *(beside(cell, UP, rise) for cell in people for rise in range(-1, 3))]
        for cell in filter(pieces.__contains__, cells_in((low, high))):
            piece = pieces[cell]
            block = self._ctx.book.blocks.get(piece.material)
            if piece.cell in missing or (block and (block.replaceable or not block.solid)):
                kept.append(cell)
            if piece.material in _SPOILT:
                kept.append(beside(cell, UP))
            elif is_way_in(piece.material) and piece.facing:
                kept += [beside(cell, piece.facing, way) for way in (1, -1)]
        return kept

    async def reach(self, cells: Sequence[Cell], clear_of: Sequence[Cell] = (), *, from_inside: bool = False) -> Cell:
        """Gives the one that it reached. Scaffold stands outside the site, unless it may be done `from_inside`."""
        ctx = self._ctx
        if ctx.yard:
            ctx.yard.may_enter = from_inside
        try:
            trip = await self._walk(Reach(cells=tuple(cells), clear_of=tuple(clear_of)), at(cells[0]), cells[0])
        except Blocked as blocked:
            if blocked.code == "unconfirmed" and blocked.at and len(self._refused) < _MOST_REFUSED:
                # Not every stair or heap of snow can be leant from. The next way is planned without that cell.
                self._refused.append(blocked.at)
                raise Blocked("stalled", blocked.message, at=blocked.at) from None
            if blocked.code == "occupied" and blocked.at:
                await stroll(ctx, Away(point=middle(blocked.at), beyond=2))
                await ctx.body.wait(_GIVING_WAY_TICKS)
            raise
        finally:
            if ctx.yard:
                ctx.yard.may_enter = True
        return trip.reached or cells[0]

    async def reach_from_the_ground(self, cell: Cell, perches: Collection[Cell]) -> bool:
        """By scaffold alone, with no foot set high on the building or on those `perches`. False if no way is such."""
        lowest = self._drawing.origin[1] + SAFE_DROP
        high = (c for c in self._drawing.piece_in if c[1] >= lowest and math.dist(c, cell) <= IN_VIEW)
        self._shunned = [beside(each, UP) for each in (*high, *perches)]
        try:
            await walk(self._ctx, Reach(cells=(cell,)), at(cell), cell)
        except Blocked as blocked:
            if blocked.code != "unreachable":
                raise
            return False
        finally:
            self._shunned = []
        return True

    async def _walk(self, goal: Goal, what: str, where: Cell) -> Trip:
        """Whoever has ended up in a hole may climb out on scaffold, even where a piece belongs. Whoever is stranded on
        top goes down, and sets out again from the ground."""
        ctx = self._ctx
        try:
            return await walk(ctx, goal, what, where)
        except Blocked as blocked:
            region = await self.view_of(ctx.senses.cell)
            if blocked.code == "stalled" and await self._break_free(region):
                return await walk(ctx, goal, what, where)
            maze = Maze(region, self._drawing.box, {}, [each.cell for each in self.own_scaffold()])
            if blocked.code != "unreachable" or not ctx.yard or maze.leads_out(ctx.senses.position):
                raise
        ctx.yard.may_enter = self._in_a_hole = True
        try:
            return await walk(ctx, goal, what, where)
        except Blocked as blocked:
            aloft = ctx.senses.cell[1] > self._drawing.origin[1] + SAFE_DROP
            if blocked.code != "unreachable" or not aloft or not ctx.yard.covers(where):
                raise
        finally:
            self._in_a_hole = False
        await self.climb_on_to([each.cell for each in self.own_scaffold()])
        await self.leave()
        return await walk(ctx, goal, what, where)

    async def _break_free(self, region: Region) -> bool:
        """A fence or a wall that joins a new neighbour can grow into whoever stands at the edge of its cell."""
        ctx, (x, y, z) = self._ctx, self._ctx.senses.cell
        around = cells_in(((x - 1, y, z - 1), (x + 1, y + 1, z + 1)))
        joining = (c for c in around if c in self._drawing.piece_in and is_a(region[c].name, *JOINING))
        held = [cell for cell in joining if overlaps(ctx.senses.position, PLAYER_WIDTH, PLAYER_HEIGHT, cell)]
        for cell in held:
            await break_block(ctx, cell)
            await self._crew.look_at(ctx, cell)
            self._crew.openings += 1
        return bool(held)

    def scaffold(self, of: str | None = None) -> list[ScaffoldBlock]:
        """The site's, oldest first."""
        blocks = self._ctx.sites.scaffold.blocks
        return [each for each in blocks if each.site == self._drawing.origin and of in (None, each.by)]

    def own_scaffold(self) -> list[ScaffoldBlock]:
        return self.scaffold(self._ctx.body.name)

    async def view_of(self, cell: Cell) -> Region:
        low, high = self._drawing.box
        small = not self._crew.depths and all(end - start <= 2 * IN_VIEW for start, end in zip(low, high, strict=True))
        return await (self._drawing.look(self._ctx.body) if small else self._ctx.body.region(cell, IN_VIEW, IN_VIEW))

    def trapped_by(self, region: Region, change: Mapping[Cell, float]) -> tuple[list[str], set[Cell]]:
        """Whom it would shut in, and the cells to which they would be confined. Others' claims count as filled."""
        ctx, missing = self._ctx, self._crew.progress.missing
        claimed = (missing.get(cell) for cell in ctx.claims.rival_cells(ctx.body.name))
        taken = {p.cell: 1.0 for p in claimed if p and p.shell and not is_way_in(p.material)}
        scaffold = [each.cell for each in self.scaffold()]
        people = {c.name: c.position for c in ctx.senses.creatures if c.name} | {ctx.body.name: ctx.senses.position}
        # Beyond a box in a tunnel there may be only the tunnel's end.
        box = (region.low, region.high) if self._crew.depths else self._drawing.box
        # By itself too: two blocks that would each shut somebody in must not excuse one another.
        for others in (taken, {}) if taken else ({},):
            before, after = (Maze(region, box, each, scaffold) for each in (others, {**others, **change}))
            if trapped := [name for name, feet in people.items() if shut_in(before, after, feet)]:
                return trapped, after.pocket
        return [], set()

    def entombed_by(self, region: Region, change: Mapping[Cell, float]) -> str | None:
        """Whose scaffold could no longer be got at."""
        scaffold = [each.cell for each in self.scaffold()]
        before, after = (Maze(region, self._drawing.box, each, scaffold) for each in ({}, change))
        inside = (each for each in self.scaffold() if in_box(self._drawing.box, each.cell))
        return next((b.by for b in inside if not after.opens_out(b.cell) and before.opens_out(b.cell)), None)

    async def keep_a_way_down(self) -> bool:
        """A builder rises with its walls. Before a drop from them would hurt, it raises its pillar, or goes down to
        come up again by one. True if it has moved for that."""
        ctx, feet = self._ctx, self._ctx.senses.position
        height = standing_cell(feet)[1]
        if height < self._drawing.origin[1] + SAFE_DROP or height in self.heights_secured or underfoot(ctx):
            return False
        self.heights_secured.add(height)
        region, own = await self._drawing.look(ctx.body), [each.cell for each in self.own_scaffold()]
        if Maze(region, self._drawing.box, {}, own, SAFE_DROP - 1).leads_out(feet):
            return False
        last_way = Maze(region, self._drawing.box, {}, own)
        if not last_way.leads_out(feet) or last_way.exit is None:
            return False
        top = last_way.exit
        await walk(ctx, Near(cell=top, within=0.19, height=0.3), "the way down", top)
        while beside(top, DOWN) in own and top[1] < height and top not in self._drawing.piece_in:
            if not (await ctx.body.block(beside(top, UP, 2))).air or not await set_scaffold(
                ctx, top, beside(top, DOWN)
            ):
                break
            own.append(top)
            top = beside(top, UP)
        return True

    async def climb_on_to(self, scaffold: Collection[Cell]) -> bool:
        """From a height, with more blocks if need be. A search for the ground misses a way that first leads up."""
        ctx, here = self._ctx, self._ctx.senses.cell
        if here[1] <= self._drawing.origin[1] + SAFE_DROP:
            return False
        tops = (top for cell in scaffold if (top := beside(cell, UP)) not in scaffold and top[1] >= here[1] - SAFE_DROP)
        for top in sorted(tops, key=lambda top: (math.dist(top, here), top))[:_TOPS_TRIED]:
            try:
                await walk(ctx, Near(cell=top, within=0.19, height=0.3), "the way down", top)
            except Blocked as blocked:
                if blocked.code != "unreachable":
                    raise
            else:
                return True
        return False

    async def leave(self) -> None:
        """To the ground beside the site, on its nearest side."""
        (low, high), (x, y, z), out = self._drawing.box, self._ctx.senses.cell, MARGIN + 2
        sides = ((low[0] - out, y, z), (high[0] + out, y, z), (x, y, low[2] - out), (x, y, high[2] + out))
        x, _, z = min(sides, key=lambda side: math.dist(side, (x, y, z)))
        spot = (x, self._drawing.origin[1], z)
        await self._walk(Near(cell=spot, within=MARGIN + 0.5, height=None), "the outside", spot)

    def count_deed(self) -> None:
        self._crew.deeds += 1
        self._ctx.extra_ticks += 400
