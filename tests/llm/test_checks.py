"""What is found out before any bot joins, by a run and by `colony doctor`."""

import dataclasses
import json

import pytest

from colony.errors import BadInput
from colony.llm.providers import Rates

from .loopback import KEY, MODEL, Answer, error, mode_of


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
    with pytest.raises(BadInput, match="OPENROUTER_API_KEY"):
        check(connect(provider="openrouter"))


def test_a_server_that_is_down_is_an_error(server, connect):
    server.routes["/v1/models"] = Answer(None)
    with pytest.raises(BadInput, match="Cannot reach"):
        check(connect())


def test_a_server_without_a_list_is_tried_out(server, connect):
    server.routes.clear()
    assert check(connect()).model == MODEL
    server.script = [error(404, "The model `x` does not exist")]
    with pytest.raises(BadInput, match="has no model"):
        check(connect())
    with pytest.raises(BadInput, match="usually end in /v1"):
        check(connect(), base_url=server.url.removesuffix("/v1"))


@pytest.mark.parametrize(("listed", "asked"), [("models/m", "m"), ("m:latest", "m"), ("m", "m:nitro"), ("m", "")])
def test_a_model_is_known_by_its_usual_name(server, connect, listed, asked):
    server.routes["/v1/models"] = listing({"id": listed})
    assert check(connect(), model=asked).model == (asked or listed)


def test_published_rates_are_used_and_their_absence_is_told_once(server, connect):
    server.routes["/v1/models"] = listing(
        {"id": MODEL}, {"id": "paid", "pricing": {"prompt": "2e-6", "completion": "0"}}
    )
    client = connect()
    assert (check(client, model="paid").rates, client.told) == (Rates(input=2, output=0), [])
    check(client)
    check(client)
    assert ["only the token limits bind" in line for line in client.told] == [True]


def test_llama_cpp_is_believed_about_its_template(server, connect):
    server.routes["/v1/models"] = listing({"id": "file.gguf", "owned_by": "llamacpp"})
    server.routes["/props"] = Answer({"chat_template_caps": {"supports_tools": False}})
    client = connect()
    check(client)
    client.decide()
    assert list(map(mode_of, server.requests)) == ["schema"]


@pytest.mark.parametrize(("tokens", "warning"), [(4096, True), (32768, False)])
def test_doctor_warns_of_a_small_context_window(server, colony, tokens, warning):
    server.routes["/api/ps"] = Answer({"models": [{"name": MODEL, "context_length": tokens}]})
    done = colony(
        "doctor", "--mind", "llm", "--provider", "ollama", "--base-url", server.url, "--model", MODEL, "--json"
    )
    window = json.loads(done.stdout)["checks"][-1]
    assert (done.returncode, window["warning"], "OLLAMA_CONTEXT_LENGTH" in window["detail"]) == (0, warning, warning)
    assert KEY not in done.stdout + done.stderr


def test_doctor_contacts_nothing_unless_asked(server, colony):
    assert colony("doctor", "--base-url", server.url).returncode == 0
    assert server.paths == []
    done = colony("doctor", "--mind", "llm", "--base-url", server.url, "--model", "nope")
    assert (done.returncode, "has no model 'nope'" in done.stdout) == (2, True)
