"""Guarding a place, or the owner. Following the owner, and fighting at their side, are habits of their own."""

import math
from collections import Counter

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.standing.keeper import Keeper, Report, Step
from colony.resident.standing_orders import StandingOrder
from node_bridge.bot.senses import Creature, Senses, cell_of
from node_bridge.types import Point
from primitives.base.geometry import middle
from primitives.base.outcome import Call, Outcome, call
from primitives.base.words import at, counted
from primitives.knowledge.danger import can_win, explodes, is_hostile_now

_GROUND, _AT_POST = 16, 4
_WARNING_TICKS, _SHUNNED_TICKS = 200, 600


def monsters_near(senses: Senses, point: Point, radius: float) -> list[Creature]:
    """Those in sight that mean harm and are nobody's, the nearest to the companion first."""
    seen = (c for c in senses.creatures if c.hostile and c.visible and not c.marks and not c.name)
    return [c for c in seen if is_hostile_now(c, senses.time) and math.dist(c.position, point) <= radius]


class Escort(Keeper):
    every = 10

    def __init__(self, duty: Duty, order: StandingOrder) -> None:
        super().__init__(duty, order)
        self._warned_of: set[int] = set()
        self._warn_at = 0

    async def next_step(self) -> Step:
        owner, senses = self.duty.seen_owner, self.duty.senses
        foes = monsters_near(senses, owner.position, _GROUND) if owner else []
        return self._warning([foe for foe in foes if not can_win(self.duty.book, senses, foe)])

    def _warning(self, foes: list[Creature]) -> Report | None:
        tick = self.duty.senses.tick
        if tick < self._warn_at or not (new := [foe for foe in foes if foe.id not in self._warned_of]):
            return None
        self._warned_of, self._warn_at = {foe.id for foe in foes}, tick + _WARNING_TICKS
        kinds = counted(Counter(foe.kind for foe in new))
        return Report(f"Look out: {kinds} near {at(cell_of(new[0].position))}, which I cannot safely fight.")


class Post(Escort):
    patience = 200

    def __init__(self, duty: Duty, order: StandingOrder) -> None:
        super().__init__(duty, order)
        self._shunned: dict[int, int] = {}
        """Until when each monster that it could not get at is left alone."""
        self._foe: int | None = None

    async def next_step(self) -> Step:
        senses, self._foe = self.duty.senses, None
        if not (self.order.cell and self.in_view()):
            return None
        self._shunned = {foe: until for foe, until in self._shunned.items() if until > senses.tick}
        foes = monsters_near(senses, middle(self.order.cell), _GROUND)
        # To go for a creeper is to risk a blast in the very place that is guarded.
        beatable = [
            foe
            for foe in foes
            if can_win(self.duty.book, senses, foe) and not explodes(foe) and foe.id not in self._shunned
        ]
        if warning := self._warning([foe for foe in foes if foe not in beatable]):
            return warning
        everywhere = monsters_near(senses, senses.position, math.inf)
        for foe in beatable:
            if foe == next(each for each in everywhere if each.kind == foe.kind):  # `attack` takes the nearest.
                self._foe = foe.id
                return call("attack", target=foe.kind)
        return None

    def at_rest(self) -> Call | None:
        """It does not walk back into what it has had to run from."""
        senses, post = self.duty.senses, middle(self.order.cell or self.duty.senses.cell)
        foes = monsters_near(senses, post, senses.distance(post))
        return self.way_there(_AT_POST) if all(can_win(self.duty.book, senses, foe) for foe in foes) else None

    def still_wanted(self) -> bool:
        """No chase leads far from the post."""
        return self._foe is None or self.in_view()

    def came_of(self, made: Call, outcome: Outcome) -> Report | None:
        if self._foe is None:
            return super().came_of(made, outcome)
        if outcome.status not in ("done", "interrupted"):
            self._shunned[self._foe] = self.duty.senses.tick + _SHUNNED_TICKS
        return None
