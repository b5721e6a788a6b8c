"""One builder's work on a site. Any number can share one: each claims a cell, and looks at it again before it acts."""

import contextlib
from collections.abc import AsyncIterator

from node_bridge.bot.goals import Away, Near
from node_bridge.types import Cell
from primitives.base.geometry import PLAYER_HEIGHT, PLAYER_WIDTH, overlaps
from primitives.base.outcome import Blocked, Call
from primitives.contract.context import Context
from primitives.knowledge.blueprints.cover import covered, depths
from primitives.knowledge.blueprints.drawing import Drawing
from primitives.knowledge.blueprints.materials import LIQUIDS, is_a, items_for
from primitives.knowledge.blueprints.progress import BuildProgress
from primitives.knowledge.blueprints.ways_out import within_reach
from primitives.shared.sites import Site
from primitives.steps.build_order import Job, Order
from primitives.steps.build_report import why_unfinished
from primitives.steps.crew import Crew, joined
from primitives.steps.site_access import IN_VIEW, SETBACKS, Access
from primitives.steps.site_clearing import clear_up
from primitives.steps.site_stores import Stores
from primitives.steps.site_work import Hands
from primitives.steps.supplies import Supplies
from primitives.steps.walking import walk

SHIFT = 8192
"""So many cells are dug or filled in one call at most, since all that a call does is kept until it ends."""
_IN_SIGHT = 24
_MOST_REFUSALS = 8
_PATIENCE, _PATIENCE_WITH_BUILDERS, _PATIENCE_FOR_A_LAYER = 80, 400, 2400


@contextlib.asynccontextmanager
async def at_work(
    ctx: Context, site: Site, drawing: Drawing, again: Call, *, razes: bool = False
) -> AsyncIterator["Builder"]:
    """`again` is the call that goes on with it."""
    under_cover = razes and any(drawing.pieces) and covered(await drawing.look(ctx.body), drawing.box)
    wide = await drawing.look(ctx.body, IN_VIEW) if under_cover else None
    new = Crew(site, drawing, razes, depths(wide, drawing.box, ctx.senses.cell) if wide else {})
    await new.survey(ctx)
    with joined(ctx, new) as crew, (access := Access(ctx, crew)).working():
        crew.progress = new.progress if crew.depths == new.depths else crew.progress
        yield Builder(ctx, crew, access, again)


class Builder:
    def __init__(self, ctx: Context, crew: Crew, access: Access, again: Call) -> None:
        self._ctx, self._crew, self._access, self._again = ctx, crew, access, again
        self._me, self._site, self._drawing = crew.members[ctx.body.name], crew.site, crew.drawing
        self._rough = crew.drawing.design.rough
        self._stores = Stores(ctx, crew)
        self._supplies = Supplies(ctx, crew, self._stores.stock)
        self._order = Order(ctx, crew, self._supplies, self._stores)
        self._hands = Hands(ctx, crew, access, self._supplies, self._order)
        self._of_use, self._refusals = False, 0

    @property
    def progress(self) -> BuildProgress:
        return self._crew.progress

    async def check(self) -> None:
        """Refuses if there is nothing that this resident could do."""
        if self.progress.left and self.progress.seen and not self._access.scaffold() and not await self._could_help():
            raise self._why_not()

    async def run(self) -> None:
        """Returns once all stands that a player can place, and the scaffold is gone."""
        ctx, origin = self._ctx, self._drawing.origin
        if self._site.distance(ctx.senses.position) > _IN_SIGHT or not self.progress.seen:
            await walk(ctx, Near(cell=origin, within=_IN_SIGHT / 2, height=None), f"the {self._site.blueprint}", origin)
            await self._crew.survey(ctx)
        ctx.needed.update(item for need in self.progress.lacking for item in items_for(ctx.book, need))
        while self.progress.left or self._access.scaffold():
            done = self._hands.done
            try:
                await self._work()
            except Blocked:
                await self.take_scaffold_away()
                raise
            if self._hands.dug and not self._rough:
                await self._hands.gather_spoil()
            await self._clear_up()
            if self._rough or self._hands.done in (done, SHIFT):
                break
            # What could not be reached before may be now.
            self._me.failures.clear()
        if self.progress.left or self._access.scaffold():
            await self._stand_clear(self._to_fill())
            blocked = self._why_not()
            if self._of_use and blocked.fault == "mind":
                # To put in what one has, and leave the rest to others or to later, is what the tool is for.
                blocked.fault = "world"
            raise blocked

    async def take_scaffold_away(self) -> None:
        await clear_up(self._ctx, self._crew, self._access)

    async def _clear_up(self) -> None:
        ctx, crew = self._ctx, self._crew
        await self.take_scaffold_away()
        await crew.survey(ctx)
        deeds, since = crew.deeds, ctx.senses.tick
        # The last blocks of a teammate's scaffold are worth waiting for.
        while not (self.progress.missing or self._order.to_dig()) and (standing := self._access.scaffold()):
            if deeds != crew.deeds:
                deeds, since = crew.deeds, ctx.senses.tick
            if all(each.by == ctx.body.name for each in standing) or ctx.senses.tick - since > _PATIENCE_WITH_BUILDERS:
                break
            ctx.extra_ticks += 10
            await ctx.body.wait(10)
            if any(each.by not in crew.members for each in standing):
                await self.take_scaffold_away()
            if not self._access.scaffold():
                await crew.survey(ctx)

    async def _work(self) -> None:
        """Until there is nothing more for this builder."""
        ctx, crew = self._ctx, self._crew
        deeds, since, surveyed = crew.deeds, ctx.senses.tick, crew.deeds
        while self._hands.done < SHIFT and (await crew.survey(ctx) if self._rough else self.progress).left:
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
            if not (job or self._rough) and await self._hands.underpin():
                continue
            patience = _PATIENCE_WITH_BUILDERS if others or self._order.animal_in_the_way() else _PATIENCE
            patience = _PATIENCE_FOR_A_LAYER if others and job else patience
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
        if self._hands.dug:
            await self._hands.gather_spoil()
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
                return await self._hands.craft(self.progress.missing.get(first))
            if job.kind == "prop":
                await self._hands.spare_block()
            aim = self._not_underfoot(job.cells)
            retried = any(self._me.failures[cell] for cell in aim)
            clear_of = () if job.kind == "dig" and self._solid(first) else self._to_fill(aim)
            aim = [cell := await self._access.reach(aim, clear_of, from_inside=retried)]
            if not await self._access.keep_a_way_down() and ctx.claim(cell):
                self._site.begun = True
                try:
                    if job.kind == "dig":
                        await self._hands.dig(cell)
                    else:
                        await self._hands.fill(cell, prop=job.kind == "prop")
                finally:
                    ctx.give_up(cell)
        except Blocked as blocked:
            self._refusals += blocked.code == "unconfirmed"
            # A teammate who brushes past a cell is seen too late to be blamed. A server that keeps refusing is not.
            excused = self._refusals <= _MOST_REFUSALS and self._crew.others(ctx.body.name)
            if blocked.code not in SETBACKS and not (blocked.code == "unconfirmed" and excused):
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

    async def _stand_clear(self, cells: list[Cell]) -> None:
        """An idle builder must not be what keeps the others waiting."""
        ctx = self._ctx
        try:
            if self._me.in_the_way:
                self._me.in_the_way = False
                await self.take_scaffold_away()
                await self._access.leave()
            clear_of = tuple(cells if self._rough else within_reach(set(cells), ctx.senses.cell))
            await walk(ctx, Away(point=ctx.senses.position, beyond=0, clear_of=clear_of), "room", None)
        except Blocked as blocked:
            ctx.note(blocked.message)

    def _why_not(self) -> Blocked:
        if self._hands.done >= SHIFT:
            return Blocked("stopped", f"One call does {SHIFT} cells at most. The same call goes on.", self._again)
        self._supplies.take_stock()
        trouble = self._order.trouble or self._stores.trouble
        return why_unfinished(self._ctx, self._crew, self._supplies, trouble, self._access.scaffold(), self._again)
