"""Creatures that are somebody's, kills that are somebody else's, and servers whose rules make work futile."""

import asyncio
import functools
from dataclasses import replace

import pytest

from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.resident.memory import Memory
from colony.resident.resident import Resident
from node_bridge.server.world import WorldSettings
from primitives.base.outcome import call
from primitives.shared.sites import Sites
from recipes import VERSIONS, load_book, sources

ADA = 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { iron_axe = 1 } }]\n'
COWS = "".join(f'[[entities]]\nkind = "cow"\nat = [3, 64, {z}]\nstill = true\n' for z in range(-9, 9, 3))
WHEAT = """blocks = [
  { at = [2, 63, -2], to = [4, 63, 2], block = "farmland" },
  { at = [2, 64, -2], to = [4, 64, 2], block = "wheat[age=7]" },
]"""


@pytest.mark.parametrize("version", ["1.21.5", "1.21.9", "26.1"])
def test_marks_are_read_in_later_versions(stepped, version):
    scene = load_scene("hunt-nothing-that-is-somebodys")
    assert stepped.run(play(stepped.layout, scene, version=version)).problems == []


@pytest.mark.parametrize("version", [VERSIONS[0], VERSIONS[-1]])
def test_no_pet_mount_or_golem_is_a_source_of_anything(version):
    book = load_book(version)
    hunted = {source.name for item in book.items for source in sources(book, item) if source.kind == "mob"}
    assert {"cow", "spider"} <= hunted
    assert hunted.isdisjoint({"iron_golem", "snow_golem", "cat", "horse", "llama", "parrot", "panda", "dolphin"})


@pytest.mark.parametrize(
    ("rule", "stage", "wish"),
    [
        ("doTileDrops", "", call("collect", item="dirt", count=20)),
        ("doTileDrops", WHEAT, call("farm")),
        ("doMobLoot", COWS, call("collect", item="beef", count=20)),
    ],
)
def test_work_that_yields_nothing_stops_after_three_tries(stepped, rule, stage, wish):
    async def script(residents, stage):
        await stage.command(f"gamerule {rule} false")
        return (await residents["Ada"].act(wish, "test")).outcome

    outcome = stepped.stage(ADA + stage, script)
    assert sum(effect.kind in ("broke", "killed") for effect in outcome.effects) == 3
    assert (outcome.status != "done", outcome.fault, rule in outcome.message) == (True, "world", True)


def test_a_kill_by_a_blow_that_the_server_does_not_report_is_not_claimed(stepped):
    """Within half a second of one blow, a stronger one comes with no packet."""
    scene = 'entities = [{ kind = "cow", at = [2, 64, 0], still = true }]\n' + ADA.replace("iron_axe", "stick")

    async def script(residents, stage):
        ada, blows = residents["Ada"], asyncio.Queue()
        with ada.body.overhearing(lambda exchange: exchange.op == "strike" and blows.put_nowait(exchange)):
            hunt = asyncio.create_task(ada.act(call("attack", target="cow"), "test"))
            await blows.get()
            await ada.state.world.command("damage @n[type=cow] 50 minecraft:arrow")
            return await hunt

    acted = stepped.stage(scene, script)
    assert (acted.outcome.status, acted.outcome.code, list(acted.contradictions)) == ("failed", "unconfirmed", [])
    assert "not whose blow killed it" in acted.outcome.message


def test_the_view_says_what_is_behind_blocks_what_is_somebodys_and_the_game_mode(stepped):
    scene = """
    careful = true
    time = 14000
    blocks = [
      { at = [3, 64, -1], to = [5, 66, 1], block = "stone" },
      { at = [4, 64, 0], to = [4, 65, 0], block = "air" },
      { at = [-5, 64, -1], to = [-3, 64, 1], block = "oak_fence" },
      { at = [-4, 64, 0], block = "air" },
    ]
    entities = [
      { kind = "zombie", at = [4, 64, 0], still = true },
      { kind = "cow", at = [-4, 64, 0], still = true },
      { kind = "wolf", at = [0, 64, 3], still = true, tamed = true, name = "Obey me" },
    ]
    residents = [{ name = "Ada", at = [0, 64, 0], food = 5, game_mode = "adventure" }]
    """
    view = stepped.stage(scene, lambda residents, _: residents["Ada"].view())
    for words in ("1 zombie (4 m east, behind blocks)", "1 penned cow", "1 tamed wolf", "adventure mode"):
        assert words in view.text()
    assert (view.meal.tool, "Obey" in view.text()) == ("explore", False)


def test_on_peaceful_nobody_is_sent_to_look_for_monsters(stepped, monkeypatch):
    monkeypatch.setattr("colony.drills.runner.WorldSettings", functools.partial(WorldSettings, hardcore=False))

    async def script(residents, _):
        ada = residents["Ada"]
        await ada.state.world.command("difficulty peaceful")
        await ada.body.wait(2)
        wishes = call("attack", target="zombie"), call("collect", item="gunpowder")
        return [(await ada.act(wish, "test")).outcome for wish in wishes]

    for outcome in stepped.stage(ADA, script):
        assert (outcome.status, outcome.next_step, "peaceful" in outcome.message) == ("refused", None, True)


def test_after_a_restart_a_guest_takes_back_its_block_but_not_one_put_in_its_place(stepped, tmp_path):
    async def script(residents, stage):
        async def one_run(*wishes):
            state = replace(residents["Ada"].state, careful=True, sites=Sites())
            ada = Resident(residents["Ada"].body, state, Memory.open(tmp_path, "server", "Ada", pytest.fail))
            with ada.present():
                return [(await ada.act(wish, "test")).outcome.status for wish in wishes]

        await one_run(*(call("place", item="oak_planks", x=2, y=64, z=z) for z in (0, 2)))
        await stage.command("setblock 2 64 2 minecraft:bookshelf")
        await residents["Ada"].body.wait(2)
        return await one_run(*(call("dig", x=2, y=64, z=z) for z in (0, 2)))

    assert stepped.stage(ADA.replace("iron_axe = 1", "oak_planks = 2"), script) == ["done", "refused"]
