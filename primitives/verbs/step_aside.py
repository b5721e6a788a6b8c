import contextlib
import itertools
from typing import ClassVar

from node_bridge.bot.goals import Away
from node_bridge.bot.senses import DAY, cell_of
from node_bridge.types import Cell
from primitives.base.daylight import DUSK
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Moved
from primitives.contract.tool import Tool
from primitives.knowledge.danger import menaces
from primitives.steps import making_way
from primitives.steps.walking import walk

_STEP = 1.5
_AROUND = tuple(itertools.product((-1, 0, 1), repeat=2))
_ROOM_TICKS = 60


class StepAside(Tool, name="step_aside", group="moving"):
    """Move about two blocks, to where you are in nobody's way.

    You keep out of cells that are occupied or claimed for somebody's work, and by day at arm's length from people.
    A companion also keeps out of doorways and tunnels near them, and from where they dig or build.

    Done means that you are at least 1.5 blocks from where you stood.
    """

    summary = "Move out of everybody's way."
    evidence = Moved(at_least=1)
    walks: ClassVar[bool] = True
    phrases = (
        "move [over|away|aside]",
        "step (aside|back)",
        "(back off|back up|go away)",
        "[get|move] out of (the|my) way",
        "you are in (the|my) way",
    )

    async def perform(self, ctx: Context) -> None:
        start = ctx.senses.position
        near = [each for each in ctx.senses.creatures if ctx.senses.distance(each.position) < 8]

        async def moved() -> Verdict:
            kept = ctx.senses.distance(start) >= _STEP
            return Verdict(kept, f"Stepped aside to {at(ctx.senses.cell)}." if kept else "")

        await ctx.begin(moved)
        clear_of = (*(cell_of(each.position) for each in near), *ctx.claims.rival_cells(ctx.body.name))
        people = [cell_of(each.position) for each in near if each.name]
        if ctx.sites.invited and (theirs := await _hosts_room(ctx, [each.name for each in near if each.name])):
            with contextlib.suppress(Blocked):
                room = Away(point=start, beyond=_STEP, clear_of=(*clear_of, *theirs))
                await walk(ctx, room, "room", None, digging="only_leaves", ticks=_ROOM_TICKS)
            people = []
        # Nothing can be handed to somebody in a row of others. The room for it may be out of doors, so not after dusk.
        if people and ctx.senses.time % DAY < DUSK and not menaces(ctx.senses):
            elbows = ((x + dx, y, z + dz) for x, y, z in people for dx, dz in _AROUND)
            with contextlib.suppress(Blocked):
                room = Away(point=start, beyond=_STEP, clear_of=(*clear_of, *elbows))
                await walk(ctx, room, "room", None, ticks=_ROOM_TICKS)
        await walk(ctx, Away(point=start, beyond=_STEP, clear_of=clear_of), "free ground", None)


async def _hosts_room(ctx: Context, names: list[str]) -> list[Cell]:
    people = [await ctx.body.person(name) for name in names]
    seen = [person.seen for person in people if person and person.seen]
    return [cell for each in seen for cell in await making_way.their_room(ctx.body, each)]
