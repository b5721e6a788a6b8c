"""Looking at a block, the ground or a creature. Each look gives its words, and what they claim as effects."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from node_bridge.bot.senses import Creature, Drop, cell_of
from node_bridge.bot.stacks import Stack
from node_bridge.bot.traders import Offer
from node_bridge.bot.vision import Column, SeenBlock, see_block, see_entities, see_ground
from node_bridge.types import Cell, Point
from primitives.base.geometry import compass, middle
from primitives.base.outcome import Blocked, Effect, call
from primitives.base.words import at, quoted
from primitives.contract.context import Context
from primitives.knowledge.containers import halves
from primitives.knowledge.precious import described
from primitives.knowledge.sights import MAP_RADIUS, block_in_words, map_in_words, name_on_a_map, state_of
from primitives.knowledge.writing import SIGN_SIGHT, sides_of, sign_text
from primitives.steps import chests, stations, trading
from primitives.steps.trading import Trader, offer_in_words

EYESIGHT = 64
_NEAR = 4
_LONGEST_LIST = 900


class Sight(NamedTuple):
    words: str
    effects: Sequence[Effect]


Glance = Callable[[], Awaitable[Sight]]
"""Takes no game time, and raises `Blocked` if the thing cannot be seen."""


def _way(ctx: Context, point: Point) -> str:
    return f"{ctx.senses.distance(point):.0f} m {compass(ctx.senses.position, point)}".strip()


def _hidden(ctx: Context, x: int, z: int, message: str) -> Blocked:
    far = math.dist(ctx.senses.position[::2], (x + 0.5, z + 0.5)) > _NEAR
    return Blocked("not_found", message, call("go_to", x=x, z=z) if far else None)


async def block_at(ctx: Context, cell: Cell) -> SeenBlock:
    """A refusal says nothing of what is in the cell."""
    if (distance := ctx.senses.distance(middle(cell))) > EYESIGHT:
        raise _hidden(ctx, *cell[::2], f"{at(cell)} is {distance:.0f} blocks away, and you make out {EYESIGHT}.")
    seen = await see_block(ctx.body, cell)
    if not seen.block.loaded:
        raise _hidden(ctx, *cell[::2], f"You cannot see {at(cell)}: the land there has not loaded.")
    if seen.cell != cell:
        raise _hidden(
            ctx, *cell[::2], f"You cannot see {at(cell)}: the {seen.block.name} at {at(seen.cell)} is in the way."
        )
    return seen


async def block(ctx: Context, cell: Cell) -> Sight:
    seen = (await block_at(ctx, cell)).block
    state = ",".join(f"{name}={value}" for name, value in state_of(seen).items())
    effects = [Effect(kind="saw", what=f"{seen.name}[{state}]" if state else seen.name, at=cell)]
    words = f"At {at(cell)} ({_way(ctx, middle(cell))}) is {block_in_words(seen)}."
    if not seen.name.endswith("_sign"):
        return Sight(words, effects)
    sign = next((sign for sign in await ctx.body.signs(cell, 0) if sign.distance <= SIGN_SIGHT), None)
    if sign is None:
        return Sight(f"{words} You cannot make out its words from here; `read` goes to it.", effects)
    return Sight(f"{words} {sign_text(sign)}", [*effects, Effect(kind="read", at=cell, text=sides_of(sign))])


async def inside(ctx: Context, cell: Cell) -> Sight:
    """Goes to a chest and opens it. It stays claimed, so that no teammate changes it before the call has ended."""
    async with chests.opened(ctx, cell):
        slots = stations.own_slots(ctx, "chest").slots
    ctx.claim(chests.key_of(cell, found := await ctx.body.block(cell)))
    cells, effects = halves(cell, found), [Effect(kind="saw", what=found.name, at=cell)]
    for n, half in enumerate(cells):
        held = _count(
            slots[n * len(slots) // len(cells) : (n + 1) * len(slots) // len(cells)], lambda stack: stack.item
        )
        effects += [Effect(kind="saw_inside", what=item, count=count, at=half) for item, count in held.items()]
        effects += [] if held else [Effect(kind="saw_inside", count=0, at=half)]
    things = [f"{count} {what}" for what, count in _count(slots, described).most_common()]
    holds = (
        f"holds {_bounded(things, ', ')}, with {slots.count(None)} of {len(slots)} slots free" if things else "is empty"
    )
    return Sight(f"The {'double ' * (len(cells) > 1)}{found.name} at {at(cell)} {holds}.", effects)


def _count(slots: Sequence[Stack | None], name: Callable[[Stack], str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for stack in filter(None, slots):
        counts[name(stack)] += stack.count
    return counts


def _bounded(things: Sequence[str], between: str) -> str:
    shown = next(n for n in range(len(things), -1, -1) if len(between.join(things[:n])) <= _LONGEST_LIST)
    return between.join([*things[:shown], *[f"and {len(things) - shown} more"] * (shown < len(things))])


async def _columns(ctx: Context, x: int, z: int, radius: int) -> tuple[Column | None, ...]:
    if (distance := math.dist(ctx.senses.position[::2], (x + 0.5, z + 0.5))) > EYESIGHT:
        raise _hidden(ctx, x, z, f"x={x}, z={z} is {distance:.0f} blocks away, and you make out {EYESIGHT}.")
    seen = await see_ground(ctx.body, x, z, radius)
    if not any(seen.columns):
        why = "the land there has not loaded" if seen.outdoors else "you are under a roof, and no floor shows there"
        raise _hidden(ctx, x, z, f"You cannot see the ground at x={x}, z={z}: {why}.")
    return seen.columns


def _tops(ctx: Context, columns: Sequence[Column]) -> list[Effect]:
    return [Effect(kind="saw", what=name_on_a_map(ctx.book, column), at=column.cell) for column in columns]


async def ground(ctx: Context, x: int, z: int) -> Sight:
    (column,) = filter(None, await _columns(ctx, x, z, 0))
    y, name = column.cell[1], name_on_a_map(ctx.book, column) or "a block that you cannot make out"
    if (await ctx.body.block((x, y + 1, z))).full and not (await see_ground(ctx.body, x, z, 0)).outdoors:
        return Sight(f"At x={x}, z={z} is a wall, with {name} at y={y}.", _tops(ctx, [column]))
    return Sight(f"The top block at x={x}, z={z} is {name}, at y={y}. On it is y={y + 1}.", _tops(ctx, [column]))


async def land(ctx: Context, x: int, z: int) -> Sight:
    columns = await _columns(ctx, x, z, MAP_RADIUS)
    known = [column for column in columns if column]
    base = min(known, key=lambda column: math.dist(column.cell[::2], (x, z))).cell[1]
    return Sight(map_in_words(ctx.book, columns, (x, base, z), ctx.senses.cell), _tops(ctx, known))


async def showing(ctx: Context, things: Sequence[Creature | Drop]) -> list[int]:
    return await see_entities(ctx.body, [each.id for each in things if ctx.senses.distance(each.position) <= EYESIGHT])


def _saw(seen: Creature) -> Effect:
    return Effect(kind="saw", what=seen.kind, at=cell_of(seen.position), entity=seen.id, to=seen.name)


async def creature(ctx: Context, entity: int, more: str = "") -> Sight:
    if (seen := ctx.senses.creature(entity)) is None:
        raise Blocked("vanished", "It has gone out of sight.")
    who = quoted(seen.name, 20) if seen.name else f"A {seen.label}"
    return Sight(f"{who} is at {at(cell_of(seen.position))} ({_way(ctx, seen.position)}).{more}", [_saw(seen)])


async def offers(ctx: Context, trader: Trader) -> Sight:
    """Goes to a villager and asks."""
    async with trading.at_the_counter(ctx, trader) as listed:
        now = trader._replace(creature=ctx.senses.creature(trader.creature.id) or trader.creature)
    words = f"{trading.capital(now)} offers {_bounded(list(map(offer_in_words, listed)), '; ') or 'nothing'}."
    effects = (Effect(kind="saw_offer", what=_terms(offer), entity=now.creature.id) for offer in listed)
    return Sight(words, [_saw(now.creature), *effects])


def _terms(offer: Offer) -> str:
    """As in "emerald=1,bread=6": the price, and then the goods."""
    return ",".join(f"{stack.item}={stack.count}" for stack in (*offer.price, offer.goods))
