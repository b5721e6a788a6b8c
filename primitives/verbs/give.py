from typing import Annotated

from primitives.contract.arguments import Count, Name
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Reports
from primitives.contract.tool import Tool
from primitives.steps.giving import Gift
from primitives.steps.name_types import MeansItem, PersonName
from primitives.steps.naming import carried, person_in_sight
from primitives.steps.pockets import check_spare


class Give(Tool, name="give", group="social"):
    """Walk to somebody and hand items over. They must stand still for two seconds.

    The items are thrown only where no bystander can reach them, and where they cannot fall into lava, fire, a cactus or
    a hole. In a crowd or round a corner, they are set down at such a place. You take back what is not picked up.

    Done means that the server says that this person picked these items up.
    """

    summary = "Take items to somebody. They must stand still for 2 s."
    evidence = Reports("gave", at_least=Arg("count"), item=Arg("item"), to=Arg("to"))
    outlasts = ("dusk", "spoken_to")
    delivers = True

    to: PersonName
    item: Annotated[Name, MeansItem(carried=True, as_written=True)]
    count: Count = 1

    async def perform(self, ctx: Context) -> None:
        ctx.withheld = ctx.board.held_back(ctx.body.name, paying=self.to)
        item = carried(ctx, self.item, self.count)
        check_spare(ctx.senses, item, self.count)
        gift = Gift(ctx, person_in_sight(ctx, self.to), item, self.count)
        await ctx.begin(gift.received)
        ctx.board.under_way[ctx.body.name] = (self.to, item)
        await gift.hand()
