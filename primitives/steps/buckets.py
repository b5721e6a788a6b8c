"""Filling a bucket or a bottle at one cell, and emptying a bucket into one."""

import itertools
import math
from collections.abc import Callable, Collection

from node_bridge.bot.blocks import Block
from node_bridge.bot.goals import Near, Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, PLAYER_HEIGHT, PLAYER_WIDTH, UP, beside, middle, overlaps
from primitives.base.outcome import Blame, Blocked, Effect, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context, Verdict, unanswered
from primitives.knowledge.bucket_aim import Aim, Sighting
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.liquids import POURED, is_source
from primitives.steps import protection, spills
from primitives.steps.digging import break_block
from primitives.steps.making_room import make_room
from primitives.steps.pockets import hold, no_room, stacks_of
from primitives.steps.walking import walk

_AROUND = 6
_STANCES_TRIED = 3
_AIMS = 4
_ANSWER_TICKS = 6
_STILL = 0.01
_LAVA_TICKS, _LAVA_STEPS = 35, 10
"""Lava moves on every 30 ticks."""


def is_weed(ctx: Context, block: Block) -> bool:
    """Grass, a fern or thin snow, which is nobody's loss."""
    entry = ctx.book.blocks.get(block.name)
    thin = entry is not None and entry.replaceable and 0 <= entry.hardness < 1 and not block.top
    return thin and not (block.air or block.harmful or block.liquid_water)


async def sight(ctx: Context, cell: Cell, *, pouring: bool, emptied: bool = False) -> Sighting:
    region = await ctx.body.region(cell, _AROUND, _AROUND)
    return Sighting(region, cell, pouring, lambda block: is_weed(ctx, block), emptied)


async def take_aim(
    ctx: Context, cell: Cell, *, pouring: bool, emptied: bool = False, allowed: Callable[[Cell], bool] = lambda _: True
) -> Aim:
    """Goes to where a bucket can be pointed at the cell, and clears the weeds between. The resident then stands
    still, and touches only `allowed` cells."""
    tried: set[Cell] = set()
    if ctx.senses.distance(middle(cell)) > _AROUND:
        await walk(ctx, Reach(cells=(cell,), clear_of=(cell,)), at(cell), cell)
    for _ in range(_AIMS + _STANCES_TRIED):
        await _come_to_rest(ctx)
        sighting, feet = await sight(ctx, cell, pouring=pouring, emptied=emptied), ctx.senses.position
        under = overlaps(feet, PLAYER_WIDTH, PLAYER_HEIGHT, cell) or overlaps(feet, PLAYER_WIDTH, 1, beside(cell, UP))
        aim = sighting.from_feet(feet) if allowed(ctx.senses.cell) and not (pouring and under) else None
        if aim and not aim.weeds:
            return aim
        if aim:
            await break_block(ctx, aim.weeds[0])
            continue
        stance = next(sighting.stances(feet, lambda each: allowed(each) and each not in tried), None)
        if stance is None or len(tried) >= _STANCES_TRIED:
            break
        tried.add(stance)
        try:
            await walk(ctx, Near(cell=stance, within=0.3, height=0.6), at(stance), stance)
        except Blocked as blocked:
            if blocked.code != "unreachable":
                raise
            ctx.note(blocked.message)
    raise Blocked("unreachable", f"There is no safe place to stand from which to reach into {at(cell)}.", at=cell)


async def _come_to_rest(ctx: Context) -> None:
    for _ in range(_ANSWER_TICKS):
        was = ctx.senses.position
        await ctx.body.wait(1)
        if math.dist(was, ctx.senses.position) < _STILL:
            return


async def room_to_fill(ctx: Context, vessel: str, full: str) -> None:
    """The server throws a full one on the ground if it was one of a stack, and no slot is free."""
    if any(count > 1 for _, count in stacks_of(ctx.senses, vessel)) and not await make_room(ctx, full):
        raise no_room(ctx.senses, full)


async def scoop(ctx: Context, cell: Cell, vessel: str = "bucket") -> str:
    """Fills a bucket or a glass_bottle at a source, and gives the item that it became."""
    block = await ctx.body.block(cell)
    full = f"{block.name}_bucket" if vessel == "bucket" else "potion"
    if vessel == "bucket":
        require(ctx.senses, BUILDING)
    await room_to_fill(ctx, vessel, full)
    aim = await take_aim(ctx, cell, pouring=False)
    await hold(ctx, vessel)
    if not is_source(now := await ctx.body.block(cell)) or now.name != block.name:
        message = f"The {block.name} at {at(cell)} was gone before you could take it."
        raise Blocked("taken", message, at=cell, blame=Blame(kind="changed", at=cell))
    # In creative mode, nobody is given a second of what they have.
    has_one = ctx.senses.game_mode == "creative" and ctx.senses.inventory[full]
    if not await swing(ctx, aim, full) and not (has_one and not is_source(await ctx.body.block(cell))):
        raise await protection.refusal(ctx, beside(cell, DOWN)) or unanswered(f"filling the {vessel} at {at(cell)}")
    ctx.note(f"filled a {vessel} with {block.name} at {at(cell)}")
    return full


async def swing(ctx: Context, aim: Aim, becomes: str) -> bool:
    """Uses what is in the hand, and says whether the server turned it into that item.

    A game client also reports the block that was clicked, and some servers pour only on that."""

    def held() -> int:
        return sum(s.count for s in ctx.senses.slots if s and s.item == becomes) - ctx.picked_up(becomes)

    before = held()
    await ctx.body.use_item(aim.yaw, aim.pitch)
    if held() <= before:
        await ctx.body.wait(_ANSWER_TICKS, "slots")
    if held() <= before and aim.face:
        await ctx.body.use_block(*aim.face, yaw=aim.yaw, pitch=aim.pitch, sneak=True)
        if held() <= before:
            await ctx.body.wait(_ANSWER_TICKS, "slots")
    return held() > before


async def check_pour(ctx: Context, bucket: str, cell: Cell) -> set[Cell]:
    """Refuses what cannot be done, or would do harm. Gives the cells that the resident must not stand in."""
    require(ctx.senses, BUILDING)
    liquid, sighting = POURED[bucket], await sight(ctx, cell, pouring=True)
    block = sighting.region[cell]
    if not block.loaded:
        raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell), cell)
    if is_source(block) or not (block.air or block.name == liquid or is_weed(ctx, block)):
        if block.name.endswith("fire") and not block.top:
            raise Blocked("occupied", f"The fire at {at(cell)} is put out by hand.", call_at("dig", cell), cell)
        step = call("use", item=bucket, target="lava") if (liquid, block.name) == ("water", "lava") else None
        raise Blocked("occupied", f"There is {block.name} at {at(cell)} already.", step, cell)
    if not any(sighting.points()):
        raise Blocked("no_support", f"{at(cell)} has no whole block beside it to pour {liquid} against.", at=cell)
    if liquid == "water":
        await spills.check_water(ctx, cell)
        return set()
    hot = await spills.check_lava(ctx, cell)
    return {beside(each, side) for each in hot for side in ((0, 0, 0), *LEVEL)}


async def pour(ctx: Context, bucket: str, cell: Cell, keep_out: Collection[Cell] = ()) -> None:
    """Leaves a source in the cell, and reports it as placed. `check_pour` says whether that is wise."""
    liquid = POURED[bucket]
    aim = await take_aim(ctx, cell, pouring=True, allowed=lambda stance: stance not in keep_out)
    await hold(ctx, bucket)
    if liquid == "lava":
        await spills.check_lava(ctx, cell)  # Somebody may have come near meanwhile.
    had = ctx.senses.inventory[bucket]

    async def confirm() -> bool:
        block = await ctx.body.block(cell)
        spent = ctx.senses.inventory[bucket] < had or ctx.senses.game_mode == "creative"
        if shown := spent and is_source(block) and block.name == liquid:
            ctx.note(f"poured {liquid} at {at(cell)}")
            ctx.effects.append(Effect(kind="placed", what=liquid, at=cell))
        return shown

    async def confirm_after_interrupt() -> None:
        await confirm()

    ctx.tidy_up.append(confirm_after_interrupt)
    emptied = await swing(ctx, aim, "bucket")
    for _ in range(_ANSWER_TICKS):
        if shown := await confirm():
            break
        await ctx.body.wait(1)
    ctx.tidy_up.remove(confirm_after_interrupt)
    if emptied and not shown:
        now = (await ctx.body.block(cell)).name
        raise Blocked("unconfirmed", f"The bucket is empty, but the server shows {now} at {at(cell)}.", at=cell)
    if not shown:
        raise await protection.refusal(ctx, beside(cell, DOWN)) or unanswered(f"pouring {liquid} into {at(cell)}")
    if liquid == "lava" and len(keep_out) > 1 + len(LEVEL):
        await _let_it_run(ctx, cell)


async def _let_it_run(ctx: Context, cell: Cell) -> None:
    """A way that is planned while lava still spreads could lead into it."""
    before = None
    for _ in range(_LAVA_STEPS):
        if (now := await ctx.body.region(cell, _AROUND, _AROUND)) == before:
            return
        before = now
        await ctx.body.wait(_LAVA_TICKS)


async def place_to_pour(ctx: Context, bucket: str) -> Cell:
    """A pit close by that holds it, or else for water the nearest ground from which it harms nothing."""
    here = ctx.senses.cell
    region = await ctx.body.region(here, _AROUND, 3)
    cells = (beside(here, offset) for offset in itertools.product(range(-5, 6), (-1, 0, -2), range(-5, 6)))
    free = [c for c in cells if region[c].air and region[beside(c, DOWN)].full and c[::2] != here[::2]]
    free.sort(key=lambda cell: math.dist(cell, here))
    pits = [c for c in free if all(region[beside(c, side)].full for side in LEVEL) and region[beside(c, UP)].air]
    trouble = Blocked("no_space", f"There is no pit here for the {POURED[bucket]}. Dig one, or give x, y and z.")
    for cell in [*pits[:_AIMS], *free[: _AIMS * (bucket == "water_bucket")]]:
        try:
            await check_pour(ctx, bucket, cell)
        except Blocked as blocked:
            trouble = blocked
        else:
            return cell
    raise trouble


async def place_liquid(ctx: Context, bucket: str, cell: Cell | None) -> None:
    """The whole of a call that places water or lava."""
    if not ctx.senses.inventory[bucket]:
        raise lacks(bucket)
    into = cell or await place_to_pour(ctx, bucket)
    keep_out = await check_pour(ctx, bucket, into)

    async def poured() -> Verdict:
        kept = Effect(kind="placed", what=POURED[bucket], at=into) in ctx.effects
        return Verdict(kept, f"Poured {POURED[bucket]} at {at(into)}." if kept else "")

    await ctx.begin(poured)
    await pour(ctx, bucket, into, keep_out)


def lacks(bucket: str, purpose: str = "") -> Blocked:
    return Blocked("missing_items", f"You have no {bucket}{purpose}.", call("collect", item=bucket))
