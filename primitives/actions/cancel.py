from primitives.action import Action
from primitives.board.posting import JobNumber, post
from primitives.tool import Tool


class Cancel(Tool):
    """Withdraw your request, pledge or work."""

    job: JobNumber

    async def perform(self, act: Action) -> None:
        await post(act, lambda board: board.cancel(act.body.name, self.job))
