import itertools
from collections import Counter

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


CAMP = """blocks = [{ at = [3, 64, 0], block = "campfire" }]
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { beef = 2 } }]"""


def test_what_a_campfire_cooks_is_booked_as_smelted_and_not_as_found(stepped):
    async def script(residents, stage):
        events = []
        residents["Ada"].state.ledger.readers.append(events.append)
        await residents["Ada"].act(call("cook", item="beef"), "test")
        return events, residents["Ada"].body.senses.health

    events, health = stepped.stage(CAMP, script)
    booked = Counter()
    for event in (event for event in events if event.kind in ("items", "contents")):
        booked.update({(event.kind, event.reason, item): change for item, change in event.changes.items()})
    assert health == 20
    assert booked == {
        ("items", "stored", "beef"): -2,
        ("contents", "stored", "beef"): 2,
        ("contents", "smelted", "beef"): -2,
        ("contents", "smelted", "cooked_beef"): 2,
        ("contents", "taken", "cooked_beef"): -2,
        ("items", "taken", "cooked_beef"): 2,
    }


def test_a_cook_is_told_when_the_campfire_goes_out_and_a_steak_thrown_beside_it_is_not_its_own(stepped, monkeypatch):
    async def script(residents, stage):
        body, waits = residents["Ada"].body, itertools.count()
        original = body.wait

        async def doused(*args):
            if next(waits) == 3:
                await stage.command("setblock 3 64 0 campfire[lit=false]")
                await stage.command('summon item 2 64 0 {Item:{id:"minecraft:cooked_beef",count:2}}')
            return await original(*args)

        monkeypatch.setattr(body, "wait", doused)
        return await residents["Ada"].act(call("cook", item="beef"), "test")

    acted = stepped.stage(CAMP, script)
    assert (acted.outcome.status, acted.untruths) == ("failed", {})
    assert "has gone out" in acted.outcome.message


@pytest.mark.parametrize("fuel", ["coal", "birch_log"])
def test_smelting_for_a_craft_burns_none_of_its_ingredients(stepped, fuel):
    scene = f"""blocks = [{{ at = [2, 64, 0], block = "crafting_table" }}, {{ at = [2, 64, 1], block = "furnace" }}]
    residents = [{{ name = "Ada", at = [0, 64, 0], inventory = {{ raw_iron = 1, oak_planks = 6, {fuel} = 1 }} }}]"""

    async def script(residents, stage):
        ada, shield = residents["Ada"], call("craft", item="shield")
        await ada.act((await ada.act(shield, "test")).outcome.next_step, "test")
        return (await ada.act(shield, "test")).outcome

    assert stepped.stage(scene, script).status == "done"
