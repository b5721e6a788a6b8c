"""The owner's chests as the short way, and a stair that was cut short."""

import pytest

from colony.frontends.companion import commands
from colony.frontends.companion.remainder import rest_of_the_descent
from primitives.base.outcome import call
from primitives.knowledge.obtaining.itinerary import itinerary
from primitives.knowledge.obtaining.prospects import Known
from primitives.steps import obtaining, tunnelling
from primitives.toolset import Toolset
from recipes import Match, load_book
from tests.companion.test_company import spend
from tests.companion.test_conduct import obey

STORES = """
residents = [
    { name = "Ada", at = [0, 64, 0] }, { name = "Sam", at = [1, 64, 1] }, { name = "Eve", at = [-2, 64, 0] },
]
known.chests = [{ at = [-4, 64, 4], contents = { cake = 1 } }]

[[blocks]]
at = [3, 64, -2]
block = "chest"
contents = { enchanted_golden_apple = 2, golden_carrot = 5, diamond = 9, diamond_pickaxe = 1, stick = 8, coal = 9 }
stacks = [{ item = "iron_pickaxe", name = "Old Faithful" }]

[[blocks]]
at = [-4, 64, 4]
block = "chest"
contents = { bread = 20, iron_ingot = 30, cobblestone = 20, crafting_table = 1 }

[[blocks]]
at = [12, 64, 0]
block = "coal_ore"
"""


def test_it_looks_into_chests_first_and_takes_no_valuables_for_a_vague_word(stepped):
    orders = "get me food", "get some iron", "get a pickaxe", "mine 1 coal", "get Eve 3 bread", "make a diamond shovel"
    said, _, sam = obey(stepped, STORES, *orders, "take a pickaxe from the chest", "give me 2 iron")
    assert said[:2] == [
        "Gave you 1 bread. I took 1 bread from storage.",
        "Got 8 iron_ingot. I took 8 iron_ingot from storage.",
    ]
    assert said[2].startswith("Got ") and "diamond" not in said[2] and "iron_pickaxe from" not in said[2]
    assert said[3:5] == ["Got 1 coal.", "Gave Eve 3 bread. I took 3 bread from storage."]
    assert said[5].startswith("Made 1 diamond_shovel.") and "1 diamond" in said[5].partition("I took")[2]
    assert not said[6].startswith("Took")
    assert sam == {"bread": 1, "iron_ingot": 2}


YARD = """
residents = [
    { name = "Ada", at = [0, 64, 0], inventory = { stone_pickaxe = 1, torch = 16, cobblestone = 2 } },
    { name = "Sam", at = [1, 64, 2] },
]
blocks = [
    { at = [3, 64, 3], block = "chest" },
    { at = [28, 64, -1], to = [30, 64, 1], block = "coal_ore" },
]
"""


def test_it_looks_again_for_what_was_lacking_walks_to_ore_and_builds_from_a_chest(stepped):
    async def plan(day):
        async def order(words):
            day.said.clear()
            day.service.order(words)
            while not day.said:
                await day.sam.body.wait(10)
            return day.said[-1]

        assert "I could not get" in await order("get a blaze rod")
        await day.run("setblock 3 64 3 air")
        stacks = (f'{{Slot:{n}b,id:"{item}",count:{count}}}' for n, (item, count) in enumerate(restocked.items()))
        await day.run(f"setblock 3 64 3 chest{{Items:[{','.join(stacks)}]}}")
        assert await order("get a blaze rod") == "Got 1 blaze_rod. I took 1 blaze_rod from storage."
        assert await order("mine 1 coal") == "Got 1 coal."
        assert day.ada.body.senses.inventory["cobblestone"] == 2  # It has dug no mine.
        report = await order("build a hut")
        assert "is finished" in report and "40 cobblestone" in report and "1 oak_door" in report

    restocked = {"cobblestone": 64, "oak_door": 1, "blaze_rod": 1}
    spend(stepped, YARD, plan)


def test_it_takes_spare_wood_down_a_mine():
    def logs_taken(**carried):
        known = Known({"iron_pickaxe": 1, "stone_sword": 1, "torch": 32, **carried}, stored={"oak_log": 64})
        tasks = itinerary(load_book(), Match(("diamond",)), 1, known)
        return sum(task.count for task in tasks if (task.verb, task.item) == ("take", "oak_log"))

    assert (logs_taken(), logs_taken(oak_planks=1), logs_taken(oak_log=3)) == (12, 12, 0)


def test_a_stair_that_was_cut_short_goes_no_deeper_than_was_asked():
    tool = Toolset.built_in()["dig_down"]
    assert rest_of_the_descent(tool, call("dig_down"), 4).call == call("dig_down", blocks=6)
    assert rest_of_the_descent(tool, call("dig_down", blocks=4), 4).call is None


@pytest.mark.slow
def test_a_search_for_ore_is_given_up_and_taken_up_again(stepped, monkeypatch):
    for module in (obtaining, commands):
        monkeypatch.setattr(module, "HOSTS_PATIENCE", 20)
    monkeypatch.setattr(tunnelling, "_LONGEST_TUNNEL", 8)

    async def plan(day):
        day.service.order("get me 1 coal")
        while not day.said:
            await day.sam.body.wait(100)
        assert "found none" in day.said[-1] and '"keep going"' in day.said[-1]
        assert day.service.duty.senses.distance((1, 64, 2)) <= 9
        day.service.order("keep going")
        assert day.service.duty.orders.first.wish == day.service.duty.last_order.wish

    ada = '{ name = "Ada", at = [0, 64, 0], inventory = { diamond_pickaxe = 1, torch = 64, oak_log = 8, bread = 8 } }'
    spend(stepped, f'residents = [{ada}, {{ name = "Sam", at = [1, 64, 2] }}]', plan)


KITCHEN = """
residents = [{ name = "Ada", at = [0, 64, 0], inventory = { beef = 2, coal = 1 } }, { name = "Sam", at = [1, 64, 2] }]
blocks = [{ at = [-2, 64, 0], block = "furnace" }]
"""


def test_food_that_is_sent_for_is_cooked_and_food_that_is_asked_of_it_is_what_it_has(stepped):
    _, _, sam = obey(stepped, KITCHEN, "get me food", "give me your food")
    assert sam == {"cooked_beef": 1, "beef": 1}


def test_only_a_name_is_taken_for_a_pets(stepped):
    said, _, _ = obey(stepped, KITCHEN, "don't hurt Rex", "don't fight tonight")
    assert "a pet needs no rule" in said[0] and said[1].startswith("I cannot hold to that as a rule")
