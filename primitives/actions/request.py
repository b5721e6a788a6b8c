from primitives.action import Action
from primitives.board.posting import Amount, post
from primitives.naming import label, named
from primitives.outcome import Blocked
from primitives.tool import Name, Tool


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
