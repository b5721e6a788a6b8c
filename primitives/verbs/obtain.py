from dataclasses import dataclass
from typing import Annotated

from primitives.base.outcome import Blocked
from primitives.contract.arguments import Count, KnownNames, Name
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Holds
from primitives.contract.tool import OUTLASTABLE, Tool
from primitives.knowledge.meals import fit_to_serve
from primitives.knowledge.obtaining.itinerary import SLOTS
from primitives.knowledge.valuables import ordinary
from primitives.steps.name_types import MeansItem
from primitives.steps.naming import named
from primitives.steps.obtaining import Obtaining

_NEW = "new "


@dataclass(frozen=True)
class MeansGoal(MeansItem):
    """An item's name may follow the word "new", which stays."""

    def resolve(self, text: str, known: KnownNames) -> str:
        return _NEW * text.startswith(_NEW) + super().resolve(text.removeprefix(_NEW), known)


class Obtain(Tool, name="obtain", group="goals"):
    """Come to hold `count` of an item, by whatever it takes: chests, gathering, exploring, tools, crafting, smelting.

    What you carry already counts, and of a family such as "bed" or "food" any members do. You plan again after every
    step, eat, hide from the night, and go on after an interrupt, so this can take game days. What cannot be had in this
    dimension is refused at once. If you give up, the outcome names the one thing that you could not get.
    For "new bed" or "new coal", tools and ingredients may come out of chests, but not the item itself.

    This tool is not offered in a scored run unless its scenario names it.

    Done means that your inventory has that many.
    """

    summary = "Gather and craft until you hold that many."
    evidence = Holds(Arg("item"), at_least=Arg("count"))
    occasion = "unscored"
    outlasts = OUTLASTABLE

    item: Annotated[Name, MeansGoal()]
    count: Count = 1

    async def perform(self, ctx: Context) -> str:
        goal = named(ctx.book, name := self.item.removeprefix(_NEW))
        ctx.resolved(item=name)
        goal = fit_to_serve(ordinary(goal)) if ctx.sites.invited else goal
        if self.count > (most := SLOTS * max(ctx.book.items[item].stack for item in goal.names)):
            raise Blocked("impossible", f"An inventory holds {most} {name} at most.")
        return await Obtaining(ctx, goal, self.count, new=name != self.item).run()
