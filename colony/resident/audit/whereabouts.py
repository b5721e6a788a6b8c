"""Evidence of where a player ends up. Each function says how it is not so, or gives None."""

import math

from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.witness import CannotTell, Witness
from primitives.contract.evidence import At, Moved, Remembered, Safe
from primitives.knowledge.danger import swoops
from recipes.ground import ground, wild

_SLACK = 1.5
"""A bot sees a creature a few ticks late, and a block is reached from the eyes."""
_DRIFT = 1.2
"""Blocks that a creature may run for each tick of lag, in the two round trips between an arrival and its audit."""
_YARD = 3.5
"""So much farther off is still beside a building."""
_SKY, _TOP, _PIT = 128, 320, 5
_AROUND = ((5, 0), (4, 4), (0, 5), (-4, 4), (-5, 0), (-4, -4), (0, -5), (4, -4))


async def not_at(evidence: At, claim: AuditedCall, server: Witness) -> str | None:
    x, y, z = server.after.position
    where = f"the server has {server.name} at {x:.1f},{y:.1f},{z:.1f}"
    began, ended = server.before.dimension, server.after.dimension
    # A position is meant in the dimension where it is given, unless calls of other tools came first.
    if ended != claim.senses.dimension or (ended != began and claim.position(evidence.position) and not claim.calls):
        return f"{where} in {ended}"
    if asked := claim.position(evidence.position):
        there = (math.floor(x), math.floor(z)) == (asked[0], asked[2]) and (asked[1] is None or -1 < y - asked[1] < 1.7)
        return None if there else where
    if (target := claim.text(evidence.target)) is None:
        raise CannotTell("the call has neither the position nor the target that its evidence refers to")
    return None if await _near(target, evidence.within, claim, server) else f"{where}, which is not near {target}"


async def _near(target: str, within: float, claim: AuditedCall, server: Witness) -> bool:
    """Any meaning of the name will do."""
    here, drift = server.after.position, _SLACK + _DRIFT * server.lag
    if target == server.after.dimension != server.before.dimension:
        return True
    if target in claim.places and math.dist(claim.places[target], here) <= within + _SLACK:
        return True
    if target == "surface" and await _on_the_surface(claim, server):
        return True
    if any(site.blueprint == target and site.distance(here) <= within + _YARD for site in claim.sites.sites):
        return True
    if target in claim.senses.players:
        position = await server.position_of(target)
        if position and math.dist(position, here) <= within + drift:
            return True
    if any(server.more(item) > 0 for item in claim.meanings(target, "item")):
        return True
    if (blocks := claim.meanings(target, "block")) and await server.has_block(blocks, within + _SLACK):
        return True
    # A creature's kind is the last word of what it is called, as in "baby black sheep".
    kinds = claim.meanings(target, "mob") or claim.meanings(target.rpartition(" ")[2], "mob")
    if kinds and any(mob.kind in kinds for mob in (await server.vicinity(within + drift)).mobs):
        return True
    seen = (each for each in claim.senses.creatures if each.kind in kinds or each.name == target)
    if any(math.dist(each.position, here) <= within for each in seen):
        raise CannotTell(f"{target} was near when the bot last saw it, and has gone since")
    return False


async def _on_the_surface(claim: AuditedCall, server: Witness) -> bool:
    """With no ground, roof or water overhead, and not walled in by higher ground on nearly all sides."""
    x, y, z = (math.floor(n) for n in server.after.position)

    async def column(dx: int, dz: int, rises: range) -> list[str]:
        return await server.blocks([(x + dx, y + rise, z + dz) for rise in rises if y + rise < _TOP])

    def covers(names: list[str]) -> bool:
        built = (name for name in names if name not in wild(claim.book) and name != "barrier")
        return not ground(claim.book).isdisjoint(names) or any(claim.book.blocks[name].solid for name in built)

    overhead = await column(0, 0, range(2, _SKY))
    walls = [covers(await column(dx, dz, range(_PIT, 2 * _PIT))) for dx, dz in _AROUND]
    return not covers(overhead) and overhead[:1] != ["water"] and sum(walls) < len(_AROUND) - 1


def not_moved(evidence: Moved, claim: AuditedCall, server: Witness) -> str | None:
    start, end = server.before.position, server.after.position
    if server.before.dimension != server.after.dimension:
        raise CannotTell("the walk ended in another dimension")
    walked, towards = math.dist(start, end), claim.text(evidence.towards)
    if towards == "down":
        walked = start[1] - end[1]
    elif towards:
        dx, dz = ("east" in towards) - ("west" in towards), ("south" in towards) - ("north" in towards)
        if not (dx or dz):
            raise CannotTell(f"{towards!r} is no compass direction")
        walked = ((end[0] - start[0]) * dx + (end[2] - start[2]) * dz) / math.hypot(dx, dz)
    if walked >= claim.number(evidence.at_least):
        return None
    return f"the server saw a walk of {walked:.1f} blocks {towards or 'in all'}"


async def not_safe(evidence: Safe, claim: AuditedCall, server: Witness) -> str | None:
    if not server.after.alive:
        return f"{server.name} is dead"
    vicinity, senses = await server.vicinity(evidence.within), claim.senses
    seen = {creature.id for creature in senses.creatures if creature.visible}
    # Each danger, and whether the bot had been told of it. Nobody outruns a phantom, so it does not count.
    dangers = [
        (f"a {mob.kind} is in sight", mob.id in seen) for mob in vicinity.mobs if mob.watching and not swoops(mob.kind)
    ]
    dangers += [(f"{server.name} is burning", senses.burning)] * vicinity.burning
    dangers += [(f"{server.name} cannot breathe", senses.stuck_in is not None)] * vicinity.breathless
    if known := next((danger for danger, told in dangers if told), None):
        return known
    if dangers:
        raise CannotTell(f"{dangers[0][0]}, which may have come about after the action")
    return None


def not_remembered(evidence: Remembered, claim: AuditedCall, server: Witness) -> str | None:
    name, start, end = claim.text(evidence.name), server.before.position, server.after.position
    if (cell := claim.places.get(name or "")) is None:
        return f"its memory has no place {name!r}"
    # Somebody who falls or drifts was somewhere between the two.
    near = math.dist([n + 0.5 for n in cell], end) < 2 + math.dist(start, end)
    return None if near else f"its memory has {name!r} at {cell}, where it does not stand"
