from primitives.action import Action
from primitives.board.posting import Amount, JobNumber, post
from primitives.naming import carried
from primitives.tool import Name, Tool


class Pledge(Tool):
    """Hold items back as a job's reward, to give after delivery."""

    job: JobNumber
    item: Name
    count: Amount = 1

    async def perform(self, act: Action) -> None:
        act.board.job(self.job)
        item = carried(act, self.item, self.count)
        held = act.body.senses.inventory[item]
        await post(act, lambda board: board.pledge(act.body.name, self.job, item, self.count, held))
