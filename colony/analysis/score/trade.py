"""Who helped whom. A gift is help as far as the giver produced it, and the receiver needed it and used it."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from colony.analysis.score.days import THIRDS
from colony.analysis.score.estate import fitting_of
from colony.analysis.score.evidence import Count, Figure
from colony.analysis.score.goods import need_of, nourishment, sort_of
from colony.analysis.score.prices import SPOILS, is_equipment, prices
from colony.analysis.score.uses import Claims, Lot, Uses
from colony.ledger import events
from recipes import Book

_A_FAVOUR = 40
"""The coins of help that make a job or a tie count: a steak, or five torches."""
_A_BATCH = 200
"""The same for a job of materials. Anybody can put one lump of ore into a furnace, so to hand it over is no help."""
_MEALS, _A_LOAF = 3, 5 * THIRDS
"""The least that a job of food brings. Meals that are doled out one by one would each make a job."""


@dataclass
class Tie:
    """From one resident to another."""

    items: Counter[str] = field(default_factory=Counter)
    transfers: Count = field(default_factory=Count)
    value: Count = field(default_factory=Count)
    jobs: int = 0


@dataclass(slots=True)
class _Job:
    requester: str
    sort: str
    need: str
    count: int
    least: int
    """The coins of its goods that must be used."""
    is_a_snack: bool
    unwanted: int = 0
    """How many of its goods the requester dropped or passed on."""
    used: Counter[str] = field(default_factory=Counter)
    """In coins, by supplier."""
    day: int | None = None
    """Of its delivery. It stays None for a snack, or a requester who was idle then."""
    pair: tuple[str, str] | None = None
    """The chief supplier and the requester, while the job counts."""

    @property
    def is_wasted(self) -> bool:
        return 2 * self.unwanted >= self.count


class Trade:
    def __init__(self, book: Book, uses: Uses, is_at_work: Callable[[str], bool]) -> None:
        self._book, self._prices, self._uses, self._is_at_work = book, prices(book), uses, is_at_work
        self.ties: defaultdict[tuple[str, str], Tie] = defaultdict(Tie)
        self.value, self.jobs = Count(), Count()
        self.by_day: defaultdict[int, Count] = defaultdict(Count)
        """The jobs that count, by the day of their delivery."""
        self._pairs: defaultdict[frozenset[str], Count] = defaultdict(Count)
        self._to_give: defaultdict[tuple[str, str], int] = defaultdict(int)
        """How many more of an item a resident has produced than it has given away."""
        self._open: dict[int, _Job] = {}
        self._day = 0
        self._counted: dict[tuple[str, str, int], _Job] = {}
        """By requester, need and day."""
        self._supplied: set[tuple[str, str, int]] = set()
        """By supplier, sort and day."""
        self._latest: tuple[events.Transfer, deque[Lot]] | None = None
        """The last transfer that may be help, and the receiver's lots, which end with it."""

    def produce(self, name: str, item: str, count: int) -> None:
        self._to_give[name, item] += count

    def dawn(self) -> None:
        self._day += 1

    def transfer(self, event: events.Transfer) -> None:
        giver, item = event.actor or "", event.item
        tie = self.ties[giver, event.to]
        tie.items[item] += event.count
        tie.transfers.add(1, event.seq)
        fresh = min(event.count, self._to_give[giver, item])
        self._to_give[giver, item] -= fresh
        inherited = self._uses.passed_on(event)
        if fresh and item not in SPOILS and not self._uses.can_make(event.to, item):
            self._latest = (event, self._uses.receive(event.to, item, self._lot(event, fresh, None, inherited)))

    def job(self, event: events.JobChanged) -> None:
        if event.change == "supplied" and self._latest and self._latest[0].seq == event.cause:
            # One gift may supply several jobs, and leave a surplus. Each item belongs to one job at most.
            transfer, lots = self._latest
            sort, need, rest = sort_of(transfer.item), need_of(self._book, transfer.item), lots[-1]
            least = _A_FAVOUR if _is_ready_for_use(self._book, transfer.item) else _A_BATCH
            snack = _is_a_snack(self._book, transfer.item, event.count)
            job = self._open.setdefault(event.job, _Job(event.requester, sort, need, event.count, least, snack))
            if share := min(rest.count, event.moved):
                rest.count -= share
                inherited = dict(list(rest.claims.items())[1:])
                lots.insert(-1, self._lot(transfer, share, job, inherited))
            self._supply(event.actor or "", sort, need, event.seq)
        elif event.change == "cancelled":
            self._open.pop(event.job, None)
        elif event.change == "delivered" and (delivered := self._open.pop(event.job, None)):
            delivered.day = self._day if self._is_at_work(event.requester) and not delivered.is_a_snack else None
            self._judge(delivered, event.seq)

    def _lot(self, transfer: events.Transfer, count: int, job: _Job | None, inherited: Claims) -> Lot:
        """Its first claim is the giver's own. The others are on the gifts from which the giver crafted it."""
        giver = transfer.actor or ""
        tie, used = self.ties[giver, transfer.to], 0.0

        def credit(coins: float, seq: int) -> None:
            nonlocal used
            whole = round(used + coins) - round(used)
            used += coins
            tie.value.add(whole, seq)
            self.value.add(whole, seq)
            if job:
                job.used[giver] += whole
                self._judge(job, seq)

        def discard(items: int, seq: int) -> None:
            if job:
                job.unwanted += items
                if job.is_wasted:
                    self._revoke(job, seq)

        return Lot(count, {credit: self._prices.get(transfer.item, 0)} | inherited, discard=discard)

    def _supply(self, name: str, sort: str, need: str, seq: int) -> None:
        """Whoever has goods to supply had no need to ask for them."""
        self._supplied.add((name, sort, self._day))
        for day in (self._day - 1, self._day):
            if (own := self._counted.get((name, need, day))) and own.sort == sort:
                self._revoke(own, seq)

    def _revoke(self, job: _Job, seq: int) -> None:
        if job.pair and job.day is not None:
            self._count(job.pair, job.day, -1, seq)
            job.pair = None

    def _judge(self, job: _Job, seq: int) -> None:
        if job.day is None or job.used.total() < job.least or job.is_wasted:
            return
        if (job.requester, job.need, job.day) in self._counted:
            return
        if not any((job.requester, job.sort, job.day + days) in self._supplied for days in (-1, 0, 1)):
            self._counted[job.requester, job.need, job.day] = job
            job.pair = (job.used.most_common(1)[0][0], job.requester)
            self._count(job.pair, job.day, 1, seq)

    def _count(self, pair: tuple[str, str], day: int, change: int, seq: int) -> None:
        self.jobs.add(change, seq)
        self.by_day[day].add(change, seq)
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
        values = [tie.value for tie in self.ties.values() if tie.value.value >= _A_FAVOUR]
        return Figure(len(values), (value.events[-1] for value in values))


def _is_a_snack(book: Book, item: str, count: int) -> bool:
    """Wheat is fodder."""
    each = min(_A_LOAF, nourishment(book, item, cooked=True))
    return need_of(book, item) == "food" and item != "wheat" and count * each < _MEALS * _A_LOAF


def _is_ready_for_use(book: Book, item: str) -> bool:
    """Wool is three quarters of a bed."""
    if sort_of(item) == "meat" or item.endswith("_seeds"):
        return False
    return need_of(book, item) in ("food", "wool") or is_equipment(book, item) or fitting_of(item)[1] is not None
