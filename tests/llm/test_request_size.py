"""Sizes are held in bytes, by the fewest bytes to a token that GPT-2's and SmolLM2's tokenizers gave."""

import json
import math
import re

import pytest

from benchmarks.stand_ins.loopback import error, mode_of, native
from colony.minds.llm import LlmMind, largest_request
from colony.minds.view import Deed, Goal, Neighbour, Said, Sighting
from colony.minds.view_aim import Aim, Lack
from primitives.base.outcome import call
from primitives.toolset import Toolset

from .more_tools import filled_to

MODES = ["tools", "schema", "json"]
PREFIX_BYTES_PER_TOKEN = {"tools": 3.6, "schema": 3.3, "json": 3.4}
USUAL_VIEW_TOKENS = 625
"""The median of ten residents' views on their first morning."""
USUAL = Toolset.built_in().without("aid")
AWKWARD = '"\\木🐑' * 80
THINGS = tuple(Sighting(what=f"waxed_oxidized_copper_{n}", count=n, distance=n, at=(-99999, 64, n)) for n in range(200))
LACKS = tuple(Lack(key=f"k{n}", label=f"{n} {'days running with a surplus ' * 2}", have=9, need=32) for n in range(5))
AIM = Aim(says="Meet the goal first.", seconds_left=9600, stage=5, score=5432, lacks=LACKS, goal="Build it. " * 20)
CROWD = {
    "aim": AIM,
    "persona": AWKWARD,
    "note": AWKWARD,
    "diary": AWKWARD,
    "inventory": {thing.what: 64 for thing in THINGS[:36]},
    "neighbours": tuple(Neighbour(name=f"Resident{n}", distance=n, doing=AWKWARD) for n in range(200)),
    "heard": tuple(Said(speaker="Bo", text=AWKWARD) for _ in range(50)),
    **dict.fromkeys(["threats", "creatures", "blocks", "drops"], THINGS),
}


def calm_and_crowded(server, client, tools, mode):
    server.script = [error(400, "tools and response_format are unsupported")] * MODES.index(mode)
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools)
    client.decide("Bo", 13_000)
    client.decide("Ada", **CROWD)
    assert mode_of(server.requests[-1]) == mode
    return server.raw[-2:]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("count", [len(USUAL), 50])
def test_a_request_is_bounded_and_mostly_the_same(server, connect, count, mode):
    tools = filled_to(count)
    calm, crowded = calm_and_crowded(server, connect(provider="openrouter"), tools, mode)
    assert len(tools) == count
    assert len(calm) < len(crowded) <= largest_request(tools)
    fixed = math.ceil(0.6 * len(crowded))
    assert calm[:fixed] == crowded[:fixed]
    view = server.requests[-2]["messages"][1]["content"]
    assert (len(calm) - len(view)) / PREFIX_BYTES_PER_TOKEN[mode] + USUAL_VIEW_TOKENS <= 4_900
    assert "Health 20/20" in server.requests[-1]["messages"][1]["content"]
    assert "needed and used" in json.dumps(server.requests[-1]["messages"][0])


@pytest.mark.parametrize("mode", MODES)
def test_no_summary_is_cut_however_many_tools_there_are(server, connect, mode):
    copies = [
        type(name, (tool,), {"__module__": __name__}, name=f"{name}_{n}")
        for n in range(4)
        for name, tool in USUAL.items()
    ]
    calm, _ = calm_and_crowded(server, connect(), USUAL.including(*copies), mode)
    for tool in USUAL.values():
        assert calm.decode().count(json.dumps(tool.summary)[1:-1]) == 5


@pytest.mark.parametrize(
    ("name", "fact"),
    [("give", "must stand still"), ("sleep", "only if everybody sleeps"), ("collect", "With torches"), ("farm", "hoe")],
)
def test_a_model_is_told_what_it_must_know(server, connect, name, fact):
    connect().decide()
    assert fact in functions_in(server.requests[0])[name]["description"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("offer", [("eat", "wait"), ("gathering", "crafting", "wait"), tuple(USUAL)], ids=len)
def test_a_model_is_advised_to_use_only_the_tools_that_it_is_offered(server, connect, offer, mode):
    client, tools = connect(), USUAL.only(*offer)
    server.script = [error(400, "tools and response_format are unsupported")] * MODES.index(mode)
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools)
    last = Deed(call=call("wait"), status="refused", code="not_safe", message="No.", next_step=call("flee"))
    client.decide(recent=(last,), goal=Goal(item="glass", step=call("smelt", item="sand")))
    system, view = (message["content"] for message in server.requests[-1]["messages"])
    words = set(re.findall(r"\w+", (system.partition("The tools (")[0] + view).lower()))
    named = words & USUAL.keys() - {"take", "give", "sleep"}  # Those are plain words of the rules and the view too.
    assert {"eat", "collect", "smelt", "flee"} & tools.keys() <= named <= tools.keys()


def functions_in(request):
    return {tool["function"]["name"]: tool["function"] for tool in request["tools"]}


def test_a_model_that_gives_a_reason_unlisted_never_pays_for_it(server, connect):
    server.script = [native("eat", '{"reason": "hungry", "note": "cows to the east"}')]
    client = connect()
    decision = client.decide()
    assert (decision.args, decision.reason, decision.note) == ({}, "hungry", "cows to the east")
    client.decide()
    functions = functions_in(server.requests[1])
    assert {name: list(each["parameters"]["properties"]) for name, each in functions.items()} == {
        name: list(tool.model_fields) for name, tool in USUAL.items()
    }


def test_reason_and_note_are_listed_for_a_model_that_keeps_to_the_schema(server, connect):
    server.script = [native("eat", "{}")]
    client = connect(provider="openrouter")
    assert [client.decide(**CROWD).tool for _ in range(3)] == ["eat", "wait", "wait"]
    functions = functions_in(server.requests[1])
    assert functions["collect"]["parameters"]["required"] == ["reason", "item"]
    for name, function in functions.items():
        assert list(function["parameters"]["properties"]) == ["reason", *USUAL[name].model_fields, "note"]
    assert server.raw[1] == server.raw[2]
    assert len(server.raw[1]) <= largest_request(USUAL)


@pytest.mark.parametrize("mode", ["tools", "schema"])
def test_no_length_is_too_long_for_a_grammar_of_llama_cpp(server, connect, mode):
    calm, _ = calm_and_crowded(server, connect(), USUAL, mode)
    assert 0 < max(map(int, re.findall(rb'"max(?:Length|Items)":(\d+)', calm))) < 2000
