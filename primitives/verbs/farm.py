from collections.abc import Iterable
from typing import Annotated, ClassVar

from primitives.base.outcome import Blocked
from primitives.base.words import listed, quoted
from primitives.contract.arguments import KnownNames, Meaning, Name
from primitives.contract.context import Context
from primitives.contract.evidence import Journal
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import WITH_DROPS
from primitives.steps.farming import PRODUCE, SEEDS, Farming
from primitives.steps.naming import maybe_named


class Crop(Meaning):
    """Named as the plant, its seeds or its produce."""

    def resolve(self, text: str, known: KnownNames) -> str:
        match = maybe_named(known.book, text, "item")
        for name in match.names if match else ():
            if crop := next((crop for crop in SEEDS if name in (SEEDS[crop], PRODUCE[crop])), None):
                return crop
        raise Blocked("unknown_name", f"{quoted(text)} is no crop. There is {listed(SEEDS)}.")

    def complete(self, known: KnownNames) -> Iterable[str]:
        return SEEDS


class Farm(Tool, name="farm", group="farming"):
    """Harvest what is ripe and sow your seeds, in the colony's field or in a new one by water.

    `crop` is wheat (the default), carrots, potatoes or beetroots. You make a hoe if you need one and can. Crops take a
    day or two, so sow early. The outcome says how many are growing.

    Done means that the ripe crops are gathered, and the free plots sown as far as the seeds go.
    """

    summary = (
        "Harvest and sow the colony's field, or a new one by water: wheat (default), carrots, potatoes or beetroots. "
        "Makes a hoe. Crops take a day or two."
    )
    evidence = Journal(("broke", "placed"), block=(*SEEDS, "water"))
    deadline: ClassVar[int] = 6000
    modes = WITH_DROPS
    for_food = True
    depends_on = ("sites",)

    crop: Annotated[Name, Crop()] | None = None

    async def perform(self, ctx: Context) -> None:
        farming = Farming(ctx, self.crop)
        await farming.check()
        await ctx.begin(farming.verdict)
        await farming.run()
