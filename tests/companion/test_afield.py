"""Orders that lead the companion and its owner apart, or that its habits get ahead of. On the stepped clock."""

import asyncio
import math
from types import SimpleNamespace

import pytest

from colony.frontends.companion.errand import Errand
from colony.frontends.companion.remainder import remainder
from colony.frontends.companion.supplies import supply
from colony.frontends.companion.voice import Voice
from node_bridge.errors import Disconnected
from primitives.base.outcome import Effect, Outcome, call
from primitives.toolset import Toolset
from recipes import load_book
from tests.companion.test_company import bed, spend
from tests.companion.test_conduct import scene, tree


async def order(day, words):
    """The last reply."""
    errands = day.service.order(words)
    while any(each in day.service.duty.orders for each in errands):
        await day.sam.body.wait(10)
    await day.sam.body.wait(25)
    return day.said[-1]


def calls(day, tool):
    return [each for each in day.events if each.kind == "action" and each.call.tool == tool]


@pytest.mark.slow
def test_it_stays_out_between_orders_finds_the_wood_again_and_gathers_for_a_hut(stepped):
    wood = [part for z in range(-6, 7, 3) for part in tree(16, z)]

    async def plan(day):
        await day.sam.body.wait(10)
        assert await order(day, "chop 1 wood, then make 4 sticks") == "Made 4 stick."
        assert len(calls(day, "go_to")) == 1
        assert math.dist(await day.ada_at(), day.sam.body.senses.position) < 8
        await day.run("tp Sam -80 64 2")
        await day.run("tp Ada -80 64 0")
        await day.run("clear Ada")
        await day.run("give Ada torch")
        await day.sam.body.wait(20)
        assert "is finished" in await order(day, "build a hut")
        (hut,) = day.ada.state.sites.sites
        assert hut.distance(day.sam.body.senses.position) < 8
        assert not calls(day, "explore")

    spend(stepped, scene(*wood), plan)


def test_with_its_owner_out_of_range_it_guesses_at_no_here_and_still_goes_to_bed(stepped):
    async def plan(day):
        await order(day, "wait 1 second")
        await day.run("tp Sam 200 64 2")
        await day.sam.body.wait(20)
        assert (await order(day, "come")).startswith("I cannot see you. I am at ")
        for words in ("remember this as home", "guard this place", "light up this area"):
            assert (await order(day, words)).startswith("I cannot see you, so I do not know where you mean.")
        assert not (day.ada.memory.places or day.ada.memory.standing_orders)
        for block, at, _ in bed(200, 0):
            await day.run(f"setblock {' '.join(map(str, at))} {block}")
        await day.run("time set 14000")
        day.service.order("wait 120 seconds")
        await day.sam.body.wait(25)
        await day.sam.body.use_block((200, 64, 1), (0, 1, 0))
        await day.sam.body.wait(10)
        await day.sam.body.wait(1500, "bed")
        await day.sam.body.wait(25)
        assert day.sam.body.senses.time_of_day < 1000

    spend(stepped, scene(*bed(3, 3)), plan)


def test_a_kill_that_its_defence_got_to_first_meets_the_order_once(stepped):
    async def plan(day):
        await day.run("summon husk 4 64 0")
        await day.sam.body.wait(4)
        assert (await order(day, "kill the husk")).startswith("Killed the husk")
        assert next(each.origin.name for each in day.events if each.kind == "decision") == "reflex"
        assert (await order(day, "kill the husk")).startswith("No husk is in sight.")

    spend(stepped, scene(ada="inventory = { diamond_sword = 1 }"), plan)


def test_a_kill_that_was_cut_short_among_the_drops_is_not_made_again():
    cut_short = Outcome.model_construct(effects=(Effect(kind="killed", what="cow"),))
    rest = remainder(load_book(), Toolset.built_in()["attack"], call("attack", target="cow"), [cut_short])
    assert (rest.call, rest.so_far) == (None, "Killed 1 cow.")


def test_a_line_that_went_down_with_the_connection_is_sent_once_more(stepped):
    async def script(residents, stage):
        ada, sent = residents["Ada"], []

        async def drop(text, to):
            sent.append(text)
            raise Disconnected("reset")

        login = SimpleNamespace(name="Ada")
        voice = Voice(None, lambda _: None, lambda: login)
        for text in ("first", "second"):
            voice.post(text, None)
        for _ in range(3):
            login.body = ada.body.aside()
            login.body.speak = drop
            with pytest.raises(Disconnected):
                await asyncio.wait_for(voice.speak(), 5)
        assert sent == ["first", "first", "second"]

    stepped.stage(scene(), script)


def test_it_says_that_it_sits_out_the_night(stepped):
    async def plan(day):
        await day.run("time set 14000")
        await day.sam.body.wait(25)
        day.service.order("get 1 sand", live=True)
        await day.sam.body.wait(1500)
        assert day.said[1:] == ['Still on "get 1 sand": it is not safe out there, so I am waiting for the morning.']

    spend(stepped, scene(), plan)


@pytest.mark.slow
def test_stopped_underground_it_says_so_and_comes_when_called(stepped):
    async def plan(day):
        await day.sam.body.wait(10)
        for line in ("stop", "why did you stop"):
            day.service.order(line, live=True)
        await day.sam.body.wait(40)
        assert sorted(day.said) == ['Sam said "stop".', "Stopped."]
        await day.run("give Ada diamond_pickaxe")
        day.service.order("dig down 30")
        while (await day.ada_at())[1] > 46:
            await day.sam.body.wait(10)
        reply = await order(day, "stop")
        x, y, z = map(math.floor, await day.ada_at())
        assert reply == f'Stopped. I am underground, at {x},{y},{z}. Say "come" to call me back.'
        await order(day, "come")
        assert math.dist(await day.ada_at(), day.sam.body.senses.position) < 5

    spend(stepped, scene(), plan)


@pytest.mark.parametrize(
    ("effects", "way"),
    [
        ([], call("go_to", target="Sam")),
        ([Effect(kind="placed", what="dirt", at=(100, 64, 3))], call("go_to", x=100, z=3)),
    ],
)
def test_it_goes_back_to_a_building_that_was_ordered_far_from_where_it_stood(effects, way):
    def step(made, status, **rest):
        return SimpleNamespace(call=made, outcome=SimpleNamespace(**{"status": status, "effects": []} | rest))

    hut, view = call("build", blueprint="hut"), SimpleNamespace(position=(0, 64, 0))
    lack = {"code": "missing_items", "next_step": call("collect", item="dirt"), "effects": effects}
    steps = [
        step(call("go_to", target="Sam"), "done"),
        step(hut, "partial" if effects else "refused", **lack),
        step(call("obtain", item="dirt"), "done"),
    ]
    assert supply(load_book(), Errand("build a hut here", hut, "Sam", start=view, steps=steps), hut, view) == way
