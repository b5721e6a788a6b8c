from primitives.contract.context import Context
from primitives.contract.tool import Count, Name, Tool
from primitives.steps.giving import Gift
from primitives.steps.naming import carried, person_in_sight, player


class Give(Tool, name="give", group="social"):
    """Walk to somebody and hand items over. They must stand still for two seconds; what they miss, you take back."""

    to: Name
    item: Name
    count: Count = 1

    async def perform(self, ctx: Context) -> None:
        name = player(ctx, self.to)
        ctx.resolved(to=name)
        ctx.withheld = ctx.board.held_back(ctx.body.name, paying=name)
        item = carried(ctx, self.item, self.count)
        gift = Gift(ctx, person_in_sight(ctx, name), item, self.count)
        await ctx.begin(gift.received)
        ctx.board.under_way[ctx.body.name] = (name, item)
        await gift.hand()
