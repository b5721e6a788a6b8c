"""Collecting what is made in the world: a block is set down, treated and dug up again."""

import contextlib

from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.game_modes import WITH_DROPS, require
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.uses import items_for_block
from primitives.steps import dousing, using
from primitives.steps.digging import break_block, can_mine, needs_tool
from primitives.steps.making_room import make_room
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import no_room
from primitives.steps.protect_builds import way_off_the_grounds
from primitives.steps.walking import walk
from recipes import plan

_EACH_TICKS = 100
_PURPOSE = "to wet the powder with"


class Treating:
    def __init__(self, ctx: Context, item: str, raw: str, count: int) -> None:
        self._ctx, self._item, self._raw, self._count = ctx, item, raw, count
        self._wet = item.endswith("_concrete")

    async def check(self) -> None:
        ctx, have = self._ctx, self._ctx.senses.inventory
        require(ctx.senses, WITH_DROPS)
        if not have[self._raw]:
            step = first_step(ctx.book, plan(ctx.book, self._raw, self._count - ctx.gained([self._item]), have))
            raise Blocked("missing_items", f"{self._item} is made from {self._raw}, and you have none.", step)
        if not can_mine(ctx, self._item):
            raise needs_tool(ctx, self._item)
        if self._wet:
            dousing.check_water_to_be_had(ctx, _PURPOSE)
        else:
            self._tool()

    def _tool(self) -> str:
        ctx = self._ctx
        if tools := items_for_block(self._raw, ctx.senses.inventory):
            return tools[0]
        tool = "shears" if self._raw == "pumpkin" else "wooden_axe"
        step = first_step(ctx.book, plan(ctx.book, tool, 1, ctx.senses.inventory))
        raise Blocked("needs_tool", f"Making {self._item} takes {'shears' if tool == 'shears' else 'an axe'}.", step)

    async def run(self) -> None:
        ctx = self._ctx
        ctx.extra_ticks += _EACH_TICKS * self._count
        while ctx.gained([self._item]) < self._count:
            await self.check()
            if not await make_room(ctx, self._item):
                raise no_room(ctx.senses, self._item)
            if self._wet:
                await dousing.fetch_water(ctx, _PURPOSE)
                if away := await way_off_the_grounds(ctx):
                    await walk(ctx, away, "open ground", away.cell)
            had = ctx.gained([self._item])
            cell = await place_anywhere(ctx, self._raw)
            try:
                await self._treat(cell)
            except Blocked:
                if (await ctx.body.block(cell)).name == self._raw:
                    with contextlib.suppress(Blocked):
                        await self._dig_up(cell)
                raise
            trouble = await self._dig_up(cell)
            if ctx.gained([self._item]) <= had:
                raise trouble or Blocked("vanished", f"The {self._item} at {at(cell)} dropped nothing.", at=cell)

    async def _dig_up(self, cell: Cell) -> Blocked | None:
        """Gives the reason why its drop was left, if it was."""
        ctx = self._ctx
        await walk(ctx, Reach(cells=(cell,), within=3), at(cell), cell)
        lying = ctx.senses.drops
        await break_block(ctx, cell)
        return await using.fetch_yield(ctx, middle(cell), lying)

    async def _treat(self, cell: Cell) -> None:
        ctx = self._ctx
        if not self._wet:
            await using.use_on_block(ctx, self._tool(), cell)
        elif (await ctx.body.block(cell)).name == self._raw:
            await dousing.douse(ctx, cell, [beside(cell, side) for side in (UP, *LEVEL)])
        if (now := (await ctx.body.block(cell)).name) != self._item:
            raise Blocked("unconfirmed", f"The server shows {now} at {at(cell)}, and no {self._item}.", at=cell)
