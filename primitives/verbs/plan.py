from primitives.base.outcome import Effect
from primitives.base.words import counted
from primitives.contract.arguments import Count
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.knowledge.surroundings import obtainable
from primitives.steps.name_types import ItemName
from primitives.steps.naming import named
from recipes import choose, plan


class Plan(Tool, name="plan", group="crafting"):
    """List the steps to an item from what you carry, and exactly what is missing. This changes nothing in the world.

    Done means that the outcome lists the steps and the gaps.
    """

    summary = "List the steps to an item and what is missing. Changes nothing."
    evidence = Reports("planned", at_least=Arg("count"), item=Arg("item"))
    sets_goal = ("done",)
    modes = ANY_MODE

    item: ItemName
    count: Count = 1

    private = True

    async def perform(self, ctx: Context) -> None:
        have, near = ctx.senses.inventory, await obtainable(ctx.body, ctx.book)
        item = choose(ctx.book, named(ctx.book, self.item), self.count, have, near)
        ctx.resolved(item=item)
        steps = plan(ctx.book, item, self.count, have, near)

        async def listed() -> Verdict:
            way = "; ".join(step.describe() for step in steps.steps)
            ctx.effects.append(Effect(kind="planned", what=item, count=self.count))
            ctx.effects += [Effect(kind="lacks", what=name, count=count) for name, count in steps.missing.items()]
            return Verdict(True, f"For {self.count} {item}: {way}. Missing: {counted(steps.missing)}.")

        await ctx.begin(listed)
