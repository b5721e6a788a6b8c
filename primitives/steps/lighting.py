"""Setting torches until no monster can spawn in an area. js/bot/senses/darkness.js says where."""

import contextlib
import math

from node_bridge.bot.blocks import Darkness
from node_bridge.bot.goals import Near, Reach
from node_bridge.types import NETHER, Cell
from primitives.base.geometry import UP, beside, middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.knowledge.recipe_advice import first_step
from primitives.steps import crafting
from primitives.steps.placing import put, reserved
from primitives.steps.spots import Placement
from primitives.steps.walking import walk
from recipes import plan

HEIGHT = 8
"""The most that an area reaches up and down."""
_TORCH = "torch"
_FROM_ONE_COAL = 4
_MOST_SETBACKS = 8
_SETBACKS = ("occupied", "unreachable", "no_support", "stalled")
_TICKS_A_TORCH = 200
_NEAR = 2


def _torches(count: int) -> str:
    return f"{count} torch{'es' * (count != 1)}"


def _places(count: int) -> str:
    return f"{count} place{'s' * (count != 1)}"


class Lighting:
    def __init__(self, ctx: Context, radius: int) -> None:
        x, y, z = map(math.floor, ctx.senses.position)
        self._ctx, self._radius, self._centre = ctx, radius, (x, y, z)
        self._failed: list[Cell] = []
        self._set = 0

    async def _look(self, *, planning: bool = True) -> Darkness:
        ctx, radius = self._ctx, self._radius
        avoid = [*reserved(ctx, _TORCH, 3 * radius), *self._failed]
        avoid += ctx.claims.rival_cells(ctx.body.name)
        eyes = beside(self._centre, UP)
        return await ctx.body.darkness(eyes, radius, min(radius, HEIGHT), sorted(avoid) if planning else None)

    async def check(self) -> None:
        ctx = self._ctx
        if ctx.dimension == NETHER:
            raise Blocked("impossible", "In the Nether, monsters spawn by torchlight too.")
        if ctx.senses.inventory[_TORCH] or self._can_make(1):
            return
        if needed := len((await self._look()).torches):
            raise self._shortage(needed)

    async def verdict(self) -> Verdict:
        dark = (await self._look(planning=False)).dark
        deed = f"Set {_torches(self._set)}." if self._set else ""
        area = f"within {self._radius} blocks of {at(self._centre)}"
        if dark:
            return Verdict(False, f"{deed} Monsters can still spawn in {_places(dark)} {area}.", self._set > 0)
        rest = "Closed-off spaces, such as caves under you, are not counted."
        return Verdict(True, f"{deed or 'It is lit already.'} No monster can spawn {area}. {rest}")

    async def run(self) -> None:
        """It plans again after a setback. A short cut may lead down where little can be reached, so before it gives
        up it goes back to where it began."""
        darkness = await self._set_torches()
        if darkness.dark and self._ctx.senses.distance(middle(self._centre)) > _NEAR:
            await walk(self._ctx, Near(cell=self._centre, within=_NEAR, height=1), at(self._centre), self._centre)
            darkness = await self._set_torches()
        if darkness.example:
            message = f"No torch that you can walk to and set would light the dark at {at(darkness.example)}."
            raise Blocked("unreachable", message, call_at("go_to", darkness.example), darkness.example)

    async def _set_torches(self) -> Darkness:
        while (darkness := await self._look()).torches:
            await self._set_all(list(darkness.torches))
        return darkness

    async def _set_all(self, cells: list[Cell]) -> None:
        ctx = self._ctx
        await self._make(len(cells))
        # If there are too few, they go where the plan began, which is where they light most.
        if not (cells := cells[: self._carried(len(cells))]):
            raise self._shortage(len((await self._look()).torches))
        while cells:
            cell = min(cells, key=lambda cell: ctx.senses.distance(middle(cell)))
            cells.remove(cell)
            try:
                await self._set_one(cell)
            except Blocked as blocked:
                self._failed.append(cell)
                if blocked.code not in _SETBACKS or len(self._failed) > _MOST_SETBACKS:
                    raise
                ctx.note(blocked.message)
                return

    async def _set_one(self, cell: Cell) -> None:
        ctx = self._ctx
        ctx.claim(cell)
        try:
            await walk(ctx, Reach(cells=(cell,), within=4), at(cell), cell)
            await put(ctx, _TORCH, Placement((cell,)))
        finally:
            ctx.give_up(cell)
        ctx.sites.placed.add(cell)
        ctx.extra_ticks += _TICKS_A_TORCH
        self._set += 1

    def _carried(self, wanted: int) -> int:
        have = self._ctx.senses.inventory[_TORCH]
        return wanted if have and self._ctx.senses.game_mode == "creative" else have

    def _can_make(self, count: int) -> bool:
        return plan(self._ctx.book, _TORCH, count, self._ctx.senses.inventory).craftable

    async def _make(self, wanted: int) -> None:
        counts = range(wanted - self._carried(wanted), 0, -_FROM_ONE_COAL)
        if count := next(filter(self._can_make, counts), None):
            with contextlib.suppress(Blocked) if self._carried(wanted) else contextlib.nullcontext():
                await crafting.carry_out(self._ctx, await crafting.prepare(self._ctx, _TORCH, count))

    def _shortage(self, count: int) -> Blocked:
        book, have = self._ctx.book, self._ctx.senses.inventory
        step = first_step(book, plan(book, _TORCH, count, have)) or call("craft", item=_TORCH, count=count)
        return Blocked("missing_items", f"You lack {_torches(count)} to light it all.", step)
