import asyncio
import logging

import pytest

from benchmarks.stand_ins.loopback import KEY, MODEL, error, native, text
from colony.cli.app import invoke
from colony.cli.mind_options import named_hosts
from colony.errors import BadInput
from colony.llm.providers import endpoint_for, refuse_shared_key
from colony.llm.secrets import read_key, redact
from colony.run.setup import set_up
from colony.scenario.file import Scenario
from colony.servers.versions import DEFAULT_VERSION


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
    ("provider", "url", "named", "variables"),
    [
        ("anthropic", None, [], ("COLONY_API_KEY", "ANTHROPIC_API_KEY")),
        ("anthropic", "https://other.invalid/v1", [], ()),
        ("anthropic", "https://other.invalid/v1", ["OTHER.invalid"], ("COLONY_API_KEY",)),
        ("anthropic", "http://api.anthropic.com/v1", [], ()),
        ("anthropic", "https://api.anthropic.com.other.invalid/v1", ["api.anthropic.com"], ()),
        (None, "http://127.0.0.1:9/v1", [], ()),
        (None, "http://127.0.0.1:9/v1", ["localhost:9"], ("COLONY_API_KEY",)),
        (None, "http://127.0.0.1:9/v1", ["http://127.0.0.1:8/v1"], ()),
        (None, "http://other.invalid/v1", ["https://other.invalid/v1"], ()),
        ("vllm", "http://gpu.invalid:8000/v1", [], ()),
        ("vllm", "http://gpu.invalid:8000/v1", ["gpu.invalid"], ("COLONY_API_KEY", "VLLM_API_KEY")),
    ],
)
def test_a_key_goes_only_to_its_presets_host_or_a_named_one(provider, url, named, variables):
    endpoint = endpoint_for(provider, url, MODEL, named=named)
    assert (endpoint.key_variables, endpoint.key) == (variables, KEY if variables else None)


def test_one_key_is_shared_between_hosts_only_if_each_is_named():
    urls = ["https://a.invalid/v1", "https://b.invalid/v1", "http://localhost:1/v1"]
    with pytest.raises(BadInput, match=r"would be sent to a\.invalid and b\.invalid"):
        refuse_shared_key(urls, ["a.invalid"])
    refuse_shared_key(urls, ["a.invalid", "b.invalid"])
    refuse_shared_key(urls[1:], [])


@pytest.mark.parametrize("host", ["", "*", "a,b", f"me:{KEY}@host", "host:port"])
def test_a_bad_host_is_refused(host):
    with pytest.raises(BadInput, match="--allow-host takes one host"):
        named_hosts(None, [host])


def test_a_scenario_cannot_send_the_rcon_password_elsewhere(monkeypatch, tmp_path):
    monkeypatch.setenv("COLONY_RCON_PASSWORD", KEY)
    monkeypatch.setattr("colony.run.setup.version_at", None)  # Nothing is contacted.
    scenario = Scenario(server={"address": "a.invalid", "rcon": "b.invalid:25575"})
    with pytest.raises(BadInput, match=r"would go to b\.invalid:25575"):
        asyncio.run(set_up(scenario, tmp_path, None))


def test_naming_a_host_for_rcon_does_not_let_a_scenario_send_the_key_there(server, tmp_path, monkeypatch):
    async def version_at(*_):
        return DEFAULT_VERSION

    monkeypatch.setattr("colony.run.setup.version_at", version_at)  # It ends before any game server is needed.
    (theirs := tmp_path / "theirs.toml").write_text(f'base_url = "{server.url}"\nmodel = "nope"')
    host = server.url.split("/")[2]
    options = ["--mind", "llm", "--server", host, "--rcon", host, "--out", str(tmp_path / "run")]
    assert invoke(["run", str(theirs), *options]) == 2
    assert set(server.authorizations) == {None}


def test_a_scenarios_own_address_gets_no_key_until_it_is_allowed(colony, server, tmp_path):
    (tmp_path / "theirs.toml").write_text(f'provider = "anthropic"\nbase_url = "{server.url}"\nmodel = "nope"')
    server.key, host = KEY, server.url.split("/")[2]
    done = colony("run", "theirs.toml", "--mind", "llm", ANTHROPIC_API_KEY="sk-ant-of-the-user")
    assert (done.returncode, set(server.authorizations)) == (2, {None})
    assert f"asked at {host} (with no key)" in done.stderr and f"--allow-host {host}" in done.stderr
    done = colony("run", "theirs.toml", "--mind", "llm", "--allow-host", host, ANTHROPIC_API_KEY="sk-ant-of-the-user")
    assert set(server.authorizations) == {None, f"Bearer {KEY}"} and "(with COLONY_API_KEY)" in done.stderr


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
