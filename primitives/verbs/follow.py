import math
from typing import Annotated, ClassVar

from pydantic import Field

from node_bridge.bot.goals import ToCreature
from node_bridge.bot.senses import cell_of
from primitives.base.outcome import Blocked
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, At, Elapsed
from primitives.contract.tool import Tool
from primitives.steps.name_types import CreatureName
from primitives.steps.naming import creature_in_sight
from primitives.steps.walking import walk

_LONGEST = 600
_CLOSE, _SLACK = 3, 4.5


class Follow(Tool, name="follow", group="moving"):
    """Stay close to a person or a creature for some game seconds.

    Done means that you are still close to them when the time is up.
    """

    summary = "Stay close to a person or creature."
    evidence = (Elapsed(Arg("seconds")), At(target=Arg("target"), within=_SLACK + 1))
    deadline: ClassVar[int] = 20 * _LONGEST + 2400
    walks: ClassVar[bool] = True
    depends_on = ("moving_creatures",)

    target: CreatureName
    seconds: Annotated[float, Field(gt=0, le=_LONGEST)] = 30

    async def perform(self, ctx: Context) -> None:
        leader = creature_in_sight(ctx, self.target)[0]
        what, due = leader.name or f"the {leader.label}", ctx.senses.tick + math.ceil(20 * self.seconds)

        async def kept_up() -> Verdict:
            now = ctx.senses.creature(leader.id)
            kept = ctx.senses.tick >= due and now is not None and ctx.senses.distance(now.position) <= _SLACK + 1
            return Verdict(kept, f"Followed {what} for {self.seconds:g} s." if kept else "")

        await ctx.begin(kept_up)
        while now := ctx.senses.creature(leader.id):
            if (distance := ctx.senses.distance(now.position)) > _SLACK:
                await walk(
                    ctx, ToCreature(id=leader.id, within=_CLOSE), what, cell_of(now.position), chasing=distance > 8
                )
            if ctx.senses.tick < due:
                await ctx.body.wait(min(4, due - ctx.senses.tick))
            elif ctx.senses.creature(leader.id):
                return
        raise Blocked("vanished", f"You lost sight of {what}.")
