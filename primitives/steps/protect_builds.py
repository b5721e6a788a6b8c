"""The rules for a guest in somebody's world: dig only what nature made, and nothing near a building unasked; use no
container, bed or field of others unless invited."""

import itertools
import math
from collections import Counter
from collections.abc import Mapping
from functools import cache

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import beside
from primitives.base.outcome import Blocked, Call
from primitives.base.words import at, counted
from primitives.contract.context import Context
from primitives.knowledge.blueprints.design import bounds
from primitives.knowledge.blueprints.ground import RADIUS, Ground, surface_at
from primitives.knowledge.crops import CROPS
from primitives.shared.house_rules import Leave
from primitives.shared.sites import Box, in_box
from recipes import Book, wild

_GROUNDS = 4
"""A building's grounds reach this far, as in js/bot/senses/buildings.js."""
_SURVEY_HEIGHT = 12
_NAMED = 3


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


def check_rules(ctx: Context, block: str, cell: Cell) -> None:
    """Whether the host has forbidden breaking it. What the guest set down itself, it may take away.

    To harvest is not to dig."""
    if cell not in ctx.sites.placed:
        undug = None if block in CROPS else ctx.rules.at(cell, ctx.dimension, "dig")
        ctx.rules.check(ctx.rules.about("blocks", [block]) or undug, cell)


async def check_natural(ctx: Context, block: str, cell: Cell) -> None:
    await check_all_natural(ctx, {cell: block})


async def check_all_natural(ctx: Context, blocks: Mapping[Cell, str]) -> None:
    """A refusal notes all of them that are built, so that the host can be asked once."""
    for cell, block in blocks.items():
        check_rules(ctx, block, cell)
    allowed, built = ctx.leave.cells if ctx.leave else {}, dict[Cell, str]()
    for cell, block in blocks.items():
        if allowed.get(cell) != block and not ctx.sites.has_made(cell) and await _placed(ctx, cell, or_near=False):
            built[cell] = block
            if not ctx.rules.asks:
                break
    if not built:
        return
    cell, block = next(iter(built.items()))
    what = f"the {block} at {at(cell)}"
    if len(built) > 1:
        low, high = bounds(list(built))
        cells = Counter(built.values())
        kinds = Counter({name: (n + 1) // 2 if name.endswith(("_door", "_bed")) else n for name, n in cells.items()})
        others = f" and {rest} more" if (rest := sum(n for _, n in kinds.most_common()[_NAMED:])) else ""
        what = f"{counted(dict(kinds.most_common(_NAMED)))}{others} from {at(low)} to {at(high)}"
    ctx.rules.wanted = Leave(ctx.call, f"alter {what}, which looks built", ctx.dimension, dict(blocks))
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
    """An uninvited guest changes nothing inside what others have built, and an invited one asks if it can."""
    if not (cells and ctx.careful) or ctx.leave or (ctx.sites.invited and not ctx.rules.asks):
        return
    theirs = await ctx.body.built(*bounds(cells), _wild(ctx.book), ctx.sites.spared(cells[0]))
    if inside := next((cell for cell in cells if any(in_box(box, cell) for box in theirs)), None):
        low, high = bounds(cells)
        what = f"work from {at(low)} to {at(high)}, which reaches into a building at {at(inside)}"
        ctx.rules.wanted = Leave(ctx.call, what, ctx.dimension)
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
