"""Walking up to a table or a furnace and opening it."""

from node_bridge.bot.goals import Reach
from node_bridge.bot.senses import Window
from node_bridge.types import Cell
from primitives.base.geometry import UP
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.action import Action
from primitives.steps import protection
from primitives.steps.walking import walk

HANDY = 16
"""A station this near is used rather than another made."""


async def open_station(act: Action, kind: str, cell: Cell) -> Window:
    what = f"the {kind} at {at(cell)}"
    await walk(act, Reach(cells=(cell,), clear_of=tuple(act.claims.rival_cells(act.body.name)), within=4), what, cell)
    if (await act.body.block(cell)).name != kind:
        raise Blocked("vanished", f"The {kind} at {at(cell)} is gone.", at=cell)
    act.clicked = True
    window = await _use(act, cell)
    if window is None:
        if protected := await protection.refusal(act, cell):
            raise protected
        act.note(f"{what} did not open")
        window = await _use(act, cell)
    if window is None:
        raise Blocked("unconfirmed", f"The server did not open {what}, in two tries.", at=cell)
    act.note(f"opened {what}")
    return window


async def _use(act: Action, cell: Cell) -> Window | None:
    await act.body.use_block(cell, UP)
    due = act.senses.tick + 40
    while act.senses.window is None and act.senses.tick < due:
        await act.body.wait(4, "slots")
    return act.senses.window


def own_slots(act: Action, kind: str) -> Window:
    """The station's window, which the server closes if the block is broken."""
    if act.senses.window is None:
        raise Blocked("vanished", f"The {kind} closed while you were using it.")
    return act.senses.window


async def close(act: Action) -> None:
    await act.body.close_window()
    act.clicked = False
