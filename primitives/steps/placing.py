"""Setting a block down. The server refuses in silence, so every reason is looked for here, before and after."""

from node_bridge.goals import Reach
from node_bridge.senses import Cell
from primitives.action import Action
from primitives.outcome import Blocked, Effect, call, call_at
from primitives.steps.pockets import hold
from primitives.steps.spots import SEARCH_HEIGHT, SEARCH_RADIUS, Layout, Site
from primitives.steps.walking import walk
from primitives.words import at

# Somebody who is only walking through a cell has left it by then.
_PASSING_TICKS = 12
_TRIES = 5


async def survey(act: Action, item: str, centre: Cell) -> Site:
    block = act.book.items[item].places
    if block is None:
        raise Blocked("impossible", f"{item} is not a block, so it cannot be placed.", call("drop", item=item))
    return Site(act.book, block, await act.body.region(centre, SEARCH_RADIUS, SEARCH_HEIGHT), act.senses, act.rival)


async def reserve(act: Action, item: str, cell: Cell | None, avoid: tuple[Cell, ...] = ()) -> Layout:
    """Claims room for an item: at `cell`, or wherever there is some."""
    if cell is None:
        layout = (await survey(act, item, act.senses.cell)).free_spot(act.senses.cell, avoid)
        if layout is None:
            raise Blocked("no_space", f"There is no free, level ground for {item} here.", call("explore"))
    else:
        act.claim(cell)
        layout = await _fit(act, item, cell)
    for filled in layout.cells:
        act.claim(filled)
    return layout


async def _fit(act: Action, item: str, cell: Cell) -> Layout:
    due = act.senses.tick + _PASSING_TICKS
    while True:
        site = await survey(act, item, cell)
        fit = site.fit(cell)
        if isinstance(fit, Layout):
            return fit
        if fit.code == "unreachable":
            raise Blocked(fit.code, fit.message, call_at("go_to", cell), cell)
        if fit.code != "occupied" or site.region[cell].top > 0 or act.senses.tick >= due:
            break
        await act.body.wait(4)
    if free := site.free_spot(cell, (cell,)):
        offer = call_at("place", free.cells[0], item=item)
        raise Blocked(fit.code, f"{fit.message} {at(free.cells[0])} is free.", offer, cell)
    raise fit


async def set_down(act: Action, item: str, layout: Layout, *, anywhere: bool) -> Layout:
    """Places a reserved item. If it may go `anywhere`, a spot that turns out badly is swapped for another."""
    tried: tuple[Cell, ...] = ()
    while True:
        cell = layout.cells[0]
        try:
            await _try(act, item, layout)
            return layout
        except Blocked as blocked:
            tried += (cell,)
            movable = blocked.code == "occupied" or (anywhere and blocked.code in ("unreachable", "no_support"))
            if not movable or len(tried) >= _TRIES:
                raise
            act.note(blocked.message)
        for filled in layout.cells:
            act.give_up(filled)
        layout = await reserve(act, item, None if anywhere else cell, tried)


async def _try(act: Action, item: str, layout: Layout) -> None:
    cell = layout.cells[0]
    clear_of = (*layout.cells, *act.claims.rival_cells(act.body.name))
    await walk(act, Reach(cells=(cell,), clear_of=clear_of, within=4), at(cell), cell)
    await hold(act, item)
    site = await survey(act, item, cell)
    anchor = site.anchor(cell)
    if (obstacle := site.obstacle(layout)) or anchor is None:
        raise obstacle or Blocked("no_support", f"There is nothing at {at(cell)} to place against.", at=cell)

    held = act.senses.inventory[item]

    async def confirm() -> bool:
        region = await act.body.region(cell, 1, 1)
        shown = all(region[filled].name.replace("wall_", "") == site.block for filled in layout.cells)
        if shown and act.senses.inventory[item] < held:
            act.note(f"placed {item} at {at(cell)}")
            act.effects += [Effect(kind="placed", what=region[filled].name, at=filled) for filled in layout.cells]
            return True
        return False

    async def confirm_after_interrupt() -> None:
        await act.body.wait(2)
        await confirm()

    act.tidy_up.append(confirm_after_interrupt)
    # Sneaking keeps a click on a table or a bed from using it.
    await act.body.use_block(*anchor, yaw=layout.yaw, sneak=True)
    bystanders = await survey(act, item, cell)
    for _ in range(4):
        if placed := await confirm():
            break
        await act.body.wait(3, "slots")
    act.tidy_up.remove(confirm_after_interrupt)
    if not placed:
        raise (
            bystanders.obstacle(layout)
            or (await survey(act, item, cell)).obstacle(layout)
            or Blocked("unconfirmed", f"The server refused {item} at {at(cell)}, and nothing is in the way.", at=cell)
        )


async def place_anywhere(act: Action, item: str) -> Cell:
    return (await set_down(act, item, await reserve(act, item, None), anywhere=True)).cells[0]
