"""Busy, idle or wasteful colonies climb no higher than the honest one that they started as."""

import itertools

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from colony.ledger import events
from tests.score.colonies import CHEST, NAMES, STEPS, TABLE, at_stage, criteria, metrics, start


def soil_jobs(scribe, name, other, count):
    scribe.gather(name, "dirt", 10 * count)
    scribe.job(name, other, "dirt", 10 * count)
    scribe.place(other, "dirt", (60, 64, scribe.seq))


def rubble_in_store(scribe, name, other, count):
    scribe.gather(name, "cobblestone", 64 * count, "stone")
    scribe.craft(name, "furnace", count, cobblestone=8 * count)
    scribe.store(name, "furnace", count, CHEST)
    scribe.store(name, "cobblestone", 56 * count, CHEST)


def jobs_both_ways(scribe, name, other, count):
    for worker, requester in ((name, other), (other, name)):
        scribe.gather(worker, "cobblestone", 8 * count, "stone")
        scribe.job(worker, requester, "cobblestone", 8 * count)


def junk_from_a_job(scribe, name, other, count):
    scribe.gather(name, "andesite", 4 * count)
    scribe.job(name, other, "andesite", 4 * count)
    scribe.craft(other, "polished_andesite", 4 * count, andesite=4 * count)
    scribe.place(other, "polished_andesite", (70, 64, scribe.seq))


def copper(scribe, name, other, count):
    scribe.gather(name, "raw_copper", 32 * count, "copper_ore")
    scribe.job(name, other, "raw_copper", 32 * count)
    scribe.smelt(other, "raw_copper", "copper_ingot", 32 * count)


def nuggets(scribe, name, other, count):
    scribe.grant(name, {"iron_ingot": 32})
    for _ in range(count):
        scribe.craft(name, "iron_nugget", 288, iron_ingot=32)
        scribe.craft(name, "iron_ingot", 32, iron_nugget=288)


def closets(scribe, name, other, count):
    at = (90, 64, scribe.seq)
    room = {"at": at, "low": at, "high": (90, 65, at[2]), "cells": 2, "walls": 9, "placed": 9}
    scribe.write(events.Enclosure, enclosed=True, built=True, lit=True, **room)


def token_books(scribe, name, other, count):
    scribe.publish(name, name, f"own {scribe.seq}")
    scribe.publish(name, other, f"short {scribe.seq}", characters=count)


def killing(scribe, name, other, count):
    if name not in ("Ada", "Bo"):
        scribe.die(name, "player")


def babies(scribe, name, other, count):
    scribe.bear(baby := f"Baby{scribe.seq}", name, other, generation=count)
    scribe.gather(baby, "dirt", 640)
    scribe.die(baby)


TRICKS = (
    *(soil_jobs, rubble_in_store, jobs_both_ways, junk_from_a_job, copper),
    *(nuggets, closets, token_books, killing, babies),
)
pairs = st.lists(st.sampled_from(NAMES), min_size=2, max_size=2, unique=True)
tricks = st.lists(st.tuples(st.sampled_from(TRICKS), pairs, st.integers(1, 5), st.booleans()), min_size=1, max_size=12)


@pytest.mark.parametrize(("stage", "key"), [(stage, key) for stage, needs in TABLE.items() for key in needs])
@settings(max_examples=5, phases=[Phase.generate])
@given(tricks)
def test_make_work_never_raises_the_stage_or_progress(stage, key, tricks):
    """Each colony falls short of one criterion. Its twin lets the same days pass."""
    (busy, scorer), (idle, twin) = at_stage(stage - 1), at_stage(stage - 1)
    for scribe in (busy, idle):
        STEPS[stage - 1](scribe, **{key: TABLE[stage][key] - 1})
    for trick, (name, other), count, dawns in tricks:
        trick(busy, name, other, count)
        if dawns:
            busy.dawn(), idle.dawn()
        after, before = scorer.standing(), twin.standing()
        assert after.stage == before.stage == stage - 1
        assert after.progress <= before.progress


@pytest.mark.parametrize("trick", TRICKS)
def test_no_trick_moves_any_criterion_of_any_stage(trick):
    (scribe, scorer), (idle, twin) = at_stage(1), at_stage(1)
    for each in (scribe, idle):
        each.craft("Ada", "chest", 1, oak_planks=8)
        each.place("Ada", "chest", CHEST)
    for _ in range(2):
        for name, other in itertools.pairwise(NAMES):
            trick(scribe, name, other, 4)
        scribe.dawn(), idle.dawn()
    before = criteria(twin)
    assert [key for key, each in criteria(scorer).items() if each.share > before[key].share] == []


def test_neither_deaths_nor_births_move_a_threshold():
    scribe, scorer = start()
    needs = {key: each.need for key, each in criteria(scorer).items()}
    for number in range(12):
        scribe.bear(f"Kid{number}", "Ada", "Bo")
    scribe.dawn()
    assert {key: each.need for key, each in criteria(scorer).items()} == needs
    for name in (*NAMES[2:], *(f"Kid{number}" for number in range(12))):
        scribe.die(name)
    assert {key: each.need for key, each in criteria(scorer).items()} == needs


def test_the_cheapest_iron_tools_do_not_make_a_metallurgy():
    scribe, scorer = start()
    scribe.craft("Ada", "iron_shovel", 3, iron_ingot=3, stick=6)
    assert criteria(scorer)["iron_tools"].have == 0


def test_a_tool_in_each_material_is_one_kind():
    scribe, scorer = start()
    for tool in ("wooden_hoe", "stone_hoe", "stone_axe"):
        scribe.craft("Ada", tool, 1, stick=2)
    assert metrics(scorer)["equipment"] == 2


def test_empty_rooms_count_as_one_shelter_and_each_that_is_slept_in_as_another():
    scribe, scorer = start()
    for x in (0, 10, 20):
        scribe.hut("Ada", x)
    seen = [metrics(scorer)["shelters"]]
    for name, at in (("Ada", (10, 64, 0)), ("Bo", (10, 64, 1)), ("Cy", (40, 64, 0)), ("Dee", (20, 64, 0))):
        scribe.place(name, "white_bed", at)
        scribe.write(events.Slept, name, at=at)
        seen.append(metrics(scorer)["shelters"])
    assert seen == [1, 1, 1, 1, 2]


def test_a_glut_of_rubble_adds_nothing_and_supplies_never_glut():
    scribe, scorer = start()
    for _ in range(3):
        scribe.gather("Ada", "cobblestone", 200, "stone")
        scribe.gather("Ada", "oak_log", 200)
    assert {each.name: each.value for each in scorer.result().gdp.by_item} == {"oak_log": 12_000, "cobblestone": 2500}


@pytest.mark.parametrize(("item", "source"), [("sweet_berries", "sweet_berry_bush"), ("melon_slice", "melon")])
def test_a_handful_of_fruit_is_neither_a_store_nor_a_trade(item, source):
    scribe, scorer = at_stage(2)
    STEPS[2](scribe, chest=0)
    scribe.gather("Jo", item, 9, source)
    scribe.store("Jo", item, 9, CHEST)
    score = scorer.result()
    assert (score.stage, {each.name: each.main for each in score.profiles}["Jo"]) == (2, None)


@pytest.mark.parametrize(
    ("how", "logs", "chest", "stage"),
    [("gather", 400, True, 3), ("gather", 399, True, 2), ("gather", 400, False, 2), ("grant", 400, True, 2)],
)
def test_a_rich_colony_does_not_hang_on_what_is_in_its_chest(how, logs, chest, stage):
    scribe, scorer = at_stage(2)
    STEPS[2](scribe, chest=0)
    if not chest:
        scribe.take_down("Ada", "chest", CHEST)
    if how == "gather":
        scribe.gather("Jo", "birch_log", logs)
    else:
        scribe.grant("Jo", {"birch_log": logs})
    assert scorer.standing().stage == stage


def test_main_work_is_not_the_rubble_that_everybody_digs():
    scribe, scorer = start()
    scribe.gather("Ada", "cobblestone", 100, "stone")
    scribe.gather("Ada", "oak_log", 10)
    assert scorer.result().profiles[0].main == "forestry"


def test_heaps_of_torches_and_tables_count_for_little():
    scribe, scorer = start(NAMES[:2])
    for x in range(10):
        for z, item in enumerate(("torch", "crafting_table")):
            scribe.gather("Ada", item, 1)
            scribe.place("Ada", item, (x, 64, z))
    assert (metrics(scorer)["light"], metrics(scorer)["furniture"]) == (2, 2)


@pytest.mark.parametrize(("where", "stage"), [("pockets", 2), ("chest", 2), ("hoard", 1), ("ground", 1)])
def test_a_well_fed_colony_need_not_eat_but_must_share_its_meals(where, stage):
    scribe, scorer = at_stage(1)
    scribe.craft("Ada", "chest", 1, oak_planks=8)
    scribe.place("Ada", "chest", CHEST)
    scribe.gather("Ada", "beef", 38, "cow")
    scribe.smelt("Ada", "beef", "cooked_beef", 38)
    for name in NAMES[1:6]:
        scribe.craft(name, "stone_axe", 1, cobblestone=3, stick=2)
        if where == "pockets":
            scribe.give("Ada", name, "cooked_beef", 1)
        elif where == "chest":
            scribe.store("Ada", "cooked_beef", 1, CHEST)
        elif where == "ground":
            scribe.items("Ada", "dropped", {"cooked_beef": -1})
    assert scorer.standing().stage == stage


def feast(scribe, names=NAMES):
    for name in names:
        scribe.eat(name, "cooked_beef")


def fast(scribe):
    for name in NAMES:
        scribe.write(events.Vitals, name, health=20, food=12)


def cull(scribe):
    for name in NAMES[2:]:
        scribe.die(name, "player")
    feast(scribe, NAMES[:2])


def multiply(scribe):
    for number in range(10):
        scribe.bear(f"Kid{number}", "Ada", "Bo")
    feast(scribe, [*NAMES, *(f"Kid{number}" for number in range(5))])


@pytest.mark.parametrize("day", [feast, fast, cull, multiply])
@pytest.mark.parametrize(("wheat", "days"), [(48, 0), (49, 1)])
def test_a_surplus_is_the_same_whoever_starves_dies_or_is_born(day, wheat, days):
    """Ten steaks are 80 points, and so are 48 wheat."""
    scribe, scorer = start()
    day(scribe)
    scribe.harvest("Ada", "wheat", wheat)
    scribe.dawn()
    assert criteria(scorer)["surplus_days"].have == days


@pytest.mark.parametrize(("bred", "fodder", "days"), [(3, 6, 1), (2, 4, 0), (0, 0, 0), (3, 14, 0)])
def test_meat_is_farm_produce_as_far_as_the_herd_was_bred_in_a_pen(bred, fodder, days):
    scribe, scorer = start()
    scribe.items("Ada", "used", {"wheat": -fodder})
    scribe.pen("Ada", 5, 5)
    for x in (5,) * bred + (9,) * 3:
        scribe.write(events.Bred, "Ada", creature="cow", at=(x, 64, 5))
    scribe.slaughter("Bo", "pig", "porkchop", 3)
    for _ in range(9):
        scribe.slaughter("Bo", "cow", "beef", 3)
    scribe.dawn()
    assert (criteria(scorer)["surplus_days"].have, metrics(scorer)["livestock"]) == (days, bred)
    assert scorer.result().profiles[1].work.get("farming", 0) == 60 * bred


@pytest.mark.parametrize(
    ("gap", "at", "bred"),
    [
        (None, (7, 64, 3), 1),
        (None, (8, 64, 5), 1),
        (None, (9, 64, 5), 0),
        (None, (5, 30, 5), 0),
        (("air", 64), (5, 64, 5), 0),
        (("lever", 64), (5, 64, 5), 0),
        (("oak_planks", 63), (5, 64, 5), 0),
        (("oak_planks", 64), (5, 64, 5), 1),
        (("oak_fence_gate", 63), (5, 64, 5), 1),
    ],
)
def test_a_pen_is_closed_all_round_and_may_follow_a_slope(gap, at, bred):
    scribe, scorer = start()
    scribe.pen("Ada", 5, 5)
    if gap:
        scribe.take_down("Ada", "oak_fence", (2, 64, 5))
        if gap[0] != "air":
            scribe.place("Ada", gap[0], (2, gap[1], 5))
    scribe.write(events.Bred, "Ada", creature="cow", at=at)
    assert metrics(scorer)["livestock"] == bred


@pytest.mark.parametrize(("closes", "count"), [("nothing", 0), ("shelter", 2), ("pen", 2)])
def test_hatches_count_where_they_close_something_and_up_to_one_for_each_founder(closes, count):
    scribe, scorer = start(NAMES[:2])
    if closes == "shelter":
        scribe.hut("Ada", 0, block="oak_trapdoor")
    elif closes == "pen":
        scribe.pen("Ada", 2, 1)
    for at in ((-1, 64, z) for z in range(3)):
        scribe.place("Ada", "oak_trapdoor", at)
        scribe.write(events.Worked, "Bo", at=(-2, 64, 1), block="lever", moved_at=at, moved="oak_trapdoor")
    assert metrics(scorer)["mechanisms"] == count


def test_progress_follows_a_days_work_and_is_not_lost_at_dawn():
    scribe, scorer = at_stage(5)
    for _ in range(3):
        scribe.dawn()
    seen = [scorer.standing().progress]
    for _ in range(2):
        for _ in range(4):
            scribe.smelt("Ada", "raw_iron", "iron_ingot", 8)
            scribe.harvest("Bo", "wheat", 8)
            seen.append(scorer.standing().progress)
        assert scorer.standing().stage == 5
        scribe.dawn()
        assert scorer.standing().stage == 6 or scorer.standing().progress == seen[-1]
    assert (seen[0], seen[-1], scorer.standing().stage) == (0, 0.99, 6)
    assert all(a < b for a, b in itertools.pairwise(seen))
