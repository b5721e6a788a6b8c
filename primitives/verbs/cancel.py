from primitives.contract.context import Context
from primitives.contract.tool import Tool
from primitives.steps.posting import JobNumber, post


class Cancel(Tool, name="cancel", group="jobs"):
    """Withdraw your request, pledge or work."""

    job: JobNumber

    async def perform(self, ctx: Context) -> None:
        await post(ctx, lambda board: board.cancel(ctx.body.name, self.job))
