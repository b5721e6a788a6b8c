import math
from typing import Annotated, ClassVar

from pydantic import Field

from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE

_LONGEST = 600


class Wait(Tool):
    """Stand still for some game seconds. Hunger, an attack, dusk or being spoken to ends it early."""

    deadline: ClassVar[int] = 20 * _LONGEST + 200
    modes = ANY_MODE

    seconds: Annotated[float, Field(gt=0, le=_LONGEST)]

    async def perform(self, act: Action) -> None:
        ticks = math.ceil(20 * self.seconds)

        async def waited() -> Verdict:
            kept = act.senses.tick - act.before.tick >= ticks
            return Verdict(kept, f"Waited {self.seconds:g} s." if kept else "")

        await act.begin(waited)
        await act.body.wait(ticks)
