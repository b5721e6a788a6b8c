from collections.abc import Iterable
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from primitives.base.outcome import Blocked
from primitives.base.words import listed, quoted
from primitives.contract.arguments import KnownNames, Meaning, Name, no_bool
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Growing, Journal
from primitives.contract.tool import Tool
from primitives.knowledge.crops import FRUIT, PRODUCE, SEEDS, plain
from primitives.knowledge.game_modes import WITH_DROPS
from primitives.steps.farming import Farming
from primitives.steps.naming import maybe_named
from primitives.steps.picking import CANE
from primitives.steps.planting import SAPLINGS, CaneBed, Grove

_BY_PLAIN_NAME = {plain(crop): crop for crop in SEEDS}
_BY_ITEM = {item: plain(crop) for crop in SEEDS for item in (SEEDS[crop], PRODUCE[crop], plain(crop))}


class Crop(Meaning):
    """Named as the plant, its seeds or its produce. Of saplings in general, a kind that is carried."""

    def resolve(self, text: str, known: KnownNames) -> str:
        trees = text.strip().casefold() in ("tree", "trees")
        match = maybe_named(known.book, "sapling" if trees else text, "item")
        names = match.names if match else ()
        if crop := next((_BY_ITEM[name] for name in names if name in _BY_ITEM), None):
            return crop
        if others := [name for name in names if name in (CANE, *SAPLINGS)]:
            return max(others, key=known.senses.inventory.__getitem__)
        raise Blocked("unknown_name", f"{quoted(text)} is no crop. There is {listed(self.complete(known))}.")

    def complete(self, known: KnownNames) -> Iterable[str]:
        return [*_BY_PLAIN_NAME, CANE, "sapling"]


class Farm(Tool, name="farm", group="farming"):
    """Harvest what is ripe and sow your seeds, in the colony's field or in a new one by water.

    `crop` is wheat (the default), carrots, potatoes, beetroots, pumpkin or melon. You make a hoe if you need one and
    can. Crops take a day or two, so sow early. The outcome says how many are growing. A pumpkin or melon is taken, and
    its stem left. `size` is how many plants there are to be, of that crop or of all: you sow no more, and extend the
    field if it is too small. Without it, the field grows to 45 plants as seeds allow. A water_bucket is poured
    where it moistens most plots, which then ripen three times as fast.

    `crop` may also be sugar_cane, which is planted beside water and cut above its lowest block, or a sapling, which is
    planted in the open. Without a `size`, you plant up to 8.

    Done means that the ripe crops are gathered, and the free plots sown as far as the seeds go, or up to `size`.
    """

    summary = "Harvest and sow `size` plants: wheat (default), any crop, cane or sapling. Makes a hoe."
    evidence = (
        Journal(("broke", "placed"), block=(*SEEDS, *FRUIT.values(), CANE, *SAPLINGS, "water")),
        Growing(Arg("crop"), at_least=Arg("size")),
    )
    phrases = (
        "(farm|harvest|replant)",
        "(farm|harvest|tend|plant|replant|sow|work) [all] [the|my|our|some|these|your] (crops|field|farm|seeds)",
        "(farm|harvest|plant|replant|sow|grow) [all] [a|the|my|our|some|these|your] {crop}",
    )
    deadline: ClassVar[int] = 6000
    modes = WITH_DROPS
    for_food = True
    depends_on = ("sites",)

    crop: Annotated[Name, Crop()] | None = None
    size: Annotated[int, Field(ge=1, le=256), BeforeValidator(no_bool)] | None = None

    async def perform(self, ctx: Context) -> None:
        work: Farming | CaneBed | Grove
        if self.crop is None or self.crop in _BY_PLAIN_NAME:
            work = Farming(ctx, _BY_PLAIN_NAME.get(self.crop or ""), self.size)
        else:
            work = (CaneBed if self.crop == CANE else Grove)(ctx, self.crop, self.size)
        ctx.extra_ticks += 60 * (self.size or 0)
        await work.check()
        await ctx.begin(work.verdict)
        await work.run()
