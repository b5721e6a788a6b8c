"""Taking a site's scaffold away. Each block was set from another, and none goes before those that were set from it, so
the builder's way back stands to the last."""

import math
from collections import Counter
from collections.abc import Sequence

from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, EYE_HEIGHT, SAFE_DROP, beside, middle
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.ways_out import Maze
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps.crew import TRIES, Crew
from primitives.steps.digging import break_block
from primitives.steps.scaffold_removal import forget_what_is_gone, stand_on, step_back, underfoot
from primitives.steps.scaffolding import pick_up_blocks
from primitives.steps.site_access import SETBACKS, Access

_ARM = 4.4
_MOST_STEPS_A_BLOCK = 12
"""Getting at one may take others."""


async def clear_up(ctx: Context, crew: Crew, access: Access) -> None:
    """The resident's own scaffold, and that of builders who have left. What will not go stays on record."""
    if access.scaffold():
        await forget_what_is_gone(ctx)
        for block in access.scaffold():
            if block.by not in crew.members:
                block.by = ctx.body.name
        await _Clearing(ctx, crew, access).run()
    access.heights_secured.clear()


def _set_from(root: ScaffoldBlock, blocks: Sequence[ScaffoldBlock]) -> list[ScaffoldBlock]:
    """Those that were set from it, directly or not. Both lists are oldest first."""
    cells, found = {root.cell}, []
    for each in blocks[blocks.index(root) + 1 :]:
        if each.against in cells:
            cells.add(each.cell)
            found.append(each)
    return found


class _Clearing:
    def __init__(self, ctx: Context, crew: Crew, access: Access) -> None:
        self._ctx, self._crew, self._drawing, self._access = ctx, crew, crew.drawing, access
        self._failures: Counter[Cell] = Counter()
        self._escapes: set[Cell] = set()
        """Blocks that it set to get off the building. Whoever went back there for them would have to set them again."""

    def _left(self) -> list[ScaffoldBlock]:
        return [each for each in self._access.own_scaffold() if self._failures[each.cell] < TRIES]

    def _ends(self) -> list[ScaffoldBlock]:
        """Those from which nothing was set that still stands, newest first."""
        ends, bearing = [], set[Cell]()
        for each in reversed(self._left()):
            ends += [each] * (each.cell not in bearing)
            bearing.add(each.against)
        return ends

    async def run(self) -> None:
        ctx = self._ctx
        for _ in range(_MOST_STEPS_A_BLOCK * len(self._left())):
            if not (blocks := self._left()):
                return
            here = underfoot(ctx)
            if here and here in blocks and not self._failures[here.cell]:
                block = [here, *_set_from(here, blocks)][-1]
            else:
                here, block = None, max(self._ends(), key=lambda each: each.cell[1])
            try:
                if block == here:
                    await self._descend(block)
                elif not (await stand_on(ctx, block.cell) if here else await self._off_the_roof()):
                    await self._dig(block)
            except Blocked as blocked:
                if blocked.code not in SETBACKS:
                    raise
                ctx.note(blocked.message)
                self._failures[block.cell] += 1
                await ctx.body.wait(10)

    async def _take_away(self, cell: Cell) -> None:
        await break_block(self._ctx, cell)
        await self._gone(cell)

    async def _gone(self, cell: Cell) -> None:
        self._access.count_deed()
        if cell in self._crew.progress.to_dig:
            await self._crew.look_at(self._ctx, cell)

    async def _descend(self, under: ScaffoldBlock) -> None:
        """One block back along the way that it came, after all else that would then be out of reach."""
        ctx = self._ctx
        while cell := await self._within_reach(under):
            await self._take_away(cell)
        if not await step_back(ctx, under):
            raise Blocked("unreachable", f"The scaffold at {at(under.cell)} has lost what it stood on.", at=under.cell)
        await self._gone(under.cell)
        if not underfoot(ctx):
            await pick_up_blocks(ctx, ctx.senses.cell)

    async def _within_reach(self, under: ScaffoldBlock) -> Cell | None:
        """Nothing lower that may be the way to the ground, as any may be from a pillar on a roof."""
        body, (x, y, z), ways_down = self._ctx.body, self._ctx.senses.position, self._ways_down()
        on_the_roof = {each.cell for each in self._left() if each.cell[1] > self._drawing.origin[1] + SAFE_DROP}
        spent = on_the_roof - ways_down if under.cell in ways_down else set()
        for cell in (each.cell for each in self._ends() if each.cell[1] > under.cell[1] or each.cell in spent):
            near = math.dist((x, y + EYE_HEIGHT - 0.5, z), middle(cell)) <= _ARM
            if near and (await body.travel(Reach(cells=(cell,)), 0, diggable={}, sprint=False)).ended == "arrived":
                return cell
        return None

    def _ways_down(self) -> set[Cell]:
        """A block from which the way down has failed is none, and nor is a pillar that stands on the roof."""
        sound = [each for each in self._left() if not self._failures[each.cell]]
        ways: set[Cell] = set()
        for each in sound:
            if each.against[1] < self._drawing.origin[1] + 2 or each.against in ways:
                ways.add(each.cell)
        return ways

    async def _off_the_roof(self) -> bool:
        """Whether it has stepped from the building onto scaffold of its own, to go down by that."""
        ctx, box = self._ctx, self._drawing.box
        region, feet = await self._drawing.look(ctx.body), ctx.senses.position
        if Maze(region, box, {each.cell: 0 for each in self._access.scaffold()}).leads_out(feet):
            return False
        own = self._ways_down()
        way = Maze(region, box, {}, own)
        top = way.exit if way.leads_out(feet) else None
        if top and beside(top, DOWN) in own and await stand_on(ctx, beside(top, DOWN)):
            return True
        if await self._access.climb_on_to(own):
            return True
        if ctx.senses.cell[1] > self._drawing.origin[1]:
            before = {each.cell for each in self._left()}
            await self._access.leave()
            self._escapes |= {each.cell for each in self._left()} - before - self._ways_down()
        return False

    async def _dig(self, block: ScaffoldBlock) -> None:
        ctx = self._ctx
        afar = block.cell in self._escapes and await self._access.reach_from_the_ground(
            block.cell, self._escapes - self._ways_down()
        )
        if block in self._left() and not afar:
            await self._access.reach([block.cell], from_inside=self._failures[block.cell] > 0)
        # The way there may have led over it.
        if block in self._ends():
            await self._take_away(block.cell)
            if not underfoot(ctx):
                await ctx.body.wait(2)
                await pick_up_blocks(ctx, block.cell)
