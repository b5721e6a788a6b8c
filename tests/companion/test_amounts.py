"""Amounts that words such as "them" leave open, and reports that must count and blame rightly."""

import pytest

from colony.frontends.companion.reading.clauses import Reader
from colony.frontends.companion.reading.nearest_order import puzzle_over
from colony.frontends.companion.speech import with_wear
from colony.frontends.companion.talk.facts import Facts
from colony.frontends.companion.wishes import Unclear
from recipes import load_book
from tests.companion.test_conduct import obey
from tests.companion.test_reading import TOOLS, parts, read


def yard(carried="", stored="", blocks="", stacks=""):
    return f"""
residents = [
    {{ name = "Ada", at = [0, 64, 0], inventory = {{ {carried} }}, stacks = [{stacks}] }},
    {{ name = "Sam", at = [1, 64, 2] }},
]
blocks = [{f'{{ at = [3, 64, -2], block = "chest", contents = {{ {stored} }} }},' * bool(stored)} {blocks}]
"""


@pytest.mark.parametrize(
    ("line", "plainly"),
    [
        ("make 3 barrels and place them", ["make 3 barrels", *["place a barrel"] * 3]),
        ("put 2 furnace by the pond", ["put a furnace by the pond"] * 2),
        ("put 2 torches in the chest", ["store 2 torches"]),
        ("chop 5 birch logs and turn them into planks", ["chop 5 birch logs", "make 20 planks"]),
        ("convert 7 wheat into bread", ["make 2 bread"]),
        ("plant some trees", ["grow trees"]),
        ("this is my base", ["remember this as base"]),
        ("look out, a skeleton behind you", ["any monsters near"]),
    ],
)
def test_a_line_keeps_its_amount(line, plainly):
    assert not any(isinstance(read(order), Unclear) for order in plainly)
    assert [read(part) for part in parts(line)] == [read(order) for order in plainly]


def test_too_many_blocks_are_not_strewn_about():
    assert [read(part).why[:20] for part in parts("place 30 dirt")] == ["I set down 8 at most"]


@pytest.mark.parametrize(("line", "foreign"), [("schau her", True), ("sort the barrels", False)])
def test_a_word_that_two_languages_share_is_no_sign_of_english(line, foreign):
    assert ("other languages" in puzzle_over(Reader(TOOLS, load_book(), "Ada", read), line).why) == foreign


@pytest.mark.slow
def test_goods_come_from_where_the_words_say(stepped):
    scene = yard("stone_axe = 1", "iron_axe = 1, arrow = 9, iron_ingot = 2, birch_sapling = 3")
    orders = "give me your arrows", "hand me 4 arrows", "fetch me an axe out of the chest", "how do i craft shears"
    said, _, sam = obey(stepped, scene, *orders, "plant some trees")
    assert said[:2] == ["I have no arrow.", "Gave you 4 arrow. I took 4 arrow from storage."]
    assert sam == {"arrow": 4, "iron_axe": 1}
    assert said[3].endswith("craft 1 shears from 2 iron_ingot. Missing: nothing.")
    assert said[4].startswith("Planted 3 birch_sapling.")


def test_all_of_the_ore_is_smelted_though_the_fuel_at_hand_is_short(stepped):
    scene = yard("stick = 2", "raw_gold = 3, oak_log = 4", '{ at = [-2, 64, 0], block = "furnace" }')
    _, events, _ = obey(stepped, scene, "smelt my gold ore")
    assert Facts(each for each in events if each.kind == "action").total("gained", ["gold_ingot"]) == 3


def test_known_chests_add_coal_and_saplings_to_what_is_carried(stepped):
    scene = yard("oak_sapling = 1, sand = 1", "oak_sapling = 2, coal = 5", '{ at = [-2, 64, 0], block = "furnace" }')
    (_, planted, smelted), _, _ = obey(stepped, scene, "look in the chest", "plant saplings", "smelt the sand")
    assert smelted.startswith("Smelted 1 glass.") and smelted.endswith("I took 1 coal from storage.")
    assert planted.startswith("Planted 3 oak_sapling.")


def test_a_door_and_a_bed_count_once(stepped):
    _, events, _ = obey(stepped, yard("oak_door = 1, red_bed = 1"), "place a door", "place a bed")
    assert Facts(each for each in events if each.kind == "action").counts["placed"] == {"oak_door": 1, "red_bed": 1}


def test_a_stair_goes_round_what_it_planted(stepped):
    orders = (f"place a sapling at {x} 64 {z}" for x, z in ((1, 0), (-1, 0), (0, -1), (0, 1)))
    said, events, _ = obey(stepped, yard("oak_sapling = 4"), *orders, "go to 0 64 0", "dig down 2")
    assert said[-1].startswith("Dug a stair 2 blocks down")
    effects = [effect for each in events if each.kind == "action" for effect in each.outcome.effects]
    planted, dug = ({each.at[::2] for each in effects if each.kind == kind} for kind in ("placed", "broke"))
    assert len(planted) == 4 and not planted & dug


def test_a_worn_out_tool_is_reported(stepped):
    scene = yard(blocks='{ at = [3, 64, 0], block = "coal_ore" }', stacks='{ item = "wooden_pickaxe", wear = 58 }')
    (report,), _, _ = obey(stepped, scene, "mine 1 coal")
    assert report == "Got 1 coal. I wore out 1 wooden_pickaxe."
    line = with_wear("My stone_axe is here. " * 20, {"iron_pickaxe": 1})
    assert len(line) <= 230 and line.endswith("... I wore out 1 iron_pickaxe.")


@pytest.mark.slow
def test_a_search_that_ends_for_want_of_torches_says_so(stepped):
    scene = yard("iron_pickaxe = 1, stone_pickaxe = 2, stone_sword = 1, torch = 1, bread = 8")
    said, _, _ = obey(stepped, scene, "mine 1 diamond")
    assert "no torch to go on for diamond" in said[-1]
