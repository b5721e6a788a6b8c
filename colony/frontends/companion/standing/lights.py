"""Keeping an area lit, so that no monster spawns in it."""

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.standing.keeper import Keeper, Report, Step
from colony.resident.standing_orders import StandingOrder
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Call, Outcome, call
from primitives.steps.lighting import HEIGHT

RADIUS = 8
_AT_CENTRE = 3


class Lights(Keeper):
    def __init__(self, duty: Duty, order: StandingOrder) -> None:
        super().__init__(duty, order)
        self._lit_as_of: int | None = None
        """Until the server changes a block, there is no need to look again."""
        self._lacking = self._searched = False

    async def next_step(self) -> Step:
        senses, cell = self.duty.senses, self.order.cell
        if not (cell and self.in_view()):
            return self.visit()
        if self._lit_as_of == senses.updates:
            return None
        if not (await self.duty.resident.body.darkness(beside(cell, UP), RADIUS, HEIGHT, None)).dark:
            self._lit_as_of = senses.updates
            return None
        if self._lacking:
            return call("take", item="torch")
        # `light` works around where the companion stands.
        off_centre = max(abs(here - there) for here, there in zip(senses.cell, cell, strict=True))
        return self.way_there(_AT_CENTRE) or call("light", radius=RADIUS + off_centre)

    def came_of(self, made: Call, outcome: Outcome) -> Report | None:
        if outcome.status == "interrupted":
            return None
        if made.tool == "take":
            self._lacking, self._searched = False, not self.duty.senses.inventory["torch"]
            return None
        if made.tool == "light" and outcome.status == "done":
            self._lit_as_of, self._searched = self.duty.senses.updates, False
        if outcome.code == "missing_items":
            self._lacking = not self._searched
            ask = "I lack torches. Give me some, or coal and wood."
            return None if self._lacking else self.trouble(ask, outcome.code)
        return super().came_of(made, outcome)
