import itertools
import math

import pytest

from colony.minds.llm import LlmMind
from colony.minds.view import Neighbour, Said, Sighting
from primitives.toolset import Toolset

from .loopback import error, mode_of

AWKWARD = '"\\木🐑' * 80
THINGS = tuple(Sighting(what=f"waxed_oxidized_copper_{n}", count=n, distance=n, at=(-99999, 64, n)) for n in range(200))
CROWD = {
    "persona": AWKWARD,
    "note": AWKWARD,
    "diary": AWKWARD,
    "inventory": {thing.what: 64 for thing in THINGS[:36]},
    "neighbours": tuple(Neighbour(name=f"Resident{n}", distance=n, doing=AWKWARD) for n in range(200)),
    "heard": tuple(Said(speaker="Bo", text=AWKWARD) for _ in range(50)),
    **dict.fromkeys(["threats", "creatures", "blocks", "drops"], THINGS),
}


@pytest.mark.parametrize("refusals", range(3))
@pytest.mark.parametrize("count", [3, len(Toolset.built_in().without("aid")), 34])
def test_a_request_is_bounded_and_mostly_the_same(server, connect, count, refusals):
    rounds = (
        (name + "_again" * turn, tool)
        for turn in itertools.count()
        for name, tool in Toolset.built_in().without("aid").items()
    )
    tools = Toolset(
        type(name, (tool,), {"__module__": __name__}, name=name) for name, tool in itertools.islice(rounds, count)
    )
    server.script = [error(400, "tools and response_format are unsupported")] * refusals
    client = connect(provider="openrouter")
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools)
    client.decide("Bo", 13_000)
    client.decide("Ada", **CROWD)
    calm, crowded = server.raw[-2:]
    assert mode_of(server.requests[-1]) == ["tools", "schema", "json"][refusals]
    assert len(calm) <= 13_000
    assert len(calm) < len(crowded) <= 16_000
    fixed = math.ceil(0.6 * len(crowded))
    assert calm[:fixed] == crowded[:fixed]
    assert "Health 20/20" in server.requests[-1]["messages"][1]["content"]


def test_schemas_are_flat_and_take_a_reason_and_a_note(server, connect):
    connect().decide()
    functions = {tool["function"]["name"]: tool["function"] for tool in server.requests[0]["tools"]}
    assert list(functions) == list(Toolset.built_in().without("aid"))
    assert functions["collect"]["parameters"]["required"] == ["reason", "item"]
    assert "north" in functions["explore"]["parameters"]["properties"]["direction"]["enum"]
    for name, function in functions.items():
        properties = function["parameters"]["properties"]
        assert list(properties) == ["reason", *Toolset.built_in()[name].model_fields, "note"]
        assert all("type" in kind and set(kind) <= {"type", "enum"} for kind in properties.values())
