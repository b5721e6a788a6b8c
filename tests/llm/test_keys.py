import logging

import pytest

from colony.errors import BadInput
from colony.llm.providers import endpoint_for
from colony.llm.secrets import read_key, redact

from .loopback import KEY, MODEL, error, native, text


@pytest.mark.parametrize("echo", [KEY, "x" * 190 + KEY, KEY[:20], f"{KEY[:8]}****{KEY[-4:]}"])
def test_a_key_echoed_in_an_error_is_redacted(server, connect, echo):
    server.script = [error(401, echo)]
    client = connect()
    assert client.decide() == "provider_error"
    shown = f"{client.failure} {client.told} {client.endpoint}"
    assert "<redact" in shown
    assert KEY[:6] not in shown
    assert server.authorizations == [f"Bearer {KEY}"]


def test_a_key_in_a_decision_or_a_diary_is_redacted(server, connect):
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in KEY)
    server.script = [native("say", f'{{"text": "{escaped}", "reason": "{KEY}", "note": "{KEY}"}}'), text(KEY)]
    client = connect()
    decision = client.decide()
    assert {decision.args["text"], decision.reason, decision.note} == {"<redacted>"}
    assert client.run(client.mind.reflect(client.view(), "")) == "<redacted>"


def test_any_librarys_log_is_redacted(caplog):
    read_key("COLONY_API_KEY")
    logging.getLogger("some.library").error("sent %r", {"authorization": KEY}, exc_info=ValueError(KEY))
    assert caplog.text.count("<redacted>") == 2
    assert KEY not in caplog.text


def test_a_placeholder_key_leaves_words_whole(monkeypatch):
    monkeypatch.setenv("COLONY_API_KEY", "bble")
    read_key("COLONY_API_KEY")
    assert redact("cobblestone, key bble") == "cobblestone, key <redacted>"


def test_a_providers_key_goes_only_to_that_provider(monkeypatch):
    monkeypatch.delenv("COLONY_API_KEY")
    with pytest.raises(BadInput, match="COLONY_API_KEY or OPENROUTER_API_KEY"):
        endpoint_for(None, None, None)
    monkeypatch.setenv("OPENROUTER_API_KEY", f"{KEY}\n")
    default = endpoint_for(None, None, None)
    assert (default.provider, default.model, default.key) == ("openrouter", "openai/gpt-oss-20b", KEY)
    assert endpoint_for(None, f"{default.base_url}/", MODEL).key == KEY
    assert endpoint_for(None, "http://127.0.0.1:1/v1", MODEL).key is None
    ollama = endpoint_for(None, "http://127.0.0.1:11434/v1/chat/completions", MODEL)
    assert (ollama.provider, ollama.key) == ("ollama", None)


@pytest.mark.parametrize(
    "url", ["localhost:1234", "", "http://[", f"http://me:{KEY}@host/v1", f"http://host?key={KEY}"]
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(BadInput, match="base URL") as refusal:
        endpoint_for(None, url, MODEL)
    assert KEY not in str(refusal.value)


def test_a_key_that_cannot_be_a_header_is_refused(monkeypatch):
    monkeypatch.setenv("COLONY_API_KEY", f"\u201c{KEY}\u201d")
    with pytest.raises(BadInput, match="Copy the key again"):
        endpoint_for(None, None, None)
