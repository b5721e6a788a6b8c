"""`colony run --mind llm`, from the command to the ledger."""

import json

import pytest

from benchmarks.stand_ins.loopback import KEY, MODEL, error, good
from benchmarks.stand_ins.unreliable import Unreliable
from colony.ledger.file import read_ledger
from colony.run.saving.save import Save


def run(colony, server, *more, **environment):
    options = ("--base-url", server.url, "--seed", 1, "--out", "run", "--no-dashboard", "--json")
    return colony("run", *options, *more, **environment)


def usage(folder):
    return [event for event in read_ledger(folder / "run") if event.kind == "usage"]


def test_a_model_that_never_decides_is_no_success(colony, server, tmp_path):
    server.play = lambda _: error(400, "Your organization must be verified")
    options = ("--mind", "llm", "--model", MODEL, "--bots", 1, "--days", 0.004, "--reasoning", "high")
    done = run(colony, server, *options)
    assert (done.returncode, "must be verified" in done.stderr, (tmp_path / "run").exists()) == (2, True, False)

    server.script = [good({"tools": []})]
    done = run(colony, server, *options)
    assert (done.returncode, "made no decision in the game" in done.stderr) == (1, True)
    assert next(read_ledger(tmp_path / "run")).reasoning == {"Ada": "high"}
    assert [(event.actor, event.reasoning) for event in usage(tmp_path)] == [(None, "high")]


@pytest.mark.slow
def test_residents_outlive_a_faulty_model(colony, server, tmp_path):
    server.key, server.play = KEY, Unreliable(every=2)
    done = run(colony, server, "--mind", "llm", "--model", MODEL, "--bots", 3, "--days", 0.06, "--timeout", 2)
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["alive"], summary["actions"]["false_successes"]) == (0, 3, 0)

    events = list(map(json.loads, (tmp_path / "run" / "ledger.jsonl").read_text().splitlines()))
    labels = ("broken_json", "empty", "invalid_target", "provider_error", "timeout")
    sources = {event["source"] for event in events if event["kind"] == "decision"}
    assert sources >= {"llm", *(f"scripted(fallback: {why})" for why in labels)}
    assert summary["tokens"] == sum(e["input_tokens"] + e["output_tokens"] for e in events if e["kind"] == "usage")

    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"my key is <redacted>" in written
    assert KEY.encode() not in written + (done.stdout + done.stderr).encode()


def test_an_unknown_model_is_an_error_before_anybody_joins(colony, server, tmp_path):
    done = run(colony, server, "--mind", "llm", "--model", "test/modle")
    assert (done.returncode, "The nearest: test/model" in done.stderr) == (2, True)
    assert not (tmp_path / "run").exists()


@pytest.mark.slow
def test_a_resumed_run_keeps_its_budget_and_asks_a_model_only_when_told_to(colony, server, tmp_path):
    def resume(days, *more):
        summary = json.loads(colony("run", "--resume", "run", "--days", days, "--json", *more).stdout)
        assert summary["ended"] == "completed"
        used = sum(event.input_tokens + event.output_tokens for event in usage(tmp_path) if event.actor)
        assert Save.read(tmp_path / "run").spending.tokens == {"Ada": {0: used}}
        return summary["tokens"], len(server.requests)

    first = run(colony, server, "--mind", "llm", "--model", MODEL, "--bots", 1, "--days", 0.004)
    tokens, asked = json.loads(first.stdout)["tokens"], len(server.requests)
    unsaid = colony("run", "--resume", "run", "--days", 0.012)
    assert (unsaid.returncode, "--mind llm" in unsaid.stderr) == (2, True)
    assert resume(0.012, "--mind", "scripted") == (tokens, asked)
    assert resume(0.02, "--mind", "llm")[0] > tokens


def test_a_run_offers_only_the_groups_and_tools_that_it_chooses(colony, server, tmp_path):
    options = ("--mind", "llm", "--model", MODEL, "--bots", 1, "--days", 0.002)
    refused = run(colony, server, *options, "--offer", "storrage")
    assert (refused.returncode, "in the groups" in refused.stderr, server.paths) == (2, True, [])
    assert run(colony, server, *options, "--offer", "social, wait", "--offer", "eat").returncode == 0
    assert [tool["function"]["name"] for tool in server.requests[1]["tools"]] == [
        "give",
        "read",
        "say",
        "vote",
        "write",
        "wait",
        "eat",
    ]
    assert next(read_ledger(tmp_path / "run")).tools == ["eat", "give", "read", "say", "vote", "wait", "write"]
