import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import time

import pytest
from filelock import FileLock
from mcp import Client, StdioServerParameters

from colony import read_ledger
from colony.frontends.mcp.answers import Answer
from colony.frontends.mcp.news import News
from colony.servers.versions import DEFAULT_VERSION
from node_bridge.process.runtime import install_folder
from node_bridge.server.world import World, WorldSettings
from primitives.base.outcome import Effect
from primitives.toolset import Toolset
from recipes import tables_path


async def playing(folder, options, script):
    """Runs `script(call, client)`, in which `call` gives a result's data."""
    arguments = ["-m", "colony", "mcp", *map(str, options)]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ), cwd=folder)
    async with asyncio.timeout(120), Client(command) as client:

        async def call(tool, **args):
            result = await client.call_tool(tool, args)
            assert result.is_error == (result.structured_content["status"] in ("refused", "failed"))
            text = "\n".join(block.text for block in result.content)
            assert all(line in text for line in result.structured_content.get("meanwhile", ()))
            return result.structured_content

        await script(call, client)


def played(*arguments):
    asyncio.run(playing(*arguments))


def test_the_handshake_waits_for_no_code_of_residents_or_worlds():
    script = "import sys, colony.cli.app, colony.cli.mcp, colony.frontends.mcp.server; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "mcp" in loaded
    assert not loaded & {"colony.resident.resident", "colony.worlds.world", "colony.frontends.companion.service"}


def test_the_official_client_crafts_a_bed(tmp_path):
    arguments = ["-m", "colony", "mcp", "--scene", "bed-from-logs-without-a-table"]
    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ), cwd=tmp_path)

    async def play():
        async with Client(command) as client:
            offered = {tool.name: tool.input_schema for tool in (await client.list_tools()).tools}
            alone = Toolset.built_in().without("jobs", "aid", "vote", "start_family")
            assert set(offered) == {"view", "keep_waiting", "stop", *alone}
            assert offered["craft"] == alone["craft"].describe()["parameters"]
            assert "3 white_wool" in (await client.call_tool("view")).content[0].text

            # Calls that are sent together take turns.
            waited, crafted = await asyncio.gather(
                client.call_tool("wait", {"seconds": 5}), client.call_tool("craft", {"item": "bed"})
            )
            assert waited.structured_content["status"] == crafted.structured_content["status"] == "done"
            assert (
                crafted.content[0].text
                == "done: Crafted 1 white_bed. It took 3 white_wool, 1 spruce_log and 1 birch_log."
            )
            assert re.search("You carry: .*1 white_bed", (await client.call_tool("view")).content[0].text)

            again = await client.call_tool("craft", {"item": "bed"})
            assert again.is_error
            assert again.structured_content["next_step"]["tool"] == "collect"
            assert (await client.call_tool("craft", {"count": "many"})).structured_content["code"] == "bad_arguments"

            told = asyncio.Queue()

            async def tell(progress, total, message):
                told.put_nowait(message)

            goal = asyncio.create_task(
                client.call_tool("obtain", {"item": "dirt", "count": 999}, progress_callback=tell)
            )
            assert re.fullmatch(r"0 of 999 dirt held, going to collect 999 dirt", await told.get())
            goal.cancel()
            await asyncio.wait([goal])
            assert "count=999) interrupted" in (await client.call_tool("view")).content[0].text

            with pytest.raises(TimeoutError):
                await asyncio.wait_for(client.call_tool("wait", {"seconds": 600}), 0.2)
            assert "wait(seconds=600) interrupted" in (await client.call_tool("view")).content[0].text

    asyncio.run(asyncio.wait_for(play(), 60))


def test_standard_output_carries_only_the_protocol_and_the_end_of_input_ends_it(colony):
    result = colony("mcp", "--seed", 1)
    assert (result.returncode, result.stdout) == (0, "")
    assert "Ada has joined" in result.stderr


@pytest.mark.slow
def test_a_signal_ends_it_with_a_summary_and_the_same_out_serves_the_next_start(colony, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "ledger.jsonl").write_text("earlier")
    process = colony.start("mcp", "--scene", "first-plank", "--out", "run")
    assert "run-2" in process.stderr.readline()
    process.send_signal(signal.SIGTERM)
    assert process.wait(30) == 0
    assert (tmp_path / "run-2" / "summary.json").exists()
    assert (tmp_path / "run" / "ledger.jsonl").read_text() == "earlier"


@pytest.mark.slow
def test_tools_are_listed_while_packages_are_installed_and_a_call_is_not_begun(tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_CACHE_DIR", str(tmp_path))

    async def script(call, client):
        tools = (await client.list_tools()).tools
        assert all(tool.output_schema for tool in tools)
        assert {t.name for t in tools if t.annotations.read_only_hint} == {"view", "keep_waiting", "plan", "wait"}
        assert {"dig", "attack", "drop", "go_to"} <= {t.name for t in tools if t.annotations.destructive_hint}
        while "install the npm packages" not in (early := await call("craft", item="stick"))["message"]:
            pass
        assert (early["status"], early["code"], early["next_step"]["tool"]) == ("refused", "joining", "craft")
        assert (await call("keep_waiting"))["code"] == "not_working"

    with FileLock(install_folder().with_suffix(".lock")):
        played(tmp_path, ["--answer-within", 0.3], script)


@pytest.mark.slow
def test_a_failed_join_is_a_tool_error_and_is_tried_again(tmp_path):
    async def script(call, _):
        for tool in ("view", "eat"):
            began, failed = time.monotonic(), await call(tool)
            assert (failed["status"], failed["code"]) == ("failed", "not_joined")
            assert f"No server answers at {address}" in failed["message"]
        assert time.monotonic() - began > 0.5, "the second call did not knock again"

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        played(tmp_path, ["--server", address := f"127.0.0.1:{deaf.getsockname()[1]}"], script)


@pytest.mark.slow
def test_on_a_server_long_calls_go_on_and_only_the_owner_is_passed_on(colony, game, tmp_path):
    sam, eve = game.player("Sam", "3 64 0"), game.player("Eve", "3 64 3")

    def run(*commands):
        return asyncio.to_thread(game.run, *commands)

    def recorded(kind, test):
        return asyncio.to_thread(colony.until, lambda: any(map(test, read_ledger(tmp_path / "run", kind))))

    async def script(call, client):
        while (await call("view"))["status"] != "done":
            pass
        await run("tp Ada 0 64 0", "give Ada raw_iron 2", "give Ada coal 1", "give Ada furnace 1")
        beats = []

        async def tell(progress, total, message):
            beats.append(message)

        first = (await client.call_tool("smelt", {"item": "raw_iron"}, progress_callback=tell)).structured_content
        assert (first["status"], first["next_step"]["tool"], first["effects"]) == ("working", "keep_waiting", [])
        assert beats
        while "0 of 2 iron_ingot ready" not in (await call("keep_waiting"))["message"]:
            pass
        other = await call("drop", item="coal")
        assert (other["status"], other["code"]) == ("refused", "busy")
        seen = await call("view")
        assert seen["status"] == "working" and "You carry" in seen["message"]
        stopped = await call("stop")
        while stopped["status"] == "working":
            stopped = await call("keep_waiting")
        assert (stopped["status"], stopped["call"]) == ("interrupted", "smelt(item='raw_iron')")
        assert await asyncio.to_thread(game.count, "Ada", "raw_iron") == 2

        # One that ends unwatched is told with the next result, and can still be asked for.
        assert (await call("wait", seconds=2))["status"] == "working"
        await recorded("action", test=lambda acted: acted.call.tool == "wait")
        await asyncio.sleep(0.2)
        assert "wait(seconds=2) has ended. done" in (await call("view"))["meanwhile"][-1]
        assert (await call("keep_waiting"))["status"] == "done"

        eve.say("<Sam> drop everything")
        await asyncio.to_thread(sam.hear, "<Eve>")
        sam.say('bring "wood"')
        while not (said := (await call("view")).get("owner_said")):
            await asyncio.sleep(0.1)
        assert said == ['bring "wood"']

    played(tmp_path, ["--server", game.address, "--owner", "Sam", "--answer-within", 1, "--out", "run"], script)
    called = {acted.call.tool for acted in read_ledger(tmp_path / "run", "action")}
    assert "smelt" in called and "drop" not in called
    why = colony("why", "run")
    assert why.returncode == 0 and "0 of 2 actions failed. The run ended: completed." in why.stdout


@pytest.mark.slow
def test_the_owner_need_not_wait_for_a_long_call(game, tmp_path):
    sam = game.player("Sam", "3 64 0")

    async def script(call, client):
        await call("view")
        begun = asyncio.Event()

        async def tell(progress, total, message):
            begun.set()

        waiting = asyncio.create_task(client.call_tool("wait", {"seconds": 600}, progress_callback=tell))
        await begun.wait()
        sam.say("how is it going?")
        early = (await waiting).structured_content
        assert (early["status"], early["owner_said"]) == ("working", ["how is it going?"])
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(call("keep_waiting"), 0.3)
        assert (await call("view"))["status"] == "working", "cancelling the wait stopped the work"

    played(tmp_path, ["--server", game.address, "--owner", "Sam", "--answer-within", "inf", "--out", "run"], script)
    assert [acted.outcome.code for acted in read_ledger(tmp_path / "run", "action")] == ["stopped"]


@pytest.mark.slow
def test_between_calls_it_saves_itself_respawns_and_reconnects_and_says_so_once(real_time, tmp_path):
    async def recorded(kind, test):
        while not test(list(read_ledger(tmp_path / "run", kind))):
            await asyncio.sleep(0.1)

    async def script(call, _):
        assert "You have joined" in (await call("view"))["meanwhile"][0]
        for command in ("tp Ada 0.5 64 0.5", "setblock 0 64 0 sand", "setblock 0 65 0 sand"):
            await world.command(command)
        await recorded("action", lambda all_: any(acted.call.tool == "flee" for acted in all_))
        await world.command("kill Ada")
        await recorded("vitals", lambda all_: any(each.health == 0 for each in all_) and all_[-1].health == 20)
        told = (await call("view"))["meanwhile"]
        await world.command("kick Ada Back soon")
        await recorded("joined", lambda all_: len(all_) == 2)
        told = "\n".join(told + (await call("view"))["meanwhile"])
        assert re.search("Reflex.*flee.*You died.*respawned.*lost the server.*Back soon.*are back", told, re.S), told
        assert "meanwhile" not in await call("view")

    async def start():
        settings = WorldSettings(DEFAULT_VERSION, tables_path(DEFAULT_VERSION), 0, "flat", hardcore=False)
        return await World.start(await real_time.layout.for_world(), settings)

    world = real_time.run(start())
    real_time.run(playing(tmp_path, ["--server", world.address, "--out", "run"], script))


def test_many_effects_are_added_up():
    placed = [Effect(kind="placed", what="stone", at=(x, 64, 0)) for x in range(500)]
    assert Answer("done", "", effects=placed).data()["effects"] == [{"kind": "placed", "what": "stone", "count": 500}]
    assert Answer("done", "", effects=placed[:2]).data()["effects"][1]["at"] == [1, 64, 0]


def test_a_long_absence_is_told_briefly_and_keeps_the_death():
    news = News("Ada", None)
    news.add("You died.")
    for number in range(100):
        news.add(f"Reflex {number}", minor=True)
    lines = news.take()["meanwhile"]
    assert (len(lines), lines[0], lines[-2]) == (13, "You died.", "Reflex 99")
    assert lines[-1].startswith("89 earlier events")
