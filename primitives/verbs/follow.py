import math
from typing import Annotated, ClassVar

from pydantic import Field

from node_bridge.bot.goals import Behind
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell
from primitives.base.dimensions import title
from primitives.base.outcome import Blocked
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, At, Elapsed
from primitives.contract.tool import Tool
from primitives.steps import pens
from primitives.steps.crossing import await_sight, portal_after
from primitives.steps.name_types import CreatureName
from primitives.steps.naming import creature_in_sight, player, player_named
from primitives.steps.portals import go_through
from primitives.steps.seeking import last_seen, search_for
from primitives.steps.walking import walk

_LONGEST = 600
_CLOSE, _SLACK = 3, 4.5
_ROUND_TICKS, _PATIENCE = 300, 200


class Follow(Tool, name="follow", group="moving"):
    """Stay close to a person or a creature for some game seconds. You follow a person through a Nether portal,
    and to where you last saw them.

    Done means that you are still close to them when the time is up.
    """

    summary = "Stay close to a person or creature."
    evidence = (Elapsed(Arg("seconds")), At(target=Arg("target"), within=_SLACK + 1))
    phrases = ("follow {target} [for {seconds} seconds]",)
    deadline: ClassVar[int] = 20 * _LONGEST + 2400
    walks: ClassVar[bool] = True
    depends_on = ("moving_creatures",)

    target: CreatureName
    seconds: Annotated[float, Field(gt=0, le=_LONGEST)] = 30

    async def perform(self, ctx: Context) -> None:
        person = (
            player(ctx.senses, ctx.body.name, self.target) if player_named(ctx.book, ctx.senses, self.target) else None
        )
        gone_ahead = person is not None and bool(await portal_after(ctx, person) or await last_seen(ctx, person))
        first = None if gone_ahead else creature_in_sight(ctx, self.target)[0]
        name = first.name if first else person
        what, due = name or f"the {first and first.label}", ctx.senses.tick + math.ceil(20 * self.seconds)

        def leader() -> Creature | None:
            """A player may have another id in another dimension."""
            if name:
                return next((creature for creature in ctx.senses.creatures if creature.name == name), None)
            return ctx.senses.creature(first.id) if first else None

        async def kept_up() -> Verdict:
            now = leader()
            kept = ctx.senses.tick >= due and now is not None and ctx.senses.distance(now.position) <= _SLACK + 1
            there = f" You are in {title(ctx.dimension)}." if ctx.dimension != ctx.before.dimension else ""
            return Verdict(kept, (f"Followed {what} for {self.seconds:g} s." if kept else "") + there)

        await ctx.begin(kept_up)
        looked_from: Cell | None = None
        while True:
            if (now := leader()) is None:
                if name and (portal := await portal_after(ctx, name)):
                    await go_through(ctx, portal, name)
                    await await_sight(ctx, name)
                elif not name or not await search_for(ctx, name):
                    raise Blocked("vanished", f"You lost sight of {what}.")
                continue
            goal = Behind(id=now.id, within=_CLOSE, outside_pens=bool(name) and ctx.sites.invited)
            cell = cell_of(now.position)
            if ctx.senses.distance(now.position) > _SLACK:
                await _leave_pen(ctx, now)
                await walk(ctx, goal, what, cell)
            elif name and looked_from != cell and (await _is_hidden(ctx, name)):
                # Behind a wall or a floor. That is worth a walk round, but no digging.
                looked_from = cell
                await _leave_pen(ctx, now)
                await ctx.body.travel(goal, _ROUND_TICKS, diggable={}, sprint=False)
            if ctx.senses.tick < due:
                await ctx.body.wait(min(4, due - ctx.senses.tick))
            elif (now := leader()) and ctx.senses.distance(now.position) <= _SLACK + 1:
                return
            elif now:  # On a ladder, under water or in a pen.
                if ctx.senses.tick > due + min(_PATIENCE, 20 * self.seconds):
                    raise Blocked(
                        "timed_out", f"The time is up, and you are not yet with {what}.", at=cell_of(now.position)
                    )
                await ctx.body.wait(4)


async def _is_hidden(ctx: Context, name: str) -> bool:
    person = await ctx.body.person(name)
    return bool(person and person.seen and person.seen.hidden)


async def _leave_pen(ctx: Context, leader: Creature) -> None:
    if not any("penned" in each.marks for each in ctx.senses.creatures):
        return
    pen = await pens.pen_at(ctx, ctx.senses.position)
    if pen and not pen.holds(leader.position) and pens.stock_of(ctx, pen):
        await pens.leave(ctx, pen)
