"""Where flint and steel may be struck: in a portal's frame, or on ground where nothing else would burn."""

from typing import NamedTuple

from node_bridge.types import NETHER, OVERWORLD, Cell
from primitives.base.geometry import DOWN, UP, beside, overlaps
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.fire import PORTAL_SIZE, portal_around
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.surroundings import SIGHT
from primitives.steps import spills
from primitives.steps.protect_builds import is_uninvited

_OBSIDIAN = 64


class Flame(NamedTuple):
    """The block whose top is struck, and the cells that then burn or become a portal, the one above it first."""

    floor: Cell
    cells: tuple[Cell, ...]


async def _frame_at(ctx: Context, cell: Cell) -> Flame | None:
    """The cell may be anywhere inside the frame, or in its sill. In the End a frame only holds a fire."""
    if ctx.dimension not in (OVERWORLD, NETHER):
        return None
    region = await ctx.body.region(cell, PORTAL_SIZE, PORTAL_SIZE + 1)
    low = cell
    while region[low].air:
        low = beside(low, DOWN)
    inside = portal_around(region, first := beside(low, UP))
    if inside and is_uninvited(ctx) and low not in ctx.sites.placed:
        raise Blocked("impossible", f"The frame at {at(low)} looks like somebody's, so you leave it.", at=low)
    for other in ctx.senses.creatures:
        if (other.name or other.marks) and any(overlaps(other.position, other.width, 1, each) for each in inside):
            message = f"The portal at {at(first)} would carry off {other.name or f'the {other.label}'}."
            raise Blocked("not_safe", message, call("wait", seconds=5), low)
    return Flame(low, (first, *(each for each in inside if each != first))) if inside else None


async def nearest_frame(ctx: Context) -> Flame | None:
    """An unlit portal."""
    found = {each.cell: None for each in await ctx.body.find(["obsidian"], SIGHT, each=_OBSIDIAN)}
    # The sill of a frame has its lintel straight above.
    for x, y, z in found:
        lintel = any((x, y + rise, z) in found for rise in range(4, PORTAL_SIZE + 2))
        if lintel and (x, y + 1, z) not in found and (flame := await _frame_at(ctx, (x, y, z))):
            return flame
    return None


async def flame_at(ctx: Context, cell: Cell) -> Flame:
    """Fire in that cell, or on top of the block there. It is refused unless it can harm nothing."""
    require(ctx.senses, BUILDING)
    region = await ctx.body.region(cell, 0, 1)
    if not region[cell].loaded:
        raise Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell), cell)
    if portal := await _frame_at(ctx, cell):
        if cell not in (portal.floor, portal.cells[0]):
            step = call_at("use", portal.floor, item="flint_and_steel")
            raise Blocked("no_support", f"A portal is lit on its sill, as at {at(portal.floor)}.", step, cell)
        return portal
    floor = beside(cell, DOWN) if region[cell].air else cell
    fire = beside(floor, UP)
    await spills.check_fire(ctx, fire)
    if not region[floor].full:
        raise Blocked(
            "no_support", f"Fire needs a whole block under it, and {at(floor)} has {region[floor].name}.", at=cell
        )
    if not region[fire].air:
        raise Blocked("occupied", f"There is {region[fire].name} at {at(fire)}, where the fire would be.", at=cell)
    return Flame(floor, (fire,))
