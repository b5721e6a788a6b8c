"""The rules for a guest in somebody's world: dig only what nature made, and nothing near a building unasked; use no
container, bed or field of others unless invited."""

import itertools
import math
from functools import cache

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import beside
from primitives.base.outcome import Blocked, Call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.design import bounds
from primitives.knowledge.blueprints.ground import RADIUS, Ground, surface_at
from primitives.shared.sites import Box, in_box
from recipes import Book, wild

_GROUNDS = 4
"""A building's grounds reach this far, as in js/bot/senses/buildings.js."""
_SURVEY_HEIGHT = 12


@cache
def _wild(book: Book) -> tuple[str, ...]:
    return tuple(sorted(wild(book)))


def wild_blocks(ctx: Context) -> tuple[str, ...] | None:
    """The blocks that are not built, for a careful resident's searches. None for one that may dig anywhere."""
    return _wild(ctx.book) if ctx.careful else None


def is_wild(ctx: Context, block: str) -> bool:
    return block in wild(ctx.book)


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


async def check_nobodys_building(ctx: Context, cells: list[Cell], step: Call | None = None) -> None:
    """An uninvited guest changes nothing inside what others have built."""
    if not (cells and is_uninvited(ctx)):
        return
    theirs = await ctx.body.built(*bounds(cells), _wild(ctx.book), ctx.sites.spared(cells[0]))
    if inside := next((cell for cell in cells if any(in_box(box, cell) for box in theirs)), None):
        raise Blocked("occupied", f"Somebody's building is in the way, at {at(inside)}.", step, inside)


async def free_ground(ctx: Context, cell: Cell, margin: int = _GROUNDS) -> Ground:
    """The land about a cell, without what the colony uses and without the grounds of others' buildings."""
    buildings = (
        await buildings_around(ctx, await surface_at(ctx.body, ctx.book, cell), RADIUS, margin) if ctx.careful else []
    )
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
