"""Where the owner died, as a player would know it: by sight, or from the death message and their last seen place."""

import math
from typing import NamedTuple

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.wishes import Standing
from colony.resident.standing_orders import OwnersDeath
from node_bridge.bot.events import Event, Killed, Obituary, Pickup, Pulse
from node_bridge.bot.senses import cell_of
from node_bridge.types import Cell

DESPAWN_TICKS = 6000
_TRAIL_TICKS = 1200
"""After this long out of sight, the owner may be anywhere."""
_SAME_DEATH_TICKS = 10
_PICKED_WITHIN = 20
_PERILS = {"death.attack.lava": "lava", "death.attack.outOfWorld": "the void"}


class _Sight(NamedTuple):
    tick: int
    entity: int
    cell: Cell
    dimension: str


class Deaths:
    def __init__(self, duty: Duty) -> None:
        self._duty, self._owner = duty, duty.owner  # During a friend's order, `duty.owner` is the friend.
        self._sight: _Sight | None = None

    def glance(self) -> None:
        senses = self._duty.senses
        if self._owner.present and (owner := next((c for c in senses.creatures if c.name == self._owner.name), None)):
            self._sight = _Sight(senses.tick, owner.id, cell_of(owner.position), senses.dimension)

    def hear(self, event: Event) -> OwnersDeath | None:
        """Gives a death that is news. Sight and the message tell of the same one, in either order."""
        if isinstance(event, Pulse | Killed | Obituary):
            self.glance()
        duty, sight = self._duty, self._sight
        before = duty.resident.memory.owners_death
        if isinstance(event, Pickup) and before and event.by == duty.resident.name:
            self._picked_up(before, event)
        seen = isinstance(event, Killed) and event.mob == "player" and sight and sight.entity == event.entity
        if not seen and not (isinstance(event, Obituary) and event.who == self._owner.name):
            return None
        if before and 0 <= event.tick - before.tick <= _SAME_DEATH_TICKS:
            death = before
        elif sight and event.tick - sight.tick <= _TRAIL_TICKS:
            death = self.note(event.tick, sight.cell, sight.dimension)
        else:
            death = self.note(event.tick, None, duty.senses.dimension)
        if isinstance(event, Killed):
            death.cell, death.dimension, death.exact = cell_of(event.position), duty.senses.dimension, True
        elif isinstance(event, Obituary):
            death.peril = _PERILS.get(event.key.removesuffix(".player"))
        duty.resident.memory.save()
        return None if death is before else death

    def note(self, tick: int, cell: Cell | None, dimension: str) -> OwnersDeath:
        """What has not been handed over since the death before is still owed."""
        memory, own = self._duty.resident.memory, list(self._duty.senses.notable.values())
        death = OwnersDeath(tick=tick, cell=cell, dimension=dimension, exact=False, own=[s for s in own if s.precious])
        if (before := memory.owners_death) and before.haul:
            death.haul, death.own = before.haul, before.own
        memory.owners_death = death
        return death

    def _picked_up(self, death: OwnersDeath, pickup: Pickup) -> None:
        """Also what it only walks over. What it gathers there for another order is not the owner's."""
        duty = self._duty
        if death.searched or not death.cell or death.dimension != duty.senses.dimension:
            return
        errand = duty.orders.first
        fetching = errand is None or (isinstance(errand.wish, Standing) and errand.wish.action == "fetch")
        fresh = death.wanted or pickup.tick - death.tick <= DESPAWN_TICKS
        within = _PICKED_WITHIN if death.wanted else _PICKED_WITHIN / 4
        if fetching and fresh and math.dist(pickup.position, death.cell) <= within:
            death.haul[pickup.item] = death.haul.get(pickup.item, 0) + pickup.count
