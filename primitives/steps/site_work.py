"""What a builder does at one cell, once it stands within reach: digging it, filling it, or making what goes there."""

from collections.abc import Mapping
from functools import partial

from node_bridge.bot.blocks import Region
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, SAFE_DROP, UP, beside, overlaps
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import MARGIN, Piece
from primitives.knowledge.blueprints.materials import LIQUIDS, blocks_in, gives_way, is_a, is_way_in
from primitives.knowledge.blueprints.progress import SIDES, BuildProgress
from primitives.knowledge.blueprints.ways_out import within_reach
from primitives.knowledge.states.clicks import clicks, ways
from primitives.knowledge.states.stages import stages_left
from primitives.knowledge.states.state import BlockState
from primitives.knowledge.states.support import support
from primitives.steps import buckets, supplies
from primitives.steps.build_order import Order
from primitives.steps.confirming import send
from primitives.steps.crew import TRIES, Crew
from primitives.steps.digging import break_block
from primitives.steps.fetching import fetch_all
from primitives.steps.placing_states import put_state
from primitives.steps.protect_builds import check_natural
from primitives.steps.scaffolding import dig_up_blocks, set_spare, spare_blocks
from primitives.steps.site_access import JOINING, SETBACKS, Access
from primitives.steps.site_clearing import clear_up
from primitives.steps.supplies import Supplies

_DEEPEST_PIER = 64
_FLOW_TICKS, _LAG_TICKS = 6, 8


class Hands:
    def __init__(self, ctx: Context, crew: Crew, access: Access, stock: Supplies, order: Order) -> None:
        self._ctx, self._crew, self._access, self._supplies, self._order = ctx, crew, access, stock, order
        self._me, self._site, self._drawing = crew.members[ctx.body.name], crew.site, crew.drawing
        self._rough = crew.drawing.design.rough
        self.done = 0
        """How many cells it has changed."""
        self.dug = False
        """Since it last gathered what fell."""

    @property
    def progress(self) -> BuildProgress:
        return self._crew.progress

    async def craft(self, piece: Piece | None) -> None:
        ctx, placed = self._ctx, len(self._ctx.effects)
        if piece is None or (supply := self._supplies.for_piece(piece)) is None:
            return
        try:
            await supplies.make(ctx, supply)
            self._crew.openings += 1
        except Blocked as blocked:
            self._supplies.uncraftable.update(need for need, _ in self.progress.needs.get(piece.cell, ()))
            if blocked.code != "missing_items":
                raise
            ctx.note(blocked.message)
        finally:
            for effect in ctx.effects[placed:]:
                if effect.at:
                    ctx.give_up(effect.at)

    async def spare_block(self) -> str:
        ctx = self._ctx
        if not spare_blocks(ctx):
            await dig_up_blocks(ctx, TRIES)
        if item := next(iter(spare_blocks(ctx)), None):
            return item
        raise Blocked("no_support", "You have no dirt or other spare block to work with.", supplies.MORE_DIRT)

    async def _changed(self, cell: Cell) -> None:
        self.done += 1
        self._access.count_deed()
        self._crew.changed(cell)
        await self._crew.look_at(self._ctx, cell)

    async def dig(self, cell: Cell) -> None:
        ctx, region = self._ctx, await self._crew.look_at(self._ctx, cell)
        if cell not in self.progress.to_dig:
            return
        if region[cell].name in LIQUIDS:
            await put_state(ctx, BlockState(await self.spare_block()), cell)
            await self._changed(cell)
            return
        if cell not in ctx.sites.scaffold.cells:
            await check_natural(ctx, region[cell].name, cell)
        wet = next((c for side in (UP, *LEVEL) if region[c := beside(cell, side)].liquid_water), None)
        if wet and not self._rough and self._drawing.keeps_clear(cell):
            self._order.put_off(cell)
            raise Blocked(
                "not_safe", f"The {region[cell].name} at {at(cell)} holds back the water at {at(wet)}.", at=cell
            )
        over_a_drop = not any(region[beside(cell, DOWN, depth)].top for depth in range(1, SAFE_DROP + 1))
        if over_a_drop and cell[1] < ctx.senses.cell[1] and not await self._harmless(cell, {cell: 0}):
            return
        self.dug = True
        await break_block(ctx, cell)
        await self._changed(cell)

    async def gather_spoil(self) -> None:
        ctx, self.dug = self._ctx, False
        await ctx.body.wait(8)
        near = (drop for drop in ctx.senses.drops if self._site.distance(drop.position) <= MARGIN)
        broken = (ctx.book.blocks[e.what] for e in ctx.effects if e.kind == "broke" and e.what and self._crew.razes)
        wanted = ctx.needed | {drop.item for block in broken for pool in block.drops for drop in pool}
        useful = (drop for drop in near if drop.item in wanted or blocks_in(ctx.book, {drop.item: 1}))
        await fetch_all(ctx, [drop for drop in useful if not ctx.rival(drop.id)])

    async def fill(self, cell: Cell, *, prop: bool) -> None:
        ctx, region = self._ctx, await self._crew.look_at(self._ctx, cell)
        self._supplies.take_stock()
        piece = self.progress.missing.get(cell)
        if piece is None or (supply := self._supplies.for_piece(piece)) is None or supply.to_craft:
            return
        if not self._rough and any(ctx.rival(near := beside(cell, side)) and region[near].full for side in SIDES):
            # It may be a prop. A click on one that has just gone sets the block in its place.
            await ctx.body.wait(2)
            return
        if piece.material in LIQUIDS:
            await buckets.pour(ctx, supply.item, cell, await buckets.check_pour(ctx, supply.item, cell))
            await ctx.body.wait(_FLOW_TICKS)  # Two sources may make a third.
            await self._changed(cell)
            return
        state = self._order.state_for(piece, supply, region)
        if ctx.book.blocks[state.name].solid and not is_way_in(state.name):
            height = 1.5 if is_a(state.name, "fence", "wall") else 1.0
            if not await self._harmless(cell, dict.fromkeys(piece.cells, height)):
                return
        passing = (c for c in ctx.senses.creatures if c.name and overlaps(c.position, c.width + 2, c.height, cell))
        if is_a(state.name, *JOINING) and any(passing):
            # The server lets these in beside a body, and a teammate who is stepping into the cell is seen late.
            await ctx.body.wait(_LAG_TICKS)
        heap = [each for each in stages_left(ctx.book, state, region[cell]) or () if each.item == supply.item]
        in_part = 0 < (have := ctx.senses.inventory[supply.item]) < len(heap) and ctx.senses.game_mode != "creative"
        await put_state(ctx, heap[have - 1].state if in_part else state, cell, prop=prop)
        if self._crew.razes or not self._site.holds(cell):
            ctx.sites.placed.update(piece.cells)
        await self._changed(cell)
        if cell in self.progress.missing and not in_part:
            # Were it not counted, a block that does not stay would be set down until none was left.
            self._me.failures[cell] += 1

    async def _harmless(self, cell: Cell, change: Mapping[Cell, float]) -> bool:
        """Whether that shuts nobody in, once the builder has stepped outside. False if it must wait for a teammate."""
        ctx, access = self._ctx, self._access
        trapped, pocket = access.trapped_by(region := await access.view_of(cell), change)
        if trapped == [ctx.body.name]:
            await access.reach([cell], [*change, *within_reach(pocket, cell)], from_inside=self._me.failures[cell] > 0)
            trapped, _ = access.trapped_by(region := await access.view_of(cell), change)
        if not trapped and (owner := access.entombed_by(region, change)):
            if owner not in self._crew.others(ctx.body.name):
                await clear_up(self._ctx, self._crew, access)
                raise Blocked("occupied", f"A block at {at(cell)} would wall scaffold in.", at=cell)
            trapped = [owner]
        if trapped and not self._rough and set(trapped) <= {*self._crew.members} and trapped != [ctx.body.name]:
            for name in trapped:
                self._crew.members[name].in_the_way = name != ctx.body.name
            self._order.put_off(cell)
            return False
        if trapped:
            harm = (
                f"A block at {at(cell)} would wall {{}} in."
                if change[cell]
                else f"A hole at {at(cell)} would cut {{}} off."
            )
            raise Blocked("occupied", harm.format(trapped[0]), at=cell)
        return True

    async def underpin(self) -> bool:
        """Adds a block to a pier of scaffold, for a piece that has nothing near it to be placed against. False if
        there is none to add."""
        ctx, missing = self._ctx, self.progress.missing
        hanging = (missing[cell] for cell in self._crew.unsupported if cell in missing and not self._me.gave_up(cell))
        for piece in sorted(hanging, key=lambda piece: (piece.cell[1], piece.cell)):
            if support(piece.state) or piece.material in LIQUIDS or not self._supplies.for_piece(piece):
                continue
            top, region = piece.cell, await ctx.body.region(piece.cell, 2, _DEEPEST_PIER)
            piers = (self._pier_top(beside(top, way.towards), region) for way in ways(piece.state.chosen))
            if (cell := max(filter(None, piers), key=lambda cell: cell[1], default=None)) is None or ctx.rival(cell):
                continue
            try:
                item = await self.spare_block()
                await self._access.reach([cell], [cell], from_inside=True)
                for click in clicks(ctx.book, BlockState(item), cell, region)[:1]:
                    if await set_spare(ctx, item, cell, click.against, partial(send, ctx, click)):
                        self._crew.changed(cell)
                        return True
            except Blocked as blocked:
                if blocked.code not in SETBACKS:
                    raise
                self._order.trouble = blocked
            self._me.failures[top] += 1
            return True
        return False

    def _pier_top(self, top: Cell, region: Region) -> Cell | None:
        """The lowest free cell in the column under `top`, or that itself."""
        lowest, cell = None, top
        while gives_way(self._ctx.book, region[cell]):
            if cell in self._drawing.piece_in or region[cell].name == "lava":
                return None
            lowest, cell = cell, beside(cell, DOWN)
        return lowest if region[cell].loaded else None
