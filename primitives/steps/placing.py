"""Setting a block down. The server refuses in silence, so every reason is looked for here, before and after."""

import itertools
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.goals import Reach
from node_bridge.types import Cell
from primitives.base.geometry import DOWN, LEVEL, PLAYER_HEIGHT, PLAYER_WIDTH, UP, beside, middle, overlaps
from primitives.base.outcome import Blocked, Effect, call, call_at
from primitives.base.words import at
from primitives.contract.context import Context
from primitives.knowledge.blueprints.drawing import drawing_of
from primitives.knowledge.blueprints.materials import is_growth, items_for
from primitives.knowledge.blueprints.progress import inspect
from primitives.knowledge.crops import CROPS
from primitives.knowledge.game_modes import BUILDING, require
from primitives.knowledge.states.stages import item_for, stages
from primitives.knowledge.states.state import BlockState
from primitives.shared.sites import FIELD, in_box
from primitives.steps import protection
from primitives.steps.confirming import as_placed, confirm_click, send
from primitives.steps.digging import break_block
from primitives.steps.pockets import hold
from primitives.steps.protect_builds import buildings_around
from primitives.steps.scaffold_removal import come_down
from primitives.steps.spots import SEARCH_HEIGHT, SEARCH_RADIUS, Placement, Spots, layout_of
from primitives.steps.walking import walk
from recipes import falls, ground
from recipes.materials import FURNACES

_TALLEST_SHADE = 40
# Somebody who is only walking through a cell has left it by then.
_PASSING_TICKS = 12
_BRUSHING = 2.5
_TRIES = 5
# From this near a building, furniture goes into it.
_AT_HOME = 3


class TooDark(Blocked):
    """For a crop, which needs a light level of 8."""


def block_of(ctx: Context, item: str) -> str:
    block = ctx.book.items[item].places
    if block is None:
        raise Blocked("impossible", f"{item} is not a block, so it cannot be placed. Keep it for now.")
    return block


def surveyed(ctx: Context, item: str, region: Region) -> Spots:
    return Spots(ctx.book, block_of(ctx, item), region, ctx.senses, ctx.rival)


async def survey(ctx: Context, item: str, centre: Cell, radius: int = SEARCH_RADIUS) -> Spots:
    return surveyed(ctx, item, await ctx.body.region(centre, radius, min(radius, SEARCH_HEIGHT)))


def reserved(ctx: Context, item: str, within: int = 2 * SEARCH_RADIUS) -> set[Cell]:
    """Buildings and fields, built or only planned. A torch is in nobody's way where nothing else is to go."""
    cells: set[Cell] = set()
    for site in ctx.sites.near(ctx.senses.position, within):
        if drawing := drawing_of(site):
            pieces = {cell for piece in (*drawing.pieces, *drawing.places) for cell in piece.cells}
            cells |= pieces if item == "torch" else drawing.cells.keys()
        elif site.blueprint == FIELD:
            xs, ys, zs = (range(low, high + 1) for low, high in zip(site.low, site.high, strict=True))
            cells.update(itertools.product(xs, ys, zs))
    return cells


async def _own_place(ctx: Context, item: str, avoid: tuple[Cell, ...]) -> Placement | None:
    """A free place that the blueprint of a building here has for the item."""
    for site in ctx.known_sites.near(ctx.senses.position, _AT_HOME):
        drawing = drawing_of(site)
        places = [p for p in drawing.places if item in items_for(ctx.book, p.material)] if drawing else []
        if drawing and places:
            around = surveyed(ctx, item, await drawing.look(ctx.body))
            layouts = (layout_of(place) for place in places if place.cell not in avoid)
            if layout := next(filter(around.suits, layouts), None):
                return layout
    return None


async def reserve(ctx: Context, item: str, cell: Cell | None, avoid: tuple[Cell, ...] = ()) -> Placement:
    """Claims room for an item: at `cell`, or wherever there is some."""
    require(ctx.senses, BUILDING)
    if cell is None:
        layout = await _own_place(ctx, item, avoid) or await _free_spot(ctx, item, avoid)
    else:
        ctx.claim(cell)
        layout = await _fit(ctx, item, cell)
    for filled in layout.cells:
        ctx.claim(filled)
    return layout


async def _free_spot(ctx: Context, item: str, avoid: tuple[Cell, ...]) -> Placement:
    await come_down(ctx)  # What stands on a scaffold would keep it from being taken away.
    around = await survey(ctx, item, here := ctx.senses.cell)
    kept = {*avoid, *reserved(ctx, item)}
    # A furnace that is left in a tunnel would block the way home.
    if around.block in FURNACES and _buried(ctx) and (layout := await _make_room(ctx, around, kept, in_wall=True)):
        return layout
    if layout := around.free_spot(here, kept):
        return layout
    if around.block in CROPS:
        raise Blocked("no_space", f"{item} is sown on farmland, and none here is free.", call("farm", crop=item))
    if layout := await _make_room(ctx, around, kept):
        return layout
    raise Blocked("no_space", f"There is no free, level ground for {item} here.", call("explore"))


def _buried(ctx: Context) -> bool:
    return ctx.senses.cover > 0 and ctx.senses.cell in ctx.sites.dug


async def _make_room(ctx: Context, around: Spots, kept: set[Cell], *, in_wall: bool = False) -> Placement | None:
    """For furniture: in deep snow, in a thicket, in shallow water or in a burrow's wall."""
    if not ctx.book.blocks[around.block].solid:
        return None
    grounds = await buildings_around(ctx, ctx.senses.cell, SEARCH_RADIUS)

    buried, here = _buried(ctx), ctx.senses.cell
    if buried:
        kept = kept | {here}

    def removable(cell: Cell) -> bool:
        spared = ctx.sites.is_taken(cell) or ctx.rival(cell) or any(in_box(box, cell) for box in grounds)
        return not spared and (is_growth(ctx.book, around.region[cell]) or (buried and _niche(ctx, around, cell)))

    if (room := around.room_to_make(here, kept, removable, in_wall=in_wall)) is None:
        return None
    for cell in room[1]:
        await walk(ctx, Reach(cells=(cell,)), at(cell), cell)
        if not (await ctx.body.block(cell)).air:
            await break_block(ctx, cell)
    return room[0]


def _niche(ctx: Context, around: Spots, cell: Cell) -> bool:
    """Whether digging out a cell of the wall lets nothing in."""
    region, here = around.region, ctx.senses.cell
    sides = (beside(cell, side) for side in (*LEVEL, UP, DOWN))
    sealed = all(region[side].full or side[::2] == here[::2] for side in sides)
    firm = region[cell].name in ground(ctx.book) and not falls(region[beside(cell, UP)].name)
    return sealed and firm and cell[1] >= here[1]


async def _fit(ctx: Context, item: str, cell: Cell) -> Placement:
    due = ctx.senses.tick + _PASSING_TICKS
    while True:
        site = await survey(ctx, item, cell)
        fit = site.fit(cell)
        if isinstance(fit, Placement):
            return fit
        if fit.code == "unreachable":
            raise Blocked(fit.code, fit.message, call_at("go_to", cell), cell)
        if fit.code != "occupied" or site.region[cell].top > 0 or ctx.senses.tick >= due:
            break
        await ctx.body.wait(4)
    if free := site.free_spot(cell, {cell, *reserved(ctx, item)}):
        offer = call_at("place", free.cells[0], item=item)
        raise Blocked(fit.code, f"{fit.message} {at(free.cells[0])} is free.", offer, cell)
    raise fit


async def set_down(ctx: Context, item: str, layout: Placement, *, anywhere: bool) -> Placement:
    """Places a reserved item. If it may go `anywhere`, a spot that turns out badly is swapped for another."""
    tried: tuple[Cell, ...] = ()
    while True:
        cell = layout.cells[0]
        try:
            await take_a_stand(ctx, layout)
            await put(ctx, item, layout)
            await tell_sites(ctx, layout)
            return layout
        except Blocked as blocked:
            tried += (cell,)
            movable = blocked.code == "occupied" or (anywhere and blocked.code in ("unreachable", "no_support"))
            if not movable or len(tried) >= _TRIES:
                raise
            ctx.note(blocked.message)
        for filled in layout.cells:
            ctx.give_up(filled)
        layout = await reserve(ctx, item, None if anywhere else cell, tried)


async def take_a_stand(ctx: Context, layout: Placement) -> None:
    """Within reach, and in no cell that a teammate is about to fill, even one that was claimed on the way."""
    cell = layout.cells[0]
    for _ in range(_TRIES):
        clear_of = (*layout.cells, *ctx.claims.rival_cells(ctx.body.name))
        await walk(ctx, Reach(cells=(cell,), clear_of=clear_of, within=4), at(cell), cell)
        if ctx.senses.cell in clear_of or not ctx.rival(ctx.senses.cell):
            return


async def tell_sites(ctx: Context, layout: Placement) -> None:
    ctx.sites.placed.update(layout.cells)
    for site in ctx.sites.near(layout.cells[0], 1):
        if drawing := drawing_of(site):
            await inspect(ctx.body, ctx.book, site, drawing)


async def put(ctx: Context, item: str, layout: Placement, *, last_try: bool = False) -> None:
    """Places an item from where the resident stands."""
    cell = layout.cells[0]
    await hold(ctx, item)
    bystanders = site = await survey(ctx, item, cell, 2)
    click = site.click(layout)
    if (obstacle := site.obstacle(layout)) or click is None:
        raise obstacle or Blocked("no_support", f"There is nothing at {at(cell)} to place against.", at=cell)
    wanted = stages(ctx.book, layout.state)[0].state if layout.state else None

    async def set_it() -> None:
        nonlocal bystanders
        await send(ctx, click)
        bystanders = await survey(ctx, item, cell, 2)

    async def record() -> bool:
        region = await ctx.body.region(cell, 1, 1)
        names = {filled: as_placed(region[filled].name, item) for filled in layout.cells}
        if any(item_for(ctx.book, name) != item for name in names.values()):
            return False
        if wanted and wanted.properties and not wanted.matches(region[cell]):
            return False
        ctx.note(f"placed {wanted or item} at {at(cell)}")
        ctx.effects += [
            Effect(kind="placed", what=name, at=filled, count=None if filled == cell else 0)
            for filled, name in names.items()
        ]
        if ctx.careful:
            # A guest tells its own from others' by this alone, also within a site or after an interrupt.
            ctx.sites.placed.update(layout.cells)
        return True

    answer = await confirm_click(ctx, item, set_it, record)
    if answer == "shown":
        return None
    if answer == "taken":
        there = BlockState.shown_by(await ctx.body.block(cell)).chosen
        message = f"The server took your {item}, but does not show it as aimed at {at(cell)}: there is {there}."
        raise Blocked("unconfirmed", message, at=cell)
    if obstacle := bystanders.obstacle(layout) or (await survey(ctx, item, cell, 2)).obstacle(layout):
        raise obstacle
    # A walk that needs no step ends at once, while the placer may still be sliding from the one before.
    inside = any(overlaps(ctx.senses.position, PLAYER_WIDTH, PLAYER_HEIGHT, each) for each in layout.cells)
    if inside and not last_try and ctx.book.blocks[site.block].solid:
        ctx.note(f"slid into {at(cell)}, where the {item} is to go")
        await take_a_stand(ctx, layout)
        return await put(ctx, item, layout, last_try=True)
    # Others' positions come a few ticks late, so one who brushed past the cell may never have been seen in it.
    if not last_try and any(math.dist(c.position, middle(cell)) < _BRUSHING for c in bystanders.senses.creatures):
        ctx.note(f"the server refused {item} at {at(cell)}, with somebody close by")
        return await put(ctx, item, layout, last_try=True)
    if refusal := await protection.refusal(ctx, click.against):
        raise refusal
    if last_try and site.block in CROPS and await _is_shaded(ctx, cell):
        message = f"The server refused {item} at {at(cell)}, which is in shade. A crop needs the sky or a torch."
        raise TooDark("no_support", message, call("place", item="torch"), at=cell)
    if last_try:
        raise Blocked("unconfirmed", f"The server refused {item} at {at(cell)}, for no visible reason.", at=cell)
    # A creature that has just died is no longer sensed, but its body is in the way until it fades.
    await ctx.body.wait(_PASSING_TICKS)
    return await put(ctx, item, layout, last_try=True)


async def _is_shaded(ctx: Context, cell: Cell) -> bool:
    """A bot has no light data, so only the server can tell whether the shade is too deep."""
    region = await ctx.body.region(cell, 0, _TALLEST_SHADE)
    return any(region[beside(cell, UP, rise)].top for rise in range(1, _TALLEST_SHADE))


async def place_anywhere(ctx: Context, item: str) -> Cell:
    return (await set_down(ctx, item, await reserve(ctx, item, None), anywhere=True)).cells[0]
