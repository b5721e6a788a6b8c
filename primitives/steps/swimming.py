"""Getting out of deep water. The body keeps its own head up."""

from node_bridge.bot.goals import Shore
from primitives.base.geometry import DOWN, beside
from primitives.contract.action import Action
from primitives.steps.walking import walk

_RISING_TICKS = 10


async def afloat(act: Action) -> bool:
    """Whether the resident is swimming, or would be if it had not sunk."""
    cell = act.senses.cell
    column = await act.body.region(cell, 0, 1)
    return act.senses.stuck_in == "water" or column[beside(cell, DOWN)].name == "water"


async def surface(act: Action) -> None:
    """Waits for as long as the body is under water and rising."""
    while act.senses.stuck_in == "water":
        depth = act.senses.position[1]
        await act.body.wait(_RISING_TICKS)
        if act.senses.position[1] < depth + 0.1:
            return


async def swim_ashore(act: Action) -> None:
    await walk(act, Shore(), "the shore", None)
