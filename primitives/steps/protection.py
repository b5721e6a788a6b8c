"""Ground that the server lets nobody but operators change or use. It says so to nobody, and has to be found out."""

from node_bridge.bot.goals import Near
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, beside
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.shared.sites import Preserve
from primitives.steps.pockets import hold
from recipes import dig_ticks

_USUAL_RADIUS = 16
# Further from the spawn than this, it is more likely a plugin's claim.
_WIDEST = 64
_CLAIM_RADIUS = 8
# Room to build, without a wall reaching back in.
_MARGIN = 14
_STURDY_TICKS = 4


async def refusal(ctx: Context, cell: Cell) -> Blocked | None:
    """After the server ignored something done to a block within reach: whether that is because it is protected."""
    region = await ctx.body.region(cell, 0, 2)
    column = (beside(cell, DOWN, depth) for depth in range(3))
    # A knock must not break it.
    sturdy = (c for c in column if region[c].top and (dig_ticks(ctx.book, region[c].name, None) or 0) >= _STURDY_TICKS)
    if (knocked := next(sturdy, None)) is None:
        return None
    await hold(ctx, None)
    knock = await ctx.body.probe_protection(knocked)
    if not knock.put_back:
        return None
    ctx.note(f"knocked on {at(knocked)}, and the server put it back at once")
    away = max(abs(cell[0] - knock.spawn[0]), abs(cell[2] - knock.spawn[2]))
    if away <= _WIDEST:
        preserve = Preserve(centre=knock.spawn, radius=max(away, _USUAL_RADIUS), of_spawn=True)
    else:
        preserve = Preserve(centre=cell, radius=_CLAIM_RADIUS, of_spawn=False)
    ctx.sites.keep_out_of(preserve)
    return _blocked(ctx, preserve, cell)


def standing_in(ctx: Context) -> Blocked | None:
    """Whether the resident stands on ground that is known to be protected."""
    preserve = ctx.sites.preserve_at(ctx.senses.cell)
    return _blocked(ctx, preserve, ctx.senses.cell) if preserve else None


def way_out(ctx: Context) -> Near | None:
    """Where to walk, for a resident who stands on such ground."""
    preserve = ctx.sites.preserve_at(ctx.senses.cell)
    return Near(cell=_outside(preserve, ctx.senses.cell), within=6, height=None) if preserve else None


def _outside(preserve: Preserve, cell: Cell) -> Cell:
    (x, y, z), (middle_x, _, middle_z), far = cell, preserve.centre, preserve.radius + _MARGIN
    if abs(x - middle_x) >= abs(z - middle_z):
        return middle_x + (far if x >= middle_x else -far), y, z
    return x, y, middle_z + (far if z >= middle_z else -far)


def _blocked(ctx: Context, preserve: Preserve, cell: Cell) -> Blocked:
    if not preserve.of_spawn:
        message = f"The server protects {at(cell)}, probably as somebody's claim: you cannot dig, build or use it."
    else:
        doubt = "" if preserve.radius == _USUAL_RADIUS else ", or a plugin's"
        message = (
            f"{at(cell)} is under the server's spawn protection{doubt}: only operators can dig, build or use blocks "
            f"within {preserve.radius} of {at(preserve.centre)}. Its owner can set spawn-protection=0."
        )
    x, _, z = _outside(preserve, ctx.senses.cell)
    return Blocked("protected", message, call("go_to", x=x, z=z), cell)
