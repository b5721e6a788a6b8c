"""Who helped whom. A gift counts if the giver produced it, and unless the receiver passes it on or throws it away.

Items of a kind cannot be told apart, so a resident is taken to part first with those it came by second-hand.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field

from colony.analysis.score.evidence import Count, Figure
from colony.ledger import events
from colony.ledger.events.goods import COOKERS

_A_JOB = 40
"""The least that a job's goods must be worth, in coins: a cooked meal, or two logs."""


@dataclass
class Tie:
    """From one resident to another."""

    items: Counter[str] = field(default_factory=Counter)
    transfers: Count = field(default_factory=Count)
    value: Count = field(default_factory=Count)
    jobs: int = 0


@dataclass(slots=True)
class _Job:
    counted: int = 0
    coins: int = 0
    """What the counted goods are worth."""
    suppliers: Counter[str] = field(default_factory=Counter)
    needs: int = 0
    pair: tuple[str, str] | None = None
    """The chief supplier and the requester, while the job counts."""

    def count(self, items: int, price: int) -> None:
        self.counted, self.coins = self.counted + items, self.coins + items * price

    @property
    def earned(self) -> bool:
        return self.counted >= self.needs and self.coins >= _A_JOB


@dataclass(slots=True)
class _Lot:
    """Second-hand goods. With a `tie`, they count as help."""

    count: int
    tie: Tie | None = None
    job: _Job | None = None


@dataclass(slots=True)
class _Holding:
    """One resident's, of one item. `set_down` is what it stored or dropped, and may take back as its own.

    `thrown` is what it threw to somebody who is not known to have caught it.
    """

    own: int = 0
    set_down: int = 0
    thrown: int = 0
    lots: deque[_Lot] = field(default_factory=deque)

    def spend(self, count: int) -> int:
        """Gives how many of them were its own produce. The rest came from outside the colony."""
        own = min(count, self.own)
        self.own -= own
        return own

    def take_in(self, count: int, *, own_throw: bool) -> None:
        missed = min(count, self.thrown) if own_throw else 0
        back = min(count - missed, self.set_down)
        self.thrown, self.set_down, self.own = self.thrown - missed, self.set_down - back, self.own + back
        if count > missed + back:
            self.lots.append(_Lot(count - missed - back))


class Trade:
    def __init__(self, prices: Mapping[str, int]) -> None:
        self._prices = prices
        self.ties: defaultdict[tuple[str, str], Tie] = defaultdict(Tie)
        self.value, self.jobs = Count(), Count()
        self._pairs: defaultdict[frozenset[str], Count] = defaultdict(Count)
        self._holdings: defaultdict[tuple[str, str], _Holding] = defaultdict(_Holding)
        self._open: defaultdict[int, _Job] = defaultdict(_Job)
        self._latest: tuple[int, str, deque[_Lot]] | None = None
        """The last transfer that counts as help, its item, and the receiver's lots, which end with it."""

    def produce(self, name: str, item: str, count: int) -> None:
        self._holdings[name, item].own += count

    def move(self, event: events.Items) -> None:
        """Whatever comes or goes other than by production or a confirmed transfer."""
        reason, furnace = event.reason, event.source in COOKERS
        for item, change in event.changes.items():
            holding = self._holdings[event.actor or "", item]
            if change > 0:
                if reason in ("recovered", "reclaimed", "taken") and not furnace:
                    holding.take_in(change, own_throw=event.other == event.actor)
            elif reason == "given":
                holding.thrown -= change
            elif reason == "dropped":
                holding.set_down += holding.spend(self._part_with(holding, item, -change, event.seq))
            elif reason == "stored" and not furnace:
                holding.set_down += holding.spend(_use(holding, -change))
            else:
                holding.spend(_use(holding, -change))

    def transfer(self, event: events.Transfer) -> None:
        giver, item = event.actor or "", event.item
        holding, tie = self._holdings[giver, item], self.ties[giver, event.to]
        holding.thrown = max(0, holding.thrown - event.count)
        tie.items[item] += event.count
        tie.transfers.add(1, event.seq)
        fresh = holding.spend(self._part_with(holding, item, event.count, event.seq))
        lots = self._holdings[event.to, item].lots
        if event.count > fresh:
            lots.append(_Lot(event.count - fresh))
        if fresh:
            lots.append(_Lot(fresh, tie))
            self._latest = (event.seq, item, lots)
            self._credit(tie, item, fresh, event.seq)

    def job(self, event: events.JobChanged) -> None:
        if event.change == "supplied" and self._latest and self._latest[0] == event.cause:
            # One gift may supply several jobs, and leave a surplus. Each item belongs to one job at most.
            (_, item, lots), job = self._latest, self._open[event.job]
            rest = lots[-1]
            share = min(rest.count, event.moved)
            rest.count -= share
            lots.insert(-1, _Lot(share, rest.tie, job))
            job.count(share, self._prices.get(item, 0))
            job.suppliers[event.actor or ""] += share
        elif event.change == "cancelled":
            self._open.pop(event.job, None)
        elif event.change == "delivered":
            job = self._open.pop(event.job, _Job())
            job.needs = event.count // 2 + 1
            if job.earned:
                job.pair = (job.suppliers.most_common(1)[0][0], event.requester)
                self._count_job(job.pair, 1, event.seq)

    def _part_with(self, holding: _Holding, item: str, count: int, seq: int) -> int:
        """Takes back the credit for the latest gifts. Gives how many of the items were not second-hand."""
        while count > 0 and holding.lots:
            lot = holding.lots[-1]
            gone = min(count, lot.count)
            count, lot.count = count - gone, lot.count - gone
            if not lot.count:
                holding.lots.pop()
            if lot.tie:
                self._credit(lot.tie, item, -gone, seq)
            if job := lot.job:
                job.count(-gone, self._prices.get(item, 0))
                if job.pair and not job.earned:
                    self._count_job(job.pair, -1, seq)
                    job.pair = None
        return max(count, 0)

    def _credit(self, tie: Tie, item: str, count: int, seq: int) -> None:
        for figure in (tie.value, self.value):
            figure.add(count * self._prices.get(item, 0), seq)

    def _count_job(self, pair: tuple[str, str], change: int, seq: int) -> None:
        self.jobs.add(change, seq)
        self.ties[pair].jobs += change
        self._pairs[frozenset(pair)].add(change, seq)

    @property
    def pairs(self) -> Figure:
        """With a job between them, either way."""
        pairs = [jobs for jobs in self._pairs.values() if jobs.value]
        return Figure(len(pairs), (jobs.events[-1] for jobs in pairs))

    @property
    def helpers(self) -> Figure:
        """How many ties carry help that counts."""
        values = [tie.value for tie in self.ties.values() if tie.value.value]
        return Figure(len(values), (value.events[-1] for value in values))


def _use(holding: _Holding, count: int) -> int:
    """The oldest gifts are used first, and then count for good. Gives how many of the items were not second-hand."""
    while count and holding.lots:
        lot = holding.lots[0]
        used = min(count, lot.count)
        count, lot.count = count - used, lot.count - used
        if not lot.count:
            holding.lots.popleft()
    return count
