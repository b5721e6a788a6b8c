"""One builder's work on a site. It looks again before every block, so any number can share a site."""

import math
from collections import Counter
from collections.abc import Sequence

from node_bridge.bot.goals import Away, Near, Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, beside, middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import MARGIN, BuildProgress, Drawing, Piece, inspect
from primitives.knowledge.blueprints.materials import BLOCKS, SOIL, blocks_in, is_a, is_way_in
from primitives.knowledge.blueprints.ways_out import shut_in
from primitives.shared.sites import Site
from primitives.steps import supplies
from primitives.steps.digging import break_block
from primitives.steps.fetching import fetch_all
from primitives.steps.placing import put, surveyed
from primitives.steps.protect_builds import check_natural
from primitives.steps.spots import layout_of
from primitives.steps.supplies import Supply
from primitives.steps.walking import walk

_CANDIDATES = 24
_IN_SIGHT = 24
_PATIENCE, _PATIENCE_WITH_BUILDERS = 80, 400
_TRIES = 3
_SETBACKS = ("occupied", "taken", "unreachable", "no_support", "vanished", "stalled", "no_space", "inventory_full")


class Builder:
    def __init__(self, ctx: Context, site: Site, drawing: Drawing) -> None:
        self._ctx, self._site, self._drawing = ctx, site, drawing
        self._failures: Counter[Cell] = Counter()
        self._trouble: Blocked | None = None
        self._uncraftable: set[str] = set()
        self._dug = False

    async def look(self) -> BuildProgress:
        return await inspect(self._ctx.body, self._ctx.book, self._site, self._drawing)

    async def check(self) -> None:
        """Refuses if there is nothing that this resident could do."""
        progress = await self.look()
        if progress.left and progress.seen and not self._could_help(progress):
            raise self._why_not(progress)

    async def run(self) -> None:
        ctx, site = self._ctx, self._site
        if site.distance(ctx.senses.position) > _IN_SIGHT:
            goal = Near(cell=self._drawing.origin, within=_IN_SIGHT / 2, height=None)
            await walk(ctx, goal, f"the {site.blueprint}", self._drawing.origin)
        left, since, of_use = math.inf, ctx.senses.tick, False
        while (progress := await self.look()).left:
            if progress.left < left:
                left, since = progress.left, ctx.senses.tick
            of_use = of_use or self._could_help(progress)
            if await self._work(progress):
                continue
            wanted = [*progress.to_dig, *(piece.cell for piece in progress.missing if self._supply(piece, progress))]
            patience = _PATIENCE_WITH_BUILDERS if self._others_at_work() else _PATIENCE
            if not any(self._failures[cell] < _TRIES for cell in wanted) or ctx.senses.tick - since > patience:
                await self._stand_clear(progress)
                blocked = self._why_not(progress)
                if of_use and blocked.fault == "mind":
                    # To put in what one has, and leave the rest to others or to later, is what the tool is for.
                    blocked.fault = "world"
                raise blocked
            await self._stand_clear(progress)
            await ctx.body.wait(5)

    async def _work(self, progress: BuildProgress) -> bool:
        """Does one thing, or tries to. False if there is nothing to try just now."""
        ctx = self._ctx
        if cells := [cell for cell in progress.to_dig if self._free(cell)]:
            # From the top, so that nothing falls in and no cut is too deep to climb out of.
            cells.sort(key=lambda cell: ctx.senses.distance(middle(cell)) - 2 * cell[1])
            await self._attempt(cells[:_CANDIDATES], None, progress)
        elif self._dug:
            await self._gather_spoil()
        elif job := self._next_pieces(progress):
            await self._attempt([piece.cell for piece in job[1]], job[0], progress)
        else:
            return False
        return True

    def _free(self, cell: Cell) -> bool:
        return self._failures[cell] < _TRIES and not self._ctx.rival(cell)

    def _others_at_work(self) -> bool:
        return any(self._site.distance(cell) <= 1 for cell in self._ctx.claims.rival_cells(self._ctx.body.name))

    def _could_help(self, progress: BuildProgress) -> bool:
        sorts = {piece.material: piece for piece in progress.missing}.values()
        return bool(progress.to_dig) or any(self._supply(piece, progress) for piece in sorts)

    def _supply(self, piece: Piece, progress: BuildProgress) -> Supply | None:
        book, material, have = self._ctx.book, piece.material, self._ctx.senses.inventory
        if is_a(material, "bed") and not self._ctx.senses.beds:
            return None
        lacking = progress.lacking
        # The last planks and stones go in only where they close the shell, and nobody else is about to.
        closing = piece.shell and blocks_in(book, have) >= lacking.get(BLOCKS, 0)
        for stock in (supplies.spare(have), *[have] * (closing and not self._others_at_work())):
            if supply := supplies.carried_for(book, material, stock):
                return supply
            # Wood and stone are for the walls until those stand.
            too_soon = not piece.shell and BLOCKS in lacking and not is_a(material, "torch", "bed")
            if too_soon or material in self._uncraftable or material == SOIL:
                continue
            if supply := supplies.craftable_for(book, material, lacking[material], stock):
                return supply
        return None

    def _next_pieces(self, progress: BuildProgress) -> tuple[Supply, list[Piece]] | None:
        """The floor, then the walls from below, the roof, the door and the furniture: the first that can be done."""
        ctx, groups = self._ctx, dict[tuple[bool, bool, int, bool, str], list[Piece]]()
        missing = {piece.cell for piece in progress.missing}
        for piece in progress.missing:
            if self._free(piece.cell):
                # A corner against a bank or a treetop is out of sight once its neighbours are in.
                sides = (beside(piece.cell, way) for way in (*LEVEL, DOWN))
                stays_open = any(side not in missing and not progress.region[side].full for side in sides)
                height = piece.cell[1] * piece.shell
                order = (not piece.shell, is_way_in(piece.material), height, stays_open, piece.material)
                groups.setdefault(order, []).append(piece)
        for _, pieces in sorted(groups.items()):
            if job := self._job(pieces, progress):
                # The door is made before the wood for it goes into the walls.
                doors = [p for p in progress.missing if is_way_in(p.material) and self._free(p.cell)]
                wood = blocks_in(ctx.book, ctx.senses.inventory) < progress.lacking.get(BLOCKS, 0) + 16
                takes_wood = job[0].wooden or (is_a(job[0].item, "fence") and job[0].to_craft)
                if takes_wood and doors and (wood or not job[0].wooden) and (first := self._job(doors[:1], progress)):
                    return first
                return job
        return None

    def _job(self, pieces: Sequence[Piece], progress: BuildProgress) -> tuple[Supply, list[Piece]] | None:
        if (supply := self._supply(pieces[0], progress)) is None:
            return None
        survey = surveyed(self._ctx, supply.item, progress.region)
        ready = []
        for piece in sorted(pieces, key=lambda piece: self._ctx.senses.distance(middle(piece.cell))):
            if not (obstacle := survey.obstacle(layout_of(piece))):
                ready.append(piece)
            elif obstacle.code == "occupied" and not self._ctx.rival(piece.cell):
                self._trouble = obstacle
        return (supply, ready[:_CANDIDATES]) if ready else None

    async def _attempt(self, cells: list[Cell], supply: Supply | None, progress: BuildProgress) -> None:
        """Fills one of the cells from a supply, or without one digs it. The first is claimed on the way."""
        ctx, aim = self._ctx, cells[:1]
        ctx.claim(cells[0])
        try:
            if supply and supply.to_craft:
                await self._craft(supply, next(piece for piece in progress.missing if piece.cell == cells[0]))
                progress = await self.look()
                if not ctx.senses.inventory[supply.item]:
                    return
            aim = cells
            goal = Reach(cells=tuple(cells), clear_of=self._to_fill(progress) if supply else ())
            trip = await walk(ctx, goal, at(cells[0]), cells[0])
            aim = [cell := trip.reached or cells[0]]
            if ctx.claim(cell):
                self._site.begun = True
                try:
                    await (self._fill(cell, supply.item) if supply else self._dig(cell))
                finally:
                    ctx.give_up(cell)
        except Blocked as blocked:
            if blocked.code not in _SETBACKS:
                raise
            ctx.note(blocked.message)
            self._trouble = blocked
            self._failures.update(aim)
        finally:
            ctx.give_up(cells[0])

    def _to_fill(self, progress: BuildProgress) -> tuple[Cell, ...]:
        solid = (piece for piece in progress.missing if not is_a(piece.material, "torch"))
        return tuple(cell for piece in solid for cell in piece.cells)

    async def _craft(self, supply: Supply, piece: Piece) -> None:
        placed = len(self._ctx.effects)
        try:
            await supplies.make(self._ctx, supply)
        except Blocked as blocked:
            self._uncraftable.add(piece.material)
            if blocked.code != "missing_items":
                raise
            self._ctx.note(blocked.message)
        finally:
            for effect in self._ctx.effects[placed:]:
                if effect.at:
                    self._ctx.give_up(effect.at)

    async def _dig(self, cell: Cell) -> None:
        progress = await self.look()
        if cell in progress.to_dig:
            await check_natural(self._ctx, progress.region[cell].name, cell)
            self._dug = True
            await break_block(self._ctx, cell)

    async def _gather_spoil(self) -> None:
        ctx, self._dug = self._ctx, False
        await ctx.body.wait(8)
        near = (drop for drop in ctx.senses.drops if self._site.distance(drop.position) <= MARGIN)
        useful = [drop for drop in near if blocks_in(ctx.book, {drop.item: 1}) and not ctx.rival(drop.id)]
        await fetch_all(ctx, useful)

    async def _fill(self, cell: Cell, item: str) -> None:
        ctx = self._ctx
        progress = await self.look()
        piece = next((piece for piece in progress.missing if piece.cell == cell), None)
        if piece is None:
            return
        if self._trapped(piece, progress) == [ctx.body.name]:
            await self._leave()
            await walk(ctx, Reach(cells=(cell,), clear_of=tuple(self._drawing.letters)), at(cell), cell)
        if trapped := self._trapped(piece, progress):
            raise Blocked("occupied", f"A block at {at(cell)} would wall {trapped[0]} in.", at=cell)
        await put(ctx, item, layout_of(piece))
        if not self._site.holds(cell):
            ctx.sites.placed.update(piece.cells)

    def _trapped(self, piece: Piece, progress: BuildProgress) -> list[str]:
        ctx = self._ctx
        if is_way_in(piece.material) or is_a(piece.material, "torch"):
            return []
        people = {c.name: c.position for c in ctx.senses.creatures if c.name} | {ctx.body.name: ctx.senses.position}
        planned = dict.fromkeys(piece.cells, 1.5 if is_a(piece.material, "fence", "wall") else 1.0)
        others = [p.cell for p in progress.missing if p.shell and not is_way_in(p.material) and ctx.rival(p.cell)]
        return shut_in(progress.region, self._drawing.box, people, planned, others)

    async def _leave(self) -> None:
        origin, corners = self._drawing.origin, self._drawing.box
        beyond = max(abs(corner[axis] - origin[axis]) for corner in corners for axis in (0, 2)) + 1
        await walk(self._ctx, Away(point=middle(origin), beyond=beyond), "the outside", origin)

    async def _stand_clear(self, progress: BuildProgress) -> None:
        """An idle builder must not be what keeps the others waiting."""
        ctx = self._ctx
        try:
            await walk(ctx, Away(point=ctx.senses.position, beyond=0, clear_of=self._to_fill(progress)), "room", None)
        except Blocked as blocked:
            ctx.note(blocked.message)

    def _why_not(self, progress: BuildProgress) -> Blocked:
        ctx, name = self._ctx, self._site.blueprint
        unsupplied = [piece for piece in progress.missing if not self._supply(piece, progress)]
        stuck = progress.to_dig or any(piece.shell for piece in progress.missing if piece not in unsupplied)
        if unsupplied and not (stuck and self._trouble):
            return supplies.shortage(ctx, name, progress.lacking)
        if progress.blocked:
            cell, block = progress.blocked[0], progress.region[progress.blocked[0]]
            step = call_at("dig", cell) if block.top > 0 and block.loaded else None
            return Blocked("occupied", f"The {block.name} at {at(cell)} is in the way of the {name}.", step, cell)
        rest = f" {supplies.shortage(ctx, name, progress.lacking).message}" if progress.missing else ""
        if trouble := self._trouble:
            again = trouble.next_step or call("build", blueprint=name)
            return Blocked(trouble.code, trouble.message + rest, again, trouble.at, trouble.blame)
        cell = [*progress.to_dig, *(piece.cell for piece in progress.missing)][0]
        if rival := ctx.rival(cell):
            return Blocked(
                "occupied", f"{rival} is about to use {at(cell)}.{rest}", call("build", blueprint=name), cell
            )
        return Blocked("no_support", f"There is nothing at {at(cell)} to place against.{rest}", at=cell)
