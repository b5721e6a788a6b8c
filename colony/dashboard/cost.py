"""What models were asked, and what that cost."""

from colony.dashboard.models import Cost, Spent
from colony.ledger import events


class ModelCosts:
    KINDS = frozenset({"usage", "resumed"})

    def __init__(self) -> None:
        self._cost = Cost(total=Spent(), by_resident={}, by_model={})

    def add(self, event: events.Event) -> None:
        if event.kind == "resumed":
            self._cost.total.cost_usd += event.undone_cost_usd
        if event.kind != "usage":
            return
        cost = self._cost
        for lines, name in ((cost.by_resident, event.actor or "(trial decision)"), (cost.by_model, event.model)):
            if name not in lines:
                lines[name] = Spent()
            _charge(lines[name], event)
        _charge(cost.total, event)

    def result(self) -> Cost:
        return self._cost.model_copy(deep=True)


def _charge(spent: Spent, usage: events.Usage) -> None:
    spent.requests += 1
    spent.tokens += usage.input_tokens + usage.output_tokens
    spent.cost_usd += usage.cost_usd or 0
    spent.unpriced += usage.cost_usd is None
