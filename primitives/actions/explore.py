import math
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from node_bridge.goals import Near
from node_bridge.senses import cell_of
from primitives.action import Action, Verdict
from primitives.naming import animals_in_sight
from primitives.outcome import Blocked
from primitives.steps.walking import walk
from primitives.tool import Tool
from primitives.trail import ahead
from primitives.words import at

_DISTANCE, _ROUGHLY = 48, 8


def _tidy(value: object) -> object:
    return "".join(filter(str.isalpha, value.lower())) if isinstance(value, str) else value


Direction = Annotated[
    Literal["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"],
    BeforeValidator(_tidy),
]


class Explore(Tool):
    """Walk about 40 blocks to see new ground: in a compass direction, or where you have been least."""

    walks: ClassVar[bool] = True

    direction: Direction | None = None

    async def perform(self, act: Action) -> None:
        start = act.senses.position
        act.trail.visit(start)
        headings: list[str] = [self.direction] if self.direction else act.trail.freshest(start, _DISTANCE)[:3]
        heading = headings[0]

        async def elsewhere() -> Verdict:
            x, _, z = act.senses.position
            goal, gone = ahead(start, heading, _DISTANCE), math.hypot(x - start[0], z - start[2])
            message = f"Walked {gone:.0f} blocks {heading} to {at(act.senses.cell)}.{animals_in_sight(act.senses)}"
            return Verdict(math.hypot(x - goal[0], z - goal[2]) <= _ROUGHLY + 1, message if gone > 8 else "", gone > 8)

        await act.begin(elsewhere)
        for heading in headings:
            cell = cell_of(ahead(start, heading, _DISTANCE))
            try:
                await walk(act, Near(cell=cell, within=_ROUGHLY, height=None), f"the land to the {heading}", None)
                return
            except Blocked as blocked:
                if blocked.code != "unreachable" or heading == headings[-1]:
                    raise
                act.note(blocked.message)
                act.trail.visit(cell)
