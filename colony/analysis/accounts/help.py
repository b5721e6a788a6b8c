"""Help that was promised, attempted and delivered."""

import contextlib
from collections import defaultdict
from typing import Any

from colony.analysis.accounts.amounts import amount
from colony.analysis.accounts.result import HelpAccount, HelpPair, HelpTotals
from colony.analysis.score.evidence import Count
from colony.ledger import events
from primitives.base.people import matching
from primitives.contract.arguments import Quantity
from primitives.steps.name_types import MeansPerson
from primitives.toolset import Toolset

_MOST_PAIRS = 40


class Favours:
    def __init__(self, names: set[str]) -> None:
        self._names = names
        self._totals = _counts()
        self._pairs: defaultdict[tuple[str, str | None], dict[str, Count]] = defaultdict(_counts)
        self._promisers: defaultdict[int, set[str]] = defaultdict(set)
        self._thrown: defaultdict[str, list[events.Items]] = defaultdict(list)
        """By each resident, in the action that it has under way."""

    def job(self, event: events.JobChanged) -> None:
        worker, promisers = event.worker, self._promisers[event.job]
        if event.change in ("accepted", "handed_over") and worker and worker not in promisers:
            promisers.add(worker)
            self._add("promised", worker, event.requester, event.count - sum(event.suppliers.values()), event.seq)
        elif event.change == "supplied" and event.actor in promisers:
            self._add("kept", event.actor, event.requester, event.moved, event.seq)
        elif event.change in ("delivered", "cancelled"):
            del self._promisers[event.job]

    def items(self, event: events.Items) -> None:
        if event.reason == "given" and event.actor:
            self._thrown[event.actor].append(event)

    def act(self, event: events.Acted) -> None:
        thrown = self._thrown.pop(event.actor or "", [])
        tool, args = Toolset.built_in().called(event.call.tool), event.call.args
        if tool.delivers and event.actor:
            meant = matching(str(tool.given(args, MeansPerson))[:40], self._names - {event.actor}, typos=True)
            asked = _asked(event, tool.given(args, Quantity))
            self._add("attempted", event.actor, meant[0] if len(meant) == 1 else None, asked, event.seq)
            return
        # The call names no goods, so what it threw is all that is known to have been tried.
        for throw in thrown:
            self._add("attempted", throw.actor or "", throw.other, -sum(throw.changes.values()), event.seq)

    def transfer(self, event: events.Transfer) -> None:
        self._names.add(event.to)
        self._add("delivered", event.actor or "", event.to, event.count, event.seq)

    def _add(self, what: str, helper: str, receiver: str | None, count: int, seq: int) -> None:
        self._totals[what].add(count, seq)
        self._pairs[helper, receiver][what].add(count, seq)

    def result(self) -> HelpAccount:
        busiest = sorted(self._pairs.items(), key=lambda pair: -sum(count.value for count in pair[1].values()))
        pairs = [
            HelpPair(helper=helper, receiver=receiver, **{what: amount(count) for what, count in counts.items()})
            for (helper, receiver), counts in busiest[:_MOST_PAIRS]
        ]
        return HelpAccount(pairs=pairs, **{what: amount(count) for what, count in self._totals.items()})


def _counts() -> dict[str, Count]:
    return {what: Count() for what in HelpTotals.model_fields}


def _asked(event: events.Acted, count: Any) -> int:
    """A call whose count was no number, or none that anybody could give, tried to give one."""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if event.outcome.code != "bad_arguments":
            return max(1, int(float(count or 1)))
    return 1
