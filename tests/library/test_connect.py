"""One bot in somebody else's program."""

import asyncio
import json
import socket

import pytest
from pydantic import BaseModel

import colony as library
from colony.servers import reconnect
from colony.worlds.options import seed_of
from primitives.contract.evidence import Gained

WORKSHOP = """
name = "workshop"
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { oak_log = 4 }
[[steps]]
who = "Ada"
tool = "wait"
"""


def play(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, 120))


def test_calls_that_overlap_take_turns_and_a_cancelled_one_settles(tmp_path, colony):
    (scene := tmp_path / "workshop.toml").write_text(WORKSHOP)

    async def program():
        async with library.connect(scene=scene, out=tmp_path / "out") as bot:
            # The sticks need the planks, and the view must show both.
            planks, sticks, view = await asyncio.gather(
                bot.act("craft", item="planks", count=4), bot.act("craft", item="stick", count=4), bot.view()
            )
            assert (planks.status, sticks.status) == ("done", "done")
            assert view.inventory == {"oak_log": 3, "oak_planks": 2, "stick": 4}

            running = asyncio.create_task(bot.act("wait", seconds=600))
            queued = asyncio.create_task(bot.act("drop", item="stick"))
            async for _ in bot.events("position"):
                if bot.resident.state.doing.get("Ada", "").startswith("wait"):
                    break
            queued.cancel()
            running.cancel()
            await asyncio.wait([running, queued])
            assert running.cancelled() and queued.cancelled()
            last = list(library.read_ledger(tmp_path / "out", "action"))[-1]
            assert (last.call.tool, last.outcome.status, last.outcome.code) == ("wait", "interrupted", "stopped")
            assert (await bot.view()).inventory["stick"] == 4
            assert (await bot.view()).aim is None

            wrong = await bot.act("crafft", item="stick")
            assert (wrong.status, wrong.code) == ("refused", "unknown_tool")
            left_running = asyncio.create_task(bot.act("wait", seconds=600))
            await anext(
                event
                async for event in bot.events("decision")
                if event.seq > last.seq + 2 and "wait" in str(event.call)
            )
        assert (await left_running).code == "stopped"
        with pytest.raises(library.Disconnected, match="Ada has left"):
            await bot.act("wait")

    play(program())
    events = list(library.read_ledger(str(tmp_path / "out" / "ledger.jsonl")))
    assert (events[0].minds, events[-1].why) == ({"Ada": "program"}, "completed")
    assert [event.call.tool for event in events if event.kind == "action"] == [
        "craft",
        "craft",
        "wait",
        "crafft",
        "wait",
    ]
    assert "crafft" in colony("why", tmp_path / "out").stdout
    assert json.loads(colony("score", tmp_path / "out", "--json").stdout)["founders"] == 1


def test_stepped_time_passes_only_during_calls_and_an_idle_bot_holds_nobody_up(tmp_path, colony):
    async def program():
        async with library.open_world(terrain="flat", out=tmp_path / "out") as world:
            ada, bo = await asyncio.gather(world.join("Ada"), world.join("Bo"))
            with pytest.raises(library.BadInput, match="joined this world already"):
                await world.join("ada")

            async def listen():
                return [(event.actor, event.text) async for event in bo.events("speech")]

            listening, start = asyncio.create_task(listen()), (await ada.view()).tick
            await asyncio.sleep(0.3)
            assert (await ada.view()).tick == start
            await ada.act("wait", seconds=2)
            assert 40 <= (await bo.view()).tick - start < 60

            async def think_then_speak():
                await asyncio.sleep(0.2)
                await ada.act("say", text="Morning")

            # The stream waits for a task that may yet act, and ends when there is none.
            speaking = asyncio.create_task(think_then_speak())
            assert [event.call.tool async for event in ada.events("action")] == ["wait", "say"]
            assert speaking.done() and [event async for event in ada.events()] == []
            assert "request" in ada.tools
        return await listening

    assert play(program()) == [("Ada", "Morning")]
    assert json.loads(colony("score", tmp_path / "out", "--json").stdout)["founders"] == 2


def test_on_a_server_it_is_a_guest_and_comes_back_when_kicked(tmp_path, monkeypatch):
    monkeypatch.setenv("COLONY_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(reconnect, "PAUSES", (0.1, 0.1))
    told = []

    async def program():
        async with (
            library.open_world(terrain="flat", speed=1) as host,
            library.connect("Ada", server=host.address, tell=told.append) as bot,
        ):
            assert bot.resident.state.careful and "request" not in bot.tools
            await host.command("give Ada oak_log 1")
            await host.command("kick Ada")
            comings = bot.events("joined", "disconnected")
            assert [(await anext(comings)).kind for _ in range(3)] == ["joined", "disconnected", "joined"]
            assert (await bot.act("craft", item="planks")).status == "done"

            await host.hosting.state.world.stop()
            assert [event.kind async for event in comings] == ["disconnected"]
            with pytest.raises(library.Disconnected, match="Ada is off the server"):
                await bot.view()

    play(program())
    assert "Ada is back." in told and "gives up after 2 tries" in told[-1]


def test_where_the_server_allows_it_the_dead_respawn_before_their_next_call():
    async def program():
        async with library.open_world(terrain="flat") as world:
            ada, bo = await world.join("Ada"), await world.join("Bo")
            # The embedded world is always hardcore, but answers a respawn as any server does.
            ada.resident.body.hardcore = False
            for bot in (ada, bo):
                await world.command(f"kill {bot.name}")
            assert (ada.alive, bo.alive) == (False, False)
            return [(await bot.act("wait", seconds=1)).code for bot in (ada, bo)], ada.alive, bo.alive

    assert play(program()) == ([None, "died"], True, False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"name": "Ada Lovelace"}, "1 to 16 letters"),
        ({"name": 7}, "1 to 16 letters"),
        ({"seed": "1"}, "32-bit integer"),
        ({"server": 25565}, "localhost:25565"),
        ({"server": "localhost:99999"}, "HOST:PORT"),
        ({"server": "localhost", "seed": 1}, "`seed` does not go with `server`"),
        ({"server": "localhost", "speed": "max"}, "`speed` does not go with `server`"),
        ({"scene": "no-such-scene"}, "nearest built-in"),
        ({"scene": "flee-from-nothing", "name": "Zed"}, "no Zed, only Ada"),
        ({"tools": "craft"}, "list of classes"),
        ({"tools": [print]}, "not a tool"),
        ({"speed": 0}, "The speed is max"),
        ({"mc_version": "1.8"}, "plays Minecraft"),
        ({"terrain": "hills"}, "'plains' or 'flat'"),
        ({"guest": "no"}, "`guest` is True"),
        ({"out": __file__.rpartition("/")[0]}, "not empty.*another folder with `out`"),
    ],
)
def test_a_bad_argument_is_named_before_anything_starts(arguments, words):
    async def program():
        async with library.connect(**arguments):
            pass

    with pytest.raises(library.BadInput, match=words):
        play(program())


def test_an_error_names_the_arguments_of_the_function_and_not_the_options_of_a_command(tmp_path):
    async def program(**arguments):
        async with library.connect(**arguments):
            pass

    (tmp_path / "ledger.jsonl").touch()
    with pytest.raises(library.BadInput, match=r"holds a run\. Choose another folder with `out`"):
        play(program(out=tmp_path))
    with pytest.raises(library.BadInput, match="which `resume` continues"):
        library.run_colony({"Ada": library.ScriptedMind()}, out=tmp_path)
    with socket.socket() as unanswered, pytest.raises(library.BadInput, match="leave `server` out"):
        unanswered.bind(("127.0.0.1", 0))
        play(program(server=f"127.0.0.1:{unanswered.getsockname()[1]}"))


def test_a_false_success_is_told_even_without_a_ledger():
    class Boast(library.Tool):
        """Claim a diamond."""

        evidence = Gained("diamond")

        async def perform(self, ctx):
            return "Got one."

    async def program():
        async with library.connect(terrain="flat", tools=[Boast], tell=told.append) as bot:
            await bot.act("wait", seconds=1)
            await bot.act("boast")

    told = []
    play(program())
    assert told == ["Ada: FALSE SUCCESS: boast() is not done: 0 gained where 1 was promised"]


class Order(BaseModel):
    item: str
    count: int = 1


def test_a_programs_own_tool_takes_nested_arguments_by_name_or_typed(tmp_path):
    (scene := tmp_path / "workshop.toml").write_text(WORKSHOP)
    bots = []

    class Make(library.Tool):
        """Craft several things."""

        orders: list[Order]

        async def perform(self, ctx):
            return " ".join([(await ctx.act("craft", **dict(order))).message for order in self.orders])

    class Nap(library.Tool):
        """Calls the bot itself, which would wait for ever."""

        async def perform(self, ctx):
            return (await bots[0].act("wait")).message

    class Stranger(Nap):
        pass

    async def program():
        async with library.connect(scene=scene, tools=[Make, Nap]) as bot:
            bots.append(bot)
            (schema,) = json.loads(json.dumps(bot.tool_schemas("make")))
            assert (schema["type"], schema["function"]["description"]) == ("function", "Craft several things.")
            assert '"count"' in json.dumps(schema["function"]["parameters"])
            await bot.act(Make(orders=[Order(item="planks", count=4)]))
            await bot.act("make", orders=[{"item": "stick", "count": 4}])
            assert (await bot.view()).inventory == {"oak_log": 3, "oak_planks": 2, "stick": 4}
            assert "Use `ctx.act`" in (await bot.act("nap")).message
            for tool, arguments, words in [
                (Make, {}, "the name of a tool"),
                (Nap(), {"seconds": 1}, "its own arguments"),
                (Stranger(), {}, r"tools=\[Stranger\]"),
                ("say", {"text": object()}, "plain data"),
            ]:
                with pytest.raises(library.BadInput, match=words):
                    await bot.act(tool, **arguments)

    play(program())


def test_a_seed_may_be_any_kind_of_integer():
    class NumPyInteger:
        def __index__(self):
            return 7

    assert seed_of(NumPyInteger()) == 7
