"""The one real decision before anybody joins, with the reasoning and the window that it finds."""

import pytest

from benchmarks.stand_ins.loopback import Answer, completion, error, good, mode_of, text
from colony.errors import BadInput
from colony.minds.llm.trial import try_out


def trial(client):
    client.use(client.run(client.gateway.check(client.endpoint)))
    return client.run(try_out(client.gateway, client.mind, "Ada"))


def newest_openai(body):
    if body.get("reasoning_effort") == "none":
        return error(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    if "tools" in body:
        return error(400, "Function tools with reasoning_effort are not supported. Set reasoning_effort to 'none'.")
    return good(body)


def test_a_model_that_refuses_tools_at_every_effort_decides_by_schema(server, connect):
    server.play = newest_openai
    form = trial(client := connect(provider="openai")).form
    assert (form.mode, form.reasoning, client.decide().tool) == ("schema", "low", "wait")
    assert list(map(mode_of, server.requests)) == ["tools", "schema", "schema"]
    assert [(usage.actor, usage.reasoning) for usage in client.events] == [(None, "low"), ("Ada", "low")]


def test_an_effort_that_was_asked_for_is_not_swapped_for_another(server, connect):
    server.play = newest_openai
    with pytest.raises(BadInput, match="does not support 'none' with this model"):
        trial(connect(provider="openai", reasoning="none"))
    with pytest.raises(BadInput, match="would ignore reasoning high"):
        trial(connect(provider="anthropic", reasoning="high"))


def test_a_model_that_cannot_reason_is_recorded_as_left_alone(server, connect):
    server.play = lambda body: error(400, '"m" does not support thinking') if "reasoning_effort" in body else good(body)
    assert trial(connect(provider="ollama", reasoning="high")).form.reasoning == "default"


def test_a_server_that_refuses_the_default_effort_without_naming_it_is_asked_without(server, connect):
    server.play = lambda body: error(400, "Bad request") if "reasoning_effort" in body else good(body)
    form = trial(connect()).form
    assert (form.mode, form.reasoning) == ("tools", "default")


def test_a_model_that_does_not_load_is_not_blamed_on_its_window(server, connect):
    server.routes["/api/ps"] = Answer({"models": []})
    server.play = lambda _: error(403, "model requires more system memory")
    with pytest.raises(BadInput, match="more system memory"):
        trial(connect(provider="ollama"))


@pytest.mark.parametrize(
    ("provider", "effort", "sent"),
    [
        ("openrouter", "high", {"reasoning": {"effort": "high"}}),
        ("gemini", "none", {"reasoning_effort": "none"}),
        ("lmstudio", "medium", {"reasoning_effort": "medium"}),
        ("vllm", "none", {"chat_template_kwargs": {"enable_thinking": False}}),
        ("anthropic", "none", {"thinking": {"type": "disabled"}}),
        ("openai", "default", {}),
    ],
)
def test_each_provider_is_told_the_effort_in_its_own_words(server, connect, provider, effort, sent):
    assert trial(connect(provider=provider, reasoning=effort)).form.reasoning == effort
    names = ("reasoning", "reasoning_effort", "chat_template_kwargs", "thinking")
    assert {name: value for name, value in server.requests[0].items() if name in names} == sent


def test_a_server_that_takes_no_cache_mark_is_sent_none_again(server, connect):
    refusal = error(400, "prompt_cache_breakpoint is not supported on this model")
    server.play = lambda body: refusal if "prompt_cache" in str(body) else good(body)
    assert (trial(connect(provider="openai")).form.mode, len(server.raw)) == ("tools", 2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(404, "This model is only supported in v1/responses"), "only supported in v1/responses"),
        (error(403, "Key limit exceeded (total limit)"), "out of credit.*Key limit exceeded"),
        (error(429, "Your prepayment credits are depleted."), "out of credit.*depleted"),
        (Answer({"error": "Cannot truncate prompt with n_keep (3028) >= n_ctx (2048)"}, 400), "n_ctx.*lms load"),
        (completion({"content": None, "refusal": "I will not."}), "declined: I will not"),
        (completion({"content": ""}, "content_filter"), "filter stopped the reply"),
        (completion({"content": "", "reasoning": "Hm."}), "thoughts but no answer"),
        (text("Hello!"), "no tool call in: Hello"),
        (text('{"tool": "teleport"}'), "teleport, which is not among its tools"),
    ],
)
def test_a_model_that_gives_no_decision_is_refused_with_the_cause(server, connect, answer, words):
    server.play = lambda _: answer
    with pytest.raises(BadInput, match=words):
        trial(connect(provider="lmstudio"))
    assert len(server.raw) <= 15


def test_one_useless_answer_does_not_stop_the_start(server, connect):
    server.script = [text("")]
    assert trial(connect()).form.mode == "tools"
