from primitives.contract.action import Action
from primitives.contract.tool import Tool
from primitives.steps.posting import JobNumber, post


class Cancel(Tool):
    """Withdraw your request, pledge or work."""

    job: JobNumber

    async def perform(self, act: Action) -> None:
        await post(act, lambda board: board.cancel(act.body.name, self.job))
