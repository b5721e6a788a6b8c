"""Getting so many of some items from whatever nearby yields them: drops, animals or blocks."""

import itertools
import math
from collections.abc import Awaitable, Sequence

from node_bridge.bot.blocks import Found
from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import Drop
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside, middle
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.attempts import attempt_with
from primitives.knowledge.blueprints.materials import items_for
from primitives.knowledge.danger import menaces
from primitives.knowledge.trees import Tree
from primitives.steps import protection
from primitives.steps.digging import check_no_lava
from primitives.steps.felling import FROM_THE_GROUND, Felling, look_at_tree
from primitives.steps.fetching import drops_around, fetch, fetch_all
from primitives.steps.hunting import kill, shear
from primitives.steps.making_room import can_make_room
from primitives.steps.picking import harvest
from primitives.steps.planting import replant
from primitives.steps.pockets import no_room
from primitives.steps.scaffold_removal import come_down
from primitives.steps.scaffolding import own_scaffold
from primitives.steps.sources_in_sight import SourcesInSight
from primitives.steps.targets import trying
from primitives.steps.tool_upkeep import ToolUpkeep
from primitives.steps.walking import walk
from primitives.steps.yields import Yields

_ARM = 4.5
_SETBACKS = 6
_SURPLUS = 16
_LOGS_A_LOOK = 6
"""For each so many logs of the smallest giant, one more tree is looked at: 70 logs take five minutes by hand."""
_PASSING = ("unreachable", "taken", "vanished", "not_picked_up", "stalled", "protected")


class Gathering:
    def __init__(self, ctx: Context, name: str, items: Sequence[str], count: int, only: str | None = None) -> None:
        self._ctx, self._name, self._items, self._count = ctx, name, items, count
        self._sources = SourcesInSight(ctx, name, items, only)
        self._blocks, self._tunnel = self._sources.blocks, self._sources.tunnel
        self._yields, self._logs = Yields(ctx), items_for(ctx.book, "log")
        self._own_drops: set[int] = set()
        self._giants: list[tuple[str, Tree]] = []
        self._setback: Blocked | None = None
        self._upkeep = ToolUpkeep(ctx, self._blocks)
        ctx.needed.update(items)
        ctx.mining |= bool(self._blocks)

    async def check(self) -> None:
        """Refuses what cannot start."""
        self._check_room()
        sources = self._sources
        await sources.mind_the_stock()
        if not (await self._can_tunnel() or sources.lying() or sources.prey() or await sources.veins()):
            raise await sources.nothing_left()

    async def run(self) -> None:
        ctx, setbacks = self._ctx, 0
        await self._finish_tree()
        while (wanted := self._count - ctx.gained(self._items)) > 0:
            self._check_room()
            await self._yields.check()
            await self._upkeep.replace_broken()
            try:
                await self._next(wanted)
            except Blocked as blocked:
                setbacks = 1 if self._count - ctx.gained(self._items) < wanted else setbacks + (blocked.code != "taken")
                if blocked.code not in _PASSING or setbacks >= _SETBACKS or blocked is self._setback:
                    raise
                ctx.note(blocked.message)
                self._setback = blocked
            else:
                setbacks = 0 if self._count - ctx.gained(self._items) < wanted else setbacks

    async def _finish_tree(self) -> None:
        """An interrupt may have left the resident on its pillar, under the top of a tree."""
        ctx, feet = self._ctx, self._ctx.senses.cell
        if self._blocks.keys().isdisjoint(self._logs) or all(b.cell != beside(feet, DOWN) for b in own_scaffold(ctx)):
            return
        # A search for logs leaves out those that hang so high.
        region = await ctx.body.region(beside(feet, UP, FROM_THE_GROUND), 2, FROM_THE_GROUND)
        xs, ys, zs = (range(low, high + 1) for low, high in zip(region.low, region.high, strict=True))
        overhead = itertools.product(xs, ys, zs)
        logs = (cell for cell in overhead if region[cell].name in self._blocks and not ctx.rival(cell))
        top = min(logs, key=lambda cell: math.dist(cell[::2], feet[::2]), default=None)
        if top and (tree := await look_at_tree(ctx, top)).living:
            try:
                await self._fell(region[top].name, tree)
            except Blocked as blocked:
                if blocked.code not in _PASSING:
                    raise
                ctx.note(blocked.message)

    async def _next(self, wanted: int) -> None:
        ctx = self._ctx
        await self._sources.mind_the_stock()
        lying, prey, veins = self._sources.lying(), self._sources.prey(), await self._sources.veins()
        # Break all that is at hand before going after the drops.
        more_at_hand = veins and veins[0].distance < _ARM and sum(drop.count for drop in lying) < wanted
        if lying and not (more_at_hand and lying[0].id in self._own_drops):
            await self._fetch(lying[0])
        elif prey and (not veins or ctx.senses.distance(prey.position) < veins[0].distance):
            self._sources.skipped.add(prey.id)
            ctx.claim(prey.id)
            shorn = prey.colour and ctx.senses.inventory["shears"] and self._name.endswith("_wool")
            with trying(ctx, [prey]):
                spoils = await (shear if shorn else kill)(ctx, prey)
            trouble = await fetch_all(ctx, [drop for drop in spoils if drop.item in self._items])
            await fetch_all(ctx, [drop for drop in spoils if drop.item not in self._items])
            if trouble:
                raise trouble
        elif self._giants and (not veins or self._looked_enough()):
            self._giants.remove(smallest := min(self._giants, key=lambda giant: len(giant[1].logs)))
            await self._fell(*smallest)
        elif veins:
            await (self._take_wood(veins, wanted) if veins[0].block.name in self._logs else self._mine(veins))
        elif self._tunnel and (self._tunnel.begun or await self._can_tunnel()):
            if not self._sources.can_dig_for():
                raise await self._sources.nothing_left()
            if outside := protection.way_out(ctx):
                await walk(ctx, outside, "ground that is not protected", None)
                return
            if "stone" not in self._blocks:
                await self._upkeep.spare_for(wanted)
            known = ctx.senses.drops
            await self._tunnel.advance()
            self._own_drops.update(drop.id for drop in drops_around(ctx, ctx.senses.position, 3, known))
        else:
            raise self._setback or await self._sources.nothing_left()

    def _looked_enough(self) -> bool:
        return len(self._giants) * _LOGS_A_LOOK >= min(len(tree.logs) for _, tree in self._giants)

    async def _fetch(self, drop: Drop) -> None:
        own = drop.id in self._own_drops
        self._sources.skipped.add(drop.id)
        try:
            with trying(self._ctx, [drop]):
                await fetch(self._ctx, drop, "out" if own else "leaves")
        except Blocked as blocked:
            if own and blocked.code in ("unreachable", "not_picked_up"):
                self._ctx.left_behind[drop.item] += drop.count
            raise

    async def _can_tunnel(self) -> bool:
        minable = self._sources.can_dig_for()
        return self._tunnel is not None and minable and not await self._tunnel.lacks_torches()

    def _check_room(self) -> None:
        if not any(can_make_room(self._ctx, item) for item in self._items):
            raise no_room(self._ctx.senses, self._name)

    async def _take_wood(self, veins: list[Found], wanted: int) -> None:
        """A tree is felled whole, and a giant only for want of a smaller one. Of a post or a pile, what is needed."""
        tree = await look_at_tree(self._ctx, veins[0].cell)
        if not tree.living and min(tree.height, wanted) <= FROM_THE_GROUND:
            await self._mine([vein for vein in veins if vein.cell in tree.logs])
        elif len(tree.logs) > wanted + _SURPLUS:
            self._sources.skipped.update(tree.logs)
            self._giants.append((veins[0].block.name, tree))
        else:
            await self._fell(veins[0].block.name, tree)

    async def _fell(self, log: str, tree: Tree) -> None:
        ctx, felling = self._ctx, Felling(self._ctx, tree, log, self._yields)
        trouble = await felling.run()
        if not menaces(ctx.senses):
            await come_down(ctx)
        self._sources.skipped.update(tree.logs)
        ctx.sites.out_of_reach.add(((cell, cell) for cell in felling.standing), attempt_with(ctx.book, ctx.senses))
        self._own_drops.update(drop.id for drop in felling.drops)
        while drop := next((drop for drop in felling.drops if drop.id not in self._sources.skipped), None):
            try:
                await self._fetch(drop)
            except Blocked as blocked:
                if blocked.code not in _PASSING:
                    raise
                ctx.note(blocked.message)
        if trouble:
            raise trouble
        if tree.living and not felling.standing and not menaces(ctx.senses):
            await replant(ctx, log, tree.logs)

    async def _mine(self, veins: list[Found]) -> None:
        ctx = self._ctx
        if self._tunnel and (self._tunnel.begun or ctx.senses.cell in ctx.sites.dug):
            veins = veins[:1]
            if not await self._tunnel.sealed_without(veins[0].cell):
                self._sources.skipped.add(veins[0].cell)
                return
        if await self._unsafe(veins[0].cell, check_no_lava(ctx, veins[0].cell)):
            return
        if (await ctx.body.block(beside(veins[0].cell, UP))).name == "water" and await self._can_tunnel():
            self._sources.skipped.add(veins[0].cell)
            self._sources.drowned += 1
            return
        cells = tuple(vein.cell for vein in veins)
        # Ground is dug from close by, or its drop lies down a hole out of reach.
        within = _ARM if veins[0].block.name in self._logs else 3
        ctx.claim(cells[0])
        try:
            with trying(ctx, veins):
                what = f"the {veins[0].block.name} at {at(cells[0])}"
                trip = await walk(ctx, Reach(cells=cells, within=within), what, cells[0])
        except Blocked:
            self._sources.skipped.update(cells)
            raise
        finally:
            ctx.give_up(cells[0])
        cell = trip.reached or cells[0]
        if not ctx.claim(cell):
            return
        lying, name = ctx.senses.drops, veins[cells.index(cell)].block.name
        try:
            if await self._unsafe(cell, harvest(ctx, cell, "shears" if self._blocks[name] else None)):
                return
        finally:
            ctx.give_up(cell)
        await self._mark_drops(cell, lying)

    async def _unsafe(self, cell: Cell, step: Awaitable[None]) -> bool:
        """A block that is not safe to dig is passed over, however many there are."""
        try:
            await step
        except Blocked as blocked:
            if blocked.code != "not_safe":
                raise
            self._sources.skipped.add(cell)
            self._setback = blocked
            self._ctx.note(blocked.message)
            return True
        return False

    async def _mark_drops(self, cell: Cell, lying: tuple[Drop, ...]) -> None:
        await self._ctx.body.wait(1)
        self._own_drops.update(drop.id for drop in drops_around(self._ctx, middle(cell), 3, lying))
