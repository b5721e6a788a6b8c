"""Collecting what comes in a vessel: buckets of water, lava, milk or powder snow, and honey from hives."""

from node_bridge.bot.blocks import Found
from node_bridge.bot.senses import Creature
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.knowledge.liquids import SCOOPED
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.uses import CREATURE_USES
from primitives.steps import buckets, using
from primitives.steps.targets import trying
from primitives.steps.use_targets import choose_block, choose_creature, nearest_source
from recipes import plan

_SETBACKS = 4
_PASSING = ("unreachable", "taken", "vanished")


class Filling:
    def __init__(self, ctx: Context, item: str, vessel: str, count: int) -> None:
        self._ctx, self._item, self._count, self._vessel = ctx, item, count, vessel
        self._skipped: set[Cell] = set()

    async def check(self) -> None:
        """With too few vessels, those that there are get filled."""
        self._check_vessel()
        await self._source()

    async def run(self) -> None:
        ctx, setbacks = self._ctx, list[Blocked]()
        goal = ctx.gained([self._item]) + self._count
        while ctx.gained([self._item]) < goal:
            self._check_vessel(goal - ctx.gained([self._item]))
            try:
                await self._take(await self._source())
            except Blocked as blocked:
                if blocked.code not in _PASSING or len(setbacks) >= _SETBACKS:
                    raise (setbacks[-1] if setbacks and blocked.code == "not_found" else blocked) from None
                ctx.note(blocked.message)
                setbacks.append(blocked)

    def _check_vessel(self, wanted: int | None = None) -> None:
        ctx, vessel = self._ctx, self._vessel
        if not ctx.senses.inventory[vessel]:
            count = 1 if vessel == "shears" else wanted or self._count
            step = first_step(ctx.book, plan(ctx.book, vessel, count, ctx.senses.inventory))
            empty = "" if vessel == "shears" else "empty "
            raise Blocked("missing_items", f"You have no {empty}{vessel} to take {self._item} with.", step)

    async def _source(self) -> Found | Creature:
        ctx = self._ctx
        if self._item == "milk_bucket":
            cows = [creature for creature in ctx.senses.creatures if CREATURE_USES.get(creature.kind) == "bucket"]
            return choose_creature(ctx, "bucket", "cow", cows)
        if (block := SCOOPED.get(self._item)) is None:
            try:
                return await choose_block(ctx, self._vessel, ("bee_nest", "beehive"), "hive")
            except Blocked as blocked:
                empty = Blocked("not_found", blocked.message, call("explore"))
                raise (empty if blocked.code == "impossible" else blocked) from None
        if source := await nearest_source(ctx, block, skipped=self._skipped):
            return source
        message = f"You see no source of {block} that you may take. What flows fills no bucket."
        raise Blocked("not_found", message, call("explore"))

    async def _take(self, source: Found | Creature) -> None:
        ctx, vessel = self._ctx, self._vessel
        if vessel != "shears":
            await buckets.room_to_fill(ctx, vessel, self._item)
        if isinstance(source, Creature):
            await using.use_on_creature(ctx, vessel, source)
        elif vessel == "bucket":
            ctx.claim(source.cell)
            self._skipped.add(source.cell)
            with trying(ctx, [source]):
                await buckets.scoop(ctx, source.cell)
            self._skipped.remove(source.cell)  # Water may come again.
            ctx.give_up(source.cell)
        else:
            with trying(ctx, [source]):
                await using.use_on_block(ctx, vessel, source.cell)
