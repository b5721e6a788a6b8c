import asyncio
import contextlib
import json
import os
import queue
import re
import subprocess
import threading
from pathlib import Path

import pytest

from benchmarks.stand_ins.loopback import KEY, Loopback, error, native
from colony.servers import rcon
from colony.servers.remote import parse_address

PASSWORD = "for-the-test"


@pytest.fixture(autouse=True)
def private_memory(tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_DATA_DIR", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def prompt_halts(monkeypatch):
    """A companion checks once a tick, by the wall, whether its work is still wanted. Stepped ticks are far shorter."""
    monkeypatch.setattr("colony.frontends.companion.duty._WATCH_SECONDS", 0.002)


@pytest.fixture
def model(monkeypatch):
    """A loopback endpoint that makes its `calls` in turn, and then only fails."""

    def play(_):
        if not server.calls:
            return error(500, "down")
        wish = server.calls.pop(0)
        return native(wish.tool, json.dumps(wish.args))

    monkeypatch.setenv("COLONY_API_KEY", KEY)
    with contextlib.closing(Loopback()) as server:
        server.calls, server.play = [], play
        yield server


class Player:
    def __init__(self, process):
        self.process, self.lines = process, queue.SimpleQueue()
        threading.Thread(target=lambda: [self.lines.put(line.strip()) for line in process.stdout], daemon=True).start()

    def say(self, text):
        print(text, file=self.process.stdin, flush=True)

    def hear(self, start="<Ada>"):
        """The next line that starts so, without its start."""
        while not (line := self.lines.get(timeout=60)).startswith(start):
            pass
        return line.removeprefix(start).strip()


class Game:
    """A flat world in a process of its own, as somebody's server would be."""

    def __init__(self, colony, runtime):
        self._colony, self._runtime, self.players = colony, runtime, []
        server = colony.start("server", "--flat", "--port", 0, COLONY_RCON_PASSWORD=PASSWORD)
        self.address, self._rcon = (
            parse_address(re.search(r"at (\S+)", server.stdout.readline())[1]) for _ in range(2)
        )

    def run(self, *commands):
        async def send():
            async with rcon.connect(self._rcon, PASSWORD) as console:
                return [await console.run(command) for command in commands][-1]

        return asyncio.run(send())

    def count(self, name, item):
        found = re.match(r"Found (\d+)", self.run(f"clear {name} minecraft:{item} 0"))
        return int(found[1]) if found else 0

    def position(self, name):
        return [float(n) for n in re.findall(r"(-?[\d.]+(?:E-?\d+)?)d", self.run(f"data get entity {name} Pos"))]

    def player(self, name, at):
        process = subprocess.Popen(
            [self._runtime.node.path, Path(__file__).with_name("player.js"), str(self.address.port), name],
            env=os.environ | {"NODE_PATH": str(self._runtime.modules)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.players.append(player := Player(process))
        player.hear("joined")
        self.run(f"tp {name} {at}")
        return player

    def companion(self, *options):
        process = self._colony.start("companion", "--owner", "Sam", "--server", self.address, "--out", "run", *options)
        while "has joined" not in (line := process.stderr.readline()):
            assert line, "the companion ended before it joined"
        self.run("tp Ada 0 64 0")
        return process


@pytest.fixture
def game(colony, runtime):
    yield (game := Game(colony, runtime))
    for player in game.players:
        player.process.kill()
        player.process.wait()
