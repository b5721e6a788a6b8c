import math
from typing import Annotated, ClassVar

from pydantic import Field

from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Elapsed
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE

_LONGEST = 600


class Wait(Tool, name="wait", group="moving"):
    """Stand still for some game seconds. Hunger, an attack, dusk or being spoken to ends the wait early.

    Done means that the time has passed.
    """

    summary = "Stand still. Hunger, harm, dusk or speech ends it early."
    evidence = Elapsed(Arg("seconds"))
    phrases = ("(wait|stay) [here] [for] {seconds} seconds",)
    deadline: ClassVar[int] = 20 * _LONGEST + 200
    modes = ANY_MODE

    seconds: Annotated[float, Field(gt=0, le=_LONGEST)]

    async def perform(self, ctx: Context) -> None:
        ticks = math.ceil(20 * self.seconds)

        async def waited() -> Verdict:
            kept = ctx.senses.tick - ctx.before.tick >= ticks
            return Verdict(kept, f"Waited {self.seconds:g} s." if kept else "")

        await ctx.begin(waited)
        await ctx.body.wait(ticks)
