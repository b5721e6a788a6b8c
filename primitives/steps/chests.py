"""Finding chests, and moving items in or out. Only what both the chest and the inventory show has moved."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence

from node_bridge.bot.blocks import Block
from node_bridge.bot.body import Click
from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import CARRIED, Stack
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import at, counted, listed
from primitives.contract.context import Context, Promise, Verdict, unanswered
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.sites import NEARBY, Chest, held_in
from primitives.steps import stations
from primitives.steps.pockets import RIGHT, SHIFT, click, window_slot
from primitives.steps.protect_builds import is_uninvited, may_use
from primitives.steps.walking import walk

CHEST = "chest"
PASSED_OVER = ("unreachable", "vanished", "occupied")
"""Troubles with one chest, after which the next is tried."""

_KINDS = (CHEST, "barrel")
_MOST_FOUND, _MOST_LISTED = 1024, 12
_SEARCH_TICKS = 2400
"""No further chest is begun after this long, so that a call ends with its own words and not at its deadline."""
_QUEUE_TICKS = 400

Slots = Sequence[tuple[int, Stack | None]]


def _counts(block: Block) -> bool:
    """A double chest goes by its right half."""
    return block.name in _KINDS and block.properties.get("type") != "left"


async def nearby(ctx: Context) -> list[Cell]:
    sites, cells = ctx.sites, {}
    for known in [chest.cell for chest in sites.chests if ctx.senses.distance(chest.cell) <= NEARBY]:
        block = await ctx.body.block(known)
        if block.loaded and not _counts(block):
            sites.forget_chest(known)
        else:
            cells[known] = True
    for found in await ctx.body.find(_KINDS, NEARBY, each=_MOST_FOUND):
        if _counts(found.block) and (found.distance <= SIGHT or sites.owns(found.cell)):
            cells[found.cell] = True
    return [cell for cell in cells if may_use(ctx, cell)]


def remembered(ctx: Context) -> list[Chest]:
    """The chests that `take` would go to, as they were when last opened."""
    near = (chest for chest in ctx.sites.chests if ctx.senses.distance(chest.cell) <= NEARBY)
    return [chest for chest in near if may_use(ctx, chest.cell)]


def stock(ctx: Context) -> Counter[str]:
    """What those hold between them. Somebody may have taken it since: a `take` that fails corrects this."""
    return held_in(remembered(ctx))


async def unopened(ctx: Context) -> list[Cell]:
    """The chests that `take` would search, of which nothing is known yet. Nearest first."""
    return sorted((cell for cell in await nearby(ctx) if not ctx.sites.chest(cell)), key=ctx.senses.distance)


def none_near(ctx: Context) -> str:
    return "No chest of your own is near, and a guest opens no other." if is_uninvited(ctx) else "No chest is near."


def in_turn(ctx: Context, cells: Collection[Cell], promising: Callable[[Chest], bool]) -> Iterator[Cell]:
    """The promising and the unopened before the rest; within those the colony's first, and then the nearest."""
    sites, left, due = ctx.sites, list(cells), ctx.senses.tick + _SEARCH_TICKS

    def rank(cell: Cell) -> tuple[bool, bool, bool, float]:
        known = sites.chest(cell)
        return bool(known and not promising(known)), not sites.owns(cell), known is None, ctx.senses.distance(cell)

    while left and ctx.senses.tick < due:
        left.remove(cell := min(left, key=rank))
        yield cell


@contextlib.asynccontextmanager
async def opened(ctx: Context, cell: Cell) -> AsyncIterator[None]:
    """Teammates take turns: a slot that another empties between a look and a click would be misread."""
    what = f"the chest at {at(cell)}"
    await walk(ctx, Reach(cells=(cell,), within=4), what, cell)
    due = ctx.senses.tick + _QUEUE_TICKS
    while not ctx.claim(cell):
        if ctx.senses.tick > due:
            raise Blocked("occupied", f"{ctx.rival(cell)} is using {what}.", at=cell)
        await ctx.body.wait(2)
    try:
        region = await ctx.body.region(cell, 0, 1)
        block, lid = region[cell], region[beside(cell, UP)]
        if block.name not in _KINDS:
            ctx.sites.forget_chest(cell)
            raise Blocked("vanished", f"The chest at {at(cell)} is gone.", at=cell)
        if block.name == CHEST and lid.full and not lid.name.endswith(("glass", "leaves")):
            raise Blocked("occupied", f"The {lid.name} on top keeps {what} shut.", at=cell)
        await stations.open_station(ctx, block.name, cell)
        _remember(ctx, cell)
        yield
        await stations.close(ctx)
    except Blocked:
        if ctx.senses.window:
            await stations.close(ctx)
        ctx.give_up(cell)
        raise
    ctx.give_up(cell)


def contents(ctx: Context) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, stations.own_slots(ctx, CHEST).slots):
        counts[stack.item] += stack.count
    return counts


def _remember(ctx: Context, cell: Cell) -> None:
    free = stations.own_slots(ctx, CHEST).slots.count(None)
    ctx.sites.forget_chest(cell)
    ctx.sites.chests.append(Chest(cell=cell, contents=contents(ctx), free_slots=free))


async def move(ctx: Context, cell: Cell, item: str, count: int, *, into: bool) -> int:
    """Moves up to that many into the open chest or out of it, as far as there are any and there is room."""
    count = left = min(count, ctx.senses.inventory[item]) if into else count
    while left > 0:
        senses = ctx.senses
        chest = list(enumerate(stations.own_slots(ctx, CHEST).slots))
        pockets = [(window_slot(senses, slot), senses.slots[slot]) for slot in CARRIED]
        sources, targets = (pockets, chest) if into else (chest, pockets)
        clicks = _one_stack(item, ctx.book.items[item].stack, left, sources, targets)
        if not clicks:
            break
        left -= await _confirmed(ctx, cell, item, clicks, into=into)
    return count - left


def _one_stack(item: str, size: int, count: int, sources: Slots, targets: Slots) -> list[Click]:
    stacks = [(stack.count, slot) for slot, stack in sources if stack and stack.item == item]
    rooms = [
        (size - stack.count, slot) for slot, stack in targets if stack and stack.item == item and stack.count < size
    ]
    rooms += [(size, slot) for slot, stack in targets if stack is None]
    if not stacks or not rooms:
        return []
    (held, source), (room, target) = min(stacks), rooms[0]
    if held <= count:
        return [Click(source, mode=SHIFT)]
    return [Click(source), *[Click(target, RIGHT)] * min(count, room), Click(source)]


async def _confirmed(ctx: Context, cell: Cell, item: str, clicks: list[Click], *, into: bool) -> int:
    there, carried, way = contents(ctx)[item], ctx.senses.inventory[item], 1 if into else -1

    def tally() -> int:
        _remember(ctx, cell)
        moved = min(way * (contents(ctx)[item] - there), way * (carried - ctx.senses.inventory[item]))
        if moved > 0:
            ctx.effects.append(Effect(kind="stored" if into else "took", what=item, count=moved, at=cell))
        return moved

    async def tally_after_interrupt() -> None:
        await ctx.body.wait(2)
        tally()

    ctx.tidy_up.append(tally_after_interrupt)
    try:
        await click(ctx, clicks)
    except Blocked:
        # The window is closed before anything is tidied up.
        ctx.tidy_up.remove(tally_after_interrupt)
        tally()
        raise
    ctx.tidy_up.remove(tally_after_interrupt)
    if (moved := tally()) <= 0:
        raise unanswered(f"moving {item} {'into' if into else 'out of'} the chest at {at(cell)}")
    return moved


def moved(ctx: Context) -> Counter[str]:
    counts: Counter[str] = Counter()
    for effect in ctx.effects:
        if effect.kind in ("stored", "took") and effect.what:
            counts[effect.what] += effect.count or 0
    return counts


def promise(ctx: Context, count: int, verb: str, preposition: str) -> Promise:
    async def verify() -> Verdict:
        items = moved(ctx)
        used = (effect for effect in ctx.effects if effect.kind in ("stored", "took"))
        cells = dict.fromkeys(at(effect.at) for effect in used if effect.at)
        where = f"{preposition} the chest{'s' * (len(cells) > 1)} at {listed(cells)}"
        if items.total() >= count:
            return Verdict(True, f"{verb} {counted(items)} {where}.")
        return Verdict(False, f"{verb} only {counted(items)} {where}." if items else "", bool(items))

    return verify


def holdings(ctx: Context, cells: Collection[Cell]) -> str:
    """For a message about what those chests lack."""
    known = [chest for chest in ctx.sites.chests if chest.cell in cells]
    held = held_in(known)
    more = ", and more" if len(held) > _MOST_LISTED else ""
    return f"{'They hold' if len(known) > 1 else 'It holds'} {counted(dict(held.most_common(_MOST_LISTED)))}{more}."
