"""The scripted mind pools goods for a goal of inventory."""

import asyncio

import pytest

from colony.minds.scripted import ScriptedMind
from colony.minds.view import View
from colony.minds.view_chat import Said
from colony.minds.view_scenario import Wanted

FLAT = 'think_seconds = 1\nworld = { terrain = "flat", barren = true }\n'
LADDER = (Wanted(items={"ladder": 1}, holders=("Ada", "Bo")),)


def decision(name, inventory, heard=(), **more):
    lines = tuple(Said(speaker=speaker, text=text) for speaker, text in heard)
    common = {"tick": 200, "time": 200, "position": (0, 64, 0), "health": 20, "food": 20, "barren": True}
    view = View(name=name, residents=("Ada", "Bo"), inventory=inventory, heard=lines, **common, **more)
    return asyncio.run(ScriptedMind().decide(view))


def test_the_maker_asks_only_for_what_the_recipe_takes_of_what_it_was_told():
    call = decision("Ada", {"stick": 3, "crafting_table": 1}, wanted=LADDER)
    answer = decision("Bo", {"stick": 9, "diamond": 5}, [("Ada", call.args["text"])])
    assert (answer.args["to"], "9 stick" in answer.args["text"], "diamond" in answer.args["text"]) == (
        "Ada",
        True,
        False,
    )
    told = [("Bo", answer.args["text"])]
    request = decision("Ada", {"stick": 3, "crafting_table": 1}, told, wanted=LADDER, note=call.note)
    assert (request.tool, request.args) == ("request", {"item": "stick", "count": 4})


def test_a_stranger_s_call_gets_no_answer_and_unknown_items_do_no_harm():
    call = "Call 3: what do you hold towards 1 ladder, 2 nonsense?"
    assert "stick" not in str(decision("Bo", {"stick": 9}, [("Eve", call)]).args)
    assert "9 stick" in decision("Bo", {"stick": 9}, [("Ada", call)]).args["text"]


@pytest.mark.slow
def test_whoever_knows_the_goal_and_can_craft_makes_everybody_s_share(stage):
    text = """
[goal]
says = "A torch for each, and a bowl for Ada."
holds = [{ items = { torch = 1 }, by = "everyone" }, { items = { bowl = 1 }, resident = "Ada" }]
within_seconds = 150
known_to = ["Ada", "Bo"]

[[residents]]
name = "Ada"
kit = { birch_log = 2, diamond = 1 }
without = ["craft"]

[[residents]]
name = "Bo"

[[residents]]
name = "Cy"
kit = { charcoal = 1, crafting_table = 1 }
"""
    summary = stage.play(FLAT + text, scripted=True)
    assert (summary["ended"], summary["actions"]["false_successes"]) == ("goal_met", 0)
    assert {each["player"] for each in stage.journal("crafted")} == {"Bo"}
    assert stage.tally.residents["Ada"].inventory["diamond"] == 1
