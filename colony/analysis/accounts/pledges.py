"""Every pledged item: paid, released, or still held."""

from collections import Counter, deque

from colony.analysis.accounts.amounts import amount
from colony.analysis.accounts.result import Amount, PledgeAccount, PledgeLine
from colony.analysis.score.evidence import Count, cited
from colony.ledger import events

_LATEST = 20


class Pledges:
    def __init__(self, dead: set[str]) -> None:
        self._dead = dead
        self._open: dict[int, PledgeLine] = {}
        self._settled: deque[PledgeLine] = deque(maxlen=_LATEST)
        self._counts = {change: Count() for change in ("pledged", "paid", "released")}
        self._reasons: Counter[str] = Counter()

    def change(self, event: events.PledgeChanged) -> None:
        was = self._open.pop(event.pledge, None) or PledgeLine(
            pledge=event.pledge, job=event.job, by=event.by, item=event.item
        )
        pledge = was.model_copy(update={"events": cited([*was.events, event.seq])})
        if event.change != "owed":
            self._counts[event.change].add(event.count, event.seq)
            setattr(pledge, event.change, getattr(pledge, event.change) + event.count)
            pledge.held = pledge.pledged - pledge.paid - pledge.released
        if event.change == "released":
            self._reasons[event.why or "unknown"] += event.count
        if pledge.held:
            self._open[event.pledge] = pledge
        else:
            self._settled.append(pledge)

    def result(self) -> PledgeAccount:
        held = list(self._open.values())
        return PledgeAccount(
            pledged=amount(self._counts["pledged"]),
            paid=amount(self._counts["paid"]),
            released=amount(self._counts["released"]),
            held=Amount(count=sum(each.held for each in held), events=cited(each.events[0] for each in held)),
            released_because=dict(self._reasons.most_common()),
            latest=sorted([*self._settled, *held[-_LATEST:]], key=lambda pledge: pledge.pledge),
            balanced=all(each.held > 0 and each.by not in self._dead for each in held),
        )
