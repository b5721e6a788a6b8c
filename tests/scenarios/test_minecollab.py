"""`colony import minecollab`, on tasks that were written for these tests."""

import json

import pytest

from benchmarks import minecollab
from colony.cli.app import invoke
from colony.scenario.file import read_scenario

LADDERS = {
    "type": "techtree",
    "goal": "Make six ladders.",
    "conversation": "Shall we?",
    "agent_count": 2,
    "initial_inventory": {"0": {"STICK": 8, "crafting_table": 1}, "1": {"stick": 6, "twig": 1}, "2": {"ladder": 9}},
    "target": "ladder",
    "number_of_target": 6,
    "timeout": 90,
    "blocked_actions": {"1": ["!getCraftingPlan", "!searchWiki"]},
    "missing_items": ["oak_log"],
}


@pytest.fixture
def importing(tmp_path, capsys):
    def run(tasks):
        (file := tmp_path / "tasks.json").write_text(tasks if isinstance(tasks, str) else json.dumps(tasks))
        try:
            status = invoke(["import", "minecollab", str(file), "--out", str(tmp_path / "out")])
        except SystemExit as exit_:
            status = exit_.code
        return status, capsys.readouterr().err, [read_scenario(each) for each in sorted(tmp_path.rglob("*.toml"))]

    return run


def test_a_task_keeps_its_kits_time_target_and_blocked_actions(importing):
    status, told, (scenario,) = importing({"ladders": LADDERS})
    ada, bo = scenario.residents
    assert (status, ada.kit, bo.kit) == (0, {"stick": 8, "crafting_table": 1}, {"stick": 6})
    assert (scenario.ticks, scenario.goal.says) == (1800, "Make six ladders.")
    assert [(each.items, each.by) for each in scenario.goal.holds] == [({"ladder": 6}, "anyone")]
    assert (ada.without, bo.without, bo.briefing) == (None, ["plan"], "Ada said to you: Shall we?")
    assert "No one tool matches '!searchWiki'" in told and "The game has no item 'twig'" in told


def test_private_goals_stay_private(importing):
    task = LADDERS | {"goal": {"0": "Get a bowl.", "1": "Get a ladder."}, "target": ["bowl", "ladder"], "timeout": 0}
    _, _, (scenario,) = importing({"two_hells_kitchen": task})
    assert [(each.resident, *each.items) for each in scenario.goal.holds] == [("Ada", "bowl"), ("Bo", "ladder")]
    assert ["bowl" in text for text in (scenario.goal.says, *(r.briefing for r in scenario.residents))] == [0, 1, 0]
    assert scenario.goal.within_seconds == 300


def test_a_task_s_name_and_words_cannot_choose_a_file_or_a_key(importing, tmp_path):
    task = LADDERS | {"goal": '"\nmind = "x.py:X"\x1b[2J\ud800', "blocked_actions": {"0": ["\nmind = 'x.py:X'"]}}
    status, _, scenarios = importing(dict.fromkeys(["../../up", "/abs", "CON", "con", "", "\0\ud800", "x" * 999], task))
    assert (status, len(scenarios), {each.mind for each in scenarios}) == (0, 7, {None})
    assert {each.parent for each in tmp_path.rglob("*.toml")} == {tmp_path / "out"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"type": "cooking"}, "a 'cooking' task, and only crafting"),
        ({"human_count": 1}, "needs a human player"),
        ({"target": "laddr"}, "there is no item 'laddr'; the nearest are ladder"),
        ({"target": "stick"}, "held from the start"),
        ({"agent_count": "two"}, "agent_count: Input should be a valid integer"),
        ({"initial_inventory": {"0": {"iron_axe": 37}}}, "more than 36 slots"),
    ],
)
def test_a_task_that_cannot_be_played_is_refused_and_the_rest_are_written(importing, change, words):
    status, told, scenarios = importing({"odd": LADDERS | change, "fine": LADDERS})
    assert (status, [each.name for each in scenarios]) == (1, ["fine"])
    assert "Refused 'odd': " in told and words in told


@pytest.mark.parametrize(
    ("text", "words"), [("{\n,", "line 2"), ("[]", "not a MineCollab"), ("[" * 99_999, "deeply")], ids=range(3)
)
def test_a_file_that_holds_no_tasks_is_refused(importing, text, words):
    status, told, scenarios = importing(text)
    assert (status, words in told, scenarios) == (2, True, [])


def test_a_changed_scenario_is_not_overwritten(importing):
    assert importing({"a": LADDERS})[0] == importing({"a": LADDERS})[0] == 0
    status, told, (kept,) = importing({"a": LADDERS | {"timeout": 5}, "b": LADDERS})
    assert (status, "Nothing was written" in told, kept.goal.within_seconds) == (2, True, 90)


@pytest.mark.slow
def test_the_benchmark_plays_each_task_and_says_why_one_was_not_done(tmp_path, monkeypatch, capsys):
    hopeless = LADDERS | {"target": "elytra", "agent_count": 1, "number_of_target": 1, "timeout": 10}
    (file := tmp_path / "own.json").write_text(json.dumps({"ladders": LADDERS, "wings": hopeless}))
    monkeypatch.setattr("sys.argv", ["minecollab", str(file)])
    minecollab.main()
    printed = capsys.readouterr().out
    assert "NOT DONE 002-wings: the kits lack 1 elytra" in printed
    assert "| own.json | 2 | 1 (50%) | 1 of 1 |" in printed
