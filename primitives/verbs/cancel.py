from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Recorded
from primitives.contract.tool import Tool
from primitives.steps.posting import JobNumber, post


class Cancel(Tool, name="cancel", group="jobs"):
    """Withdraw your part in a job: your request, your pledges or your work. A debt cannot be cancelled by the one who
    owes it: it is paid, or forgiven.

    Done means that your part is withdrawn.
    """

    summary = "Withdraw your request, pledge or work."
    evidence = Recorded(("job", "pledge"), change=("cancelled", "handed_over", "released"), job=Arg("job"))
    occasion = "company"
    phrases = ("(withdraw|call off) job {job}",)

    job: JobNumber

    async def perform(self, ctx: Context) -> None:
        await post(ctx, lambda board: board.cancel(ctx.body.name, self.job))
