from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Annotated

from node_bridge.bot.senses import Creature
from node_bridge.bot.traders import PROFESSIONS
from node_bridge.bot.vision import see_nearest
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, counted, quoted
from primitives.contract.arguments import Height, KnownNames, Level, Meaning, Name
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import XYZ, Arg, Saw
from primitives.contract.tool import Tool
from primitives.knowledge.containers import CONTAINERS, TRAPPED
from primitives.knowledge.surroundings import SIGHT
from primitives.steps import chests, looking, trading
from primitives.steps.looking import Glance, Sight
from primitives.steps.name_types import MeansBlock, MeansCreature
from primitives.steps.naming import (
    creatures_named,
    label,
    maybe_named,
    named,
    person_in_sight,
    place_name,
    player,
    player_named,
)
from primitives.steps.protect_builds import may_use

_MAP = ("map", "around", "here", "ground", "area", "surroundings", "terrain")


class MeansSight(Meaning):
    """A person, a place, or a kind of creature or block. It stays as written, since only a look can tell which."""

    may_be_person = True

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [*MeansCreature().complete(known), *known.places, _MAP[0], *MeansBlock().complete(known)]


class Look(Tool, name="look", group="moving"):
    """Find out what is there, as far as you could see it: nothing behind a wall, and nothing past 64 blocks.

    With a position it is that block and its state, such as a crop's ripeness or a sign's text. You go to a chest and
    open it. With only `x` and `z` it is the height of the ground. With a `target` it is the nearest such block,
    creature or person; you go to a villager, or to a "farmer", and list its offers. With nothing it is a map of 11 by
    11 blocks, with a legend and coordinates. The target `map` with `x` and `z`, or a remembered place, maps that spot.

    Out of doors, heights are those of the land from above, as on the game's maps. Under a roof they are those of the
    floor and the walls in sight.

    Done means that the server has what you say that you saw.
    """

    summary = "See the block or chest at a position, the height at x,z, the nearest target, or else a map."
    evidence = Saw(XYZ, target=Arg("target"))
    informs = True
    outlasts = ("dusk", "hungry")
    phrases = (
        "look [around|about]",
        "(look at|look in|look for|what is at|what's at) {x} {y} {z}",
        "(look at|look in|look into|look inside|check|what is in|what's in) [the|that|this|my|a] {target}",
        "open [the|a|my] (chest|chests) {target=chest}",
        "(where is|where are) [the|a] [nearest|closest] {target}",
    )
    depends_on = ("moving_creatures",)

    target: Annotated[Name, MeansSight()] | None = None
    x: Level | None = None
    y: Height | None = None
    z: Level | None = None

    async def perform(self, ctx: Context) -> None:
        x, y, z, target = self.x, self.y, self.z, self.target
        mapping = target is not None and place_name(target) in _MAP
        if (x is None) != (z is None) or (x is None and y is not None):
            raise Blocked("bad_arguments", "look takes x, y and z for a block, or x and z for the ground.")
        if x is None or z is None:
            centre = ctx.senses.cell if target is None or mapping else ctx.places.get(place_name(target))
            if centre:
                ctx.resolved(**({"target": _MAP[0]} if target else {}))
                await _glance(ctx, partial(looking.land, ctx, *centre[::2]))
            else:
                await _at_target(ctx, target or "")
        elif mapping:
            ctx.resolved(target=_MAP[0])
            await _glance(ctx, partial(looking.land, ctx, x, z))
        elif y is None:
            await _glance(ctx, partial(looking.ground, ctx, x, z))
        else:
            await _at_block(ctx, (x, y, z))


async def _glance(ctx: Context, glance: Glance) -> None:
    """What is told is seen last of all, so that it is still true when the call ends."""
    first = await glance()

    async def seen() -> Verdict:
        try:
            sight = await glance()
        except Blocked:
            sight = first
        ctx.effects += sight.effects
        return Verdict(True, sight.words)

    await ctx.begin(seen)


async def _close_up(ctx: Context, look: Callable[[], Awaitable[Sight]], from_afar: Sight | None) -> None:
    """For what has to be walked to and opened."""
    sight: Sight | None = None

    async def seen() -> Verdict:
        if sight is None:
            return Verdict(False, from_afar.words if from_afar else "")
        ctx.effects += sight.effects
        return Verdict(True, sight.words)

    await ctx.begin(seen)
    sight = await look()


async def _at_block(ctx: Context, cell: Cell) -> None:
    block = await ctx.body.block(cell)
    familiar = (
        block.name in CONTAINERS
        and ctx.knows_of(cell)
        and (ctx.sites.owns(cell) or ctx.sites.chest(chests.key_of(cell, block)))
    )
    familiar = familiar or (ctx.sites.invited and chests.key_of(cell, block) in await chests.nearby(ctx))
    from_afar = None if familiar and may_use(ctx, cell) else await looking.block(ctx, cell)
    shut = ""
    if block.name in CONTAINERS and not may_use(ctx, cell):
        shut = " It is not yours, and a guest opens no other."
    elif block.name == TRAPPED and not familiar:
        shut = " Opening it may set something off, so only take and store do, given its position."
    elif block.name in CONTAINERS:
        return await _close_up(ctx, partial(looking.inside, ctx, cell), from_afar)

    async def glance() -> Sight:
        sight = await looking.block(ctx, cell)
        return sight._replace(words=sight.words + shut)

    return await _glance(ctx, glance)


async def _at_target(ctx: Context, text: str) -> None:
    book, senses, word = ctx.book, ctx.senses, place_name(text).removesuffix("s")
    if player_named(book, senses, text):
        ctx.resolved(target=(name := player(senses, ctx.body.name, text)))
        return await _at_creature(ctx, name, [person_in_sight(ctx, name)])
    if word in (*PROFESSIONS, "trader"):
        ctx.resolved(target="wandering_trader" if word == "trader" else "villager")
        traders = await trading.traders_about(ctx)
        return await _at_creature(ctx, word, [t.creature for t in traders if t.career.profession.endswith(word)])
    creatures, blocks = creatures_named(book, senses, text), maybe_named(book, text, "block")
    if creatures and (creatures[1] or not blocks):
        ctx.resolved(target=creatures[0])
        return await _at_creature(ctx, *creatures)
    if blocks:
        ctx.resolved(target=label(blocks))
        if seen := await see_nearest(ctx.body, blocks.names, SIGHT):
            return await _at_block(ctx, seen.cell)
    raise _nothing_like(ctx, text, label(blocks) if blocks else None)


def _nothing_like(ctx: Context, text: str, block: str | None) -> Blocked:
    """What is remembered of an item is no sight, so it is told with the refusal."""
    items = maybe_named(ctx.book, text, "item") if block else named(ctx.book, text)
    for chest in sorted(chests.remembered(ctx), key=lambda chest: ctx.senses.distance(chest.cell)):
        if items and (held := {name: chest.contents[name] for name in items.names if name in chest.contents}):
            message = f"You see no {block or label(items)}, but the chest at {at(chest.cell)} held {counted(held)}."
            return Blocked("not_found", message, call("take", item=label(items)))
    if block:
        return Blocked("not_found", f"You see no {block} within {SIGHT} blocks.", call("explore"))
    return Blocked("not_found", f"{quoted(text)} is no block or creature, and no chest that you know of holds any.")


async def _at_creature(ctx: Context, kind: str, creatures: list[Creature]) -> None:
    shown = await looking.showing(ctx, creatures)
    if not shown:
        person = any(creature.name for creature in creatures)
        step = call("go_to", target=kind) if person else call("explore")
        raise Blocked("not_found", f"You cannot see {kind} from here." if person else f"You see no {kind}.", step)
    traders = [trader for trader in await trading.traders_about(ctx) if trader.creature.id in shown]
    # Of several villagers it is the nearest that has not been asked yet, so that each look shows another.
    if willing := sorted((t for t in traders if not t.refusal), key=lambda t: t.creature.id in ctx.sites.offers):
        from_afar = await looking.creature(ctx, willing[0].creature.id)
        return await _close_up(ctx, partial(looking.offers, ctx, willing[0]), from_afar)
    more = f" You see {len(shown) - 1} more." if len(shown) > 1 else ""
    if traders:
        more = f" {traders[0].refusal}{more}"
    return await _glance(ctx, partial(looking.creature, ctx, traders[0].creature.id if traders else shown[0], more))
