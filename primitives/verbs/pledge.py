from primitives.contract.action import Action
from primitives.contract.tool import Name, Tool
from primitives.steps.naming import carried
from primitives.steps.posting import Amount, JobNumber, post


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
