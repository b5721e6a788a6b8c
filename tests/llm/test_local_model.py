"""A real model behind a real server process. It proves the protocol, and says nothing about the quality of play."""

import json
import os
import signal
from collections import Counter

import pytest

URL = os.environ.get("COLONY_LOCAL_MODEL_URL")
DECISIONS = 20


@pytest.mark.skipif(not URL, reason="set COLONY_LOCAL_MODEL_URL to a local server, such as llama.cpp's")
def test_a_local_model_drives_a_resident(colony, tmp_path):
    ledger = tmp_path / "run" / "ledger.jsonl"

    def events(kind):
        lines = ledger.read_text().split("\n")[:-1] if ledger.exists() else []
        return [event for event in map(json.loads, lines) if event["kind"] == kind]

    def sources():
        return Counter(decision["source"] for decision in events("decision"))

    model = ["--model", name] if (name := os.environ.get("COLONY_LOCAL_MODEL")) else []
    process = colony.start(
        *("run", "--mind", "llm", "--base-url", URL, *model, "--max-output-tokens", 256, "--no-fallback"),
        *("--bots", 1, "--days", 10, "--seed", 1, "--out", "run", "--no-dashboard", "--json"),
        COLONY_API_KEY=None,
    )
    colony.until(lambda: sources()["llm"] >= DECISIONS or process.poll() is not None, seconds=1800)
    process.send_signal(signal.SIGINT)
    done = colony.finish(process)

    assert sources()["llm"] >= DECISIONS, done.stderr
    assert json.loads(done.stdout)["actions"]["false_successes"] == 0
    billed = [usage for usage in events("usage") if not usage["estimated"]]
    assert len(billed) >= DECISIONS
    assert max(usage["request_characters"] for usage in billed) <= 16_000
    print(dict(sources()), Counter((act["call"]["tool"], act["outcome"]["status"]) for act in events("action")))
    print("{request_characters} characters were {input_tokens} tokens in {mode} mode".format(**billed[0]))
