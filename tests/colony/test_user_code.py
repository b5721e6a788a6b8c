import json
import sys

import pytest

from colony.bench.attempts import Attempts
from colony.bench.bench import Bench
from colony.cli import app
from colony.errors import BadInput
from colony.ledger.file import read_ledger
from colony.scenario.user_code import UserCode

TOOL = '''\
from __future__ import annotations
from typing import Literal
import colony

class Nap(colony.Tool):
    """Rest twice."""
    depth: Literal["light", "deep"] = "light"

    async def perform(self, ctx):
        await ctx.act("wait", seconds=1)
        return (await ctx.act("wait", seconds=1)).message
'''
MIND = """\
import os
import colony

class Dozer:
    def __init__(self):
        self.usage = colony.Usage()

    async def decide(self, view):
        print("thinking")
        self.usage.add(input_tokens=100, output_tokens=10, cost_usd=0.01)
        return colony.Decision(tool="nap", reason=f"{os.environ.get('MY_KEY')} {os.environ.get('OTHER_KEY')}")
"""
TRAP = "open(__file__ + '.ran', 'w').close()\n"
SCENARIO = 'days = 0.015\nworld.terrain = "flat"\nresidents = [{ name = "Ada" }, { name = "Bo" }]\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name, text in {"nap.py": TOOL, "dozer.py": MIND, "trap.py": TRAP, "flat.toml": SCENARIO}.items():
        (tmp_path / name).write_text(text)


def invoke(arguments):
    try:
        return app.invoke(arguments)
    except SystemExit as end:
        return end.code


def events_of(folder, kind):
    return list(read_ledger(folder, lambda line: line.kind == kind))


@pytest.mark.parametrize(
    ("option", "value", "text", "says"),
    [
        ("--tools", "none.py", "", "none.py: No such file"),
        ("--tools", "flat.toml", "", "ends in .py"),
        ("--tools", "my.py", "\ndef (:\n", "my.py, line 2: it does not import. SyntaxError"),
        ("--tools", "my.py", "\n\nimport nothing_such\n", "my.py, line 3: it does not import. ModuleNotFoundError"),
        ("--tools", "my.py", "raise SystemExit(0)\n", "my.py, line 1"),
        ("--tools", "my.py", "x = 1\n", "defines no tool"),
        ("--tools", "my.py", TOOL.replace("Nap", "Craft"), "my.py, line 5: Two tools are called craft"),
        ("--tools", "my.py", TOOL.replace("perform", "run"), "my.py, line 5: The tool"),
        ("--tools", "my.py", TOOL.replace("async ", "").replace("await ", ""), "needs `async def perform"),
        ("--tools", "my.py", TOOL.replace("depth: Literal", "depth: Unknown"), "Nap's arguments"),
        ("--mind", "dozer.py", "", "FILE.py:Class"),
        ("--mind", "dozer.py:Doser", "", "has no class Doser. It has Dozer."),
        ("--mind", "my.py:Dozer", MIND.replace("async ", ""), "my.py, line 4: Dozer needs `async def decide"),
        ("--mind", "my.py:Dozer", MIND.replace("colony.Usage()", "1 / 0"), "my.py, line 6: Dozer() failed"),
    ],
)
def test_a_mistake_in_a_users_file_is_named_before_anything_starts(tmp_path, capsys, option, value, text, says):
    (tmp_path / "my.py").write_text(text)
    assert invoke(["run", option, value]) == 2
    assert says in " ".join(capsys.readouterr().err.split())
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("run", 'tool_files = ["../trap.py"]'),
        ("run", 'mind = "../trap.py:A"'),
        ("run", 'residents = [{ name = "Ada", mind = "../trap.py:A" }]'),
        ("bench", 'scenarios = ["bridge"]\nseeds = [1]\ntool_files = ["../trap.py"]'),
        ("bench", 'scenarios = ["bridge"]\nseeds = [1]\nmodels = [{ mind = "../trap.py:A" }]'),
    ],
)
def test_a_file_alone_runs_no_code(tmp_path, capsys, command, text):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "file.toml").write_text(text)
    assert invoke([command, "theirs/file.toml"]) == 2
    assert "--allow-code" in capsys.readouterr().err and not (tmp_path / "trap.py.ran").exists()
    assert invoke([command, "theirs/file.toml", "--allow-code"]) == 2  # It has neither a tool nor a mind.
    assert (tmp_path / "trap.py.ran").exists()


@pytest.mark.parametrize(("command", "name"), [("mcp", "View"), ("console", "Check")])
def test_a_tool_that_a_command_would_hide_is_refused(tmp_path, capsys, command, name):
    (tmp_path / "my.py").write_text(TOOL.replace("Nap", name))
    assert invoke([command, "--tools", "my.py"]) == 2
    assert f"{name.lower()} is a command here" in capsys.readouterr().err


def test_a_benchs_bound_on_tokens_counts_the_users_tools(tmp_path):
    (plan := tmp_path / "plan.toml").write_text(
        'scenarios = ["flat.toml"]\nseeds = [1]\ntool_files = ["nap.py"]\nmodels = [{ model = "a/b" }]\n'
    )
    bench, attempts = Bench(plan), Attempts(tmp_path / "bench")
    (unread,) = bench.bound(bench.fixtures, {}, attempts).models
    bench.code.check(allowed=True)
    (read,) = bench.bound(bench.fixtures, {}, attempts).models
    assert read.most_tokens > unread.most_tokens


def test_a_file_loads_as_an_editor_saved_it_and_may_import_its_neighbours(tmp_path):
    (tmp_path / "my_own_neighbour.py").write_text("")
    (tmp_path / "my tools.py").write_bytes(f"{TOOL}import my_own_neighbour\n".replace("\n", "\r\n").encode("utf-8-sig"))
    assert "nap" in UserCode(allowed=True).toolset(["my tools.py", "./my tools.py"])


def test_a_mind_that_extends_the_script_is_not_taken_for_it(tmp_path):
    (tmp_path / "my.py").write_text("import colony\nclass Bolder(colony.ScriptedMind): pass\n")
    assert UserCode(allowed=True).mind("my.py:Bolder").name == "Bolder"


@pytest.mark.slow
def test_an_own_mind_plays_an_own_tool_under_the_cap_and_a_resume_asks_again(tmp_path, capsys):
    own = ["--mind", "dozer.py:Dozer", "--tools", "nap.py"]
    quiet = ["--json", "--no-dashboard"]
    assert invoke(["run", "flat.toml", *own, "--out", "run", "--max-cost", "0.035", *quiet]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["decisions"]["Dozer"], summary["tokens"], summary["cost_usd"]) == (3, 330, 0.03)
    assert summary["undecided"]["budget"] > 0
    naps = [acted for acted in events_of(tmp_path / "run", "action") if acted.call.tool == "nap"]
    assert [acted.outcome.status for acted in naps] == ["done"] * 3

    again = ["run", "--resume", "run", "--days", "0.03", *quiet]
    assert invoke(again) == 2 and "--allow-code" in capsys.readouterr().err
    assert invoke([*again, "--allow-code", "--max-cost", "0.045"]) == 0
    assert json.loads(capsys.readouterr().out)["cost_usd"] == 0.04


def test_a_run_whose_own_mind_never_decided_says_why_and_fails(tmp_path, capsys):
    (tmp_path / "my.py").write_text(MIND.replace('print("thinking")', "view.nothing"))
    assert invoke(["run", "flat.toml", "--mind", "my.py:Dozer", "--days", "0.003", "--no-dashboard"]) == 1
    assert "Dozer made no decision in the game. Its last failure was mind_error: AttributeError" in " ".join(
        capsys.readouterr().err.split()
    )


@pytest.mark.slow
def test_a_bench_plays_a_mind_in_its_own_process_and_refuses_changed_code(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("MY_KEY", "given")
    monkeypatch.setenv("OTHER_KEY", "withheld")
    plan = tmp_path / "plan.toml"
    plan.write_text(
        'scenarios = ["flat.toml"]\nseeds = [1]\nbots = 1\ntool_files = ["nap.py"]\n'
        'models = [{ mind = "dozer.py:Dozer", env = ["MY_KEY"] }]\n'
    )
    assert invoke(["bench", "plan.toml", "--allow-code", "--json", "--out", "bench"]) == 0
    result = json.loads(capsys.readouterr().out)
    (run,) = (tmp_path / "bench" / "runs").glob("*dozer*")
    assert events_of(run, "decision")[0].reason == "given None"
    assert result["cost"]["spent_usd"] == pytest.approx(0.01 * len(events_of(run, "usage"))) != 0
    assert [row["left_out"] for row in result["leaderboard"]["runs"]] == [None, None]

    attempts = Attempts(tmp_path / "bench")
    (tmp_path / "nap.py").write_text(TOOL.replace("seconds=1", "seconds=2"))
    assert "your tools" in Bench(plan).clash(attempts)
    (tmp_path / "dozer.py").write_text(MIND.replace("0.01", "0.02"))
    with pytest.raises(BadInput, match="mind's code"):
        Bench(plan).pending(attempts)
