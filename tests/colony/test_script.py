"""The scripted mind's choices, on views made by hand. Of the five, Ada keeps house, Bo farms and Eli hunts."""

import asyncio

import pytest

from colony import ScriptedMind, View
from colony.minds.view import Building, Debt, Deed, Job, Neighbour, Sighting
from primitives.base.outcome import call

NAMES = ("Ada", "Bo", "Cy", "Dee", "Eli")
KIT = {"stone_pickaxe": 3, "stone_sword": 1, "stone_axe": 1, "cooked_beef": 6, "oak_log": 5, "torch": 24, "coal": 1}
IRON = {"iron_pickaxe": 1, "iron_sword": 1}
DUSK = 12100


def house(distance=5, shell_done=True, **lacking):
    return (Building(blueprint="house", distance=distance, at=(0, 64, 0), shell_done=shell_done, lacking=lacking),)


def deed(tool, status="done", code=None, **args):
    return Deed(call=call(tool, **args), status=status, code=code, message="", next_step=None)


def job(item, count, requester="Cy", **rest):
    return Job(id=7, requester=requester, item=item, count=count, **rest)


def choice(name, carrying=None, near=None, dead=(), **fields):
    others = [other for other in NAMES if other != name and other not in dead]
    seen = {other: (near or {}).get(other, (None, None)) for other in others}
    view = View(
        **{"tick": 0, "time": 1000, "health": 20, "food": 20, "buildings": house()} | fields,
        name=name,
        position=(5, 64, 0),
        inventory={item: count for item, count in (KIT | (carrying or {})).items() if count},
        neighbours=[Neighbour(name=other, distance=far, doing=doing) for other, (far, doing) in seen.items()],
    )
    decision = asyncio.run(ScriptedMind().decide(view))
    return (decision.tool, *decision.args.values())


@pytest.mark.parametrize(
    ("name", "carrying", "asked"),
    [
        ("Cy", {"cooked_beef": 2}, ("food", 3)),
        ("Cy", {"torch": 5}, ("torch", 16)),
        ("Cy", {"oak_log": 1}, ("log", 4)),
        ("Eli", {"cooked_beef": 4}, ("iron_sword", 1)),
        ("Ada", {"iron_axe": 1, "coal": 0}, ("coal", 10)),
    ],
)
def test_each_role_asks_for_what_another_makes(name, carrying, asked):
    assert choice(name, carrying) == ("request", *asked)


def test_the_bedless_ask_for_the_wool_that_they_lack():
    assert choice("Cy", {"white_wool": 1}, buildings=house(bed=10)) == ("request", "white_wool", 2)


def test_a_request_is_withdrawn_once_there_is_plenty():
    assert choice("Cy", {"cooked_beef": 12}, jobs=[job("food", 4)]) == ("cancel", 7)
    assert choice("Cy", jobs=[job("food", 4)])[0] == "collect"


def test_a_miner_who_lacks_nothing_mines_for_the_chests():
    worn = ("iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots")
    worn += ("shield",)
    assert choice("Cy", IRON, worn=worn) == ("collect", "raw_iron", 24)
    assert choice("Cy", IRON | {"iron_ingot": 20}, worn=worn) == ("store", "iron_ingot", 17)
    assert choice("Cy", IRON | {"raw_iron": 9}, worn=worn) == ("store", "raw_iron", 9)


def test_a_miner_with_tools_of_their_own_rewards_with_iron():
    jobs = [job("food", 4, worker="Eli")]
    assert choice("Cy", IRON | {"iron_ingot": 1}, jobs=jobs) == ("pledge", 7, "iron_ingot", 1)
    assert choice("Cy", {"iron_ingot": 1}, jobs=jobs)[0] != "pledge"


def test_a_job_is_taken_by_its_role_and_by_the_heir_of_a_dead_one():
    jobs, carrying = [job("torch", 8, "Dee")], {"iron_axe": 1}
    assert choice("Ada", carrying, jobs=jobs) == ("accept", 7)
    assert choice("Bo", carrying, jobs=jobs)[0] != "accept"
    assert choice("Cy", carrying | {"iron_sword": 1}, jobs=jobs, dead=["Ada"]) == ("accept", 7)


def test_nobody_passes_on_what_they_would_have_to_ask_for():
    near = {"Dee": (4, "wait 30")}
    assert choice("Cy", {"cooked_beef": 8}, near, jobs=[job("food", 4, "Dee")])[0] == "collect"


def test_a_worker_makes_what_was_ordered():
    assert choice("Ada", {"iron_axe": 1, "torch": 0}, jobs=[job("torch", 8, worker="Ada")]) == ("craft", "torch", 4)
    sword = [job("iron_sword", 1, "Eli", worker="Cy")]
    assert choice("Cy", IRON | {"iron_ingot": 8}, jobs=sword) == ("craft", "iron_sword", 1)


def test_a_worker_who_cannot_finish_hands_the_job_over_and_leaves_it():
    assert choice("Ada", {"iron_axe": 1, "torch": 0}, health=4, jobs=[job("torch", 8, worker="Ada")])[0] == "hand_over"
    assert choice("Ada", {"iron_axe": 1, "torch": 0}, health=4, jobs=[job("torch", 8)])[0] != "accept"


def test_somebody_on_the_move_is_called_before_anything_is_thrown():
    def hunter(doing, *recent):
        carrying, jobs = {"cooked_beef": 9, "iron_sword": 1}, [job("food", 4, worker="Eli", delivered=1)]
        return choice("Eli", carrying, {"Cy": (9, doing)}, jobs=jobs, recent=recent)

    gift = ("give", "Cy", "cooked_beef", 3)
    assert hunter("smelt raw_iron 9") == gift
    assert hunter("go_to house")[0] == "say"
    assert hunter("go_to house", deed("say", to="Cy")) == gift
    missed = deed("give", "failed", "not_picked_up", to="Cy")
    assert hunter("go_to house", deed("say", to="Cy"), missed)[0] not in ("give", "say")


def test_a_requester_stands_still_for_the_giver():
    jobs = [job("food", 4, worker="Eli")]
    assert choice("Cy", jobs=jobs, recent=[deed("go_to", "interrupted", "spoken_to")])[0] == "wait"
    assert choice("Cy", near={"Eli": (3, "give Cy cooked_beef 4")}, jobs=jobs)[0] == "wait"


def test_nobody_walks_through_a_gift_that_is_meant_for_another():
    assert choice("Cy", near={"Eli": (3, "give Dee cooked_beef 4")})[0] == "wait"
    assert choice("Cy", near={"Eli": (9, "give Dee cooked_beef 4")})[0] == "collect"


def test_a_debt_is_paid():
    debts = [Debt(job=7, by="Cy", to="Eli", item="iron_ingot", count=1)]
    assert choice("Cy", near={"Eli": (5, "wait 30")}, debts=debts) == ("give", "Eli", "iron_ingot", 1)


def test_the_chests_get_a_reserve_of_meals_and_stone_whatever_is_on_order():
    carrying, jobs = {"cooked_beef": 10, "iron_sword": 1}, [job("food", 4, worker="Eli")]
    assert choice("Eli", carrying, jobs=jobs) == ("store", "cooked_beef", 5)
    assert choice("Eli", carrying, jobs=jobs, stock={"bread": 2})[0] != "store"
    assert choice("Cy", {"cobblestone": 100}) == ("store", "cobblestone", 64)
    assert choice("Cy", {"cobblestone": 100}, stock={"cobblestone": 64})[0] != "store"
    ruin = house(shell_done=False, blocks=20)
    assert choice("Cy", time=25000, buildings=ruin, stock={"cobblestone": 64}) == ("take", "cobblestone", 23)


def test_a_breach_in_the_house_is_closed_at_dusk_by_whoever_has_the_blocks():
    def at_dusk(blocks, **fields):
        return choice("Cy", time=DUSK, buildings=house(shell_done=False, blocks=blocks), **fields)

    assert at_dusk(2) == ("build", "house")
    assert at_dusk(60) == ("shelter",)
    assert at_dusk(2, recent=[deed("build", "failed", "unreachable", blueprint="house")]) == ("shelter",)


def test_no_bed_is_asked_for_that_is_behind_a_wall_or_was_refused_tonight():
    def in_a_burrow(distance, *recent):
        bed = Sighting(what="white_bed", count=1, distance=distance, at=(0, 64, 0))
        ruin = house(shell_done=False, blocks=60)
        return choice("Cy", time=15000, buildings=ruin, sheltered=True, blocks=[bed], recent=recent)[0]

    assert in_a_burrow(1) == "sleep"
    assert in_a_burrow(6) == "wait"
    assert in_a_burrow(3, deed("sleep", "refused", "missing_items"), deed("wait")) == "wait"


def test_the_bedless_let_owners_choose_first_and_ask_for_no_bed_once_all_are_taken():
    def in_the_house(*sleepers, **fields):
        near = dict.fromkeys(sleepers, (2, "sleep"))
        return choice("Cy", near=near, time=DUSK, buildings=house(0, bed=8), sheltered=True, **fields)

    assert in_the_house() == ("wait", 5)
    assert in_the_house(note="My bed is in the house.") == ("sleep",)
    assert in_the_house("Ada", recent=[deed("wait", seconds=5)]) == ("sleep",)
    assert in_the_house("Ada", "Bo", recent=[deed("wait", seconds=5)]) == ("wait", 60)
    assert 500 < in_the_house(recent=[deed("sleep", "refused", "occupied")])[1] <= 600


def test_a_miner_makes_each_iron_tool_in_the_mine_as_soon_as_the_ore_is_there():
    def below(**carrying):
        return choice("Cy", carrying, cover=40, buildings=house(90))

    assert below() == ("collect", "raw_iron", 3)
    assert below(raw_iron=2) == ("collect", "raw_iron", 1)
    assert below(raw_iron=7) == ("smelt", "raw_iron", 5)
    assert below(iron_ingot=4) == ("craft", "shield")
    assert below(iron_ingot=4, oak_log=2) == below(iron_ingot=3, shield=1) == ("craft", "iron_pickaxe")
    assert below(iron_pickaxe=1, iron_ingot=1, shield=1) == ("collect", "raw_iron", 1)
    assert below(**IRON, raw_iron=10) == ("collect", "raw_iron", 14)
    assert below(**IRON, raw_iron=24) == ("go_to", "house")


def test_a_miner_whose_last_pickaxe_is_worn_fetches_stone_for_more():
    worn = [deed("collect", "failed", "needs_tool", item="raw_iron")]
    assert choice("Cy", {"stone_pickaxe": 1}, recent=worn) == ("collect", "cobblestone", 6)


def test_a_miner_packs_in_the_afternoon_for_the_next_day():
    late = {"time": 10500, "jobs": [job("torch", 16)]}
    assert choice("Cy", {"torch": 0, "coal": 4}, **late) == ("craft", "torch", 16)
    assert choice("Cy", time=10500, buildings=house(0))[0] == "wait"


def test_a_miner_whom_night_finds_below_walls_in_and_works_on():
    night = {"time": 15000, "cover": 40, "buildings": house(90)}
    assert choice("Cy", **night) == ("shelter",)
    assert choice("Cy", sheltered=True, **night) == ("collect", "raw_iron", 3)
    assert choice("Cy", {"dirt": 64}, free_slots=3, **night) == ("drop", "dirt")
    assert choice("Cy", {"dirt": 64}, free_slots=3, sheltered=True, **night)[0] == "collect"
    assert choice("Cy", sheltered=True, health=10, **night)[0] == "wait"


def test_at_night_in_the_house_ingots_are_forged_but_ore_waits_for_the_morning():
    home = {"time": DUSK, "buildings": house(0), "sheltered": True}
    assert choice("Cy", {"iron_ingot": 3, "shield": 1}, **home) == ("craft", "iron_pickaxe")
    assert choice("Cy", {"raw_iron": 4}, **home) == ("sleep",)


def test_gifts_in_a_crowd_go_one_at_a_time_to_somebody_who_has_made_room():
    debts, jobs = [Debt(job=7, by="Cy", to="Eli", item="iron_ingot", count=1, seconds=1)], [job("food", 4)]
    assert choice("Cy", near={"Eli": (3, "wait 30"), "Bo": (3, "wait 30")}, debts=debts)[0] == "say"
    assert choice("Cy", near={"Eli": (3, "wait 30"), "Bo": (4, "give Ada log 4")}, debts=debts)[0] == "wait"
    assert choice("Cy", near={"Eli": (1, "wait 2"), "Bo": (4, "give Eli log 4")})[0] == "step_aside"
    assert choice("Cy", jobs=jobs, recent=[deed("step_aside")])[0] == "wait"
    thrown = {"Eli": (3, "give Cy cooked_beef 4"), "Bo": (1, "wait 3")}
    assert choice("Cy", near=thrown, jobs=jobs, recent=[deed("wait")])[0] == "wait"


def test_a_search_for_wood_is_not_turned_back_by_the_way_home():
    assert choice("Cy", {"raw_iron": 4, "oak_log": 0, "coal": 0}, buildings=house(40), jobs=[job("log", 4)]) == (
        "explore",
    )
    assert choice("Cy", {"oak_log": 0}, buildings=house(40, shell_done=False, door=1)) == ("explore",)


def test_a_miner_goes_home_to_bed_from_as_far_as_the_stair_is_long():
    assert choice("Cy", time=DUSK, cover=60, buildings=house(120)) == ("go_to", "house")
    assert choice("Cy", time=DUSK, buildings=house(220)) == ("shelter",)


def test_wool_that_comes_home_at_dusk_is_made_into_a_bed():
    home = {"time": DUSK, "buildings": house(0, bed=10), "sheltered": True}
    assert choice("Cy", {"white_wool": 3}, **home) == ("craft", "bed")
