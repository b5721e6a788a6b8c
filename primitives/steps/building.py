"""One builder's work on a site. Any number can share one: each claims a cell, and looks at it again before it acts."""

import contextlib
from collections.abc import AsyncIterator, Mapping

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Away, Near
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, PLAYER_HEIGHT, PLAYER_WIDTH, SAFE_DROP, UP, beside, overlaps
from primitives.base.outcome import Blocked, Call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import MARGIN, Drawing, Piece
from primitives.knowledge.blueprints.materials import LIQUIDS, blocks_in, gives_way, is_a, is_way_in, items_for
from primitives.knowledge.blueprints.progress import BuildProgress, inspect
from primitives.knowledge.states.clicks import clicks
from primitives.knowledge.states.state import BlockState
from primitives.knowledge.states.support import support
from primitives.shared.sites import Site
from primitives.steps import buckets, supplies
from primitives.steps.build_order import Job, Order
from primitives.steps.build_report import why_unfinished
from primitives.steps.confirming import send
from primitives.steps.crew import TRIES, Crew, joined
from primitives.steps.digging import break_block
from primitives.steps.fetching import fetch_all
from primitives.steps.placing_states import put_state
from primitives.steps.protect_builds import check_natural
from primitives.steps.scaffolding import dig_up_blocks, set_spare, spare_blocks
from primitives.steps.site_access import SETBACKS, Access
from primitives.steps.site_stores import Stores
from primitives.steps.supplies import Supplies
from primitives.steps.walking import walk

SHIFT = 8192
"""So many cells are dug or filled in one call at most, since all that a call does is kept until it ends."""
_IN_SIGHT = 24
_PATIENCE, _PATIENCE_WITH_BUILDERS, _PATIENCE_FOR_A_LAYER = 80, 400, 2400
_DEEPEST_PIER = 64
_FLOW_TICKS = 6


@contextlib.asynccontextmanager
async def at_work(
    ctx: Context, site: Site, drawing: Drawing, again: Call, *, razes: bool = False
) -> AsyncIterator["Builder"]:
    """`again` is the call that goes on with it."""
    progress = await inspect(ctx.body, ctx.book, site, drawing, razes=razes)
    with joined(ctx, Crew(site, drawing, progress, razes)) as crew, (access := Access(ctx, crew)).working():
        crew.progress = progress
        yield Builder(ctx, crew, access, again)


class Builder:
    def __init__(self, ctx: Context, crew: Crew, access: Access, again: Call) -> None:
        self._ctx, self._crew, self.access, self._again = ctx, crew, access, again
        self._me, self._site, self._drawing = crew.members[ctx.body.name], crew.site, crew.drawing
        self._rough = crew.drawing.design.rough
        self._stores = Stores(ctx, crew)
        self._supplies = Supplies(ctx, crew, self._stores.stock)
        self._order = Order(ctx, crew, self._supplies, self._stores)
        self._done, self._dug, self._of_use = 0, False, False

    @property
    def progress(self) -> BuildProgress:
        return self._crew.progress

    async def check(self) -> None:
        """Refuses if there is nothing that this resident could do."""
        if self.progress.left and self.progress.seen and not self.access.scaffold() and not await self._could_help():
            raise self._why_not()

    async def run(self) -> None:
        """Returns once all stands that a player can place, and the scaffold is gone."""
        ctx, origin = self._ctx, self._drawing.origin
        if self._site.distance(ctx.senses.position) > _IN_SIGHT or not self.progress.seen:
            await walk(ctx, Near(cell=origin, within=_IN_SIGHT / 2, height=None), f"the {self._site.blueprint}", origin)
            await self._crew.survey(ctx)
        ctx.needed.update(item for need in self.progress.lacking for item in items_for(ctx.book, need))
        while self.progress.left or self.access.scaffold():
            done = self._done
            await self._work()
            if self._dug and not self._rough:
                await self._gather_spoil()
            await self._clear_up()
            if self._rough or self._done in (done, SHIFT):
                break
            # What could not be reached before may be now.
            self._me.failures.clear()
        if self.progress.left or self.access.scaffold():
            await self._stand_clear(self._to_fill())
            blocked = self._why_not()
            if self._of_use and blocked.fault == "mind":
                # To put in what one has, and leave the rest to others or to later, is what the tool is for.
                blocked.fault = "world"
            raise blocked

    async def _clear_up(self) -> None:
        ctx, crew = self._ctx, self._crew
        await self.access.clear_up()
        await crew.survey(ctx)
        deeds, since = crew.deeds, ctx.senses.tick
        # The last blocks of a teammate's scaffold are worth waiting for.
        while not (self.progress.missing or self._order.to_dig()) and (standing := self.access.scaffold()):
            if deeds != crew.deeds:
                deeds, since = crew.deeds, ctx.senses.tick
            if all(each.by == ctx.body.name for each in standing) or ctx.senses.tick - since > _PATIENCE_WITH_BUILDERS:
                break
            ctx.extra_ticks += 10
            await ctx.body.wait(10)
            if any(each.by not in crew.members for each in standing):
                await self.access.clear_up()
            if not self.access.scaffold():
                await crew.survey(ctx)

    async def _work(self) -> None:
        """Until there is nothing more for this builder."""
        ctx, crew = self._ctx, self._crew
        deeds, since, surveyed = crew.deeds, ctx.senses.tick, crew.deeds
        while self._done < SHIFT and (await crew.survey(ctx) if self._rough else self.progress).left:
            if deeds != crew.deeds:
                deeds, since = crew.deeds, ctx.senses.tick
            self._of_use = self._of_use or await self._could_help()
            job = await self._next_job()
            if job and job.kind != "wait":
                await self._attempt(job)
                continue
            others = crew.others(ctx.body.name)
            if not (job or self._rough) and surveyed != deeds:
                # Sand falls and water recedes, out of the builder's sight.
                await ctx.body.wait(20 * bool(self.progress.blocked))
                surveyed = deeds
                await crew.survey(ctx)
                continue
            if not (job or self._rough or others) and await self._underpin():
                continue
            patience = _PATIENCE if not others else _PATIENCE_FOR_A_LAYER if job else _PATIENCE_WITH_BUILDERS
            if ctx.senses.tick - since > patience or not (job or await self._could_help(untried=True)):
                return
            await self._stand_clear(job.cells if job else self._to_fill())
            ctx.extra_ticks += 5
            await ctx.body.wait(5)

    async def _next_job(self) -> Job | None:
        if not self._rough and self._stores.wants_scaffold():
            return Job("fetch")
        if job := self._order.digging():
            return job
        if self._dug:
            await self._gather_spoil()
        return await self._order.building()

    async def _could_help(self, *, untried: bool = False) -> bool:
        progress, self_gave_up = self.progress, self._me.gave_up if untried else lambda _: False
        self._supplies.take_stock()
        sorts = {progress.needs[cell]: piece for cell, piece in progress.missing.items() if not self_gave_up(cell)}
        if self._order.to_dig() or any(map(self._supplies.for_piece, sorts.values())):
            return True
        return await self._stores.may_hold(set(sorts))

    async def _attempt(self, job: Job) -> None:
        """The first of its cells is claimed on the way."""
        ctx, aim = self._ctx, job.cells
        if job.kind == "fetch":
            return await self._stores.fetch(job.sorts)
        ctx.claim(first := job.cells[0])
        try:
            if job.kind == "craft":
                return await self._craft(self.progress.missing.get(first))
            if job.kind == "prop":
                await self._spare_block()
            aim = self._not_underfoot(job.cells)
            retried = any(self._me.failures[cell] for cell in aim)
            clear_of = () if job.kind == "dig" and self._solid(first) else self._to_fill(aim)
            aim = [cell := await self.access.reach(aim, clear_of, from_inside=retried)]
            if not await self.access.keep_a_way_down() and ctx.claim(cell):
                self._site.begun = True
                try:
                    await (self._dig(cell) if job.kind == "dig" else self._fill(cell, prop=job.kind == "prop"))
                finally:
                    ctx.give_up(cell)
        except Blocked as blocked:
            if blocked.code not in SETBACKS:
                raise
            ctx.note(blocked.message)
            self._order.trouble = blocked
            # Whoever stood in the way says nothing about the other cells.
            self._me.failures.update(aim[:1] if blocked.code == "occupied" and not self._rough else aim)
        finally:
            ctx.give_up(first)

    def _solid(self, cell: Cell) -> bool:
        return (block := self.progress.to_dig.get(cell)) is None or block.name not in LIQUIDS

    def _not_underfoot(self, cells: list[Cell]) -> list[Cell]:
        feet = self._ctx.senses.position
        clear = [cell for cell in cells if not overlaps(feet, PLAYER_WIDTH + 0.1, PLAYER_HEIGHT, cell)]
        return cells if self._rough else clear or cells

    def _to_fill(self, cells: list[Cell] | None = None) -> list[Cell]:
        """Where not to stand: in those pieces or a teammate's next, and in a rough building in any that is missing."""
        missing = self.progress.missing
        cells = [*(missing if self._rough else cells or ()), *self._ctx.claims.rival_cells(self._ctx.body.name)]
        solid = (missing[cell] for cell in cells if cell in missing and not is_a(missing[cell].material, "torch"))
        return [cell for piece in solid for cell in piece.cells]

    async def _craft(self, piece: Piece | None) -> None:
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

    async def _spare_block(self) -> str:
        ctx = self._ctx
        if not spare_blocks(ctx):
            await dig_up_blocks(ctx, TRIES)
        if item := next(iter(spare_blocks(ctx)), None):
            return item
        raise Blocked("no_support", "You have no dirt or other spare block to work with.", supplies.MORE_DIRT)

    async def _changed(self, cell: Cell) -> None:
        self._done += 1
        self.access.count_deed()
        self._crew.changed(cell)
        await self._crew.look_at(self._ctx, cell)

    async def _dig(self, cell: Cell) -> None:
        ctx, region = self._ctx, await self._crew.look_at(self._ctx, cell)
        if cell not in self.progress.to_dig:
            return
        if region[cell].name in LIQUIDS:
            await put_state(ctx, BlockState(await self._spare_block()), cell)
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
        self._dug = True
        await break_block(ctx, cell)
        await self._changed(cell)

    async def _gather_spoil(self) -> None:
        ctx, self._dug = self._ctx, False
        await ctx.body.wait(8)
        near = (drop for drop in ctx.senses.drops if self._site.distance(drop.position) <= MARGIN)
        broken = (ctx.book.blocks[e.what] for e in ctx.effects if e.kind == "broke" and e.what and self._crew.razes)
        wanted = ctx.needed | {drop.item for block in broken for pool in block.drops for drop in pool}
        useful = (drop for drop in near if drop.item in wanted or blocks_in(ctx.book, {drop.item: 1}))
        await fetch_all(ctx, [drop for drop in useful if not ctx.rival(drop.id)])

    async def _fill(self, cell: Cell, *, prop: bool) -> None:
        ctx, region = self._ctx, await self._crew.look_at(self._ctx, cell)
        self._supplies.take_stock()
        piece = self.progress.missing.get(cell)
        if piece is None or (supply := self._supplies.for_piece(piece)) is None or supply.to_craft:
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
        await put_state(ctx, state, cell, prop=prop)
        if self._crew.razes or not self._site.holds(cell):
            ctx.sites.placed.update(piece.cells)
        await self._changed(cell)
        if cell in self.progress.missing:
            # Were it not counted, a block that does not stay would be set down until none was left.
            self._me.failures[cell] += 1

    async def _harmless(self, cell: Cell, change: Mapping[Cell, float]) -> bool:
        """Whether that shuts nobody in, once the builder has stepped outside. False if it must wait for a teammate."""
        ctx, access = self._ctx, self.access
        trapped, pocket = access.trapped_by(region := await access.view_of(cell), change)
        if trapped == [ctx.body.name]:
            await access.reach([cell], [*change, *_within(pocket, cell)], from_inside=self._me.failures[cell] > 0)
            trapped, _ = access.trapped_by(region := await access.view_of(cell), change)
        if not trapped and (owner := access.entombed_by(region, change)):
            if owner not in self._crew.others(ctx.body.name):
                await access.clear_up()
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

    async def _underpin(self) -> bool:
        """Adds a block to a pier of scaffold under a piece that hangs in mid-air. False if there is none to add."""
        ctx, missing = self._ctx, self.progress.missing
        hanging = (c for c in self._crew.unsupported if c in missing and not support(missing[c].state))
        for top in sorted((cell for cell in hanging if not self._me.gave_up(cell)), key=lambda cell: (cell[1], cell)):
            region = await ctx.body.region(top, 1, _DEEPEST_PIER)
            if (cell := self._pier_top(top, region)) is None:
                continue
            try:
                item = await self._spare_block()
                await self.access.reach([cell], [cell], from_inside=True)
                for click in clicks(ctx.book, BlockState(item), cell, region)[:1]:
                    if await set_spare(ctx, item, cell, click.against, lambda: send(ctx, click)):  # noqa: B023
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
        cell = top
        while gives_way(self._ctx.book, region[below := beside(cell, DOWN)]):
            if below in self._drawing.piece_in or region[below].name == "lava":
                return None
            cell = below
        return cell if cell != top and region[below].loaded else None

    async def _stand_clear(self, cells: list[Cell]) -> None:
        """An idle builder must not be what keeps the others waiting."""
        ctx = self._ctx
        try:
            if self._me.in_the_way:
                self._me.in_the_way = False
                await self.access.clear_up()
                await self.access.leave()
            clear_of = tuple(cells if self._rough else _within(set(cells), ctx.senses.cell))
            await walk(ctx, Away(point=ctx.senses.position, beyond=0, clear_of=clear_of), "room", None)
        except Blocked as blocked:
            ctx.note(blocked.message)

    def _why_not(self) -> Blocked:
        if self._done >= SHIFT:
            return Blocked("stopped", f"One call does {SHIFT} cells at most. The same call goes on.", self._again)
        self._supplies.take_stock()
        trouble = self._order.trouble or self._stores.trouble
        return why_unfinished(self._ctx, self._crew, self._supplies, trouble, self.access.scaffold(), self._again)


def _within(cells: set[Cell], centre: Cell) -> list[Cell]:
    """Those from which the centre might be reached."""
    return sorted(cell for cell in cells if all(abs(a - b) <= 6 for a, b in zip(cell, centre, strict=True)))
