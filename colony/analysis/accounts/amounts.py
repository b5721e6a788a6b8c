"""From the running counts of a fold to the figures of its result."""

from colony.analysis.accounts.result import Amount
from colony.analysis.score.evidence import Count, Figure


def amount(count: Count | Figure) -> Amount:
    return Amount(count=count.value, events=count.events)
