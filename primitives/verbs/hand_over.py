from collections import Counter

from primitives.base.words import counted
from primitives.contract.context import Context, Verdict
from primitives.contract.evidence import Arg, Recorded, Reports
from primitives.contract.tool import Tool
from primitives.knowledge.job_advice import gathered_for
from primitives.shared.board.changes import Change
from primitives.shared.board.wording import told
from primitives.steps.giving import Gift
from primitives.steps.name_types import PersonName
from primitives.steps.naming import person_in_sight
from primitives.steps.posting import JobNumber


class HandOver(Tool, name="hand_over", group="jobs"):
    """Pass your job `to` somebody else, with what you have gathered for it. Without `to`, it goes back on the board.

    Done means that the job is theirs and that they picked those items up, or that the job is open again.
    """

    summary = "Pass your job and its goods on, or back to the board."
    evidence = (
        Recorded("job", change="handed_over", job=Arg("job"), worker=Arg("to")),
        Reports("gave", at_least=0, to=Arg("to")),
    )
    occasion = "company"
    phrases = ("hand over job {job} [to {to}]",)
    outlasts = ("dusk", "spoken_to")

    job: JobNumber
    to: PersonName | None = None

    async def perform(self, ctx: Context) -> None:
        name, to = ctx.body.name, self.to
        job = ctx.board.may_hand_over(name, self.job, to)
        goods = gathered_for(ctx.book, job, ctx.senses)
        gifts = [Gift(ctx, person_in_sight(ctx, to), item, count) for item, count in goods.items()] if to else []
        changes: list[Change] = []

        async def handed_over() -> Verdict:
            arrived = [await gift.received() for gift in gifts]
            kept = f"You keep the {counted(goods)} that you gathered." if goods and changes and not to else ""
            words = " ".join(filter(None, (*(each.message for each in arrived), told(name, changes), kept)))
            whole = bool(changes) and all(each.kept for each in arrived)
            return Verdict(whole, words, any(each.partly for each in arrived))

        await ctx.begin(handed_over)
        for gift in gifts:
            await gift.hand()
        if all(gift.arrived == gift.count for gift in gifts):
            changes += ctx.board.hand_over(name, self.job, to, goods if to else Counter())
            ctx.announce(changes)
