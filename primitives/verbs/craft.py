from collections.abc import Iterable, Mapping

from primitives.base.outcome import Call
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.pledged_goods import ingredients
from primitives.knowledge.surroundings import obtainable
from primitives.steps import crafting
from primitives.steps.name_types import ItemName
from primitives.steps.naming import named
from recipes import Book, choose


class Craft(Tool, name="craft", group="crafting"):
    """Make `count` more of an item from what you carry.

    Planks and sticks are made on the way. A family such as "bed" or "pickaxe" means the best one that you can make. You
    use a crafting table within 16 blocks, else one that you carry or can make, else one within 48. A table that you set
    down stays there, unless it is in a tunnel.

    Done means that your inventory has that many more.
    """

    summary = (
        'Make more of an item from what you carry. Makes the planks, sticks and table needed. "bed" or "pickaxe" '
        "means the best you can make."
    )
    evidence = Gained(Arg("item"), at_least=Arg("count"), by="crafted")
    outlasts = ("dusk",)
    sets_goal = ("missing_items",)
    diary_verb = "made"

    item: ItemName
    count: Count = 1

    def also_uses(self, book: Book, have: Mapping[str, int], next_step: Call | None) -> Iterable[str]:
        return ingredients(book, self.item, self.count, have)

    async def perform(self, ctx: Context) -> None:
        match = named(ctx.book, self.item)
        near = await obtainable(ctx.body, ctx.book) if match.family else []
        item = choose(ctx.book, match, self.count, ctx.senses.inventory, near)
        ctx.resolved(item=item)
        ctx.feeds = is_food(ctx.book, item)
        job = await crafting.prepare(ctx, item, self.count)
        await ctx.begin(ctx.gain([item], self.count, "Crafted", made=True))
        await crafting.carry_out(ctx, job)
