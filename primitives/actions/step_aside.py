from typing import ClassVar

from node_bridge.goals import Away
from node_bridge.senses import cell_of
from primitives.action import Action, Verdict
from primitives.steps.walking import walk
from primitives.tool import Tool
from primitives.words import at

_STEP = 1.5


class StepAside(Tool):
    """Move two blocks, to where you are in nobody's way."""

    walks: ClassVar[bool] = True

    async def perform(self, act: Action) -> None:
        start = act.senses.position
        others = (cell_of(c.position) for c in act.senses.creatures if act.senses.distance(c.position) < 8)

        async def moved() -> Verdict:
            kept = act.senses.distance(start) >= _STEP
            return Verdict(kept, f"Stepped aside to {at(act.senses.cell)}." if kept else "")

        await act.begin(moved)
        clear_of = (*others, *act.claims.rival_cells(act.body.name))
        await walk(act, Away(point=start, beyond=_STEP, clear_of=clear_of), "free ground", None)
