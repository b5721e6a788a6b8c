from primitives.contract.action import Action
from primitives.contract.tool import Tool
from primitives.steps.posting import JobNumber, post


class Accept(Tool):
    """Take a job, to deliver with give."""

    job: JobNumber

    async def perform(self, act: Action) -> None:
        await post(act, lambda board: board.accept(act.body.name, self.job))
