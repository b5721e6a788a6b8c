from typing import ClassVar

from node_bridge.bot.goals import Goal, Near, Reach, ToCreature
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell
from primitives.base.geometry import LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.people import matching
from primitives.base.words import at, listed, quoted
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Height, Level, Name, Tool
from primitives.knowledge.surroundings import SIGHT
from primitives.steps.naming import (
    animals_in_sight,
    creature_in_sight,
    creatures_named,
    label,
    maybe_named,
    place_name,
    player_named,
)
from primitives.steps.walking import walk
from primitives.verbs.pick_up import pick_up

_FARTHEST = 400
_BESIDE = 2.2


class GoTo(Tool):
    """Walk to a position (y may be left out), or to a target: a person, a remembered place, a building, or the
    nearest creature, block or dropped item of a kind."""

    deadline: ClassVar[int] = 4800
    walks: ClassVar[bool] = True

    target: Name | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, act: Action) -> None:
        if self.x is not None and self.z is not None:
            await _to_position(act, self.x, self.y, self.z)
        elif self.target and (self.x, self.y, self.z) == (None, None, None):
            await _to_target(act, self.target)
        else:
            raise Blocked("bad_arguments", "go_to needs a target, or both x and z.")


async def _to_position(act: Action, x: int, y: int | None, z: int) -> None:
    cell = (x, act.senses.cell[1] if y is None else y, z)
    if (distance := act.senses.distance(middle(cell))) > _FARTHEST:
        raise Blocked("unreachable", f"That is {distance:.0f} blocks away. One trip is {_FARTHEST} at most.")
    if y is not None:
        cell = await _standing_room(act, cell)

    async def there() -> Verdict:
        here = act.senses.cell
        kept = (here[0], here[2]) == (x, z) and (y is None or abs(act.senses.position[1] - cell[1]) <= 0.6)
        return Verdict(kept, f"You are at {at(here)}." if kept else "")

    await act.begin(there)
    goal = Near(cell=cell, within=0.45, height=None if y is None else 0.6)
    await walk(act, goal, at(cell) if y is not None else f"x {x}, z {z}", cell)


async def _standing_room(act: Action, cell: Cell) -> Cell:
    """The cell, or the top of the block in it."""
    region = await act.body.region(cell, 1, 2)

    def free(feet: Cell) -> bool:
        return region[feet].top <= 0.2 and region[beside(feet, UP)].top == 0

    if not region[cell].loaded or free(cell):
        return cell
    if region[cell].top <= 1 and free(beside(cell, UP)):
        return beside(cell, UP)
    filled = cell if region[cell].top > 0.2 else beside(cell, UP)
    other = next((beside(cell, way) for way in LEVEL if free(beside(cell, way))), None)
    message = f"Nobody can stand at {at(cell)}: there is {region[filled].name} in {at(filled)}."
    raise Blocked("unreachable", message, call_at("go_to", other) if other else None, cell)


async def _to_target(act: Action, text: str) -> None:
    if cell := act.places.get(place_name(text)):
        act.resolved(target=place_name(text))
        # Something may have been built on the very spot since.
        return await _approach(act, Near(cell=cell, within=_BESIDE, height=2), quoted(place_name(text)), cell)
    if sites := [site for site in act.sites.sites if site.blueprint == place_name(text)]:
        site = min(sites, key=lambda site: site.distance(act.senses.position))
        act.resolved(target=site.blueprint)
        cell = site.inside or site.low
        indoors = site.encloses and site.shell_done
        goal = Near(cell=cell, within=1.5, height=1) if indoors else Near(cell=cell, within=_BESIDE + 4, height=3)
        return await _approach(act, goal, f"the {site.blueprint}", cell, "in" if indoors else "beside")
    if player_named(act.book, act.senses, text):
        return await _to_creature(act, creature_in_sight(act, text)[0])
    creatures = creatures_named(act.book, act.senses, text)
    if creatures and creatures[1]:
        return await _to_creature(act, creatures[1][0])
    item, block = maybe_named(act.book, text, "item"), maybe_named(act.book, text, "block")
    # Going to a dropped item can only mean getting it.
    if drops := [drop for drop in act.senses.drops if item and drop.item in item.names]:
        return await pick_up(act, drops[:1])
    if block and (found := await act.body.find(block.names, SIGHT)):
        act.resolved(target=label(block))
        return await _to_block(act, found[0].block.name, tuple(each.cell for each in found[:16]))
    if creatures:
        raise Blocked("not_found", f"No {creatures[0]} is in sight.{animals_in_sight(act.senses)}", call("explore"))
    if thing := block or item:
        raise Blocked("not_found", f"No {label(thing)} is in sight.", call("explore"))
    if not matching(text, act.senses.players, typos=True):
        known = listed(map(quoted, act.places)) if act.places else "no places"
        raise Blocked("unknown_name", f"{quoted(text)} is no person, creature or block. You remember {known}.")
    return await _to_creature(act, creature_in_sight(act, text)[0])


async def _to_creature(act: Action, creature: Creature) -> None:
    act.resolved(target=creature.label)
    what = creature.name or f"the {creature.label}"
    await _approach(act, ToCreature(id=creature.id, within=_BESIDE), what, cell_of(creature.position))


async def _to_block(act: Action, name: str, cells: tuple[Cell, ...]) -> None:
    await _approach(act, Reach(cells=cells, within=_BESIDE), f"the {name}", cells[0])


async def _approach(act: Action, goal: Goal, what: str, where: Cell, how: str = "beside") -> None:
    arrived = False

    async def beside_it() -> Verdict:
        return Verdict(arrived, f"You are {how} {what}, at {at(act.senses.cell)}." if arrived else "")

    await act.begin(beside_it)
    if (await walk(act, goal, what, where)).ended == "gone":
        raise Blocked("vanished", f"You lost sight of {what}.")
    arrived = True
