"""What `obtain` decides, without a game; and how it tells of its progress."""

import asyncio
import itertools
import math
from collections import Counter

import pytest

from benchmarks.overworld import makeable
from colony.bench.freeze import engine_here, freeze
from colony.ledger.events import Decided
from colony.run.setup import set_up
from colony.scenario.file import Scenario
from node_bridge.server.world import World
from primitives.base.outcome import Blocked, call
from primitives.knowledge.obtaining.itinerary import itinerary
from primitives.knowledge.obtaining.prospects import Known, origins
from primitives.knowledge.obtaining.tasks import most_slots
from primitives.shared.trail import Trail
from primitives.steps.obtaining import Obtaining
from recipes import load_book, resolve

BOOK = load_book()


def tasks_for(item, count=1, have=None, seen=(), **known):
    sighted = {name: origins(BOOK, name)[0] for name in seen}
    return itinerary(BOOK, resolve(BOOK, item), count, Known(have or {}, sighted, **known))


def gathered(tasks):
    return [task.item for task in tasks if task.gathers]


@pytest.mark.parametrize("item", [*makeable(BOOK)[::40], "cake", "diamond_pickaxe", "red_concrete", "oak_hanging_sign"])
def test_each_task_has_what_it_uses_and_the_last_leaves_the_item(item):
    try:
        tasks = tasks_for(item, 3)
    except Blocked as refusal:
        assert "copper" in item or "prismarine" in item, refusal.message
        return
    held = Counter()
    for task in tasks:
        # Planks and sticks that are left over from one craft are not listed as made.
        assert all(held[used] >= n or used.endswith(("planks", "stick")) for used, n in task.uses.items()), task
        held = held - Counter(task.uses) + Counter({task.item: task.count})
    assert held[item] >= 3


def test_all_the_wood_and_all_the_iron_are_gathered_once_and_torches_come_before_the_mine():
    tasks = tasks_for("piston", 4, seen=["birch_log"])
    assert gathered(tasks) == ["birch_log", "cobblestone", "raw_iron", "redstone"]
    items = [task.item for task in tasks]
    assert items.index("torch") < items.index("raw_iron") < items.index("iron_pickaxe") < items.index("redstone")
    assert tasks[items.index("raw_iron")].count == 3 + 4


def test_what_is_held_for_a_tool_is_not_gathered_again():
    have = {"stone_pickaxe": 1, "raw_iron": 2, "torch": 9, "oak_log": 9, "cobblestone": 20}
    assert [str(task) for task in tasks_for("diamond", have=have, deep=True) if task.gathers] == [
        "collect 1 raw_iron",
        "collect 1 diamond",
    ]


def test_the_last_of_the_goals_own_wood_goes_into_no_tool():
    assert set(gathered(tasks_for("birch_hanging_sign", have={"birch_log": 6}, seen=["oak_log", "raw_iron"]))) == {
        "oak_log",
        "stripped_birch_log",
        "cobblestone",
        "raw_iron",
    }


def test_a_long_dig_waits_for_the_stone_pickaxe():
    steps = [str(task) for task in tasks_for("cobblestone", 200, seen=["oak_log"])]
    assert steps[-3:] == ["collect 3 cobblestone", "craft 1 stone_pickaxe", "collect 200 cobblestone"]


def test_down_a_mine_it_makes_fewer_torches_rather_than_climb_for_wood():
    have = {"iron_pickaxe": 1, "oak_log": 5, "cobblestone": 40}
    assert gathered(tasks_for("diamond", have=have, deep=True)) == ["diamond"]
    assert gathered(tasks_for("diamond", have=have)) == ["oak_log", "diamond"]


@pytest.mark.parametrize(
    ("item", "have", "seen", "raw"),
    [
        ("bed", {"oak_planks": 7}, ["black_wool"], ["black_wool"]),
        ("red_wool", {}, ["poppy", "gray_wool"], ["poppy", "gray_wool"]),
        ("food", {}, ["porkchop", "apple"], ["porkchop"]),
        ("sandstone", {}, [], ["sand"]),
        ("sandstone", {}, ["sandstone", "oak_log"], ["oak_log", "sandstone"]),
        ("cod", {"fishing_rod": 1}, [], ["cod"]),
        ("black_dye", {}, [], ["ink_sac"]),
    ],
)
def test_it_goes_by_what_is_to_be_had(item, have, seen, raw):
    assert gathered(tasks_for(item, have=have, seen=seen)) == raw


def test_it_takes_from_chests_only_what_the_plan_uses():
    stored = {"stick": 1, "diamond_pickaxe": 1, "diamond": 5, "bread": 3}
    tasks = tasks_for(
        "iron_sword", have={"coal": 1}, seen=["raw_iron"], stored=stored, stations=("crafting_table", "furnace")
    )
    assert {task.item: task.count for task in tasks if task.verb == "take"} == {"diamond_pickaxe": 1, "stick": 1}
    assert gathered(tasks) == ["raw_iron"]


@pytest.mark.parametrize("item", ["stripped_oak_log", "red_concrete", "wheat"])
def test_a_tool_for_the_way_is_made_of_no_iron_or_diamond(item):
    tasks = tasks_for(item, have={"diamond": 3, "iron_ingot": 3, "oak_log": 9})
    assert [task.item.partition("_")[0] for task in tasks if BOOK.items[task.item].tool] == ["wooden"]


def test_it_borrows_the_plainest_tool_that_will_do():
    tasks = tasks_for("cobblestone", stored={"netherite_pickaxe": 1, "stone_pickaxe": 1})
    assert str(tasks[0]) == "take 1 stone_pickaxe"


def test_a_count_whose_materials_would_not_fit_is_made_in_rounds():
    tasks = tasks_for("furnace", 640, seen=["oak_log"])
    assert most_slots(BOOK, {}, tasks) <= 36
    assert (tasks[-1].item, tasks[-1].count) == ("furnace", 160)


@pytest.mark.parametrize(
    ("item", "known", "words"),
    [
        ("shulker_box", {}, "shulker_shell cannot be had here.*the End"),
        ("ender_chest", {}, "ender_pearl cannot|blaze_rod cannot"),
        ("iron_ore", {}, "Mining it gives raw_iron"),
        ("elytra", {}, "not dropped"),
        ("bone_meal", {"peaceful": True}, "peaceful"),
        ("iron_ingot", {"dimension": "the_nether"}, "you are in the Nether"),
    ],
)
def test_what_cannot_be_had_here_is_refused(item, known, words):
    with pytest.raises(Blocked, match=words):
        tasks_for(item, **known)


def test_what_is_from_another_world_is_used_if_it_is_at_hand():
    assert [str(task) for task in tasks_for("blaze_powder", stored={"blaze_rod": 4})] == [
        "take 1 blaze_rod",
        "craft 2 blaze_powder",
    ]
    assert gathered(tasks_for("crimson_planks", seen=["crimson_stem"])) == ["crimson_stem"]


def test_the_way_out_of_a_mine_is_back_along_the_tunnel_without_its_dead_ends():
    trail = Trail("Ada")
    stair = [(n, 64 - n, 0) for n in range(60)]
    trail.tunnel += [*stair, *((59, 5, -n) for n in range(40)), *((59, 5, n) for n in range(70))]
    stops = trail.way_back((60, 5, 69))
    assert stops[-1] == stair[0] and all(z >= 0 for _, _, z in stops)
    assert all(math.dist(*leg) < 35 for leg in itertools.pairwise([(60, 5, 69), *stops]))
    assert trail.way_back((200, 5, 0)) == []


def test_it_is_off_in_a_run_unless_the_scenario_names_it(tmp_path):
    usual, offering = Scenario(), Scenario(tools=["usual", "obtain"])
    off, on = (asyncio.run(set_up(scenario, tmp_path, None)) for scenario in (usual, offering))
    assert on.thinking.tools == {*off.tools.offered(), "obtain"}
    assert "obtain" in on.tools and "obtain" not in off.tools
    engine = engine_here()
    assert freeze(engine, usual, {}).hash != freeze(engine, offering, {}).hash


def test_one_that_is_stopped_says_how_far_it_got_and_so_does_each_of_its_calls(stepped):
    async def script(residents, stage):
        ada, reasons = residents["Ada"], []

        def stop_at_the_table(event):
            if isinstance(event, Decided) and event.cause is not None:
                reasons.append(event.reason)
                if event.call.tool == "craft":
                    asyncio.get_running_loop().call_soon(ada.halt)

        ada.state.ledger.readers.append(stop_at_the_table)
        stopped = (await ada.act(call("obtain", item="chest"), "test")).outcome
        ada.state.ledger.readers.remove(stop_at_the_table)
        return reasons, stopped, await ada.act(call("obtain", item="chest"), "test")

    scene = """
    blocks = [{ at = [2, 64, 0], to = [2, 64, 2], block = "oak_log" }]
    residents = [{ name = "Ada", at = [0, 64, 0] }]
    """
    reasons, stopped, resumed = stepped.stage(scene, script)
    assert reasons[0] == "for obtain: 0 of 1 chest held, going to collect 3 oak_log, then 2 more steps"
    assert (stopped.status, stopped.code) == ("interrupted", "stopped")
    assert stopped.message.endswith("0 of 1 chest held, going to craft 1 crafting_table, then 1 more step.")
    assert (resumed.outcome.status, resumed.contradictions) == ("done", [])


def test_it_leaves_the_mine_and_what_it_dug_with_a_new_pickaxe_is_rubble(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        outcome = (await ada.act(call("obtain", item="coal"), "test")).outcome
        return outcome, ada.body.senses, ada.memory.rubble

    scene = """
    blocks = [{ at = [-24, 49, -24], to = [24, 49, 24], block = "coal_ore" }]
    [[residents]]
    name = "Ada"
    at = [0, 64, 0]
    inventory = { torch = 8, cobblestone = 3, stick = 2, crafting_table = 1, wooden_sword = 1 }
    stacks = [{ item = "stone_pickaxe", wear = 125 }]
    """
    outcome, senses, rubble = stepped.stage(scene, script)
    assert (outcome.message, senses.cover) == ("You have 1 coal.", 0)
    assert rubble.dug["cobblestone"] == senses.inventory["cobblestone"] > 8


def test_a_lie_is_caught_though_the_start_of_the_journal_is_forgotten(stepped, monkeypatch):
    witness = World.witness

    async def forgetful(*args, **more):
        return (await witness(*args, **more)).model_copy(update={"whole": False, "entries": ()})

    async def boast(self):
        return "You have it."

    async def script(residents, stage):
        return await residents["Ada"].act(call("obtain", item="diamond"), "test")

    monkeypatch.setattr(World, "witness", forgetful)
    monkeypatch.setattr(Obtaining, "run", boast)
    acted = stepped.stage('residents = [{ name = "Ada", at = [0, 64, 0] }]', script)
    assert "0 held where 1 was promised" in acted.contradictions[0]
    assert acted.false_failures is acted.false_blame is None


def test_a_mine_waits_for_no_chestful_of_meat_to_cook():
    kit = {"beef": 24, "coal": 8, "furnace": 1, "torch": 32, "stone_pickaxe": 1, "stone_sword": 1}

    def cooked(have):
        return sum(task.count for task in tasks_for("raw_iron", 2, have) if task.item == "cooked_beef")

    assert (cooked(kit), cooked(kit | {"bread": 16})) == (8, 0)
