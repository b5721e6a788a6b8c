from primitives.contract.context import Context
from primitives.contract.tool import Count, Name, Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.surroundings import obtainable
from primitives.steps import crafting
from primitives.steps.naming import named
from recipes import choose


class Craft(Tool, name="craft", group="crafting"):
    """Make `count` more of an item from what you carry. Makes planks and sticks on the way, and finds, sets down or
    makes a crafting table. A family such as "bed" or "pickaxe" becomes the best one that you can make."""

    item: Name
    count: Count = 1

    async def perform(self, ctx: Context) -> None:
        match = named(ctx.book, self.item)
        near = await obtainable(ctx.body, ctx.book) if match.family else []
        item = choose(ctx.book, match, self.count, ctx.senses.inventory, near)
        ctx.resolved(item=item)
        ctx.feeds = is_food(ctx.book, item)
        job = await crafting.prepare(ctx, item, self.count)
        await ctx.begin(ctx.gain([item], self.count, "Crafted", made=True))
        await crafting.carry_out(ctx, job)
