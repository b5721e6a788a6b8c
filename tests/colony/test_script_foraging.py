"""The scripted mind where trees, sheep or open water are scarce."""

import asyncio

from colony import ScriptedMind, View
from colony.minds.view import Building, Deed, Job, Neighbour, Sighting
from primitives.base.outcome import call

FEW_SHEEP = "Sheep are scarce here. I looked on day 1."
KIT = {"stone_pickaxe": 1, "stone_sword": 1, "stone_axe": 1, "cooked_beef": 6, "oak_log": 5}
HOUSE = Building(blueprint="house", distance=5, at=(0, 64, 0), shell_done=False, lacking={"bed": 10, "blocks": 50})


def seen(what, count=1):
    return (Sighting(what=what, count=count, distance=20, at=(20, 64, 0)),)


def decide(inventory, **fields):
    usual = {"name": "Ada", "tick": 0, "time": 1000, "health": 20, "food": 20, "position": (5, 64, 0)}
    usual["buildings"] = (HOUSE,)
    return asyncio.run(ScriptedMind().decide(View(**usual | fields, inventory=inventory)))


def choice(inventory, **fields):
    decision = decide(inventory, **fields)
    return (decision.tool, *decision.args.values())


def test_the_first_pickaxe_is_made_from_little_wood_when_no_tree_is_in_sight():
    assert choice({"oak_log": 3}, craftable=["wooden_pickaxe"]) == ("craft", "wooden_pickaxe")
    assert choice({"oak_log": 3}, craftable=["wooden_pickaxe"], blocks=seen("oak_log"))[:2] == ("collect", "wood")
    assert choice({"oak_log": 1}) == ("explore",)


def test_the_last_sticks_go_into_a_stone_pickaxe_and_a_sword_is_done_without():
    stock = {"wooden_pickaxe": 1, "cobblestone": 3, "stick": 2}
    assert choice(stock, craftable=["stone_pickaxe"]) == ("craft", "stone_pickaxe")
    assert decide({"stone_pickaxe": 1}, note=FEW_SHEEP).reason == "stone for the house"


def test_the_search_for_sheep_is_given_up_until_the_next_day():
    walk = Deed(call=call("explore"), status="done", code=None, message="", next_step=None)
    assert decide(KIT, recent=[walk] * 2).note is None
    assert decide(KIT, recent=[walk] * 8).note == FEW_SHEEP
    assert decide(KIT, note=FEW_SHEEP).reason == "stone for the house"
    others = [Neighbour(name=name, distance=None, doing=None) for name in ("Bo", "Cy", "Dee", "Eli")]
    assert decide(KIT, note=FEW_SHEEP, neighbours=others, time=25000).reason == "looking for sheep"


def test_scarce_sheep_are_shorn_and_killed_only_for_a_whole_bed():
    one = {"note": FEW_SHEEP, "creatures": seen("white sheep")}
    assert decide(KIT, **one).reason == "stone for the house"
    assert choice(KIT | {"white_wool": 2}, **one) == ("collect", "white_wool", 1)
    assert choice(KIT | {"iron_ingot": 2}, **one) == ("craft", "shears")
    assert choice(KIT | {"shears": 1, "white_bed": 1}, **one) == ("collect", "white_wool", 2)


def test_the_woodless_ask_for_a_pickaxe_and_a_teammate_makes_it():
    bo = [Neighbour(name="Bo", distance=3, doing="wait")]
    assert choice({}, neighbours=bo) == ("request", "stone_pickaxe", 1)
    assert choice({}, neighbours=bo, blocks=seen("oak_log"))[0] == "collect"
    full = [Job(id=n, requester="Ada", item=item, count=3) for n, item in enumerate(["food", "white_wool", "torch"])]
    assert choice({}, neighbours=bo, jobs=full) == ("cancel", 1)
    asked = Job(id=7, requester="Bo", item="stone_pickaxe", count=1)
    taken = [asked.model_copy(update={"worker": "Ada"})]
    assert choice(KIT, neighbours=bo, jobs=[asked]) == ("accept", 7)
    assert choice(KIT, neighbours=bo, jobs=taken) == ("collect", "cobblestone", 3)
    assert choice(KIT | {"cobblestone": 3}, neighbours=bo, jobs=taken) == ("craft", "stone_pickaxe")
    assert choice(KIT | {"stone_pickaxe": 2}, neighbours=bo, jobs=taken) == ("give", "Bo", "stone_pickaxe", 1)
    assert choice(KIT, neighbours=bo, jobs=[asked.model_copy(update={"requester": "Ada"})]) == ("cancel", 7)


def test_where_no_tree_is_in_sight_meat_is_cooked_with_coal():
    stock = {"stone_pickaxe": 1, "rabbit": 6, "cobblestone": 8}
    assert choice(stock | {"coal": 1}) == ("smelt", "raw meat")
    assert choice(stock, blocks=seen("coal_ore")) == ("collect", "coal", 2)


def test_scarce_wool_is_left_to_one_hunter_and_pooled_in_the_chest():
    flock = {"note": FEW_SHEEP, "creatures": seen("white sheep", 3)}
    assert choice(KIT, **flock) == ("collect", "white_wool", 3)
    rival = [Neighbour(name="Bo", distance=9, doing="collect white_wool 3")]
    assert decide(KIT, **flock, neighbours=rival).reason == "stone for the house"
    home = {"note": FEW_SHEEP, "buildings": [HOUSE.model_copy(update={"shell_done": True, "lacking": {"bed": 10}})]}
    assert choice(KIT | {"white_wool": 1}, **home, stock={"white_wool": 1}) == ("store", "white_wool", 1)
    assert choice(KIT | {"white_wool": 1}, **home, stock={"white_wool": 2}) == ("take", "white_wool", 2)
