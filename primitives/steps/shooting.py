"""The bow's part in a fight with one creature."""

import contextlib

from node_bridge.bot.bow import Shot
from node_bridge.bot.goals import Near, ToCreature
from node_bridge.bot.senses import CARRIED, HOTBAR, OFF_HAND, Creature, cell_of
from node_bridge.bot.species import species_of
from primitives.base.outcome import Blocked, call
from primitives.contract.context import Context, unanswered
from primitives.knowledge.archery import ARROWS, ROOM_TO_DRAW, better_shot, can_shoot
from primitives.knowledge.danger import explodes, menaces, swoops
from primitives.steps.dressing import put_on
from primitives.steps.escaping import run_from
from primitives.steps.fetching import fetch_all
from primitives.steps.pockets import hold
from primitives.steps.walking import walk

_RANGE = 24
_SHORT_WALK = 20
_MOST_MISSES = 8
_MOST_MOVES = 3
_GLANCE_TICKS = 20


class Archer:
    """Game is shot only if it was `ordered` killed, since what drops out of reach feeds nobody."""

    def __init__(self, ctx: Context, prey: Creature, *, ordered: bool) -> None:
        self._ctx, self._allowed = ctx, ordered or prey.hostile
        self._arrows: set[int | None] = set()
        self._misses = self._moves = 0
        self._surveyed = self._retreated = False
        self.shots = 0
        self.out_of_reach = False
        """No walk leads to the prey."""

    def takes_over(self, prey: Creature) -> bool:
        """Call it when a walk to the prey has failed. False if the bow cannot help either."""
        fresh, self.out_of_reach = not self.out_of_reach, True
        return fresh and self._allowed and can_shoot(self._ctx.senses, prey)

    async def takes_turn(self, prey: Creature) -> bool:
        """Shoots once, or gets ready to. False if this turn is for a weapon in hand."""
        ctx = self._ctx
        if self.shots and self.out_of_reach and not can_shoot(ctx.senses, prey):
            await self._rearm(prey)
        if not self._allowed or not can_shoot(ctx.senses, prey):
            return False
        await self._survey(prey)
        if not (self.out_of_reach or better_shot(ctx.book, ctx.senses, prey)):
            return await self._retreat(prey)
        await hold(ctx, "bow")
        await _plain_arrow_first(ctx)
        shot = await ctx.body.bow.shoot(prey.id)
        match shot.ended:
            case "hit" | "missed":
                self._count(prey, shot)
            case "unanswered":
                raise unanswered("your shot")
            case "pressed":
                self.out_of_reach = False
                return await self._retreat(prey)
            case "blocked" | "bystander" if not self.out_of_reach:
                return False
            case "far" if prey.hostile and not self.out_of_reach:
                return False  # It is approached a second at a time.
            case "far" | "blocked" | "bystander":
                await self._find_a_line(prey, shot)
        return True

    async def gather_arrows(self) -> None:
        """Those that missed, as far as a plain walk leads to them and no monster is near."""
        ctx = self._ctx
        while not menaces(ctx.senses) and (lying := [drop for drop in ctx.senses.drops if drop.id in self._arrows]):
            self._arrows.remove(lying[0].id)
            await fetch_all(ctx, lying[:1], "only_leaves")

    async def _survey(self, prey: Creature) -> None:
        """To walk up to an archer and only then find no way is to be shot for nothing."""
        if self._surveyed or swoops(prey.kind) or self._ctx.senses.distance(prey.position) > _SHORT_WALK:
            return
        self._surveyed = True
        self.out_of_reach = not (await self._ctx.body.reachable([ToCreature(id=prey.id, within=3)], {}))[0]

    def _count(self, prey: Creature, shot: Shot) -> None:
        self._ctx.note(f"shot at the {prey.label}, and {shot.ended}")
        self._arrows.add(shot.arrow)
        self.shots, self._moves, self._retreated = self.shots + 1, 0, False
        self._misses = self._misses + 1 if shot.ended == "missed" else 0
        if self._misses < _MOST_MISSES:
            return
        self._allowed = False
        if self.out_of_reach:
            raise self._gives_up(f"The {prey.label} is out of reach, and {_MOST_MISSES} arrows in a row missed it.")

    async def _retreat(self, prey: Creature) -> bool:
        """From a creeper, once for each shot."""
        if self._retreated or not explodes(prey):
            return False
        self._retreated = True
        with contextlib.suppress(Blocked):
            await run_from(self._ctx, [prey], ROOM_TO_DRAW + 4)
        return True

    async def _rearm(self, prey: Creature) -> None:
        ctx = self._ctx
        await self.gather_arrows()
        if can_shoot(ctx.senses, prey) or ctx.senses.swimming:
            return
        lacking = "arrow" if ctx.senses.inventory["bow"] else "bow"
        why = "you have shot your last arrow" if lacking == "arrow" else "your bow is worn out"
        step = call("flee") if menaces(ctx.senses) else call("plan", item=lacking)
        raise Blocked("missing_items", f"The {prey.label} is alive and out of reach, and {why}.", step)

    async def _find_a_line(self, prey: Creature, shot: Shot) -> None:
        ctx, what = self._ctx, prey.name or f"the {prey.label}"
        self._moves += 1
        if self._moves <= _MOST_MOVES:
            if shot.ended == "far":
                height = None if species_of(prey.kind).moves == "flies" else _RANGE
                goal = Near(cell=cell_of(prey.position), within=_RANGE / 2, height=height)
                await walk(ctx, goal, what, goal.cell, digging="only_leaves")
                return
            goals = [Near(cell=cell, within=0.45, height=1) for cell in await ctx.body.bow.vantages(prey.id)]
            ways = await ctx.body.reachable(goals, {})
            if vantage := next((goal for goal, way in zip(goals, ways, strict=True) if way), None):
                await walk(ctx, vantage, f"a clear shot at {what}", vantage.cell, digging="only_leaves", chasing=True)
                return
            if shot.ended == "bystander":
                await ctx.body.wait(_GLANCE_TICKS)
                return
        why = {
            "far": "it is beyond the range of your bow",
            "blocked": "blocks or water are in the way of a shot",
        }.get(shot.ended, f"an arrow could hit {shot.who}")
        raise self._gives_up(f"No way leads to {what}, and {why}.")

    def _gives_up(self, message: str) -> Blocked:
        return Blocked("unreachable", message, call("flee") if menaces(self._ctx.senses) else None)


async def _plain_arrow_first(ctx: Context) -> None:
    """The server shoots the first arrow that it finds, though it be named or pledged."""
    senses = ctx.senses
    order = dict.fromkeys((OFF_HAND, *HOTBAR, *CARRIED))
    arrows = {slot: stack for slot in order if (stack := senses.slots[slot]) and stack.item in ARROWS}
    spare = (slot for slot, stack in arrows.items() if not stack.precious and senses.inventory[stack.item])
    if (first := next(iter(arrows), None)) is not None and (plain := next(spare, first)) != first:
        await put_on(ctx, plain, first)
