"""Getting so many of some items from whatever nearby yields them: drops, animals or blocks."""

import contextlib
import math
from collections.abc import Awaitable, Iterable, Iterator, Sequence

from node_bridge.bot.blocks import Block, Found
from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import Creature, Drop, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import UP, beside, middle
from primitives.base.outcome import Blame, Blocked, call
from primitives.base.words import at, listed, sentence
from primitives.contract.context import Context
from primitives.knowledge.attempts import attempt_with
from primitives.knowledge.blueprints.materials import CROPS, items_for
from primitives.knowledge.game_modes import PEACEFUL, WITH_DROPS, describe_limits, require, ruled_out
from primitives.knowledge.prey import is_fair_game
from primitives.knowledge.surroundings import ORE_SIGHT, SIGHT
from primitives.knowledge.trees import Tree
from primitives.shared.claims import Thing
from primitives.steps import protection
from primitives.steps.digging import break_block, can_mine, check_no_lava, needs_tool
from primitives.steps.felling import FROM_THE_GROUND, Felling, look_at_tree
from primitives.steps.fetching import drops_around, fetch, fetch_all
from primitives.steps.hunting import kill, shear
from primitives.steps.naming import animals_in_sight
from primitives.steps.pockets import no_room, room_for
from primitives.steps.prospecting import MAKE_TORCHES, tunnel_for
from primitives.steps.protect_builds import wild_blocks
from primitives.steps.tool_upkeep import ToolUpkeep
from primitives.steps.walking import walk
from primitives.steps.yields import Yields
from recipes import best_tool, describe_sources, ground, sources

_LYING_WITHIN = 12
_ARM = 4.5
_UNDERGROUND = 6
_CANDIDATES = 24
_SETBACKS = 6
_SURPLUS, _GIANTS_PASSED = 16, 3
_MOST_DROWNED = 3
"""After so many blocks that lie under water, stone is quarried instead."""
_PASSING = ("unreachable", "taken", "vanished", "not_picked_up", "stalled", "protected")


class Gathering:
    def __init__(self, ctx: Context, name: str, items: Sequence[str], count: int, only: str | None = None) -> None:
        """With `only`, it takes from that kind of block and from no other source."""
        self._ctx, self._name, self._items, self._count = ctx, name, items, count
        everything = [source for item in items for source in sources(ctx.book, item) if only in (None, source.name)]
        # Nobody fells a forest's leaves for apples while there are cows.
        best = max(source.expected for source in everything)
        likely = [source for source in everything if len(items) == 1 or source.expected >= min(best, 1) / 4]
        shears = ctx.senses.inventory["shears"] > 0
        self._blocks = {s.name: s.shears for s in likely if s.kind == "block" and (shears or not s.shears)}
        self._mobs = {(s.name, s.colour) for s in likely if s.kind == "mob"}
        # Breaking crops, ripe or not, is no way to farm.
        self._blocks = {name: shorn for name, shorn in self._blocks.items() if name not in CROPS}
        for block in [block for block, shorn in self._blocks.items() if not shorn and ctx.book.blocks[block].shears]:
            if best_tool(ctx.book, block, ctx.senses.inventory) == "shears":
                del self._blocks[block]  # It would yield itself.
        self._needs_shears = not self._blocks and not self._mobs
        if ctx.senses.game_mode not in WITH_DROPS:
            self._blocks = {}
        self._yields, self._logs = Yields(ctx), items_for(ctx.book, "log")
        self._skipped: set[Thing] = set()
        self._own_drops: set[int] = set()
        self._barred: dict[Thing, Point] = {}
        self._giants: list[tuple[Found, Tree]] = []
        self._drowned = 0
        self._setback: Blocked | None = None
        self._upkeep = ToolUpkeep(ctx, self._blocks)
        self._tunnel = tunnel_for(ctx, self._blocks)

    async def check(self) -> None:
        """Refuses what cannot start."""
        self._check_room()
        if not await self._can_tunnel() and not self._lying() and not self._prey() and not await self._veins():
            raise await self._nothing_left()

    async def run(self) -> None:
        ctx, setbacks = self._ctx, 0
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

    async def _next(self, wanted: int) -> None:
        ctx = self._ctx
        lying, prey, veins = self._lying(), self._prey(), await self._veins()
        # Break all that is at hand before going after the drops.
        more_at_hand = veins and veins[0].distance < _ARM and sum(drop.count for drop in lying) < wanted
        if lying and not (more_at_hand and lying[0].id in self._own_drops):
            await self._fetch(lying[0])
        elif prey and (not veins or ctx.senses.distance(prey.position) < veins[0].distance):
            self._skipped.add(prey.id)
            ctx.claim(prey.id)
            shorn = prey.colour and ctx.senses.inventory["shears"] and self._name.endswith("_wool")
            with self._remembering([(prey.id, prey.position)]):
                spoils = await (shear if shorn else kill)(ctx, prey)
            trouble = await fetch_all(ctx, [drop for drop in spoils if drop.item in self._items])
            await fetch_all(ctx, [drop for drop in spoils if drop.item not in self._items])
            if trouble:
                raise trouble
        elif self._giants and (not veins or len(self._giants) >= _GIANTS_PASSED):
            self._giants.remove(smallest := min(self._giants, key=lambda giant: len(giant[1].logs)))
            await self._fell(*smallest)
        elif veins:
            await (self._take_wood(veins, wanted) if veins[0].block.name in self._logs else self._mine(veins))
        elif self._tunnel and (self._tunnel.begun or await self._can_tunnel()):
            if not any(can_mine(ctx, block) for block in self._blocks):
                raise await self._nothing_left()
            if outside := protection.way_out(ctx):
                await walk(ctx, outside, "ground that is not protected", None)
                return
            if "stone" not in self._blocks:
                await self._upkeep.spare_for(wanted)
            known = ctx.senses.drops
            await self._tunnel.advance()
            self._own_drops.update(drop.id for drop in drops_around(ctx, ctx.senses.position, 3, known))
        else:
            raise self._setback or await self._nothing_left()

    async def _fetch(self, drop: Drop) -> None:
        own = drop.id in self._own_drops
        self._skipped.add(drop.id)
        try:
            with self._remembering([(drop.id, drop.position)]):
                await fetch(self._ctx, drop, "out" if own else "leaves")
        except Blocked as blocked:
            if own and blocked.code in ("unreachable", "not_picked_up"):
                self._ctx.left_behind[drop.item] += drop.count
            raise

    async def _can_tunnel(self) -> bool:
        minable = any(can_mine(self._ctx, block) for block in self._blocks)
        return self._tunnel is not None and minable and not await self._tunnel.lacks_torches()

    def _check_room(self) -> None:
        if not any(room_for(self._ctx.book, self._ctx.senses, item) for item in self._items):
            raise no_room(self._ctx.senses, self._name)

    def _open(self, thing: Thing, where: Point) -> bool:
        ctx = self._ctx
        if thing in self._skipped or ctx.rival(thing):
            return False
        known = ctx.sites.out_of_reach
        if thing in known and known.bars(thing, where, attempt_with(ctx.book, ctx.senses)):
            self._barred[thing] = where
            return False
        return True

    @contextlib.contextmanager
    def _remembering(self, things: Iterable[tuple[Thing, Point]]) -> Iterator[None]:
        """If they turn out to be out of reach, the colony remembers that."""
        try:
            yield
        except Blocked as blocked:
            if blocked.code in ("unreachable", "stalled"):
                self._ctx.sites.out_of_reach.add(things, attempt_with(self._ctx.book, self._ctx.senses))
            raise

    def _lying(self) -> list[Drop]:
        senses = self._ctx.senses
        near = (drop for drop in senses.drops if senses.distance(drop.position) <= _LYING_WITHIN)
        return [drop for drop in near if drop.item in self._items and self._open(drop.id, drop.position)]

    def _game(self) -> list[Creature]:
        def yields(creature: Creature) -> bool:
            woolly = (creature.kind, creature.colour) in self._mobs and not creature.sheared
            return not creature.baby and ((creature.kind, None) in self._mobs or woolly)

        within_sight = (c for c in self._ctx.senses.creatures if is_fair_game(c) and (c.visible or not c.hostile))
        return list(filter(yields, within_sight)) if self._mobs else []

    def _prey(self) -> Creature | None:
        return next((creature for creature in self._game() if self._open(creature.id, creature.position)), None)

    async def _veins(self) -> list[Found]:
        ctx = self._ctx
        names = [name for name in self._blocks if can_mine(ctx, name)]
        lowest = self._tunnel.lowest_beside if self._tunnel else -math.inf
        if not names or lowest == math.inf or (self._drowned >= _MOST_DROWNED and "stone" in names):
            return []
        sighted = [name for name in names if name in ground(ctx.book)]
        # Rock and ore are looked for close by. What is seen across a cave is left to the monsters.
        radius, height = (_UNDERGROUND if ctx.senses.cover > 3 else ORE_SIGHT, 6) if sighted else (SIGHT, 16)
        barred = ctx.sites.out_of_reach.cells(attempt_with(ctx.book, ctx.senses), radius)
        found = await ctx.body.find(
            names,
            radius,
            height=height,
            each=_CANDIDATES + len(self._skipped) + len(barred) + len(ctx.claims.rival_cells(ctx.body.name)),
            wild=wild_blocks(ctx),
            sighted=sighted,
            spared=ctx.sites.spared(ctx.senses.position),
            where=lambda cell: self._open(cell, cell) and cell[1] >= lowest,
            most=_CANDIDATES,
        )
        return [each for each in found if self._bears(each.block)]

    def _bears(self, block: Block) -> bool:
        """A bush without berries is left to grow."""
        state = {name: str(value).lower() for name, value in block.properties.items()}
        entry = self._ctx.book.blocks[block.name]
        pools = next((case.drops for case in entry.states if case.state.items() <= state.items()), entry.drops)
        return not entry.states or any(drop.item in self._items for pool in (*pools, *entry.shears) for drop in pool)

    async def _take_wood(self, veins: list[Found], wanted: int) -> None:
        """A tree is felled whole, and a giant only for want of a smaller one. Of a post or a pile, what is needed."""
        tree = await look_at_tree(self._ctx, veins[0].cell)
        if not tree.living and min(tree.height, wanted) <= FROM_THE_GROUND:
            await self._mine([vein for vein in veins if vein.cell in tree.logs])
        elif len(tree.logs) > wanted + _SURPLUS:
            self._skipped.update(tree.logs)
            self._giants.append((veins[0], tree))
        else:
            await self._fell(veins[0], tree)

    async def _fell(self, log: Found, tree: Tree) -> None:
        ctx, felling = self._ctx, Felling(self._ctx, tree, log.block.name, self._yields)
        trouble = await felling.run()
        self._skipped.update(tree.logs)
        ctx.sites.out_of_reach.add(((cell, cell) for cell in felling.standing), attempt_with(ctx.book, ctx.senses))
        self._own_drops.update(drop.id for drop in felling.drops)
        while drop := next((drop for drop in felling.drops if drop.id not in self._skipped), None):
            try:
                await self._fetch(drop)
            except Blocked as blocked:
                if blocked.code not in _PASSING:
                    raise
                ctx.note(blocked.message)
        if trouble:
            raise trouble

    async def _mine(self, veins: list[Found]) -> None:
        ctx = self._ctx
        if self._tunnel and (self._tunnel.begun or ctx.senses.cell in ctx.sites.dug):
            veins = veins[:1]
            if not await self._tunnel.sealed_without(veins[0].cell):
                self._skipped.add(veins[0].cell)
                return
        if await self._unsafe(veins[0].cell, check_no_lava(ctx, veins[0].cell)):
            return
        if (await ctx.body.block(beside(veins[0].cell, UP))).name == "water" and await self._can_tunnel():
            self._skipped.add(veins[0].cell)
            self._drowned += 1
            return
        cells = tuple(vein.cell for vein in veins)
        # Ground is dug from close by, or its drop lies down a hole out of reach.
        within = _ARM if veins[0].block.name in self._logs else 3
        ctx.claim(cells[0])
        try:
            with self._remembering((cell, cell) for cell in cells):
                what = f"the {veins[0].block.name} at {at(cells[0])}"
                trip = await walk(ctx, Reach(cells=cells, within=within), what, cells[0])
        except Blocked:
            self._skipped.update(cells)
            raise
        finally:
            ctx.give_up(cells[0])
        cell = trip.reached or cells[0]
        if not ctx.claim(cell):
            return
        lying, name = ctx.senses.drops, veins[cells.index(cell)].block.name
        try:
            if await self._unsafe(cell, break_block(ctx, cell, "shears" if self._blocks[name] else None)):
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
            self._skipped.add(cell)
            self._setback = blocked
            self._ctx.note(blocked.message)
            return True
        return False

    async def _mark_drops(self, cell: Cell, lying: tuple[Drop, ...]) -> None:
        await self._ctx.body.wait(1)
        self._own_drops.update(drop.id for drop in drops_around(self._ctx, middle(cell), 3, lying))

    async def _fellers(self) -> list[str]:
        ctx, logs = self._ctx, [name for name in self._blocks if name in self._logs]
        found = await ctx.body.find(logs, SIGHT) if logs else []
        return sorted({name for log in found if (name := ctx.rival(log.cell))})

    async def _nothing_left(self) -> Blocked:
        ctx = self._ctx
        if self._needs_shears and any(source.name in CROPS for source in sources(ctx.book, self._items[0])):
            return Blocked("impossible", f"{self._name} is harvested from a field.", call("farm"))
        if self._needs_shears:
            return Blocked("needs_tool", f"{self._name} only comes off with shears.", call("craft", item="shears"))
        if not self._mobs:
            require(ctx.senses, WITH_DROPS)
        if ctx.senses.peaceful and not self._blocks and all(ctx.book.mobs[mob].hostile for mob, _ in self._mobs):
            return ruled_out(f"Only monsters yield {self._name}. {PEACEFUL}")
        if not self._mobs and not any(can_mine(ctx, block) for block in self._blocks):
            return needs_tool(ctx, next(iter(self._blocks)))
        if self._blocks and (protected := protection.standing_in(ctx)):
            return protected
        if hunters := dict.fromkeys(filter(None, (ctx.rival(creature.id) for creature in self._game()))):
            message = f"All {self._name} in sight is being hunted by {listed(hunters)}."
            return Blocked("taken", message, call("explore"), blame=Blame(kind="claimed", who=min(hunters)))
        if fellers := await self._fellers():
            message = f"All {self._name} in sight is being taken by {listed(fellers)}."
            return Blocked("taken", message, call("explore"), blame=Blame(kind="claimed", who=min(fellers)))
        if self._barred:
            place = at(cell_of(min(self._barred.values(), key=ctx.senses.distance)))
            message = f"The only {self._name} in sight, as at {place}, has proved out of reach."
            help_ = "A better pickaxe, blocks to build with or a start from another side may change that."
            return Blocked("not_found", f"{message} {help_}", call("explore"))
        origin = sentence(describe_sources(ctx.book, self._items[0])) if len(self._items) == 1 else ""
        if self._tunnel and await self._tunnel.lacks_torches():
            message = f"You have seen no {self._name} to dig. {origin} With torches you could tunnel for it."
            return Blocked("not_found", message, MAKE_TORCHES)
        seen = animals_in_sight(ctx.senses) if self._mobs else ""
        spared = " that you may dig" if ctx.careful and await ctx.body.find(self._blocks, SIGHT, each=1) else ""
        if any(c.marks and c.kind == mob for c in ctx.senses.creatures for mob, _ in self._mobs):
            spared = " that you may take"
        message = f"Nothing in sight{spared} yields {self._name}. {origin}{seen}"
        return Blocked("not_found", " ".join([message.strip(), *describe_limits(ctx.senses)]), call("explore"))
