"""What the library leaves alone in the program that uses it."""

import asyncio
import json
import os
import subprocess
import sys

import pytest

from node_bridge.process import idle

# In a process of its own, since the bridge is imported only once. It uses two event loops, one after the other.
PROGRAM = """
import asyncio, gc, json, logging, signal, sys
import psutil
import colony

touched = {"environment": [], "signals": [], "collector": []}
sys.addaudithook(lambda event, args: event in ("os.putenv", "os.unsetenv") and touched["environment"].append(str(args)))

def watch(module, name, topic):
    real = getattr(module, name)
    setattr(module, name, lambda *args: (touched[topic].append(name), real(*args))[1])

for name in ("signal", "set_wakeup_fd"):
    watch(signal, name, "signals")
for name in ("freeze", "unfreeze", "set_threshold", "disable"):
    watch(gc, name, "collector")

async def one_bot():
    async with colony.connect(terrain="flat", out="out") as bot:
        touched["logging"] = list(map(str, logging.getLogger().handlers))
        variables = {name for child in psutil.Process().children(recursive=True) for name in child.environ()}
        return (await bot.act("wait", seconds=1)).status, sorted(variables)

async def as_in_a_notebook():
    return colony.run_colony({"Ada": colony.ScriptedMind()}, days=0.002, scenario="flat.toml")["ended"]

# Not asyncio.run, which has a handler of its own for Ctrl-C.
results = [asyncio.new_event_loop().run_until_complete(each()) for each in (one_bot, as_in_a_notebook)]
print(json.dumps({"touched": touched, "results": results, "children": len(psutil.Process().children(recursive=True))}))
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    (folder / "flat.toml").write_text('[world]\nterrain = "flat"\n')
    environment = os.environ | {"SOME_API_KEY": "secret"}
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=folder, env=environment, capture_output=True, text=True, timeout=180
    )
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("topic", ["environment", "signals", "collector", "logging"])
def test_it_is_not_changed_even_for_a_moment(report, topic):
    assert report["touched"][topic] == []


def test_node_inherits_no_key(report):
    (_, variables), _ = report["results"]
    assert "PATH" in variables and "SOME_API_KEY" not in variables


def test_two_event_loops_in_turn_share_the_one_bridge_and_leave_nothing_else_running(report):
    (status, _), ended = report["results"]
    assert (status, ended, report["children"]) == ("done", "completed", 1)


def test_asyncio_still_shows_when_its_loop_is_idle(monkeypatch):
    """`idle` reads the private `loop._ready`. Without it, every batch of calls would wait for 200 turns of the loop."""
    turns, watch = [], idle._watch
    monkeypatch.setattr(idle, "_watch", lambda *arguments: (turns.append(None), watch(*arguments)))

    async def program():
        loop, steps = asyncio.get_running_loop(), []

        async def busy():
            for step in range(10):
                await asyncio.sleep(0)
                steps.append(step)

        working, when_called = asyncio.create_task(busy()), loop.create_future()
        idle.when_idle(loop, lambda: when_called.set_result(len(steps)))
        return await when_called, working.done()

    assert asyncio.run(program()) == (10, True)
    assert len(turns) < 15
