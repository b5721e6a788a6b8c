from primitives.base.outcome import Blocked
from primitives.contract.action import Action
from primitives.contract.tool import Name, Tool
from primitives.steps.naming import label, named
from primitives.steps.posting import Amount, post


class Request(Tool):
    """Post a job: ask neighbours to bring you items."""

    item: Name
    count: Amount = 1

    async def perform(self, act: Action) -> None:
        name, match = act.body.name, named(act.book, self.item)
        act.resolved(item=label(match))
        if not act.board.present.keys() - {name}:
            raise Blocked("impossible", "No other resident is here to read the job board.")
        await post(act, lambda board: board.request(name, label(match), match.names, self.count, act.senses.tick))
