"""The board's book-keeping, against a recount of nothing but the changes that it reported."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from primitives.base.outcome import Blocked
from primitives.shared.board.jobs import MOST_PLEDGES, MOST_REQUESTS, MOST_TAKEN, Board

NAMES, ITEMS = ("Ada", "Bo", "Cy", "Di"), ("bread", "coal", "torch", "stick")


class Recount:
    def __init__(self):
        self.pledged, self.due = Counter(), Counter()
        self.supplied, self.over, self.delivered = Counter(), set(), {}

    def add(self, change):
        if change.kind == "job":
            assert change.job not in self.over
            self.supplied[change.job] += change.moved
            assert self.supplied[change.job] == sum(change.suppliers.values()) <= change.count
            if change.change in ("delivered", "cancelled"):
                self.over.add(change.job)
            if change.change == "delivered":
                assert self.supplied[change.job] == change.count
                self.delivered[change.job] = change.suppliers
            return
        assert change.count > 0
        if change.change == "pledged":
            assert change.pledge not in self.pledged
            self.pledged[change.pledge] = change.count
        elif change.change == "owed":
            assert change.to in self.delivered[change.job]
            self.pledged[change.pledge] -= change.count
            self.due[change.pledge, change.to] += change.count
        elif change.to:
            self.due[change.pledge, change.to] -= change.count
        else:
            assert change.change == "released"
            self.pledged[change.pledge] -= change.count
        assert min([*self.pledged.values(), *self.due.values()]) >= 0


def operate(board, pockets, random):
    name, other = random.sample(sorted(pockets), 2)
    job, item, count = random.randint(1, board.last_job + 1), random.choice(ITEMS), random.randint(1, 4)
    if board.jobs and random.random() < 0.8:
        job = random.choice(list(board.jobs))
    weights = {"request": 4, "accept": 4, "pledge": 8, "hand": 3, "cancel": 2, "give": 12, "lose": 1, "go": 0.4}
    match random.choices(list(weights), list(weights.values()))[0]:
        case "request":
            return board.request(name, item, (item,), count, 0)
        case "accept":
            return board.accept(name, job)
        case "pledge":
            return board.pledge(name, job, item, count, pockets[name][item])
        case "hand":
            return board.hand_over(name, job, random.choice([other, None]), {})
        case "cancel":
            return board.cancel(name, job)
        case "give":
            wanted = [(j.worker or name, j.requester, j.item) for j in board.jobs.values() if j.requester != name]
            wanted += [(debt.by, debt.to, debt.item) for debt in board.pledges if debt.to]
            name, other, item = random.choice([*wanted, (name, other, item)])
            count = min(count, (pockets[name] - board.held_back(name, paying=other))[item])
            pockets[name][item] -= count
            pockets[other][item] += count
            changes = board.transferred(name, other, item, count, 0)
            assert sum(c.moved if c.kind == "job" else c.count * (c.change == "paid") for c in changes) <= count
            return changes
        case "lose":
            pockets[name][item] //= 4
            return board.take_stock(name, pockets[name], "lost")
    if len(pockets) > 2 and random.random() < 0.7:
        del pockets[name]
        return board.depart(name, "died")
    return board.depart(name, "absent")


def play(random):
    board, recount, seen = Board(), Recount(), set()
    pockets = {name: Counter(dict.fromkeys(ITEMS, 9)) for name in NAMES}
    for turn in range(150):
        board.present = dict.fromkeys(pockets, (0, 64, 0))
        before = board.model_dump()
        try:
            changes = operate(board, pockets, random)
        except Blocked:
            assert board.model_dump() == before
            continue
        for change in changes:
            recount.add(change)
            seen.add((change.kind, change.change, change.why))
        assert +recount.pledged == Counter({p.id: p.count for p in board.pledges if not p.to})
        assert +recount.due == Counter({(p.id, p.to): p.count for p in board.pledges if p.to})
        assert set(board.jobs) == set(recount.supplied) - recount.over
        assert all(p.by in pockets and (p.to in pockets if p.to else p.job in board.jobs) for p in board.pledges)
        assert all({job.requester, job.worker or job.requester} <= set(pockets) for job in board.jobs.values())
        for name, carried in pockets.items():
            assert board.held_back(name) <= carried
            assert len(board.work_of(name)) <= MOST_TAKEN
            assert sum(job.requester == name for job in board.jobs.values()) <= MOST_REQUESTS
            assert len({p.id for p in board.pledges if p.by == name}) <= MOST_PLEDGES
        if turn % 25 == 0:
            board = Board.model_validate_json(board.model_dump_json())
    return seen


def test_nothing_is_pledged_twice_paid_twice_or_lost():
    seen = set()

    @settings(max_examples=60)
    @given(st.randoms(use_true_random=True))
    def holds(random):
        seen.update(play(random))

    holds()
    assert {why for _, change, why in seen if change == "released"} == {
        *("cancelled", "died", "absent", "lost", "forgiven", "own_share")
    }
    assert {"paid", "delivered", "handed_over", "abandoned"} <= {change for _, change, _ in seen}


@pytest.fixture
def board():
    board = Board()
    board.request("Ada", "coal", ("coal",), 4, 0)
    board.pledge("Ada", 1, "bread", 3, 3)
    board.accept("Bo", 1)
    return board


def test_an_outsiders_gift_does_not_deliver_somebody_elses_job(board):
    assert board.transferred("Cy", "Ada", "coal", 4, 0) == []


def test_a_reward_given_early_is_a_gift_and_no_payment(board):
    assert board.transferred("Ada", "Bo", "bread", 3, 0) == []


def test_a_dead_workers_progress_stays_and_the_living_share_the_reward(board):
    board.transferred("Bo", "Ada", "coal", 3, 0)
    board.depart("Bo", "died")
    board.transferred("Cy", "Ada", "coal", 1, 0)
    assert [(debt.to, debt.count) for debt in board.pledges] == [("Cy", 3)]


def test_logging_off_pays_no_debt(board):
    board.transferred("Bo", "Ada", "coal", 4, 0)
    assert board.depart("Ada", "absent") == []
    assert board.held_back("Ada") == {"bread": 3}


def test_a_job_is_not_taken_from_under_goods_in_the_air(board):
    board.request("Di", "torch", ("torch",), 4, 0)
    board.under_way["Bo"] = ("Di", "torch")
    with pytest.raises(Blocked, match="Bo is delivering job 2"):
        board.accept("Cy", 2)
