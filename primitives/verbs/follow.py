import math
from typing import Annotated, ClassVar

from pydantic import Field

from node_bridge.bot.goals import ToCreature
from node_bridge.bot.senses import Creature, cell_of
from primitives.base.dimensions import title
from primitives.base.outcome import Blocked
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, At, Elapsed
from primitives.contract.tool import Tool
from primitives.steps.crossing import await_sight, portal_after
from primitives.steps.name_types import CreatureName
from primitives.steps.naming import creature_in_sight, player, player_named
from primitives.steps.portals import go_through
from primitives.steps.walking import walk

_LONGEST = 600
_CLOSE, _SLACK = 3, 4.5


class Follow(Tool, name="follow", group="moving"):
    """Stay close to a person or a creature for some game seconds. You follow a person through a Nether portal.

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
        gone_ahead = person is not None and await portal_after(ctx, person) is not None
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
        while True:
            if (now := leader()) is None:
                if not name or not (portal := await portal_after(ctx, name)):
                    raise Blocked("vanished", f"You lost sight of {what}.")
                await go_through(ctx, portal, name)
                await await_sight(ctx, name)
                continue
            if (distance := ctx.senses.distance(now.position)) > _SLACK:
                await walk(ctx, ToCreature(id=now.id, within=_CLOSE), what, cell_of(now.position), chasing=distance > 8)
            if ctx.senses.tick < due:
                await ctx.body.wait(min(4, due - ctx.senses.tick))
            elif leader():
                return
