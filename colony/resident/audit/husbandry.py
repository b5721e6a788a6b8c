"""What the server must show of animals that were led, and of plants. Each gives how it is not so, or None."""

import math
from collections.abc import Collection

from colony.resident.audit.claim import AuditedCall
from colony.resident.audit.witness import Witness
from node_bridge.bot.herds import Enclosure
from node_bridge.bot.senses import cell_of
from node_bridge.types import Point
from primitives.base.geometry import DOWN, LEVEL, beside
from primitives.base.words import coordinates
from primitives.contract.evidence import Brought, Growing
from primitives.knowledge.crops import CROPS, plain
from primitives.shared.sites import PEN

_Box = tuple[Point, Point]

_SLACK = 1
"""An animal walks on while the server is asked."""
_IN_A_PEN = 8
"""A pen may be a whole yard, so there is a limit in one too."""
_PLANTS_WITHIN, _MOST_PLANTS = 80, 1000


async def not_brought(evidence: Brought, claim: AuditedCall, server: Witness) -> str | None:
    creature, to = claim.text(evidence.creature) or "", claim.text(evidence.to) or ""
    kinds = claim.meanings(creature, "mob") or claim.meanings(creature.rpartition(" ")[2], "mob")
    wanted, denials = claim.number(evidence.at_least), []
    for place, is_building in await _places(to, claim, server):
        pen = None if is_building else await _pen_round(place, kinds, claim)
        box = _in_pen(place, pen) if pen else _around(place, -0.5 if to == PEN else evidence.within + _SLACK)
        found = sum([await server.creatures_in(kind, *box) for kind in kinds])
        more = found - _stock(pen, box, kinds, claim) if pen else found
        if more < wanted:
            denials.append(f"the server has {more}{' more' * (more < found)} {creature} at {to}, not {wanted}")
        elif denial := await _ajar(pen, server):
            denials.append(denial)
        else:
            return None
    return denials[0] if denials else f"there is no such place as {to!r}"


async def _places(to: str, claim: AuditedCall, server: Witness) -> list[tuple[_Box, bool]]:
    """One for each meaning of the name, and whether it is a building other than a pen."""
    points: list[Point | None] = [claim.places.get(to)]
    if position := coordinates(to):
        x, y, z = position
        points.append((x, server.after.position[1] if y is None else y, z))
    if to in claim.senses.players and (person := await server.position_of(to)):
        points.append(cell_of(person))
    buildings = [((site.low, site.high), to != PEN) for site in claim.sites.sites if site.blueprint == to]
    return [*buildings, *(((point, point), False) for point in points if point)]


def _around(place: _Box, by: float) -> _Box:
    """Its height is that of the ground, or else of the player, so it is given more room."""
    (x, y, z), (right, top, front) = place
    return (x - by, y - _IN_A_PEN, z - by), (right + 1 + by, top + _IN_A_PEN, front + 1 + by)


def _in_pen(place: _Box, pen: Enclosure) -> _Box:
    """As far as the middle of its fence."""
    (x, y, z), (right, top, front) = _around(place, _IN_A_PEN)
    xs, _, zs = zip(*pen.cells, strict=True)
    low = max(x, min(xs) - 0.5), y, max(z, min(zs) - 0.5)
    return low, (min(right, max(xs) + 1.5), top, min(front, max(zs) + 1.5))


async def _pen_round(place: _Box, kinds: Collection[str], claim: AuditedCall) -> Enclosure | None:
    """The one that has the middle of the place in it, and the nearest of those animals."""
    x, y, z = (math.floor((low + high) / 2) for low, high in zip(*place, strict=True))
    animals = (creature.position for creature in claim.senses.creatures if creature.kind in kinds)
    for position in sorted(animals, key=lambda position: math.dist(position, (x, y, z)))[:3]:
        feet = cell_of((position[0], position[1] + 0.2, position[2]))
        # One that leans on a fence stands in the fence's cell.
        for cell in (feet, *(beside(feet, way) for way in LEVEL)):
            pen = await claim.body.enclosure(cell)
            if pen and pen.gates and any(each[::2] == (x, z) for each in pen.cells):
                return pen
    return None


def _stock(pen: Enclosure, box: _Box, kinds: Collection[str], claim: AuditedCall) -> int:
    """Those that were seen there both before and after the call."""

    def there(position: Point) -> bool:
        return pen.holds(position) and all(a <= n <= b for a, n, b in zip(box[0], position, box[1], strict=True))

    before, after = (
        {each.id for each in senses.creatures if each.kind in kinds and there(each.position)}
        for senses in (claim.senses_before, claim.senses)
    )
    return len(before & after)


async def _ajar(pen: Enclosure | None, server: Witness) -> str | None:
    gates = pen.gates if pen else ()
    for gate, block in zip(gates, await server.blocks(gates), strict=True):
        if not await server.has_state(gate, block, {"open": "false"}):
            return f"the gate at {gate} is not shut"
    return None


async def not_growing(evidence: Growing, claim: AuditedCall, server: Witness) -> str | None:
    if claim.value(evidence.at_least) is None:
        return None
    plant, wanted = claim.text(evidence.plant), claim.number(evidence.at_least)
    names = [crop for crop in CROPS if plant in (None, plain(crop.removeprefix("attached_")))] or [str(plant)]
    # On a hillside, the patches of one field lie far above one another.
    near = await claim.body.find(names, _PLANTS_WITHIN, height=_PLANTS_WITHIN, each=_MOST_PLANTS)
    cells = [found.cell for found in near]
    real = {cell for cell, block in zip(cells, await server.blocks(cells), strict=True) if block in names}
    # A stalk of cane is one plant, however tall.
    growing = sum(beside(cell, DOWN) not in real for cell in real)
    return None if growing >= wanted else f"the server has {growing} {plant or 'crops'} growing, not {wanted}"
