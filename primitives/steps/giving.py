"""Throwing items to somebody, and seeing that it is they who pick them up."""

import contextlib
import functools
import math

from node_bridge.events import Breathless, Hurt, Menace, Pickup
from node_bridge.goals import Away, Near, ToCreature
from node_bridge.senses import Creature, Drop, Point, cell_of
from primitives.action import Action, Verdict
from primitives.geometry import aim_throw, in_pickup_box
from primitives.outcome import Blocked, Effect, call
from primitives.steps.aiming import FAR_SCATTER, SCATTER, best_mark, clear_throw, stance
from primitives.steps.fetching import fetch_all, successor
from primitives.steps.pockets import toss
from primitives.steps.walking import walk
from primitives.words import at

# A thrown item can be picked up after 40 ticks.
_CAUGHT_BY, _PATIENCE = 50, 90
_LOOKS = 6
_THROW = 5
_STILL_TICKS, _DETOUR_TICKS = 3, 100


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
        person, landing = await _line_up(act, self._person)
        self._held, act.recipient = act.senses.inventory[item], name
        act.board.unbooked.add(act.body.name)
        drops = await toss(act, item, self.count, *aim_throw(act.senses.position, landing))
        landed, due = act.senses.tick + 15, act.senses.tick + _PATIENCE
        act.tidy_up.append(functools.partial(self._see_it_caught, act.senses.tick + _CAUGHT_BY))
        while drops and act.senses.tick < due:
            for drop in drops:
                self._thrown.add(drop.id)
                act.claim(drop.id)
            await _keep_clear(act, drops[0].position if act.senses.tick > landed else landing)
            await act.body.wait(5, "pickup_near")
            taken = {pickup.entity for pickup in self._pickups() if not act.senses.drop(pickup.entity)}
            drops = [now for drop in drops if drop.id not in taken and (now := successor(act.senses, drop))]
        if stranger := next((pickup.by for pickup in self._pickups() if pickup.by != name), None):
            who = "You picked" if stranger == act.body.name else f"{stranger} picked"
            raise Blocked("taken", f"{who} up the {item} before {name} could.", at=cell_of(person.position))
        if drops:
            raise await _take_back(act, person, drops)

    async def _see_it_caught(self, due: int) -> None:
        """A gift that arrives after its action has ended is never booked. Only danger cannot wait for it."""
        act = self._act
        while act.senses.tick < due and any(map(act.senses.drop, self._thrown)):
            if any(isinstance(event, Hurt | Menace | Breathless) for event in act.events):
                return
            await act.body.wait(5, "pickup_near")

    def _pickups(self) -> list[Pickup]:
        return [pickup for pickup in self._act.heard(Pickup) if pickup.entity in self._thrown]


async def _line_up(act: Action, person: Creature) -> tuple[Creature, Point]:
    """Goes to where a throw would reach the person alone, and gives the point to aim at."""
    moved = False
    for _ in range(_LOOKS):
        seen = await _face(act, person)
        await act.body.wait(_STILL_TICKS)
        if math.dist(seen.position, (person := _still_there(act, person)).position) > FAR_SCATTER:
            await act.body.wait(10)
            continue
        region = await act.body.region(cell_of(person.position), _THROW, 2)
        mark = best_mark(region, person, _bystanders(act, person))
        if mark.leeway >= FAR_SCATTER and clear_throw(region, act.senses.position, mark.point):
            return person, mark.point
        # Some servers throw a fixed way whatever the pitch, so a throw is preferred to setting it down.
        if mark.leeway >= FAR_SCATTER and not moved and (spot := stance(region, act.senses.position, mark.point)):
            moved = True
            with contextlib.suppress(Blocked):
                await walk(act, Near(cell=spot, within=0.45, height=0.7), person.label, None, ticks=_DETOUR_TICKS)
            continue
        if mark.leeway >= SCATTER:
            cell, arrived = cell_of(mark.point), False
            with contextlib.suppress(Blocked):  # Across a gap, a throw is all there is.
                await walk(act, Near(cell=cell, within=0.45, height=0.7), person.label, None, ticks=_DETOUR_TICKS)
                arrived = act.senses.cell == cell
            person = _still_there(act, person)
            mark = best_mark(region, person, _bystanders(act, person), cell if arrived else None)
            if mark.leeway >= (SCATTER if arrived else FAR_SCATTER) and act.senses.distance(mark.point) < _THROW:
                return person, mark.point
        await act.body.wait(10)
    raise _crowded(act, person)


def _bystanders(act: Action, person: Creature) -> list[Creature]:
    return [other for other in act.senses.creatures if other.name and other.id != person.id]


def _crowded(act: Action, person: Creature) -> Blocked:
    rival = min(_bystanders(act, person), key=lambda other: math.dist(other.position, person.position), default=None)
    if rival is None or math.dist(rival.position, person.position) > _THROW:
        ask = call("say", text="Stand still, I have something for you.", to=person.name)
        return Blocked("not_picked_up", f"{person.label} does not stand still.", ask, cell_of(person.position))
    message = f"{rival.label} stands so close to {person.label} that either might pick it up."
    return Blocked("occupied", message, call("say", text="Please step aside.", to=rival.name), cell_of(rival.position))


async def _face(act: Action, person: Creature) -> Creature:
    """Near enough to throw, and far enough not to catch one's own throw."""
    await _keep_clear(act, person.position)
    await walk(act, ToCreature(id=person.id, within=2.7), person.label, cell_of(person.position), chasing=True)
    return _still_there(act, person)


def _still_there(act: Action, person: Creature) -> Creature:
    if now := act.senses.creature(person.id):
        return now
    raise Blocked("vanished", f"{person.label} is no longer in sight.")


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
