"""Cooking on a campfire: it needs no fuel and has no window, and each piece falls off when it is done."""

from collections import Counter
from collections.abc import Iterable, Mapping

from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import UP, middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, counted
from primitives.contract.context import Context, Promise, Verdict
from primitives.knowledge.surroundings import SIGHT
from primitives.steps import protection
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import hold
from primitives.steps.protect_builds import may_use
from primitives.steps.walking import walk
from recipes import Book

CAMPFIRES = ("campfire", "soul_campfire")
FALLS_WITHIN = 4
"""Blocks from the fire within which its food comes to rest."""
_PLACES = 4
_STEP_TICKS = 20
_LATE_TICKS = 200


def cooks_all(book: Book, items: Iterable[str]) -> bool:
    return all(book.cooking_of(item, "campfire") for item in items)


async def find(ctx: Context) -> Cell | str | None:
    """A lit campfire that nobody else is cooking on, or else the name of one that is carried."""
    free = await ctx.body.find(CAMPFIRES, SIGHT, where=lambda cell: may_use(ctx, cell) and not ctx.rival(cell))
    lit = (fire.cell for fire in free if fire.block.properties.get("lit"))
    return next(lit, None) or next((name for name in CAMPFIRES if ctx.senses.inventory[name]), None)


class Roast:
    """`loads` are counts of raw food."""

    def __init__(self, ctx: Context, loads: Mapping[str, int]) -> None:
        self._ctx, self._raw = ctx, Counter(loads)
        self._recipes = {item: ctx.book.cooking_of(item, "campfire")[0] for item in loads}
        self._on_fire: Counter[str] = Counter()
        self._cooked: Counter[str] = Counter()
        self._before: dict[str, int] = {}
        """How many of each product had been picked up, as of the last count."""
        self._ready = 0
        """The tick before which none of what is on the fire can be done."""
        self._cell: Cell | None = None

    def promise(self) -> Promise:
        wanted = self._raw.total()

        async def cooked() -> Verdict:
            self._count_taken()
            got = self._cooked & Counter(self._ctx.changes())
            if got.total() >= wanted:
                return Verdict(True, f"Cooked {counted(got)} on a campfire.")
            said = f"Cooked {counted(got)} of the {wanted} wanted." if got else ""
            if self._on_fire and self._cell:
                said += f" Left at the campfire at {at(self._cell)}, to pick up when done: {counted(self._on_fire)}."
            return Verdict(False, said.strip(), bool(got))

        return cooked

    async def cook(self, fire: Cell | str) -> None:
        ctx = self._ctx
        self._cell = cell = await place_anywhere(ctx, fire) if isinstance(fire, str) else fire
        if not ctx.claim(cell):
            raise Blocked("occupied", f"{ctx.as_seen(ctx.rival(cell))} is using the campfire at {at(cell)}.", at=cell)
        while self._raw:
            await walk(ctx, Reach(cells=(cell,), within=3), f"the campfire at {at(cell)}", cell)
            await self._require_lit(cell)
            ctx.container = cell
            await self._put_on(cell)
            await self._take_off(cell)
            ctx.container = None

    async def _require_lit(self, cell: Cell) -> None:
        block = await self._ctx.body.block(cell)
        if block.name not in CAMPFIRES:
            raise Blocked("vanished", f"The campfire at {at(cell)} is gone.", at=cell)
        if not block.properties.get("lit"):
            light = call("use", item="flint_and_steel", x=cell[0], y=cell[1], z=cell[2])
            raise Blocked("vanished", f"The campfire at {at(cell)} has gone out.", light, at=cell)

    async def _put_on(self, cell: Cell) -> None:
        ctx = self._ctx
        self._before = {recipe.result: ctx.picked_up(recipe.result) for recipe in self._recipes.values()}
        self._ready = ctx.senses.tick + min(recipe.ticks for recipe in self._recipes.values())
        for item in list(self._raw.elements())[:_PLACES]:
            await hold(ctx, item)
            held = ctx.senses.inventory[item]
            await ctx.body.use_block(cell, UP)
            if ctx.senses.inventory[item] == held:
                await ctx.body.wait(5, "slots")
            if ctx.senses.inventory[item] == held:
                break
            self._raw -= Counter([item])
            self._on_fire[self._recipes[item].result] += 1
        if not self._on_fire:
            full = Blocked("occupied", f"The campfire at {at(cell)} took nothing: it must be full.", at=cell)
            raise await protection.refusal(ctx, cell) or full
        ctx.note(f"put food for {counted(self._on_fire)} on the campfire")

    async def _take_off(self, cell: Cell) -> None:
        ctx = self._ctx
        lying = ctx.senses.drops
        while ctx.senses.tick < self._ready - 2 * _STEP_TICKS:
            await ctx.body.wait(_STEP_TICKS)
            await self._require_lit(cell)
            lying = ctx.senses.drops
            self._count_taken()
        while self._on_fire:
            await ctx.body.wait(_STEP_TICKS // 2)
            fallen = [d for d in drops_around(ctx, middle(cell), FALLS_WITHIN, lying) if d.item in self._on_fire]
            trouble = await fetch_all(ctx, fallen)
            self._count_taken()
            if self._on_fire:
                await self._require_lit(cell)
                if trouble or ctx.senses.tick > self._ready + _LATE_TICKS:
                    raise trouble or Blocked("taken", f"Your food did not come off the campfire at {at(cell)}.")

    def _count_taken(self) -> None:
        """Only what was picked up once the food could be done, and no more than went on."""
        ripe = self._ctx.senses.tick > self._ready - _STEP_TICKS
        for item in list(self._on_fire):
            picked, self._before[item] = self._ctx.picked_up(item) - self._before[item], self._ctx.picked_up(item)
            taken = min(self._on_fire[item], picked * ripe)
            self._on_fire -= Counter({item: taken})
            self._cooked[item] += taken
