"""Throwing items to somebody, and seeing that it is they who pick them up."""

import contextlib
import functools
import math

from node_bridge.bot.blocks import Region
from node_bridge.bot.events import Breathless, Hurt, Menace
from node_bridge.bot.goals import Away, Near, ToCreature
from node_bridge.bot.senses import Creature, Drop, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import aim_throw, in_pickup_box
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.steps.aiming import FAR_SCATTER, SCATTER, best_mark, clear_throw, danger_of_gift, stance
from primitives.steps.fetching import fetch_all, vanished
from primitives.steps.landing import HEIGHT, RANGE, danger_below
from primitives.steps.throwing import Aim, Throw
from primitives.steps.walking import walk

# A thrown item can be picked up after 40 ticks.
_CAUGHT_BY, _PATIENCE = 50, 90
_LOOKS = 6
_THROW = 5
_STILL_TICKS, _DETOUR_TICKS = 3, 300
_NO_ROOM_TICKS = 20
"""Whoever stands well within reach of a drop for this long, and does not get it, has no room for it."""


class Gift:
    def __init__(self, ctx: Context, person: Creature, item: str, count: int) -> None:
        self._ctx, self._person, self.item, self.count = ctx, person, item, count
        self._throw = Throw(ctx, item)

    @property
    def arrived(self) -> int:
        # Vanilla names the whole stack even if only part of it was picked up.
        caught = sum(pickup.count for pickup in self._throw.pickups if pickup.by == self._person.name)
        return max(0, min(self.count, caught, self._throw.gone - sum(drop.count for drop in self._throw.lying)))

    async def received(self) -> Verdict:
        """A promise, to be asked once."""
        ctx, name, count = self._ctx, self._person.name, self.arrived
        left = "".join(f" The {self.item} lies at {at(cell_of(drop.position))}." for drop in self._throw.lying[:1])
        if not count:
            return Verdict(False, left.strip())
        ctx.effects.append(Effect(kind="gave", what=self.item, count=count, to=name))
        return Verdict(count == self.count, f"{name} picked up {count} {self.item}.{left}", True)

    async def hand(self) -> None:
        ctx, name, throw = self._ctx, self._person.name, self._throw
        person, landing = await _line_up(ctx, self._person)
        ctx.recipient = name
        ctx.board.unbooked.add(ctx.body.name)
        ctx.tidy_up.append(functools.partial(self._see_it_caught, ctx.senses.tick + _CAUGHT_BY))
        await throw.release(self.count, Aim(*aim_throw(ctx.senses.position, landing)))
        landed, due = ctx.senses.tick + 15, ctx.senses.tick + _PATIENCE
        last_apart = ctx.senses.tick
        while (drops := throw.lying) and ctx.senses.tick < due:
            await _keep_clear(ctx, drops[0].position if ctx.senses.tick > landed else landing)
            now = ctx.senses.creature(person.id)
            if not (now and in_pickup_box(now.position, drops[0].position, margin=-0.1)):
                last_apart = ctx.senses.tick
            await ctx.body.wait(5, "pickup_near")
        trouble = await _take_back(ctx, person, drops, ctx.senses.tick - last_apart) if drops else None
        if self.arrived < self.count and (trouble := self._intercepted(trouble) or trouble):
            raise trouble
        if self.arrived < self.count and throw.disappeared:
            raise vanished(throw.disappeared[0])

    def _intercepted(self, taken_back: Blocked | None) -> Blocked | None:
        """What is taken back on purpose is not picked up too soon."""
        ctx, name = self._ctx, self._person.name
        innocent = (name, ctx.body.name) if taken_back else (name,)
        if (pickup := next((each for each in self._throw.pickups if each.by not in innocent), None)) is None:
            return None
        who = "You" if pickup.by == ctx.body.name else pickup.by
        blame = Blame(kind="picked_up", who=pickup.by, entity=pickup.entity)
        message = f"{who} picked up the {self.item} before {name} could."
        return Blocked("taken", message, at=cell_of(pickup.position), blame=blame)

    async def _see_it_caught(self, due: int) -> None:
        """A gift that arrives after its action has ended is never booked. Only danger cannot wait for it."""
        ctx = self._ctx
        while ctx.senses.tick < due and self._throw.lying:
            if any(isinstance(event, Hurt | Menace | Breathless) for event in ctx.events):
                return
            await ctx.body.wait(5, "pickup_near")


async def _line_up(ctx: Context, person: Creature) -> tuple[Creature, Point]:
    """Goes to where a throw would reach the person alone and could not be lost, and gives the point to aim at."""
    moved, trouble = False, _restless(person)
    due = None
    for _ in range(_LOOKS):
        # On a ledge, each new try can be the same long way round.
        if due and ctx.senses.tick > due:
            break
        seen = await _face(ctx, person)
        due = due or ctx.senses.tick + _DETOUR_TICKS
        await ctx.body.wait(_STILL_TICKS)
        if math.dist(seen.position, (person := _still_there(ctx, person)).position) > FAR_SCATTER:
            trouble = _restless(person)
            await ctx.body.wait(10)
            continue
        region = await ctx.body.region(cell_of(person.position), _THROW + RANGE, HEIGHT)
        mark = best_mark(region, person, _bystanders(ctx, person))
        danger = danger_of_gift(region, ctx.senses.position, mark.point)
        if mark.leeway >= FAR_SCATTER and not danger and clear_throw(region, ctx.senses.position, mark.point):
            return person, mark.point
        # Some servers throw a fixed way whatever the pitch, so a throw is preferred to setting it down.
        if mark.leeway >= FAR_SCATTER and not moved and (spot := stance(region, ctx.senses.position, mark.point)):
            moved = True
            await _step_to(ctx, spot, person)
            trouble = _no_throw(ctx, seen)
            continue
        if mark.leeway >= SCATTER:
            arrived = await _step_to(ctx, cell := cell_of(mark.point), person)
            person = _still_there(ctx, person)
            mark = best_mark(region, person, _bystanders(ctx, person), cell if arrived else None)
            danger = danger_of_gift(region, ctx.senses.position, mark.point)
            near = ctx.senses.distance(mark.point) < _THROW
            if mark.leeway >= (SCATTER if arrived else FAR_SCATTER) and near and not danger:
                return person, mark.point
        trouble = _obstacle(ctx, region, person, danger, mark.point) or _no_throw(ctx, seen)
        await ctx.body.wait(10)
    raise trouble


async def _step_to(ctx: Context, cell: Cell, person: Creature) -> bool:
    with contextlib.suppress(Blocked):  # Across a gap, a throw is all there is.
        await walk(ctx, Near(cell=cell, within=0.45, height=0.7), person.label, None, ticks=_DETOUR_TICKS)
    return ctx.senses.cell == cell


def _bystanders(ctx: Context, person: Creature) -> list[Creature]:
    return [other for other in ctx.senses.creatures if other.name and other.id != person.id]


def _restless(person: Creature) -> Blocked:
    ask = call("say", text="Stand still, I have something for you.", to=person.name)
    return Blocked("not_picked_up", f"{person.label} does not stand still.", ask, cell_of(person.position))


def _no_throw(ctx: Context, seen: Creature) -> Blocked:
    """It is the person's doing only if they have moved since they were `seen`."""
    person = ctx.senses.creature(seen.id) or seen
    if math.dist(seen.position, person.position) > FAR_SCATTER:
        return _restless(person)
    message = f"You did not get to a place from which a throw would reach {person.label}."
    ask = call("say", text="Come over here, I have something for you.", to=person.name)
    return Blocked("not_picked_up", message, ask, cell_of(person.position))


def _obstacle(ctx: Context, region: Region, person: Creature, danger: str | None, mark: Point) -> Blocked | None:
    """The danger or the bystander that ruled out a throw."""
    where = cell_of(person.position)
    rival = min(_bystanders(ctx, person), key=lambda other: math.dist(other.position, person.position), default=None)
    if danger := danger or danger_below(region, cell_of(mark), person.position[1]):
        ask = call("say", text="Come onto open ground, I have something for you.", to=person.name)
        return Blocked("not_safe", f"What you throw to {person.label} could fall into {danger}.", ask, where)
    if rival and best_mark(region, person, [rival]).leeway < best_mark(region, person, []).leeway:
        message = f"{rival.label} stands so close to {person.label} that either might pick it up."
        ask = call("say", text="Please step aside.", to=rival.name)
        return Blocked("occupied", message, ask, cell_of(rival.position))
    return None


async def _face(ctx: Context, person: Creature) -> Creature:
    """Near enough to throw, and far enough not to catch one's own throw."""
    await _keep_clear(ctx, person.position)
    await walk(ctx, ToCreature(id=person.id, within=2.7), person.label, cell_of(person.position), chasing=True)
    return _still_there(ctx, person)


def _still_there(ctx: Context, person: Creature) -> Creature:
    if now := ctx.senses.creature(person.id):
        return now
    raise Blocked("vanished", f"{person.label} is no longer in sight.")


async def _keep_clear(ctx: Context, point: Point) -> None:
    if in_pickup_box(ctx.senses.position, point, margin=0.2):
        with contextlib.suppress(Blocked):  # With nowhere to go, the gift may still arrive.
            await walk(ctx, Away(point=point, beyond=1.8), "a step back", None)


async def _take_back(ctx: Context, person: Creature, drops: list[Drop], ticks_in_reach: int) -> Blocked:
    drop, where = drops[0], cell_of((ctx.senses.creature(person.id) or person).position)
    left = await fetch_all(ctx, drops)
    fate = left.message if left else "You took it back."
    if ticks_in_reach >= _NO_ROOM_TICKS:
        message = f"{person.label} stood at the {drop.item}, but has no room for it. {fate}"
        return Blocked(
            "inventory_full", message, at=where, blame=Blame(kind="no_room", who=person.name, entity=drop.id)
        )
    return Blocked("not_picked_up", f"{person.label} did not pick up the {drop.item}. {fate}", at=where)
