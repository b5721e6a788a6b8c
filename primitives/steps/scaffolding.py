"""A scaffold is the blocks that a walker sets down to stand on: which it can spare, getting more, and setting one."""

import contextlib
import math
from collections import Counter
from collections.abc import Awaitable, Callable

from node_bridge.bot.goals import Goal, Reach, ToDrop, Work
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle, overlaps
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import BLOCKS, LIQUIDS, OVERGROWN, items_for
from primitives.knowledge.cheap_blocks import CHEAP, cheap_ground
from primitives.knowledge.game_modes import BUILDING
from primitives.shared.scaffold import ScaffoldBlock
from primitives.shared.sites import NEARBY
from primitives.steps import protection
from primitives.steps.confirming import as_placed, confirm_click
from primitives.steps.dig_times import dig_times
from primitives.steps.digging import break_block, can_mine
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import maybe_named
from primitives.steps.pockets import hold, room_for
from recipes import best_tool, dig_ticks, wild

MOST_DUG = 24
"""A way that takes more blocks than this is the mind's to decide on."""
_TRIES = 3
_EARTH_WITHIN = 10
_STROLL_TICKS = 300
_PICKUP_TICKS = 14


def _sought(ctx: Context) -> set[str]:
    """The items that the call is about, and those that the resident has taken a job to bring."""
    texts = (text for meaning, text in ctx.parsed.names() if isinstance(meaning, MeansItem)) if ctx.parsed else ()
    named = (item for text in texts if (match := maybe_named(ctx.book, text, "item")) for item in match.names)
    return {*named, *(item for job in ctx.board.jobs.values() if job.worker == ctx.body.name for item in job.kinds)}


def spare_blocks(ctx: Context) -> Counter[str]:
    """In the order in which they are spent. What is pledged is not in the inventory to begin with."""
    have = ctx.senses.inventory
    spare = Counter({item: have[item] for item in CHEAP if have[item]})
    if not spare or ctx.senses.game_mode not in BUILDING:
        return Counter()
    # What has been dug up since the call began is promised to nothing.
    brought, used = ctx.before.sparing().without(ctx.withheld).without(ctx.entrusted).inventory, set[str]()
    with contextlib.suppress(Blocked):
        used.update(ctx.parsed.also_uses(ctx.book, brought, None) if ctx.parsed else ())
    sites = (site for site in ctx.sites.near(ctx.senses.position, NEARBY) if site.begun and not site.finished)
    lacking = sum((Counter(site.lacking) for site in sites), Counter[str]())
    sought = _sought(ctx)
    if ctx.yard:
        # A builder knows just what its site still takes. Dirt it may borrow, since that always comes back.
        brought, used, sought = have, set(), sought - {"dirt", *lacking}
        lacking["dirt"] = 0
    for item in reversed(list(spare)):
        for_walls = min(brought[item], lacking[BLOCKS]) if item in items_for(ctx.book, BLOCKS) else 0
        lacking[BLOCKS] -= for_walls
        promised = brought[item] if item in used else min(brought[item], for_walls + lacking[item])
        spare[item] -= have[item] if item in sought else promised
    return +spare


def scaffold_near(ctx: Context, radius: float = NEARBY) -> list[ScaffoldBlock]:
    """Anybody's, oldest first."""
    here = ctx.senses.position
    return [block for block in ctx.sites.scaffold.blocks if math.dist(block.cell, here) <= radius]


def own_scaffold(ctx: Context) -> list[ScaffoldBlock]:
    return [block for block in scaffold_near(ctx) if block.by == ctx.body.name]


def allowed_work(ctx: Context, *, unhurt: bool = False) -> Work:
    book, have, yard = ctx.book, ctx.senses.inventory, ctx.yard
    # A fellow builder's may be its way down.
    standing = [block for block in scaffold_near(ctx) if not (yard and block.site) or block.by == ctx.body.name]
    names = {*(block.block for block in standing), *OVERGROWN, *(name for name in wild(book) if name.endswith("_log"))}
    names -= ctx.rules.spared("blocks") - {block.block for block in standing}
    timed = {name: dig_ticks(book, name, best_tool(book, name, have)) or 0 for name in sorted(names)}
    if ctx.careful:
        # A guest has to break them whichever way it goes, so their time is no reason to jump instead.
        timed |= {block.block: 0 for block in standing}
    blocks = spare_blocks(ctx).total()
    return Work(
        blocks=64 if blocks and ctx.senses.game_mode == "creative" else blocks,
        # Where a guest meets obsidian, it is nearly always somebody's.
        diggable=dig_times(ctx, "ground" if ctx.careful else "obsidian"),
        scaffold=tuple(block.cell for block in standing),
        timed=timed if ctx.senses.game_mode in BUILDING else {},
        wild=tuple(sorted(wild(book))),
        yard=yard.box if yard and yard.may_enter else None,
        kept_free=tuple(yard.kept_free()) if yard else (),
        unhurt=unhurt,
    )


async def set_scaffold(ctx: Context, cell: Cell, against: Cell, item: str | None = None) -> bool:
    """Sets the `item`, or else a spare block, against the one that the resident stands on. False if the way must be
    planned again."""
    item = item or next(iter(spare_blocks(ctx)), None)
    if item is None:
        return False
    if ctx.yard and (first := _goes_first(ctx, cell)):
        raise Blocked(
            "occupied",
            f"{first} is where you need to set a block, at {at(cell)}.",
            None,
            cell,
            Blame(kind="claimed", who=first),
        )
    if not ctx.claim(cell):
        await ctx.body.wait(10)
        return False
    crowding = None
    try:
        for _ in range(_TRIES):
            crowding = _somebody_at(ctx, cell) or crowding
            if await set_spare(ctx, item, cell, against, lambda: ctx.body.scaffold(cell, against)):
                return True
            if (await ctx.body.block(cell)).full:
                return True
            # Whoever was in the way of one try may have walked on by the end of the last.
            crowding = _somebody_at(ctx, cell) or crowding
            if protected := await protection.refusal(ctx, against):
                raise protected
            await ctx.body.wait(10)
    finally:
        ctx.give_up(cell)
    if crowding := _somebody_at(ctx, cell) or crowding:
        message = f"{crowding} is where you need to set a block, at {at(cell)}."
        raise Blocked("occupied", message, call("wait", seconds=3), cell)
    raise Blocked("unconfirmed", f"The server refused {item} at {at(cell)}, in {_TRIES} tries.", at=cell)


def _goes_first(ctx: Context, cell: Cell) -> str | None:
    """Builders choose the same spots. Of two who stand in each other's way, the one with the later name gives way."""
    there = (c.name for c in ctx.senses.creatures if overlaps(c.position, c.width, c.height, cell))
    return next((name for name in there if name and name < ctx.body.name), None)


def _somebody_at(ctx: Context, cell: Cell) -> str | None:
    """With a block to spare on each side, since others' positions come a few ticks late."""
    cells = (cell, beside(cell, UP))
    near = (c for c in ctx.senses.creatures if any(overlaps(c.position, c.width + 2, c.height, each) for each in cells))
    return next((c.name or f"The {c.label}" for c in near), None)


async def set_spare(ctx: Context, item: str, cell: Cell, against: Cell, click: Callable[[], Awaitable[object]]) -> bool:
    """One try at setting a block that is to be taken away again."""

    async def record() -> bool:
        if as_placed((await ctx.body.block(cell)).name, item) != item:
            return False
        ctx.note(f"set {item} at {at(cell)} to stand on")
        ctx.effects.append(Effect(kind="scaffolded", what=item, at=cell))
        ctx.sites.placed.add(cell)
        site = ctx.yard.origin if ctx.yard and ctx.yard.serves(cell) else None
        block = ScaffoldBlock(cell=cell, block=item, against=against, by=ctx.body.name, site=site)
        ctx.sites.scaffold.blocks.append(block)
        return True

    await hold(ctx, item)
    return await confirm_click(ctx, item, click, record) == "shown"


async def stroll(ctx: Context, goal: Goal) -> Cell | None:
    """A short walk that changes no block. It gives the cell reached, or else where it arrived; None if it did not."""
    trip = await ctx.body.travel(goal, _STROLL_TICKS, diggable={}, sprint=False)
    return (trip.reached or ctx.senses.cell) if trip.ended == "arrived" else None


async def pick_up_blocks(ctx: Context, around: Cell) -> None:
    """Those of the cheap blocks lying there that a few steps lead to."""
    for drop in ctx.senses.drops:
        x, y, z = drop.position
        near = math.dist((x, z), middle(around)[::2]) < 4 and abs(y - around[1]) < 3
        if not near or drop.item not in CHEAP or not room_for(ctx.book, ctx.senses, drop.item):
            continue
        if ctx.claim(drop.id) and await stroll(ctx, ToDrop(id=drop.id)) and ctx.senses.drop(drop.id):
            await ctx.body.wait(_PICKUP_TICKS, "pickup")
            await ctx.body.wait(1)


async def wait_for_blocks(ctx: Context) -> None:
    """A block that was just broken cannot be picked up at once, and a walker would be gone by then."""
    await ctx.body.wait(1)
    if any(drop.item in CHEAP and ctx.senses.distance(drop.position) < 2.5 for drop in ctx.senses.drops):
        await ctx.body.wait(_PICKUP_TICKS, "pickup")


async def dig_up_blocks(ctx: Context, wanted: int) -> bool:
    """Digs ground nearby until that many blocks can be spared. False if it got none."""
    if wanted > MOST_DUG or ctx.senses.game_mode != "survival":
        return False
    sought, had, passed = _sought(ctx), spare_blocks(ctx).total(), set[Cell]()
    useful = (name for name, item in cheap_ground(ctx.book).items() if item not in sought)
    names = [name for name in useful if can_mine(ctx, name) and not ctx.rules.about("blocks", [name])]
    names = [name for name in names if room_for(ctx.book, ctx.senses, cheap_ground(ctx.book)[name])]
    level = ctx.senses.cell[1]
    for _ in range(wanted - had + _TRIES):
        if not names or spare_blocks(ctx).total() >= wanted:
            break
        cells = await _loose_earth(ctx, names, level, passed)
        if not cells or not (cell := await stroll(ctx, Reach(cells=cells, within=2.6))):
            break
        passed.add(cell)
        with contextlib.suppress(Blocked):
            if ctx.claim(cell):
                await break_block(ctx, cell)
                await ctx.body.wait(2)
                await pick_up_blocks(ctx, cell)
    return spare_blocks(ctx).total() > had


async def _loose_earth(ctx: Context, names: list[str], level: int, passed: set[Cell]) -> tuple[Cell, ...]:
    """Blocks that carry nothing, and leave no more than a dip that can be stepped out of."""
    found = await ctx.body.find(
        names,
        _EARTH_WITHIN,
        height=3,
        each=48,
        wild=sorted(wild(ctx.book)),
        spared=ctx.sites.spared(ctx.senses.position),
        where=lambda cell: cell[1] >= level - 1 and cell not in passed and not ctx.rival(cell),
    )
    region = await ctx.body.region(ctx.senses.cell, _EARTH_WITHIN + 2, 6)

    def loose(cell: Cell) -> bool:
        sides = (region[beside(cell, side)] for side in (*LEVEL, UP))
        wet = any(side.name in LIQUIDS for side in sides)
        return region[beside(cell, DOWN)].full and region[beside(cell, UP)].top < 0.2 and not wet

    return tuple(each.cell for each in found if loose(each.cell))[:12]
