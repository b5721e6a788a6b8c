"""What scenes cannot show of pillars and bridges: the books, a flight, and a restart."""

import asyncio

import colony
from colony.resident.memory import Memory
from colony.resident.own_blocks import OwnBlocks
from primitives.base.outcome import call
from primitives.shared.sites import Sites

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
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 9 } }]
"""

    async def script(residents, stage):
        ada = residents["Ada"]
        await ada.act(call("go_to", x=0, y=67, z=0), "test")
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
