"""Giving each standing order its turn, and putting off those that are in trouble."""

import math
from collections.abc import Callable

from colony.frontends.companion.duty import Duty
from colony.frontends.companion.errand import Errand
from colony.frontends.companion.standing.field import Field
from colony.frontends.companion.standing.guarding import Escort, Post
from colony.frontends.companion.standing.held import Held
from colony.frontends.companion.standing.keeper import IN_VIEW, Keeper, Report, Step, title
from colony.frontends.companion.standing.lights import Lights
from colony.frontends.companion.standing.things import Things
from colony.resident.memory import Memory
from colony.resident.standing_orders import Kind, OwnersDeath, StandingOrder
from primitives.base.outcome import Call

_KEEPERS: dict[Kind, Callable[[Duty, StandingOrder], Keeper]] = {
    "escort": Escort,
    "post": Post,
    "field": Field,
    "light": Lights,
}
"""The most urgent first. The owner's things come before them all."""
_LONGEST_WAIT = 6000


class Rounds:
    def __init__(self, duty: Duty, held: Held) -> None:
        self._duty, self._owner, self._held = duty, duty.owner, held
        self._keepers: list[Keeper] = []
        self._things: Things | None = None

    @property
    def _memory(self) -> Memory:
        return self._duty.resident.memory

    def start_over(self) -> None:
        """Whatever was put off is tried again."""
        self._keepers = []

    def fetch(self, death: OwnersDeath) -> Keeper:
        self._things = Things(self._duty, death, self._owner)
        return self._things

    def active(self) -> list[Keeper]:
        """Those that may work now, the most urgent first."""
        duty, death = self._duty, self._memory.owners_death
        old = {id(keeper.order): keeper for keeper in self._keepers}
        self._keepers = [
            old.get(id(order)) or make(duty, order)
            for kind, make in _KEEPERS.items()
            for order in self._held.orders
            if order.kind == kind
        ]
        if death and death.wanted and not (self._things and self._things.death is death):
            self._things = Things(duty, death, self._owner)
        things: list[Keeper] = [self._things] if self._things and death and death.wanted else []
        return things + [keeper for keeper in self._keepers if not keeper.order.paused and self._in_reach(keeper.order)]

    def _in_reach(self, order: StandingOrder) -> bool:
        """It does not leave the owner whom it follows."""
        duty = self._duty
        if not (order.cell and duty.following):
            return True
        owner = duty.seen_owner if order.dimension == duty.senses.dimension else None
        return owner is not None and math.dist(owner.position, order.cell) <= IN_VIEW

    async def take_turn(self, *, lingering: bool) -> bool:
        duty = self._duty
        keepers = [keeper for keeper in self.active() if not (lingering and keeper.order.kind in ("field", "light"))]
        for keeper in keepers:
            if duty.is_due(keeper) or keeper.lacked_with not in (None, duty.senses.inventory):
                keeper.lacked_with = None
                if await self._turn(keeper, await keeper.next_step()):
                    return True
                duty.back_off(keeper, keeper.every)
        for keeper in () if lingering else keepers:
            if duty.is_due((keeper, "rest")) and await self._turn(keeper, keeper.at_rest(), resting=True):
                return True
        return False

    async def _turn(self, keeper: Keeper, step: Step, *, resting: bool = False) -> bool:
        if step is None:
            return False
        if isinstance(step, Call):
            step = await self.work(keeper, step, lambda: self._duty.idle() and keeper in self.active())
        if step:
            news = step.trouble not in keeper.told
            self.put_off(keeper, step, resting=resting)
            if news:
                await self._duty.voice.say(step.text)
        return True

    async def work(
        self, keeper: Keeper, made: Call, wanted: Callable[[], bool], errand: Errand | None = None
    ) -> Report | None:
        duty = self._duty
        work = duty.resident.act(made, "scripted", f"standing order: {title(keeper.order)}")
        with keeper.making(made):
            acted = await duty.run(work, lambda: wanted() and keeper.still_wanted())
        if errand:
            errand.steps.append(acted)
        report = keeper.came_of(made, acted.outcome)
        self._memory.save()
        if not acted.outcome.ticks and duty.senses.health > 0:
            await duty.resident.body.wait(2)  # Calls that take no time must not hold the stepped clock.
        return report

    def put_off(self, keeper: Keeper, report: Report, *, resting: bool = False) -> None:
        """A guard that cannot get back to its post still fights."""
        if report.trouble:
            keeper.told.add(report.trouble)
            wait = min(_LONGEST_WAIT, keeper.patience * 2 ** min(keeper.setbacks, 3))
            keeper.setbacks += 1
            self._duty.back_off((keeper, "rest") if resting else keeper, wait)
            if report.trouble in ("missing_items", "needs_tool", "inventory_full"):
                keeper.lacked_with = dict(self._duty.senses.inventory)
