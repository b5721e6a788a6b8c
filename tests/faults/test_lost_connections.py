import asyncio
import json
import os
import signal

import pytest

from colony.errors import NoDecision
from colony.ledger.file import read_ledger
from colony.minds.mind import Decision
from colony.resident.thinking import Thinking
from colony.run.run import Run
from colony.run.settings import ResidentSpec, Settings
from colony.scenario.file import Founder, Scenario
from colony.servers import layout, rcon, reconnect
from colony.servers.layout import Speed
from colony.servers.target import Target
from node_bridge.server.switches import Switches

KIT = {"oak_log": 4}


class Joiner:
    """Makes a chest if it is told to, and otherwise waits."""

    name = "scripted"

    def __init__(self, crafts=False):
        self.crafts = crafts

    async def decide(self, view):
        if self.crafts and "chest" not in view.inventory:
            return Decision(tool="craft", args={"item": "chest"})
        return Decision(tool="wait", args={"seconds": 1})


class Colony:
    """Ada and Bo on the flat stage, in this process, beside a script that does things to them."""

    def __init__(self, runtime, folder):
        self.runtime, self.folder, self.told = runtime, folder, []

    def play(self, script=None, *, crafts=False, mind=None, speed=None, **switches):
        parts = [ResidentSpec("Ada", mind or Joiner(crafts), kit=KIT), ResidentSpec("Bo", mind or Joiner(), kit=KIT)]
        scenario = Scenario(days=1 if script else 0.03, residents=[Founder(name=part.name) for part in parts])
        target = Target(terrain="flat", switches=Switches(**switches))
        settings = Settings(scenario, parts, self.folder, Thinking(), target, Speed(speed))
        self.run = Run(settings, self.runtime, self.told.append)

        async def direct():
            try:
                await self.until(lambda: self.of("Bo", "action"))
                self.hosting = self.run.hosting
                await script()
            finally:
                self.run.end("completed")

        async def both():
            return (await asyncio.gather(self.run.play(), *([direct()] if script else [])))[0]

        return asyncio.run(asyncio.wait_for(both(), 180))

    async def until(self, condition):
        while not (self.folder / "ledger.jsonl").exists() or not condition():
            await asyncio.sleep(0.02)

    async def command(self, line):
        world = self.hosting.state.world
        async with rcon.connect(world.rcon, world.settings.rcon_password) as console:
            return await console.run(line)

    def of(self, name, *kinds):
        return list(read_ledger(self.folder, lambda line: line.actor == name and line.kind in kinds))

    def comings_and_goings(self, name):
        return [event.kind for event in self.of(name, "joined", "disconnected", "death")]


@pytest.fixture
def pair(runtime, tmp_path):
    return Colony(runtime, tmp_path / "run")


@pytest.mark.parametrize(("click", "latency"), [(3, 0), (24, 300)])
def test_kicked_in_the_middle_of_a_craft_she_comes_back_gathers_what_fell_and_finishes(pair, click, latency):
    summary = pair.play(crafts=True, kick_at_click=click, latency=latency)
    cut, gathering = pair.of("Ada", "action")[:2]
    assert (cut.call.tool, cut.outcome.status, cut.outcome.code) == ("craft", "failed", "disconnected")
    assert (gathering.call.tool, gathering.outcome.status) == ("pick_up", "done")
    assert pair.comings_and_goings("Ada") == ["joined", "disconnected", "joined"]
    assert "returned" in [event.reason for event in pair.of("Ada", "items")]
    # Four logs are 16 planks, of which a table takes 4 and the chest 8.
    left = pair.run.tally.residents["Ada"].inventory
    assert (left["chest"], 4 * left.get("oak_log", 0) + left.get("oak_planks", 0)) == (1, 4)
    assert pair.comings_and_goings("Bo") == ["joined"]
    assert {acted.outcome.status for acted in pair.of("Bo", "action")[:-1]} == {"done"}
    assert (summary["ended"], summary["disconnections"], summary["absent"]) == ("completed", 1, [])
    assert summary["actions"]["false_successes"] == 0


@pytest.mark.slow
def test_a_killed_shard_is_started_anew_and_the_other_never_notices(pair, monkeypatch):
    monkeypatch.setattr(layout, "BOTS_PER_SHARD", 1)

    async def script():
        os.kill(pair.hosting.layout.shards["bots-1"].pid, signal.SIGKILL)
        await pair.until(lambda: "Ada is back." in pair.told)
        before = len(pair.of("Ada", "action"))
        await pair.until(lambda: len(pair.of("Ada", "action")) > before)

    summary = pair.play(script, speed=1)
    assert pair.comings_and_goings("Ada") == ["joined", "disconnected", "joined"]
    assert "A Node process was lost" in pair.of("Ada", "disconnected")[0].reason
    assert [event.inventory for event in pair.of("Ada", "items") if event.reason == "returned"] == [KIT]
    assert pair.comings_and_goings("Bo") == ["joined"]
    assert {acted.outcome.status for acted in pair.of("Bo", "action")[:-1]} == {"done"}
    assert (summary["ended"], summary["alive"], summary["actions"]["false_successes"]) == ("completed", 2, 0)


@pytest.mark.slow
def test_a_death_whose_news_never_came_is_noticed_on_return(pair, monkeypatch):
    monkeypatch.setattr(layout, "BOTS_PER_SHARD", 1)

    async def script():
        os.kill(pid := pair.hosting.layout.shards["bots-1"].pid, signal.SIGSTOP)
        await pair.command("kill Ada")
        os.kill(pid, signal.SIGKILL)
        await pair.until(lambda: "Ada is back, but dead." in pair.told)

    summary = pair.play(script, speed=1)
    assert pair.comings_and_goings("Ada") == ["joined", "disconnected", "joined", "death"]
    assert (summary["alive"], [death["name"] for death in summary["deaths"]]) == (1, ["Ada"])


def test_with_the_server_gone_for_good_they_give_up_and_say_why(pair, monkeypatch):
    monkeypatch.setattr(reconnect, "PAUSES", (1, 5))

    async def script():
        await pair.hosting.state.world.shard.call("stop_world")
        await pair.until(lambda: (pair.folder / "summary.json").exists())

    summary = pair.play(script)
    assert (summary["ended"], summary["absent"]) == ("disconnected", ["Ada", "Bo"])
    last = [line for line in pair.told if line.startswith("Ada")][-1]
    assert "gives up after 2 tries. Nothing answers at that address." in last


@pytest.mark.slow
def test_residents_wait_out_a_restart_of_the_server_and_keep_what_they_had(colony):
    def serve(*arguments):
        server = colony.start("server", "--save", "world", *arguments, COLONY_RCON_PASSWORD="secret")
        return server, server.stdout.readline().split()[-1], server.stdout.readline().split()[-1]

    def events(kind):
        written = (colony.folder / "out" / "ledger.jsonl").exists()
        return list(read_ledger(colony.folder / "out", lambda line: line.kind == kind)) if written else []

    server, address, console = serve("--flat", "--port", 0)
    (colony.folder / "two.toml").write_text(
        "".join(f'[[residents]]\nname = "{name}"\nkit = {{ diamond = 3 }}\n' for name in ("Ada", "Bo"))
    )
    run = colony.start(
        *("run", "two.toml", "--server", address, "--rcon", console, "--out", "out", "--json"),
        COLONY_RCON_PASSWORD="secret",
        COLONY_DATA_DIR=str(colony.folder),
    )
    colony.until(lambda: events("decision"))
    server.send_signal(signal.SIGINT)
    assert colony.finish(server).returncode == 0
    serve("--port", address.rpartition(":")[2])
    colony.until(lambda: len(events("joined")) == 4, 120)
    back = events("joined")[-1].seq
    colony.until(lambda: len({event.actor for event in events("decision") if event.seq > back}) > 0)
    run.send_signal(signal.SIGINT)
    result = colony.finish(run)
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["alive"], summary["disconnections"], summary["absent"]) == (0, 2, 2, [])
    assert [event.inventory for event in events("items") if event.reason == "returned"] == [{"diamond": 3}] * 2
    assert "Ada is off the server. The server was stopped." in result.stderr


class Whisperer:
    """Bo whispers to Ada, whose mind fails until she has been off the server."""

    name = "scripted"

    def __init__(self, pair):
        self.pair, self.heard = pair, []

    async def decide(self, view):
        if view.name == "Bo" and not view.recent:
            return Decision(tool="say", args={"text": "under the oak", "to": "Ada"})
        if view.name == "Ada":
            if not self.pair.of("Ada", "disconnected"):
                raise NoDecision("timeout", "no answer")
            self.heard.append([(said.text, said.unread) for said in view.heard])
        return Decision(tool="wait", args={"seconds": 1})


@pytest.mark.slow
def test_a_whisper_that_she_had_not_read_is_there_when_she_is_back(pair):
    mind = Whisperer(pair)

    async def script():
        await pair.until(lambda: pair.of("Ada", "interrupt"))
        await pair.command("kick Ada")
        await pair.until(lambda: len(mind.heard) > 1)

    pair.play(script, mind=mind, speed=1)
    assert pair.comings_and_goings("Ada") == ["joined", "disconnected", "joined"]
    assert mind.heard[:2] == [[("under the oak", True)], [("under the oak", False)]]
