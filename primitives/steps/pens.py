"""Animals behind fences: who is kept with whom, and going in and out without letting any go."""

from collections.abc import Sequence

from node_bridge.bot.goals import Goal, Near, Reach
from node_bridge.bot.herds import Enclosure
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell, Point
from primitives.base.geometry import LEVEL, beside, middle
from primitives.base.outcome import Blocked
from primitives.base.words import at
from primitives.contract.context import Context, unanswered
from primitives.knowledge.livestock import FODDER, FOODS, PAIR
from primitives.steps import protection
from primitives.steps.pockets import put_away

_CLEAR, _CLEARING_TICKS = 1.3, 120
_STROLL_TICKS = 600
_MOST_JUDGED = 32

Herd = tuple[Enclosure | None, list[Creature]]


async def pen_at(ctx: Context, point: Point) -> Enclosure | None:
    """An enclosure with a gate."""
    enclosure = await enclosure_at(ctx, point)
    return enclosure if enclosure and enclosure.gates else None


async def enclosure_at(ctx: Context, point: Point) -> Enclosure | None:
    return await ctx.body.enclosure(await footing(ctx, point))


async def footing(ctx: Context, point: Point) -> Cell:
    """The cell of a body, or the one beside it on the body's side of a fence that it leans on."""
    cell = cell_of((point[0], point[1] + 0.2, point[2]))
    region = await ctx.body.region(cell, 1, 0)
    if region[cell].top <= 1:
        return cell
    free = [each for way in LEVEL if region[each := beside(cell, way)].top < 1]
    return min(free, key=lambda each: sum((a - b) ** 2 for a, b in zip(middle(each), point, strict=True)), default=cell)


async def herds(ctx: Context, animals: Sequence[Creature]) -> list[Herd]:
    """The nearest of them, sorted by what keeps them in. Those that are free are one herd."""
    found: list[Herd] = []
    for animal in animals[:_MOST_JUDGED]:
        herd = next((herd for herd in found if herd[0] and herd[0].holds(animal.position)), None)
        if herd is None:
            enclosure = await enclosure_at(ctx, animal.position)
            herd = next((herd for herd in found if herd[0] == enclosure), None) or (enclosure, [])
            found += [herd] * (not herd[1])
        herd[1].append(animal)
    return found


async def breeding_pairs(ctx: Context, kinds: Sequence[str]) -> set[int]:
    """The last two grown animals of each kind in each pen, less any that a teammate is hunting."""
    pairs: set[int] = set()
    for kind in kinds:
        grown = [c for c in ctx.senses.creatures if c.kind == kind and kind in FOODS and not c.baby]
        for pen, herd in await herds(ctx, grown):
            staying = [animal.id for animal in herd if not ctx.rival(animal.id)]
            if pen and pen.gates and len(staying) <= PAIR:
                pairs.update(staying)
    return pairs


def stock_of(ctx: Context, pen: Enclosure) -> list[Creature]:
    return [c for c in ctx.senses.creatures if not c.name and not c.hostile and pen.holds(c.position)]


async def stroll(ctx: Context, goal: Goal) -> bool:
    """A walk that neither sprints nor digs, and so keeps what is in the hand. False if it does not arrive."""
    return (await ctx.body.travel(goal, _STROLL_TICKS, diggable={}, sprint=False)).ended == "arrived"


async def hide_food(ctx: Context) -> None:
    await put_away(ctx, FODDER.__contains__)


async def work_gate(ctx: Context, gate: Cell, *, shut: bool) -> None:
    if not await stroll(ctx, Reach(cells=(gate,), clear_of=(gate,))):
        raise Blocked("unreachable", f"You cannot get at the gate at {at(gate)}.", at=gate)
    if not await ctx.body.work_gate(gate, shut=shut):
        raise await protection.refusal(ctx, gate) or unanswered(f"your click on the gate at {at(gate)}")


async def leave(ctx: Context, pen: Enclosure) -> None:
    """With no food in the hand, and if it can be, when no animal is near the gate."""
    await hide_food(ctx)
    ways = [(gate, side) for gate in pen.gates for side in LEVEL if beside(gate, side, -1) in pen.cells]
    if not ways or not (pen.holds(ctx.senses.position) or pen.in_gateway(ctx.senses.position)):
        return
    gate, side = min(ways, key=lambda way: ctx.senses.distance(middle(way[0])))
    await stroll(ctx, Near(cell=beside(gate, side, -1), within=0.45, height=1))
    due = ctx.senses.tick + _CLEARING_TICKS
    while ctx.senses.tick < due and any(pen.in_gateway(each.position, _CLEAR) for each in stock_of(ctx, pen)):
        await ctx.body.wait(5)
    if not await stroll(ctx, Near(cell=beside(gate, side), within=0.45, height=1)):
        raise Blocked("unreachable", f"The way out by the gate at {at(gate)} is blocked.", at=gate)
    await work_gate(ctx, gate, shut=True)
