import asyncio

import pytest

from benchmarks.scribe import made_up_outcome
from node_bridge.bot.events import Hurt
from primitives.base.outcome import call
from primitives.runner.reflexes import Reflexes

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'


def test_starvation_damage_ends_a_walk_within_ten_ticks(either_clock):
    async def script(residents, _):
        ada, news = residents["Ada"], []
        with ada.body.listening(news.append):
            acted = await ada.act(call("go_to", x=55, z=0), "test")
        return acted, next(event for event in news if isinstance(event, Hurt)), await ada.view()

    acted, pang, view = either_clock.stage(f"{ADA}food = 0\ninventory = {{ bread = 1 }}", script)
    assert (acted.outcome.status, acted.outcome.code, pang.cause) == ("interrupted", "starving", "starve")
    assert acted.tick - pang.tick <= 10
    assert acted.outcome.next_step == view.meal == call("eat", item="bread")
    assert view.text().splitlines()[1:3] == [
        "! You are starving and losing health.",
        "! You need food. Eat your bread.",
    ]


def test_low_food_warns_once_and_before_any_damage(stepped):
    async def script(residents, stage):
        await stage.command("effect give Ada minecraft:hunger 20 8")
        return [(await residents["Ada"].act(call("wait", seconds=10), "test")).outcome for _ in range(2)], residents[
            "Ada"
        ].body.senses

    (first, second), senses = stepped.stage(f"{ADA}food = 7", script)
    assert (first.status, first.code, second.status) == ("interrupted", "hungry", "done")
    assert "food 6 of 20" in first.message
    assert 0 < senses.food < 6


def test_somebody_told_to_look_for_food_may_do_so(stepped):
    async def script(residents, _):
        return [(await residents["Ada"].act(call("explore"), "test")).outcome for _ in range(2)]

    first, second = stepped.stage(f"{ADA}food = 0", script)
    assert (first.code, first.next_step, second.status) == ("starving", call("explore"), "done")


def test_an_interrupted_cook_gets_food_and_fuel_back(stepped):
    async def script(residents, _):
        ada, bo = residents["Ada"], residents["Bo"]

        async def call_out():
            with bo.body.attended():
                await bo.act(call("wait", seconds=15), "test")
                await bo.act(call("say", text="Ada!"), "test")

        cooking, _ = await asyncio.gather(ada.act(call("smelt", item="beef"), "test"), call_out())
        return cooking.outcome, ada.body.senses

    scene = f'{ADA}inventory = {{ furnace = 1, beef = 3, oak_planks = 2 }}\n[[residents]]\nname = "Bo"\nat = [5, 64, 5]'
    outcome, senses = stepped.stage(scene, script)
    assert (outcome.status, outcome.code) == ("interrupted", "spoken_to")
    assert outcome.message.startswith("Cooked 1 cooked_beef of the 3 wanted.")
    assert (senses.inventory["beef"], senses.inventory["cooked_beef"], senses.window) == (2, 1, None)


def test_prey_that_vanishes_has_not_been_killed(stepped):
    async def script(residents, stage):
        async def spirit_away():
            with residents["Bo"].body.attended():
                await residents["Bo"].body.wait(20)
                await stage.command("tp @e[type=cow] 400 64 400")

        return (await asyncio.gather(residents["Ada"].act(call("attack", target="cow"), "test"), spirit_away()))[0]

    scene = f'{ADA}[[residents]]\nname = "Bo"\nat = [5, 64, 5]\n[[entities]]\nkind = "cow"\nat = [20, 64, 0]'
    outcome = stepped.stage(scene, script).outcome
    assert (outcome.status, outcome.code) == ("failed", "vanished")


def test_fire_that_began_before_the_call_still_cuts_it_short(stepped):
    async def script(residents, _):
        await residents["Ada"].body.wait(15)
        return (await residents["Ada"].act(call("wait", seconds=20), "test")).outcome

    in_fire = """blocks = [{ at = [0, 63, 0], block = "netherrack" }, { at = [0, 64, 0], block = "fire" }]
    residents = [{ name = "Ada", at = [0, 64, 0] }]"""
    assert stepped.stage(in_fire, script).code == "burning"


def test_a_threat_heard_as_a_call_starts_cuts_a_wait_but_not_the_flight(stepped):
    def outcome_of(wish):
        async def script(residents, stage):
            ada = residents["Ada"]

            async def zombie_comes():
                await stage.command("summon minecraft:zombie 4.5 64 0.5 {NoAI:1b}")
                await ada.body.wait(6)

            with ada._goals.starting(wish, ada.act) as caller:
                return await ada._runner.run(wish, zombie_comes, caller)

        return stepped.stage(f"time = 18000\n{ADA}", script)

    assert (outcome_of(call("flee")).status, outcome_of(call("wait", seconds=5)).code) == ("done", "threatened")


@pytest.mark.parametrize(
    ("foe", "blocks", "food", "urges"),
    [
        ("spider", 3, 20, ["flee", "attack"]),
        ("spider", 3, 4, ["attack", "flee"]),
        ("skeleton", 12, 20, ["flee", "attack"]),
        ("skeleton", 18, 20, ["flee"]),
    ],
)
def test_reflexes_neither_run_from_what_is_faster_nor_charge_from_afar(stepped, foe, blocks, food, urges):
    async def script(residents, stage):
        await residents["Ada"].body.wait(12)  # Setting its health was a blow too.
        await stage.command(f"damage Ada 1 minecraft:mob_attack by @n[type={foe}]")
        await residents["Ada"].body.wait(1)
        return residents["Ada"].body.senses, residents["Ada"].state.book

    monster = f'[[entities]]\nkind = "{foe}"\nstill = true\nat = [{blocks}, 64, 0]\n'
    senses, book = stepped.stage(f"time = 15000\n{ADA}food = {food}\nhealth = 10\n{monster}", script)
    reflexes, tried = Reflexes(book), []
    while urge := reflexes.due(senses):
        tried.append(urge[0].tool)
        reflexes.came_of(urge[0], made_up_outcome("unreachable"), senses.tick)
    assert tried == urges
