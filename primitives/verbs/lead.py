import contextlib
import math
from collections import Counter
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from node_bridge.bot.senses import Creature, cell_of
from node_bridge.types import Cell
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.base.words import at, counted
from primitives.contract.arguments import Name, Quantity, no_bool
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Brought
from primitives.contract.tool import Tool
from primitives.knowledge.livestock import FOODS, food_for
from primitives.steps import pens
from primitives.steps.destinations import MeansWhere, destination
from primitives.steps.herding import ARM, Herding, lacks_food, livestock_in_sight, unclaimed, way_for
from primitives.steps.name_types import CreatureName
from primitives.steps.targets import trying, worth_trying

_SPARE_ROUNDS, _MOST_TRIED = 3, 4


class Lead(Tool, name="lead", group="farming"):
    """Bring `count` animals of a kind to the pen or another building, a remembered place, a person or a position.

    A position is written "x,z" or "x,y,z". Cows, mooshrooms, sheep and goats follow wheat; pigs carrots, potatoes or
    beetroots; chickens seeds; rabbits carrots or dandelions. The food is only shown, so one is enough. If you carry a
    lead you use that, and get it back. You take ways that an animal can walk, and go back for one that stays behind. At
    a pen you open the gate, bring them in, come out and shut it. Those that are in it already do not count, and any
    that slip out are brought back. Food takes animals out of a pen only if all that would follow it are to go.

    Done means that they are inside the pen with the gate shut and no stock lost, or elsewhere within 4 blocks.
    """

    summary = 'Bring animals to the pen, a place, a person or "x,z". Needs their food or a lead.'
    evidence = Brought(Arg("animal"), to=Arg("to"), at_least=Arg("count"))
    phrases = ("(lead|herd|lure|bring|take) [{count}] {animal} (to|into) {to}",)
    depends_on = ("moving_creatures", "sites")
    deadline: ClassVar[int] = 4800

    animal: CreatureName
    to: Annotated[Name, MeansWhere()]
    count: Annotated[int, Field(ge=1, le=16), BeforeValidator(no_bool), Quantity()] = 1

    async def perform(self, ctx: Context) -> None:
        drive = _Drive(ctx, self.animal, self.to, self.count)
        await drive.check()
        await ctx.begin(drive.verdict)
        await drive.run()


class _Drive:
    def __init__(self, ctx: Context, animal: str, to: str, count: int) -> None:
        self._ctx, self._animal, self._to, self._count = ctx, animal, to, count
        self._herding = Herding(ctx)
        self._finished = False

    async def check(self) -> None:
        ctx = self._ctx
        self._goal = await destination(ctx, self._to)
        self._seen = await livestock_in_sight(ctx, self._animal)
        self._kind = self._seen[0].kind
        self._penned = {animal.id for animal in self._seen if self._goal.pen and self._goal.has(animal)}
        on_leads = sum(mood.led for mood in (await ctx.body.moods([each.id for each in self._seen])).values())
        self._leads = ctx.senses.inventory["lead"] + on_leads
        if self._wanted() > 0:
            if not self._can_draw(self._kind):
                raise lacks_food(self._kind, "You have no lead, and nothing to tempt it with.")
            await self._choose()

    def _can_draw(self, kind: str) -> bool:
        return kind in FOODS and bool(self._leads or food_for(kind, self._ctx.senses.inventory))

    def _now(self) -> list[Creature]:
        return [now for each in self._seen if (now := self._ctx.senses.creature(each.id))]

    def _brought(self) -> int:
        return sum(self._goal.has(animal) and animal.id not in self._penned for animal in self._now())

    def _wanted(self) -> int:
        return self._count - self._brought()

    async def _choose(self) -> list[Creature]:
        """Those to go in one party: any on a lead, then the free, the grown and the near."""
        ctx, goal, wanted = self._ctx, self._goal, self._wanted()
        others = [animal for animal in self._now() if not goal.has(animal) and animal.id not in self._penned]
        if not others:
            there = len(self._now())
            message = f"You see no {self._animal} but the {there} {goal.phrase}." if there else "It is gone from sight."
            raise Blocked("not_found", message, call("explore"))
        if not (free := unclaimed(ctx, others)):
            rival = ctx.rival(others[0].id)
            blame = Blame(kind="claimed", who=rival)
            raise Blocked(
                "taken", f"{ctx.as_seen(rival)} is busy with the {others[0].label}.", call("explore"), blame=blame
            )
        moods = await ctx.body.moods([animal.id for animal in free])
        free = sorted(worth_trying(ctx, free) or free, key=lambda each: ctx.senses.distance(each.position))
        herds = await pens.herds(ctx, sorted(free, key=lambda each: (not moods[each.id].led, each.baby)))
        pen, herd = min(herds, key=lambda herd: (not moods[herd[1][0].id].led, herd[0] not in (None, goal.pen)))
        if pen and pen.gates and not self._leads and goal.cell not in pen.cells:
            food = food_for(self._kind, ctx.senses.inventory)
            if (tempted := sum(food in FOODS.get(each.kind, ()) for each in pens.stock_of(ctx, pen))) > wanted:
                message = f"All {tempted} animals in the pen at {at(pen.gates[0])} would follow {food} out. Use a lead."
                raise Blocked("needs_tool", message, call("craft", item="lead"))
        for rest in range(len(herd)):
            try:
                with trying(ctx, herd[rest : rest + 1]):
                    await way_for(ctx, herd[rest], goal.box, goal.within, goal.what)
                break
            except Blocked:
                if rest + 1 == min(len(herd), _MOST_TRIED):
                    raise
        return [animal for animal in herd[rest:][: min(wanted, self._leads or wanted)] if ctx.claim(animal.id)]

    async def run(self) -> None:
        ctx, herding = self._ctx, self._herding
        herding.leads = self._leads > 0
        ctx.tidy_up.append(herding.tidy_up)
        stood = ctx.senses.position
        for _ in range(self._count + _SPARE_ROUNDS):
            strays = [a for a in herding.strays() if herding.kept[a.id] == self._goal.pen and self._can_draw(a.kind)]
            if not strays and self._wanted() <= 0:
                break
            if not (party := strays[:1] or await self._choose()):
                continue  # A teammate was first.
            try:
                with trying(ctx, party[:1]):
                    await self._bring(party)
            except Blocked:
                with contextlib.suppress(Blocked):
                    await herding.let_go()
                raise
            await herding.let_go()
            if (pen := self._goal.pen) and (self._goal.building or not pen.holds(stood)):
                await pens.leave(ctx, pen)
        for gate in await self._ajar():
            await pens.work_gate(ctx, gate, shut=True)
        self._finished = True
        if strays := herding.strays():
            home = min(herding.kept[strays[0].id].cells)
            message = f"{counted(Counter(each.kind for each in strays))} slipped out through the gate."
            raise Blocked("vanished", message, call("lead", animal=strays[0].kind, to=at(home)))
        if self._wanted() > 0:
            raise Blocked("unreachable", f"The {self._kind} keeps wandering off from {self._goal.what}.")

    async def _bring(self, party: list[Creature]) -> None:
        """One that is farther off than the goal waits for the next round, if there is a pen to keep the first."""
        ctx, herding = self._ctx, self._herding
        await herding.take_up(party[0])
        for animal in party[1:]:
            if not (now := ctx.senses.creature(animal.id)):
                continue
            gap, cell = ctx.senses.distance(now.position), cell_of(now.position)
            if not self._goal.pen or gap <= max(self._goal.gap(ctx.senses.position), 2 * ARM):
                if gap > 2 * ARM:
                    await herding.escort((cell, cell), ARM, f"the other {now.label}")
                await herding.take_up(now)
        for _ in range(_SPARE_ROUNDS):
            goal = self._goal
            await herding.escort(goal.box, goal.within, goal.what)
            self._goal = await destination(ctx, self._to)
            if math.dist(goal.cell, self._goal.cell) < 1:
                return

    async def _ajar(self) -> list[Cell]:
        blocks = {gate: await self._ctx.body.block(gate) for gate in (self._goal.pen.gates if self._goal.pen else ())}
        return [gate for gate, block in blocks.items() if str(block.properties.get("open")).lower() == "true"]

    async def verdict(self) -> Verdict:
        goal, brought, ajar = self._goal, self._brought(), await self._ajar()
        if not brought:
            return Verdict(False, "")
        words = (
            f"{brought}{' more' * bool(self._penned)} {self._animal} {'are' if brought > 1 else 'is'} {goal.phrase}."
        )
        if goal.pen:
            stock = counted(Counter(each.kind for each in pens.stock_of(self._ctx, goal.pen)))
            words += f" The pen holds {stock}, and its gate is {f'open at {at(ajar[0])}' if ajar else 'shut'}."
            if not ajar and not self._herding.strays():
                self._ctx.effects.append(Effect(kind="penned", what=self._kind, count=brought))
        kept = self._finished and brought >= self._count and not ajar and not self._herding.strays()
        return Verdict(kept, words, True)
