"""One cap over all runs. A run may spend only what it has been granted, a few calls' worth at a time.

Grants are small so that runs can share a tight cap, and so that little is in doubt when a worker is lost.
"""

from dataclasses import dataclass

from colony.bench.messages import RunReport

# Everybody asks a model at the very start, which says little about the rest of the run.
_LEAST_DONE = 0.02


@dataclass(eq=False)
class RunAccount:
    granted: float = 0
    spent: float = 0
    expected: float = 0
    """In all, if it goes on as it has begun."""
    stuck: bool = False
    """It waits for more than it can have."""
    cut: bool = False

    @property
    def at_most(self) -> float:
        """A provider's bill can be above what was reserved for it."""
        return max(self.granted, self.spent)


class BenchBudget:
    def __init__(self, limit: float, spent: float = 0) -> None:
        self.limit, self._settled = limit, spent
        self._open: list[RunAccount] = []

    @property
    def spent(self) -> float:
        return self._settled + sum(account.spent for account in self._open)

    @property
    def free(self) -> float:
        return self.limit - self._settled - sum(account.at_most for account in self._open)

    @property
    def tight(self) -> bool:
        return any(account.stuck for account in self._open)

    def open(self) -> RunAccount:
        self._open.append(account := RunAccount())
        return account

    def close(self, account: RunAccount, cost: float) -> None:
        self._open.remove(account)
        self._settled += cost

    def review(self, account: RunAccount, report: RunReport) -> None:
        """Raises the account's grant, lets it wait, or cuts it.

        Older runs have first claim on what they are expected to need, so that a tight cap finishes some runs rather
        than half of each. A run waits while any other may yet give money back. Then the youngest is cut, which has
        least to lose, and what it has not spent goes to the rest.
        """
        account.spent, account.expected = report.spent, report.spent / max(report.done, _LEAST_DONE)
        if account.cut:
            return
        claimed = sum(max(0, older.expected - older.at_most) for older in self._open[: self._open.index(account)])
        room, waiting = account.at_most + self.free - claimed, report.needs > account.granted
        account.stuck = waiting and report.needs > room
        if not account.stuck and (waiting or not self.tight):
            # A grant cannot be taken back, so the less is left, the less is given ahead of need.
            share = account.spent + (room - account.spent) / (4 * len(self._open))
            account.granted = max(account.granted, report.needs, min(report.wants, share))
        holders = [each for each in self._open if each.at_most or each.stuck or each.cut]
        if account.stuck and account is holders[-1] and all(each.stuck for each in holders):
            account.stuck, account.cut = False, True
