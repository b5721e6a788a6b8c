import asyncio

import pytest

from primitives.base.outcome import call
from primitives.steps.scaffolding import set_scaffold
from primitives.verbs.place import Place


@pytest.mark.parametrize("delay", range(1, 4))
def test_a_block_is_placed_though_another_like_it_is_picked_up_meanwhile(stepped, delay):
    async def script(residents, stage):
        item = f'{{Item:{{id:"minecraft:dirt",count:1}},PickupDelay:{delay}s}}'
        await stage.command(f"summon minecraft:item 0.5 64 0.5 {item}")
        return await residents["Ada"].act(call("place", item="dirt", x=2, y=64, z=0), "test")

    acted = stepped.stage('residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }]', script)
    assert (acted.outcome.status, acted.contradictions) == ("done", [])


def test_a_placer_leaves_a_cell_that_was_claimed_while_it_walked_there(stepped):
    async def script(residents, _):
        async def place(name, x, after):
            await residents[name].body.wait(after)
            return (await residents[name].act(call("place", item="bed", x=x, y=64, z=0), "test")).outcome.message

        return await asyncio.gather(place("Ada", 0, 1), place("Bo", 1, 3))

    row = """
    blocks = [
      { at = [-1, 64, -2], to = [-1, 65, 1], block = "stone" },
      { at = [0, 64, 1], to = [0, 65, 1], block = "stone" },
    ]
    residents = [
      { name = "Ada", at = [0, 64, 0], inventory = { white_bed = 1 } },
      { name = "Bo", at = [1, 64, 0], inventory = { white_bed = 1 } },
    ]"""
    assert [message.split()[0] for message in stepped.stage(row, script)] == ["Placed", "Placed"]


def test_dirt_is_placed_though_grass_grows_over_it_at_once(stepped):
    async def script(residents, stage):
        await stage.command("gamerule randomTickSpeed 4096")
        acted = await residents["Ada"].act(call("place", item="dirt", x=2, y=64, z=0), "test")
        return acted, (await residents["Ada"].body.block((2, 64, 0))).name

    acted, block = stepped.stage(
        """switches = { latency = 300 }
        residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }]""",
        script,
    )
    assert (acted.outcome.status, acted.contradictions, block) == ("done", [], "grass_block")


def test_a_block_that_is_refused_beside_a_passer_by_is_tried_again(stepped, monkeypatch):
    """The first click is lost, as it is when Bo has brushed the cell unseen."""

    async def script(residents, _):
        body = residents["Ada"].body

        async def lost(*_, **__):
            monkeypatch.undo()

        monkeypatch.setattr(body, "use_block", lost)
        return await residents["Ada"].act(call("place", item="dirt", x=2, y=64, z=0), "test")

    ada = '{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }'
    acted = stepped.stage(f'residents = [{ada}, {{ name = "Bo", at = [3, 64, 0] }}]', script)
    assert (acted.outcome.status, acted.untruths) == ("done", {})
    assert any("refused" in line.text for line in acted.outcome.log)


def test_a_placer_who_slides_into_the_cell_steps_back_and_tries_again(stepped, monkeypatch):
    async def script(residents, stage):
        body = residents["Ada"].body

        async def slide_first(*args, **options):
            monkeypatch.undo()
            await stage.command("tp Ada 1.8 64 0.5")
            await body.wait(2)
            return await body.use_block(*args, **options)

        monkeypatch.setattr(body, "use_block", slide_first)
        return await residents["Ada"].act(call("place", item="furnace", x=2, y=64, z=0), "test")

    acted = stepped.stage('residents = [{ name = "Ada", at = [1, 64, 0], inventory = { furnace = 1 } }]', script)
    assert (acted.outcome.status, acted.untruths) == ("done", {})
    assert any("slid" in line.text for line in acted.outcome.log)


def test_scaffold_that_a_passer_by_was_in_the_way_of_is_not_the_engines_fault(stepped, monkeypatch):
    """Bo has walked on by the time that the last try is over."""

    async def script(residents, stage):
        body = residents["Ada"].body

        async def refused(*_):
            await stage.command("tp Bo 9 64 9")
            await body.wait(4)

        async def perform(_, ctx):
            await set_scaffold(ctx, (1, 64, 0), (1, 63, 0), "dirt")

        monkeypatch.setattr(body, "scaffold", refused)
        monkeypatch.setattr(Place, "perform", perform)
        return (await residents["Ada"].act(call("place", item="dirt"), "test")).outcome

    ada = '{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }'
    outcome = stepped.stage(f'residents = [{ada}, {{ name = "Bo", at = [1, 64, 0] }}]', script)
    assert (outcome.code, outcome.message) == ("occupied", "Bo is where you need to set a block, at 1,64,0.")
