"""Killing or shearing one creature. Either gives the drops that it left."""

import math

from node_bridge.bot.events import Killed
from node_bridge.bot.goals import Near, ToCreature
from node_bridge.bot.senses import Creature, Drop, cell_of
from node_bridge.bot.species import species_of
from node_bridge.types import Point
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.contract.context import Context, unanswered
from primitives.knowledge.danger import ARM, LOSING_HEALTH, explodes, may_fight, menaces, swoops
from primitives.knowledge.prey import may_be_hit_in_passing
from primitives.steps.dressing import ready_shield, save_worn_gear
from primitives.steps.escaping import run_from
from primitives.steps.fetching import drops_around
from primitives.steps.pockets import hold, spare_count
from primitives.steps.shooting import Archer
from primitives.steps.walking import Digging, walk

_REACH = 3
_FIST = (1.0, 4.0)
# A creature shrugs off a second blow for this long.
_IMMUNE_TICKS = 10
_SPARE_BLOWS = 6
_LOST_TICKS = 60
_SWOOP_TICKS = 400
_BLAST = 7.5
_FADING_TICKS = 30
# Any server shows creatures this near.
_SURELY_SHOWN = 32


def _arms(ctx: Context, weapon: str | None) -> tuple[float, int]:
    """Damage, and the ticks between full blows."""
    stats = ctx.book.items[weapon].weapon if weapon else None
    damage, speed = (stats.damage, stats.speed) if stats else _FIST
    return damage, max(math.ceil(20 / speed), _IMMUNE_TICKS) + 1


def _distance_to_keep(foe: Creature) -> float:
    """Just outside what it can reach, or what lights its fuse."""
    species = species_of(foe.kind)
    if species.attack == "blast":
        return species.range + 0.1
    return 2.25 + foe.width / 4 if species.attack == "melee" and species.moves != "flies" else 0


def _quickest_weapon(ctx: Context, prey: Creature, health: float) -> str | None:
    def time_to_kill(weapon: str | None) -> tuple[int, int, float]:
        damage, pause = _arms(ctx, weapon)
        blows = math.ceil(health / damage)
        return (blows - 1) * pause, blows, -damage * prey.hostile  # A monster may wear armour.

    # A sword's sweep cuts whoever stands beside its mark.
    beside = (c for c in ctx.senses.creatures if c.id != prey.id and math.dist(c.position, prey.position) < 4)
    crowded = not all(may_be_hit_in_passing(ctx.senses, creature) for creature in beside)
    weapons = [item for item in ctx.senses.inventory if ctx.book.items[item].weapon]
    if not (prey.hostile or prey.name or species_of(prey.kind).neutral):
        weapons = [item for item in weapons if spare_count(ctx.senses, item)]
    return min([None, *(item for item in weapons if not (crowded and item.endswith("_sword")))], key=time_to_kill)


async def _approach(ctx: Context, creature: Creature) -> bool:
    """A monster is approached a second at a time, to see what else comes."""
    now = ctx.senses.creature(creature.id) or creature
    what, creeper = now.name or f"the {now.label}", explodes(now)
    if not now.hostile and ctx.senses.distance(now.position) > 1.5 * _SURELY_SHOWN:
        # A detour can take it out of sight, so the first leg goes to where it was.
        seen_at = cell_of(now.position)
        await walk(ctx, Near(cell=seen_at, within=_SURELY_SHOWN, height=None, outdoors=True), what, seen_at)
    chasing = ctx.senses.distance(now.position) < 16 and not creeper
    goal = ToCreature(id=now.id, within=_REACH + 1.5 * creeper)
    # Whatever is between a resident and a monster is best left standing.
    digging: Digging = "only_leaves" if now.hostile else "leaves"
    ticks = 20 if now.hostile else None
    trip = await walk(ctx, goal, what, cell_of(now.position), digging=digging, chasing=chasing, ticks=ticks)
    return trip.ended == "arrived"


async def kill(ctx: Context, prey: Creature, archer: Archer | None = None) -> list[Drop]:
    """Returns only if the server shows that it died of the resident's blow or arrow."""
    archer = archer or Archer(ctx, prey, ordered=False)
    health, flying = 20 if prey.name else species_of(prey.kind).health, swoops(prey.kind)
    lying, ready, blows, weapon = ctx.senses.drops, 0, 0, None
    ctx.fighting, began = prey.hostile, ctx.senses.tick
    glimpsed = began

    def claim(death: Killed | None) -> None:
        if death and death.by == ctx.body.name:
            ctx.note(f"killed the {prey.label} with {weapon or 'bare hands'}")
            ctx.effects.append(Effect(kind="killed", what=prey.name or prey.kind, entity=prey.id))

    async def claim_after_interrupt() -> None:
        if not ctx.senses.creature(prey.id):
            claim(await _awaited_death(ctx, prey))

    ctx.tidy_up.append(claim_after_interrupt)
    while not (death := _death(ctx, prey)):
        now = ctx.senses.creature(prey.id)
        if now is None:
            if await _awaited_death(ctx, prey):
                continue
            raise Blocked("vanished", f"The {prey.label} is gone from sight, and was not seen to die.")
        ctx.rules.check(ctx.rules.about("creatures", [prey.kind]))
        if set(now.marks) - {"penned"} and not (ctx.leave and ctx.leave.creature == prey.id):
            raise Blocked("taken", f"The {now.label} is somebody's now, so you let it be.", blame=Blame(kind="claimed"))
        if blows > 2 * math.ceil(health) + _SPARE_BLOWS:
            raise unanswered(f"that your blows hurt the {prey.label}")
        if prey.hostile and not now.visible and ctx.senses.tick - glimpsed > _LOST_TICKS:
            raise Blocked("vanished", f"The {prey.label} is out of sight, and not worth following into the dark.")
        if flying and ctx.senses.tick > max(ready, began) + _SWOOP_TICKS:
            raise Blocked("unreachable", f"The {prey.label} stays out of reach.", call("shelter"))
        glimpsed = ctx.senses.tick if now.visible else glimpsed
        # A wolf turns on its hunter at the first blow, which is no reason to break off.
        ctx.fighting |= now.hostile or (species_of(now.kind).neutral and ctx.senses.distance(now.position) < 2 * _REACH)
        if now.hostile and await _gave_ground(ctx, now):
            continue
        await save_worn_gear(ctx)
        if now.hostile:
            await ready_shield(ctx)
        lying, shots = ctx.senses.drops, archer.shots
        if await archer.takes_turn(now):
            if archer.shots > shots:
                weapon, blows = "bow", blows + 1
                began = glimpsed = ctx.senses.tick
            continue
        # Chosen before every blow, for the last one may have broken it. Changing hands resets the charge.
        weapon, held = _quickest_weapon(ctx, now, health), ctx.senses.held
        await hold(ctx, weapon)
        pause = _arms(ctx, weapon)[1]
        ready = max(ready, ctx.senses.tick + pause) if ctx.senses.held != held else ready
        lying = ctx.senses.drops
        if await ctx.body.strike(prey.id, ready, keep=0 if prey.name else _distance_to_keep(now), stand=flying):
            ready, blows = ctx.senses.tick + pause, blows + 1
        elif not flying and (now := ctx.senses.creature(prey.id)) and not now.hissing:
            try:
                await _approach(ctx, now)
            except Blocked as blocked:
                if blocked.code != "unreachable" or not archer.takes_over(now):
                    raise
    ctx.fighting = False
    ctx.tidy_up.remove(claim_after_interrupt)
    if death.by == ctx.body.name:
        claim(death)
    elif death.by:
        blame = Blame(kind="killed", who=death.by, entity=prey.id)
        raise Blocked("taken", f"The {prey.label} was killed by {death.by}, not by you.", blame=blame)
    elif death.cause is None and blows:
        raise Blocked("unconfirmed", f"The server shows that the {prey.label} died, but not whose blow killed it.")
    elif death.cause not in (None, "unknown"):
        blame = Blame(kind="killed", entity=prey.id)
        raise Blocked("taken", f"The {prey.label} died of {death.cause}, not of your blows.", blame=blame)
    else:
        # A player who stands by may have struck the blow.
        bystander = any(c.name and math.dist(c.position, death.position) < 2 * _REACH for c in ctx.senses.creatures)
        cause = None if bystander else Blame(kind="killed", entity=prey.id)
        raise Blocked("taken", f"The {prey.label} died of something else, not of your blows.", blame=cause)
    # Some servers hold the drops back until the body has faded. That is not worth waiting for in a fight.
    return await _spoils(ctx, death.position, lying, 0 if prey.hostile or prey.baby else _FADING_TICKS)


async def _awaited_death(ctx: Context, prey: Creature) -> Killed | None:
    """A death is told once the server has said whose kill it is."""
    if not _death(ctx, prey):
        await ctx.body.wait(2, "killed")
    if not _death(ctx, prey):
        await ctx.body.catch_up()
    return _death(ctx, prey)


async def _gave_ground(ctx: Context, foe: Creature) -> bool:
    """Backs away from a lit fuse, to come again. From a fight that is being lost it runs for good."""
    senses = ctx.senses
    creepers = [c for c in menaces(senses) if explodes(c) and (c.hissing or c.id != foe.id)]
    if creepers and all(creeper.id == foe.id for creeper in creepers):
        await run_from(ctx, creepers, _BLAST)
        return True
    if creepers or (senses.health <= LOSING_HEALTH < ctx.before.health):
        try:
            await run_from(ctx, [foe, *menaces(senses)])
        except Blocked as blocked:
            ctx.note(blocked.message)
            return False  # Cornered.
        why = f"A {creepers[0].label} came near" if creepers else "You were losing"
        raise Blocked("not_safe", f"{why}, so you ran from the {foe.label}.", call("shelter"))
    other = next((c for c in menaces(senses) if c.id != foe.id and not swoops(c.kind)), None)
    if other and senses.distance(other.position) < min(ARM, senses.distance(foe.position) - 2):
        step = call("attack", target=other.kind) if may_fight(other) else call("flee")
        raise Blocked("not_safe", f"A {other.label} is nearer than the {foe.label}.", step)
    return False


async def shear(ctx: Context, sheep: Creature) -> list[Drop]:
    if not await _approach(ctx, sheep):
        raise Blocked("vanished", f"The {sheep.label} is gone from sight.")
    await hold(ctx, "shears")  # Only now, since digging on the way changes what is in the hand.
    lying = ctx.senses.drops
    await ctx.body.touch(sheep.id)
    for _ in range(10):
        if (now := ctx.senses.creature(sheep.id)) and now.sheared:
            ctx.note(f"sheared the {sheep.label}")
            return await _spoils(ctx, now.position, lying)
        await ctx.body.wait(4)
    raise unanswered(f"shearing the {sheep.label}")


def _death(ctx: Context, prey: Creature) -> Killed | None:
    return next((death for death in ctx.heard(Killed) if death.entity == prey.id), None)


async def _spoils(ctx: Context, place: Point, lying: tuple[Drop, ...], patience: int = 0) -> list[Drop]:
    due = ctx.senses.tick + patience
    while True:
        await ctx.body.wait(2)
        if (drops := drops_around(ctx, place, 3.5, lying)) or ctx.senses.tick >= due:
            return drops
