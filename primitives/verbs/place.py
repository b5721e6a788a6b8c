from collections.abc import Iterator
from typing import Annotated, Literal

from node_bridge.types import Cell
from primitives.base.outcome import Blocked
from primitives.base.words import at, listed
from primitives.contract.arguments import Height, Level, Meaning, Name, position
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Arg, Oriented, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.liquids import POURED
from primitives.knowledge.states.orders import meanings, on_a_wall, written
from primitives.knowledge.states.state import BlockState
from primitives.steps.buckets import place_liquid
from primitives.steps.name_types import MeansItemInState
from primitives.steps.naming import carried
from primitives.steps.placing import block_of, reserve, set_down
from primitives.steps.placing_states import reserve_state, set_down_state


class Place(Tool, name="place", group="building"):
    """Set down a block that you carry.

    Without a position, a free one is found. A bed's position is its foot, and its head goes where there is room.
    Water and lava are poured from their buckets, unless they would wash away, flood or burn something.

    `facing` is the block's own, as the game names it. Stairs rise towards it, a bed has its head there, and a door or
    a gate is walked through that way from where it was placed. A chest or a furnace has its front there. A torch, a
    ladder, a sign or a button points that way from the wall behind it, and a log lies along it. Other properties go
    after the item, as in "oak_slab[type=top]" or "oak_door[hinge=right,open=true]". If no neighbour has a face on
    which a click gives that state, you set a spare block beside it for a moment.

    Done means that the server shows the block in that state, and that the item has left your inventory.
    """

    summary = "Set down a block, by default on a free spot; a bed by its foot. Takes oak_slab[type=top]."
    evidence = (Reports("placed", at=XYZ), Oriented(Arg("facing"), Arg("item")))
    modes = BUILDING
    outlasts = ("dusk",)
    phrases = (
        "(place|place down|put down|set down|set up) {item}",
        "(put|place|set) {item} down",
        "(place|put) {item} at {x} {y} {z}",
        "put {item} here",
        "plant [a|the] (tree|sapling) {item=sapling}",
    )

    item: Annotated[Name, MeansItemInState(carried=True)]
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None
    facing: Literal["north", "east", "south", "west", "up", "down"] | None = None

    def names(self) -> Iterator[tuple[Meaning, str]]:
        return ((meaning, text.partition("[")[0]) for meaning, text in super().names())

    async def perform(self, ctx: Context) -> None:
        cell = position(self.x, self.y, self.z)
        name, bracket, properties = self.item.partition("[")
        if name in POURED:
            if self.facing or bracket:
                raise Blocked("bad_arguments", "What is poured has no facing, and no other state to choose.")
            await place_liquid(ctx, name, cell)
            return
        item = carried(ctx, name)
        asked = written(block_of(ctx, item) + bracket + properties) if self.facing or bracket else None
        if asked and (self.facing or asked.properties):
            await self._place_as(ctx, item, asked, cell)
            return
        layout = await reserve(ctx, item, cell)

        async def placed() -> Verdict:
            cells = [at(effect.at) for effect in ctx.effects if effect.kind == "placed" and effect.at]
            return Verdict(bool(cells), f"Placed {item} at {listed(cells)}." if cells else "")

        await ctx.begin(placed)
        await set_down(ctx, item, layout, anywhere=cell is None)

    async def _place_as(self, ctx: Context, item: str, asked: BlockState, where: Cell | None) -> None:
        options = await ctx.body.block_options([asked.name, on_a_wall(asked.name)])
        state, cell = await reserve_state(ctx, item, meanings(asked, self.facing, options), where)

        async def placed() -> Verdict:
            if not any(effect.kind == "placed" and effect.at == cell for effect in ctx.effects):
                return Verdict(False, "")
            block = await ctx.body.block(cell)
            there = state if state.matches(block) else BlockState.shown_by(block).chosen
            return Verdict(there is state, f"Placed {there} at {listed(map(at, state.cells(cell)))}.", not block.air)

        await ctx.begin(placed)
        await set_down_state(ctx, state, cell)
