from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Recorded
from primitives.contract.tool import Tool
from primitives.steps.name_types import CarriedItemName
from primitives.steps.naming import carried
from primitives.steps.posting import Amount, JobNumber, post


class Pledge(Tool, name="pledge", group="jobs"):
    """Hold items back as a job's reward, which you `give` to the worker after delivery. The job may be your own
    request.

    Done means that the items are held back for whoever delivers.
    """

    summary = "Hold items back as a job's reward, to give after delivery."
    evidence = Recorded("pledge", change="pledged", job=Arg("job"), item=Arg("item"), count=Arg("count"))
    occasion = "company"
    phrases = ("pledge [{count}] {item} (for|to) job {job}",)

    job: JobNumber
    item: CarriedItemName
    count: Amount = 1

    async def perform(self, ctx: Context) -> None:
        ctx.board.job(self.job)
        item = carried(ctx, self.item, self.count)
        held = ctx.body.senses.inventory[item]
        await post(ctx, lambda board: board.pledge(ctx.body.name, self.job, item, self.count, held))
