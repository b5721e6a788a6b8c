from collections.abc import Awaitable, Callable
from functools import partial

from node_bridge.bot.senses import Creature
from node_bridge.types import Cell
from primitives.base.dimensions import PORTAL_NAMES
from primitives.base.geometry import LEVEL, UP, beside
from primitives.base.outcome import Blocked, Effect
from primitives.base.words import at, counted, listed
from primitives.contract.arguments import Height, Level, position
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.liquids import POURED, SCOOPED
from primitives.knowledge.uses import (
    CREATURE_USES,
    HAND,
    LIGHTERS,
    LIT_BY_HAND,
    USES,
    fits,
    items_for_block,
    use_for,
    uses_of,
)
from primitives.steps import buckets, kindling, spills, using
from primitives.steps.ferrying import ferry
from primitives.steps.name_types import CarriedItemName, DestinationName
from primitives.steps.naming import (
    carried,
    creatures_named,
    label,
    maybe_named,
    named,
    person_in_sight,
    place_name,
    player,
    player_named,
)
from primitives.steps.obsidian import make_obsidian
from primitives.steps.pockets import cheapest_first
from primitives.steps.use_limits import check_block, check_item
from primitives.steps.use_targets import choose_block, choose_creature
from recipes import Match
from recipes.nature import is_boat

Deed = Callable[[], Awaitable[str]]
"""What is left to do once every check has passed. It gives the result in words."""
_DRINKS = ("milk_bucket", "potion")
_FILLED = {"bucket": "water_bucket", "glass_bottle": "potion", "bowl": "mushroom_stew"}


class Use(Tool, name="use", group="gathering"):
    """Right-click: use an `item` on a `target`, which is a kind of block or creature, or on the block at a position.

    Without an item, work a lever, a button, a door, a gate or a hatch. What you leave out is found: the nearest target
    that the item is for, or the item that the target takes. A bucket takes water, lava, powder snow or a cow's milk;
    a full one is poured, or drunk if it is milk. Water on lava makes obsidian. bone_meal grows crops, saplings and
    grass. Shears cut wool, carve a pumpkin and take honeycomb. flint_and_steel lights a portal, a campfire or a candle,
    or a fire at a position. A hoe tills, a shovel makes a path and an axe strips a log. Any other pair is tried. What
    drops is picked up. Fire, lava and water are refused where they could harm somebody or their work, and so is
    whatever might explode. A boat takes you over water to the position, and you carry it on.

    Done means that the server showed the change: the item was used up, worn or filled, or the block changed in
    answer to your click.
    """

    summary = "Right-click a target block or creature with item (bucket, bone_meal, shears), or a lever or door."
    evidence = Reports("used", at=XYZ)
    outlasts = ("dusk",)
    depends_on = ("moving_creatures",)
    phrases = (
        "use {item} on {target}",
        "use {item}",
        "(pull|flip|press|push) [the|a|that|this] {target}",
        "(pull|flip|hit) [the|a] switch {target=lever}",
        "milk [the|a|that|this] {target}{item=bucket}",
        "shear [the|a|that|this] {target}{item=shears}",
    )

    item: CarriedItemName | None = None
    target: DestinationName | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        cell, item, target = position(self.x, self.y, self.z), self.item, self.target
        if item and not target and any(fits(use.blocks, named(ctx.book, item).names[0]) for use in uses_of(None)):
            item, target = None, item  # "Use the lever."
        if not (item or target or cell):
            raise Blocked("bad_arguments", "Give an item, a target or a position.")
        if item and is_boat(named(ctx.book, item).names[0]):
            await ferry(ctx, item, cell)
            return
        if item in SCOOPED and not ctx.senses.inventory[item]:
            raise buckets.lacks(item)
        if item:
            check_item(ctx, item := carried(ctx, item), alone=not (target or cell))
        deed, words = await _plan(ctx, item, target, cell), list[str]()

        async def used() -> Verdict:
            if not any(effect.kind == "used" for effect in ctx.effects):
                return Verdict(False, "")
            got = {name: count for name, count in ctx.changes().items() if count > 0}
            return Verdict(True, " ".join([*(words or ["Used it."]), *[f"You got {counted(got)}."] * bool(got)]))

        await ctx.begin(used)
        words.append(await deed())


async def _plan(ctx: Context, item: str | None, target: str | None, cell: Cell | None) -> Deed:
    if target and place_name(target) in PORTAL_NAMES:
        item, target = item or carried(ctx, "flint_and_steel"), "obsidian"
    if target and (creatures := _creatures(ctx, target)):
        kind, seen = creatures
        if cell:
            raise Blocked("bad_arguments", "A creature is found by its kind, so give no position.")
        return await _on_creature(ctx, item or _item_for_creature(ctx, kind), kind, seen)
    match = _blocks(ctx, target, item) if target else None
    if cell and match and not (item and fits(LIGHTERS, item)):
        there = await ctx.body.block(cell)
        if there.loaded and there.name not in match.names:
            raise Blocked("not_found", f"There is {there.name} at {at(cell)}, and no {label(match)}.", at=cell)
    if item and not match and not cell and (deed := await _by_itself(ctx, item)):
        return deed
    if item == "water_bucket" and not cell and match and match.names == ("lava",):
        spills.check_stays_wet(ctx)
        return partial(_quench, ctx, (await choose_block(ctx, "bucket", match.names, "lava")).cell)
    if item is None:
        item = _item_for_block(ctx, (await ctx.body.block(cell)).name if cell else match.names[0] if match else "")
    if cell is None and item and fits(LIGHTERS, item) and match and match.names == ("obsidian",):
        if (frame := await kindling.nearest_frame(ctx)) is None:
            raise Blocked("not_found", "You see no whole, unlit frame of obsidian, at least 2 by 3 inside.")
        return partial(_strike, ctx, item, frame, None)
    cell = cell or (await choose_block(ctx, item, match.names if match else None, label(match) if match else "")).cell
    return await _on_block(ctx, item, cell)


def _creatures(ctx: Context, text: str) -> tuple[str, list[Creature]] | None:
    if player_named(ctx.book, ctx.senses, text):
        name = player(ctx.senses, ctx.body.name, text)
        return name, [person_in_sight(ctx, name)]
    creatures = creatures_named(ctx.book, ctx.senses, text)
    return creatures if creatures and (creatures[1] or not maybe_named(ctx.book, text, "block")) else None


def _blocks(ctx: Context, text: str, item: str | None) -> Match:
    """To somebody with a hoe or bone meal, "grass" is the turf."""
    match = named(ctx.book, text, "block")
    return Match(("grass_block",)) if match.names == ("short_grass",) and use_for(item, "grass_block") else match


def _item_for_creature(ctx: Context, kind: str) -> str:
    if item := CREATURE_USES.get(kind.split()[-1]):
        return carried(ctx, item)
    raise Blocked("bad_arguments", f"Say which item to use on {kind}.")


def _item_for_block(ctx: Context, block: str) -> str | None:
    """None for the bare hand."""
    uses = [use for use in USES if fits(use.blocks, block)]
    if not uses or any(use.items == HAND for use in uses):
        return None
    items = items_for_block(block, cheapest_first(ctx, ctx.senses.inventory))
    if len(items) > 1:
        raise Blocked("bad_arguments", f"Say which item to use on {block}: {listed(items, 'or')}.")
    return carried(ctx, (items or items_for_block(block, ctx.book.items))[0])


async def _by_itself(ctx: Context, item: str) -> Deed | None:
    """None if a block is to be looked for."""
    if item in POURED:
        return await _on_block(ctx, item, await buckets.place_to_pour(ctx, item))
    if fits(LIGHTERS, item) and (frame := await kindling.nearest_frame(ctx)):
        return partial(_strike, ctx, item, frame, None)
    if item == "shears" and (sheep := [creature for creature in ctx.senses.creatures if creature.has_wool]):
        return await _on_creature(ctx, item, "sheep", sheep)
    return None if uses_of(item) else partial(using.use_in_the_air, ctx, item, drink=item in _DRINKS)


async def _on_creature(ctx: Context, item: str, kind: str, seen: list[Creature]) -> Deed:
    creature = choose_creature(ctx, item, kind, seen)

    async def deed() -> str:
        if item in _FILLED:
            await buckets.room_to_fill(ctx, item, _FILLED[item])
        return await using.use_on_creature(ctx, item, creature)

    return deed


async def _on_block(ctx: Context, item: str | None, cell: Cell) -> Deed:
    block = await ctx.body.block(cell)
    if item in POURED and not block.name.endswith("cauldron"):
        into = beside(cell, UP) if block.full else cell
        return partial(_pour, ctx, item, cell, into, await buckets.check_pour(ctx, item, into))
    if item and fits(LIGHTERS, item) and not fits(f"{LIT_BY_HAND}|tnt", block.name):
        return partial(_strike, ctx, item, await kindling.flame_at(ctx, cell), cell)
    await check_block(ctx, item, cell)
    if item and block.name in SCOOPED.values() and use_for(item, block.name):
        return partial(_scoop, ctx, item, cell, block.name)
    if item and (item == "lava_bucket" or (fits(LIGHTERS, item) and block.name.endswith("campfire"))):
        spills.check_nobody_near(ctx, "Heat", cell, [cell], within=1)

    async def deed() -> str:
        if item in _FILLED:
            await buckets.room_to_fill(ctx, item, _FILLED[item])
        on_top = any(use.on_top and fits(use.blocks, block.name) for use in uses_of(item))
        sprouts = [beside(cell, UP)] if on_top and item == "bone_meal" else []
        return await using.use_on_block(ctx, item, cell, UP if on_top else None, sets=sprouts)

    return deed


async def _scoop(ctx: Context, vessel: str, cell: Cell, block: str) -> str:
    await buckets.scoop(ctx, cell, vessel)
    ctx.effects.append(Effect(kind="used", what=block, at=cell))
    return f"Filled a {vessel} with {block} at {at(cell)}."


async def _pour(ctx: Context, bucket: str, named_cell: Cell, cell: Cell, keep_out: set[Cell]) -> str:
    await buckets.pour(ctx, bucket, cell, keep_out)
    ctx.effects.append(Effect(kind="used", what=POURED[bucket], at=named_cell))
    return f"Poured {POURED[bucket]} at {at(cell)}."


async def _quench(ctx: Context, lava: Cell) -> str:
    spot = await make_obsidian(ctx, lava)
    ctx.effects.append(Effect(kind="used", what="water", at=spot))
    return f"Turned the lava at {at(lava)} to obsidian, and took the water back."


async def _strike(ctx: Context, item: str, flame: kindling.Flame, named_cell: Cell | None) -> str:
    """The resident keeps a step away from the fire."""
    near = [beside(cell, side) for cell in flame.cells[:1] for side in LEVEL]
    return await using.use_on_block(ctx, item, flame.floor, UP, sets=[*flame.cells, *near], named=named_cell)
