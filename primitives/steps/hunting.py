"""Killing or shearing one creature. Either gives the drops that it left."""

import math

from node_bridge.events import Killed
from node_bridge.goals import ToCreature
from node_bridge.senses import Creature, Drop, Point, cell_of
from primitives.action import Action, unanswered
from primitives.outcome import Blocked, Effect
from primitives.steps.fetching import drops_around
from primitives.steps.pockets import hold
from primitives.steps.walking import walk

_REACH = 3
_FIST = (1.0, 4.0)
# A creature shrugs off a second blow for this long.
_IMMUNE_TICKS = 10
_SPARE_BLOWS = 6


def _arms(act: Action, weapon: str | None) -> tuple[float, int]:
    """Damage, and the ticks between full blows."""
    stats = act.book.items[weapon].weapon if weapon else None
    damage, speed = (stats.damage, stats.speed) if stats else _FIST
    return damage, max(math.ceil(20 / speed), _IMMUNE_TICKS) + 1


def _quickest_weapon(act: Action, health: float) -> str | None:
    def time_to_kill(weapon: str | None) -> tuple[int, int]:
        damage, pause = _arms(act, weapon)
        blows = math.ceil(health / damage)
        return (blows - 1) * pause, blows

    return min([None, *(item for item in act.senses.inventory if act.book.items[item].weapon)], key=time_to_kill)


async def _approach(act: Action, creature: Creature) -> bool:
    now = act.senses.creature(creature.id) or creature
    what = now.name or f"the {now.label}"
    chasing = act.senses.distance(now.position) < 16
    trip = await walk(act, ToCreature(id=now.id, within=_REACH), what, cell_of(now.position), chasing=chasing)
    return trip.ended == "arrived"


async def kill(act: Action, prey: Creature) -> list[Drop]:
    mob = act.book.mobs.get(prey.kind)
    health = mob.health if mob else 20
    lying, ready, weapon = act.senses.drops, 0, None
    for _ in range(3 * math.ceil(health) + _SPARE_BLOWS):
        # Chosen before every blow, for the last one may have broken it. Changing hands resets the charge.
        weapon, held = _quickest_weapon(act, health), act.senses.held
        await hold(act, weapon)
        pause = _arms(act, weapon)[1]
        ready = act.senses.tick + pause if act.senses.held != held else ready
        in_reach = await _approach(act, prey)
        while in_reach and act.senses.tick < ready and not _death(act, prey):
            await act.body.wait(min(5, ready - act.senses.tick), "killed")
            in_reach = await _approach(act, prey)
        if in_reach and not _death(act, prey):
            lying, ready = act.senses.drops, act.senses.tick + pause
            await act.body.touch(prey.id, attack=True)
        if death := _death(act, prey):
            if death.by != act.body.name:
                raise Blocked("taken", f"The {prey.label} died of {death.by or 'something else'}, not of you.")
            act.note(f"killed the {prey.label} with {weapon or 'bare hands'}")
            act.effects.append(Effect(kind="killed", what=prey.name or prey.kind, entity=prey.id))
            return await _spoils(act, death.position, lying)
        if not in_reach:
            raise Blocked("vanished", f"The {prey.label} is gone from sight, but it did not die.")
    raise unanswered(f"that your blows hurt the {prey.label}")


async def shear(act: Action, sheep: Creature) -> list[Drop]:
    await hold(act, "shears")
    if not await _approach(act, sheep):
        raise Blocked("vanished", f"The {sheep.label} is gone from sight.")
    lying = act.senses.drops
    await act.body.touch(sheep.id, attack=False)
    for _ in range(10):
        if (now := act.senses.creature(sheep.id)) and now.sheared:
            act.note(f"sheared the {sheep.label}")
            return await _spoils(act, now.position, lying)
        await act.body.wait(4)
    raise unanswered(f"shearing the {sheep.label}")


def _death(act: Action, prey: Creature) -> Killed | None:
    return next((death for death in act.heard(Killed) if death.entity == prey.id), None)


async def _spoils(act: Action, place: Point, lying: tuple[Drop, ...]) -> list[Drop]:
    await act.body.wait(2)
    return drops_around(act, place, 3.5, lying)
