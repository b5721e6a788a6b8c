"""A model's run, played again from its ledger: `colony replay`, `console --at` and `export`."""

import asyncio
import json
import re
import shutil
from collections import Counter

import pytest

import colony as library
from benchmarks.replay import contents
from benchmarks.stand_ins.loopback import KEY, MODEL, error, good, late, native, text
from colony.errors import BadInput
from colony.run.replay.stretches import stretches_of
from colony.run.saving.start import Start, start_folder
from colony.scenario.file import Scenario

MANIFEST = {"kind": "manifest", "tick": 0, "product_version": "0", "started": "", "seed": 1, "server": "embedded"}
MANIFEST |= {"mc_version": "1.21.4", "clock": "max", "days": 1, "roster": [], "minds": {}}
SCENARIO = """
days = 0.03
[world]
terrain = "flat"
time = 11700
[[blocks]]
block = "oak_log"
at = [4, 64, 0]
[[residents]]
name = "Ada"
at = [0, 64, 0]
[[residents]]
name = "Bo"
at = [1, 64, 3]
"""


def model():
    """Both want the one log. Ada is the slower to answer."""
    turns = Counter()

    def play(body):
        system, view = (message["content"] for message in body["messages"])
        if "keep the diary" in system:
            return late(text("A day of wood."), 0.1)
        name = re.search(r"You are (\w+)", view)[1]
        turns[name] += 1
        answers = [
            good(body, "collect", item="oak_log", count=1, note=f"{name} wants wood"),
            good(body, "teleport", note="try something else"),
            good(body, "say", text="Ada, Bo: look out!"),
            native("craft", '{"item": "be'),
            error(401, f"Incorrect API key provided: {KEY}"),
        ]
        answer = answers[turns[name] - 1] if turns[name] <= len(answers) else good(body, seconds=1)
        return late(answer, 0.08 if name == "Ada" else 0)

    return play


@pytest.mark.slow
def test_a_model_run_and_its_resume_replay_export_and_fail_again(colony, server, tmp_path):
    (tmp_path / "s.toml").write_text(SCENARIO)
    (tmp_path / "p.md").write_text("Be kind.")
    server.script, server.play, run = [good({"tools": []})], model(), tmp_path / "run"
    options = ("--mind", "llm", "--base-url", server.url, "--no-fallback", "--no-dashboard")
    asking = ("--model", MODEL, "--prompt", "p.md", "--temperature", 0.5, "--tokens-per-day", 20_000)
    assert colony("run", "s.toml", *options, *asking, "--seed", 1, "--out", "run").returncode == 0
    (tmp_path / "p.md").unlink()
    server.script = [good({"tools": []})]
    more = ("--days", 0.04, "--tokens-per-day", 90_000, "--fallback")
    assert colony("run", "--resume", "run", *options, *more).returncode == 0
    events, asked, before = list(library.read_ledger(run)), len(server.paths), contents(run)
    assert {"budget", "invalid_call", "overtaken", "provider_error"} <= {e.why for e in events if e.kind == "undecided"}
    assert "A day of wood." in {event.text for event in events if event.kind == "diary"}
    resumed = next(event.manifest for event in events if event.kind == "resumed")
    assert (resumed.temperatures["Bo"], resumed.prompt_texts[resumed.prompts["Bo"]]) == (0.5, "Be kind.")

    for save in run.glob("starts/*/save"):
        (save / "stray").symlink_to(tmp_path / "nowhere")
    replayed = json.loads(colony("replay", "run", "--json").stdout)
    compared = [event for event in events if event.kind not in ("manifest", "resumed", "usage", "limit")]
    assert (replayed["same"], replayed["wording"], replayed["equal"]) == (True, None, len(compared))

    lost = next(event for event in events if event.kind == "action" and event.outcome.code == "taken")
    assert f"colony console run --at {lost.seq}" in colony("why", "run", lost.seq).stdout
    winner = "Ada" if lost.actor == "Bo" else "Bo"
    process = colony.start("console", "run", "--at", lost.seq)
    process.stdin.write(f"step\nas {winner}\nwait 1\nview\n")
    console = colony.finish(process)
    assert (console.returncode, lost.outcome.message in console.stdout) == (0, True)
    assert f"You are {winner}" in console.stdout
    assert (len(server.paths), contents(run)) == (asked, before)

    chats = list(map(json.loads, colony("export", "run").stdout.splitlines()))
    # One that was cancelled may not have reached the server.
    assert Counter(chat["messages"][1]["content"] for chat in chats) >= Counter(
        request["messages"][1]["content"] for request in server.requests
    )
    assert {"trial", "done", "written", "invalid_call", "provider_error"} <= {chat["result"] for chat in chats}
    for chat in (chat for chat in chats if chat.get("call")):
        assert chat["messages"][-1]["tool_calls"][0]["function"]["name"] == chat["call"]["tool"]
    chosen = colony("export", "run", "--training", "--resident", lost.actor, "--result", lost.outcome.status).stdout
    assert [list(json.loads(line)) for line in chosen.splitlines()] == [["messages", "tools"]]
    assert not any(KEY.encode() in path.read_bytes() for path in before)

    shutil.copytree(run, tmp_path / "other", symlinks=True)
    ledger = tmp_path / "other" / "ledger.jsonl"
    broke = next(event for event in events if event.kind == "block")
    lines = ledger.read_text().splitlines(keepends=True)
    lines[broke.seq] = lines[broke.seq].replace("oak_log", "birch_log")
    ledger.write_text("".join(lines))
    differs = colony("replay", "other")
    assert (differs.returncode, f"differs at event {broke.seq} " in differs.stdout) == (1, True)
    assert '"birch_log", and is now "oak_log"' in differs.stdout

    ledger.write_text("".join([json.dumps(json.loads(lines[0]) | {"seed": 2}) + "\n", *lines[1:]]))
    differs = colony("replay", "other")
    assert (differs.returncode, "`seed` was 2, and is now 1" in differs.stdout) == (1, True)

    ledger.write_text("".join(lines[: broke.seq]))
    assert "with no ending" in colony("replay", "other").stdout


@pytest.mark.slow
def test_a_replay_runs_no_code_that_only_the_runs_folder_names(colony, tmp_path):
    (tmp_path / "theirs.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    scenario = Scenario(mind="../../theirs.py:Mind", tool_files=["../../theirs.py"])
    (start := start_folder(tmp_path / "run", 0)).mkdir(parents=True)
    (start / "start.json").write_text(Start(scenario=scenario, fallback=True, own_tools=[]).model_dump_json())
    (tmp_path / "run" / "ledger.jsonl").write_text(json.dumps(MANIFEST) + "\n")
    refused = colony("replay", "run")
    assert (refused.returncode, "add --allow-code" in refused.stderr, (tmp_path / "ran").exists()) == (2, True, False)


class Slow:
    name = "slow"

    def __init__(self, seconds):
        self.seconds = seconds

    async def decide(self, view):
        await asyncio.sleep(self.seconds)
        return library.Decision(tool="collect", args={"item": "oak_log"})

    async def reflect(self, view, facts):
        await asyncio.sleep(5 * self.seconds)
        return "A day of wood."


@pytest.mark.slow
def test_latency_changes_nothing_and_a_run_that_was_cut_short_replays_that_far(colony, tmp_path):
    def play(name, ada, bo):
        minds, scenario, diaries = {"Ada": Slow(ada), "Bo": Slow(bo)}, tmp_path / "s.toml", []
        until = lambda event: event.kind == "diary" and (diaries.append(event) or len(diaries) == 2)  # noqa: E731
        library.run_colony(minds, scenario=scenario, out=tmp_path / name, until=until)
        events = list(library.read_ledger(tmp_path / name))[1:]
        cut = next(event.seq for event in events if event.kind == "cut_short")
        return [event.model_dump(exclude={"wall"}) for event in events if event.seq < cut]

    (tmp_path / "s.toml").write_text(SCENARIO.replace("11700", "11900"))
    assert play("one", 0.06, 0) == play("other", 0, 0.06)
    replayed = colony("replay", "one")
    assert (replayed.returncode, "cut short after event" in replayed.stdout) == (0, True)


@pytest.mark.parametrize(
    ("change", "why"),
    [({"clock": "1"}, "real time"), ({"server": "localhost:25565"}, "another server"), ({}, "An older colony-bridge")],
)
def test_what_cannot_be_replayed_says_why(tmp_path, change, why):
    (tmp_path / "ledger.jsonl").write_text(json.dumps(MANIFEST | change) + "\n")
    with pytest.raises(BadInput, match=why):
        stretches_of(tmp_path)[0].start()
