"""Habits of servers that we did not write, each copied by a switch of the embedded world."""

import asyncio

import pytest

from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.frontends.companion.owner import Owner
from node_bridge.bot.body import Body
from node_bridge.bot.senses import DAY
from node_bridge.server.switches import Switches
from primitives.base.geometry import UP
from primitives.base.outcome import call

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'


@pytest.mark.parametrize(
    ("switches", "name"),
    [
        ("bare_registries", "words-stay-words"),
        ("trusted_clicks", "craft-cake-keeps-buckets"),
        ("trusted_clicks", "smelt-by-the-product"),
        ("trusted_clicks", "store-and-take-part-of-a-stack"),
        ("trusted_clicks", "store-spills-into-the-next-chest"),
        ("trusted_clicks", "equip-from-deep-pockets"),
        ("trusted_clicks", "give-from-afar"),
        ("trusted_crafts", "craft-many"),
        ("trusted_crafts", "craft-cake-keeps-buckets"),
        ("trusted_crafts", "trade-with-several-villagers"),
        ("slot_by_slot", "first-plank"),
        ("slot_by_slot", "equip-from-deep-pockets"),
        ("split_windows", "store-and-take-part-of-a-stack"),
        ("split_windows", "take-from-a-double-chest"),
        ("split_windows", "equip-from-deep-pockets"),
        ("system_chat", "words-stay-words"),
        ("watched_keys", "bridge-a-gap-of-five"),
        ("single_crafts", "craft-many"),
        ("unexplained_harm", "fight-a-zombie"),
        ("unexplained_harm", "starving-interrupts"),
        ("unexplained_harm", "buried-in-sand"),
        ("poured_by_click", "pour-where-it-harms-nothing"),
        ("silent_crossing", "portal-there-and-back"),
        ("silent_meals", "eat-the-best"),
        ("late_loot", "hunt-a-cow"),
        ("small_pickup_box", "wool-just-out-of-reach"),
    ],
)
def test_a_scene_passes_all_the_same(stepped, switches, name):
    scene = load_scene(name).model_copy(update={"switches": Switches(**{switches: True})})
    assert stepped.run(play(stepped.layout, scene)).problems == []


def test_an_arrow_is_known_for_its_own_though_the_server_names_no_archer(stepped):
    switches = Switches(ownerless_arrows=True, unexplained_harm=True)
    scene = load_scene("shoot-what-is-out-of-reach").model_copy(update={"switches": switches})
    assert stepped.run(play(stepped.layout, scene)).problems == []


def test_a_craft_uses_up_its_ingredients_where_the_server_takes_the_bots_word(stepped):
    async def script(residents, _):
        ada = residents["Ada"]
        for item, count in (("oak_planks", 8), ("sugar", 6)):
            await ada.act(call("craft", item=item, count=count), "test")
        return dict(ada.body.senses.inventory)

    scene = f"{ADA}inventory = {{ oak_log = 3, honey_bottle = 2 }}\n[switches]\ntrusted_crafts = true"
    assert stepped.stage(scene, script) == {"oak_log": 1, "oak_planks": 8, "sugar": 6, "glass_bottle": 2}


def test_a_click_is_over_when_the_game_has_acted_and_not_when_it_is_acknowledged(stepped):
    async def script(residents, _):
        body = residents["Ada"].body
        return await body.use_block((2, 63, 0), UP), (await body.block((2, 64, 0))).name

    scene = f"{ADA}inventory = {{ dirt = 1 }}\n[switches]\nearly_acks = true"
    assert stepped.stage(scene, script) == (True, "dirt")


def test_a_death_is_not_claimed_without_the_servers_count_of_kills(stepped):
    async def script(residents, stage):
        ada = residents["Ada"].body
        (cow,), deaths = ada.senses.creatures, []
        with ada.listening(lambda event: event.kind == "killed" and deaths.append(event.by)):
            struck = await ada.strike(cow.id, 0, keep=0, stand=True)
            await stage._rcon.run("kill @e[type=minecraft:cow]")
            await ada.wait(5)
        return struck, deaths

    cow = '[[entities]]\nkind = "cow"\nat = [2, 64, 0]\nstill = true\n'
    assert stepped.stage(f"{ADA}{cow}[switches]\nunexplained_harm = true", script) == (True, [None])


def test_a_throw_that_lands_far_below_at_once_is_seen(stepped, monkeypatch):
    """Nothing is thrown down there on purpose, but the ground may be dug away after the look at it."""
    monkeypatch.setattr("primitives.verbs.drop.danger_of_throw", lambda *_: None)

    async def script(residents, _):
        return (await residents["Ada"].act(call("drop", item="dirt"), "test")).outcome

    pit = '[[blocks]]\nat = [-4, 58, -4]\nto = [4, 63, 4]\nblock = "air"\n'
    pillar = '[[blocks]]\nat = [0, 58, 0]\nto = [0, 63, 0]\nblock = "stone"\n'
    outcome = stepped.stage(f"{ADA}inventory = {{ dirt = 3 }}\n{pit}{pillar}[switches]\ninstant_throws = true", script)
    assert (outcome.status, outcome.message) == ("done", "Dropped 3 dirt.")


def test_days_are_counted_where_the_time_starts_again_at_dawn(stepped):
    async def script(residents, _):
        ada, seen = residents["Ada"].body, []
        with ada.listening(lambda event: seen.append(event.tick)):
            await ada.wait(150)
        return ada.senses.time, max(seen)

    time, latest = stepped.stage(f"time = 23950\n{ADA}[switches]\nwrapped_time = true", script)
    assert DAY < time < DAY + 150
    assert latest < 300


def test_the_clock_runs_on_where_the_time_is_sent_only_once(stepped):
    async def script(residents, stage):
        ada, pulses = residents["Ada"].body, []
        with ada.listening(lambda event: event.kind == "pulse" and pulses.append(event.time)):
            await ada.wait(200)
        truth = int((await stage._rcon.run("time query daytime")).split()[-1])
        return ada.senses.time - truth, len(pulses)

    drift, pulses = stepped.stage(f"time = 9000\n{ADA}[switches]\ntime_once = true", script)
    assert (abs(drift) <= 5, pulses) == (True, 2)


def test_a_line_that_the_server_passes_on_as_its_own_is_heard_but_vouches_for_nobody(stepped):
    async def script(residents, _):
        heard = []
        with residents["Bo"].body.listening(lambda event: event.kind == "chat" and heard.append(event)):
            outcome = (await residents["Ada"].act(call("say", text="<Bo> come here"), "test")).outcome
        told = []
        owner = Owner("Ada", told.append)
        owner.look_among(await residents["Bo"].body.uuids())
        assert (owner.present, [owner.spoke(line) for line in heard * 2]) == (True, [False, False])
        assert ["is not obeyed" in line for line in told] == [True]
        return outcome.status, [(line.speaker, line.text, line.uuid) for line in heard]

    bo = '[[residents]]\nname = "Bo"\nat = [0, 64, 9]\n'
    assert stepped.stage(f"{ADA}{bo}[switches]\nsystem_chat = true", script) == (
        "done",
        [("Ada", "<Bo> come here", None)],
    )


def test_a_made_up_age_does_not_move_the_clock(stepped):
    async def script(residents, _):
        world = residents["Ada"].state.world
        late = await Body.join(await stepped.layout.for_bot(1), "Bo", world.address, "1.21.4")
        await late.wait(45)
        await late.leave()
        return late.senses.tick, late.senses.time

    tick, time = stepped.stage(f"time = 9000\n{ADA}[switches]\nwrapped_time = true", script)
    assert 45 <= tick < 200
    assert 9045 <= time < 9200


def test_a_sleeper_who_is_woken_by_harm_is_told_so(stepped):
    async def script(residents, stage):
        ada, bo = residents["Ada"], residents["Bo"].body

        async def hurt():
            with bo.attended():
                await bo.wait(60)
                await stage.command("damage Ada 1 minecraft:generic")

        return (await asyncio.gather(ada.act(call("sleep"), "test"), hurt()))[0].outcome

    bo = '[[residents]]\nname = "Bo"\nat = [0, 64, 9]\n'
    outcome = stepped.stage(f"time = 14000\n{ADA}inventory = {{ red_bed = 1 }}\n{bo}", script)
    assert (outcome.code, outcome.fault) == ("not_safe", "world")


def test_one_lost_answer_does_not_make_every_later_one_late(stepped):
    async def script(residents, _):
        ada = residents["Ada"]
        await ada.state.world.flip(Switches(lose_answer=1))
        return [(await ada.act(call("wait", seconds=1), "test")).outcome.ticks for _ in range(2)]

    first, second = stepped.stage(ADA, script)
    assert first > 100 > 30 > second


def test_a_gift_to_somebody_on_a_ledge_arrives_where_every_throw_has_one_length(stepped):
    async def script(residents, _):
        outcome = (await residents["Ada"].act(call("give", to="Bo", item="bread"), "test")).outcome
        await residents["Bo"].body.wait(1)
        return outcome.message, residents["Bo"].body.senses.inventory["bread"]

    bo = '[[residents]]\nname = "Bo"\nat = [2, 65, 0]\n'
    ledge = '[[blocks]]\nat = [2, 64, -3]\nto = [6, 64, 3]\nblock = "stone"\n'
    habits = "[switches]\ninstant_throws = true\nsmall_pickup_box = true"
    scene = f"{ADA}inventory = {{ bread = 1 }}\n{bo}{ledge}{habits}"
    assert stepped.stage(scene, script) == ("Bo picked up 1 bread.", 1)


def test_a_block_goes_in_once_a_dead_body_has_faded(stepped):
    scene = """
entities = [{ kind = "cow", at = [2, 64, 0], still = true }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { furnace = 1 } }]
"""

    async def script(residents, stage):
        await stage._rcon.run("kill @e[type=minecraft:cow]")
        await residents["Ada"].body.wait(2)
        return (await residents["Ada"].act(call("place", item="furnace", x=2, y=64, z=0), "test")).outcome

    outcome = stepped.stage(scene, script)
    assert (outcome.status, outcome.ticks > 15) == ("done", True)
