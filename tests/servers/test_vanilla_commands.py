import json
import os
import pty
import signal
import subprocess
import sys

import psutil
import pytest

from colony.ledger import events
from colony.ledger.file import read_ledger

SCENARIO = """
[world]
terrain = "flat"
[[residents]]
name = "Ada"
kit = { firefly_bush = 3 }
"""


def java_in(folder):
    return psutil.Process(json.loads((folder / "seen.json").read_text())["pid"])


@pytest.mark.slow
def test_a_colony_plays_on_a_fetched_server_and_is_resumed_until_that_dies(colony, mojang):
    mojang.publish("1.21.8", "world")
    (colony.folder / "one.toml").write_text(SCENARIO)
    run, start = colony.folder / "run", "run one.toml --server vanilla --mc-version 1.21.8 --accept-eula --out run"
    result = colony(*start.split(), "--days", 0.001, "--json")
    assert json.loads(result.stdout)["ended"] == "completed", result.stderr
    manifest = next(read_ledger(run))
    assert (manifest.server, manifest.mc_version) == ("vanilla", "1.21.8")
    password = (run / "server/server.properties").read_text().partition("rcon.password=")[2].split()[0]
    assert password not in result.stderr + (run / "ledger.jsonl").read_text() + (run / "save/colony.json").read_text()

    def back():
        return [e for e in read_ledger(run) if isinstance(e, events.Items) and e.reason == "resumed"]

    resumed = colony.start("run", "--resume", run, "--days", 1, "--json")
    assert colony.until(back)[0].inventory["firefly_bush"] == 3
    java_in(run / "server").kill()
    result = colony.finish(resumed)
    assert (result.returncode, json.loads(result.stdout)["ended"]) == (1, "crashed")
    assert "It was killed" in result.stderr
    assert "no save to resume" in colony("run", "--resume", run).stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_world_is_saved_however_the_command_ends(colony, java, jar, how):
    server = colony.start("server", "--vanilla", "--jar", jar(), "--accept-eula", "--port", 0)
    assert server.stdout.readline().startswith("Minecraft 1.21.4 at 127.0.0.1:")
    process = java_in(folder := colony.folder / "vanilla-server")
    os.killpg(server.pid, how)
    assert colony.finish(server).returncode == (0 if how == signal.SIGINT else -how)
    colony.until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
    assert (folder / "world/level.dat").exists()


def test_the_eula_is_asked_on_a_terminal_and_enter_alone_is_no(colony, mojang):
    ours, theirs = pty.openpty()
    os.write(ours, b"\n")
    command = [sys.executable, "-m", "colony", "server", "--vanilla", "--port", "0"]
    assert subprocess.run(command, cwd=colony.folder, stdin=theirs, stderr=theirs, timeout=120).returncode == 2
    shown = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    assert "MinecraftEULA" in shown
    assert "not accepted" in shown
    assert mojang.asked == []
