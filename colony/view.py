"""All that a mind is told before a decision: as data, and as text with the most urgent first."""

import math
from collections import defaultdict

from pydantic import BaseModel, ConfigDict

from node_bridge.senses import DAY, Cell, Creature, Point, Senses, cell_of
from primitives.daylight import DUSK, NIGHT
from primitives.outcome import Call, Code, Status
from primitives.words import at, counted, listed


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Sighting(_Frozen):
    """Some things of one kind, by the nearest of them. Sheep are told apart by colour."""

    what: str
    count: int
    distance: int
    at: Cell


class Neighbour(_Frozen):
    name: str
    distance: int | None
    """None when out of sight."""
    doing: str | None


class Deed(_Frozen):
    """An earlier call and what came of it."""

    call: Call
    status: Status
    code: Code | None
    message: str
    next_step: Call | None


class View(_Frozen):
    name: str
    time: int
    position: Cell
    health: float
    food: int
    alerts: tuple[str, ...]
    meal: Call | None
    """The next step towards a meal, when hungry."""
    inventory: dict[str, int]
    free_slots: int
    creatures: tuple[Sighting, ...]
    blocks: tuple[Sighting, ...]
    drops: tuple[Sighting, ...]
    craftable: tuple[str, ...]
    neighbours: tuple[Neighbour, ...]
    recent: tuple[Deed, ...]
    """Oldest first."""

    @property
    def night(self) -> bool:
        return DUSK <= self.time % DAY < NIGHT.stop

    @property
    def seconds_to_dusk(self) -> int:
        return 0 if self.night else (DUSK - self.time) % DAY // 20

    def text(self) -> str:
        sun = "It is night." if self.night else f"Dusk in {self.seconds_to_dusk} s."
        lines = [
            f"You are {self.name}, at {at(self.position)}. Health {math.ceil(self.health)}/20, food {self.food}/20.",
            *(f"! {alert}" for alert in self.alerts),
            f"Day {self.time // DAY + 1}. {sun}",
            f"You carry: {counted(self.inventory)}.",
            f"Creatures: {_sightings(self.creatures)}.",
            f"Blocks: {listed(f'{block.what} {block.distance} m at {at(block.at)}' for block in self.blocks)}.",
            f"On the ground: {_sightings(self.drops)}.",
            f"You can craft now: {listed(self.craftable)}.",
            f"Neighbours: {listed(map(_neighbour, self.neighbours))}.",
            *(f"Earlier: {deed.call} {deed.status}. {deed.message}" for deed in self.recent[-3:]),
        ]
        return "\n".join(lines)


def _sightings(sightings: tuple[Sighting, ...]) -> str:
    return listed(f"{sighting.count} {sighting.what} ({sighting.distance} m)" for sighting in sightings[:12])


def _neighbour(neighbour: Neighbour) -> str:
    where = "out of sight" if neighbour.distance is None else f"{neighbour.distance} m"
    return f"{neighbour.name} ({where}{f', {neighbour.doing}' if neighbour.doing else ''})"


def creatures_seen(senses: Senses) -> tuple[Sighting, ...]:
    kinds: defaultdict[str, list[Creature]] = defaultdict(list)
    for creature in senses.creatures:
        if not creature.name:
            kinds[creature.label].append(creature)
    return tuple(_sighting(senses, label, len(herd), herd[0].position) for label, herd in kinds.items())


def drops_seen(senses: Senses, radius: float) -> tuple[Sighting, ...]:
    near = [drop for drop in senses.drops if senses.distance(drop.position) <= radius]
    nearest = {drop.item: drop for drop in reversed(near)}
    return tuple(
        _sighting(senses, item, sum(drop.count for drop in near if drop.item == item), nearest[item].position)
        for item in dict.fromkeys(drop.item for drop in near)
    )


def _sighting(senses: Senses, what: str, count: int, point: Point) -> Sighting:
    return Sighting(what=what, count=count, distance=round(senses.distance(point)), at=cell_of(point))
