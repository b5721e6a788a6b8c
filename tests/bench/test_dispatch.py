"""What a bench does about each way in which a run can end. The runs here are only their reports."""

import asyncio
import io
import json
import shutil

import pytest
import typer
from rich.console import Console

from colony.bench import dispatch
from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.bench.freeze import engine_here
from colony.bench.messages import Lost, RunReport
from colony.bench.progress import Progress
from colony.cli.bench import bench as bench_command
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
            return RunReport(ended="completed")
        if steer(RunReport(wants=1, needs=1)).stop:
            return RunReport(ended="interrupted")
        assert json.loads((folder / "run.json").read_text())["cost_usd"] == 1
        ending = self.endings.pop(0) if self.endings else "completed"
        if isinstance(ending, BaseException):
            raise ending
        return RunReport(ended=ending, detail="Because.", spent=0.5)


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


@pytest.mark.parametrize("endings", [["no_credit"], ["disk_full"], ["refused"] * 3])
def test_what_would_spoil_every_run_stops_the_bench(go, endings):
    stopped, tries, _ = go(pool := Scripted(*endings))
    assert stopped.startswith("Because.") and tries == endings and not any("seed2" in run for run in pool.played)


def test_what_a_dead_bench_had_granted_counts_against_the_cap_until_it_is_raised(go):
    with pytest.raises(ZeroDivisionError):
        go(Scripted(ZeroDivisionError()), PLAN + "budget.cost_usd = 1.5")
    stopped, tries, kept = go(Scripted(), PLAN + "budget.cost_usd = 1.5")
    assert "its cap, $1.50" in stopped and (tries, kept.spent) == (["interrupted", "cap"], 1)
    assert go(pool := Scripted(), PLAN + "budget.cost_usd = 1.5")[0] == stopped and pool.played == []
    assert go(Scripted(), PLAN + "budget.cost_usd = 3")[:2] == (None, ["interrupted", "cap", "finished"])


def test_a_run_whose_folder_is_deleted_is_played_again_and_its_cost_kept(go, tmp_path):
    assert go(Scripted())[2].spent == 1
    shutil.rmtree(tmp_path / "out" / "runs" / FIRST)
    assert go(pool := Scripted())[2].spent == 1.5 and pool.played == [FIRST]


def test_a_plan_may_grow_but_not_change_what_has_been_played(go):
    go(Scripted())
    go(pool := Scripted(), PLAN.replace("2]", "2, 3]"))
    assert pool.played == ["bridge.scripted.seed3.repeat1", "bridge.a.seed3.repeat1"]
    with pytest.raises(BadInput, match="'a' stood for another model"):
        go(pool, PLAN.replace('model = "a"', 'name = "a", model = "b"'))


def test_runs_under_another_hash_are_shown_but_not_added_to(go, write, tmp_path, monkeypatch, capsys):
    def command(plan):
        status = 0
        try:
            bench_command(write(plan), tmp_path / "out", as_json=True)
        except typer.Exit as ending:
            status = ending.exit_code
        result = json.loads(capsys.readouterr().out)
        assert len(result["leaderboard"]["runs"]) == 4 and "Nothing was played" in result["stopped"]
        return status, result["stopped"]

    go(Scripted())
    monkeypatch.setattr("colony.cli.bench._play", None)
    status, words = command(PLAN + "bots = 7")
    assert status == 2 and "the plan's terms" in words
    later = engine_here().model_copy(update={"prompts": "later"})
    monkeypatch.setattr("colony.bench.bench.engine_here", lambda: later)
    status, words = command(PLAN)
    assert status == 0 and "colony-bridge's prompts have changed" in words
    assert command(PLAN.replace("2]", "2, 3]"))[0] == 2


def test_a_leaderboard_says_what_the_plan_has_dropped_or_not_yet_played(go, write):
    kept = go(Scripted())[2]
    notes = " ".join(Bench(write(PLAN.replace("2]", "3]"))).leaderboard(kept).rankings[0].notes)
    assert "2 of this scenario's 4 runs never started" in notes and "2 finished runs that the plan no longer" in notes


def test_a_finished_run_whose_ledger_is_damaged_is_listed_and_not_played_again(go, write, tmp_path):
    go(Scripted())
    (tmp_path / "out" / "runs" / FIRST / "ledger.jsonl").write_text("{\n")
    kept = go(pool := Scripted())[2]
    reason = Bench(write(PLAN)).leaderboard(kept).runs[0].left_out
    assert not pool.played and "line 1" in reason and "Delete its folder" in reason and "Aborted" not in reason


def test_a_model_that_met_the_cap_does_not_hold_up_a_plan_without_it(go):
    assert go(Scripted(), PLAN + "budget.cost_usd = 0.5")[1] == ["cap"]
    go(pool := Scripted(), PLAN.replace('"a"', '"b"') + "budget.cost_usd = 0.5")
    assert pool.played == ["bridge.b.seed1.repeat1"]


def test_a_record_that_cannot_be_read_is_not_taken_for_a_run_that_cost_nothing(go, tmp_path):
    go(Scripted())
    record = tmp_path / "out" / "runs" / FIRST / "run.json"
    costs = [json.dumps(json.loads(record.read_text()) | {"cost_usd": cost}) for cost in (-1, float("nan"))]
    for text in ("", "{", "[]", '{"format_version": 1e999}', '{"format_version": 2}', *costs):
        record.write_text(text)
        with pytest.raises(BadInput, match="needs a newer" if text.endswith(": 2}") else "is damaged"):
            Attempts(tmp_path / "out")
    record.rename(record.with_name("ledger.jsonl"))
    with pytest.raises(BadInput, match=r"run\.json is missing"):
        Attempts(tmp_path / "out")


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
