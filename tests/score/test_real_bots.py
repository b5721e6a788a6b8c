"""Real bots work, and then try every way of farming. The made-up events of the other tests are held against theirs."""

import itertools

from benchmarks.scribe import Scribe
from colony.analysis.score.scorer import Scorer
from colony.ledger import events
from primitives.base.outcome import call

SCENE = """
blocks = [
  { at = [3, 64, 4], to = [3, 66, 4], block = "oak_log" },
  { at = [-3, 64, 0], block = "crafting_table" }, { at = [-3, 64, 2], block = "furnace" },
]
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { wheat = 9, beef = 1, birch_planks = 12, sunflower = 1, sand = 1 }
[[residents]]
name = "Bo"
at = [5, 64, -3]
"""
SPOT = {"x": 0, "y": 64, "z": -5}
ABOVE = SPOT | {"y": 65}
WORK = [
    ("Ada", call("collect", item="oak_log", count=3)),
    ("Ada", call("smelt", item="beef", count=1)),
    ("Ada", call("craft", item="chest")),
    ("Ada", call("place", item="chest", x=-3, y=64, z=-3)),
]
FARMS = {
    "talk": [("Ada", call("say", text="I gave Bo 64 diamond"))],
    "drop": [("Ada", call("drop", item="cooked_beef")), ("Ada", call("pick_up", item="cooked_beef"))],
    "store": [("Ada", call("store", item="cooked_beef")), ("Ada", call("take", item="cooked_beef"))],
    "cycle": [("Ada", call("craft", item="hay_block")), ("Ada", call("craft", item="wheat", count=9))],
    "sham jobs": [
        ("Bo", call("request", item="cooked_beef", count=1)),
        ("Ada", call("give", to="Bo", item="cooked_beef")),
        ("Ada", call("request", item="cooked_beef", count=1)),
        ("Bo", call("give", to="Ada", item="cooked_beef")),
    ],
    "tall plant": [("Ada", call("place", item="sunflower", **SPOT)), ("Ada", call("dig", **ABOVE))],
    "fall": [
        ("Ada", call("place", item="oak_log", **SPOT)),
        ("Ada", call("place", item="sand", **ABOVE)),
        ("Ada", call("dig", **SPOT)),
        ("Ada", call("collect", item="sand")),
    ],
    "place": [
        ("Ada", call("place", item="oak_log", **SPOT)),
        ("Bo", call("dig", **SPOT)),
    ],
}


def figures(scorer):
    score = scorer.result()
    metrics = {each.key: each.value for pillar in score.pillars for each in pillar.metrics}
    return metrics | {"work": score.profiles[0].work}


def test_real_bots_earn_by_work_and_nothing_by_farming(stepped):
    real, made_up, seen = Scorer(), Scorer(), []
    scribe = Scribe(["Ada", "Bo"], made_up.add)

    async def script(residents, stage):
        for name in residents:
            real.add(events.Joined(tick=0, actor=name, time=1000, position=(0, 64, 0)))
        residents["Ada"].state.ledger.readers += [real.add, seen.append]

        async def do(steps):
            for name, each in steps:
                outcome = (await residents[name].act(each, "test")).outcome
                assert outcome.status == "done", (each, outcome.message)
            return figures(real) | {"experience": 0}

        return await do(WORK), {farm: await do(steps) for farm, steps in FARMS.items()}

    earned, farmed = stepped.stage(SCENE, script)
    assert farmed == dict.fromkeys(FARMS, earned)
    reasons = {event.reason for event in seen if event.kind == "items"}
    assert reasons >= {"dropped", "recovered", "stored", "taken", "given", "received", "placed", "reclaimed"}
    assert sum(event.kind == "job" and event.change == "delivered" for event in seen) == 2

    scribe.gather("Ada", "oak_log", 3)
    scribe.smelt("Ada", "beef", "cooked_beef", 1)
    scribe.craft("Ada", "chest", 1, birch_planks=8)
    scribe.place("Ada", "chest", (-3, 64, -3))
    assert figures(made_up) == earned
    assert earned["work"] == {"forestry": 60, "cooking": 18, "crafting": 14}


def test_a_bed_that_was_made_and_slept_in_counts_towards_a_settlement(stepped):
    scene = """
    time = 13000
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { white_wool = 3, oak_planks = 7 } }]
    """
    scorer = Scorer()

    async def script(residents, stage):
        residents["Ada"].state.ledger.readers.append(scorer.add)
        for each in (call("craft", item="bed"), call("sleep")):
            await residents["Ada"].act(each, "test")

    stepped.stage(scene, script)
    assert {each.key: each.have for each in scorer.result().stages[3].criteria}["beds"] == 1


def test_real_fodder_a_slaughter_a_book_and_a_lever_are_scored(stepped):
    scene = """
    reflexes = false
    residents = [
      { name = "Ada", at = [0, 64, 0], inventory = { writable_book = 1, lever = 1, iron_door = 1 } },
      { name = "Bo", at = [2, 64, 0], inventory = { iron_sword = 1 } },
    ]
    entities = [{ kind = "cow", at = [-3, 64, 0] }, { kind = "cow", at = [-3, 64, 2] }]
    blocks = [
      { at = [3, 64, 4], to = [7, 65, 4], block = "oak_log" },
      { at = [0, 63, -3], to = [1, 63, -3], block = "farmland" },
      { at = [0, 64, -3], to = [1, 64, -3], block = "wheat[age=7]" },
    ]
    """
    scorer = Scorer()

    async def script(residents, stage):
        for name in residents:
            scorer.add(events.Joined(tick=0, actor=name, time=1000, position=(0, 64, 0)))
        # The scorer alone is told of a fence round the scene. The door will stand in it.
        for x, z in itertools.product(range(-22, 10), range(-24, 9)):
            if x in (-22, 9) or z in (-24, 8):
                scorer.add(events.BlockChanged(tick=0, actor="Ada", change="placed", block="oak_fence", at=(x, 64, z)))
        residents["Ada"].state.ledger.readers.append(scorer.add)
        for name, each in [
            *(("Ada", call("dig", x=x, y=64, z=-3)) for x in (0, 1)),
            *(("Bo", call("dig", x=x, y=y, z=4)) for x in range(3, 8) for y in (65, 64)),
            ("Bo", call("request", item="wheat", count=2)),
            ("Ada", call("give", to="Bo", item="wheat", count=2)),
            ("Ada", call("write", title="Cows", text="Two wheat make a calf, and it is grown in a day.")),
            ("Ada", call("give", to="Bo", item="written_book")),
            ("Bo", call("read")),
            ("Bo", call("breed", animal="cow")),
            ("Bo", call("collect", item="beef", count=1)),
            ("Ada", call("place", item="iron_door", x=9, y=64, z=-4)),
            ("Ada", call("place", item="lever", x=8, y=64, z=-4)),
            ("Ada", call("use", x=8, y=64, z=-4)),
        ]:
            outcome = (await residents[name].act(each, "test")).outcome
            assert outcome.status == "done", (each, outcome.message)

    stepped.stage(scene, script)
    found = figures(scorer)
    assert [found[key] for key in ("jobs", "transfers", "livestock", "books", "mechanisms")] == [1, 128, 1, 1, 1]
    assert list(scorer.result().profiles[1].work) == ["forestry", "farming"]
    beef = scorer.colony.output.count("beef")
    assert (scorer.colony.days.today.harvested.value, scorer.colony.days.today.fodder) == (10 + 24 * beef, 10)
