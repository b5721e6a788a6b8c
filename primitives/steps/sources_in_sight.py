"""What in sight would yield some items and is free to go after, and why nothing is."""

import math
from collections.abc import Sequence

from node_bridge.bot.blocks import Block, Found
from node_bridge.bot.senses import Creature, Drop, cell_of
from node_bridge.types import Point
from primitives.base.outcome import Blame, Blocked, call
from primitives.base.words import at, listed, sentence
from primitives.contract.context import Context
from primitives.knowledge.attempts import attempt_with
from primitives.knowledge.blueprints.materials import items_for
from primitives.knowledge.childhood import too_young
from primitives.knowledge.crops import CROPS, FRUIT
from primitives.knowledge.game_modes import PEACEFUL, WITH_DROPS, describe_limits, require, ruled_out
from primitives.knowledge.precious import described
from primitives.knowledge.prey import is_fair_game, why_not_hunted
from primitives.knowledge.surroundings import ORE_SIGHT, SIGHT
from primitives.knowledge.tools import comes_whole
from primitives.shared.claims import Thing
from primitives.shared.house_rules import Rule
from primitives.shared.sites import FIELD
from primitives.steps import childhood, protection
from primitives.steps.digging import can_mine, needs_tool
from primitives.steps.naming import animals_in_sight
from primitives.steps.pens import breeding_pairs
from primitives.steps.picking import is_root
from primitives.steps.prospecting import MAKE_TORCHES, tunnel_for
from primitives.steps.protect_builds import wild_blocks
from recipes import best_tool, describe_sources, ground, sources
from recipes.nature import GAME

_LYING_WITHIN = 12
UNDERGROUND_SIGHT = 6
_CANDIDATES = 24
_MOST_DROWNED = 3
"""After so many blocks that lie under water, stone is quarried instead."""


class SourcesInSight:
    """`blocks` says of each kind whether it takes shears. `skipped` is what this call has done with."""

    def __init__(self, ctx: Context, name: str, items: Sequence[str], only: str | None) -> None:
        """With `only`, that kind of block is the one source."""
        self._ctx, self._name, self._items = ctx, name, items
        everything = [source for item in items for source in sources(ctx.book, item) if only in (None, source.name)]
        # Nobody fells a forest's leaves for apples while there are cows.
        best = max(source.expected for source in everything)
        likely = [source for source in everything if len(items) == 1 or source.expected >= min(best, 1) / 4]
        shears = ctx.senses.inventory["shears"] > 0
        self.blocks = {s.name: s.shears for s in likely if s.kind == "block" and (shears or not s.shears)}
        self._mobs = {(s.name, s.colour) for s in likely if s.kind == "mob"}
        # Breaking crops, ripe or not, is no way to farm.
        self.blocks = {name: shorn for name, shorn in self.blocks.items() if name not in CROPS}
        for block in [block for block, shorn in self.blocks.items() if not shorn and ctx.book.blocks[block].shears]:
            if best_tool(ctx.book, block, ctx.senses.inventory) == "shears":
                del self.blocks[block]  # It would yield itself.
        self._needs_shears = not self.blocks and not self._mobs
        if ctx.senses.game_mode not in WITH_DROPS:
            self.blocks = {}
        self._rule = ctx.rules.about("blocks", self.blocks) or ctx.rules.about("creatures", dict(self._mobs))
        self._rule = self._rule or next((rule for rule in ctx.rules.rules if self._forbids_digging(rule)), None)
        self.blocks = {name: shorn for name, shorn in self.blocks.items() if not ctx.rules.about("blocks", [name])}
        self._too_heavy = [name for name in self.blocks if not childhood.may_mine(ctx, name)]
        self.blocks = {name: shorn for name, shorn in self.blocks.items() if name not in self._too_heavy}
        self.tunnel = tunnel_for(ctx, self.blocks)
        self.skipped: set[Thing] = set()
        self.drowned = 0
        self._barred: dict[Thing, Point] = {}
        self._pairs: set[int] = set()
        self._unripe: Found | None = None

    def _forbids_digging(self, rule: Rule) -> bool:
        return bool(self.blocks) and rule.deed == "dig" and rule.holds(self._ctx.senses.cell, self._ctx.dimension)

    def _open(self, thing: Thing, where: Point) -> bool:
        ctx = self._ctx
        if thing in self.skipped or ctx.rival(thing):
            return False
        known = ctx.sites.out_of_reach
        if thing in known and known.bars(thing, where, attempt_with(ctx.book, ctx.senses)):
            self._barred[thing] = where
            return False
        return True

    def lying(self) -> list[Drop]:
        senses = self._ctx.senses
        near = (drop for drop in senses.drops if senses.distance(drop.position) <= _LYING_WITHIN)
        return [drop for drop in near if drop.item in self._items and self._open(drop.id, drop.position)]

    def _game(self) -> list[Creature]:
        def yields(creature: Creature) -> bool:
            woolly = (creature.kind, creature.colour) in self._mobs and not creature.sheared
            return not creature.baby and ((creature.kind, None) in self._mobs or woolly)

        creatures = self._ctx.senses.creatures
        if self._ctx.senses.inventory["shears"] and self._name.endswith("_wool"):  # That does them no harm.
            creatures = tuple(c._replace(spared=False) if c.colour else c for c in creatures)
        within_sight = (c for c in creatures if is_fair_game(c) and (c.visible or not c.hostile))
        return list(filter(yields, within_sight)) if self._mobs else []

    async def mind_the_stock(self) -> None:
        """Before each hunt, so that every pen keeps a pair to breed from. Shearing costs none."""
        shorn = self._ctx.senses.inventory["shears"] and self._name.endswith("_wool")
        self._pairs = set() if shorn else await breeding_pairs(self._ctx, sorted({kind for kind, _ in self._mobs}))

    def prey(self) -> Creature | None:
        game = (
            creature for creature in self._game() if not why_not_hunted(creature) and creature.id not in self._pairs
        )
        return next((creature for creature in game if self._open(creature.id, creature.position)), None)

    def spoilt(self) -> str | None:
        """A kind of block that only Silk Touch would be used on."""
        return next((block for block in self.blocks if comes_whole(self._ctx.book, self._ctx.senses, block)), None)

    def can_dig_for(self) -> bool:
        """Whether the tools would get anything from what a tunnel finds."""
        return any(can_mine(self._ctx, block) for block in self.blocks) and not self.spoilt()

    async def veins(self) -> list[Found]:
        ctx, tunnel = self._ctx, self.tunnel
        names = [name for name in self.blocks if can_mine(ctx, name) and not comes_whole(ctx.book, ctx.senses, name)]
        lowest = self.tunnel.lowest_beside if self.tunnel else -math.inf
        if not names or lowest == math.inf or (self.drowned >= _MOST_DROWNED and "stone" in names):
            return []
        sighted = [name for name in names if name in ground(ctx.book)]
        # Rock and ore are looked for close by. What is seen across a cave is left to the monsters.
        radius, height = (UNDERGROUND_SIGHT if ctx.senses.cover > 3 else ORE_SIGHT, 6) if sighted else (SIGHT, 16)
        barred = ctx.sites.out_of_reach.cells(attempt_with(ctx.book, ctx.senses), radius)
        found = await ctx.body.find(
            names,
            radius,
            height=height,
            each=_CANDIDATES + len(self.skipped) + len(barred) + len(ctx.claims.rival_cells(ctx.body.name)),
            wild=wild_blocks(ctx),
            sighted=sighted,
            spared=ctx.sites.spared(ctx.senses.position),
            where=lambda cell: self._open(cell, cell) and cell[1] >= lowest and not (tunnel and tunnel.stands_on(cell)),
            most=_CANDIDATES,
        )
        bearing = [e for e in found if self._bears(e.block) and not await is_root(ctx, e.block.name, e.cell)]
        if found and not bearing:
            # They may hide others that do.
            self.skipped.update(each.cell for each in found)
            self._unripe = self._unripe or found[0]
            return await self.veins()
        return bearing

    def _bears(self, block: Block) -> bool:
        """A bush without berries is left to grow."""
        state = {name: str(value).lower() for name, value in block.properties.items()}
        entry = self._ctx.book.blocks[block.name]
        pools = next((case.drops for case in entry.states if case.state.items() <= state.items()), entry.drops)
        return not entry.states or any(drop.item in self._items for pool in (*pools, *entry.shears) for drop in pool)

    async def _fellers(self) -> list[str]:
        ctx, logs = self._ctx, [name for name in self.blocks if name in items_for(self._ctx.book, "log")]
        found = await ctx.body.find(logs, SIGHT) if logs else []
        return sorted({ctx.as_seen(name) for log in found if (name := ctx.rival(log.cell))})

    async def nothing_left(self) -> Blocked:
        ctx, rule = self._ctx, self._rule
        if rule is None:
            return await self._lack()
        kinds = {mob for mob, _ in self._mobs}
        game = kinds.intersection(GAME) or {mob for mob in kinds if ctx.book.mobs[mob].hostile}
        if not self.blocks and not game - ctx.rules.spared("creatures"):
            return ctx.rules.refusal(rule)
        lack = await self._lack()
        if lack.code != "not_found":
            return lack
        ctx.rules.cited = rule
        return Blocked(lack.code, f"{rule.hindrance('what is here')} {lack.message}", lack.next_step)

    async def _lack(self) -> Blocked:
        ctx = self._ctx
        if self._needs_shears and any(source.name in CROPS for source in sources(ctx.book, self._items[0])):
            return Blocked("impossible", f"{self._name} is harvested from a field.", call("farm"))
        if self._needs_shears:
            return Blocked("needs_tool", f"{self._name} only comes off with shears.", call("craft", item="shears"))
        if ctx.seconds_to_adult and not self.blocks:
            return too_young(f"{'mine' if self._too_heavy else 'hunt'} for {self._name}", ctx.seconds_to_adult)
        if not self._mobs:
            require(ctx.senses, WITH_DROPS)
        if ctx.senses.peaceful and not self.blocks and all(ctx.book.mobs[mob].hostile for mob, _ in self._mobs):
            return ruled_out(f"Only monsters yield {self._name}. {PEACEFUL}")
        if block := self.spoilt():
            silky = comes_whole(ctx.book, ctx.senses, block)
            message = f"Your {silky and described(silky)} would get the {block} itself, not {self._name}."
            return Blocked("needs_tool", f"{message} Use another tool.", needs_tool(ctx, block).next_step)
        if not self._mobs and not any(can_mine(ctx, block) for block in self.blocks):
            return needs_tool(ctx, next(iter(self.blocks)))
        if self.blocks and (protected := protection.standing_in(ctx)):
            return protected
        if kept := next((creature for creature in self._game() if creature.id in self._pairs), None):
            message = f"The last grown {kept.kind} in a pen are kept for breeding. Only `attack` would kill one."
            return Blocked("not_found", message, call("breed", animal=kept.kind))
        if hunters := dict.fromkeys(ctx.as_seen(name) for each in self._game() if (name := ctx.rival(each.id))):
            message = f"All {self._name} in sight is being hunted by {listed(hunters)}."
            return Blocked("taken", message, call("explore"), blame=Blame(kind="claimed", who=min(hunters)))
        if reason := next(filter(None, map(why_not_hunted, self._game())), None):
            return Blocked("not_safe", reason, call("explore"))
        if fellers := await self._fellers():
            message = f"All {self._name} in sight is being taken by {listed(fellers)}."
            return Blocked("taken", message, call("explore"), blame=Blame(kind="claimed", who=min(fellers)))
        if plant := self._unripe:
            message = f"Every {plant.block.name} in sight, as at {at(plant.cell)}, has to grow before it yields more."
            return Blocked("not_found", message, call("explore"))
        fruit = [name for name in FRUIT.values() if name in self.blocks]
        if fruit and any(
            site.blueprint == FIELD for f in await ctx.body.find(fruit, SIGHT) for site in ctx.sites.near(f.cell, 1)
        ):
            return Blocked("not_found", f"{self._name} is harvested from the field.", call("farm", crop=fruit[0]))
        if self._barred:
            place = at(cell_of(min(self._barred.values(), key=ctx.senses.distance)))
            message = f"The only {self._name} in sight, as at {place}, has proved out of reach."
            help_ = "A better pickaxe, blocks to build with or a start from another side may change that."
            return Blocked("not_found", f"{message} {help_}", call("explore"))
        origin = sentence(describe_sources(ctx.book, self._items[0])) if len(self._items) == 1 else ""
        if self.tunnel and await self.tunnel.lacks_torches():
            message = f"You have seen no {self._name} to dig. {origin} With torches you could tunnel for it."
            return Blocked("not_found", message, MAKE_TORCHES)
        seen = animals_in_sight(ctx.senses) if self._mobs else ""
        spared = " that you may dig" if ctx.careful and await ctx.body.find(self.blocks, SIGHT, each=1) else ""
        if any(c.marks and c.kind == mob for c in ctx.senses.creatures for mob, _ in self._mobs):
            spared = " that you may take"
        message = f"Nothing in sight{spared} yields {self._name}. {origin}{seen}"
        return Blocked("not_found", " ".join([message.strip(), *describe_limits(ctx.senses)]), call("explore"))
