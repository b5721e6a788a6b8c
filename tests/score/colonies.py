"""Made-up honest colonies of ten founders. Each step meets one stage exactly, unless it is told to fall short."""

from benchmarks.scribe import Scribe
from colony.analysis.score.scorer import Scorer
from colony.ledger import events
from colony.scenario.founders import founders

NAMES = founders(10)
CHEST = (2, 64, 2)
_ORDERS = ("cooked_porkchop", "iron_boots", "iron_axe")


def start(names=NAMES, **manifest):
    scorer = Scorer()
    return Scribe(names, scorer.add, **manifest), scorer


def subsist(scribe, meals=10, diners=5, stone_tools=5):
    scribe.gather("Ada", "beef", meals, "cow")
    scribe.smelt("Ada", "beef", "cooked_beef", meals)
    for name in NAMES[1:diners]:
        scribe.drop("Ada", "cooked_beef", 1, name)
    scribe.eat("Bo", "cooked_beef")
    for name in NAMES[:stone_tools]:
        scribe.craft(name, "stone_axe", 1, cobblestone=3, stick=2)


def settle(scribe, shelter=1, beds=5, furnace=1, chest=400):
    scribe.hut("Ada", 0, lit=bool(shelter))
    for number, name in enumerate(NAMES):
        scribe.craft(name, "white_bed", 1, white_wool=3, oak_planks=3)
        scribe.place(name, "white_bed", (10, 64, number))
        scribe.write(events.Slept, name, at=(10 + number % 2, 64, number % beds))
    scribe.craft("Ada", "furnace", 1, cobblestone=8)
    scribe.craft("Ada", "chest", 1, oak_planks=8)
    scribe.place("Ada", "chest", CHEST)
    if furnace:
        scribe.place("Ada", "furnace", (1, 64, 1))
    for name in NAMES:
        for _ in range(scribe.held[name]["cooked_beef"]):
            scribe.eat(name, "cooked_beef")
    scribe.gather("Ida", "oak_log", chest // 20)
    scribe.store("Ida", "oak_log", chest // 20, CHEST)


def forge(scribe, iron_ingots=10, iron_tools=3):
    scribe.gather("Ada", "iron_ingot", 1, "zombie")  # Not smelted.
    scribe.smelt("Ada", "raw_iron", "iron_ingot", iron_ingots)
    scribe.craft("Ada", "iron_sword", iron_tools, iron_ingot=2 * iron_tools, stick=iron_tools)


def trade(scribe, jobs=10, pairs=5, job_days=2, trades=3):
    """Ida makes supplies of every sort, and still mostly fells trees. So do those whom she supplies."""
    for name in ("Ida", *NAMES[1 : 1 + pairs]):
        scribe.gather(name, "oak_log", 200)
    if trades == 3:
        scribe.gather("Jo", "coal", 20, "coal_ore")
    for number in range(jobs):
        name, item = NAMES[1 + number % pairs], _ORDERS[number // pairs]
        if number == job_days + 1:
            scribe.dawn()
        count = 3 if item == "cooked_porkchop" else 1
        scribe.gather("Ida", item, count)
        scribe.job("Ida", name, item, count)
        if item == "cooked_porkchop":
            scribe.eat(name, item)
        elif item == "iron_axe":
            scribe.gather(name, "oak_log", 10)
        else:
            scribe.write(events.Hurt, name, damage="mob", by="zombie")


def industry(scribe, ingot_days=2, surplus_days=2):
    scribe.dawn()
    for day in range(2):
        scribe.smelt("Ada", "raw_iron", "iron_ingot", 32 - (day < 2 - ingot_days))
        scribe.harvest("Bo", "wheat", 31 - (day < 2 - surplus_days))
        scribe.dawn()


def hand_on(scribe, grandchild=1, heirs_day=1, heirloom=1):
    scribe.bear("Kit", "Ada", "Bo")
    scribe.publish("Ada", "Kit" if heirloom else "Bo")
    scribe.dawn()
    scribe.bear("Lou", "Kit" if grandchild else "Dee", "Cy", generation=1 + grandchild)
    scribe.gather("Kit", "oak_log", 99 + heirs_day)
    scribe.dawn()


STEPS = (Scribe.dawn, subsist, settle, forge, trade, industry, hand_on)
TABLE = {
    2: {"meals": 10, "diners": 5, "stone_tools": 5},
    3: {"shelter": 1, "beds": 5, "furnace": 1, "chest": 400},
    4: {"iron_ingots": 10, "iron_tools": 3},
    5: {"jobs": 10, "pairs": 5, "job_days": 2, "trades": 3},
    6: {"ingot_days": 2, "surplus_days": 2},
    7: {"grandchild": 1, "heirs_day": 1, "heirloom": 1},
}


def at_stage(stage):
    scribe, scorer = start()
    for step in STEPS[:stage]:
        step(scribe)
    assert scorer.standing().stage == stage
    return scribe, scorer


def criteria(scorer):
    return {each.key: each for stage in scorer.result().stages for each in stage.criteria}


def metrics(scorer):
    return {each.key: each.value for pillar in scorer.result().pillars for each in pillar.metrics}
