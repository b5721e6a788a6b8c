from primitives.base.words import at, listed
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Height, Level, Name, Tool, position
from primitives.knowledge.game_modes import BUILDING
from primitives.steps.naming import carried
from primitives.steps.placing import reserve, set_down


class Place(Tool):
    """Set down a block that you carry. Without a position, a free one is found. A bed's position is its foot."""

    modes = BUILDING

    item: Name
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, act: Action) -> None:
        cell = position(self.x, self.y, self.z)
        item = carried(act, self.item)
        layout = await reserve(act, item, cell)

        async def placed() -> Verdict:
            cells = [at(effect.at) for effect in act.effects if effect.kind == "placed" and effect.at]
            return Verdict(bool(cells), f"Placed {item} at {listed(cells)}." if cells else "")

        await act.begin(placed)
        await set_down(act, item, layout, anywhere=cell is None)
