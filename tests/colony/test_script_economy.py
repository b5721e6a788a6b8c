"""The scripted mind's roles, field, smithy and stores. Of the five, Ada keeps house, Bo farms and Eli hunts."""

import random
import string

from colony import View
from colony.minds.scripted import herd, roles
from colony.minds.view import Building, Neighbour, Sighting
from colony.minds.view_aim import Aim, Lack
from primitives.base.outcome import call
from tests.colony.test_script import IRON, NAMES, choice, deed, house, job

ARMED = {"iron_axe": 1, "iron_sword": 1, "shield": 1}
ARMOUR = ("iron_helmet", "iron_chestplate", "iron_leggings", "iron_boots")


def cast(names, children=()):
    def view(name):
        others = [Neighbour(name=n, distance=None, doing=None, child=n in children) for n in names if n != name]
        return View(name=name, tick=0, time=0, position=(0, 0, 0), health=20, food=20, neighbours=others)

    return {name: roles.of(view(name)) for name in names if name not in children}


def test_all_work_is_covered_by_any_number_and_a_death_moves_few():
    chance = random.Random(1)
    for count in range(1, 18):
        names = sorted({"".join(chance.choices(string.ascii_letters, k=5)) for _ in range(count)})
        before = cast(names)
        assert set().union(*before.values()) >= {"keeper", "farmer", "waterer", "hunter", "miner"}
        assert cast([*names, "Abe"], children=["Abe"]) == before
    ten = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo"]
    before = cast(ten)
    for dead in ten:
        after = cast([name for name in ten if name != dead])
        assert [before[name] for name in after if after[name] != before[name]] in ([], [{"miner"}])


def farmer(carrying=None, plants=80, lacking=None, also=(), **fields):
    field = Building(
        blueprint="field", distance=3, at=(9, 64, 0), shell_done=False, lacking=lacking or {}, plants=plants
    )
    usual = {"recent": [deed("farm", "refused", "not_found")], "buildings": (*house(), field, *also), "worn": ARMOUR}
    return choice("Bo", ARMED | (carrying or {}), **usual | fields)


def test_the_field_is_sown_until_it_feeds_everybody():
    assert farmer(plants=14) == ("collect", "wheat_seeds", 24)
    gathered = [deed("farm"), deed("collect", item="wheat_seeds")]
    assert farmer({"wheat_seeds": 24}, plants=14, recent=gathered) == ("farm", 80)
    assert farmer()[0] == "go_to"
    assert farmer({"wheat": 34}) == ("craft", "bread", 10)


def test_a_dry_field_gets_a_bucket_of_water():
    dry = {"lacking": {"water_bucket": 1}}
    assert farmer(**dry, stock={"raw_iron": 20}) == ("take", "raw_iron", 3)
    assert farmer({"iron_ingot": 3, "iron_sword": 0}, **dry) == ("craft", "bucket")
    assert farmer({"iron_ingot": 3, "shield": 0}, **dry) == ("craft", "shield")
    assert farmer({"bucket": 3}, **dry) == ("collect", "water_bucket", 3)
    assert farmer({"bucket": 1}, **dry) == ("collect", "water_bucket", 1)
    none_here = [deed("farm"), deed("collect", "refused", "not_found", item="water_bucket")]
    assert farmer({"bucket": 1}, **dry, recent=none_here) == ("explore",)
    assert farmer({"bucket": 1}, **dry, places={"water": (70, 62, 0)}) == ("go_to", "water")


def test_a_farmer_remembers_the_first_water_that_is_passed():
    shore, home = [Sighting(what="water", count=1, distance=6, at=(9, 62, 0))], {"home": (0, 64, 0)}
    assert farmer(land=shore, places=home) == ("remember", "water")
    assert farmer(land=shore, places=home | {"water": (70, 62, 0)})[0] == "go_to"


def test_livestock_is_penned_bred_and_thinned():
    def herder(what, count, **livestock):
        pen = Building(blueprint="pen", distance=3, at=(0, 64, 9), shell_done=True, lacking={}, livestock=livestock)
        return farmer({"wheat": 4}, also=[pen], creatures=[Sighting(what=what, count=count, distance=9, at=(0, 64, 9))])

    assert farmer({"wheat": 4, "oak_log": 14}) == ("build", "pen")
    assert herder("cow", 3) == ("lead", "cow", "pen", 2)
    assert herder("white sheep", 2, sheep=2) == ("breed", "sheep")
    assert herder("cow", 7, cow=7) == ("attack", "cow")


def test_a_real_view_counts_the_stock_in_a_pen_and_the_farmer_breeds_it(stepped):
    scene = """
    residents = [{ name = "Bo", at = [0, 64, 0], inventory = { oak_fence = 32, oak_fence_gate = 1, wheat = 4 } }]
    entities = [{ kind = "cow", at = [14, 64, 0] }, { kind = "cow", at = [14, 64, 2] }]
    """

    async def script(residents, stage):
        bo = residents["Bo"]
        for each in (call("build", blueprint="pen"), call("lead", animal="cow", to="pen", count=2)):
            assert (await bo.act(each, "test")).outcome.status == "done"
        view = await bo.view()
        wish = next(herd.keep(view))
        return view, (await bo.act(call(wish.tool, **wish.args), "test")).outcome

    view, outcome = stepped.stage(scene, script)
    assert "holds 2 cow" in view.text()
    assert (outcome.status, "bred" in [effect.kind for effect in outcome.effects]) == ("done", True)


def test_two_in_five_go_for_iron_before_the_house_on_the_first_day_only():
    morning = {"time": 3000, "buildings": (), "places": {"home": (0, 64, 0)}}
    assert [choice(name, **morning)[:2] == ("collect", "raw_iron") for name in NAMES] == [0, 0, 1, 1, 0]
    assert choice("Cy", IRON, **morning)[:2] != ("collect", "raw_iron")
    assert choice("Cy", **morning | {"time": 27000})[:2] != ("collect", "raw_iron")


def test_ore_is_smelted_by_those_at_home_and_by_miners_only_when_it_piles_up():
    assert choice("Ada", ARMED | {"torch": 28}, stock={"raw_iron": 20}) == ("take", "raw_iron", 12)
    assert farmer({"raw_iron": 12}) == ("smelt", "raw_iron")
    assert choice("Cy", IRON, stock={"raw_iron": 20})[0] == "collect"
    assert choice("Cy", IRON, stock={"raw_iron": 40}) == ("take", "raw_iron", 12)


def test_while_jobs_are_lacking_ore_goes_from_hand_to_hand():
    aim = Aim(stage=4, lacks=[Lack(key="jobs", label="", have=0, need=5)])
    assert choice("Ada", ARMED, aim=aim) == ("request", "raw_iron", 5)
    order, laden = [job("raw_iron", 5, "Ada")], IRON | {"raw_iron": 12}
    evening = {"time": 12100, "buildings": house(0), "sheltered": True, "worn": ARMOUR}
    assert choice("Cy", laden, **evening, jobs=order) == ("store", "raw_iron", 7)
    assert choice("Cy", laden, {"Ada": (3, "wait")}, jobs=order) == ("give", "Ada", "raw_iron", 5)


def test_nobody_walks_back_into_the_monster_that_drove_them_off():
    def driven_off(item):
        return [deed("collect", "interrupted", "threatened", item=item), deed("flee")]

    heard = [Sighting(what="skeleton", count=2, distance=11, at=(0, 58, 9), hidden=True)]
    assert choice("Cy", IRON, worn=ARMOUR, recent=driven_off("raw_iron"), threats=heard)[0] == "go_to"
    north = [heard[0].model_copy(update={"direction": "northeast"})]
    assert choice("Eli", {"beef": 7}, recent=[deed("flee")], threats=north) == ("explore", "southwest")
    flock = {"buildings": house(bed=9), "creatures": [Sighting(what="white sheep", count=3, distance=9, at=(0, 64, 9))]}
    flock["jobs"] = [job("white_wool", 3)]
    assert choice("Cy", **flock, recent=driven_off("white_wool")) == ("collect", "white_wool", 3)
    assert choice("Cy", **flock, recent=2 * driven_off("white_wool")) == ("explore",)


def test_the_hunter_shears_until_beds_are_spare():
    def hunter(missing, what="penned black sheep"):
        flock = [Sighting(what=what, count=2, distance=9, at=(0, 64, 9))]
        usual = {"worn": ARMOUR, "stock": {"bread": 20}, "creatures": flock}
        return choice("Eli", ARMED | {"shears": 1}, **usual, buildings=house(bed=missing))

    assert hunter(4) == ("collect", "black_wool", 4)
    assert hunter(4, "sheared black sheep") == ("explore",)
    assert hunter(1)[0] == "go_to"


def test_a_miner_who_is_called_home_goes():
    late = {"time": 9500, "cover": 40, "buildings": house(60)}
    assert choice("Cy", IRON, **late)[0] == "collect"
    assert choice("Cy", IRON, **late, recent=[deed("collect", "partial", "dusk")]) == ("go_to", "house")


def test_a_miner_waits_a_little_for_the_keepers_torches():
    ordered = {"carrying": IRON | {"torch": 3}, "jobs": [job("torch", 16)]}
    assert choice("Cy", **ordered, time=24200, near={"Ada": (4, "smelt charcoal 8")})[:2] == ("craft", "torch")
    ordered["near"] = {"Ada": (9, "say")}
    assert choice("Cy", **ordered, time=24200)[0] == "wait"
    assert choice("Cy", **ordered, time=26000)[:2] == ("craft", "torch")


def test_the_first_stores_are_laid_in_before_the_first_night():
    evening = {"time": 12100, "buildings": house(0), "sheltered": True, "note": "My bed is in the house."}
    assert choice("Cy", **evening, aim=Aim()) == ("store", "cooked_beef", 5)
    assert choice("Cy", **evening, aim=Aim(), stock={"bread": 6}) == ("sleep",)


def test_on_the_first_evening_whoever_has_a_torch_lights_the_house():
    evening = {"buildings": house(0, torch=3), "sheltered": True}
    assert choice("Cy", **evening, time=12100) == ("build", "house")
    assert choice("Cy", {"torch": 0}, **evening, time=12100) == ("sleep",)


def test_the_first_ore_is_made_into_a_tool_before_bed_if_a_furnace_is_free():
    evening = {"time": 12100, "buildings": house(0), "sheltered": True, "aim": Aim(), "stock": {"bread": 6}}
    assert choice("Cy", {"raw_iron": 2}, **evening) == ("smelt", "raw_iron", 2)
    assert choice("Cy", {"raw_iron": 2}, dict.fromkeys(["Ada", "Dee"], (2, "smelt beef")), **evening) == ("sleep",)
    assert choice("Cy", {"iron_ingot": 2}, **evening) == ("craft", "iron_sword")


def test_the_unhurt_eat_late_while_a_surplus_is_lacking():
    short = Aim(stage=5, lacks=[Lack(key="surplus_days", label="", have=0, need=2)])
    assert choice("Cy", food=16) == ("eat",)
    assert choice("Cy", food=16, aim=short)[0] == "collect"
    assert choice("Cy", food=16, health=17, aim=short) == ("eat",)
