"""What a bench does about each way in which a run can end. The runs here are only their reports."""

import asyncio
import io
import json

import pytest
from rich.console import Console

from colony.bench import dispatch
from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.bench.messages import Lost, Report
from colony.bench.progress import Progress
from colony.errors import BadInput

from ..leaderboard.conftest import Play

PLAN = 'scenarios = ["bridge"]\nseeds = [1, 2]\nmodels = [{ model = "a" }]\n'
FIRST = "bridge.a.seed1.repeat1"


class Scripted:
    """A pool of one place. A model's run asks for a dollar, spends half, and ends in the next of the `endings`."""

    name, slots = "here", 1

    def __init__(self, *endings):
        self.endings, self.played = list(endings), []

    async def places(self):
        return [self]

    async def play(self, order, folder, steer):
        self.played.append(folder.name)
        if order.scenario["residents"][0]["model"] is None:
            return Report(ended="completed")
        if steer(Report(wants=1, needs=1)).stop:
            return Report(ended="interrupted")
        assert json.loads((folder / "run.json").read_text())["cost_usd"] == 1
        ending = self.endings.pop(0) if self.endings else "completed"
        if isinstance(ending, BaseException):
            raise ending
        return Report(ended=ending, detail="Because.", spent=0.5)


@pytest.fixture
def go(write, tmp_path, monkeypatch):
    monkeypatch.setattr(dispatch, "_PAUSE_AFTER_REFUSAL", 0)

    def go(pool, plan=PLAN):
        bench = Bench(write(plan))
        with Attempts.held(tmp_path / "out") as attempts:
            pending = bench.pending(attempts)
            shown = Progress(Console(file=io.StringIO()), 0, len(pending))
            sender = dispatch.Dispatch(bench, attempts, bench.bound(pending, {}, attempts).most_usd, shown)
            asyncio.run(sender.play(pending, pool, None))
        kept = Attempts(tmp_path / "out")
        return sender.stopped, [each.cause or each.state for each in kept.of(FIRST)], kept

    return go


def test_a_run_that_is_always_lost_is_given_up_and_the_rest_go_on(go):
    stopped, tries, kept = go(pool := Scripted(Lost("Gone."), "crashed", Lost("Gone.")))
    assert (stopped, tries, len(pool.played)) == (None, ["lost", "crashed", "lost"], 6)
    assert kept.spent == 1 + 0.5 + 1 + 0.5
    assert go(pool := Scripted())[1][3:] == ["finished"] and pool.played == [FIRST]


@pytest.mark.parametrize("endings", [["no_credit"], ["refused"] * 3])
def test_a_model_that_cannot_be_asked_stops_the_bench(go, endings):
    stopped, tries, _ = go(pool := Scripted(*endings))
    assert stopped.startswith("Because.") and tries == endings and not any("seed2" in run for run in pool.played)


def test_what_a_dead_bench_had_granted_counts_against_the_cap_until_it_is_raised(go):
    with pytest.raises(ZeroDivisionError):
        go(Scripted(ZeroDivisionError()), PLAN + "budget.cost_usd = 1.5")
    stopped, tries, kept = go(Scripted(), PLAN + "budget.cost_usd = 1.5")
    assert "its cap, $1.50" in stopped and (tries, kept.spent) == (["interrupted", "cap"], 1)
    assert go(pool := Scripted(), PLAN + "budget.cost_usd = 1.5")[0] == stopped and pool.played == []
    assert go(Scripted(), PLAN + "budget.cost_usd = 3")[:2] == (None, ["interrupted", "cap", "finished"])


def test_a_plan_may_grow_but_not_change_what_has_been_played(go):
    go(Scripted())
    go(pool := Scripted(), PLAN.replace("2]", "2, 3]"))
    assert pool.played == ["bridge.scripted.seed3.repeat1", "bridge.a.seed3.repeat1"]
    with pytest.raises(BadInput, match="something has changed in the scenario"):
        go(pool, PLAN + "fallback = true")
    with pytest.raises(BadInput, match="'a' stood for another model"):
        go(pool, PLAN.replace('model = "a"', 'name = "a", model = "b"'))


@pytest.mark.parametrize(("text", "words"), [("{", "is damaged"), ('{"format_version": 2}', "needs a newer")])
def test_a_record_that_cannot_be_read_is_not_taken_for_a_run_that_cost_nothing(go, tmp_path, text, words):
    go(Scripted())
    (tmp_path / "out" / "runs" / FIRST / "run.json").write_text(text)
    with pytest.raises(BadInput, match=words):
        go(Scripted())


def test_a_team_that_lacks_a_rotation_is_said_to_be_uneven(go, write, tmp_path, monkeypatch):
    figures = Play(tmp_path / "sample", "llm").decide(10).ask().figures()
    monkeypatch.setattr("colony.bench.bench.figures_of", lambda _: figures)
    plan = PLAN.replace("}]", '}, { model = "b" }]') + 'teams = [{ models = ["a", "b"] }]'

    def notes(*endings):
        kept = go(Scripted(*endings), plan)[2]
        return " ".join(Bench(write(plan)).leaderboard(kept).rankings[0].notes)

    assert "a + b have not had each role equally: on 1 of its 1 seeds" in notes(*["completed"] * 3, "no_credit")
    assert "each role" not in notes()


def test_somebody_elses_folder_is_left_alone(go, tmp_path):
    (tmp_path / "out" / "runs").mkdir(parents=True)
    with pytest.raises(BadInput, match="something other than a bench"):
        go(Scripted())
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["runs"]
