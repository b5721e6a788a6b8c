"""Breaking one block that is within reach."""

from node_bridge.senses import Cell
from primitives.action import Action
from primitives.outcome import Blocked, Effect, call
from primitives.steps import protection
from primitives.steps.pockets import hold
from primitives.words import at
from recipes import best_tool, can_harvest, dig_ticks, tool_needed

_TRIES = 2


def can_mine(act: Action, block: str) -> bool:
    return can_harvest(act.book, block, best_tool(act.book, block, act.senses.inventory))


def needs_tool(act: Action, block: str) -> Blocked:
    tool = tool_needed(act.book, block)
    return Blocked("needs_tool", f"{block} drops nothing without a {tool} or better.", call("craft", item=tool))


async def break_block(act: Action, cell: Cell, tool: str | None = None) -> None:
    """With the best tool carried, unless given one."""
    block = await act.body.block(cell)
    if block.air:
        raise Blocked("taken", f"The block at {at(cell)} is already gone.", at=cell)
    tool = tool or best_tool(act.book, block.name, act.senses.inventory)
    ticks = dig_ticks(act.book, block.name, tool)
    if ticks is None:
        raise Blocked("impossible", f"{block.name} cannot be broken.", at=cell)
    for _ in range(_TRIES):
        await hold(act, tool)
        if broke := await act.body.dig(cell, ticks):
            break
        if (await act.body.block(cell)).name != block.name:
            raise Blocked("taken", f"Somebody else broke the {block.name} at {at(cell)} first.", at=cell)
        if protected := await protection.refusal(act, cell):
            raise protected
        act.note(f"dug at {at(cell)}, and the server did not answer")
    else:
        message = f"The server did not let you break the {block.name} at {at(cell)}, in {_TRIES} tries."
        raise Blocked("unconfirmed", message, at=cell)
    act.sites.found_open(cell)
    act.sites.dug.add(cell)
    act.note(f"broke {broke} at {at(cell)} with {tool or 'bare hands'}")
    act.effects.append(Effect(kind="broke", what=broke, at=cell))
