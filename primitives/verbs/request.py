from primitives.base.outcome import Blocked
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Recorded
from primitives.contract.tool import Tool
from primitives.steps.name_types import ItemName
from primitives.steps.naming import label, named
from primitives.steps.posting import Amount, post


class Request(Tool, name="request", group="jobs"):
    """Post a job on the board, which asks your neighbours to bring you items.

    `item` may be a family, such as "log" or "food". To offer a reward, `pledge` it on your own request.

    Done means that the job is on the board.
    """

    summary = "Post a job for neighbours to bring you items."
    evidence = Recorded("job", change="requested", item=Arg("item"), count=Arg("count"))
    occasion = "company"
    phrases = ("post a (job|request) for [{count}] {item}",)

    item: ItemName
    count: Amount = 1

    async def perform(self, ctx: Context) -> None:
        name, match = ctx.body.name, named(ctx.book, self.item)
        if not ctx.board.present.keys() - {name}:
            raise Blocked("impossible", "No other resident is here to read the job board.")
        await post(ctx, lambda board: board.request(name, label(match), match.names, self.count, ctx.senses.tick))
