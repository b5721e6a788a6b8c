"""The rules for a guest in somebody's world: dig only what nature made, and nothing near a building unasked; use no
container, bed or field of others unless invited."""

import itertools
import math
import re
from functools import cache

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import beside
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.ground import RADIUS, Ground, surface_at
from primitives.shared.sites import Box, in_box
from recipes import Book, sources

_GROUNDS = 4
"""A building's grounds reach this far, as in js/bot/senses/buildings.js."""
_SURVEY_HEIGHT = 12
# Nature makes these too, though they drop nothing or have a recipe.
_ALSO_WILD = re.compile(
    r"(cave_|void_)?air|water|lava|bubble_column|bedrock|(soul_)?fire|(packed_|blue_)?ice|powder_snow|bee_nest"
    r"|mushroom_stem|budding_amethyst|\w+_amethyst_bud|\w+_coral(_wall)?(_fan)?|sculk\w*|infested_(stone|deepslate)"
    r"|\w+_sapling|(white|orange|yellow|red|brown|light_gray)_terracotta|suspicious_\w+|raw_(iron|copper)_block"
)
# A generated world has these, but where a player meets them they are nearly always somebody's.
_TAME = {
    *("cobblestone", "cobbled_deepslate", "bell", "sea_lantern", "dragon_egg", "heavy_core", "sniffer_egg"),
    *("wheat", "carrots", "potatoes", "beetroots", "ochre_froglight", "pearlescent_froglight", "verdant_froglight"),
}


@cache
def _wild(book: Book) -> tuple[str, ...]:
    yielding = {source.name for item in book.items for source in sources(book, item) if source.kind == "block"}
    return tuple(sorted((yielding | set(filter(_ALSO_WILD.fullmatch, book.blocks))) - _TAME))


def wild_blocks(ctx: Context) -> tuple[str, ...] | None:
    """The blocks that are not built, for a careful resident's searches. None for one that may dig anywhere."""
    return _wild(ctx.book) if ctx.careful else None


def is_wild(ctx: Context, block: str) -> bool:
    return block in _wild(ctx.book)


def may_use(ctx: Context, cell: Cell) -> bool:
    """Whether the container or bed there is for this resident to use."""
    return not is_uninvited(ctx) or cell in ctx.sites.placed


def is_uninvited(ctx: Context) -> bool:
    return ctx.careful and not ctx.sites.invited


async def _placed(ctx: Context, cell: Cell, *, or_near: bool) -> bool:
    return ctx.careful and await ctx.body.placed(cell, _wild(ctx.book), ctx.sites.spared(cell), or_near=or_near)


async def check_natural(ctx: Context, block: str, cell: Cell) -> None:
    if not ctx.sites.has_made(cell) and await _placed(ctx, cell, or_near=False):
        message = f"The {block} at {at(cell)} looks like part of somebody's work, and you dig only natural blocks."
        raise Blocked("impossible", message, at=cell)


async def near_building(ctx: Context, cell: Cell) -> bool:
    return await _placed(ctx, cell, or_near=True)


async def buildings_around(ctx: Context, cell: Cell, radius: int, margin: int = _GROUNDS) -> list[Box]:
    """Boxes that hold what others have built, with a `margin` on every side. Only a guest minds any."""
    if not ctx.careful:
        return []
    reach, around = (radius + margin, _SURVEY_HEIGHT, radius + margin), (margin, margin, margin)
    boxes = await ctx.body.built(beside(cell, reach, -1), beside(cell, reach), _wild(ctx.book), ctx.sites.spared(cell))
    return [(beside(low, around, -1), beside(high, around)) for low, high in boxes]


async def free_ground(ctx: Context, cell: Cell, margin: int = _GROUNDS) -> Ground:
    """The land about a cell, without what the colony uses and without the grounds of others' buildings."""
    buildings = await buildings_around(ctx, await surface_at(ctx.body, cell), RADIUS, margin) if ctx.careful else []
    return await Ground.around(ctx.body, ctx.book, [*ctx.sites.spared(ctx.senses.position), *buildings], cell)


async def way_off_the_grounds(ctx: Context) -> Near | None:
    """For a guest who wants to dig down near a building: the nearest place with room for that, if there is one."""
    here = ctx.senses.cell
    if not any(in_box(box, here) for box in await buildings_around(ctx, here, 0, _GROUNDS + 2)):
        return None
    ground, offsets = await free_ground(ctx, here, 2 * _GROUNDS), range(-RADIUS, RADIUS + 1)
    nearest_first = sorted(itertools.product(offsets, offsets), key=lambda offset: math.hypot(*offset))
    columns = ((here[0] + dx, here[2] + dz) for dx, dz in nearest_first)
    spot = next(((x, y, z) for x, z in columns if (y := ground.level(x, z)) is not None), None)
    return Near(cell=spot, within=1, height=2) if spot and spot[::2] != here[::2] else None
