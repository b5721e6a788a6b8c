"""Finding chests, and moving items in or out. Only what both the chest and the inventory show has moved."""

import contextlib
import math
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping, Sequence

from node_bridge.bot.blocks import Block
from node_bridge.bot.body import Click
from node_bridge.bot.goals import Near, Reach
from node_bridge.bot.senses import CARRIED
from node_bridge.bot.stacks import Stack, count_items
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at, counted, listed
from primitives.contract.context import Context, Promise, Verdict, unanswered
from primitives.knowledge.containers import CHEST, CONTAINERS, HOPPER, SEARCHED, TRAPPED, halves, lid_side
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.house_rules import Rule
from primitives.shared.sites import NEARBY, Chest, held_in
from primitives.steps import stations
from primitives.steps.pockets import RIGHT, SHIFT, click, spare_count, spare_stacks, window_slot
from primitives.steps.protect_builds import is_uninvited, may_use
from primitives.steps.walking import walk

_MOST_FOUND, _MOST_LISTED, _MOST_NAMED = 1024, 12, 4
_SEARCH_TICKS = 2400
"""No further chest is begun after this long, so that a call ends with its own words and not at its deadline."""
_QUEUE_TICKS = 400
_FRESH_TICKS = 6000
"""A chest that was opened this lately is unlikely to have changed."""
_IN_VIEW = 32

Slots = Sequence[tuple[int, Stack | None]]


def is_passed_over(trouble: Blocked) -> bool:
    """Whether it is a trouble with one chest, after which the next is tried."""
    return isinstance(trouble, stations.StaysShut) or trouble.code in ("unreachable", "vanished", "occupied")


def key_of(cell: Cell, block: Block) -> Cell:
    """The cell by which a chest is remembered and claimed."""
    return halves(cell, block)[0]


async def nearby(ctx: Context) -> list[Cell]:
    """The chests, barrels and shulker boxes that may be opened unasked, and any trapped chest that has been before."""
    sites = ctx.sites
    found = [f for f in await ctx.body.find(SEARCHED, NEARBY, each=_MOST_FOUND) if key_of(f.cell, f.block) == f.cell]
    cells = dict.fromkeys(f.cell for f in found if f.distance <= SIGHT or sites.owns(f.cell) or sites.chest(f.cell))
    for known in [c.cell for c in sites.chests if c.cell not in cells and ctx.senses.distance(c.cell) <= NEARBY]:
        block = await ctx.body.block(known)
        if block.loaded and (block.name not in (*SEARCHED, TRAPPED) or key_of(known, block) != known):
            sites.forget_chest(known)
        else:
            cells[known] = None
    return [
        cell
        for cell in cells
        if ctx.knows_of(cell) and may_use(ctx, cell) and not ctx.rules.at(cell, ctx.dimension, "open")
    ]


async def named(ctx: Context, cell: Cell) -> Cell:
    """The container that a call gives by its position. A refusal does not tell what else is there."""
    if (distance := ctx.senses.distance(cell)) > NEARBY:
        step = call("go_to", x=cell[0], z=cell[2])
        raise Blocked("unreachable", f"{at(cell)} is {distance:.0f} blocks away. Go nearer first.", step)
    block = await ctx.body.block(cell)
    if block.loaded and block.name not in CONTAINERS:
        ctx.sites.forget_chest(cell)
        other = min(await nearby(ctx), key=lambda each: math.dist(each, cell), default=None)
        hint = f" The nearest to it is at {at(other)}." if other else ""
        raise Blocked("not_found", f"There is no chest at {at(cell)}.{hint}", at=cell)
    if not all(may_use(ctx, half) for half in halves(cell, block)):
        raise Blocked("impossible", f"The chest at {at(cell)} is not yours, and a guest opens no other.", at=cell)
    return cell


def remembered(ctx: Context) -> list[Chest]:
    """The chests that `take` would go to, as they were when last opened."""
    near = (chest for chest in ctx.known_sites.chests if ctx.senses.distance(chest.cell) <= NEARBY)
    return [chest for chest in near if may_use(ctx, chest.cell) and not rule_against_taking(ctx, chest.cell)]


def rule_against_taking(ctx: Context, cell: Cell) -> Rule | None:
    return ctx.rules.at(cell, ctx.dimension, "take", "open")


def stock(ctx: Context) -> Counter[str]:
    """What those hold between them. Somebody may have taken it since: a `take` that fails corrects this."""
    spared = ctx.rules.spared("items")
    return Counter({item: count for item, count in held_in(remembered(ctx)).items() if item not in spared})


async def unopened(ctx: Context) -> list[Cell]:
    """The chests that `take` would search, of which nothing is known yet. Nearest first."""
    cells = (cell for cell in await nearby(ctx) if not (ctx.known_sites.chest(cell) or rule_against_taking(ctx, cell)))
    return sorted(cells, key=ctx.senses.distance)


def none_near(ctx: Context) -> str:
    if ctx.knowledge:
        return "You know of no chest near here. Look for one, or ask where one is."
    return "No chest of your own is near, and a guest opens no other." if is_uninvited(ctx) else "No chest is near."


def in_turn(
    ctx: Context, cells: Collection[Cell], promising: Callable[[Chest], bool], *, taking: bool = False
) -> Iterator[Cell]:
    """The promising and the unopened before the rest, of which those seen lately come last. Within those the colony's
    come first, and then the nearest. Whoever is `taking` goes to a promising one first, whoever's it is."""
    sites, left, due = ctx.known_sites, list(cells), ctx.senses.tick + _SEARCH_TICKS
    known = {chest.cell: chest for chest in sites.chests}
    fresh = ctx.senses.tick - _FRESH_TICKS

    def prospect(cell: Cell) -> tuple[int, bool, bool]:
        if (chest := known.get(cell)) is None:
            return int(taking), not sites.owns(cell), True
        return 0 if promising(chest) else 2 + (chest.seen > fresh), not sites.owns(cell), False

    prospects = {cell: prospect(cell) for cell in cells}
    while left and ctx.senses.tick < due:
        left.remove(cell := min(left, key=lambda cell: (prospects[cell], ctx.senses.distance(cell))))
        yield cell


@contextlib.asynccontextmanager
async def opened(ctx: Context, cell: Cell) -> AsyncIterator[None]:
    """By whichever half is in reach. Teammates take turns: a slot that another empties between a look and a click
    would be misread."""
    what = f"the chest at {at(cell)}"
    if not (await ctx.body.block(cell)).loaded:
        await walk(ctx, Near(cell=cell, within=_IN_VIEW, height=None), what, cell)
    cells = halves(cell, await ctx.body.block(cell))
    for half in cells:
        ctx.rules.check(ctx.rules.at(half, ctx.dimension, "open"), cell)
    key, near = cells[0], (await walk(ctx, Reach(cells=cells, within=4), what, cell)).reached or cell
    due = ctx.senses.tick + _QUEUE_TICKS
    while not ctx.claim(key):
        if ctx.senses.tick > due:
            raise Blocked("occupied", f"{ctx.as_seen(ctx.rival(key))} is using {what}.", at=cell)
        await ctx.body.wait(2)
    try:
        kind = await _check_lid(ctx, cell, cells)
        ctx.container = key
        await stations.open_station(ctx, kind, near)
        _remember(ctx)
        yield
        await stations.close(ctx)
    except Blocked:
        if ctx.senses.window:
            await stations.close(ctx)
        _leave(ctx, key)
        raise
    _leave(ctx, key)


def _leave(ctx: Context, key: Cell) -> None:
    ctx.container = None
    ctx.give_up(key)


async def _check_lid(ctx: Context, cell: Cell, cells: Sequence[Cell]) -> str:
    """Gives the kind of container, if it is there and nothing holds it shut."""
    region = await ctx.body.region(cell, 1, 1)
    block = region[cell]
    if block.name not in CONTAINERS:
        ctx.sites.forget_chest(cells[0])
        raise Blocked("vanished", f"The chest at {at(cell)} is gone.", at=cell)
    if block.name in (CHEST, TRAPPED):
        for lid in (region[beside(half, UP)] for half in cells):
            if lid.full and not lid.name.endswith(("glass", "leaves")):
                raise Blocked("occupied", f"The {lid.name} on top keeps the chest at {at(cell)} shut.", at=cell)
    elif block.name.endswith("shulker_box") and (lid := region[beside(cell, lid_side(block))]).full:
        raise Blocked("occupied", f"The {lid.name} at its lid keeps the {block.name} at {at(cell)} shut.", at=cell)
    return block.name


def contents(ctx: Context, like: Stack | None = None) -> Counter[str]:
    """Of the open chest: all, or only those that are the same as one stack."""
    return count_items(stack for stack in stations.own_slots(ctx, CHEST).slots if like is None or like.same_as(stack))


def _remember(ctx: Context) -> None:
    """Not a hopper, whose contents move on, nor an item that this version does not know, nor a book's pages."""
    window = stations.own_slots(ctx, CHEST)
    if ctx.container is None or window.type == HOPPER:
        return
    special = (stack for stack in window.slots if stack and stack.known and (stack.name or stack.enchantments))
    chest = Chest(
        cell=ctx.container,
        contents={item: count for item, count in contents(ctx).items() if item in ctx.book.items},
        free_slots=window.slots.count(None),
        precious=[stack.model_copy(update={"text": ()}) for stack in special],
        seen=ctx.senses.tick,
    )
    ctx.sites.forget_chest(chest.cell)
    ctx.sites.chests.append(chest)
    ctx.saw(chest.cell)


async def move(ctx: Context, cell: Cell, item: str, count: int, *, into: bool, like: Stack | None = None) -> int:
    """Moves up to that many into the open chest or out of it, as far as there are any and there is room.

    What is precious goes in only if the call has asked for it, and comes out last, or alone if it is `like` a stack."""
    if not into and ctx.rules.rules:
        for half in halves(cell, await ctx.body.block(cell)):
            ctx.rules.check(rule_against_taking(ctx, half) or ctx.rules.about("items", [item]), cell)
    count = left = min(count, spare_count(ctx.senses, item)) if into else count
    if into and item.endswith("shulker_box") and stations.own_slots(ctx, CHEST).type == "shulker_box":
        return 0
    size = ctx.book.items[item].stack if item in ctx.book.items else 1
    while left > 0:
        senses = ctx.senses
        chest = list(enumerate(stations.own_slots(ctx, CHEST).slots))
        own = [slot for slot, _ in spare_stacks(senses, item)] if into else CARRIED
        pockets = [(window_slot(senses, slot), senses.slots[slot]) for slot in own]
        sources, targets = (pockets, chest) if into else (chest, pockets)
        sources = [(slot, stack) for slot, stack in sources if like is None or like.same_as(stack)]
        clicks = _one_stack(item, size, left, sources, targets)
        if not clicks:
            break
        left -= await _confirmed(ctx, cell, item, clicks, into=into)
    return count - left


def _one_stack(item: str, size: int, count: int, sources: Slots, targets: Slots) -> list[Click]:
    stacks = [(slot, stack) for slot, stack in sources if stack and stack.item == item]
    if not stacks:
        return []
    source, held = min(stacks, key=lambda each: (each[1].precious, each[1].count))
    rooms = [
        (size - stack.count, slot) for slot, stack in targets if stack and held.piles_with(stack) and stack.count < size
    ]
    rooms += [(size, slot) for slot, stack in targets if stack is None]
    if not rooms:
        return []
    if held.count <= count:
        return [Click(source, mode=SHIFT)]
    room, target = rooms[0]
    return [Click(source), *[Click(target, RIGHT)] * min(count, room), Click(source)]


async def _confirmed(ctx: Context, cell: Cell, item: str, clicks: list[Click], *, into: bool) -> int:
    there, carried, way = contents(ctx)[item], ctx.body.senses.with_precious().inventory[item], 1 if into else -1

    def tally() -> int:
        _remember(ctx)
        moved = min(
            way * (contents(ctx)[item] - there), way * (carried - ctx.body.senses.with_precious().inventory[item])
        )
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
        where = f"{preposition} {len(cells)} chests" if len(cells) > _MOST_NAMED else where
        if items.total() >= count:
            return Verdict(True, f"{verb} {counted(items)} {where}.")
        return Verdict(False, f"{verb} only {counted(items)} {where}." if items else "", bool(items))

    return verify


def holdings(found: Sequence[Mapping[str, int]]) -> str:
    """For a message about what some chests lack."""
    held = sum(map(Counter, found), Counter[str]())
    more = ", and more" if len(held) > _MOST_LISTED else ""
    return f"{'They hold' if len(found) > 1 else 'It holds'} {counted(dict(held.most_common(_MOST_LISTED)))}{more}."
