from typing import Annotated

from primitives.base.people import person
from primitives.contract.arguments import KnownNames, Name
from primitives.contract.context import Context
from primitives.contract.evidence import Arg, Recorded
from primitives.contract.tool import Tool
from primitives.knowledge.game_modes import ANY_MODE
from primitives.steps.name_types import MeansPerson
from primitives.steps.posting import post


class MeansAnybody(MeansPerson):
    """The name of somebody who is on the server, the caller included."""

    def resolve(self, text: str, known: KnownNames) -> str:
        return person(text, known.senses.players)


class Vote(Tool, name="vote", group="social"):
    """Vote for a resident, or yourself, to lead. More than half of the living elect, and a tie changes nothing.

    The leader's own vote hands the office on at once. Whatever the leader says to all counts as said to each.

    Done means that the vote is counted.
    """

    summary = "Elect a leader, whom all hear. A leader's vote hands it on."
    evidence = Recorded("vote", candidate=Arg("name"))
    occasion = "company"
    phrases = ("vote for {name}",)
    modes = ANY_MODE
    private = True

    name: Annotated[Name, MeansAnybody()]

    async def perform(self, ctx: Context) -> None:
        await post(ctx, lambda board: [*board.office.vote(ctx.body.name, self.name)])
