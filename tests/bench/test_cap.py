"""One cap over runs that spend at once, in any order."""

from hypothesis import given, settings
from hypothesis import strategies as st

from colony.bench.budget import BenchBudget
from colony.bench.grant import GrantedBudget
from colony.llm.budget import Limits, Spender

ADA = Spender("Ada", 0, 0)


class Spree:
    """A run that has `calls` to make, each reserving a dollar and taking half. Three can be under way."""

    def __init__(self, budget, calls):
        self.budget, self.account, self.calls = budget, budget.open(), calls
        self.all_calls = calls
        self.tab, self.under_way, self.ending = GrantedBudget(Limits(), print), [], None

    def step(self, what):
        if what == "call" and self.calls and len(self.under_way) < 3:
            if reservation := self.tab.reserve(ADA, 1, 1):
                self.under_way.append(reservation)
                self.calls -= 1
        elif what == "settle" and self.under_way:
            self.tab.settle(self.under_way.pop(), 1, 0.5)
        elif what == "report":
            done = 1 - self.calls / self.all_calls
            self.budget.review(self.account, self.tab.report().model_copy(update={"done": done}))
            self.tab.granted = self.account.granted
        if what == "lose":
            self._end("lost", self.account.at_most)
        elif self.account.cut or not (self.calls or self.under_way):
            self._end("cut" if self.calls else "finished", self.tab.owed)

    def _end(self, ending, cost):
        self.ending = ending
        self.budget.close(self.account, cost)


def play(limit, calls, steps=()):
    budget = BenchBudget(limit)
    runs = [Spree(budget, count) for count in calls]
    in_turn = [(number, what) for what in ("call", "settle", "report") for number in range(len(runs))]
    for number, what in [*steps, *in_turn * 200]:
        if not (run := runs[number % len(runs)]).ending:
            run.step(what)
            assert sum(each.tab.owed for each in runs) <= limit
    assert budget.spent >= sum(each.tab.owed for each in runs)
    return [run.ending for run in runs]


@settings(max_examples=60)
@given(
    st.integers(0, 60),
    st.lists(st.integers(1, 30), min_size=1, max_size=4),
    st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["call", "settle", "report"] * 9 + ["lose"])), min_size=40),
)
def test_the_cap_holds_and_no_run_waits_for_ever(limit, calls, steps):
    assert None not in play(limit, calls, steps)


def test_runs_that_fit_are_not_cut_for_what_others_merely_hold():
    assert play(16, [10, 10, 10]) == ["finished"] * 3


def test_a_tight_cap_finishes_the_oldest_runs_rather_than_half_of_each():
    assert play(50, [40] * 4) == ["finished", "finished", "cut", "cut"]
