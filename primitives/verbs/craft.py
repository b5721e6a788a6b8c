from collections import Counter
from collections.abc import Iterable, Mapping

from primitives.base.outcome import Call
from primitives.contract.arguments import Count
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Gained
from primitives.contract.tool import Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.pledged_goods import ingredients
from primitives.knowledge.recipe_advice import left_after
from primitives.knowledge.surroundings import obtainable
from primitives.steps import crafting
from primitives.steps.name_types import ItemName
from primitives.steps.naming import label, named
from recipes import Book, Match, choose, plan


class Craft(Tool, name="craft", group="crafting"):
    """Make `count` more of an item from what you carry.

    Planks and sticks are made on the way. A family such as "bed" or "pickaxe" means the best one that you can make, and
    "planks" may be of several woods. You use a crafting table within 16 blocks, else one that you carry or can make,
    else one within 48. A table that you set down stays there, unless it is in a tunnel.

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
        parts = _mixture(ctx.book, match, item, self.count, ctx.senses.inventory) or {item: self.count}
        ctx.resolved(item=item if item in parts and len(parts) == 1 else label(match))
        ctx.feeds = is_food(ctx.book, item)
        jobs = [await crafting.prepare(ctx, name, count) for name, count in parts.items()]
        await ctx.begin(ctx.gain(parts, self.count, "Crafted", made=True))
        for job in jobs:
            await crafting.carry_out(ctx, job)


def _mixture(book: Book, match: Match, best: str, count: int, have: Mapping[str, int]) -> Counter[str] | None:
    """Kinds of a family, made by hand, where no one kind gives that many: planks from an oak and a birch log."""
    if not match.family or plan(book, best, count, have).craftable:
        return None
    parts, left = Counter[str](), _without(have, match)
    for name in match.names:
        while parts.total() < count and (crafts := plan(book, name, 1, left)).craftable and not crafts.needs_table:
            after = left_after(left, crafts)
            parts[name] += after[name]
            left = _without(after, match)
    return parts if parts.total() >= count else None


def _without(have: Mapping[str, int], match: Match) -> Counter[str]:
    """Turning one member of the family into another, as by dyeing, gains nothing."""
    return Counter({item: count for item, count in have.items() if item not in match.names})
