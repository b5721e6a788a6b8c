"""Digging in for the night: a shaft with a lid, on whatever ground there is."""

import contextlib
import itertools
from collections.abc import Iterator
from functools import cache

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.knowledge.blueprints.materials import BLOCKS, LIQUIDS, items_for
from primitives.knowledge.enclosure import HEIGHT, RADIUS, Burrow, burrows
from primitives.knowledge.game_modes import BUILDING, WITH_DROPS, require
from primitives.knowledge.surroundings import ORE_SIGHT
from primitives.shared.sites import in_box
from primitives.steps import crafting, protection
from primitives.steps.digging import break_block, can_mine
from primitives.steps.gathering import Gathering
from primitives.steps.placing import reserve, set_down
from primitives.steps.pockets import no_room
from primitives.steps.protect_builds import buildings_around, free_ground, is_wild, way_off_the_grounds, wild_blocks
from primitives.steps.walking import walk
from recipes import Book, best_tool, dig_ticks, falls, ground

_TRIED = 3
_SLOWEST = 150
"""Ticks for a block: stone, by hand."""
_PACKED_FROM = 4


@cache
def _lids(book: Book) -> tuple[str, ...]:
    """The cheapest first."""
    firm = sorted(name for name in ground(book) if not falls(name) and not name.endswith("_ore"))
    return tuple(dict.fromkeys(("dirt", *items_for(book, BLOCKS), *firm, *items_for(book, "log"))))


@cache
def _packed(book: Book) -> dict[str, str]:
    """The loose items of which four make a lid, as sand makes sandstone."""
    recipes = (recipe for lid in sorted(ground(book)) for recipe in book.crafting_for(lid))
    alike = (each for each in recipes if len(each.ingredients) == _PACKED_FROM and len(set(each.ingredients)) == 1)
    return {recipe.ingredients[0][0]: recipe.result for recipe in alike}


def _lid(ctx: Context) -> str | None:
    have = ctx.senses.inventory
    return next((item for item in _lids(ctx.book) if have[item]), None)


def _sure_drop(ctx: Context, block: str) -> str | None:
    drops = (drop for pool in ctx.book.blocks[block].drops for drop in pool)
    return next((drop.item for drop in drops if drop.probability == 1), None) if can_mine(ctx, block) else None


def check_mode(ctx: Context) -> None:
    """For a burrow, whose lid is what was dug out unless a block is carried."""
    require(ctx.senses, BUILDING if _lid(ctx) else WITH_DROPS)


async def dig_in(ctx: Context) -> bool:
    """False if there is no ground for it, or the resident is too young to dig."""
    if ctx.seconds_to_adult:
        return False
    check_mode(ctx)
    if away := await way_off_the_grounds(ctx):
        await walk(ctx, away, "ground away from buildings", away.cell)
    if outside := protection.way_out(ctx):
        await walk(ctx, outside, "ground that is not protected", None)
    if not _lid(ctx) and not ctx.senses.free_slots:
        raise no_room(ctx.senses, "dirt to close a burrow with")
    return await _dig_in_nearby(ctx) or (await _go_ashore(ctx) and await _dig_in_nearby(ctx))


async def _go_ashore(ctx: Context) -> bool:
    """From a swamp, a shoal or ice."""
    if not any(block.name in ("ice", *LIQUIDS) for block in (await ctx.body.region(ctx.senses.cell, 7, 2)).palette):
        return False
    spot = (await free_ground(ctx, ctx.senses.cell)).dry_spot(ctx.senses.position, beyond=RADIUS / 2)
    return spot is not None and await _get_to(ctx, Near(cell=spot, within=2, height=2), "dry ground")


async def _get_to(ctx: Context, goal: Near, what: str) -> bool:
    try:
        await walk(ctx, goal, what, goal.cell)
    except Blocked as blocked:
        ctx.note(blocked.message)
        return False
    return True


async def _dig_in_nearby(ctx: Context) -> bool:
    bed = next((item for item in ctx.senses.inventory if item.endswith("_bed") and ctx.senses.beds), None)
    region = await ctx.body.region(ctx.senses.cell, RADIUS, HEIGHT)
    grounds = await buildings_around(ctx, ctx.senses.cell, RADIUS)
    names, have = {block.name for block in region.palette} & ground(ctx.book), ctx.senses.inventory
    quick = {name for name in names if can_mine(ctx, name)}
    slow = {name for name in names if (dig_ticks(ctx.book, name, best_tool(ctx.book, name, have)) or 0) <= _SLOWEST}

    def free(cell: Cell) -> bool:
        near = (beside(cell, (dx, 0, dz)) for dx in (-1, 0, 1) for dz in (-1, 0, 1))
        spared = ctx.sites.spares(cell) or any(in_box(box, cell) for box in grounds)
        bears = ctx.careful and not is_wild(ctx, region[beside(cell, UP)].name)
        return not spared and not bears and not any(map(ctx.rival, near))

    def options(kinds: set[str], *, with_chamber: bool = False) -> Iterator[Burrow]:
        def diggable(cell: Cell) -> bool:
            return region[cell].name in kinds and free(cell)

        return burrows(region, ctx.senses.cell, diggable, with_chamber=with_chamber)

    def has_lid(burrow: Burrow) -> bool:
        return bool(_lid(ctx)) or any(_sure_drop(ctx, region[cell].name) in _lids(ctx.book) for cell in burrow.shaft)

    best_first = (
        filter(has_lid, options(quick, with_chamber=True) if bed else ()),
        filter(has_lid, options(quick)),
        options(quick),
        options(quick | slow),
    )
    for burrow in next(filter(None, (list(itertools.islice(each, _TRIED)) for each in best_first)), []):
        if not has_lid(burrow):
            await _get_lid(ctx)
            return await _dig_in_nearby(ctx)
        if not all(map(free, burrow.well + burrow.shaft + burrow.chamber)):
            continue
        for cell in (burrow.mouth, *burrow.shaft, *burrow.chamber):
            ctx.claim(cell)
        # Feet sink into mud, and stand high on snow.
        if await _get_to(ctx, Near(cell=burrow.mouth, within=0.19, height=0.9), "firm ground"):
            await _burrow(ctx, burrow, bed)
            return True
    return False


async def _get_lid(ctx: Context) -> None:
    """From the nearest ground or tree that yields one. It returns only with a lid."""
    book, packed = ctx.book, _packed(ctx.book)
    item = next((item for item in packed if ctx.senses.inventory[item] >= _PACKED_FROM), None)
    if item is None:
        drops = {name: _sure_drop(ctx, name) for name in (*sorted(ground(book)), *items_for(book, "log"))}
        names = [name for name, drop in drops.items() if drop in packed or drop in _lids(book)]
        spared = ctx.sites.spared(ctx.senses.position)
        found = await ctx.body.find(names, ORE_SIGHT, each=1, wild=wild_blocks(ctx), sighted=names, spared=spared)
        item = drops[found[0].block.name] if found else _sure_drop(ctx, "stone")
        if item is None:
            message = "You have no block to close a burrow with, and nothing here yields one to what you carry."
            raise Blocked("missing_items", message, call("explore"))
        more = (_PACKED_FROM if item in packed else 1) - ctx.senses.inventory[item]
        await Gathering(ctx, item, [item], ctx.gained([item]) + more).run()
    if not _lid(ctx):
        await crafting.carry_out(ctx, await crafting.prepare(ctx, packed[item], 1))


async def _burrow(ctx: Context, burrow: Burrow, bed: str | None) -> None:
    for cell in [burrow.mouth] * bool((await ctx.body.block(burrow.mouth)).top) + burrow.well + burrow.shaft:
        await break_block(ctx, cell)
        await ctx.body.wait(6)
    await ctx.body.wait(8)  # For the last clod to be picked up.
    lid = _lid(ctx)
    if lid is None:
        raise Blocked(
            "missing_items", "You have no block to close the hole with.", call("collect", item="dirt", count=1)
        )
    await set_down(ctx, lid, await reserve(ctx, lid, burrow.shaft[0]), anywhere=False)
    if lid in ground(ctx.book):
        ctx.sites.placed.discard(burrow.shaft[0])  # Or it would be spared on the way out.
    if bed and burrow.way:
        for cell in burrow.chamber:
            await break_block(ctx, cell)
        with contextlib.suppress(Blocked):  # It is a shelter without the bed too.
            await set_down(ctx, bed, await reserve(ctx, bed, beside(burrow.shaft[2], burrow.way)), anywhere=False)
