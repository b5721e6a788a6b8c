from collections import Counter

from primitives.base.outcome import Effect
from primitives.base.words import counted
from primitives.contract.arguments import Count
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.knowledge.surroundings import plan_here
from primitives.knowledge.valuables import is_valuable
from primitives.steps import chests
from primitives.steps.name_types import ItemName
from primitives.steps.naming import label, named
from primitives.steps.pockets import materials


class Plan(Tool, name="plan", group="crafting"):
    """List the steps to an item from what you carry, and exactly what is missing. This changes nothing in the world.

    The steps include any table, furnace and tools that must be made first. A companion also counts what it has
    seen in its owner's chests.

    Done means that the outcome lists the steps and the gaps.
    """

    summary = "List the steps to an item and what it lacks."
    evidence = Reports("planned", at_least=Arg("count"), item=Arg("item"))
    phrases = (
        "plan [{count}] {item}",
        "(how do (i|you|we)|how to|what do (i|you|we) need to) (make|craft|get) [{count}] {item}",
        "what do (i|you|we) need for [{count}] {item}",
    )
    sets_goal = ("done",)
    modes = ANY_MODE

    item: ItemName
    count: Count = 1

    private = True

    async def perform(self, ctx: Context) -> None:
        match = named(ctx.book, self.item)
        stock = chests.stock(ctx).items() if ctx.sites.invited else ()
        stored = Counter({item: n for item, n in stock if item not in match.names and not is_valuable(item)})
        steps = await plan_here(ctx.body, ctx.book, match, self.count, materials(ctx) + stored)
        basis = ", counting what the chests held" * bool(stored)
        ctx.planned_fuel |= steps.fuel
        ctx.resolved(item=steps.item if len(steps.makes) == 1 else label(match))

        async def listed() -> Verdict:
            way = "; ".join(step.describe() for step in steps.steps)
            ctx.effects += [Effect(kind="planned", what=item, count=count) for item, count in steps.makes.items()]
            ctx.effects += [Effect(kind="lacks", what=name, count=count) for name, count in steps.missing.items()]
            return Verdict(True, f"For {counted(steps.makes)}{basis}: {way}. Missing: {counted(steps.missing)}.")

        await ctx.begin(listed)
