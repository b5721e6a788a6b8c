"""What provokes a creature, and what a resident does about one that is provoked."""

import json
import math

import pytest

from node_bridge.bot.senses import OFF_HAND
from node_bridge.bot.species import SPECIES, species_of
from primitives.base.outcome import call
from primitives.knowledge.danger import answer_to, menaces
from recipes import VERSIONS, load_book

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
ARMED = ADA + "inventory = { stone_sword = 1 }\n"


def mob(kind, x, z=0, more=""):
    return f'[[entities]]\nkind = "{kind}"\nat = [{x}, 64, {z}]\n{more}\n'


async def reflexes_of(resident):
    """The tools that its reflexes call until none is due."""
    tools, act = [], resident.act

    async def noted(wish, *why):
        tools.append(wish.tool)
        return await act(wish, *why)

    resident.act = noted
    while len(tools) < 12 and await resident.react():
        pass
    return tools


@pytest.mark.parametrize("version", VERSIONS)
def test_the_table_has_every_creature_of_the_game(runtime, version):
    data = runtime.modules / "minecraft-data/minecraft-data/data"
    paths = json.loads((data / "dataPaths.json").read_bytes())["pc"]
    filed = {"1.21.7": "1.21.8", "1.21.10": "1.21.9"}.get(version, version)
    entities = json.loads((data / paths[filed]["entities"] / "entities.json").read_bytes())
    living = {entity["name"] for entity in entities if "health" in entity["metadataKeys"]}
    assert living - set(SPECIES) - {"player", "armor_stand", "mannequin"} == set()
    for kind, mob in load_book(version).mobs.items():
        # The book has the smallest slime.
        health = mob.health if kind not in ("slime", "magma_cube") else 16
        assert (kind, SPECIES[kind].monster, SPECIES[kind].health) == (kind, mob.hostile, health)


def test_the_warning_of_an_archer_comes_before_its_arrow_and_a_stranger_is_not_fought():
    assert all(
        SPECIES[kind].alarm > 16
        for kind in SPECIES
        if SPECIES[kind].monster and SPECIES[kind].range == 15 and kind != "warden"
    )
    assert (species_of("modded_bear").neutral, species_of("modded_bear").response) == (True, "flee")


@pytest.mark.parametrize(
    ("kind", "more", "angry"),
    [("wolf", "", 2), ("bee", "", 2), ("wolf", "tamed = true", 1), ("iron_golem", "", 1), ("llama", "", 1)],
)
def test_what_strikes_is_a_menace_with_its_pack_but_not_with_its_kind(stepped, kind, more, angry):
    async def script(residents, stage):
        body = residents["Ada"].body
        before = menaces(await body.look())
        await stage.command(f"damage Ada 1 minecraft:mob_attack by @n[type={kind},x=0,y=64,z=0]")
        await body.wait(2)
        return before, [round(foe.position[0] - 0.5) for foe in menaces(body.senses)]

    still = "still = true\n"
    assert stepped.stage(ADA + mob(kind, 3, 0, still + more) + mob(kind, 6, 0, still), script) == ([], [3, 6][:angry])


@pytest.mark.parametrize(
    ("kind", "more", "first", "left"),
    [("wolf", "", "attack", 0), ("wolf", "tamed = true", "flee", 1), ("iron_golem", "", "flee", 1)],
)
def test_a_wolf_that_attacks_is_fought_but_a_dog_or_a_golem_is_fled_from(stepped, kind, more, first, left):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"damage @n[type={kind}] 1 minecraft:player_attack by Ada")
        await ada.body.wait(2)
        return await reflexes_of(ada), ada.body.senses

    tools, senses = stepped.stage(ARMED + mob(kind, 6, 0, more), script)
    assert (set(tools), sum(c.kind == kind for c in senses.creatures), senses.health > 0) == ({first}, left, True)


def test_a_flight_ends_out_of_bowshot_and_the_way_back_is_warned_of_again(stepped):
    async def script(residents, _):
        ada = residents["Ada"]
        await ada.body.wait(2)
        fled = (await ada.act(call("flee"), "test")).outcome.status, ada.body.senses.distance((8.5, 64, 0.5))
        back = (await ada.act(call("go_to", x=6, z=0), "test")).outcome.code
        return *fled, back, ada.body.senses.distance((8.5, 64, 0.5))

    status, fled_to, code, warned_at = stepped.stage(
        f"time = 18000\n{ADA}{mob('skeleton', 8, 0, 'still = true')}", script
    )
    assert (status, fled_to > 21, code, warned_at > 15) == ("done", True, "threatened", True)


def test_a_post_is_no_cover_from_an_archer(stepped):
    async def script(residents, _):
        await residents["Ada"].act(call("flee"), "test")
        return residents["Ada"].body.senses.distance((12.5, 64, 0.5))

    posts = ", ".join(
        f'{{ at = [{x}, 64, {z}], to = [{x}, 67, {z}], block = "oak_log" }}' for x, z in [(8, 1), (8, -1)]
    )
    assert (
        stepped.stage(f"time = 18000\nblocks = [{posts}]\n{ADA}{mob('skeleton', 12, 0, 'still = true')}", script) > 21
    )


def test_a_sword_is_not_swung_beside_a_monster_that_is_at_peace(stepped):
    async def script(residents, _):
        outcome = (await residents["Ada"].act(call("attack", target="pig"), "test")).outcome
        return outcome.status, [line.text for line in outcome.log if "killed" in line.text]

    scene = ARMED + mob("pig", 3, 0, "still = true") + mob("zombified_piglin", 3, 1, "still = true")
    assert stepped.stage(scene, script) == ("done", ["killed the pig with bare hands"])


def test_a_walk_towards_an_enderman_never_meets_its_eyes(stepped):
    async def script(residents, _):
        ada, news = residents["Ada"], []
        await ada.body.trace(["position_look"])
        with ada.body.listening(news.append):
            assert (await ada.act(call("go_to", x=12, z=0), "test")).outcome.status == "done"
        await ada.body.wait(10)
        return [json.loads(event.gist) for event in news if event.kind == "packet"]

    looks = stepped.stage(ADA + mob("enderman", 40, 0, "still = true"), script)
    assert looks
    for look in looks:
        to_eyes = (40.5 - look["x"], 64 + 2.55 - look["y"] - 1.62, 0.5 - look["z"])
        yaw, pitch, distance = math.radians(look["yaw"]), math.radians(look["pitch"]), math.hypot(*to_eyes)
        sight = (-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch))
        assert sum(a * b for a, b in zip(sight, to_eyes, strict=True)) / distance < 1 - 0.025 / distance


@pytest.mark.parametrize(("kind", "more"), [("wolf", ""), ("zombie", "baby = true"), ("spider", "")])
def test_a_pack_that_is_too_fast_and_too_strong_is_walled_out(stepped, kind, more):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"damage @n[type={kind}] 1 minecraft:player_attack by Ada")
        await ada.body.wait(2)
        fled = await ada.act(call("flee"), "test")
        waited = await ada.act(call("wait", seconds=8), "test")
        health = ada.body.senses.health
        for _ in range(3):
            await stage.command(f"tp @n[type={kind},x=0,y=64,z=0] 400 64 400")
        left = await ada.act(call("go_to", x=-6, z=0), "test")
        return fled.outcome.message[:22], tuple(fled.contradictions), waited.outcome.status, health, left.outcome.status

    pack = "".join(mob(kind, 14, z, more) for z in (-2, 0, 2))
    result = stepped.stage(f"time = 18000\n{ADA}inventory = {{ cobblestone = 18 }}\n{pack}", script)
    assert result == ("You walled yourself in", (), "done", 20, "done")


def test_a_creature_that_dies_unexplained_before_the_first_blow_was_not_this_residents_kill(stepped, monkeypatch):
    async def script(residents, stage):
        body = residents["Ada"].body

        async def too_late(*_, **__):
            await stage._rcon.run("kill @e[type=cow]")
            await body.wait(2)
            return False

        monkeypatch.setattr(body, "strike", too_late)
        return await residents["Ada"].act(call("attack", target="cow"), "test")

    row = """switches = { unexplained_harm = true }
    entities = [{ kind = "cow", at = [2, 64, 0], still = true }]
    residents = [{ name = "Ada", at = [0, 64, 0] }]"""
    acted = stepped.stage(row, script)
    assert (acted.outcome.code, acted.outcome.fault, acted.untruths) == ("taken", "world", {})


def test_a_flight_names_what_still_strikes_through_the_walls(stepped):
    async def script(residents, stage):
        await stage.command("damage Ada 1 minecraft:mob_attack by @n[type=zombie]")
        await residents["Ada"].body.wait(2)
        return (await residents["Ada"].act(call("flee"), "test")).outcome

    cell = """time = 15000
    blocks = [{ at = [-1, 63, -1], to = [1, 66, 1], block = "bedrock" },
              { at = [0, 64, 0], to = [0, 65, 0], block = "air" }]
    """
    outcome = stepped.stage(cell + ADA + mob("zombie", 2, 0, "still = true\n"), script)
    assert (outcome.code, outcome.next_step) == ("unreachable", call("attack", target="zombie"))
    assert "walled in at 0,64,0, but the zombie has struck you" in outcome.message


@pytest.mark.parametrize(("shield", "answer"), [("", "flee"), (", shield = 1", "attack")])
def test_an_archer_is_run_at_only_with_a_shield(stepped, shield, answer):
    async def script(residents, stage):
        senses = await residents["Ada"].body.look()
        return answer_to(load_book(), senses, menaces(senses)[0]).tool

    scene = "time = 18000\n" + ARMED.replace(" }", f"{shield} }}") + mob("skeleton", 8, more="still = true")
    assert stepped.stage(scene, script) == answer


def test_a_shield_is_not_counted_on_while_the_off_hand_is_full(stepped):
    async def script(residents, stage):
        await stage.command("item replace entity Ada weapon.offhand with minecraft:torch")
        await residents["Ada"].body.wait(2)
        senses = await residents["Ada"].body.look()
        return senses.slots[OFF_HAND].item, answer_to(load_book(), senses, menaces(senses)[0]).tool

    ada = ARMED.replace(" }", ", shield = 1 }")
    assert stepped.stage("time = 18000\n" + ada + mob("skeleton", 8, more="still = true"), script) == ("torch", "flee")
