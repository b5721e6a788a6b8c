"""Requests follow the model's context window."""

import json

import pytest

from benchmarks.stand_ins.loopback import MODEL, Answer, error, good, mode_of, text
from colony.errors import BadInput
from colony.frontends.companion.talk.replies import BRIEF, offered_to_model
from colony.minds.life import Life, Proposal
from colony.minds.llm import LlmMind
from colony.minds.llm.trial import try_out
from colony.minds.view import Said
from colony.scenario.file import load_scenario
from primitives.base.outcome import call
from primitives.toolset import Toolset

from .more_tools import filled_to
from .test_request_size import AIM, CROWD, PREFIX_BYTES_PER_TOKEN, USUAL

VIEW_BYTES_PER_TOKEN = 2.2


def tokens_of(request):
    """With the longest answer."""
    size, view = (
        len(json.dumps(part, separators=(",", ":"), ensure_ascii=False).encode())
        for part in (request, request["messages"][1]["content"])
    )
    prefix = (size - view) / PREFIX_BYTES_PER_TOKEN[mode_of(request)]
    return prefix + view / VIEW_BYTES_PER_TOKEN + request["max_tokens"]


def trial(client, tools=USUAL):
    client.endpoint = client.run(client.gateway.check(client.endpoint))
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools)
    return client.run(try_out(client.gateway, client.mind, "Ada"))


def ollama(tokens):
    return "library", "/api/ps", {"models": [{"name": MODEL, "context_length": tokens}]}, "OLLAMA_CONTEXT_LENGTH=8192"


def lm_studio(tokens):
    listing = {"models": [{"key": MODEL, "loaded_instances": [{"config": {"context_length": tokens}}]}]}
    return "organization_owner", "/api/v1/models", listing, "--context-length 8192"


def loaded_with(server, software, tokens, play=good):
    """The window is told only once the model has been asked."""
    owner, route, listing, advice = software(tokens)
    server.routes = {"/v1/models": Answer({"data": [{"id": MODEL, "owned_by": owner}]})}
    server.play = lambda body: server.routes.update({route: Answer(listing)}) or play(body)
    return advice


def vllm(server, tokens):
    server.routes = {"/v1/models": Answer({"data": [{"id": MODEL, "owned_by": "vllm", "max_model_len": tokens}]})}
    server.play = lambda body: error(400, "maximum context length") if tokens_of(body) > tokens else good(body)


@pytest.mark.parametrize("software", [ollama, lm_studio])
@pytest.mark.parametrize("count", [len(USUAL), 50])
def test_a_4k_window_gets_every_tool_a_view_and_an_answer(server, connect, software, count):
    advice, tools = loaded_with(server, software, 4096), filled_to(count)
    needed = trial(client := connect(), tools).needed
    assert needed <= 4096
    assert list(map(mode_of, server.requests)) == ["tools", "schema"]
    assert f"only 4,096 tokens, so its {count} tools are listed as text" in client.told[-1]
    assert advice.removesuffix("8192") in client.told[-1]
    assert client.decide(**CROWD).tool == "wait"
    request = server.requests[-1]
    system, view = (message["content"] for message in request["messages"])
    assert tokens_of(request) <= 4096
    assert request["max_tokens"] >= 512
    assert all(f"\n{name}(" in system and tool.summary in system for name, tool in tools.items())
    assert "You carry" in view
    assert "\n".join(AIM.lines()) in view


@pytest.mark.parametrize("software", [ollama, lm_studio])
def test_an_8k_window_needs_no_savings(server, connect, software):
    loaded_with(server, software, 8192)
    window = trial(client := connect()).window
    assert (window.tokens, len(server.raw)) == (8192, 1)
    client.decide()
    assert (mode_of(server.requests[-1]), server.requests[-1]["max_tokens"]) == ("tools", 2048)
    assert not any("window" in line for line in client.told)


@pytest.mark.parametrize(("tokens", "mode", "answer"), [(4096, "schema", 512), (8192, "tools", 2048)])
def test_a_crowded_moment_of_generations_fits_with_its_aim_whole(server, connect, tokens, mode, answer):
    loaded_with(server, ollama, tokens)
    trial(client := connect(), tools := Toolset.built_in().offered(births=True))
    asks = tuple(Proposal(by=by, name="Kit", step=call("start_family", partner=by, name="Kit")) for by in ("Bo", "Cy"))
    moment = {
        "briefing": load_scenario("generations").briefing,
        "life": Life(seconds_left=900, children=("Lee", "Max"), proposals=asks),
        "heard": (Said(speaker="Bo", text="Bring wheat. " * 20, to_you=True, unread=True),) * 3,
        "alerts": ("You were hurt by a zombie. " * 9,) * 2,
    }
    client.decide(**CROWD | moment)
    request = server.requests[-1]
    view = request["messages"][1]["content"]
    assert {"start_family", "vote"} <= tools.keys()
    assert (mode_of(request), request["max_tokens"] >= answer, tokens_of(request) <= tokens) == (mode, True, True)
    for part in ("\n".join(AIM.lines()), moment["briefing"], "Bring wheat", "Cy asks you", "old age", "You carry"):
        assert part in view


@pytest.mark.parametrize("software", [ollama, lm_studio])
def test_a_window_that_would_cut_even_the_smallest_request_is_refused_at_any_address(server, connect, software):
    advice = loaded_with(server, software, 2048)
    with pytest.raises(BadInput, match=f"window of 2,048 tokens.*without saying so.*{advice}.*--offer"):
        trial(connect())


@pytest.mark.parametrize("answer", [error(400, "n_keep (3028) >= n_ctx (4096)"), text("Hello!")])
def test_a_first_request_that_was_too_long_is_not_held_against_the_model(server, connect, answer):
    loaded_with(server, lm_studio, 4096, lambda body: answer if tokens_of(body) > 4096 else good(body))
    assert trial(connect()).form.mode == "schema"


@pytest.mark.parametrize("tokens", range(3_900, 8_500, 650))
def test_a_window_that_is_known_beforehand_is_never_overrun(server, connect, tokens):
    vllm(server, tokens)
    trial(client := connect())
    client.mind.prompt.declare_remarks = True
    assert client.decide(**CROWD).tool == "wait"
    client.run(client.mind.reflect(client.view(), "Dug 1,2,3. " * 1000))
    assert len(server.raw) == 3
    assert max(map(tokens_of, server.requests)) <= tokens


def test_a_tokenizer_that_takes_more_than_was_assumed_gets_a_smaller_request(server, connect):
    vllm(server, 8192)
    server.play = lambda body: good(body, usage={"prompt_tokens": len(server.raw[-1]) * 2 // 3, "completion_tokens": 9})
    trial(client := connect())
    client.decide(**CROWD)
    assert len(server.raw[-1]) * 2 // 3 + server.requests[-1]["max_tokens"] <= 8192


def test_a_companion_in_a_4k_window_keeps_its_order_and_the_last_exchange(server, connect):
    loaded_with(server, ollama, 4096)
    client, tools = connect(), offered_to_model(Toolset.built_in())
    client.endpoint = client.run(client.gateway.check(client.endpoint))
    client.mind = LlmMind(client.gateway, client.endpoint, tools=tools, brief=BRIEF)
    client.run(try_out(client.gateway, client.mind, "Ada"))
    talk = tuple(f"Sam said 'line {n} {'ü' * 120}'. You said '{'ö' * 230}'" for n in range(6))
    client.decide(**CROWD | {"owner": "Sam", "orders": ("the left one",), "talk": talk, "persona": "x" * 400})
    request = server.requests[-1]
    assert tokens_of(request) <= 4096
    assert all(part in request["messages"][1]["content"] for part in ("the left one", "line 5", "You carry"))
