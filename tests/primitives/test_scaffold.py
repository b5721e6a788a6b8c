"""What scenes cannot show of pillars and bridges: the books, a flight, a restart, and what is held back."""

import asyncio

import pytest

import colony
from colony.resident.memory import Memory
from colony.resident.own_blocks import OwnBlocks
from primitives.base.outcome import call
from primitives.knowledge.blueprints.materials import BLOCKS
from primitives.shared.sites import Site, Sites

TOWER = """
name = "tower"
careful = true
reflexes = false
blocks = [{ at = [4, 64, -1], to = [6, 71, 1], block = "bedrock" }]
entities = [{ kind = "item", item = "white_wool", at = [4, 72, 0] }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 9 } }]
steps = [{ who = "Ada", tool = "wait" }]
"""


def test_a_scaffold_is_booked_as_no_building_no_loss_and_no_gain(tmp_path):
    (scene := tmp_path / "tower.toml").write_text(TOWER)

    async def program():
        async with colony.connect(scene=scene, out=tmp_path / "out") as bot:
            assert (await bot.act("pick_up", item="wool")).status == "done"
            assert not bot.resident.state.provenance.standing["overworld"]
            assert not bot.resident.state.sites.placed

    asyncio.run(program())
    events = list(colony.read_ledger(tmp_path / "out"))
    changes = [(event.change, event.at) for event in events if event.kind == "block"]
    pillar = [at for change, at in changes if change == "scaffolded"]
    assert len(pillar) >= 5
    assert changes[len(pillar) :] == [("broke", at) for at in reversed(pillar)]
    assert {e.reason for e in events if e.kind == "items" and "dirt" in e.changes} == {"kit", "placed", "reclaimed"}
    assert [(e.contradictions, e.unaudited) for e in events if e.kind == "action"] == [([], ())]


def test_a_guest_goes_back_for_the_pillar_that_it_fled_from(stepped):
    stage = """
careful = true
reflexes = false
blocks = [{ at = [0, 70, 0], block = "glowstone" }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 9 } }]
"""

    async def script(residents, stage):
        ada = residents["Ada"]
        await ada.act(call("go_to", target="glowstone"), "test")
        await stage.command("summon zombie 5 64 0 {NoAI:1b}")
        await ada.act(call("wait", seconds=0.2), "test")
        assert (await ada.act(call("flee"), "test")).outcome.status == "done"
        await stage.command("tp @e[type=zombie] 200 64 0")
        await ada.act(call("wait", seconds=2), "test")
        left = [block.cell for block in ada.state.sites.scaffold.blocks]
        x, _, z = ada.body.senses.cell
        assert (await ada.act(call("go_to", x=x, z=z + 2), "test")).outcome.status == "done"
        return [(await ada.body.block(cell)).name for cell in left]

    assert stepped.stage(stage, script) == ["air"] * 3


def test_a_guest_knows_its_scaffold_again_after_a_restart(stepped):
    stage = """
careful = true
blocks = [{ at = [2, 64, 0], to = [2, 73, 0], block = "bedrock" }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 9 } }]
"""

    async def script(residents, _):
        ada = residents["Ada"]
        await ada.act(call("go_to", x=2, y=74, z=0), "test")
        memory, sites = Memory.model_validate_json(ada.memory.model_dump_json()), Sites()
        await OwnBlocks(memory, sites, "overworld").recognise(ada.body)
        return [block.cell[1] for block in sites.scaffold.blocks]

    assert stepped.stage(stage, script) == list(range(64, 73))


CELL = """
reflexes = false
blocks = [
  { at = [-2, 63, -2], to = [2, 70, 2], block = "bedrock" },
  { at = [0, 64, 0], to = [0, 70, 0], block = "air" },
]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 7 } }, { name = "Bo", at = [5, 64, 0] }]
"""


@pytest.mark.parametrize("held_for", [None, "job", "begun site", "planned site"])
def test_blocks_for_a_job_or_a_begun_site_are_not_stood_on(stepped, held_for):
    async def script(residents, _):
        ada = residents["Ada"]
        if held_for == "job":
            await residents["Bo"].act(call("request", item="dirt", count=7), "test")
            assert (await ada.act(call("accept", job=1), "test")).outcome.status == "done"
        elif held_for:
            plan = {"blueprint": "hut", "low": (9, 64, 9), "high": (13, 67, 13), "lacking": {BLOCKS: 5}}
            ada.state.sites.sites.append(Site(**plan, begun=held_for == "begun site"))
        return (await ada.act(call("go_to", x=2, y=71, z=0), "test")).outcome

    outcome = stepped.stage(CELL, script)
    spare = {"job": "spare none of your 7", "begun site": "spare 2 of your 7"}.get(held_for, "It took 6 dirt")
    assert spare in outcome.message
    assert (outcome.status == "done") == (held_for in (None, "planned site"))


@pytest.mark.parametrize("effect", ["poison", "wither"])
def test_a_drop_that_hurts_waits_until_a_sickness_is_over(stepped, effect):
    stage = """
blocks = [{ at = [-1, 64, -1], to = [1, 71, 1], block = "bedrock" }]
residents = [{ name = "Ada", at = [0, 72, 0] }]
"""

    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command(f"effect give Ada minecraft:{effect} 4")
        await ada.body.wait(2)
        sick = (await ada.act(call("go_to", x=5, y=64, z=0), "test")).outcome
        await ada.act(sick.next_step, "test")
        return sick, (await ada.act(call("go_to", x=5, y=64, z=0), "test")).outcome

    sick, well = stepped.stage(stage, script)
    assert (sick.code, f"while the {effect} lasts" in sick.message, well.status) == ("unreachable", True, "done")
