"""What a resident says that it saw, held against what the server has."""

import math
from collections import Counter

from colony.resident.audit.claim import AuditedCall, amount
from colony.resident.audit.witness import CannotTell, Witness
from node_bridge.types import Cell
from primitives.base.outcome import Effect
from primitives.contract.evidence import Saw
from recipes.ground import ground

_AIR = ("air", "cave_air", "void_air")
_SIDES = ((0, 1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0, -1, 0))
_SAME_MOMENT = 2
"""Ticks by which a bot's clock may trail that of a server beside it."""
_SLACK, _DRIFT = 3, 1.2
"""A bot sees a creature a few ticks late, and it runs on for each tick of lag."""


async def was_there(effect: Effect, claim: AuditedCall, server: Witness) -> bool:
    """For an effect of the kinds `saw`, `saw_inside` and `saw_offer`."""
    if effect.kind == "saw_offer":
        deeds = (deed for deed in server.journal().deeds("offered") if deed.entity == effect.entity)
        offers = (offer for deed in deeds for offer in dict(deed)["offers"])
        return any(effect.what == ",".join(f"{item}={count}" for item, count in offer) for offer in offers)
    if (cell := effect.at) is None:
        return False
    if effect.entity is not None:
        return await _creature_there(effect, cell, server)
    if effect.kind == "saw_inside":
        told: Counter[str] = Counter()
        for each in claim.effects("saw_inside"):
            told[each.what or ""] += amount(each) * (each.at == cell)
        true = +told == await server.contents(cell)
    else:
        true = await _block_there(effect.what, cell, claim, server)
    if not true and server.lag > _SAME_MOMENT:
        raise CannotTell(f"what is at {cell} may have changed since it was seen")
    return true


async def _block_there(what: str | None, cell: Cell, claim: AuditedCall, server: Witness) -> bool:
    """Without a name, it is any block but air. One that is buried on all sides cannot have been seen."""
    name, _, state = (what or "").removesuffix("]").partition("[")
    there, above = await server.blocks([cell, (cell[0], cell[1] + 1, cell[2])])
    if there != name if name else there in _AIR:
        return False
    if state and not await server.has_state(cell, name, dict(part.partition("=")[::2] for part in state.split(","))):
        return False
    if above in _AIR or math.dist(cell, server.after.position) < 2:
        return True
    for dx, dy, dz in _SIDES:
        (cover,) = await server.blocks([(cell[0] + dx, cell[1] + dy, cell[2] + dz)])
        if cover not in ground(claim.book) or not claim.book.blocks[cover].solid or "ice" in cover:
            return True
    return False


async def _creature_there(effect: Effect, cell: Cell, server: Witness) -> bool:
    within = _SLACK + _DRIFT * server.lag
    if effect.to:
        position = await server.position_of(effect.to)
        return position is not None and math.dist(position, cell) <= within
    mobs = (await server.vicinity(math.dist(server.after.position, cell) + within)).mobs
    return any(
        (mob.id, mob.kind) == (effect.entity, effect.what) and math.dist(mob.position, cell) <= within for mob in mobs
    )


def not_seen(evidence: Saw, claim: AuditedCall) -> str | None:
    """Each effect is checked by itself. This asks that one of them answers the question."""
    sights, asked, target = claim.effects("saw"), claim.position(evidence.position), claim.text(evidence.target)
    mapped = target == "map"
    if asked and not mapped:
        x, y, z = asked
        sights = [e for e in sights if e.at and e.at[::2] == (x, z) and y in (None, e.at[1]) and e.entity is None]
    elif target and not mapped:
        kinds = claim.meanings(target, "block") | claim.meanings(target, "mob")
        kinds |= claim.meanings(target.rpartition(" ")[2], "mob")
        sights = [e for e in sights if e.to == target or (e.what or "").partition("[")[0] in kinds]
    return None if sights else "it reports no sight of what it was to look at"
