from primitives.base.words import counted
from primitives.contract.action import Action, Verdict
from primitives.contract.tool import Count, Name, Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.knowledge.surroundings import obtainable
from primitives.steps.naming import named
from recipes import choose, plan


class Plan(Tool):
    """List the steps to an item from what you carry, and exactly what is missing. Changes nothing."""

    modes = ANY_MODE

    item: Name
    count: Count = 1

    private = True

    async def perform(self, act: Action) -> None:
        have, near = act.senses.inventory, await obtainable(act.body, act.book)
        item = choose(act.book, named(act.book, self.item), self.count, have, near)
        act.resolved(item=item)
        steps = plan(act.book, item, self.count, have, near)

        async def listed() -> Verdict:
            way = "; ".join(step.describe() for step in steps.steps)
            return Verdict(True, f"For {self.count} {item}: {way}. Missing: {counted(steps.missing)}.")

        await act.begin(listed)
