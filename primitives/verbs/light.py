from typing import Annotated

from pydantic import BeforeValidator, Field

from primitives.contract.arguments import no_bool
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Lit
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import BUILDING
from primitives.steps.lighting import HEIGHT, Lighting


class Light(Tool, name="light", group="building"):
    """Set torches so that no monster can spawn within `radius` blocks of you.

    The area is a square around where you stand, and reaches as far up and down, but 8 blocks at most. It takes in all
    that is open to you, also beyond doors and on roofs. Closed-off spaces, such as a cave under the ground, are left
    out. You use few torches, and make them if you carry coal and wood. None goes on a field or into a doorway.

    Done means that every place in the area on which a monster could spawn has some block light.
    """

    summary = "Make and set torches so no monster spawns near."
    evidence = Lit(Arg("radius"), HEIGHT)
    modes = BUILDING
    outlasts = ("dusk",)
    phrases = (
        "light [it|everything] up",
        "light [up] (the|this|my|our) (area|place|room|cave|base|house) [up]",
        "(place|put) [down|up] (some torches|torches) [around|everywhere]",
    )

    radius: Annotated[int, Field(ge=1, le=24), BeforeValidator(no_bool)] = 8

    async def perform(self, ctx: Context) -> None:
        lighting = Lighting(ctx, self.radius)
        await lighting.check()
        await ctx.begin(lighting.verdict)
        await lighting.run()
