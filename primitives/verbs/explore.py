import contextlib
import math
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from node_bridge.bot.goals import Near
from node_bridge.bot.senses import cell_of
from node_bridge.types import Point
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Blocked, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Moved
from primitives.contract.tool import Tool
from primitives.knowledge.danger import is_hostile_now, safe_distance
from primitives.knowledge.meals import next_meal
from primitives.knowledge.pledged_goods import for_a_meal
from primitives.shared.trail import ahead
from primitives.steps.boating import has_boat
from primitives.steps.journeying import journey
from primitives.steps.naming import animals_in_sight
from primitives.steps.swimming import afloat, swim_ashore
from primitives.steps.walking import walk

_DISTANCE, _ROUGHLY = 48, 8
_FARTHEST = 96
"""Water is crossed if its far shore is within this."""
_FARTHEST_BY_BOAT = 320
_RELIEF = 24
_IN_VIEW = 40
_HEARD = 32
_LEGS = 6
"""Of a way round, when there is only one direction to take."""


def _tidy(value: object) -> object:
    return "".join(filter(str.isalpha, value.lower())) if isinstance(value, str) else value


Direction = Annotated[
    Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"],
    BeforeValidator(_tidy),
]


class Explore(Tool, name="explore", group="moving"):
    """Walk about 40 blocks to see new ground: in a compass direction, or without one to where you have been least.

    You cross water whose far shore is within about 100 blocks (320 by boat), and else stay on land or go back.

    Done means that you are about 40 blocks further, on land.
    """

    summary = "Walk 40 blocks, by default to new ground."
    evidence = Moved(at_least=32, towards=Arg("direction"))
    walks: ClassVar[bool] = True
    phrases = ("[go] (explore|exploring|scout) [around|the area]", "(explore|go|scout) [to] [the] {direction}")
    depends_on = ("trail",)

    direction: Direction | None = None

    async def perform(self, ctx: Context) -> None:
        # Exploring is the way to a meal only for somebody who has been told so and has nothing better to do.
        if ctx.told_starving:
            senses = for_a_meal(ctx.board, ctx.book, ctx.body.name, ctx.body.senses)
            ctx.feeds = next_meal(ctx.book, senses, ctx.known_sites)[1].tool == self.tool_name
        start = ctx.senses.position
        ctx.trail.visit(start)
        headings: list[str] = [self.direction] if self.direction else await _best_headings(ctx)
        heading = headings[0]

        async def elsewhere() -> Verdict:
            (x, _, z), (dx, _, dz) = ctx.senses.position, ahead((0, 0, 0), heading, 1)
            gone, onward = math.hypot(x - start[0], z - start[2]), (x - start[0]) * dx + (z - start[2]) * dz
            kept = onward >= _DISTANCE - _ROUGHLY - 1 and not await afloat(ctx)
            message = f"Walked {gone:.0f} blocks {heading} to {at(ctx.senses.cell)}.{animals_in_sight(ctx.senses)}"
            return Verdict(kept, message if gone > 8 else "", gone > 8)

        await ctx.begin(elsewhere)
        for heading in headings:
            try:
                await _go(ctx, start, heading, detours=len(headings) == 1)
                return
            except Blocked as blocked:
                if blocked.code != "unreachable" or heading == headings[-1]:
                    raise
                ctx.note(blocked.message)
                ctx.trail.visit(ahead(start, heading, _DISTANCE))


async def _best_headings(ctx: Context) -> list[str]:
    """Three that lead to land, or else one across the water."""
    here = ctx.senses.position
    headings = ctx.trail.freshest(here, _DISTANCE)
    # Searching for a way past the edge of a save takes long, and finds none.
    ends = {heading: await ctx.body.block(cell_of(ahead(here, heading, _DISTANCE))) for heading in headings}
    headings = [heading for heading in headings if ends[heading].name != "barrier"] or headings
    headings = _clear_of_monsters(ctx, headings) or headings
    dry = [heading for heading in headings if not await _is_water(ctx, ahead(here, heading, _DISTANCE))]
    return dry[:3] or headings[:1]


def _clear_of_monsters(ctx: Context, headings: list[str]) -> list[str]:
    """One that was fled from is out of sight by now, and would else be walked up to again and again."""
    senses = ctx.senses
    for foe in senses.creatures:
        heard = senses.distance(foe.position) <= _HEARD and abs(foe.position[1] - senses.position[1]) <= _RELIEF / 2
        if foe.hostile and (foe.visible or foe.struck or heard) and is_hostile_now(foe, senses.time):
            ctx.trail.note_danger(foe.id, senses.tick, foe.position, safe_distance(foe))
    return [each for each in headings if not ctx.trail.leads_to_danger(senses.position, each, _DISTANCE, senses.tick)]


async def _is_water(ctx: Context, point: Point) -> bool:
    cell = cell_of(point)
    column = await ctx.body.region(cell, 0, _RELIEF)
    blocks = (column[beside(cell, UP, rise)] for rise in range(_RELIEF, -_RELIEF - 1, -1))
    return next((block.liquid_water or block.name == "lily_pad" for block in blocks if not block.air), False)


async def _go(ctx: Context, start: Point, heading: str, *, detours: bool) -> None:
    """It ends on land: beyond the water if it can, or else back at the nearest shore."""
    what = f"the land to the {heading}"
    boat = has_boat(ctx.senses)
    try:
        for distance in range(_DISTANCE, (_FARTHEST_BY_BOAT if boat else _FARTHEST) + 1, _ROUGHLY):
            cell = cell_of(point := ahead(start, heading, distance))
            if not (await ctx.body.block(cell)).loaded:
                in_view = Near(cell=cell, within=_IN_VIEW, height=_RELIEF)
                await (journey(ctx, in_view, what, cell) if boat else walk(ctx, in_view, what, None))
            if await _is_water(ctx, point):
                continue
            goal = Near(cell=cell, within=_ROUGHLY, height=None, outdoors=True)
            await (journey(ctx, goal, what, cell, legs=_LEGS) if detours or boat else walk(ctx, goal, what, None))
            return
        raise Blocked("unreachable", f"To the {heading} there is only open water.", call("explore"))
    except Blocked as blocked:
        if blocked.code == "unreachable":
            await _regain_land(ctx, start)
        raise


async def _regain_land(ctx: Context, start: Point) -> None:
    if await afloat(ctx):
        with contextlib.suppress(Blocked):
            await swim_ashore(ctx)
    if await afloat(ctx):
        shore = cell_of(start)
        await journey(ctx, Near(cell=shore, within=_ROUGHLY, height=None), "the shore that you left", shore)
