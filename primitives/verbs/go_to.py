from collections.abc import Awaitable, Callable
from typing import ClassVar

from node_bridge.bot.blocks import Block
from node_bridge.bot.goals import Goal, Near, Reach, Surface, ToCreature
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell
from primitives.base.dimensions import title
from primitives.base.geometry import DOWN, LEVEL, UP, beside, middle
from primitives.base.outcome import Blocked, call, call_at
from primitives.base.people import matching
from primitives.base.words import at, listed, quoted
from primitives.contract.arguments import Height, Level
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Arg, At
from primitives.contract.tool import Tool
from primitives.knowledge.containers import CONTAINERS
from primitives.knowledge.surroundings import SIGHT
from primitives.shared.own_knowledge import Hearsay
from primitives.steps.crossing import cross_for
from primitives.steps.journeying import blocks_to, journey
from primitives.steps.mine_ways import retrace_tunnel
from primitives.steps.name_types import DestinationName
from primitives.steps.naming import (
    SURFACE,
    animals_in_sight,
    creatures_named,
    label,
    maybe_named,
    person_in_sight,
    place_name,
    player,
    player_named,
)
from primitives.steps.seeking import last_seen, search_for
from primitives.steps.targets import trying, worth_trying
from primitives.steps.walking import walk
from primitives.verbs.pick_up import pick_up

_FARTHEST = 2000
_HEADWAY = 32
"""A walk that ends so much nearer is partly done."""
_IN_VIEW, _ANY_HEIGHT = 32, 400
_COLUMN = 64
_BESIDE = 2.2
_BLOCK_WITHIN = 5
"""From the feet to the middle of a block whose face is `_BESIDE` from the eyes."""


class GoTo(Tool, name="go_to", group="moving"):
    """Walk to a position, or to a target.

    A target is a person, a remembered place, a building, or the nearest creature, block or dropped item of a kind. A
    dropped item is picked up. The target `surface` is the nearest land under the open sky, out of any cave or pit. In a
    position, `y` may be left out, and a solid block means its top. It may be up to 2000 blocks away. On a long way you
    eat when you need to.

    The targets `portal`, `nether` and `overworld` take you through a lit Nether portal. So does a place, building or
    teammate in another dimension, if a portal is in sight or you have been through one.

    Done means that you stand in that cell, beside the target, or on the far side of the portal.
    """

    summary = (
        "Walk to a position (y optional) or target: a person, remembered place, building, creature, block, drop, "
        "`surface`, or through a `portal`."
    )
    evidence = At(XYZ, target=Arg("target"))
    deadline: ClassVar[int] = 4800
    walks: ClassVar[bool] = True
    phrases = (
        "(come|get) [over|back] (here|to me) {target=me}",
        "come [over|back|down|closer] {target=me}",
        "[over] here {target=me}",
        "(go|come) [back] home {target=home}",
        "(go|come|get) [back] (up|out|outside) {target=surface}",
        "(go|come|get) [back] [up] to [the] surface {target=surface}",
        "(go|come) [back] to {target}",
        "(go to|goto|come to) {x} [{y}] {z}",
    )
    depends_on = ("sites",)

    target: DestinationName | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        if self.x is not None and self.z is not None:
            await _to_position(ctx, self.x, self.y, self.z)
        elif self.target and (self.x, self.y, self.z) == (None, None, None):
            await _to_target(ctx, self.target)
        else:
            raise Blocked("bad_arguments", "go_to needs a target, or both x and z.")


async def _to_position(ctx: Context, x: int, y: int | None, z: int) -> None:
    cell = (x, ctx.senses.cell[1] if y is None else y, z)
    if (distance := blocks_to(ctx, cell)) > _FARTHEST:
        raise Blocked("unreachable", f"That is {distance:.0f} blocks away. One trip is {_FARTHEST} at most.")
    seen = (await ctx.body.block(cell)).loaded
    if y is not None:
        cell = await _standing_room(ctx, cell)

    async def there() -> Verdict:
        here = ctx.senses.cell
        kept = (here[0], here[2]) == (x, z) and (y is None or abs(ctx.senses.position[1] - cell[1]) <= 0.6)
        return Verdict(True, f"You are at {at(here)}.") if kept else _headway(ctx, cell, distance)

    await ctx.begin(there)
    what = at(cell) if y is not None else f"x {x}, z {z}"
    if y is not None and not seen:
        # What is in the cell is known only from near by.
        await journey(ctx, Near(cell=cell, within=_IN_VIEW, height=_ANY_HEIGHT), what, cell)
        cell = await _standing_room(ctx, cell)
    height = None if y is None else 0.6
    if y is None and seen and (water := await _deep_water_at(ctx, cell)):
        cell, height = water, 1
    await journey(ctx, Near(cell=cell, within=0.45, height=height), what, cell)


def _headway(ctx: Context, cell: Cell, distance: float) -> Verdict:
    """Of a walk that began that far from the cell, and has not arrived."""
    left = blocks_to(ctx, cell)
    if distance - left < _HEADWAY:
        return Verdict(False, "")
    return Verdict(False, f"You are at {at(ctx.senses.cell)}, with {left:.0f} of {distance:.0f} blocks to go.", True)


def _lets_in(block: Block) -> bool:
    """Whatever its shape. A shut trapdoor at the top of its cell is a floor."""
    floor = block.properties.get("half") == "top" and str(block.properties.get("open")).lower() == "false"
    return block.climbable or (block.hinged and not floor)


async def _deep_water_at(ctx: Context, cell: Cell) -> Cell | None:
    """Its surface, if that is what tops the cell's column. A bot underground means the cave beneath."""
    x, y, z = cell
    column = await ctx.body.region(cell, 0, _COLUMN)
    top = next((up for up in range(y + _COLUMN, y - _COLUMN, -1) if not column[x, up, z].air), y)
    deep = column[x, top, z].liquid_water and column[x, top - 1, z].liquid_water
    return (x, top, z) if deep and not ctx.senses.cover else None


async def _standing_room(ctx: Context, cell: Cell) -> Cell:
    """The cell, or the top of the block in it."""
    region = await ctx.body.region(cell, 1, 2)

    def free(feet: Cell) -> bool:
        low, high = region[feet], region[beside(feet, UP)]
        return (low.top <= 0.2 or _lets_in(low)) and (high.top == 0 or high.climbable or high.hinged)

    def firm(feet: Cell) -> bool:
        floor = region[beside(feet, DOWN)]
        return floor.top > 0 and not floor.harmful and (not floor.climbable or floor.name == "scaffolding")

    if not region[cell].loaded:
        return cell
    feet = cell if free(cell) or region[cell].top > 1 else beside(cell, UP)
    floor = region[beside(feet, DOWN)]
    if not free(feet):
        filled = cell if region[cell].top > 0.2 and not _lets_in(region[cell]) else beside(cell, UP)
        why, feet = f"there is {region[filled].name} in {at(filled)}", cell
    elif floor.harmful and floor.top > 0:
        why = f"the {floor.name} there hurts"
    elif region[feet].climbable and not firm(feet):
        why = f"whoever stops on the {region[feet].name} slides down"
    elif floor.air and region[feet].air:
        why = "it is in mid-air"
    else:
        return feet
    other = next((each for way in LEVEL if free(each := beside(feet, way)) and firm(each)), None)
    step = call_at("go_to", other) if other else call("go_to", x=cell[0], z=cell[2])
    raise Blocked("unreachable", f"Nobody can stand at {at(cell)}: {why}.", step, cell)


async def _to_target(ctx: Context, text: str) -> None:
    if await cross_for(ctx, text):
        return None
    if cell := ctx.places.get(place_name(text)):
        ctx.resolved(target=place_name(text))
        if ctx.knowledge and (told := ctx.knowledge.told(place_name(text))):
            return await _to_hearsay(ctx, told)
        # Something may have been built on the very spot since.
        return await _approach(ctx, Near(cell=cell, within=_BESIDE, height=2), quoted(place_name(text)), cell)
    if sites := [site for site in ctx.known_sites.sites if site.blueprint == place_name(text)]:
        site = min(sites, key=lambda site: site.distance(ctx.senses.position))
        ctx.resolved(target=site.blueprint)
        cell = site.inside or site.low
        indoors = site.encloses and site.shell_done
        goal = Near(cell=cell, within=1.5, height=1) if indoors else Near(cell=cell, within=_BESIDE + 4, height=3)
        return await _approach(ctx, goal, f"the {site.blueprint}", cell, "in" if indoors else "beside")
    if place_name(text) in SURFACE:
        return await _to_surface(ctx)
    if player_named(ctx.book, ctx.senses, text):
        return await _to_person(ctx, text)
    creatures = creatures_named(ctx.book, ctx.senses, text)
    if creatures and creatures[1]:
        creature = (worth_trying(ctx, creatures[1]) or creatures[1])[0]
        with trying(ctx, [creature]):
            return await _to_creature(ctx, creature)
    item, block = maybe_named(ctx.book, text, "item"), maybe_named(ctx.book, text, "block")
    # Going to a dropped item can only mean getting it.
    if drops := [drop for drop in ctx.senses.drops if item and drop.item in item.names]:
        drops = (worth_trying(ctx, drops) or drops)[:1]
        with trying(ctx, drops):
            return await pick_up(ctx, drops)
    if block and (found := await ctx.body.find(block.names, SIGHT, sighted=CONTAINERS if ctx.knowledge else ())):
        ctx.resolved(target=label(block))
        found = (worth_trying(ctx, found) or found)[:16]
        with trying(ctx, found):
            return await _to_block(ctx, found[0].block.name, block.names, tuple(each.cell for each in found))
    if creatures:
        raise Blocked("not_found", f"No {creatures[0]} is in sight.{animals_in_sight(ctx.senses)}", call("explore"))
    if thing := block or item:
        raise Blocked("not_found", f"No {label(thing)} is in sight.", call("explore"))
    if not matching(text, ctx.senses.players, typos=True):
        known = listed(map(quoted, ctx.places)) if ctx.places else "no places"
        raise Blocked("unknown_name", f"{quoted(text)} is no person, creature or block. You remember {known}.")
    return await _to_person(ctx, text)


async def _to_hearsay(ctx: Context, told: Hearsay) -> None:
    """Done is to be at the spot, whatever turns out to be there."""
    goal = Near(cell=told.at, within=_BESIDE, height=2 if told.has_height else None)
    await _approach(ctx, goal, f"where {quoted(told.name)} was said to be", told.at, "at")
    if not told.has_height:
        ctx.places[told.name] = (told.at[0], ctx.senses.cell[1], told.at[2])


async def _to_surface(ctx: Context) -> None:
    ctx.resolved(target=SURFACE[0])
    if ctx.senses.ceiling:
        message = f"There is no surface in {title(ctx.dimension)}: rock lies over all of it."
        raise Blocked("impossible", message, call("go_to", target="portal"))
    arrived = False

    async def outside() -> Verdict:
        return Verdict(arrived, f"You are on the surface, at {at(ctx.senses.cell)}." if arrived else "")

    await ctx.begin(outside)
    await retrace_tunnel(ctx)
    await walk(ctx, Surface(), "the surface", None)
    arrived = True


async def _to_person(ctx: Context, text: str) -> None:
    name = player(ctx.senses, ctx.body.name, text)
    ctx.resolved(target=name)
    if ctx.sites.invited and await last_seen(ctx, name):  # A companion that was sent far off can be called back.

        async def not_yet() -> Verdict:
            return Verdict(False, "")

        await ctx.begin(not_yet)
        await search_for(ctx, name)
    await _to_creature(ctx, person_in_sight(ctx, name))


async def _to_creature(ctx: Context, creature: Creature) -> None:
    ctx.resolved(target=creature.label)
    what = creature.name or f"the {creature.label}"
    await _approach(ctx, ToCreature(id=creature.id, within=_BESIDE), what, cell_of(creature.position))


async def _to_block(ctx: Context, name: str, kinds: tuple[str, ...], cells: tuple[Cell, ...]) -> None:
    async def still_there() -> bool:
        near = (cell for cell in cells if ctx.senses.distance(middle(cell)) <= _BLOCK_WITHIN)
        return any([(await ctx.body.block(cell)).name in kinds for cell in near])

    await _approach(ctx, Reach(cells=cells, within=_BESIDE), f"the {name}", cells[0], still_there=still_there)


async def _approach(
    ctx: Context,
    goal: Goal,
    what: str,
    where: Cell,
    how: str = "beside",
    still_there: Callable[[], Awaitable[bool]] | None = None,
) -> None:
    arrived, distance = False, blocks_to(ctx, where)

    async def beside_it() -> Verdict:
        if arrived:
            return Verdict(True, f"You are {how} {what}, at {at(ctx.senses.cell)}.")
        return _headway(ctx, where, distance) if isinstance(goal, Near) else Verdict(False, "")

    await ctx.begin(beside_it)
    if isinstance(goal, Near):
        await journey(ctx, goal, what, where)
    elif (await walk(ctx, goal, what, where)).ended == "gone":
        raise Blocked("vanished", f"You lost sight of {what}.")
    if still_there and not await still_there():
        raise Blocked("vanished", f"You came to {at(ctx.senses.cell)}, but {what} is gone.", at=where)
    arrived = True
