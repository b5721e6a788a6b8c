"""What is found out before any bot joins, by a run and by `colony doctor`."""

import dataclasses
import json

import pytest

from benchmarks.stand_ins.loopback import KEY, MODEL, Answer, error, mode_of
from colony.errors import BadInput
from colony.llm.providers import Rates
from colony.minds.llm.trial import try_out


def listing(*entries):
    return Answer({"data": list(entries)})


def check(client, **changes):
    return client.run(client.gateway.check(dataclasses.replace(client.endpoint, **changes)))


def test_an_unknown_model_is_named_with_the_nearest(connect):
    with pytest.raises(BadInput, match=r"no model 'test/modle'\. The nearest: test/model"):
        check(connect(), model="test/modle")


def test_a_refused_key_is_an_error(server, connect):
    server.key = "another"
    with pytest.raises(BadInput, match=r"refused the key .*Bearer <redacted>"):
        check(connect())


def test_openrouters_key_is_checked_apart_from_its_public_list(server, connect):
    server.routes["/v1/key"] = error(401, "No auth credentials found")
    with pytest.raises(BadInput, match=r"refused the key.*Set COLONY_API_KEY"):
        check(connect(provider="openrouter"))


def test_a_server_that_is_down_is_an_error(server, connect):
    server.routes["/v1/models"] = Answer(None)
    with pytest.raises(BadInput, match="Cannot reach"):
        check(connect())


def test_a_server_without_a_list_is_tried_out(server, connect):
    server.routes.clear()

    def start(**changes):
        client = connect()
        client.use(check(client, **changes))
        return client.run(try_out(client.gateway, client.mind, "Ada"))

    assert start().form.mode == "tools"
    server.play = lambda _: error(404, "The model `x` does not exist")
    with pytest.raises(BadInput, match="does not exist"):
        start()
    with pytest.raises(BadInput, match="usually end in /v1"):
        start(base_url=server.url.removesuffix("/v1"))


@pytest.mark.parametrize(("listed", "asked"), [("models/m", "m"), ("m:latest", "m"), ("m", "m:nitro"), ("m", "")])
def test_a_model_is_known_by_its_usual_name(server, connect, listed, asked):
    server.routes["/v1/models"] = listing({"id": listed})
    assert check(connect(), model=asked).model == (asked or listed)


def test_the_rates_that_a_server_lists_are_used(server, connect):
    server.routes["/v1/models"] = listing(
        {"id": MODEL}, {"id": "paid", "pricing": {"prompt": "2e-6", "completion": "0"}}
    )
    assert check(connect(), model="paid").rates == Rates(input=2, output=0)


def test_llama_cpp_is_believed_about_its_template(server, connect):
    server.routes["/v1/models"] = listing({"id": "file.gguf", "owned_by": "llamacpp"})
    server.routes["/props"] = Answer({"chat_template_caps": {"supports_tools": False}})
    client = connect()
    client.use(check(client))
    client.decide()
    assert list(map(mode_of, server.requests)) == ["schema"]


@pytest.mark.parametrize(("tokens", "status"), [(2048, 2), (32768, 0)])
def test_doctor_asks_for_a_decision_and_fails_a_small_context_window(server, colony, tokens, status):
    server.routes["/api/ps"] = Answer({"models": [{"name": MODEL, "context_length": tokens}]})
    done = colony(
        "doctor", "--mind", "llm", "--provider", "ollama", "--base-url", server.url, "--model", MODEL, "--json"
    )
    window = json.loads(done.stdout)["checks"][-1]
    assert (done.returncode, len(server.raw), "OLLAMA_CONTEXT_LENGTH" in window["detail"]) == (status, 1, bool(status))
    assert KEY not in done.stdout + done.stderr


def test_doctor_contacts_nothing_unless_asked(server, colony):
    assert colony("doctor", "--base-url", server.url).returncode == 0
    assert server.paths == []
    done = colony("doctor", "--mind", "llm", "--base-url", server.url, "--model", "nope")
    assert (done.returncode, "has no model 'nope'" in done.stdout) == (2, True)
