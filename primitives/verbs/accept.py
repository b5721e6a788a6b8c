from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Recorded
from primitives.contract.tool import Tool
from primitives.steps.posting import JobNumber, post


class Accept(Tool, name="accept", group="jobs"):
    """Take a job from the board, by its number. You deliver it with `give`.

    Done means that the job is yours.
    """

    summary = "Take a job, to deliver with give."
    evidence = Recorded("job", change="accepted", job=Arg("job"))
    occasion = "company"
    phrases = ("(accept|take) job {job}",)

    job: JobNumber

    async def perform(self, ctx: Context) -> None:
        await post(ctx, lambda board: board.accept(ctx.body.name, self.job))
