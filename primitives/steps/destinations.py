"""Where animals are to be led, and when one is there."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from node_bridge.bot.herds import Enclosure
from node_bridge.bot.senses import Creature
from node_bridge.types import Cell, Point
from primitives.base.geometry import UP, beside, middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.people import matching
from primitives.base.words import at, coordinates, listed, quoted
from primitives.contract.arguments import KnownNames, Meaning
from primitives.contract.context import Context
from primitives.shared.sites import PEN, Box, Site
from primitives.steps import pens
from primitives.steps.name_types import MeansPerson
from primitives.steps.naming import person_in_sight, place_name, player

_BESIDE, _IN_A_PEN = 4, 8
_COLUMN = 48
_FARTHEST = 300


class MeansWhere(Meaning):
    """A position as "x,y,z" or "x,z", a remembered place, a building, or somebody else."""

    may_be_person = True

    def resolve(self, text: str, known: KnownNames) -> str:
        if coordinates(text):
            return text
        if (name := place_name(text)) in (*known.places, PEN):
            return name
        if not matching(text, known.senses.players, typos=True):
            places = listed(map(quoted, dict.fromkeys(known.places))) if known.places else "no places"
            raise Blocked("unknown_name", f'{quoted(text)} is no place, person or "x,z". You know {places}.')
        return player(known.senses, known.name, text)

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [*known.places, *MeansPerson().complete(known)]


@dataclass(frozen=True)
class Destination:
    """`cell` is where its leader goes, unless that is up to the walls of a `building`."""

    what: str
    cell: Cell
    pen: Enclosure | None = None
    building: Site | None = None

    @property
    def box(self) -> Box:
        return (self.building.low, self.building.high) if self.building and not self.pen else (self.cell, self.cell)

    @property
    def within(self) -> int:
        """How near to the `box` its leader goes."""
        return 1 if self.building and not self.pen else 0

    @property
    def phrase(self) -> str:
        return f"{'at' if not self.pen else 'in' if self.building else 'in the pen at'} {self.what}"

    def gap(self, point: Point) -> float:
        return self.building.distance(point) if self.building else math.dist(point, middle(self.cell))

    def has(self, animal: Creature) -> bool:
        if self.pen:
            return self.pen.holds(animal.position) and self.gap(animal.position) <= _IN_A_PEN
        return self.gap(animal.position) <= _BESIDE


async def destination(ctx: Context, name: str) -> Destination:
    """As it is now: a person moves, and a far pen is seen only from near by. `name` has been resolved."""
    site = None
    if position := coordinates(name):
        x, y, z = position
        cell = await _ground(ctx, (x, ctx.senses.cell[1] if y is None else y, z), from_above=y is None)
        what = at(cell)
    elif place := ctx.places.get(name):
        cell, what = place, quoted(name)
    elif sites := [site for site in ctx.known_sites.sites if site.blueprint == name]:
        site = min(sites, key=lambda site: (not site.finished, site.distance(ctx.senses.position)))
        cell, what = site.inside or site.origin or site.low, f"the {name}"
    elif name == PEN:
        raise Blocked(
            "not_found",
            "You know of no pen here." if ctx.knowledge else "The colony has no pen here.",
            call("build", blueprint=PEN),
        )
    elif name in ctx.senses.players:
        cell, what = await pens.footing(ctx, person_in_sight(ctx, name).position), name
    else:
        raise Blocked("impossible", f"{quoted(name)} is in another dimension, and you lead no animal through a portal.")
    if (distance := ctx.senses.distance(middle(cell))) > _FARTHEST:
        raise Blocked("unreachable", f"That is {distance:.0f} blocks away. An animal is led {_FARTHEST} at most.")
    pen = await pens.pen_at(ctx, middle(cell))
    if site and name == PEN and not pen and (await ctx.body.block(cell)).loaded:
        step = call_at("build", site.origin or cell, blueprint=PEN)
        raise Blocked(
            "impossible", f"The pen at {at(cell)} would keep nothing in: it has a gap, or no gate.", step, cell
        )
    # A fence round a whole yard does not make a pen of the house in it.
    return Destination(what, cell, None if site and pen and not all(map(site.holds, pen.gates)) else pen, site)


async def _ground(ctx: Context, cell: Cell, *, from_above: bool) -> Cell:
    """The first free cell above the floor there."""
    column = await ctx.body.region(cell, 0, _COLUMN)
    feet = beside(cell, UP, _COLUMN) if from_above else cell
    if not column[cell].loaded:
        return cell
    while (
        (block := column[feet]).loaded and not block.liquid_water and (not block.top or block.name.endswith("_leaves"))
    ):
        feet = beside(feet, UP, -1)
    return beside(feet, UP)
