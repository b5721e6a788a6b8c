"""A model is offered its resident's own tools, and held to them."""

import re

import pytest

import colony as library
from benchmarks.stand_ins.loopback import MODEL, good

SCENARIO = """
days = 0.006
world = { terrain = "flat", barren = true }
teams = [{ name = "red", tools = ["craft", "say", "wait"], briefing = "The red secret." }, { name = "blue" }]
residents = [
  { name = "Ada", team = "red", without = ["craft"], kit = { oak_planks = 2 } },
  { name = "Bo", team = "blue", kit = { oak_planks = 2 } },
]
"""


@pytest.mark.slow
def test_a_model_has_only_its_own_tools_and_briefing_and_so_has_its_fallback(colony, server, tmp_path):
    asked = {}

    def play(body):
        name = re.search(r"You are (Ada|Bo)", body["messages"][-1]["content"])
        if not name:
            return good(body)
        asked[name[1]] = ({each["function"]["name"] for each in body["tools"]}, "The red secret" in str(body))
        return good(body, "craft", item="stick")

    (tmp_path / "s.toml").write_text(SCENARIO)
    server.script, server.play = [good({"tools": []})] * 2, play
    options = ("--mind", "llm", "--base-url", server.url, "--model", MODEL, "--no-dashboard", "--out", "run")
    result = colony("run", "s.toml", *options)
    assert "Traceback" not in result.stderr
    assert asked["Ada"] == ({"say", "wait"}, True)
    assert asked["Bo"][0] > {"craft", "collect"} and not asked["Bo"][1]
    events = list(library.read_ledger(tmp_path / "run"))
    calls = {name: {e.call.tool for e in events if e.kind == "decision" and e.actor == name} for name in asked}
    assert set() < calls["Ada"] <= {"say", "wait"} and "craft" in calls["Bo"]
