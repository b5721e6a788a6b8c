import itertools
import math

from node_bridge.bot.herds import Enclosure, Mood
from node_bridge.bot.senses import Creature, cell_of
from primitives.base.outcome import Blame, Blocked, Effect, call
from primitives.base.words import at
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Reports
from primitives.contract.tool import Tool
from primitives.knowledge.livestock import FOODS, PAIR, food_for
from primitives.steps import pens
from primitives.steps.herding import ARM, Herding, go_up_to, in_sight, lacks_food, livestock_in_sight, unclaimed
from primitives.steps.name_types import CreatureName
from primitives.steps.pockets import hold

_TOGETHER = 6
"""Two in love find each other from 8 blocks."""
_LURE_FROM, _LURE_TICKS = 5, 60
_COURTING_TICKS = 400


class Breed(Tool, name="breed", group="farming"):
    """Feed two grown animals of a kind, so that they have a young one.

    It takes two of their food: wheat for cows, mooshrooms, sheep and goats; carrots, potatoes or beetroots for pigs;
    seeds for chickens; carrots or dandelions for rabbits. A pair in a pen comes first, and is fed over the fence if it
    comes near enough. A free pair is brought together. Two that a fence parts are refused, and so is anybody's pet.
    The parents rest for five minutes, and the young one grows up in twenty.

    Done means that the server shows a young one, born to an animal that you fed in this call.
    """

    summary = "Breed two animals with wheat, seeds or carrots."
    evidence = Reports("bred")
    for_food = True
    phrases = ("(breed|mate|feed) {animal}",)
    depends_on = ("moving_creatures",)

    animal: CreatureName

    async def perform(self, ctx: Context) -> None:
        breeding = _Breeding(ctx)
        await breeding.check(self.animal)
        await ctx.begin(breeding.verdict)
        await breeding.run()


class _Breeding:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._fed: list[Creature] = []

    async def check(self, text: str) -> None:
        """Finds a herd with a pair in it that may be willing, and the food for it."""
        ctx = self._ctx
        seen = await livestock_in_sight(ctx, text)
        self._kind = kind = seen[0].kind
        grown = [animal for animal in seen if not animal.baby]
        if len(grown) < PAIR:
            young = " Young ones take 20 minutes to grow up." if len(seen) > len(grown) else ""
            message = f"Breeding takes two grown {kind} that are nobody else's, and you see {len(grown)}.{young}"
            raise Blocked("not_found", message, call("explore"))
        moods = await self._moods(grown)
        if len(rested := [animal for animal in grown if not moods[animal.id].resting]) < PAIR:
            seconds = math.ceil(sorted(mood.resting for mood in moods.values())[PAIR - 1] / 20)
            raise Blocked("not_found", f"The {kind} have bred lately. Two will be ready again in {seconds} s.")
        if len(free := unclaimed(ctx, rested)) < PAIR:
            rival = next(filter(None, (ctx.rival(animal.id) for animal in rested)))
            raise Blocked(
                "taken", f"{ctx.as_seen(rival)} is busy with the {kind}.", blame=Blame(kind="claimed", who=rival)
            )
        self._pen, self._herd = await self._choose(free, moods)
        if not (hungry := sum(not moods[animal.id].in_love for animal in self._herd[:PAIR])):
            raise Blocked("not_found", f"The {kind} have been fed, and need only time.", call("wait", seconds=10))
        if (have := sum(ctx.senses.inventory[food] for food in FOODS[kind])) < hungry:
            raise lacks_food(kind, f"You have food for {have} of the {hungry} to be fed.")
        for animal in self._herd[:PAIR]:
            if not ctx.claim(animal.id):
                rival = ctx.rival(animal.id) or ""
                raise Blocked(
                    "taken", f"{ctx.as_seen(rival)} is busy with the {kind}.", blame=Blame(kind="claimed", who=rival)
                )

    async def _moods(self, animals: list[Creature]) -> dict[int, Mood]:
        return await self._ctx.body.moods([animal.id for animal in animals])

    async def _choose(self, animals: list[Creature], moods: dict[int, Mood]) -> tuple[Enclosure | None, list[Creature]]:
        """A herd, with its likeliest pair first."""
        ctx = self._ctx
        herds = [herd for herd in await pens.herds(ctx, animals) if len(herd[1]) >= PAIR]
        if not herds:
            first, second = (cell_of(animal.position) for animal in animals[:PAIR])
            message = f"The {self._kind} at {at(first)} and the one at {at(second)} cannot get to each other."
            penned = [await pens.footing(ctx, a.position) for a in animals[:PAIR] if await pens.pen_at(ctx, a.position)]
            raise Blocked("unreachable", message, call("lead", animal=self._kind, to=at(penned[0])) if penned else None)
        pen, herd = min(herds, key=lambda herd: herd[0] is None)

        def trouble(pair: tuple[Creature, ...]) -> tuple[int, float]:
            # One that is in love already saves a meal, and two need nobody.
            rank = (1, 0, 2)[sum(moods[animal.id].in_love for animal in pair)]
            return rank, ctx.senses.distance(pair[0].position) + 2 * math.dist(pair[0].position, pair[1].position)

        pair = min(itertools.combinations(herd, PAIR), key=trouble)
        return pen, [*pair, *(animal for animal in herd if animal not in pair)]

    async def run(self) -> None:
        ctx, pen = self._ctx, self._pen
        herding = Herding(ctx)
        ctx.tidy_up.append(herding.tidy_up)
        visitor = pen is not None and not pen.holds(ctx.senses.position)
        try:
            await self._court(herding)
        except Blocked:
            if pen and visitor:
                await pens.leave(ctx, pen)
            raise
        if pen and visitor:
            await pens.leave(ctx, pen)

    async def _court(self, herding: Herding) -> None:
        ctx, lovers = self._ctx, list[Creature]()
        await self._bring_together(herding, *self._herd[:PAIR])
        # One that refuses its food costs none. But once one has eaten, only a willing partner makes that meal count.
        for left, animal in zip(range(len(self._herd), 0, -1), self._herd, strict=True):
            if len(lovers) < PAIR <= len(lovers) + left and ctx.claim(animal.id) and await self._woo(animal):
                lovers.append(animal)
        if len(lovers) < PAIR:
            ate = f"Only one {self._kind} would eat" if lovers else f"The {self._kind} would not eat"
            raise Blocked("not_found", f"{ate}. After breeding, an animal rests for five minutes.")
        await self._bring_together(herding, *lovers)
        await pens.hide_food(ctx)
        due = ctx.senses.tick + _COURTING_TICKS
        while not await self._young():
            if ctx.senses.tick >= due:
                raise Blocked("unreachable", f"Both {self._kind} ate, but did not get to each other.")
            await ctx.body.wait(10)

    async def _bring_together(self, herding: Herding, first: Creature, second: Creature) -> None:
        ctx = self._ctx
        here, there = (in_sight(ctx, animal).position for animal in (first, second))
        if math.dist(here, there) > _TOGETHER and food_for(self._kind, ctx.senses.inventory):
            await herding.take_up(first)
            await herding.escort((cell_of(there), cell_of(there)), ARM, f"the other {self._kind}")
            await herding.let_go()

    async def _woo(self, animal: Creature) -> bool:
        """Whether it is in love, or has been since the call began."""
        ctx = self._ctx
        if (await self._moods([animal]))[animal.id].in_love:
            return True
        if not (food := food_for(self._kind, ctx.senses.inventory)):
            raise lacks_food(self._kind, "Your food has run out.")
        await self._get_within_reach(animal, food)
        had = ctx.senses.inventory[food] - ctx.picked_up(food)
        await ctx.body.touch(animal.id)
        await ctx.body.catch_up()
        ate = ctx.senses.inventory[food] - ctx.picked_up(food) < had or ctx.senses.game_mode == "creative"
        in_love = (await self._moods([animal]))[animal.id].in_love
        if ate and in_love:
            ctx.note(f"fed {food} to the {animal.label}")
            self._fed.append(animal)
        return in_love

    async def _get_within_reach(self, animal: Creature, food: str) -> None:
        """A penned animal is called to the fence. Nobody takes food in the hand through a gate."""
        ctx, pen = self._ctx, self._pen

        def gap() -> float:
            return ctx.senses.distance(in_sight(ctx, animal).position)

        if pen and not pen.holds(ctx.senses.position) and gap() > ARM:
            if gap() > _LURE_FROM:
                await pens.hide_food(ctx)
                await go_up_to(ctx, animal, _LURE_FROM)
            await hold(ctx, food)
            due = ctx.senses.tick + _LURE_TICKS
            while gap() > ARM and ctx.senses.tick < due:
                await ctx.body.wait(5)
            if gap() > ARM:
                await pens.hide_food(ctx)
        await go_up_to(ctx, animal, ARM)
        await hold(ctx, food)

    async def _young(self) -> int | None:
        return next((mood.young for mood in (await self._moods(self._fed)).values() if mood.young is not None), None)

    async def verdict(self) -> Verdict:
        ctx = self._ctx
        if (young := await self._young()) is None:
            return Verdict(False, f"Fed {len(self._fed)} {self._kind}." if self._fed else "")
        baby = ctx.senses.creature(young)
        cell = cell_of((baby or self._fed[-1]).position)
        ctx.effects.append(Effect(kind="bred", what=self._kind, entity=young, at=cell))
        born = f" at {at(cell)}" if baby else ""
        return Verdict(True, f"A baby {self._kind} was born{born}. Its parents rest for 5 minutes.")
