import itertools

import pytest

from primitives.base.outcome import call


@pytest.mark.parametrize(("step", "nth"), [("use_block", 0), ("click", 0), ("click", 2), ("click", 3)])
def test_a_craft_goes_on_at_another_table_when_one_is_taken_away(stepped, monkeypatch, step, nth):
    async def script(residents, stage):
        body, calls = residents["Ada"].body, itertools.count()
        original = getattr(body, step)

        async def without_the_table(*args, **options):
            if next(calls) == nth:
                await stage.command("setblock 2 64 0 air")
            return await original(*args, **options)

        monkeypatch.setattr(body, step, without_the_table)
        return await residents["Ada"].act(call("craft", item="stone_pickaxe"), "test"), body.senses.inventory

    row = """blocks = [{ at = [2, 64, 0], block = "crafting_table" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { bone = 1, oak_log = 2, cobblestone = 6 } }]"""
    acted, inventory = stepped.stage(row, script)
    assert (acted.outcome.status, acted.untruths) == ("done", {})
    assert (inventory["stone_pickaxe"], inventory["cobblestone"]) == (1, 3)
    assert any("placed crafting_table" in line.text for line in acted.outcome.log)
