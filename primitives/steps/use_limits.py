"""What must not be clicked: what another tool does better, what is somebody else's, and what would do harm."""

import itertools

from node_bridge.bot.blocks import Block, Region
from node_bridge.bot.senses import Creature
from node_bridge.types import Cell, Point
from primitives.base.geometry import DOWN, UP, beside, overlaps
from primitives.base.outcome import Blocked, Call, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.uses import HINGED, HIVES, LIGHTERS, SWITCHES, Use, fits, use_for
from primitives.steps.protect_builds import check_natural, is_uninvited, is_wild, may_use, near_building

_DANGEROUS = r"ender_pearl|(splash|lingering)_potion|ominous_bottle|end_crystal|wind_charge|tnt_minecart|\w+_spawn_egg"
_SPILLS = r"(?!(water|lava|milk|powder_snow)_)\w+_bucket"
"""A bucket with a creature in it, whose water goes wherever one happens to look."""
_WEAPONS = r"bow|crossbow|trident|shield|\w+_spear"
_EXPLODES = "tnt|respawn_anchor"
_WINDOWS = r"(trapped_|ender_)?chest|barrel|\w*shulker_box|crafting_table|(blast_)?furnace|smoker"
_TAKES_ITEMS = r"composter|flower_pot|decorated_pot|\w*campfire|\w*cauldron|cake|jukebox|lectern|\w+_sign|\w+shelf"
_MOUNTS = r"\w*horse|donkey|mule|\w*llama|camel\w*|\w*nautilus|happy_ghast|\w*(boat|raft|minecart)"
_SMOKE_RISES = 5
_BLAST_WIRING = 3
_WORST_POTION = 12


def check_item(ctx: Context, item: str, *, alone: bool) -> None:
    """`alone` says that it has no target."""
    known = ctx.book.items[item]
    if fits(_DANGEROUS, item) or (item == "potion" and alone and ctx.senses.health <= _WORST_POTION):
        raise Blocked("not_safe", f"Using {item} could do you or others great harm, so you leave it.")
    if fits(_SPILLS, item):
        raise Blocked("not_safe", f"The water in the {item} could flood something, so you do not empty it.")
    if fits(_WEAPONS, item):
        step = call("equip", item=item) if item == "shield" else None
        raise Blocked("impossible", f"A {item} is used in a fight, by attack.", step)
    if item == "fishing_rod":
        raise _other_tool("A fishing_rod is cast", call("fish"))
    if not alone:
        return
    if known.food:
        raise _other_tool(f"{item} is eaten", call("eat", item=item))
    if known.places:
        raise _other_tool(f"{item} is set down", call("place", item=item))
    if known.wear:
        raise _other_tool(f"{item} is worn", call("equip", item=item))


def _other_tool(clause: str, step: Call) -> Blocked:
    return Blocked("impossible", f"{clause}, which is the work of {step.tool}.", step)


def why_not_creature(ctx: Context, item: str, creature: Creature) -> Blocked | None:
    the = f"The {creature.label}"
    if creature.name:
        return _other_tool(f"{creature.name} can be given things", call("give", to=creature.name, item=item))
    if creature.hostile or fits(LIGHTERS, item):
        return Blocked("not_safe", f"It is not safe to use {item} on the {creature.label}.")
    if fits(_MOUNTS, creature.kind) or "saddled" in creature.marks or creature.kind.endswith(("villager", "trader")):
        return Blocked("impossible", f"{the} would take a click as a wish to ride or to trade.")
    if creature.marks and (is_uninvited(ctx) or (item == "shears" and set(creature.marks) != {"penned"})):
        return Blocked("impossible", f"{the} is somebody's, and you leave it alone.")
    if item == "shears" and creature.kind == "sheep" and (creature.sheared or creature.baby):
        return Blocked("not_found", f"{the} has no wool to cut.", call("explore"))
    if item == "bucket" and creature.baby:
        return Blocked("not_found", f"{the} is too young to be milked.", call("explore"))
    return None


async def check_block(ctx: Context, item: str | None, cell: Cell) -> None:
    region = await ctx.body.region(cell, _BLAST_WIRING, _SMOKE_RISES)
    block, the = region[cell], f"The {region[cell].name} at {at(cell)}"
    use = use_for(item, block.name)
    if not block.loaded:
        raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell), cell)
    if block.air or (block.name in ("water", "lava") and not use):
        raise Blocked("not_found", f"There is only {block.name} at {at(cell)}.", at=cell)
    _check_kind(ctx, item, block, cell)
    if use and not use.ready(block):
        raise Blocked("impossible", f"{the} {use.lacks}.", at=cell)
    if use and use.on_top and not (above := region[beside(cell, UP)]).air:
        raise Blocked("occupied", f"{the} has {above.name} on it.", call_at("dig", beside(cell, UP)), cell)
    await _check_owner(ctx, item, use, block, cell)
    _check_harm(ctx, region, cell)


def _check_kind(ctx: Context, item: str | None, block: Block, cell: Cell) -> None:
    the = f"The {block.name} at {at(cell)}"
    if fits(_EXPLODES, block.name) or (block.name.endswith("_bed") and not ctx.senses.beds):
        raise Blocked("not_safe", f"{the} could explode, so you do not touch it.", at=cell)
    if block.name.endswith("_bed"):
        raise _other_tool(f"{the} is slept in", call("sleep"))
    if fits(_WINDOWS, block.name):
        raise Blocked("impossible", f"{the} has a window, which craft, smelt, store and take work.", at=cell)
    if item is None and block.hinged and not fits(HINGED, block.name):
        raise Blocked("impossible", f"{the} opens only by a lever or a button.", at=cell)
    if item and ctx.book.items[item].places and not fits(_TAKES_ITEMS, block.name):
        raise _other_tool(f"{item} is set down", call_at("place", beside(cell, UP), item=item))


async def _check_owner(ctx: Context, item: str | None, use: Use | None, block: Block, cell: Cell) -> None:
    """Anybody may work a door or a switch."""
    if item is None and use and block.name != "composter":
        return
    if use and use.reshapes:
        require(ctx.senses, BUILDING)
    # What an unlisted item does to a block is not known, as with an axe on copper.
    if (use and use.reshapes) or (item and not use and not fits(_TAKES_ITEMS, block.name)):
        await check_natural(ctx, block.name, cell)
    if not may_use(ctx, cell) and (not is_wild(ctx, block.name) or await near_building(ctx, cell)):
        raise Blocked("impossible", f"The {block.name} at {at(cell)} looks like somebody's, so you leave it.", at=cell)


def _check_harm(ctx: Context, region: Region, cell: Cell) -> None:
    block, the = region[cell], f"the {region[cell].name} at {at(cell)}"
    if fits(SWITCHES, block.name) and any(each.name == "tnt" for each in region.palette):
        raise Blocked("not_safe", f"There is tnt close to {the}, which could set it off.", at=cell)
    if fits(HIVES, block.name) and not _is_smoked(region, cell):
        column = [beside(cell, DOWN, depth) for depth in range(1, _SMOKE_RISES + 1)]
        open_ = list(itertools.takewhile(lambda each: not region[each].top, column))
        step = call_at("place", open_[-1], item="campfire") if open_ else None
        raise Blocked("not_safe", f"The bees of {the} would attack. A lit campfire under it calms them.", step, cell)
    if not block.name.endswith("_trapdoor") or block.properties["open"]:
        return
    for other in ctx.senses.creatures:
        if (other.name or other.marks) and overlaps(_underfoot(other), other.width, 0.1, cell):
            who = other.name or f"the {other.label}"
            raise Blocked("not_safe", f"Opening {the} would drop {who}.", call("wait", seconds=3), cell)


def _underfoot(creature: Creature) -> Point:
    x, y, z = creature.position
    return x, y - 0.05, z


def _is_smoked(region: Region, hive: Cell) -> bool:
    for depth in range(1, _SMOKE_RISES + 1):
        block = region[beside(hive, DOWN, depth)]
        if block.name.endswith("campfire") and block.properties["lit"]:
            return True
        if block.top:
            # The smoke passes one block that lies right on the fire.
            below = region[beside(hive, DOWN, depth + 1)]
            return below.name.endswith("campfire") and below.properties["lit"] is True
    return False
