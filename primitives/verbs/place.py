from primitives.base.words import at, listed
from primitives.contract.arguments import Height, Level, position
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import BUILDING
from primitives.knowledge.liquids import POURED
from primitives.steps.buckets import place_liquid
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import carried
from primitives.steps.placing import reserve, set_down


class Place(Tool, name="place", group="building"):
    """Set down a block that you carry.

    Without a position, a free one is found. A bed's position is its foot, and its head goes where there is room.
    Water and lava are poured from their buckets, unless they would wash away, flood or burn something.

    Done means that the server shows the block, and that the item has left your inventory.
    """

    summary = "Set down a block you carry, by default on a free spot. A bed's position is its foot."
    evidence = Reports("placed", at=XYZ)
    modes = BUILDING
    outlasts = ("dusk",)
    phrases = ("place {item}",)

    item: CarriedItemName
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        cell = position(self.x, self.y, self.z)
        if self.item in POURED:
            await place_liquid(ctx, self.item, cell)
            return
        item = carried(ctx, self.item)
        layout = await reserve(ctx, item, cell)

        async def placed() -> Verdict:
            cells = [at(effect.at) for effect in ctx.effects if effect.kind == "placed" and effect.at]
            return Verdict(bool(cells), f"Placed {item} at {listed(cells)}." if cells else "")

        await ctx.begin(placed)
        await set_down(ctx, item, layout, anywhere=cell is None)
