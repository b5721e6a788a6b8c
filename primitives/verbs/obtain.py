from primitives.base.outcome import Blocked
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Holds
from primitives.contract.tool import OUTLASTABLE, Tool
from primitives.knowledge.obtaining.itinerary import SLOTS
from primitives.knowledge.valuables import ordinary
from primitives.steps.name_types import ItemName
from primitives.steps.naming import named
from primitives.steps.obtaining import Obtaining


class Obtain(Tool, name="obtain", group="goals"):
    """Come to hold `count` of an item, by whatever it takes: chests, gathering, exploring, tools, crafting, smelting.

    What you carry already counts, and of a family such as "bed" or "food" any members do. You plan again after every
    step, eat, hide from the night, and go on after an interrupt, so this can take game days. What cannot be had in this
    dimension is refused at once. If you give up, the outcome names the one thing that you could not get.
    With `new`, tools and ingredients may come out of chests, but not the item itself.

    This tool is not offered in a scored run unless its scenario names it.

    Done means that your inventory has that many.
    """

    summary = "Hold that many of an item, by whatever gathering and crafting it takes."
    evidence = Holds(Arg("item"), at_least=Arg("count"))
    occasion = "unscored"
    outlasts = OUTLASTABLE

    item: ItemName
    count: Count = 1
    new: bool = False

    async def perform(self, ctx: Context) -> str:
        goal = named(ctx.book, self.item)
        goal = ordinary(goal) if ctx.sites.invited else goal
        if self.count > (most := SLOTS * max(ctx.book.items[item].stack for item in goal.names)):
            raise Blocked("impossible", f"An inventory holds {most} {self.item} at most.")
        return await Obtaining(ctx, goal, self.count, new=self.new).run()
