"""Noticing that work yields nothing, as when a game rule or a plugin withholds the drops."""

import math
from collections import defaultdict

from node_bridge.bot.events import Pickup
from primitives.base.outcome import Effect
from primitives.contract.context import Context
from primitives.knowledge.game_modes import ruled_out
from primitives.steps.digging import can_mine
from recipes.entries import Pools

# Even a sure drop can be missed, so that three tries are made. A rare one gets as many as make bad luck this unlikely.
_SUREST, _BAD_LUCK = 0.96, 1e-4


class Yields:
    """Follows what an action breaks and kills, kind by kind, and whether any of that kind's drops then turn up."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._effects, self._events = len(ctx.effects), len(ctx.events)
        self._lying = {drop.id: drop.count for drop in ctx.senses.drops}
        self._dry: defaultdict[str, list[Effect]] = defaultdict(list)

    async def check(self) -> None:
        """Call it after each block or kill."""
        if self._futile():
            await self._ctx.body.catch_up()
            await self._ctx.body.wait(5)
        if tries := self._futile():
            killed = tries[0].kind == "killed"
            verb, rule = ("killed", "doMobLoot") if killed else ("broke", "doTileDrops")
            raise ruled_out(
                f"You {verb} {len(tries)} {tries[0].what} and saw nothing drop, so you stopped. "
                f"The server may withhold drops, by its rule {rule} or a plugin."
            )

    def _futile(self) -> list[Effect] | None:
        ctx = self._ctx
        for effect in ctx.effects[self._effects :]:
            if effect.kind in ("broke", "killed") and effect.what:
                self._dry[effect.what].append(effect)
        self._effects, turned_up = len(ctx.effects), self._turned_up()
        for tries in self._dry.values():
            pools = self._pools(tries[0]) if tries else ()
            whole = bool(tries) and tries[0].what in turned_up  # As with Silk Touch.
            if whole or any(drop.item in turned_up for pool in pools for drop in pool):
                tries.clear()
        return next((tries for tries in self._dry.values() if tries and self._luck(tries) < _BAD_LUCK), None)

    def _turned_up(self) -> set[str]:
        """The items that have been dropped or picked up since this was last asked."""
        ctx = self._ctx
        items = {drop.item for drop in ctx.senses.drops if drop.count > self._lying.get(drop.id, 0)}
        items |= {pickup.item for pickup in ctx.heard(Pickup, self._events)}
        self._lying, self._events = {drop.id: drop.count for drop in ctx.senses.drops}, len(ctx.events)
        return items

    def _pools(self, effect: Effect) -> Pools:
        book, what = self._ctx.book, effect.what or ""
        if effect.kind == "killed":
            return book.mobs[what].drops if what in book.mobs else ()
        block = book.blocks[what]
        return (*block.drops, *block.shears) if can_mine(self._ctx, what) else ()

    def _luck(self, tries: list[Effect]) -> float:
        """The chance that so many would leave nothing on a server that withholds nothing."""
        what = tries[0].what or ""
        pools = self._pools(tries[0])
        if pools and tries[0].kind == "broke":
            pools = self._ctx.book.blocks[what].drops
        nothing = math.prod(1 - sum(drop.probability for drop in pool) for pool in pools)
        return max(nothing, 1 - _SUREST) ** len(tries)
