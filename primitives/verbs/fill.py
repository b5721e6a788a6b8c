import math
from collections.abc import Iterable, Mapping
from typing import ClassVar

from node_bridge.types import Cell
from primitives.base.geometry import DOWN, UP, beside
from primitives.base.outcome import Blocked, Call, call_at
from primitives.base.words import at, quoted
from primitives.contract.arguments import Height, Level
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Arg, Filled
from primitives.contract.tool import Tool
from primitives.knowledge.blueprints.design import AIR, LARGEST, Design, bounds, cells_in
from primitives.knowledge.blueprints.drawing import Drawing, drawing_of
from primitives.knowledge.blueprints.editions import for_version
from primitives.knowledge.blueprints.layers import legend_entry
from primitives.knowledge.blueprints.materials import LIQUIDS
from primitives.knowledge.blueprints.progress import BuildProgress
from primitives.knowledge.blueprints.ways_out import Maze
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.liquids import POURED
from primitives.knowledge.states.state import BlockState
from primitives.shared.sites import FIELD, Box, Site
from primitives.steps import chests
from primitives.steps.build_report import beyond_a_placer, check_properties, work_so_far
from primitives.steps.building import SHIFT, at_work
from primitives.steps.crew import crew_of
from primitives.steps.digging import can_mine, needs_tool
from primitives.steps.name_types import BlockStateName
from primitives.steps.naming import meant
from primitives.steps.protect_builds import check_all_natural, check_nobodys_building
from recipes import Book, choose

MOST_CELLS = SHIFT // 2
"""Each may have to be dug first."""
_SITE = "box to fill"
"""No blueprint's name has spaces."""


class Fill(Tool, name="fill", group="building"):
    """Fill the box between two corners with one block, or with "air" to clear it. The box has at most 4096 cells, and
    64 each way. A `hollow` box gets only its six faces, and is cleared inside.

    The block may have a state, as in `oak_log[axis=x]`. You dig from the top and build from below, fetch from chests
    nearby, and take your scaffold away. You leave chests, furnaces, beds and the colony's buildings and fields alone,
    and dig nothing that holds back water or lava. The same call goes on with it, or helps whoever is at it.

    Done means that the server shows that block in every cell.
    """

    summary = "Fill a box with a block or air."
    evidence = Filled(Arg("item"), XYZ, (Arg("to_x"), Arg("to_y"), Arg("to_z")), hollow=Arg("hollow"))
    phrases = (
        "fill [from] {x} {y} {z} [to] {to_x} {to_y} {to_z} with {item}",
        "(clear|dig out) [from] {x} {y} {z} [to] {to_x} {to_y} {to_z} {item=air}",
    )
    deadline: ClassVar[int] = 9600
    modes = BUILDING

    item: BlockStateName
    x: Level
    y: Height
    z: Level
    to_x: Level
    to_y: Height
    to_z: Level
    hollow: bool | None = None

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        return (self.item.partition("[")[0],)

    async def perform(self, ctx: Context) -> None:
        low, high = box = bounds([(self.x, self.y, self.z), (self.to_x, self.to_y, self.to_z)])
        sides = [end - start + 1 for start, end in zip(low, high, strict=True)]
        if max(sides) > LARGEST or math.prod(sides) > MOST_CELLS:
            size = " by ".join(map(str, sides))
            raise Blocked(
                "bad_arguments", f"That box is {size}. One has at most {MOST_CELLS} cells, and {LARGEST} each way."
            )
        state = self._state(ctx)
        await check_properties(ctx, [state], written=True)
        drawing, what = self._drawing(ctx, box, state), f"box from {at(low)} to {at(high)}"
        await _check(ctx, drawing)

        async def filled() -> Verdict:
            region = await drawing.look(ctx.body)
            left = BuildProgress(ctx.book, drawing, region, razes=True).left
            if left or any(block.site == drawing.origin for block in ctx.sites.scaffold.blocks):
                return work_so_far(ctx, what)
            now = "clear" if state == AIR else f"filled with {state}"
            said, feet = f"The {what} is {now}.{beyond_a_placer(drawing, region)}", ctx.senses.position
            if state == AIR and (rim := Maze(region, box, {}).rim(feet)):
                said += f" You stand in the pit, {rim[1] - ctx.senses.cell[1]} blocks below its rim."
                return Verdict(True, f"{said} The way out takes scaffold or digging.", next_step=call_at("go_to", rim))
            return Verdict(True, said)

        # It is a site only while somebody is at it: the call itself says all that is needed to go on.
        site = drawing.site(_SITE).model_copy(update={"low": low, "high": high, "inside": None})
        alike = (s for s in ctx.sites.sites if (s.blueprint, s.origin, s.design) == (_SITE, site.origin, site.design))
        if (known := next(alike, None)) is None:
            ctx.add_site(site)
        site = known or site
        try:
            async with at_work(ctx, site, drawing, ctx.call, razes=True) as builder:
                await builder.check()
                await ctx.begin(filled)
                await builder.run()
        finally:
            if not crew_of(site):
                ctx.sites.sites[:] = [each for each in ctx.sites.sites if each is not site]

    def _state(self, ctx: Context) -> BlockState:
        name, bracket, properties = self.item.partition("[")
        if name != AIR.name and name not in ctx.book.blocks:
            have = ctx.senses.inventory + chests.stock(ctx)
            match = meant(ctx.book, name, have.get)
            item = max(match.names, key=have.__getitem__)
            item = item if have[item] else choose(ctx.book, match, 1, have)
            if (block := POURED.get(item) or ctx.book.items[item].places) is None:
                raise Blocked("impossible", f"{item} is not a block.")
            name = block
        try:
            state = legend_entry(name + bracket + properties)
        except ValueError as wrong:
            raise Blocked("bad_arguments", f"A box cannot be filled with {quoted(self.item)}: {wrong}.") from None
        if len(state.cells((0, 0, 0))) > 1 or state.second_half:
            raise Blocked("impossible", f"{name} takes two cells, so it cannot fill a box. Place each by itself.")
        ctx.resolved(item=str(state))
        return state

    def _drawing(self, ctx: Context, box: Box, state: BlockState) -> Drawing:
        low, high = box
        origin = ((low[0] + high[0]) // 2, low[1], (low[2] + high[2]) // 2)

        def inner(cell: Cell) -> bool:
            return all(start < n < end for start, n, end in zip(low, cell, high, strict=True))

        blocks = {beside(cell, origin, -1): AIR if self.hollow and inner(cell) else state for cell in cells_in(box)}
        return Drawing(for_version(ctx.book, _SITE, Design(blocks)), origin, 0)


async def _check(ctx: Context, drawing: Drawing) -> None:
    """Refuses the whole box if some of it is not this resident's to remove."""
    progress = BuildProgress(ctx.book, drawing, await drawing.look(ctx.body), razes=True)
    if not progress.seen:
        raise Blocked("unreachable", f"{at(drawing.origin)} is too far away to see.", call_at("go_to", drawing.origin))
    flowing = any(block.name in LIQUIDS for block in progress.to_dig.values())
    for cell, block in progress.blocked.items():
        if block.name not in LIQUIDS:
            why = "cannot be broken" if ctx.book.blocks[block.name].hardness < 0 else "is not broken unasked"
            step = call_at("dig", cell) if ctx.book.blocks[block.name].hardness >= 0 else None
            raise Blocked("occupied", f"The {block.name} at {at(cell)} is in the box, and {why}.", step, cell)
        if not flowing or str(block.properties["level"]) == "0":
            raise Blocked(
                "not_safe", f"The {block.name} at {at(cell)} comes from outside the box. Wall it off first.", at=cell
            )
    for site in ctx.sites.sites:
        if part := _part_of(site, progress):
            raise Blocked("occupied", f"{at(part)} is part of the {site.blueprint}.", at=part)
    for name in dict.fromkeys(block.name for block in progress.to_dig.values()):
        harvested = name in LIQUIDS or ctx.senses.game_mode == "creative" or can_mine(ctx, name)
        if not harvested and ctx.book.blocks[name].tool == "pickaxe":
            raise needs_tool(ctx, name)
    await check_all_natural(ctx, {cell: b.name for cell, b in progress.to_dig.items() if b.name not in LIQUIDS})
    under = (beside(cell, DOWN) for cell in progress.missing)
    await check_nobodys_building(ctx, [*progress.missing, *progress.to_dig, *under])


def _part_of(site: Site, progress: BuildProgress) -> Cell | None:
    """A block of one of the colony's buildings that would be dug, or any cell of a field that would change."""
    if site.blueprint == FIELD:
        return next(
            (c for c in (*progress.to_dig, *progress.missing) if site.holds(c) or site.holds(beside(c, UP))), None
        )
    drawing = drawing_of(site) if site.begun and site.blueprint != _SITE else None
    return next((cell for cell in progress.to_dig if cell in drawing.piece_in), None) if drawing else None
