"""One cap over all runs. A run may spend only what it has been granted, a few calls' worth at a time.

Grants are small so that runs can share a tight cap, and so that little is in doubt when a worker is lost.
"""

from dataclasses import dataclass

from colony.bench.messages import Report


@dataclass(eq=False)
class Account:
    granted: float = 0
    spent: float = 0
    stuck: bool = False
    """It waits for more than is left."""
    cut: bool = False

    @property
    def at_most(self) -> float:
        """A provider's bill can be above what was reserved for it."""
        return max(self.granted, self.spent)


class Purse:
    def __init__(self, limit: float, spent: float = 0) -> None:
        self.limit, self._settled = limit, spent
        self._open: list[Account] = []

    @property
    def spent(self) -> float:
        return self._settled + sum(account.spent for account in self._open)

    @property
    def free(self) -> float:
        return self.limit - self._settled - sum(account.at_most for account in self._open)

    @property
    def tight(self) -> bool:
        return any(account.stuck for account in self._open)

    def open(self) -> Account:
        self._open.append(account := Account())
        return account

    def close(self, account: Account, cost: float) -> None:
        self._open.remove(account)
        self._settled += cost

    def review(self, account: Account, report: Report) -> None:
        """Raises the account's grant, lets it wait, or cuts it.

        It waits while any other may yet give money back. Then the youngest is cut, which has least to lose, and what
        it has not spent goes to the rest.
        """
        account.spent = report.spent
        if account.cut:
            return
        room, waiting = account.at_most + self.free, report.needs > account.granted
        account.stuck = waiting and report.needs > room
        if not account.stuck and (waiting or not self.tight):
            account.granted = max(account.granted, min(max(report.wants, report.needs), room))
        holders = [each for each in self._open if each.at_most or each.stuck or each.cut]
        if account.stuck and account is holders[-1] and all(each.stuck for each in holders):
            account.stuck, account.cut = False, True
