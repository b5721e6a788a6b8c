import math
from collections import Counter

from node_bridge.bot.events import Pickup
from node_bridge.bot.goals import Near
from node_bridge.bot.senses import Drop
from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import at, counted
from primitives.contract.arguments import Count
from primitives.contract.context import Context, Verdict, unanswered
from primitives.contract.evidence import Arg, Gained, Journal
from primitives.contract.tool import Tool
from primitives.knowledge.casting import FishingSpot, aim, fishing_spots
from primitives.knowledge.precious import described
from primitives.knowledge.recipe_advice import first_step
from primitives.knowledge.surroundings import SIGHT
from primitives.steps.fetching import fetch
from primitives.steps.pockets import hold, no_room, put_away
from primitives.steps.walking import walk
from recipes import plan

FISH = ("cod", "salmon", "tropical_fish", "pufferfish")
_ROD = "fishing_rod"
_RADIUS, _HEIGHT, _WATERS_TRIED = 10, 5, 4
_MOST_SETBACKS = 5
_CAST_TICKS, _FLIGHT_TICKS = 1800, 30
_TROUBLES = {
    "aground": "The bobber came down on land",
    "hooked": "The hook caught on a creature",
    "lost": "The bobber was lost",
    "no_bite": "Nothing bit in 80 s",
    "missed": "The fish got away",
}


class Fish(Tool, name="fish", group="gathering"):
    """Catch `count` fish with a fishing_rod, in water within 48 blocks.

    A bite takes about 20 seconds, and twice that under a roof. Most catches are cod or salmon. About one in ten is
    junk, and in wide, deep water one in twenty is treasure: you keep those too, but they do not count. You cast again
    if the bobber comes down on land or hooks a creature. A rod lasts 64 catches.

    Done means that you have pulled in that many fish, and that they are in your inventory.
    """

    summary = "Catch fish with a fishing_rod."
    evidence = (Journal("fished", at_least=Arg("count"), item=FISH), Gained(at_least=Arg("count"), by="picked_up"))
    for_food = True
    phrases = ("[go] (fish|fishing)", "catch [me] [{count}|a|some] fish")
    depends_on = ("moving_creatures",)

    count: Count = 1

    async def perform(self, ctx: Context) -> None:
        ctx.feeds = True
        angling = _Angling(ctx, self.count)
        await angling.check()
        await ctx.begin(angling.verdict)
        await angling.run()


class _Angling:
    def __init__(self, ctx: Context, count: int) -> None:
        self._ctx, self._count = ctx, count
        self._catches: list[Drop] = []

    async def check(self) -> None:
        self._check_gear()
        self._spots = await self._find_spots()

    def _check_gear(self) -> None:
        ctx = self._ctx
        if not ctx.senses.inventory[_ROD]:
            message = f"Your {_ROD} has worn out." if self._catches else f"Fishing takes a {_ROD}."
            if kept := next((stack for stack in ctx.senses.precious.values() if stack.item == _ROD), None):
                message = f"Your {described(kept)} is kept from breaking, and you have no other."
            raise Blocked("needs_tool", message, first_step(ctx.book, plan(ctx.book, _ROD, 1, ctx.senses.inventory)))
        if not ctx.senses.free_slots:
            raise no_room(ctx.senses, "a catch")

    async def _find_spots(self) -> list[FishingSpot]:
        ctx, looked = self._ctx, list[Cell]()
        for water in await ctx.body.find(["water"], SIGHT, each=600):
            if len(looked) < _WATERS_TRIED and all(math.dist(water.cell, cell) > _RADIUS for cell in looked):
                looked.append(water.cell)
                region = await ctx.body.region(water.cell, _RADIUS, _HEIGHT)
                if found := fishing_spots(region, ctx.senses.position, ctx.senses.creatures):
                    return found
        why = f"The water at {at(looked[0])} has no low bank to cast from." if looked else "No water is in sight."
        raise Blocked("not_found", why, call("explore"))

    def _landed(self) -> Counter[str]:
        """Each catch as far as the resident still has more of its kind than it began with."""
        ctx, caught = self._ctx, Counter[str]()
        for drop in self._catches:
            caught[drop.item] += drop.count
        picked_up = Counter({item: ctx.picked_up(item) for item in caught})
        return caught & picked_up & Counter({**picked_up, **{item: ctx.gained([item]) for item in FISH}})

    def _fish(self) -> int:
        return sum(count for item, count in self._landed().items() if item in FISH)

    async def run(self) -> None:
        ctx, setbacks = self._ctx, 0
        ctx.tidy_up.append(self._wind_up)
        while self._fish() < self._count:
            self._check_gear()
            spot = next((each for each in self._spots if ctx.claim(each.stand)), self._spots[0])
            try:
                await self._cast(spot)
                setbacks = 0
            except Blocked as blocked:
                setbacks += 1
                if blocked.code not in ("unreachable", "stalled", "taken", "vanished") or setbacks == _MOST_SETBACKS:
                    raise
                ctx.note(blocked.message)
                await self._wind_up()
                ctx.give_up(spot.stand)
                self._spots.sort(key=lambda each: math.dist(each.stand, spot.stand) < 2)

    async def _wind_up(self) -> None:
        """A line is gone a tick after its rod has left the hand."""
        await put_away(self._ctx, _ROD.__eq__)
        await self._ctx.body.wait(2)

    async def _cast(self, spot: FishingSpot) -> None:
        ctx = self._ctx
        ctx.extra_ticks += _CAST_TICKS
        await walk(ctx, Near(cell=spot.stand, within=0.3, height=0.6), f"the bank at {at(spot.stand)}", spot.stand)
        await hold(ctx, _ROD)
        region = await ctx.body.region(spot.stand, _RADIUS, _HEIGHT)
        if not (look := aim(region, ctx.senses.position, spot.water, ctx.senses.creatures)):
            raise Blocked("unreachable", f"Something is in the way of a cast from {at(spot.stand)}.", at=spot.stand)
        cast = await ctx.body.cast(*look)
        if cast.ended == "unanswered":
            raise unanswered("your cast")
        if not cast.drop:
            raise Blocked("unreachable", f"{_TROUBLES[cast.ended]}, cast from {at(spot.stand)}.", at=spot.water)
        self._catches.append(cast.drop)
        ctx.claim(cast.drop.id)
        due = ctx.senses.tick + _FLIGHT_TICKS
        while ctx.senses.tick < due and all(pickup.entity != cast.drop.id for pickup in ctx.heard(Pickup)):
            await ctx.body.wait(3, "pickup_near")
        await ctx.body.catch_up()
        await fetch(ctx, ctx.senses.drop(cast.drop.id) or cast.drop)

    async def verdict(self) -> Verdict:
        landed, kept = self._landed(), self._fish() >= self._count
        short = "" if kept else f": {self._fish()} of the {self._count} fish wanted"
        return Verdict(kept, f"Caught {counted(landed)}{short}." if landed else "", bool(landed))
