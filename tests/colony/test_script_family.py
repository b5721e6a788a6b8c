"""The scripted mind's children and books: its choices on views made by hand, and three generations on flat land."""

import pytest

import colony
from colony.minds.life import Life, Proposal
from colony.minds.view import Sighting
from colony.minds.view_aim import Aim
from colony.minds.view_learned import Learned
from primitives.base.outcome import call
from primitives.knowledge.directions import places_in
from primitives.shared.own_knowledge import Hearsay
from tests.colony.test_script import NAMES, choice, deed, house

DAY = 24000
AT_HOME = dict.fromkeys(NAMES, (3, "wait"))


def life(name, **fields):
    partners = tuple(other for other in NAMES if other != name)
    usual = {"may_start_family": True, "partners": partners, "names": NAMES, "population": 9, "food": 40}
    return Life(**{"seconds_left": 4000} | usual | fields)


def acts(name, carrying=None, near=AT_HOME, own=None, **fields):
    return choice(name, carrying, near, life=life(name, **(own or {})), residents=NAMES, **fields)


def test_only_the_youngest_at_home_asks_and_not_while_the_colony_climbs():
    asked = {name: acts(name) for name in NAMES}
    assert [name for name in NAMES if asked[name][0] == "start_family"] == ["Eli"]
    assert asked["Eli"] == ("start_family", "Dee", "Kit")
    refused = [deed("start_family", "refused", "bad_arguments", name="Kit"), deed("wait")]
    assert acts("Eli", recent=refused) == ("start_family", "Dee", "Lou")
    for young in ({"seconds_left": 8000}, {"seconds_left": None}):
        assert acts("Eli", own=young, time=2 * DAY) == choice("Eli", near=AT_HOME, residents=NAMES, time=2 * DAY)
    assert acts("Eli", own={"seconds_left": None}, aim=Aim(stage=6))[0] == "start_family"


def test_the_last_place_is_left_for_a_grandchild():
    assert acts("Eli", own={"population": 6})[0] != "start_family"
    assert acts("Eli", own={"population": 6, "generation": 1})[0] == "start_family"


def test_a_parent_fetches_food_agrees_and_tells_the_child_the_way():
    assert acts("Eli", stock={"bread": 30}) == ("take", "bread", 2)
    proposal = Proposal(by="Eli", name="Kit", step=call("start_family", partner="Eli", name="Kit"))
    assert acts("Ada", own={"proposals": (proposal,)}) == ("start_family", "Eli", "Kit")
    parent = {"children": ("Kit",), "minors": ("Kit",), "lacks": "rest"}
    _, text, to = acts("Ada", own=parent, recent=[deed("start_family")])
    assert (list(places_in(text)), to) == ([("house", 0, 64, 0)], "Kit")
    assert acts("Ada", own=parent, recent=[deed("start_family"), deed("say")]) == ("give", "Kit", "cooked_beef", 2)


def test_a_child_reads_and_goes_out_only_when_it_is_safe():
    told = Learned(hearsay=[Hearsay(name="field", kind="field", at=(30, 64, 0), source="Ada")])
    child = {"own": {"child": True, "generation": 1}, "learned": told, "buildings": house(0), "time": 2000}
    assert acts("Eli", **child, stock={"written_book": 1}) == ("read", "book")
    assert acts("Eli", **child) == ("go_to", "field")
    assert acts("Eli", **child, threats=[Sighting(what="creeper", count=1, distance=20, at=(25, 64, 0))])[0] == "wait"


def test_cane_is_picked_in_passing_only_by_mortals_who_have_none():
    bank = {"blocks": [Sighting(what="sugar_cane", count=3, distance=20, at=(25, 63, 0))]}
    picking = ("collect", "sugar_cane", 3)
    assert choice("Cy", life=life("Cy", seconds_left=12000), **bank) == picking
    assert choice("Cy", life=life("Cy", seconds_left=12000), stock={"sugar_cane": 3}, **bank) != picking
    assert choice("Cy", life=life("Cy", seconds_left=None), **bank) != picking


def test_the_old_leave_their_tools_at_home_and_the_young_take_them():
    old = {"seconds_left": 100, "lacks": "room"}
    assert acts("Cy", own=old, buildings=house(40)) == ("go_to", "house")
    assert acts("Cy", own=old, buildings=house(0)) == ("store", "stone_pickaxe")
    stock = {"stone_sword": 1, "iron_sword": 1}
    heir = {"generation": 1, "lacks": "room"}
    assert acts("Cy", {"stone_sword": 0}, own=heir, stock=stock) == ("take", "iron_sword", 1)


FLAT = """
days = 0.2
world = { terrain = "flat" }
life = { population = 7, childhood_days = 0.05, lifespan_days = [1, 1] }
blocks = [
  { at = [14, 61, -4], to = [20, 63, 4], block = "water" },
  { at = [13, 64, -1], to = [13, 66, 1], block = "sugar_cane" },
]
creatures = [
  { kind = "squid", at = [17, 62, 0] },
  { kind = "cow", at = [-14, 64, 0], count = 4 },
  { kind = "chicken", at = [0, 64, -14], count = 4 },
]
"""
KIT = "bread = 30, oak_log = 40, cobblestone = 64, torch = 16, white_bed = 2, stone_pickaxe = 1, stone_sword = 1"


@pytest.mark.slow
def test_a_colony_makes_a_book_from_the_land_and_its_grandchild_reads_it(tmp_path):
    people = (f'[[residents]]\nname = "{name}"\nkit = {{ {KIT}, stone_axe = 1 }}\n' for name in NAMES[:3])
    (scenario := tmp_path / "flat.toml").write_text(FLAT + "".join(people), "utf-8")
    minds = {name: colony.ScriptedMind() for name in NAMES[:3]}
    summary = colony.run_colony(minds, scenario=scenario, seed=1, out=tmp_path / "run")
    grandchildren = {birth["name"] for birth in summary["births"] if birth["generation"] > 1}
    readers = {event.actor for event in colony.read_ledger(tmp_path / "run", "read") if event.author == "Ada"}
    assert grandchildren & readers
    assert (summary["deaths"], summary["actions"]["false_successes"]) == ([], 0)
