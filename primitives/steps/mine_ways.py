"""The ways into and out of a resident's own mine. They follow its lit tunnel, since the shortest lead through caves."""

import contextlib
import itertools
import math
from collections.abc import Sequence

from node_bridge.bot.goals import Near
from node_bridge.bot.senses import DAY
from node_bridge.types import Cell
from primitives.base.cell_set import CellSet
from primitives.base.daylight import DUSK
from primitives.base.geometry import LEVEL, beside
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context
from primitives.shared.trail import JOINED, Trail
from primitives.steps.walking import walk

_SHALLOW, _DEEP = 4, 8
_LEG_TICKS, _LEG_BLOCKS = 600, 20
_IN_TUNNEL, _MOUTH_WITHIN = 3, 96
_TICKS_A_BLOCK = 5.5
"""At a walk, with stairs and corners."""
_LONGEST_WAY_TICKS = 4800
_FARTHEST = 300
_UNKNOWN_WAY = 2
"""Times the distance, for somebody who has forgotten the tunnel, as after a resume."""
_CHECK_EVERY = 4
_VEIN, _PROBES = 3, 12
_GALLERIES_APART = JOINED + 2
"""Or the way back would be taken to lead from one into the next."""


async def retrace_tunnel(ctx: Context) -> None:
    """Back towards the surface, as far as the tunnel is open."""
    with contextlib.suppress(Blocked):
        for stop in ctx.trail.way_back(ctx.senses.cell):
            if ctx.senses.cover < _SHALLOW:
                return
            await _walk_to(ctx, stop, "the way out of the tunnel")


async def leave_mine_for(ctx: Context, where: Cell) -> None:
    """Before a walk to a place that is nearer the height of the tunnel's mouth than of the resident."""
    here = ctx.senses.cell
    stops = ctx.trail.way_back(here) if ctx.senses.cover >= _DEEP else []
    if stops and abs(where[1] - stops[-1][1]) < where[1] - here[1]:
        await retrace_tunnel(ctx)


def way_in(trail: Trail, here: Cell, face: Cell) -> list[Cell] | None:
    """The stops on the way to `face`: from the tunnel's mouth, unless the resident is in that tunnel already.

    Empty if no stop is left. None if the mouth is far off, or the tunnel is not the resident's own, as when it was
    only told of it.
    """
    if not (stops := trail.way_back(face)):
        return None
    inside = here[1] < stops[-1][1] - _SHALLOW and any(math.dist(step, here) <= _IN_TUNNEL for step in trail.tunnel)
    nearest = min(range(len(stops)), key=lambda n: math.dist(stops[n], here))
    if inside and min(math.dist(cell, here) for cell in (face, stops[nearest])) <= _LEG_BLOCKS:
        return stops[:nearest][::-1]
    return stops[::-1] if math.dist(stops[-1], here) <= _MOUTH_WITHIN else None


async def follow_tunnel(ctx: Context, stops: Sequence[Cell]) -> None:
    """As far as it is open."""
    with contextlib.suppress(Blocked):
        for stop in stops:
            await _walk_to(ctx, stop, "the way into the tunnel")


async def _walk_to(ctx: Context, stop: Cell, what: str) -> None:
    ctx.extra_ticks += _LEG_TICKS
    await walk(ctx, Near(cell=stop, within=1.5, height=1.5), what, stop)


def fork(trail: Trail, depth: int, dug: CellSet) -> tuple[Cell, Cell] | None:
    """The oldest step at that depth from which a new gallery would lead through fresh rock, and its direction.

    It may cross what others have `dug`, but does not run beside it, where the veins have been taken.
    """
    level = [step for step in trail.tunnel if abs(step[1] - depth) <= 2]
    across = list(itertools.product(range(-_VEIN, _VEIN + 1), range(-1, _VEIN)))

    def fresh(step: Cell, way: Cell) -> bool:
        ahead = (beside(step, way, n * _GALLERIES_APART) for n in (1, 2, 4))
        if not all(math.dist(cell, own) > JOINED for cell in ahead for own in level):
            return False
        course = (beside(step, way, n * _GALLERIES_APART) for n in range(1, _PROBES + 1))
        worked = (any(beside(cell, (way[2] * n, up, way[0] * n)) in dug for n, up in across) for cell in course)
        return sum(worked) < 2

    starts = (step for step in level[::3] if step[1] <= depth)
    return next((start for start in itertools.product(starts, LEVEL) if fresh(*start)), None)


def check_daylight(ctx: Context) -> None:
    """Stops a miner who must leave now to be home by dusk. It does so once a day, and so can be overruled.

    A guest or a companion has no home to be at, and an order to finish.
    """
    day, hour = divmod(ctx.senses.time, DAY)
    due = 0 < DUSK - hour < _LONGEST_WAY_TICKS and ctx.trail.called_home_on != day
    visiting = ctx.careful or ctx.sites.invited
    if not due or visiting or ctx.senses.cover < _DEEP or len(ctx.trail.tunnel) % _CHECK_EVERY:
        return
    way = [ctx.senses.cell, *ctx.trail.way_back(ctx.senses.cell)]
    home = next((site for site in ctx.known_sites.near(way[-1], _FARTHEST) if site.encloses and site.shell_done), None)
    if home is None:
        return
    blocks = _length([*way, home.inside or home.low]) * (1 if way[1:] else _UNKNOWN_WAY)
    if (ticks := _TICKS_A_BLOCK * blocks) >= DUSK - hour:
        ctx.trail.called_home_on = day
        message = f"The sun sets in {(DUSK - hour) // 20} s, and the {home.blueprint} is {ticks // 20:.0f} s away."
        raise Blocked("dusk", message, call("go_to", target=home.blueprint))


def _length(way: Sequence[Cell]) -> float:
    return sum(itertools.starmap(math.dist, itertools.pairwise(way)))
