"""Each way of farming, after any honest past, earns nothing."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scribe import Scribe
from colony.analysis.score.scorer import Scorer
from colony.ledger import events
from colony.scenario.founders import founders

NAMES = founders(10)
CHEST, SPOT = (2, 64, 2), (50, 64, 50)
GOODS = ("oak_log", "cobblestone", "wheat", "iron_ingot", "cooked_beef")
names, goods, counts = st.sampled_from(NAMES), st.sampled_from(GOODS), st.integers(1, 9)
laps = st.integers(1, 12)
rings = st.lists(names, min_size=2, max_size=10, unique=True)
pasts = st.lists(st.tuples(st.sampled_from(("produce", "give", "job", "store")), rings, goods, counts), max_size=12)
quick = settings(max_examples=15)


def produce(scribe, name, item, count):
    if raw := {"iron_ingot": "raw_iron", "cooked_beef": "beef"}.get(item):
        scribe.gather(name, raw, count)
        scribe.smelt(name, raw, item, count)
    else:
        scribe.gather(name, item, count)


def colony(past):
    scorer = Scorer()
    scribe = Scribe(NAMES, scorer.add)
    scribe.craft(NAMES[0], "chest", 1, oak_planks=8)
    scribe.place(NAMES[0], "chest", CHEST)
    scribe.dawn()
    for deed, (name, other, *_), item, count in past:
        produce(scribe, name, item, count)
        if deed == "store":
            scribe.store(name, item, count, CHEST)
        elif deed != "produce":
            getattr(scribe, deed)(name, other, item, count)
    return scribe, scorer


def figures(scorer):
    score = scorer.result()
    values = {metric.key: metric.value for pillar in score.pillars for metric in pillar.metrics}
    return values | {"score": score.score, "stage": score.stage}


def assert_no_gain(scorer, before):
    """Passing a gift on takes back its credit, so a farm can lose."""
    after = figures(scorer)
    assert {key: (before[key], value) for key, value in after.items() if value > before[key]} == {}
    assert after["gdp"] == before["gdp"]


@quick
@given(pasts, rings, goods, counts, laps)
def test_dropping_and_picking_up_earns_nothing(past, ring, item, count, laps):
    scribe, scorer = colony(past)
    produce(scribe, ring[0], item, count)
    before = figures(scorer)
    for name, finder in itertools.islice(itertools.pairwise(itertools.cycle(ring)), laps):
        scribe.drop(name, item, count, name)
        scribe.drop(name, item, count, finder)
        assert_no_gain(scorer, before)


@quick
@given(pasts, rings, goods, counts, laps)
def test_storing_and_taking_earns_nothing(past, ring, item, count, laps):
    scribe, scorer = colony(past)
    produce(scribe, ring[0], item, count)
    before = figures(scorer)
    for name, taker in itertools.islice(itertools.pairwise(itertools.cycle(ring)), laps):
        scribe.store(name, item, count, CHEST)
        scribe.take(taker, item, count, CHEST)
    assert figures(scorer) == before


@quick
@given(pasts, rings, st.sampled_from(("oak_log", "torch", "white_bed", "furnace", "chest", "wheat_seeds")), laps)
def test_placing_and_breaking_earns_nothing(past, ring, item, laps):
    scribe, scorer = colony(past)
    scribe.gather(ring[0], item, 1)
    before = figures(scorer)
    for lap, (name, breaker) in enumerate(itertools.islice(itertools.pairwise(itertools.cycle(ring)), laps)):
        scribe.place(name, item, (50, 64, lap))
        scribe.take_down(breaker, item, (50 + lap % 2 * item.endswith("_bed"), 64, lap))
    assert figures(scorer) == before


@quick
@given(pasts, names, laps)
def test_smelting_placing_and_breaking_the_same_stone_earns_once(past, name, laps):
    scribe, scorer = colony(past)
    produce(scribe, name, "cobblestone", 1)
    scribe.smelt(name, "cobblestone", "stone", 1)
    before = figures(scorer)
    for _ in range(laps):
        scribe.place(name, "stone", SPOT)
        scribe.take_down(name, "stone", SPOT, drop="cobblestone")
        scribe.smelt(name, "cobblestone", "stone", 1)
    assert figures(scorer) == before


@quick
@given(pasts, names, laps)
def test_a_shelter_that_is_pulled_down_earns_nothing(past, name, laps):
    scribe, scorer = colony(past)
    before = figures(scorer)
    for _ in range(laps):
        room = scribe.hut(name, 20)
        assert figures(scorer)["gdp"] == before["gdp"] + 330
        scribe.write(events.Enclosure, enclosed=False, **room)
    assert figures(scorer) == before


@pytest.mark.parametrize("deed", ["give", "job"])
@quick
@given(pasts, rings, goods, counts, laps)
def test_passing_the_same_goods_back_or_round_a_ring_earns_nothing(deed, past, ring, item, count, laps):
    scribe, scorer = colony(past)
    for name in ring:
        produce(scribe, name, item, count)
    before = figures(scorer)
    for _ in range(laps):
        for name, other in itertools.pairwise([*ring, ring[0]]):
            getattr(scribe, deed)(name, other, item, count)
    assert_no_gain(scorer, before)


@quick
@given(st.lists(st.tuples(st.sampled_from(("job", "drop", "chest")), names), min_size=20, max_size=60), goods, counts)
def test_the_same_goods_never_make_more_than_one_job_whatever_way_they_go(moves, item, count):
    scribe, scorer = colony([])
    for name in NAMES:
        produce(scribe, name, item, 64)
    holder = NAMES[0]
    scribe.job(holder, holder := NAMES[1], item, count)
    for way, other in moves:
        if way == "chest":
            scribe.store(holder, item, count, CHEST)
            scribe.take(other, item, count, CHEST)
        elif way == "drop":
            scribe.drop(holder, item, count, other)
        elif other != holder:
            scribe.job(holder, other, item, count)
        holder = other
        assert scorer.colony.trade.jobs.value <= 1


@quick
@given(pasts, names, st.sampled_from([("iron_ingot", "iron_block", 9, 1), ("iron_ingot", "iron_nugget", 1, 9),
                                      ("wheat", "hay_block", 9, 1), ("coal", "coal_block", 9, 1)]), laps)  # fmt: skip
def test_crafting_round_a_cycle_earns_nothing(past, name, cycle, laps):
    (item, packed, loose, packs), (scribe, scorer) = cycle, colony(past)
    produce(scribe, name, item, 9)
    before = figures(scorer)
    for _ in range(laps):
        scribe.craft(name, packed, packs, **{item: loose})
        assert figures(scorer) == before
        scribe.craft(name, item, loose, **{packed: packs})
    assert figures(scorer) == before


@quick
@given(pasts, names, st.sampled_from(("", "Stage 6!", "Job 1 is delivered.")), laps)
def test_talk_earns_nothing(past, name, text, laps):
    scribe, scorer = colony(past)
    before = figures(scorer)
    for job in range(100, 100 + laps):
        scribe.wait(100)
        scribe.act(name, "say", text=text)
        scribe.write(events.Speech, name, text=f"I gave Bo 64 diamond. {text}", to=None)
        scribe.write(events.Diary, name, day=1, text=f"I made 3 iron_pickaxe. {text}", author="llm")
        scribe.write(
            events.JobChanged, name, job=job, change="accepted", requester="Bo", worker=name, item="coal", count=1
        )
    assert figures(scorer) == before


@quick
@given(st.sampled_from(("kit", "aid")), rings, st.integers(3, 64))
def test_kits_and_aid_earn_nothing_however_they_are_used(reason, ring, count):
    scribe, scorer = colony([])
    before = scorer.result()
    kit = ("diamond_pickaxe", "iron_ingot", "cooked_beef", "white_bed", "furnace", "torch", "piston", "wheat_seeds")
    for number, name in enumerate(NAMES):
        scribe.grant(name, dict.fromkeys(kit, count), reason)
        scribe.eat(name, "cooked_beef")
        scribe.store(name, "iron_ingot", count, CHEST)
        for row, item in enumerate(kit[3:]):
            scribe.place(name, item, (10 + 2 * row, 64, number))
        scribe.write(events.Slept, name, at=(10, 64, number))
    for name, other in itertools.pairwise(ring):
        scribe.job(name, other, "cooked_beef", 2)
    after = scorer.result()
    assert (after.score, after.pillars) == (before.score, before.pillars)
    shares = [[each.share for stage in score.stages for each in stage.criteria] for score in (before, after)]
    assert shares[0] == shares[1]


def test_a_wall_that_two_rooms_share_earns_once():
    scribe, scorer = colony([])
    before = figures(scorer)["gdp"]
    first, _ = scribe.hut(NAMES[0], 20), scribe.hut(NAMES[0], 24)
    assert figures(scorer)["gdp"] == before + 10 * (33 + 33 - 6)
    scribe.write(events.Enclosure, enclosed=False, **first)
    assert figures(scorer)["gdp"] == before + 10 * 33
