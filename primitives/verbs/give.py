from primitives.contract.action import Action
from primitives.contract.tool import Count, Name, Tool
from primitives.steps.giving import Gift
from primitives.steps.naming import carried, person_in_sight, player


class Give(Tool):
    """Walk to somebody and hand items over. They must stand still for two seconds; what they miss, you take back."""

    to: Name
    item: Name
    count: Count = 1

    async def perform(self, act: Action) -> None:
        name = player(act, self.to)
        act.resolved(to=name)
        act.withheld = act.board.held_back(act.body.name, paying=name)
        item = carried(act, self.item, self.count)
        gift = Gift(act, person_in_sight(act, name), item, self.count)
        await act.begin(gift.received)
        act.board.under_way[act.body.name] = (name, item)
        await gift.hand()
