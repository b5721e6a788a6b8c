from collections.abc import Iterable, Mapping

from primitives.base.outcome import Call
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.pledged_goods import ingredients
from primitives.steps import crafting
from primitives.steps.name_types import ItemName
from primitives.steps.naming import label, named
from recipes import Book


class Craft(Tool, name="craft", group="crafting"):
    """Make `count` more of an item from what you carry.

    Planks and sticks are made on the way. A family such as "bed" or "pickaxe" means the best one that you can make, and
    planks or beds may be of several kinds. You use a crafting table within 16 blocks, else one that you carry or can
    make, else one within 48. A table that you set down stays there, unless it is in a tunnel.

    Done means that your inventory has that many more.
    """

    summary = (
        'Make an item from what you carry, with any planks, sticks and table. "bed" or "pickaxe" means the best you '
        "can."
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
        job = await crafting.prepare(ctx, match, self.count)
        makes = job.crafts.makes
        ctx.resolved(item=job.crafts.item if len(makes) == 1 else label(match))
        ctx.feeds = is_food(ctx.book, job.crafts.item)
        await ctx.begin(ctx.gain(makes, self.count, "Crafted", made=True))
        await crafting.carry_out(ctx, job)
