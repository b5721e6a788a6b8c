"""Throwing items to somebody, and seeing that it is they who pick them up."""

import contextlib
import math

from node_bridge.events import Pickup
from node_bridge.goals import Away, Near, ToCreature
from node_bridge.senses import Creature, Drop, Point, cell_of
from primitives.action import Action, Verdict
from primitives.geometry import aim_throw, in_pickup_box
from primitives.outcome import Blocked, Effect, call
from primitives.steps.fetching import fetch_all, successor
from primitives.steps.pockets import toss
from primitives.steps.walking import walk
from primitives.words import at

# A thrown item can be picked up after 40 ticks.
_PATIENCE = 90
_LOOKS = 6
_ASIDE = ((0, 0), *((dx, dz) for dx in (0, -0.9, 0.9) for dz in (0, -0.9, 0.9) if dx or dz))


class Gift:
    def __init__(self, act: Action, person: Creature, item: str, count: int) -> None:
        self._act, self._person, self.item, self.count = act, person, item, count
        self._thrown: set[int] = set()
        self._held = 0

    @property
    def arrived(self) -> int:
        caught = sum(pickup.count for pickup in self._pickups() if pickup.by == self._person.name)
        return max(0, min(self.count, self._held - self._act.senses.inventory[self.item], caught))

    async def received(self) -> Verdict:
        """A promise, to be asked once."""
        act, name, count = self._act, self._person.name, self.arrived
        if not count:
            left = next((drop for drop in act.senses.drops if drop.id in self._thrown), None)
            return Verdict(False, f"The {self.item} lies at {at(cell_of(left.position))}." if left else "")
        act.effects.append(Effect(kind="gave", what=self.item, count=count, to=name))
        return Verdict(count == self.count, f"{name} picked up {count} {self.item}.", True)

    async def hand(self) -> None:
        act, name, item = self._act, self._person.name, self.item
        person, landing = await _out_of_others_reach(act, self._person)
        self._held = act.senses.inventory[item]
        drops = await toss(act, item, self.count, *aim_throw(act.senses.position, landing))
        landed, due = act.senses.tick + 15, act.senses.tick + _PATIENCE
        while drops and act.senses.tick < due:
            for drop in drops:
                self._thrown.add(drop.id)
                act.claim(drop.id)
            if act.senses.tick > landed:
                await _keep_clear(act, drops[0].position)
            await act.body.wait(5, "pickup")
            taken = {pickup.entity for pickup in self._pickups() if not act.senses.drop(pickup.entity)}
            drops = [now for drop in drops if drop.id not in taken and (now := successor(act.senses, drop))]
        if stranger := next((pickup.by for pickup in self._pickups() if pickup.by != name), None):
            who = "You picked" if stranger == act.body.name else f"{stranger} picked"
            raise Blocked("taken", f"{who} up the {item} before {name} could.", at=cell_of(person.position))
        if drops:
            raise await _take_back(act, person, drops)

    def _pickups(self) -> list[Pickup]:
        return [pickup for pickup in self._act.heard(Pickup) if pickup.entity in self._thrown]


async def _out_of_others_reach(act: Action, person: Creature) -> tuple[Creature, Point]:
    """Where to aim. The server gives a drop to anybody in reach of it, whoever is nearest."""
    for _ in range(_LOOKS):
        person = await _face(act, person)
        x, y, z = person.position
        others = [other for other in act.senses.creatures if other.name and other.id != person.id]
        for landing in ((x + dx, y, z + dz) for dx, dz in _ASIDE):
            if not any(in_pickup_box(other.position, landing, margin=0.3) for other in others):
                return person, landing
        await act.body.wait(10)
    rival = min(others, key=lambda other: math.dist(other.position, person.position))
    message = f"{rival.label} stands so close to {person.label} that either might pick it up."
    raise Blocked("occupied", message, call("wait", seconds=5), cell_of(rival.position))


async def _face(act: Action, person: Creature) -> Creature:
    """Near enough to throw, and far enough not to catch one's own throw."""
    await _keep_clear(act, person.position)
    trip = await walk(act, ToCreature(id=person.id, within=2.7), person.label, cell_of(person.position), chasing=True)
    now = act.senses.creature(person.id)
    if now and abs(now.position[1] - act.senses.position[1]) > 0.5:
        # A throw from another level may hit the step between.
        with contextlib.suppress(Blocked):
            await walk(act, Near(cell=cell_of(now.position), within=1.8, height=0.5), person.label, None)
        now = act.senses.creature(person.id)
    if trip.ended == "gone" or now is None:
        raise Blocked("vanished", f"{person.label} is no longer in sight.")
    return now


async def _keep_clear(act: Action, point: Point) -> None:
    if in_pickup_box(act.senses.position, point, margin=0.2):
        with contextlib.suppress(Blocked):  # With nowhere to go, the gift may still arrive.
            await walk(act, Away(point=point, beyond=1.8), "a step back", None)


async def _take_back(act: Action, person: Creature, drops: list[Drop]) -> Blocked:
    now, drop = act.senses.creature(person.id), drops[0]
    underfoot = now is not None and in_pickup_box(now.position, drop.position)
    left = await fetch_all(act, drops)
    fate = left.message if left else "You took it back."
    where = cell_of((now or person).position)
    if underfoot:
        return Blocked("inventory_full", f"{person.label} has no room for the {drop.item}. {fate}", at=where)
    return Blocked("not_picked_up", f"{person.label} did not come within reach of the {drop.item}. {fate}", at=where)
