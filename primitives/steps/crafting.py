"""Crafting an item and whatever it is made of, at a table found, carried or made for the purpose."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from node_bridge.bot.body import Click
from node_bridge.types import Cell
from primitives.base.geometry import middle
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.knowledge.pledged_goods import consumed
from primitives.knowledge.recipe_advice import shortfall
from primitives.knowledge.surroundings import SIGHT, obtainable, plan_here
from primitives.steps import stations
from primitives.steps.digging import break_block
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.making_room import make_room
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import SHIFT, click, dealing, materials, no_room, room_for
from recipes import Batch, CraftStep, Match, Plan, plan, plan_any, sources
from recipes.equipping import TABLE

_RESULT = 0
_ROUND = 16


@dataclass(frozen=True)
class CraftJob:
    """A craft that has passed its checks. `left` is what the inventory will hold afterwards."""

    crafts: Plan
    tables: tuple[Cell, ...]
    can_bring_table: bool
    left: Counter[str]

    @property
    def made(self) -> Match:
        return Match(tuple(self.crafts.makes))


async def prepare(ctx: Context, item: str | Match, count: int) -> CraftJob:
    """Of a family, the best member is made, or several where no one of them gives that many."""
    book, have = ctx.book, materials(ctx)
    match = Match((item,)) if isinstance(item, str) else item
    crafts = plan_any(book, match, count, have)
    if not crafts.craftable:
        crafts = plan_any(book, match, count, have, await obtainable(ctx.body, book))
    if not book.crafting_for(item := crafts.item):
        if book.cooking_for(item):
            raise Blocked("impossible", f"{item} is smelted, not crafted.", call("smelt", item=item, count=count))
        step = call("collect", item=item, count=count) if sources(book, item) else None
        raise Blocked("impossible", f"{item} has no recipe{'; it is collected' if step else ''}.", step)
    if not crafts.craftable:
        goal = match if len(crafts.makes) > 1 else Match((item,))
        whole = await plan_here(ctx.body, book, goal, count, have)
        ctx.planned_fuel |= whole.fuel
        raise shortfall(book, crafts, whole)
    spare = crafts.left_of(have)
    if not crafts.needs_table:
        return CraftJob(crafts, (), False, spare)

    found = await ctx.body.find([TABLE], SIGHT, each=3)
    table = plan(book, TABLE, 1, spare)
    can_bring = have[TABLE] > 0 or table.craftable
    tables = tuple(table.cell for table in found if table.distance <= stations.HANDY or not can_bring)
    if not tables and not can_bring:
        table = plan(book, TABLE, 1, spare, await obtainable(ctx.body, book))
        raise shortfall(book, table, table, f"a table to make {item} at")
    return CraftJob(crafts, tables, can_bring, spare if tables or have[TABLE] else table.left_of(spare))


async def carry_out(ctx: Context, job: CraftJob) -> None:
    made = job.made
    if not job.crafts.needs_table:
        await _craft(ctx, made, job.crafts.count)
        return
    table = await _open_table(ctx, job)
    wanted = sum(ctx.senses.inventory[item] for item in made.names) + job.crafts.count
    try:
        await _craft(ctx, made, job.crafts.count)
    except Blocked:
        if (await ctx.body.block(table)).name == TABLE:
            raise
        # A teammate packs up its table when it has done. The server hands back what was in the grid.
        ctx.note(f"the {TABLE} at {at(table)} was taken away")
        await stations.close(ctx)
        if (left := wanted - sum(ctx.senses.inventory[item] for item in made.names)) > 0:
            await carry_out(ctx, await prepare(ctx, made, left))
        return
    await stations.close(ctx)
    await _pack_up(ctx)


async def _pack_up(ctx: Context) -> None:
    """A table left in a tunnel would block the way home."""
    own = [e.at for e in ctx.effects if (e.kind, e.what) == ("placed", TABLE) and e.at and e.at in ctx.sites.dug]
    if own and ctx.senses.cover > 0 and (await ctx.body.block(own[-1])).name == TABLE:
        lying = ctx.senses.drops
        await break_block(ctx, own[-1])
        await ctx.body.wait(2)
        await fetch_all(ctx, drops_around(ctx, middle(own[-1]), 2, lying))


async def _open_table(ctx: Context, job: CraftJob) -> Cell:
    for cell in job.tables:
        try:
            await stations.open_station(ctx, TABLE, cell)
            return cell
        except Blocked as blocked:
            if blocked.code not in ("unreachable", "vanished") or (cell == job.tables[-1] and not job.can_bring_table):
                raise
            ctx.note(blocked.message)
    if not ctx.senses.inventory[TABLE]:
        # From what the item itself can spare: its own planks may have to be of one kind.
        goal = plan_any(ctx.book, job.made, job.crafts.count, ctx.senses.inventory)
        for step in goal.steps:
            if isinstance(step, CraftStep) and step.item.endswith("_planks"):
                await _craft_step(ctx, step)
        have = ctx.senses.inventory
        spare = have & plan_any(ctx.book, job.made, job.crafts.count, have).left_of(have)
        await _craft(ctx, Match((TABLE,)), 1, spare)
    cell = await place_anywhere(ctx, TABLE)
    await stations.open_station(ctx, TABLE, cell)
    return cell


async def _craft(ctx: Context, match: Match, count: int, have: Mapping[str, int] | None = None) -> None:
    crafts = plan_any(ctx.book, match, count, materials(ctx) if have is None else have)
    if not crafts.craftable:
        raise shortfall(ctx.book, crafts, crafts)
    ctx.needed.update(crafts.makes)
    ingredients = set(consumed(crafts)) - ctx.needed
    ctx.needed |= ingredients
    try:
        for step in crafts.steps:
            if isinstance(step, CraftStep):
                await _craft_step(ctx, step)
    finally:
        # What a miner digs after making a new stone pickaxe is rubble again.
        ctx.needed -= ingredients


async def _craft_step(ctx: Context, step: CraftStep) -> None:
    for batch in step.batches:
        most = min(_ROUND, *(ctx.book.items[item].stack for row in batch.grid for item in row if item))
        left = batch.times
        while left:
            # With no room at all, one round may still free the slot that it needs.
            times = min(most, left, max(1, room_for(ctx.book, ctx.senses, step.item) // batch.count))
            await _round(ctx, step.item, batch, times)
            left -= times
    ctx.note(f"crafted {step.count} {step.item}")


async def _round(ctx: Context, product: str, batch: Batch, times: int) -> None:
    """Fills the grid, sees that the server offers the product, and takes it."""
    width = 3 if ctx.senses.window else 2
    shares: dict[str, dict[int, int]] = {}
    for row, items in enumerate(batch.grid):
        for column, item in enumerate(items):
            if item:
                shares.setdefault(item, {})[1 + row * width + column] = times
    await click(ctx, [each for item, cells in shares.items() for each in dealing(ctx.senses, item, cells)])

    def offered() -> bool:
        result = (ctx.senses.window or ctx.senses).slots[_RESULT]
        return result is not None and result.item == product

    if not offered():
        await ctx.body.wait(10, "slots")
    if not offered():
        raise unanswered(f"that the grid makes {product}")
    if not await make_room(ctx, product, times * batch.count):
        raise no_room(ctx.senses, product)
    wanted = ctx.senses.inventory[product] + times * batch.count
    # On vanilla one click makes all that the grid holds. Elsewhere it may make one.
    while (before := ctx.senses.inventory[product]) < wanted:
        await click(ctx, [Click(_RESULT, mode=SHIFT)])
        if ctx.senses.inventory[product] <= before:
            raise unanswered(f"taking {product} from the grid")
    # Buckets and bottles stay behind in the grid.
    grid = (ctx.senses.window or ctx.senses).slots[1 : 1 + width * width]
    if leftovers := [Click(slot, mode=SHIFT) for slot, stack in enumerate(grid, 1) if stack]:
        await click(ctx, leftovers)
