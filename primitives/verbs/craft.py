from primitives.contract.action import Action
from primitives.contract.tool import Count, Name, Tool
from primitives.knowledge.meals import is_food
from primitives.knowledge.surroundings import obtainable
from primitives.steps import crafting
from primitives.steps.naming import named
from recipes import choose


class Craft(Tool):
    """Make `count` more of an item from what you carry. Makes planks and sticks on the way, and finds, sets down or
    makes a crafting table. A family such as "bed" or "pickaxe" becomes the best one that you can make."""

    item: Name
    count: Count = 1

    async def perform(self, act: Action) -> None:
        match = named(act.book, self.item)
        near = await obtainable(act.body, act.book) if match.family else []
        item = choose(act.book, match, self.count, act.senses.inventory, near)
        act.resolved(item=item)
        act.feeds = is_food(act.book, item)
        job = await crafting.prepare(act, item, self.count)
        await act.begin(act.gain([item], self.count, "Crafted", made=True))
        await crafting.carry_out(act, job)
