"""Digging for what is not in sight. Anybody knows that there is stone under the grass. Where ore lies, nobody does."""

import math
from collections.abc import Collection

from node_bridge.bot.blocks import Region
from node_bridge.bot.events import Menace
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.steps import crafting, mine_ways
from primitives.steps.tunnelling import Tunnel
from recipes import ground
from recipes.habitats import depth_of

_PLACE = "mine"
"""The place that a resident remembers by itself: where its tunnel ends."""
_LONG_GALLERY = 64
_SAME_PLACE = 4
_DEEPEST_QUARRY = 48
"""The terracotta of badlands lies far deeper than soil does."""
MAKE_TORCHES = call("craft", item="torch", count=8)


def tunnel_for(ctx: Context, blocks: Collection[str]) -> Tunnel | None:
    """None in the Nether and the End, which have no days, and neither stone nor these ores under their ground."""
    if not ctx.senses.days:
        return None
    if "stone" in blocks:
        return Quarry(ctx)
    depth = next((depth for depth in map(depth_of, blocks) if depth is not None), None)
    return None if depth is None else Mine(ctx, depth)


def has_mine(ctx: Context) -> bool:
    """Whether there is an old tunnel, to whose end a dig for ore might first walk."""
    old, here = ctx.places.get(_PLACE), ctx.senses.cell
    return bool(old and math.dist(old, here) > _SAME_PLACE and mine_ways.way_in(ctx.trail, here, old) is not None)


class Quarry(Tunnel):
    """Down to the first stone, and on from there."""

    def _deep_enough(self, region: Region, here: Cell) -> bool:
        book, walls = self._ctx.book, {region[beside(beside(here, way), UP)].name for way in LEVEL}
        earth = any(book.blocks[name].tool == "shovel" for name in walls & ground(book))
        in_stone = "stone" in walls and not earth and self._ctx.senses.cover > 1
        return in_stone or self._ctx.senses.cover >= _DEEPEST_QUARRY

    @property
    def lowest_beside(self) -> float:
        # Stone comes from the tunnel alone, once there is one: digging round about makes pits and opens caves.
        return math.inf if self.begun or self._ctx.senses.cover > 1 else self._ctx.before.cell[1] - 1


class Mine(Tunnel):
    """Down to an ore's depth, never in the dark, and on from where the last one ended."""

    def __init__(self, ctx: Context, depth: int) -> None:
        super().__init__(ctx)
        self._depth = depth
        ctx.tidy_up.append(self._forget_if_haunted)

    def _deep_enough(self, region: Region, here: Cell) -> bool:
        return here[1] <= self._depth

    def _freshness(self, here: Cell, way: Cell) -> float:
        """Away from what has been dug at this level, beside which there is nothing new to see."""
        level = (step for step in self._ctx.trail.tunnel if abs(step[1] - here[1]) <= 2 and here[1] <= self._depth)
        return sum((here[0] - x) * way[0] + (here[2] - z) * way[2] for x, _, z in level)

    async def lacks_torches(self) -> bool:
        return not await self._has_torch(make=False)

    async def _get_ready(self) -> None:
        if not await self._has_torch(make=True):
            raise Blocked("missing_items", "You have no torch left to light the tunnel.", MAKE_TORCHES)
        ctx = self._ctx
        here, old = ctx.senses.cell, ctx.places.get(_PLACE)
        if self._face is None and old and abs(old[1] - self._depth) < abs(here[1] - self._depth) - 4:
            await self._go_back_in(old)
        elif self._face:
            mine_ways.check_daylight(ctx)
        await super()._get_ready()

    async def _go_back_in(self, end: Cell) -> None:
        """A gallery that has grown long is left, for a new one nearer the stair."""
        ctx, here = self._ctx, self._ctx.senses.cell
        if (stops := mine_ways.way_in(ctx.trail, here, end)) is None:
            return
        self._face = end
        fork = mine_ways.fork(ctx.trail, self._depth, ctx.sites.dug)
        # The trail also holds the mines that were left behind in other parts.
        if fork and math.dist(fork[0], end) > _LONG_GALLERY:
            to_fork = mine_ways.way_in(ctx.trail, here, fork[0])
            if to_fork is not None:
                (self._face, self._way), stops = fork, to_fork
        await mine_ways.follow_tunnel(ctx, stops)

    def _end_at(self, face: Cell | None) -> None:
        super()._end_at(face)
        if face:
            self._ctx.places[_PLACE] = face
        else:
            self._ctx.places.pop(_PLACE, None)

    async def _has_torch(self, *, make: bool) -> bool:
        """The coal that a tunnel runs into keeps it lit."""
        if self._ctx.senses.inventory["torch"]:
            return True
        try:
            job = await crafting.prepare(self._ctx, "torch", 1)
        except Blocked:
            return False
        if make:
            await crafting.carry_out(self._ctx, job)
        return True

    async def _forget_if_haunted(self) -> None:
        if self._ctx.heard(Menace):
            self._ctx.places.pop(_PLACE, None)
