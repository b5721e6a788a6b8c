"""A server that is far, slow, or now and then does not do as it is asked."""

import pytest

from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.errors import BadInput
from node_bridge.server.switches import Switches
from primitives.base.outcome import call

WORKSHOP = """
[[blocks]]
at = [2, 64, 0]
block = "crafting_table"
[[blocks]]
at = [0, 64, 2]
block = "chest"
[[blocks]]
at = [-2, 64, 0]
block = "furnace"
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { oak_planks = 20, bread = 20, raw_iron = 5, coal = 3, iron_helmet = 1 }
"""
CARRIED = {"oak_planks": 20, "bread": 20, "raw_iron": 5, "coal": 3, "iron_helmet": 1}
CLICKING = [
    call("craft", item="chest", count=1),
    call("store", item="bread", count=7),
    call("smelt", item="raw_iron", count=2),
    call("drop", item="bread", count=3),
    call("equip", item="iron_helmet"),
]


def played(stepped, name, **switches):
    scene = load_scene(name).model_copy(update={"switches": Switches(**switches)})
    result = stepped.run(play(stepped.layout, scene))
    assert (result.problems, result.false_successes) == ([], 0)
    return sum(step.ticks for step in result.steps)


def acted(stepped, switches, wish, times=1):
    """The outcomes of a call, made again while it fails, and the world's own account of them."""

    async def script(residents, _):
        ada, outcomes = residents["Ada"], []
        world = ada.state.world
        await world.flip(switches)
        mark = (await world.witness("Ada")).mark
        while len(outcomes) < times and all(outcome.status == "failed" for outcome in outcomes):
            outcomes.append((result := await ada.act(wish, "test")).outcome)
            assert result.contradictions == []
        return outcomes, await world.witness("Ada", mark)

    return stepped.stage(WORKSHOP, script)


@pytest.mark.parametrize("name", ["first-plank", "give-from-afar", "store-and-take-part-of-a-stack"])
def test_latency_costs_time_and_nothing_else(stepped, name):
    assert played(stepped, name, latency=300, jitter=100) >= played(stepped, name) + 12


def test_on_a_slow_server_a_long_job_is_neither_timed_out_nor_taken_for_a_dead_line(stepped):
    assert played(stepped, "smelt-by-the-product", ticks_per_second=10) >= 8 * 200


@pytest.mark.parametrize(
    ("name", "switch"), [("fell-two-trees", "ignore_dig"), ("ten-at-one-chest", "withhold_window")]
)
def test_what_is_ignored_once_is_tried_again(stepped, name, switch):
    assert played(stepped, name, **{switch: 4}) > played(stepped, name) + 40


@pytest.mark.parametrize(
    ("switch", "wish", "words"),
    [
        ("withhold_window", CLICKING[0], "did not open the crafting_table at 2,64,0"),
        ("withhold_window", CLICKING[1], "did not open the chest at 0,64,2"),
        ("ignore_dig", call("dig", x=1, y=63, z=1), "did not let you break the grass_block at 1,63,1"),
        *(("reject_click", wish, "undid a click") for wish in CLICKING),
    ],
)
def test_what_the_server_never_does_is_a_failure_that_says_so_and_costs_nothing(stepped, switch, wish, words):
    [outcome], testimony = acted(stepped, Switches(**{switch: 1}), wish)
    assert (outcome.status, outcome.code, testimony.player.inventory) == ("failed", "unconfirmed", CARRIED)
    assert words in outcome.message


@pytest.mark.parametrize("nth", [2, 3, 5])
@pytest.mark.parametrize("wish", CLICKING, ids=lambda wish: wish.tool)
def test_an_undone_click_is_named_throws_nothing_away_and_is_got_round_next_time(stepped, wish, nth):
    outcomes, testimony = acted(stepped, Switches(reject_click=nth), wish, times=2)
    assert all("undid a click" in outcome.message for outcome in outcomes if outcome.status != "done")
    assert outcomes[-1].status in ("done", "partial")
    thrown = sum(deed.count for deed in testimony.entries if deed.kind == "tossed")
    assert thrown == (3 if wish.tool == "drop" else 0)
    if wish.tool == "smelt":
        left = testimony.player.inventory
        assert (left["raw_iron"], left["iron_ingot"]) == (3, 2)


def test_the_trace_shows_which_click_was_undone(stepped):
    async def script(residents, _):
        await residents["Ada"].state.world.flip(Switches(reject_click=1))
        return await residents["Ada"].act(CLICKING[3], "test")

    assert any("UNDONE" in line.text for line in stepped.stage(WORKSHOP, script).surroundings.trace)


def test_a_walk_is_not_done_until_the_server_has_read_it(stepped):
    async def silence():
        return False

    async def script(residents, _):
        residents["Ada"].body.catch_up = silence
        return (await residents["Ada"].act(call("go_to", x=0, z=-3), "test")).outcome

    outcome = stepped.stage(WORKSHOP, script)
    assert (outcome.status, outcome.code) == ("failed", "unconfirmed")


def test_a_scene_whose_resident_is_turned_away_says_why(stepped):
    with pytest.raises(BadInput, match="whitelist add"):
        played(stepped, "first-plank", whitelist="Bo")
