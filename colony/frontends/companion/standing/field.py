"""Keeping a field: harvesting what is ripe, sowing it again, and storing the surplus."""

import math
from collections import Counter

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.standing.keeper import IN_VIEW, Keeper, Report, Step
from colony.resident.standing_orders import StandingOrder
from node_bridge.bot.blocks import Block
from node_bridge.types import Cell
from primitives.base.geometry import UP, beside
from primitives.base.outcome import Call, Outcome, call
from primitives.knowledge.containers import SEARCHED
from primitives.knowledge.crops import CROPS, PRODUCE, SEEDS, plain
from primitives.steps.fields import RIPE_AT
from primitives.steps.pockets import spare_count

_EXTENT = 16
_MOST_PLOTS = 400
_SEED_STOCK = 8
_SIGNS = {"gained": 1, "lost": -1}


async def field_near(duty: Duty, cell: Cell) -> Cell | None:
    """The cell itself if there is farmland beside it, or else the nearest plot in view."""
    soil = [found.cell for found in await duty.resident.body.find(["farmland"], 2 * IN_VIEW, each=_MOST_PLOTS)]
    plot = min(soil, key=lambda each: math.dist(each, cell), default=None)
    return plot and (cell if math.dist(plot, cell) <= _EXTENT / 4 else beside(plot, UP))


class Field(Keeper):
    every = 400

    def __init__(self, duty: Duty, order: StandingOrder) -> None:
        super().__init__(duty, order)
        self._bare: set[Cell] = set()
        self._left_bare: set[Cell] = set()
        """What `farm` would not sow, such as the gaps between rows."""

    async def next_step(self) -> Step:
        if not self.in_view():
            return self.visit()
        plants, soil = await self._find(*CROPS), await self._find("farmland")
        if not soil:
            return self.trouble("I see no farmland there.", "no_field")
        self._bare = set()
        if any(map(_is_ripe, plants.values())):
            return call("farm")
        bare = {beside(cell, UP) for cell in soil} - plants.keys()
        grown = [crop for crop, _ in Counter(block.name for block in plants.values()).most_common() if crop in RIPE_AT]
        crop = next((crop for crop in (*grown, "wheat") if self.duty.senses.inventory[SEEDS[crop]]), None)
        if crop and bare - self._left_bare:
            self._bare = bare
            return call("farm", crop=plain(crop))
        if storing := await self._storing():
            return storing
        return None if plants or crop else self.trouble("Nothing grows there, and I have no seeds.", "missing_items")

    async def _find(self, *names: str) -> dict[Cell, Block]:
        centre = self.order.cell or self.duty.senses.cell
        found = await self.duty.resident.body.find(names, IN_VIEW + _EXTENT, each=_MOST_PLOTS)
        return {each.cell: each.block for each in found if math.dist(each.cell, centre) <= _EXTENT}

    async def _storing(self) -> Step:
        death = self.duty.resident.memory.owners_death
        for item, count in self.order.harvest.items():
            kept = _SEED_STOCK * (item in SEEDS.values()) + (death.haul.get(item, 0) if death else 0)
            if (surplus := min(count, spare_count(self.duty.senses, item) - kept)) > 0:
                if await self.duty.resident.body.find(SEARCHED, IN_VIEW + _EXTENT, each=1):
                    return call("store", item=item, count=surplus)
                return Report("There is no chest near the field, so I carry the harvest.", "no_chest")
        return None

    def came_of(self, made: Call, outcome: Outcome) -> Report | None:
        harvest = Counter(self.order.harvest)
        for effect in outcome.effects:
            if effect.what and effect.what in (*SEEDS.values(), *PRODUCE.values()):
                harvest[effect.what] += _SIGNS.get(effect.kind, 0) * (effect.count or 0)
        self.order.harvest = dict(+harvest)
        if self._bare and outcome.status == "refused":
            self._left_bare = self._bare
            return None
        if made.tool == "farm" and outcome.status == "done":
            self.setbacks = 0
            return None  # Trouble with storing has been told, and is not over.
        return super().came_of(made, outcome)


def _is_ripe(plant: Block) -> bool:
    return plant.name.startswith("attached_") or int(plant.properties.get("age", 0)) >= RIPE_AT.get(plant.name, 99)
