"""Walking animals somewhere: a few steps at a time, with their food in the hand or on leads, and through gates."""

import math
from collections.abc import Callable, Sequence

from node_bridge.bot.goals import Near, ToCreature
from node_bridge.bot.herds import Enclosure, Gateway, HerdWay
from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell
from primitives.base.geometry import middle
from primitives.base.outcome import Blocked, Call, call
from primitives.base.words import at, listed
from primitives.contract.context import Context, unanswered
from primitives.knowledge.livestock import FOODS, food_for, is_anybodys
from primitives.shared.sites import Box
from primitives.steps import pens
from primitives.steps.fetching import drops_around, fetch_all
from primitives.steps.naming import creature_in_sight
from primitives.steps.pockets import hold
from primitives.steps.protect_builds import is_uninvited
from primitives.steps.walking import walk

ARM = 3
_STRIDE = 3
"""Cells between one look back and the next. Food tempts from 10 blocks, and a lead snaps there."""
_KEEPING_UP, _AT_HEEL = 5, 3.2
_LURES_FROM = 9
_PATIENCE = 140
"""Longer than an animal ignores its food after losing sight of it."""
_MOST_RETURNS, _MOST_WAYS = 3, 24
_HEADWAY, _NEARLY = 8, 1.5
_CLEAR_OF_GATE = 0.6
_TICKS_A_CELL = 20


async def livestock_in_sight(ctx: Context, text: str) -> list[Creature]:
    """Those of a kind that are nobody else's; at least one."""
    seen = creature_in_sight(ctx, text)
    if seen[0].kind not in FOODS:
        raise Blocked("impossible", f"{seen[0].label} is no livestock. You can keep {listed(FOODS)}.")
    seen = [animal for animal in seen if animal.kind == seen[0].kind]
    moods = await ctx.body.moods([animal.id for animal in seen])
    free = [each for each in seen if is_anybodys(each, invited=not is_uninvited(ctx), led=moods[each.id].led)]
    if not free:
        raise Blocked("impossible", f"The {seen[0].label} is somebody's, and you let it be.", call("explore"))
    return free


def lacks_food(kind: str, what_for: str) -> Blocked:
    foods = FOODS[kind]
    step: Call = (
        call("collect", item=foods[0], count=2) if kind in ("chicken", "rabbit") else call("farm", crop=foods[0])
    )
    return Blocked("missing_items", f"{what_for} A {kind} eats {listed(foods[:3], 'or')}.", step)


def in_sight(ctx: Context, animal: Creature) -> Creature:
    """As it is now."""
    if now := ctx.senses.creature(animal.id):
        return now
    raise Blocked("vanished", f"The {animal.label} is gone from sight.")


async def go_up_to(ctx: Context, animal: Creature, within: float) -> None:
    now = in_sight(ctx, animal)
    await walk(ctx, ToCreature(id=now.id, within=within), f"the {now.label}", cell_of(now.position))
    in_sight(ctx, animal)


async def way_for(ctx: Context, animal: Creature, box: Box, within: float, what: str) -> HerdWay:
    """To the box, or a good part of the way there."""
    start = await pens.footing(ctx, animal.position)
    way = await ctx.body.herd_way(start, *box, within)
    if way.short > within + _NEARLY and (way.all or math.dist(start, way.end) < _HEADWAY):
        why = f"no way that it can walk leads nearer than {at(way.end)}"
        raise Blocked("unreachable", f"The {animal.label} cannot be led to {what}: {why}.", at=way.end)
    return way


class Herding:
    """The `party` is those that follow. Without `leads`, they are tempted."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.leads = False
        self.party: list[Creature] = []
        self.kept: dict[int, Enclosure] = {}
        """The other animals that were behind a gate when it was opened."""
        self._open: Cell | None = None

    @property
    def _kind(self) -> str:
        return self.party[0].kind

    def strays(self) -> list[Creature]:
        """Those of the `kept` that have slipped out."""
        seen = ((self._ctx.senses.creature(entity), pen) for entity, pen in self.kept.items())
        return [animal for animal, pen in seen if animal and not pen.holds(animal.position)]

    async def take_up(self, animal: Creature) -> None:
        ctx = self._ctx
        if self.leads:
            await self._put_on_lead(animal)
        elif not self.party:
            await pens.hide_food(ctx)
            await go_up_to(ctx, animal, ARM)
        self.party.append(animal)

    async def _put_on_lead(self, animal: Creature) -> None:
        ctx = self._ctx
        for _ in range(_MOST_RETURNS + 1):
            if (await ctx.body.moods([animal.id]))[animal.id].led:
                return
            await pens.hide_food(ctx)
            await go_up_to(ctx, animal, ARM)
            await hold(ctx, "lead")
            await ctx.body.touch(animal.id)
            await ctx.body.catch_up()
        raise unanswered(f"putting the {animal.label} on a lead")

    async def let_go(self) -> None:
        """Takes the leads off, and picks them up."""
        ctx, party, self.party = self._ctx, self.party, []
        for animal in party if self.leads else ():
            if (await ctx.body.moods([animal.id]))[animal.id].led:
                await go_up_to(ctx, animal, ARM)
                await hold(ctx, None)  # A name tag would be used on it.
                lying = ctx.senses.drops
                await ctx.body.touch(animal.id)
                await ctx.body.catch_up()
                near = drops_around(ctx, ctx.senses.position, 2 * ARM, lying)
                await fetch_all(ctx, [drop for drop in near if drop.item == "lead"])

    async def tidy_up(self) -> None:
        """However the call ends, no gate in reach stays open, and nothing follows the resident about."""
        ctx = self._ctx
        await ctx.body.release_gates()
        if self._open and ctx.senses.distance(middle(self._open)) <= _KEEPING_UP + 1:
            await pens.work_gate(ctx, self._open, shut=True)
        await pens.hide_food(ctx)

    async def escort(self, box: Box, within: float, what: str) -> None:
        """Ends with the resident `within` so many blocks of the box, or nearly, and the party at its heel."""
        ctx = self._ctx
        for _ in range(_MOST_WAYS):
            await self._wait_for(self._near(_KEEPING_UP))
            way = await way_for(ctx, in_sight(ctx, self.party[0]), box, within, what)
            ctx.extra_ticks += _TICKS_A_CELL * len(way.cells)
            for cell in (*way.cells[_STRIDE:-1:_STRIDE], way.cells[-1]):
                await self._step_to(cell)
                await self._wait_for(self._near(_KEEPING_UP))
            if way.gate:
                await self._pass(way.gate)
            if way.gate and not all(map(self._near(_AT_HEEL, way.end), self._now())):
                continue
            if way.short <= within + _NEARLY:
                return None if way.gate else await self._wait_for(self._near(_AT_HEEL))
        raise Blocked("unreachable", f"Every way to {what} has been a dead end for the {self._kind}.")

    def _now(self) -> list[Creature]:
        return [in_sight(self._ctx, animal) for animal in self.party]

    def _near(self, within: float, cell: Cell | None = None) -> Callable[[Creature], bool]:
        """To a cell, or else to the resident."""
        return lambda animal: math.dist(middle(cell) if cell else self._ctx.senses.position, animal.position) <= within

    async def _step_to(self, cell: Cell) -> None:
        ctx = self._ctx
        await self._show_food()
        if not await pens.stroll(ctx, Near(cell=cell, within=0.45, height=1.2)):
            await walk(ctx, Near(cell=cell, within=1.5, height=1.5), at(cell), cell)

    async def _show_food(self) -> None:
        if self.leads:
            return
        if not (food := food_for(self._kind, self._ctx.senses.inventory)):
            raise lacks_food(self._kind, "You have nothing left to tempt it with.")
        await hold(self._ctx, food)

    async def _wait_for(self, there: Callable[[Creature], bool]) -> None:
        """Goes back for one that has lost interest or is stuck, and brings it up."""
        ctx, spot = self._ctx, self._ctx.senses.cell
        for returns in range(_MOST_RETURNS + 1):
            await self._show_food()
            due = ctx.senses.tick + _PATIENCE
            while late := [animal for animal in self._now() if not there(animal)]:
                if ctx.senses.tick >= due or ctx.senses.distance(late[0].position) > _LURES_FROM:
                    break
                await ctx.body.wait(4)
            else:
                return
            if returns < _MOST_RETURNS:
                await self._go_back_for(late[0], spot)
        place = cell_of(late[0].position)
        raise Blocked("unreachable", f"The {late[0].label} stays at {at(place)}, and will not follow you.", at=place)

    async def _go_back_for(self, animal: Creature, spot: Cell) -> None:
        ctx = self._ctx
        ctx.note(f"went back for the {animal.label}")
        await go_up_to(ctx, animal, ARM)
        if self.leads and not (await ctx.body.moods([animal.id]))[animal.id].led:
            snapped = [d for d in ctx.senses.drops if d.item == "lead" and ctx.senses.distance(d.position) < 16]
            await fetch_all(ctx, snapped)
            await self._put_on_lead(animal)
        way = await ctx.body.herd_way(await pens.footing(ctx, in_sight(ctx, animal).position), spot, spot, 0)
        for cell in (*way.cells[_STRIDE:-1:_STRIDE], way.cells[-1]):
            await self._step_to(cell)
            due = ctx.senses.tick + _PATIENCE
            while ctx.senses.tick < due and not self._near(_KEEPING_UP)(in_sight(ctx, animal)):
                await ctx.body.wait(4)

    async def _count_stock(self, gate: Gateway) -> None:
        """Where a gate has an enclosure on both sides, the pen is the smaller."""
        sides = [pen for cell in (gate.outside, gate.beyond) if (pen := await pens.pen_at(self._ctx, middle(cell)))]
        party = {animal.id for animal in self.party}
        for pen in sorted(sides, key=lambda pen: len(pen.cells))[:1]:
            self.kept |= {animal.id: pen for animal in pens.stock_of(self._ctx, pen) if animal.id not in party}

    async def _pass(self, gate: Gateway) -> None:
        """The gate is open only from when all are at heel until all are through."""
        ctx, (x, _, z) = self._ctx, middle(gate.cell)
        dx, dz = gate.cell[0] - gate.outside[0], gate.cell[2] - gate.outside[2]

        def through(animal: Creature) -> bool:
            return (animal.position[0] - x) * dx + (animal.position[2] - z) * dz > _CLEAR_OF_GATE

        await self._wait_for(self._near(_AT_HEEL))
        await self._count_stock(gate)
        self._open = gate.cell
        await pens.work_gate(ctx, gate.cell, shut=False)
        await self._step_to(gate.beyond)
        await self._wait_for(through)
        await pens.work_gate(ctx, gate.cell, shut=True)
        self._open = None
        ctx.note(f"led {len(self.party)} {self._kind} through the gate at {at(gate.cell)}")


def unclaimed(ctx: Context, animals: Sequence[Creature]) -> list[Creature]:
    return [animal for animal in animals if not ctx.rival(animal.id)]
