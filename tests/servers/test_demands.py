"""What plugins, proxies and Paper do that vanilla does not, each copied by a switch of the embedded world."""

import asyncio
import contextlib

import pytest

from colony.drills.stacks import StagedStack
from colony.servers import queries
from colony.servers.kicks import explain
from colony.servers.layout import Speed
from colony.servers.login import Login, Refused
from colony.servers.rcon import InStep
from colony.servers.target import Target
from colony.worlds.options import WorldOptions
from colony.worlds.world import opened
from node_bridge.server.switches import Switches
from node_bridge.server.world import World, WorldSettings
from recipes import tables_path

VERSION = "1.21.8"


@contextlib.asynccontextmanager
async def server(stepped, version=VERSION, **switches):
    settings = WorldSettings(version, tables_path(version), 3, "flat", view_distance=2)
    world, bodies = await World.start(await stepped.layout.for_world(), settings), []
    await world.flip(Switches(**switches))

    async def join():
        bodies.append(await Login(world.address, version).join(world.shard, "Ada"))
        return bodies[-1]

    try:
        yield world, join
    finally:
        for body in bodies:
            await body.leave()
        await world.stop()


def test_cookies_are_given_back_at_every_stage_and_a_dialog_in_play_stops_nothing(stepped):
    async def play():
        async with server(stepped, cookies=True, dialog="play", watched_keys=True) as (world, join):
            ada, reasons = await join(), []
            await ada.wait(45)
            with ada.listening(lambda event: event.kind == "disconnected" and reasons.append(event.reason)):
                await world.command("kick Ada Log in first")
                while not reasons:
                    await asyncio.sleep(0.01)
            return reasons

    assert stepped.run(play()) == ["kicked: Log in first (after a dialog that the bot did not answer)"]


def test_the_user_is_told_once_of_a_dialog_in_play(runtime):
    told, target = [], Target(seed=3, terrain="flat", version=VERSION, switches=Switches(dialog="play"))

    async def play():
        async with opened(WorldOptions(target, Speed()), told.append) as world:
            for name in ("Ada", "Bo"):
                await world.add(name).join()
            await world.bots["Ada"].act("wait", seconds=1)

    asyncio.run(play())
    assert [line.split(".")[0] for line in told if "dialog" in line] == [
        'The server showed Ada a dialog, "Accept the rules"'
    ]


@pytest.mark.parametrize(
    ("switch", "stage", "words"),
    [
        ("transfer", "configuration", r"name it with --server.*\[::ffff:127\.0\.0\.1\]:\d+"),
        ("transfer", "play", r"name it with --server.*\[::ffff:127\.0\.0\.1\]:\d+"),
        ("dialog", "configuration", r'agree to nothing.*"Accept the rules"'),
    ],
)
def test_a_bot_follows_no_transfer_and_answers_no_dialog_and_says_so(stepped, switch, stage, words):
    async def play():
        async with server(stepped, **{switch: stage}) as (_, join):
            with pytest.raises(Refused, match=words) as refused:
                await join()
            return refused.value.kick

    kick = stepped.run(play())
    assert (kick.kind, kick.lasting) == (switch, True)


def test_a_code_of_conduct_is_accepted_only_on_the_owners_word(stepped, monkeypatch):
    async def play():
        async with server(stepped, "1.21.11", code_of_conduct=True) as (world, join):
            monkeypatch.delenv("COLONY_ACCEPT_CODE_OF_CONDUCT", raising=False)
            with pytest.raises(Refused, match="COLONY_ACCEPT_CODE_OF_CONDUCT=1") as refused:
                await join()
            assert refused.value.kick.lasting
            monkeypatch.setenv("COLONY_ACCEPT_CODE_OF_CONDUCT", "1")
            await join()
            assert (await world.witness("Ada")).player

    stepped.run(play())


def test_a_servers_words_cannot_pass_a_transfer_off_as_something_else():
    assert explain('the server sent the bot to "connection throttled:1"').kind == "transfer"
    assert explain('kicked: the server sent the bot to "x:1"').kind == "other"
    assert not explain("the server told the bot to log in again").lasting


def test_an_inventory_sent_slot_by_slot_is_known_on_arrival(stepped):
    async def play():
        async with server(stepped, slot_by_slot=True) as (world, join):
            ada = await join()
            await world.command("give Ada bread 70")
            await ada.leave()
            return dict((await join()).senses.inventory)

    assert stepped.run(play()) == {"bread": 70}


def test_every_stack_is_read_though_the_replies_are_cut(stepped):
    pickaxe = StagedStack(item="iron_pickaxe", wear=7, name="Old...", enchantments={"efficiency": 2})

    async def play():
        async with server(stepped, cut_replies=True) as (world, join):
            await join()
            console = InStep(world)
            for item in ("bread 70", pickaxe.argument(VERSION), "stick 3"):
                await console.run(f"give Ada {item}")
            await console.run('setblock 3 64 0 chest{Items:[{Slot:2b,id:"egg",count:5},{Slot:26b,id:"egg",count:6}]}')
            assert (await console.run("data get entity Ada Inventory")).endswith("...")
            assert await queries.inventory(console, "Ada") == [
                ("bread", 64, 0),
                ("bread", 6, 1),
                ("iron_pickaxe", 1, 2),
                ("stick", 3, 3),
            ]
            assert await queries.contents(console, (3, 64, 0)) == {"egg": 11}
            assert await pickaxe.problem(console, "Ada", "entity Ada Inventory", VERSION) is None
            unworn = pickaxe.model_copy(update={"wear": 0})
            assert "has 0" in await unworn.problem(console, "Ada", "entity Ada Inventory", VERSION)

    stepped.run(play())


def test_equipment_is_read_piece_by_piece_when_its_reply_is_cut():
    replies = {
        "equipment": '{head: {count: 1, id: "minecraft:iron_helmet"}, offhand: {...',
        "equipment.head": '{count: 1, id: "minecraft:iron_helmet"}',
        "equipment.offhand": '{components: {"minecraft:damage": 3, ...',
        "equipment.offhand.id": '"minecraft:shield"',
        "equipment.offhand.count": "1",
    }

    class Paper:
        async def run(self, command):
            found = replies.get(path := command.split()[-1])
            return f"Ada has the following entity data: {found}" if found else f"Found no elements matching {path}"

    assert asyncio.run(queries.equipment(Paper(), "Ada")) == [("iron_helmet", 1, None), ("shield", 1, None)]
