import contextlib

from node_bridge.events import Pickup
from node_bridge.goals import Away, Near, ToCreature
from node_bridge.senses import Creature, Drop, Point, cell_of
from primitives.action import Action, Verdict
from primitives.geometry import aim_throw, in_pickup_box
from primitives.naming import carried, person_in_sight, player
from primitives.outcome import Blocked, Effect
from primitives.steps.fetching import fetch_all, successor
from primitives.steps.pockets import toss
from primitives.steps.walking import walk
from primitives.tool import Count, Name, Tool
from primitives.words import at

# A thrown item can be picked up after 40 ticks.
_PATIENCE = 90


class Give(Tool):
    """Walk to somebody and hand items over. They must stand still for two seconds; what they miss, you take back."""

    to: Name
    item: Name
    count: Count = 1

    async def perform(self, act: Action) -> None:
        name = player(act, self.to)
        act.resolved(to=name)
        item = carried(act, self.item, self.count)
        person = person_in_sight(act, name)
        thrown: set[int] = set()
        held = 0

        def pickups() -> list[Pickup]:
            return [pickup for pickup in act.heard(Pickup) if pickup.entity in thrown]

        async def received() -> Verdict:
            count = min(self.count, held - act.senses.inventory[item], sum(p.count for p in pickups() if p.by == name))
            if count <= 0:
                left = next((drop for drop in act.senses.drops if drop.id in thrown), None)
                return Verdict(False, f"The {item} lies at {at(cell_of(left.position))}." if left else "")
            act.effects.append(Effect(kind="gave", what=item, count=count, to=name))
            return Verdict(count == self.count, f"{name} picked up {count} {item}.", True)

        await act.begin(received)
        person = await _face(act, person)
        held = act.senses.inventory[item]
        drops = await toss(act, item, self.count, *aim_throw(act.senses.position, person.position))
        landed, due = act.senses.tick + 15, act.senses.tick + _PATIENCE
        while drops and act.senses.tick < due:
            for drop in drops:
                thrown.add(drop.id)
                act.claim(drop.id)
            if act.senses.tick > landed:
                await _keep_clear(act, drops[0].position)
            await act.body.wait(5, "pickup")
            taken = {pickup.entity for pickup in pickups() if not act.senses.drop(pickup.entity)}
            drops = [now for drop in drops if drop.id not in taken and (now := successor(act.senses, drop))]
        if stranger := next((pickup.by for pickup in pickups() if pickup.by != name), None):
            who = "You picked" if stranger == act.body.name else f"{stranger} picked"
            raise Blocked("taken", f"{who} up the {item} before {name} could.", at=cell_of(person.position))
        if drops:
            raise await _take_back(act, person, drops)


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
