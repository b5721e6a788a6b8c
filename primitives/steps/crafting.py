"""Crafting an item and whatever it is made of, at a table found, carried or made for the purpose."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from node_bridge.bot.body import Click
from node_bridge.types import Cell
from primitives.base.geometry import middle
from primitives.base.outcome import Blocked, call
from primitives.contract.action import Action, unanswered
from primitives.knowledge.recipe_advice import TABLE, left_after, shortfall
from primitives.knowledge.surroundings import SIGHT, obtainable
from primitives.steps import stations
from primitives.steps.digging import break_block
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.placing import place_anywhere
from primitives.steps.pockets import SHIFT, click, dealing, no_room, room_for
from recipes import Batch, CraftStep, plan, sources

_RESULT = 0
_ROUND = 16


@dataclass(frozen=True)
class CraftJob:
    """A craft that has passed its checks. `left` is what the inventory will hold afterwards."""

    item: str
    count: int
    needs_table: bool
    tables: tuple[Cell, ...]
    can_bring_table: bool
    left: Counter[str]


async def prepare(act: Action, item: str, count: int) -> CraftJob:
    book, have = act.book, act.senses.inventory
    if not book.crafting_for(item):
        if book.cooking_for(item):
            raise Blocked("impossible", f"{item} is smelted, not crafted.", call("smelt", item=item, count=count))
        step = call("collect", item=item, count=count) if sources(book, item) else None
        raise Blocked("impossible", f"{item} has no recipe{'; it is collected' if step else ''}.", step)
    crafts = plan(book, item, count, have)
    if not crafts.craftable:
        raise shortfall(book, plan(book, item, count, have, await obtainable(act.body, book)))
    if not crafts.needs_table:
        return CraftJob(item, count, False, (), False, left_after(have, crafts))

    found = await act.body.find([TABLE], SIGHT, each=3)
    spare = left_after(have, crafts)
    table = plan(book, TABLE, 1, spare)
    can_bring = have[TABLE] > 0 or table.craftable
    tables = tuple(table.cell for table in found if table.distance <= stations.HANDY or not can_bring)
    if not tables and not can_bring:
        raise shortfall(
            book, plan(book, TABLE, 1, spare, await obtainable(act.body, book)), f"a table to make {item} at"
        )
    return CraftJob(item, count, True, tables, can_bring, spare if tables or have[TABLE] else left_after(spare, table))


async def carry_out(act: Action, job: CraftJob) -> None:
    if job.needs_table:
        await _open_table(act, job)
    await _craft(act, job.item, job.count)
    if job.needs_table:
        await stations.close(act)
        await _pack_up(act)


async def _pack_up(act: Action) -> None:
    """A table left in a tunnel would block the way home."""
    own = [e.at for e in act.effects if (e.kind, e.what) == ("placed", TABLE) and e.at and e.at in act.sites.dug]
    if own and act.senses.cover > 0 and (await act.body.block(own[-1])).name == TABLE:
        lying = act.senses.drops
        await break_block(act, own[-1])
        await act.body.wait(2)
        await fetch_all(act, drops_around(act, middle(own[-1]), 2, lying))


async def _open_table(act: Action, job: CraftJob) -> None:
    for cell in job.tables:
        try:
            await stations.open_station(act, TABLE, cell)
            return
        except Blocked as blocked:
            if blocked.code not in ("unreachable", "vanished") or (cell == job.tables[-1] and not job.can_bring_table):
                raise
            act.note(blocked.message)
    if not act.senses.inventory[TABLE]:
        # From what the item itself can spare: its own planks may have to be of one kind.
        goal = plan(act.book, job.item, job.count, act.senses.inventory)
        for step in goal.steps:
            if isinstance(step, CraftStep) and step.item.endswith("_planks"):
                await _craft_step(act, step)
        have = act.senses.inventory
        await _craft(act, TABLE, 1, have & left_after(have, plan(act.book, job.item, job.count, have)))
    await stations.open_station(act, TABLE, await place_anywhere(act, TABLE))


async def _craft(act: Action, item: str, count: int, have: Mapping[str, int] | None = None) -> None:
    crafts = plan(act.book, item, count, act.senses.inventory if have is None else have)
    if not crafts.craftable:
        raise shortfall(act.book, crafts)
    for step in crafts.steps:
        if isinstance(step, CraftStep):
            await _craft_step(act, step)


async def _craft_step(act: Action, step: CraftStep) -> None:
    for batch in step.batches:
        most = min(_ROUND, *(act.book.items[item].stack for row in batch.grid for item in row if item))
        left = batch.times
        while left:
            # With no room at all, one round may still free the slot that it needs.
            times = min(most, left, max(1, room_for(act.book, act.senses, step.item) // batch.count))
            await _round(act, step.item, batch, times)
            left -= times
    act.note(f"crafted {step.count} {step.item}")


async def _round(act: Action, product: str, batch: Batch, times: int) -> None:
    """Fills the grid, sees that the server offers the product, and takes it."""
    width = 3 if act.senses.window else 2
    shares: dict[str, dict[int, int]] = {}
    for row, items in enumerate(batch.grid):
        for column, item in enumerate(items):
            if item:
                shares.setdefault(item, {})[1 + row * width + column] = times
    await click(act, [each for item, cells in shares.items() for each in dealing(act.senses, item, cells)])

    def offered() -> bool:
        result = (act.senses.window or act.senses).slots[_RESULT]
        return result is not None and result.item == product

    if not offered():
        await act.body.wait(10, "slots")
    if not offered():
        raise unanswered(f"that the grid makes {product}")
    if room_for(act.book, act.senses, product) < times * batch.count:
        raise no_room(act.senses, product)
    wanted = act.senses.inventory[product] + times * batch.count
    # On vanilla one click makes all that the grid holds. Elsewhere it may make one.
    while (before := act.senses.inventory[product]) < wanted:
        await click(act, [Click(_RESULT, mode=SHIFT)])
        if act.senses.inventory[product] <= before:
            raise unanswered(f"taking {product} from the grid")
    # Buckets and bottles stay behind in the grid.
    grid = (act.senses.window or act.senses).slots[1 : 1 + width * width]
    if leftovers := [Click(slot, mode=SHIFT) for slot, stack in enumerate(grid, 1) if stack]:
        await click(act, leftovers)
