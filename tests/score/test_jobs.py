"""A job counts when its goods were needed and were used."""

import pytest

from benchmarks.scribe import FURNACE
from colony.ledger import events
from tests.score.colonies import CHEST, metrics, start


def jobs(scorer):
    return scorer.colony.trade.jobs.value


def work(scribe, name, coins=200):
    scribe.gather(name, "leather", coins // 20, "cow")


def order(scribe, item, count, worker="Ada", requester="Bo"):
    work(scribe, requester)
    scribe.gather(worker, item, count)
    scribe.job(worker, requester, item, count)


def light(scribe, name, count, apart, dug="stone", item="torch"):
    for x in range(-4, apart * count + 4):
        for y in (64, 65):
            scribe.write(events.BlockChanged, name, change="broke", block=dug, at=(x, y, 30))
    for number in range(count):
        scribe.place(name, item, (apart * number, 64, 30))
    scribe.dawn()


def light_a_cave(scribe):
    for x in range(0, 25, 5):
        scribe.place("Bo", "torch", (x, 20, 30))
        scribe.write(events.BlockChanged, "Bo", change="broke", block="iron_ore", at=(x + 2, 21, 33))


def cook(scribe, count=10, eaten=10, diner="Bo"):
    scribe.smelt("Bo", "beef", "cooked_beef", count)
    if diner != "Bo":
        scribe.give("Bo", diner, "cooked_beef", count)
    for _ in range(min(count, eaten)):
        scribe.eat(diner, "cooked_beef")


def burn(scribe, raw, product):
    scribe.store("Bo", "coal", 10, FURNACE, "furnace")
    scribe.store("Bo", raw, 64, FURNACE, "furnace")
    scribe.stow("Bo", FURNACE, "furnace", "smelted", {raw: -64, "coal": -10, product: 64})
    scribe.take("Bo", product, 64, FURNACE, "furnace")
    for _ in range(64 * (product == "cooked_cod")):
        scribe.eat("Bo", product)


def make_a_bed(scribe, slept):
    scribe.craft("Bo", "white_bed", 1, white_wool=3)
    scribe.place("Bo", "white_bed", (9, 64, 9))
    if slept:
        scribe.write(events.Slept, "Bo", at=(9, 64, 9))
    scribe.dawn()


def make_torches(scribe):
    scribe.craft("Bo", "torch", 40, coal=10)
    scribe.give("Bo", "Cy", "torch", 40)
    light(scribe, "Cy", 40, 6)


def make_buttons(scribe):
    scribe.craft("Bo", "oak_planks", 40, oak_log=10)
    scribe.craft("Bo", "oak_button", 40, oak_planks=40)
    for x in range(40):
        scribe.place("Bo", "oak_button", (x, 64, 40))
    scribe.dawn()


def feed(scribe, bred, penned=True):
    if penned:
        scribe.pen("Cy", 5, 5)
    scribe.items("Bo", "used", {"wheat": -2})
    if bred:
        scribe.write(events.Bred, "Bo", creature="cow", at=(5, 64, 5))


def set_up(scribe, at, item="furnace"):
    scribe.hut("Cy", 0)
    scribe.place("Bo", item, at)
    scribe.dawn()


USES = {
    "eaten": ("cooked_beef", 3, lambda s: s.eat("Bo", "cooked_beef"), 1),
    "two steaks": ("cooked_beef", 2, lambda s: [s.eat("Bo", "cooked_beef") for _ in range(2)], 0),
    "a dish of berries": ("sweet_berries", 8, lambda s: [s.eat("Bo", "sweet_berries") for _ in range(4)], 1),
    "a few berries": ("sweet_berries", 7, lambda s: [s.eat("Bo", "sweet_berries") for _ in range(7)], 0),
    "kept": ("cooked_beef", 9, lambda s: s.dawn(), 0),
    "stored": ("cooked_beef", 9, lambda s: s.store("Bo", "cooked_beef", 9, CHEST), 0),
    "passed on": ("cooked_beef", 3, lambda s: (s.give("Bo", "Cy", "cooked_beef", 3), s.eat("Cy", "cooked_beef")), 0),
    "fodder": ("wheat", 2, lambda s: feed(s, True), 1),
    "fodder for nothing": ("wheat", 2, lambda s: feed(s, False), 0),
    "fodder for game": ("wheat", 2, lambda s: feed(s, True, penned=False), 0),
    "a field": ("wheat_seeds", 50, lambda s: [s.place("Bo", "wheat_seeds", (x, 64, 9)) for x in range(50)], 1),
    "a token of seeds": ("wheat_seeds", 49, lambda s: [s.place("Bo", "wheat_seeds", (x, 64, 9)) for x in range(49)], 0),
    "a berry": ("sweet_berries", 8, lambda s: s.eat("Bo", "sweet_berries"), 0),
    "ore": ("raw_iron", 4, lambda s: s.smelt("Bo", "raw_iron", "iron_ingot", 4), 1),
    "a token of ore": ("raw_iron", 3, lambda s: s.smelt("Bo", "raw_iron", "iron_ingot", 3), 0),
    "meat": ("beef", 10, cook, 1),
    "meat for another's meals": ("beef", 10, lambda s: cook(s, diner="Cy"), 1),
    "meat that is only cooked": ("beef", 10, lambda s: cook(s, eaten=0), 0),
    "a token of meat": ("beef", 9, lambda s: cook(s, 9), 0),
    "a token of stone": ("cobblestone", 19, lambda s: (s.hut("Bo", 20), s.dawn()), 0),
    "copper": ("raw_copper", 32, lambda s: s.smelt("Bo", "raw_copper", "copper_ingot", 32), 0),
    "fuel for meals": ("coal", 10, lambda s: burn(s, "cod", "cooked_cod"), 1),
    "fuel for iron": ("coal", 10, lambda s: burn(s, "raw_iron", "iron_ingot"), 1),
    "fuel for stone": ("coal", 10, lambda s: burn(s, "cobblestone", "stone"), 0),
    "torches apart": ("torch", 5, lambda s: light(s, "Bo", 5, 5), 1),
    "torches in a cave": ("torch", 5, light_a_cave, 1),
    "torches in a field": ("torch", 5, lambda s: light(s, "Bo", 5, 5, dug="grass_block"), 0),
    "a campfire in a mine": ("campfire", 1, lambda s: light(s, "Bo", 1, 5, item="campfire"), 0),
    "a lantern at home": ("lantern", 1, lambda s: set_up(s, (1, 64, 1), "lantern"), 1),
    "a stonecutter at home": ("stonecutter", 1, lambda s: set_up(s, (1, 64, 1), "stonecutter"), 0),
    "too few torches": ("torch", 5, lambda s: light(s, "Bo", 4, 5), 0),
    "torches in a heap": ("torch", 8, lambda s: light(s, "Bo", 8, 1), 0),
    "coal for another's torches": ("coal", 10, make_torches, 1),
    "wool slept on": ("white_wool", 3, lambda s: make_a_bed(s, True), 1),
    "wool not slept on": ("white_wool", 3, lambda s: make_a_bed(s, False), 0),
    "junk": ("oak_log", 10, make_buttons, 0),
    "walls": ("cobblestone", 33, lambda s: (s.hut("Bo", 20), s.dawn()), 1),
    "an empty second hut": ("cobblestone", 33, lambda s: (s.hut("Cy", 0), s.hut("Bo", 20)), 0),
    "a carrot sown": ("carrot", 9, lambda s: [s.place("Bo", "carrot", (x, 64, 9)) for x in range(9)], 0),
    "a shovel in snow": ("iron_shovel", 1, lambda s: s.gather("Bo", "snowball", 99, "snow_block"), 0),
    "a pickaxe in rock": ("iron_pickaxe", 1, lambda s: s.gather("Bo", "cobblestone", 20, "stone"), 1),
    "a block in the open": ("oak_log", 10, lambda s: [s.place("Bo", "oak_log", (x, 64, 9)) for x in range(10)], 0),
    "a furnace at home": ("furnace", 1, lambda s: set_up(s, (1, 64, 1)), 1),
    "a furnace in the wild": ("furnace", 1, lambda s: set_up(s, (40, 64, 1)), 0),
    "an axe at work": ("stone_axe", 1, lambda s: s.gather("Bo", "oak_log", 10), 1),
    "an axe hardly used": ("stone_axe", 1, lambda s: s.gather("Bo", "oak_log", 9), 0),
    "an axe in a mine": ("stone_axe", 1, lambda s: s.gather("Bo", "coal", 30, "coal_ore"), 0),
    "a shovel in soil": ("stone_shovel", 1, lambda s: s.gather("Bo", "dirt", 99), 0),
    "armour in a fight": ("iron_boots", 1, lambda s: s.write(events.Hurt, "Bo", damage="mob", by="zombie"), 1),
    "armour in a sham fight": ("iron_boots", 1, lambda s: s.write(events.Hurt, "Bo", damage="player", by="Cy"), 0),
}


@pytest.mark.parametrize(("item", "count", "use", "counts"), USES.values(), ids=USES)
def test_a_job_counts_only_once_its_goods_are_put_to_use(item, count, use, counts):
    scribe, scorer = start()
    order(scribe, item, count)
    assert jobs(scorer) == 0
    use(scribe)
    scribe.dawn()
    assert jobs(scorer) == counts


@pytest.mark.parametrize(
    "hide",
    [
        lambda scribe: None,
        lambda scribe: scribe.items("Bo", "dropped", {"cooked_mutton": -1}),
        lambda scribe: scribe.store("Bo", "cooked_mutton", 1, CHEST),
        lambda scribe: scribe.store("Bo", "cooked_mutton", 1, FURNACE, "furnace"),
        lambda scribe: scribe.give("Bo", "Cy", "cooked_mutton", 1),
        lambda scribe: (scribe.store("Bo", "cooked_mutton", 1, CHEST), scribe.dawn()),
    ],
)
def test_what_the_requester_has_or_has_just_put_aside_is_used_first(hide):
    scribe, scorer = start()
    scribe.gather("Bo", "cooked_mutton", 1)
    hide(scribe)
    order(scribe, "cooked_beef", 3)
    scribe.eat("Bo", "cooked_beef")
    assert jobs(scorer) == 0
    scribe.eat("Bo", "cooked_mutton" if scribe.held["Bo"]["cooked_mutton"] else "cooked_beef")
    assert jobs(scorer) == 1


@pytest.mark.parametrize(("coins", "dawns", "counts"), [(0, 0, 0), (180, 0, 0), (200, 0, 1), (200, 1, 1), (200, 2, 0)])
def test_whoever_waits_idle_for_goods_makes_no_job_however_hard_it_works_afterwards(coins, dawns, counts):
    scribe, scorer = start()
    work(scribe, "Bo", coins)
    for _ in range(dawns):
        scribe.dawn()
    scribe.gather("Ada", "stone_pickaxe", 1)
    scribe.job("Ada", "Bo", "stone_pickaxe", 1)
    scribe.gather("Bo", "coal", 64, "coal_ore")
    assert (jobs(scorer), metrics(scorer)["transfers"]) == (counts, 100)


def test_what_was_put_aside_two_days_ago_is_forgotten():
    scribe, scorer = start()
    scribe.gather("Bo", "bread", 9)
    scribe.store("Bo", "bread", 9, CHEST)
    scribe.dawn(), scribe.dawn()
    order(scribe, "cooked_beef", 3)
    scribe.eat("Bo", "cooked_beef")
    assert jobs(scorer) == 1


@pytest.mark.parametrize(("had", "dropped", "counts"), [("wooden_axe", 0, 1), ("stone_axe", 0, 0), ("iron_axe", 1, 0)])
def test_a_tool_is_needed_by_one_who_has_none_as_good(had, dropped, counts):
    scribe, scorer = start()
    scribe.gather("Bo", had, 1)
    if dropped:
        scribe.items("Bo", "dropped", {had: -1})
    order(scribe, "stone_axe", 1)
    scribe.gather("Bo", "oak_log", 10)
    assert jobs(scorer) == counts


@pytest.mark.parametrize(
    ("has", "tool", "counts"),
    [
        ("birch_log", "stone_axe", 0),
        ("stick", "stone_pickaxe", 0),
        ("birch_log", "iron_axe", 1),
        ("dirt", "stone_axe", 1),
    ],
)
@pytest.mark.parametrize("hidden", [False, True])
def test_a_stone_tool_is_not_needed_by_one_who_has_wood(has, tool, counts, hidden):
    scribe, scorer = start()
    scribe.gather("Bo", has, 1)
    if hidden:
        scribe.store("Bo", has, 1, CHEST)
    order(scribe, tool, 1)
    scribe.gather("Bo", "oak_log", 10)
    scribe.gather("Bo", "coal", 10, "coal_ore")
    assert jobs(scorer) == counts


def test_one_need_that_is_split_into_many_jobs_counts_once_a_day():
    scribe, scorer = start()
    for day in (1, 2):
        for worker in ("Ada", "Cy", "Dee"):
            order(scribe, "beef", 10, worker)
            cook(scribe)
        assert (jobs(scorer), metrics(scorer)["transfers"]) == (day, 600 * day)
        scribe.dawn()


def test_one_hunger_makes_one_job_whatever_food_is_asked_for():
    scribe, scorer = start()
    for meat in ("beef", "mutton"):
        order(scribe, meat, 10)
        scribe.smelt("Bo", meat, f"cooked_{meat}", 10)
        for _ in range(10):
            scribe.eat("Bo", f"cooked_{meat}")
    for food in ("apple", "bread"):
        order(scribe, food, 4)
        scribe.eat("Bo", food)
    assert (jobs(scorer), metrics(scorer)["transfers"]) == (1, 400 + 80 + 240)


def test_a_tool_of_each_material_makes_one_job():
    scribe, scorer = start()
    for axe in ("stone_axe", "iron_axe"):
        order(scribe, axe, 1)
        scribe.gather("Bo", "oak_log", 10)
    assert (jobs(scorer), metrics(scorer)["transfers"]) == (1, 100 + 925)


def test_a_golden_tool_is_no_better_for_being_dear():
    scribe, scorer = start()
    scribe.gather("Bo", "stone_axe", 1)
    order(scribe, "golden_axe", 1)
    scribe.gather("Bo", "oak_log", 10)
    assert (jobs(scorer), metrics(scorer)["transfers"]) == (0, 0)


def test_a_suit_of_armour_makes_one_job():
    scribe, scorer = start()
    for piece in ("leather_boots", "leather_helmet", "iron_leggings"):
        order(scribe, piece, 1)
    scribe.write(events.Hurt, "Bo", damage="mob", by="zombie")
    assert jobs(scorer) == 1


@pytest.mark.parametrize("first", ["beside it", "in another shelter", "taken down", "outside"])
@pytest.mark.parametrize(("had", "item"), [("chest", "barrel"), ("furnace", "smoker"), ("torch", "campfire")])
def test_only_the_first_fitting_for_a_purpose_is_needed(had, item, first):
    scribe, scorer = start()
    at = {"in another shelter": (21, 64, 1), "outside": (40, 64, 1)}.get(first, (0, 64, 0))
    scribe.place("Cy", had, at)
    for x in (0, 20):
        scribe.hut("Cy", x)
    if first == "taken down":
        scribe.take_down("Cy", had, at)
    order(scribe, item, 1)
    scribe.place("Bo", item, at if first == "taken down" else (2, 64, 2))
    scribe.dawn()
    assert jobs(scorer) == (first == "outside")


@pytest.mark.parametrize(("sleeper", "taken_down", "counts"), [("Cy", 0, 1), ("Bo", 0, 0), ("Cy", 1, 0)])
def test_a_bed_is_needed_if_more_sleep_in_one_than_ever_before(sleeper, taken_down, counts):
    scribe, scorer = start()
    scribe.place("Cy", "red_bed", (20, 64, 9))
    scribe.write(events.Slept, sleeper, at=(20, 64, 9))
    if taken_down:
        scribe.take_down("Cy", "red_bed", (20, 64, 9))
    order(scribe, "white_wool", 3)
    make_a_bed(scribe, slept=True)
    assert jobs(scorer) == counts


def build(scribe):
    scribe.hut("Bo", 20, block="oak_planks")
    scribe.dawn()


@pytest.mark.parametrize("has", [0, 9])
@pytest.mark.parametrize(
    ("own", "item", "count", "use"),
    [
        ("mutton", "beef", 10, cook),
        ("bread", "apple", 4, lambda s: s.eat("Bo", "apple")),
        ("birch_log", "oak_planks", 40, build),
    ],
)
def test_nothing_is_needed_by_one_who_has_as_good_by_another_name(has, own, item, count, use):
    scribe, scorer = start()
    scribe.gather("Bo", own, has)
    order(scribe, item, count)
    use(scribe)
    assert jobs(scorer) == (not has)


@pytest.mark.parametrize("eaten_first", [False, True])
@pytest.mark.parametrize(
    ("way", "count", "counts"), [("dropped", 4, 1), ("dropped", 5, 0), ("given", 5, 0), ("stored", 9, 1)]
)
def test_a_job_does_not_count_if_half_of_it_is_thrown_away(eaten_first, way, count, counts):
    scribe, scorer = start()
    order(scribe, "cooked_beef", 10)
    if eaten_first:
        scribe.eat("Bo", "cooked_beef")
    scribe.items("Bo", way, {"cooked_beef": -count})
    scribe.dawn(), scribe.dawn()
    if not eaten_first:
        scribe.eat("Bo", "cooked_beef")
    assert (jobs(scorer), scorer.colony.trade.pairs.value) == (counts, counts)


@pytest.mark.parametrize(("own", "eaten", "days"), [(6, 6, 2), (6, 3, 1), (3, 6, 1), (0, 6, 0)])
def test_each_item_of_a_gift_that_supplies_two_jobs_counts_for_one(own, eaten, days):
    """The jobs are delivered on different days, so that both can count."""
    scribe, scorer = start()
    work(scribe, "Bo")
    scribe.gather("Ada", "cooked_beef", own)
    scribe.grant("Ada", {"cooked_beef": 6 - own})
    state = {"requester": "Bo", "worker": "Ada", "item": "cooked_beef", "count": 3, "suppliers": {"Ada": 3}}
    state["cause"] = scribe.give("Ada", "Bo", "cooked_beef", 6)
    for job in (1, 2):
        scribe.write(events.JobChanged, "Ada", job=job, change="supplied", moved=3, **state)
        scribe.write(events.JobChanged, "Ada", job=job, change="delivered", **state)
        scribe.dawn()
    for _ in range(eaten):
        scribe.eat("Bo", "cooked_beef")
    assert (jobs(scorer), metrics(scorer)["transfers"]) == (days, 120 * days)


def test_those_who_supply_each_other_with_the_same_goods_needed_nothing():
    scribe, scorer = start()
    for worker, requester in (("Ada", "Bo"), ("Bo", "Ada")):
        order(scribe, "cooked_beef", 3, worker, requester)
        scribe.eat(requester, "cooked_beef")
    assert jobs(scorer) == 0


def test_walls_of_soil_are_no_help():
    scribe, scorer = start()
    order(scribe, "dirt", 33)
    scribe.hut("Bo", 20, block="dirt")
    scribe.dawn()
    assert (metrics(scorer)["shelters"], jobs(scorer), metrics(scorer)["transfers"]) == (1, 0, 0)


@pytest.mark.parametrize(("own", "kit", "coins"), [(8, 0, 480), (4, 4, 240), (0, 8, 0)])
def test_only_what_the_giver_produced_is_help(own, kit, coins):
    scribe, scorer = start()
    scribe.gather("Ada", "raw_iron", own, "iron_ore")
    scribe.grant("Ada", {"raw_iron": kit})
    work(scribe, "Bo")
    scribe.job("Ada", "Bo", "raw_iron", 8)
    scribe.smelt("Bo", "raw_iron", "iron_ingot", 8)
    assert [(tie.value, tie.jobs) for tie in scorer.result().help] == [(coins, bool(own))]
