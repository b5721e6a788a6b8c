import asyncio
import contextlib
import json
import signal
import tomllib

import pytest

from colony.drills.gamerules import drill_gamerules
from colony.drills.platform import Platform
from colony.drills.remote import borrowed, warning
from colony.drills.results import DrillReport
from colony.drills.runner import play
from colony.drills.scene import Scene
from colony.errors import BadInput
from colony.servers import queries, rcon
from colony.servers.login import Login
from colony.servers.remote import parse_address
from node_bridge.server.switches import Switches
from node_bridge.server.world import World, WorldSettings
from recipes import tables_path


def scene(toml):
    return Scene.model_validate({"name": "test", **tomllib.loads(toml)})


MESS = scene("""
blocks = [
  { at = [3, 63, 0], block = "water" },
  { at = [0, 64, 0], block = "fire" },
  { at = [-70, 100, 70], block = "chest", contents = { bread = 2 } },
]
entities = [{ kind = "sheep", at = [-3, 64, 0] }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 5 }, food = 0, health = 1 }]
steps = [{ who = "Ada", tool = "wait", args.seconds = 10 }]
reflexes = false
expect = { dead = ["Ada"] }
""")
# Each hurt ends a wait.
MESS = MESS.model_copy(update={"steps": MESS.steps * 6})
CLEAN = scene("""
residents = [{ name = "Ada", at = [0, 64, 0] }]
steps = [
  { who = "Ada", tool = "wait", args.seconds = 2, expect = { status = "done" } },
  { who = "Ada", tool = "pick_up", expect = { code = "not_found" } },
  { who = "Ada", tool = "attack", args = { target = "sheep" }, expect = { code = "not_found" } },
  { who = "Ada", tool = "dig", args = { x = 3, y = 63, z = 0 }, expect = { status = "done", says = "grass_block" } },
]
expect = { alive = ["Ada"], blocks = [{ at = [-70, 100, 70], block = "air" }] }
""")


@contextlib.asynccontextmanager
async def users_world(layout, version):
    settings = WorldSettings(version, tables_path(version), 3, "plains", view_distance=3)
    world = await World.start(await layout.for_world(), settings)
    try:
        async with rcon.connect(world.rcon, settings.rcon_password) as console:
            yield world, console
    finally:
        await world.stop()


def test_nothing_is_left_of_a_scene_for_the_next_nor_of_the_stage_for_the_owner(stepped):
    async def run():
        async with users_world(stepped.layout, "1.21.11") as (world, console):
            await console.run("forceload add 4000 -4000")
            login, platform = Login(world.address, "1.21.11"), Platform(4000, -4000)
            async with borrowed(stepped.layout, login, console, platform, print) as server:
                assert (await console.run("gamerule spawn_mobs")).endswith("false")
                assert [(await server.play(each)).problems for each in (MESS, CLEAN)] == [[], []]
                too_deep = MESS.model_copy(update={"blocks": [MESS.blocks[0].model_copy(update={"at": (0, 0, 0)})]})
                assert (await server.play(too_deep)).why == "reaches beyond the stage"
            assert (await console.run("gamerule spawn_mobs")).endswith("true")
            assert await world.blocks([platform.low, (4000, 271, -4000)]) == ["air", "air"]
            assert (await console.run("forceload add 4000 -4000")).startswith("No chunks")
            assert (await console.run("forceload add 4016 -4000")).startswith("Marked")
            body = await login.join(await stepped.layout.for_bot(0), "Ada")
            await body.leave()
            assert (body.spectator, body.senses.health, abs(body.senses.position[0]) < 20) == (False, 20, True)

    stepped.run(run())


@pytest.mark.slow
def test_replies_that_are_cut_short_make_no_false_success(stepped):
    storing = scene("""
blocks = [{ at = [2, 64, 0], block = "chest", contents = { egg = 2, stick = 4 } }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 5, coal = 2, bread = 3 } }]
steps = [{ who = "Ada", tool = "store", args = { item = "bread", count = 3 }, expect = { status = "done" } }]
expect = { blocks = [{ at = [2, 64, 0], block = "chest", contents = { egg = 2, stick = 4, bread = 3 } }] }
""")

    async def run():
        async with users_world(stepped.layout, "1.21.4") as (world, console):
            await world.flip(Switches(cut_replies=True))
            login = Login(world.address, "1.21.4")
            async with borrowed(stepped.layout, login, console, Platform(4000, -4000), print) as server:
                return await server.play(storing)

    result = stepped.run(run())
    assert (result.problems, result.false_successes) == ([], 0)


def test_the_commands_to_put_rules_back_are_told_if_rcon_is_lost(stepped):
    told = []

    async def run():
        async with users_world(stepped.layout, "1.21.4") as (world, console):
            await console.run("gamerule keepInventory true")
            with pytest.raises(BadInput, match="stopped answering"):
                async with drill_gamerules(console, told.append):
                    await world.stop()

    stepped.run(run())
    assert "gamerule keepInventory true" in told[-1]


def test_stacks_are_read_past_their_components():
    reply = """Ada has the following entity data: [{count: 1, Slot: 0b, components: {"custom_name": '{"a":"}"}',
    "minecraft:bundle_contents": [{count: 9, id: "minecraft:dirt"}]}, id: "minecraft:bundle"}, {id: "minecraft:egg",
    Slot: -106b, count: 3}]"""
    assert queries.stacks(reply) == [("bundle", 1, 0), ("egg", 3, -106)]


def test_a_player_who_is_online_is_not_taken_over():
    with pytest.raises(BadInput, match="online: ada"):
        warning(Platform(0, 0), ["Ada"], ["Kim", "ada"])


def test_the_pass_rate_blames_the_step_that_failed_or_else_all(stepped):
    _, first, _, dig = CLEAN.steps
    wrong_step = CLEAN.model_copy(update={"steps": [dig, first.model_copy(update={"expect": dig.expect})]})
    wrong_end = CLEAN.model_copy(update={"steps": [dig], "expect": MESS.expect})
    report = DrillReport(mc_version="1.21.4", audit="journal")
    for each in (wrong_step, wrong_end):
        report.add(stepped.run(play(stepped.layout, each)))
    rates = {tool: (rate.passed, rate.steps) for tool, rate in report.primitives.items()}
    assert rates == {"dig": (1, 2), "pick_up": (0, 1)}


@pytest.mark.slow
def test_a_server_is_changed_only_when_agreed_and_put_back_even_on_a_second_ctrl_c(colony, tmp_path):
    secret = {"COLONY_RCON_PASSWORD": "open sesame"}
    server = colony.start("server", "--port", 0, "--flat", **secret)
    game, remote = (server.stdout.readline().rpartition(" at ")[2].strip() for _ in range(2))
    steps = (
        'residents = [{ name = "Ada", at = [0, 64, 0] }]\nsteps = [{ who = "Ada", tool = "wait", args.seconds = 60 }]'
    )
    (tmp_path / "long.toml").write_text(f'name = "long"\ntime = 18000\n{steps}')
    (tmp_path / "slow.toml").write_text(f'name = "slow"\nswitches.latency = 300\n{steps}')
    drill = ("drill", "slow.toml", "first-plank", "long.toml", "--server", game, "--rcon", remote, "--json")

    async def ask(command):
        async with rcon.connect(parse_address(remote), "open sesame") as console:
            return await console.run(command)

    def hour():
        return int(asyncio.run(ask("time query daytime")).split()[-1])

    unasked = colony(*drill, **secret)
    assert (unasked.returncode, unasked.stdout) == (2, "")
    assert "9920,240,9920 to 10079,319,10079 is destroyed" in unasked.stderr and "--yes" in unasked.stderr

    process = colony.start(*drill, "--yes", **secret)
    colony.until(lambda: hour() >= 18000, 200)
    process.send_signal(signal.SIGINT)
    next(line for line in process.stderr if "Taking the stage down" in line)
    process.send_signal(signal.SIGINT)
    ended = colony.finish(process)
    assert "One more Ctrl-C" in ended.stderr
    report = json.loads(ended.stdout)
    assert (ended.returncode, report["interrupted"], report["audit"]) == (1, True, "rcon")
    assert (report["passed"], report["false_successes"], [each["name"] for each in report["skipped"]]) == (
        1,
        0,
        ["slow"],
    )
    assert report["primitives"]["craft"] == {"steps": 1, "passed": 1, "false_successes": 0, "audited": 0}
    assert hour() < 18000 and asyncio.run(ask("gamerule doMobSpawning")).endswith("true")
    assert "open sesame" not in ended.stdout + ended.stderr


def test_rules_are_put_back_after_a_bug_and_are_told_before_any_changes(stepped):
    told = []

    async def run():
        async with users_world(stepped.layout, "1.21.4") as (_, console):

            class Watched:
                async def run(self, command):
                    assert told or len(command.split()) < 3 or "query" in command
                    return await console.run(command)

            await console.run("gamerule keepInventory true")
            with pytest.raises(ZeroDivisionError):
                async with drill_gamerules(Watched(), lambda text: "killed" in text and told.append(text)):
                    assert (await console.run("gamerule keepInventory")).endswith("false")
                    raise ZeroDivisionError
            assert (await console.run("gamerule keepInventory")).endswith("true")

    stepped.run(run())
    assert "gamerule keepInventory true" in told[0]


@pytest.mark.slow
def test_mobs_spawn_again_after_a_hang_up_a_kill_or_a_barren_scenario(colony, tmp_path):
    secret = {"COLONY_RCON_PASSWORD": "open sesame", "COLONY_DATA_DIR": str(tmp_path)}
    server = colony.start("server", "--port", 0, "--flat", **secret)
    game, remote = (server.stdout.readline().rpartition(" at ")[2].strip() for _ in range(2))
    (tmp_path / "barren.toml").write_text(f'world.barren = true\nserver.address = "{game}"')

    async def ask(command):
        async with rcon.connect(parse_address(remote), "open sesame") as console:
            return await console.run(command)

    def spawning():
        return asyncio.run(ask("gamerule doMobSpawning")).endswith("true")

    def ended_by(number, *arguments):
        process = colony.start(*arguments, "--server", game, "--rcon", remote, **secret)
        colony.until(lambda: not spawning())
        process.send_signal(number)
        return colony.finish(process).stderr

    ended_by(signal.SIGHUP, "run", "barren.toml", "--bots", 1, "--no-dashboard")
    assert spawning()
    printed = ended_by(signal.SIGKILL, "drill", "first-plank", "--yes")
    assert not spawning()
    for line in printed.partition("put the server's settings back:\n")[2].splitlines():
        if line.startswith("  "):
            asyncio.run(ask(line.strip()))
    assert spawning()
