"""Stepping down when a server rejects or ignores something, and remembering it."""

import pytest

from benchmarks.stand_ins.loopback import Answer, error, good, late, mode_of, text
from colony.llm.providers import Rates


def modes(server):
    return [mode_of(request) for request in server.requests]


@pytest.mark.parametrize(
    "objection",
    [
        error(404, "No endpoints found that support tool use."),
        error(400, "gemma does not support tools"),
        error(500, "tools param requires --jinja flag"),
        error(400, "Bad request"),
        text("I would like to wait."),
    ],
)
def test_tools_give_way_to_a_schema_for_good(server, connect, objection):
    server.play = lambda body: objection if "tools" in body else good(body)
    client = connect()
    assert [client.decide().tool, client.decide("Bo").tool] == ["wait", "wait"]
    assert modes(server) == ["tools", "schema", "schema"]


def test_ten_calls_that_meet_one_objection_step_down_once(server, connect):
    server.play = lambda body: late(error(400, "tools are unsupported"), 0.1) if "tools" in body else good(body)
    decisions = connect(concurrency=10, rates=Rates(input=0, output=0)).together("ABCDEFGHIJ")
    assert {decision.tool for decision in decisions} == {"wait"}
    assert set(modes(server)) == {"tools", "schema"}


def test_plain_json_is_the_last_step(server, connect):
    server.script = [error(400, "tools are unsupported"), error(400, "response_format is unsupported")]
    client = connect()
    assert [client.decide().tool, client.decide().tool] == ["wait", "wait"]
    assert modes(server) == ["tools", "schema", "json", "json"]
    assert "collect(item, count=1)" in server.requests[-1]["messages"][0]["content"]


def test_one_lapse_does_not_unseat_a_mode_that_worked(server, connect):
    client = connect()
    client.decide()
    server.script = [text("Hello!")]
    assert client.decide() == "broken_json"
    client.decide()
    assert modes(server) == ["tools"] * 3


def test_a_model_that_only_chats_costs_a_bounded_number_of_requests(server, connect):
    server.play = lambda _: text("Hello!")
    client = connect()
    assert [client.decide() for _ in range(3)] == ["broken_json"] * 3
    server.play = good
    assert client.decide().tool == "wait"
    assert modes(server) == ["tools", "schema", "json", "json", "json", "tools"]


@pytest.mark.parametrize(
    ("provider", "field", "objection"),
    [
        (None, "max_tokens", error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")),
        ("openrouter", "tool_choice", error(404, "No endpoints found that support the provided 'tool_choice' value.")),
        ("openrouter", "provider", error(404, "No endpoints found that can handle the requested parameters.")),
        ("openrouter", "reasoning", Answer([{"error": {"message": 'Unknown name "reasoning"'}}], 400)),
        ("openai", "reasoning_effort", error(400, "Unrecognized request argument supplied: reasoning_effort")),
        ("anthropic", "tool_choice", error(400, "This model does not support forced tool use")),
        ("anthropic", "parallel_tool_calls", error(400, "parallel_tool_calls: false is not allowed")),
    ],
)
def test_a_refused_field_is_sent_once(server, connect, provider, field, objection):
    server.play = lambda body: objection if field in body else good(body)
    client = connect(provider=provider)
    assert [client.decide().tool, client.decide().tool] == ["wait", "wait"]
    assert [field in request for request in server.requests] == [True, False, False]
    assert modes(server) == ["tools"] * 3
    assert 2048 in (server.requests[-1].get(name) for name in ("max_tokens", "max_completion_tokens"))
