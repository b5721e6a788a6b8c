"""What each release wrote and promised still holds. Nothing in a release's folder is ever changed."""

import json
import shutil
from pathlib import Path

import pytest

from colony import ScriptedMind, run_colony
from colony.analysis.accounts.books import accounts_of
from colony.analysis.score.result import RULES_VERSION
from colony.analysis.score.scorer import score_run
from colony.analysis.score.text import rescored
from colony.analysis.why.event import explain
from colony.bench.plan import BenchPlan
from colony.dashboard.replay import Replay
from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.ledger.file import read_ledger
from colony.resident.memory import Memory
from colony.run.saving.save import Save
from colony.scenario.file import load_scenario
from primitives.base.toml_files import read_toml
from tests.released.surface import surface


@pytest.fixture(params=sorted(path.parent for path in Path(__file__).parent.glob("*/run.zip")), ids=lambda p: p.name)
def release(request):
    return request.param


@pytest.fixture
def run(release, tmp_path):
    shutil.unpack_archive(release / "run.zip", tmp_path)
    return tmp_path


def keys(data, path=""):
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path}{key}"
        yield from keys(value, f"{path}{key}.")


def within(stored, read):
    """Reading may add keys, and fill in what is null."""
    if isinstance(stored, dict):
        return all(key in read and within(value, read[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(read) and all(map(within, stored, read))
    return stored in (None, read)


NEVER_GIVEN = {"score.stages.status: =locked", "score.pillars.metrics.basis: =locked"}
"""Values that were only ever output, so a program that handles them still works."""
REMOVED = {"score.pillars: locked"}
"""Each has its upgrade step in the changelog."""


def holds(word, words):
    """What was required may become optional."""

    def required(needs):
        return set(needs.removeprefix("needs(").removesuffix(")").split(",")) - {""}

    if word.startswith("needs("):
        return any(each.startswith("needs(") and required(each) <= required(word) for each in words)
    return word in words


def test_no_name_flag_route_or_key_is_lost_and_nothing_new_is_required(release):
    now = surface()
    promised = (line.split(": ") for line in (release / "surface.txt").read_text().splitlines())
    lost = [
        f"{topic}: {word}" for topic, words in promised for word in words.split() if not holds(word, now.get(topic, ()))
    ]
    assert [each for each in lost if each not in NEVER_GIVEN | REMOVED] == []


def test_its_ledger_is_scored_beside_what_it_recorded_and_explained(run):
    summary, score = json.loads((run / "summary.json").read_text()), score_run(run)
    recorded = {key: summary[key] for key in ("rules_version", "score", "stage")}
    assert (score.rules_version, score.recorded.model_dump()) == (RULES_VERSION, recorded)
    assert f"under version 1, where it scored {summary['score']:,.2f} (stage 0)" in rescored(score)
    assert (accounts_of(run).help.delivered.count, accounts_of(run).pledges.balanced) == (2, True)
    refusal = next(event for event in read_ledger(run) if event.kind == "action" and event.outcome.code)
    assert refusal.outcome.message in explain(run, refusal.seq).model_dump_json()
    (replay := Replay(run)).catch_up()
    assert json.loads(replay.books())["score"]["recorded"] == recorded
    assert replay.story().ended.why == "completed"


def test_no_value_in_its_ledger_is_lost_in_reading(run):
    lines = [json.loads(line) for line in (run / "ledger.jsonl").read_text().splitlines()]
    for event in read_ledger(run):
        assert event.kind != "unknown" and within(lines[event.seq], event.model_dump(mode="json")), event.seq


def test_its_run_is_resumed_with_its_world_board_and_memories(run):
    before, save = json.loads((run / "summary.json").read_text()), Save.read(run)
    assert "camp" in Memory.open(run / "memory", "embedded", "Ada", pytest.fail).places
    earlier = list(read_ledger(run, until=save.seq))
    days = (save.time - save.first_time + 100) / 24000
    after = run_colony({"Ada": ScriptedMind(), "Bo": ScriptedMind()}, days=days, resume=run)
    assert (after["ended"], after["alive"], after["resumes"]) == ("completed", 2, before["resumes"] + 1)
    before["basics"] = before.pop("progress")  # The changelog has this move.
    assert set(keys(before)) <= set(keys(after))
    assert after["recorded"]["score"] == score_run(run).recorded.score == before["score"]
    later = [event for event in read_ledger(run) if event.seq > save.seq]
    assert [event.changes for event in later if event.kind == "items" and event.reason == "resumed"] == [{}, {}]
    kept = Save.read(run)
    assert (kept.board.last_pledge, len(kept.sites.chests), "camp" in kept.memories["Ada"].places) == (1, 1, True)
    assert [member.name for member in kept.roster] == ["Ada", "Bo"]

    # The ledger has lines of two releases now, and every reader must still take all of it.
    assert [event for event in read_ledger(run) if event.seq <= save.seq] == earlier
    assert (score_run(run).score, accounts_of(run).pledges.balanced) == (after["score"], True)
    (replay := Replay(run)).catch_up()
    assert json.loads(replay.books())["score"]["score"] == after["score"]
    for side in (earlier, later):
        action = next(event for event in reversed(side) if event.kind == "action" and explain(run, event.seq).view)
        assert replay.why(action.seq).detail == explain(run, action.seq).model_dump(mode="json")


def test_its_scene_builds_its_blueprint(release, stepped, monkeypatch):
    monkeypatch.setenv("COLONY_BLUEPRINTS", str(release / "blueprints"))
    assert stepped.run(play(stepped.layout, load_scene(str(release / "scene.toml")))).problems == []


def test_its_scenario_and_plan_are_read(release):
    assert [each.username for each in load_scenario(str(release / "scenario.toml")).residents] == ["Ada", "Bo"]
    assert read_toml(release / "plan.toml", BenchPlan).seeds == [1, 2]


def test_its_bench_is_ranked_again_without_a_run_and_with_every_column(release, colony, tmp_path):
    def columns():
        return {(path.name, name) for path in out.glob("*.csv") for name in path.read_text().splitlines()[0].split(",")}

    shutil.unpack_archive(release / "bench.zip", out := tmp_path / "bench")
    before, ledger = columns(), next(out.glob("runs/*/ledger.jsonl"))
    written = ledger.read_bytes()
    result = colony("bench", release / "bench.toml", "--out", out, "--json")
    assert result.returncode == 0, result.stderr
    assert (len(json.loads(result.stdout)["leaderboard"]["runs"]), ledger.read_bytes()) == (1, written)
    recorded = json.loads((ledger.parent / "summary.json").read_text())["score"]
    assert json.loads(result.stdout)["leaderboard"]["runs"][0]["recorded_score"] == recorded
    assert set() < before <= columns()
    board, summary = json.loads(result.stdout)["leaderboard"], json.loads(ledger.with_name("summary.json").read_text())
    assert (board["runs"][0]["played_rules"], board["runs"][0]["recorded_score"]) == (1, summary["score"])
    assert any(
        note.startswith("Rescored by rules 2: 1 run played under rules 1") for note in board["rankings"][0]["notes"]
    )
