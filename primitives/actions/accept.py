from primitives.action import Action
from primitives.board.posting import JobNumber, post
from primitives.tool import Tool


class Accept(Tool):
    """Take a job, to deliver with give."""

    job: JobNumber

    async def perform(self, act: Action) -> None:
        await post(act, lambda board: board.accept(act.body.name, self.job))
