"""The board's book-keeping. Each operation is checked, made whole or not at all, and returns what it changed."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from node_bridge.types import Cell
from primitives.base.outcome import Blocked, call
from primitives.base.words import listed
from primitives.shared.board.changes import Change, JobChange, PledgeChange, Why
from primitives.shared.board.office import Office

MOST_REQUESTS = 3
MOST_TAKEN = 2
MOST_PLEDGES = 8
MOST_ITEMS = 256


class Job(BaseModel):
    """`kinds` are the items that will do. `gathered` is what its worker has come by since taking it."""

    id: int
    requester: str
    item: str
    kinds: tuple[str, ...]
    count: int
    since: int
    worker: str | None = None
    suppliers: dict[str, int] = {}
    gathered: dict[str, int] = {}

    @property
    def remaining(self) -> int:
        return self.count - sum(self.suppliers.values())

    def changed(self, change: str, **details: Any) -> JobChange:
        state = self.model_dump(include={"requester", "worker", "item", "count", "suppliers"})
        return JobChange.model_validate({"job": self.id, "change": change, **state, **details})


class Pledge(BaseModel):
    """What is neither paid nor released yet. Once due, there is one of these for each supplier that it is owed `to`."""

    id: int
    job: int
    by: str
    item: str
    count: int
    to: str | None = None
    since: int = 0
    """The tick at which it fell due."""

    def changed(self, change: str, count: int, why: Why | None = None) -> PledgeChange:
        state = self.model_dump(include={"job", "by", "item", "to"})
        return PledgeChange.model_validate({"pledge": self.id, "change": change, "count": count, "why": why, **state})


class Board(BaseModel):
    """Shared by a colony's residents. It keeps only what is unfinished, and never uses a number twice."""

    jobs: dict[int, Job] = {}
    pledges: list[Pledge] = []
    last_job: int = 0
    last_pledge: int = 0
    dead: set[str] = set()
    office: Office = Field(default_factory=Office)
    signed: dict[str, tuple[str, Cell]] = {}
    """The dimension and the cell from which each last changed the board, which all who read it therefore know."""
    omniscient: bool = False
    """Residents know where the others are and what they are doing, even out of sight."""
    dimensions: dict[str, str] = Field(default_factory=dict, exclude=True)
    """That of each cell in `present`."""
    present: dict[str, Cell] = Field(default_factory=dict, exclude=True)
    """The residents who are alive and on the server, and where each last was."""
    under_way: dict[str, tuple[str, str]] = Field(default_factory=dict, exclude=True)
    """By giver, the recipient and the item of a gift that is being brought or thrown."""
    unbooked: set[str] = Field(default_factory=set, exclude=True)
    """Those who have thrown goods in an action that has not ended. The world is then ahead of the books."""

    def whereabouts(self, name: str) -> tuple[str, Cell] | None:
        """Where the others would look for somebody who is out of sight."""
        if name not in self.present:
            return None
        return (self.dimensions[name], self.present[name]) if self.omniscient else self.signed.get(name)

    def end_delivery(self, giver: str) -> None:
        self.under_way.pop(giver, None)
        self.unbooked.discard(giver)

    def job(self, number: int) -> Job:
        if number in self.jobs:
            return self.jobs[number]
        others = f"On the board: {listed(f'job {each}' for each in list(self.jobs)[:8])}."
        if number <= self.last_job:
            raise Blocked("vanished", f"Job {number} is over: it was delivered or cancelled. {others}")
        raise Blocked("unknown_name", f"There is no job {number}. {others}")

    def held_back(self, name: str, paying: str | None = None) -> Counter[str]:
        """What somebody has pledged or owes, but for what is owed to whoever they are `paying`."""
        held: Counter[str] = Counter()
        for pledge in self.pledges:
            if pledge.by == name and (paying is None or pledge.to != paying):
                held[pledge.item] += pledge.count
        return held

    def request(self, name: str, item: str, kinds: tuple[str, ...], count: int, tick: int) -> list[Change]:
        own = [job for job in self.jobs.values() if job.requester == name]
        if same := next((job for job in own if job.item == item), None):
            raise Blocked("impossible", f"You have asked for {item} already, as job {same.id}.")
        if len(own) >= MOST_REQUESTS:
            message = f"You have {MOST_REQUESTS} requests open, which is the most. Cancel one."
            raise Blocked("impossible", message, call("cancel", job=own[0].id))
        self.last_job += 1
        job = self.jobs[self.last_job] = Job(
            id=self.last_job, requester=name, item=item, kinds=kinds, count=count, since=tick
        )
        return [job.changed("requested")]

    def accept(self, name: str, number: int) -> list[Change]:
        job = self.job(number)
        if job.requester == name:
            raise Blocked("impossible", f"Job {number} is your own request.")
        if job.worker == name:
            raise Blocked("impossible", f"Job {number} is yours already.")
        if job.worker:
            raise Blocked("taken", f"{job.worker} has taken job {number}.")
        if len(taken := self.work_of(name)) >= MOST_TAKEN:
            message = f"You have taken {MOST_TAKEN} jobs, which is the most. Finish one, or hand it over."
            raise Blocked("impossible", message, call("hand_over", job=taken[0].id))
        self._refuse_in_mid_delivery(job)
        job.worker = name
        return [job.changed("accepted")]

    def pledge(self, name: str, number: int, item: str, count: int, carried: int) -> list[Change]:
        """`carried` is how many of the item the pledger has, pledged or not."""
        job = self.job(number)
        if job.worker == name:
            raise Blocked("impossible", f"Job {number} is your own work: you would be paying yourself.")
        if (free := carried - self.held_back(name)[item]) < count:
            raise Blocked("missing_items", f"You have only {max(free, 0)} {item} to pledge, not {count}.")
        if len({pledge.id for pledge in self.pledges if pledge.by == name}) >= MOST_PLEDGES:
            raise Blocked("impossible", f"You have {MOST_PLEDGES} pledges open, which is the most. Pay or cancel one.")
        self.last_pledge += 1
        self.pledges.append(pledge := Pledge(id=self.last_pledge, job=number, by=name, item=item, count=count))
        return [pledge.changed("pledged", count)]

    def may_hand_over(self, name: str, number: int, to: str | None) -> Job:
        job = self.job(number)
        if job.worker != name:
            whose = f"{job.worker} has it" if job.worker else "nobody has accepted it"
            raise Blocked("impossible", f"Job {number} is not yours to hand over: {whose}.")
        if to == job.requester:
            raise Blocked("impossible", f"Job {number} is {to}'s own request.", call("hand_over", job=number))
        if to and to not in self.present:
            raise Blocked("not_found", f"{to} is no resident who is here to take a job.", call("hand_over", job=number))
        if to and len(self.work_of(to)) >= MOST_TAKEN:
            raise Blocked("occupied", f"{to} has {MOST_TAKEN} jobs already.", call("hand_over", job=number))
        return job

    def hand_over(self, name: str, number: int, to: str | None, goods: Mapping[str, int]) -> list[Change]:
        """`goods` are those that the new worker was given for it."""
        job = self.may_hand_over(name, number, to)
        job.worker, job.gathered = to, dict(goods)
        return [job.changed("handed_over")]

    def cancel(self, name: str, number: int) -> list[Change]:
        """Ends somebody's part in a job: their request, their work and pledges, or what they are owed for it."""
        pledges = [pledge for pledge in self.pledges if pledge.job == number]
        if owed := [pledge for pledge in pledges if pledge.to == name]:
            return self._release(owed, "forgiven")
        own = [pledge for pledge in pledges if pledge.by == name]
        if own and own[0].to:
            message = f"Job {number} was delivered, so you owe {own[0].to} {own[0].count} {own[0].item}."
            raise Blocked("impossible", message, call("give", to=own[0].to, item=own[0].item, count=own[0].count))
        job = self.job(number)
        self._refuse_in_mid_delivery(job)
        if job.requester == name:
            return self._close(job, "cancelled")
        if job.worker != name and not own:
            raise Blocked("impossible", f"Job {number} is {job.requester}'s request, and you have no part in it.")
        return self._release(own, "cancelled") if own else self.hand_over(name, number, None, {})

    def _refuse_in_mid_delivery(self, job: Job) -> None:
        """Or goods that were thrown for it would land as a plain gift."""
        for giver, (to, item) in self.under_way.items():
            if to == job.requester and item in job.kinds and job.worker in (None, giver):
                raise Blocked("occupied", f"{giver} is delivering job {job.id} just now.", call("wait", seconds=5))

    def transferred(self, giver: str, to: str, item: str, count: int, tick: int) -> list[Change]:
        """Books a confirmed transfer: first against debts, then the giver's own jobs, then jobs that nobody has."""
        changes: list[Change] = []
        for debt in [pledge for pledge in self.pledges if (pledge.by, pledge.to, pledge.item) == (giver, to, item)]:
            if paid := min(count, debt.count):
                count -= paid
                changes.append(self._settle(debt, "paid", paid))
        wanting = (job for job in self.jobs.values() if job.requester == to and item in job.kinds)
        for job in sorted((job for job in wanting if job.worker in (giver, None)), key=lambda job: not job.worker):
            if moved := min(count, job.remaining):
                count -= moved
                job.suppliers[giver] = job.suppliers.get(giver, 0) + moved
                changes.append(job.changed("supplied", moved=moved))
                changes += [] if job.remaining else self._deliver(job, tick)
        return changes

    def take_stock(self, name: str, carried: Mapping[str, int], why: Why) -> list[Change]:
        """Releases what is pledged but no longer carried: the newest pledges first, and debts last."""
        changes: list[Change] = []
        short = self.held_back(name) - Counter(carried)
        for pledge in sorted(self.pledges, key=lambda pledge: (pledge.to is not None, -pledge.id)):
            if pledge.by == name and (gone := min(short[pledge.item], pledge.count)):
                short[pledge.item] -= gone
                changes.append(self._settle(pledge, "released", gone, why))
        return changes

    def depart(self, name: str, why: Why) -> list[Change]:
        """For a death or a long absence. Debts outlast an absence, so that logging off pays none."""
        changes: list[Change] = []
        self.present.pop(name, None)
        for job in list(self.jobs.values()):
            if job.requester == name:
                changes += self._close(job, why)
            elif job.worker == name:
                job.worker, job.gathered = None, {}
                changes.append(job.changed("abandoned", why=why))
        if why == "died":
            self.dead.add(name)
        involved = (pledge for pledge in self.pledges if name in (pledge.by, pledge.to))
        return changes + self._release([pledge for pledge in involved if why == "died" or not pledge.to], why)

    def work_of(self, name: str) -> list[Job]:
        return [job for job in self.jobs.values() if job.worker == name]

    def _close(self, job: Job, why: Why) -> list[Change]:
        del self.jobs[job.id]
        pledges = [pledge for pledge in self.pledges if pledge.job == job.id]
        return [job.changed("cancelled", why=why), *self._release(pledges, why)]

    def _deliver(self, job: Job, tick: int) -> list[Change]:
        del self.jobs[job.id]
        changes: list[Change] = [job.changed("delivered")]
        living = {name: count for name, count in job.suppliers.items() if name not in self.dead}
        pledges = [pledge for pledge in self.pledges if pledge.job == job.id]
        if not living:
            return changes + self._release(pledges, "died")
        for pledge in pledges:
            self.pledges.remove(pledge)
            for to, count in _shares(pledge.count, living).items():
                if to == pledge.by:
                    changes.append(pledge.changed("released", count, "own_share"))
                else:
                    self.pledges.append(debt := pledge.model_copy(update={"to": to, "count": count, "since": tick}))
                    changes.append(debt.changed("owed", count))
        return changes

    def _release(self, pledges: list[Pledge], why: Why) -> list[Change]:
        return [self._settle(pledge, "released", pledge.count, why) for pledge in pledges]

    def _settle(self, pledge: Pledge, change: str, count: int, why: Why | None = None) -> PledgeChange:
        pledge.count -= count
        self.pledges = [each for each in self.pledges if each.count]
        return pledge.changed(change, count, why)


def _shares(count: int, supplied: Mapping[str, int]) -> Counter[str]:
    """In proportion, in whole items. What is left over goes to the largest remainders."""
    total = sum(supplied.values())
    shares = Counter({name: count * part // total for name, part in supplied.items()})
    shares.update(sorted(supplied, key=lambda name: -(count * supplied[name] % total))[: count - shares.total()])
    return +shares
