"""What a click may claim, and what a poured bucket may reach."""

import itertools

import pytest

from colony.analysis.accounts.food import Meals
from node_bridge.bot.blocks import Block
from primitives.base.outcome import Blocked, Effect, call, call_at
from primitives.knowledge.liquids import FAR, flow
from primitives.knowledge.uses import is_a_clicks_work
from primitives.steps import buckets, obsidian


def block(name, **properties):
    return Block(name=name, top=0, full=False, properties=properties)


@pytest.mark.parametrize(
    ("name", "before", "after", "claimed"),
    [
        ("lever", {"powered": True}, {"powered": False}, True),
        ("stone_button", {"powered": False}, {"powered": True}, True),
        ("stone_button", {"powered": True}, {"powered": False}, False),
        ("oak_door", {"open": False, "powered": False}, {"open": True, "powered": False}, True),
        ("oak_door", {"open": False, "powered": False}, {"open": True, "powered": True}, False),
        ("wheat", {"age": "3"}, {"age": "4"}, False),
        ("sweet_berry_bush", {"age": "3"}, {"age": "1"}, True),
        ("farmland", {"moisture": "7"}, {"moisture": "6"}, False),
        ("repeater", {"delay": "1"}, {"delay": "2"}, True),
        ("redstone_lamp", {"lit": False}, {"lit": True}, False),
        ("candle", {"lit": True}, {"lit": False}, True),
    ],
)
def test_a_click_claims_no_change_that_comes_by_itself(name, before, after, claimed):
    assert is_a_clicks_work(block(name, **before), block(name, **after)) is claimed


@pytest.mark.parametrize(
    ("before", "after"), [("dirt", "grass_block"), ("oak_sapling", "oak_log"), ("copper_block", "exposed_copper")]
)
def test_a_click_claims_no_block_that_grows_or_weathers_into_another(before, after):
    assert not is_a_clicks_work(block(before), block(after))


def test_what_others_do_meanwhile_is_no_success(stepped):
    """Wheat ripens, and a lever is pulled, just as the resident is about to click."""

    async def script(residents, stage):
        ada, use_on, outcomes = residents["Ada"], residents["Ada"].body.use_on, []
        for wish, change in (
            (call("use", item="stick", target="wheat"), "setblock 2 64 0 wheat[age=7]"),
            (call("use", target="lever"), "setblock 0 64 2 lever[face=floor,powered=true]"),
        ):

            async def meddled_with(*args, change=change, **options):
                await stage.command(change)
                return await use_on(*args, **options)

            ada.body.use_on = meddled_with
            outcomes.append((await ada.act(wish, "test")).outcome)
        return outcomes, (await ada.body.block((0, 64, 2))).properties["powered"]

    scene = """
    blocks = [
      { at = [2, 63, 0], block = "farmland" }, { at = [2, 64, 0], block = "wheat" },
      { at = [0, 64, 2], block = "lever[face=floor]" },
    ]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { stick = 1 } }]
    """
    (wheat, lever), still_on = stepped.stage(scene, script)
    assert (wheat.status, wheat.code, wheat.effects) == ("failed", "impossible", ())
    assert (lever.status, lever.code, lever.effects, still_on) == ("failed", "taken", (), True)


def test_a_lever_is_reported_unless_the_server_protects_it(stepped):
    async def script(residents, _):
        wishes = (call_at("use", (0, 64, 2)), call_at("use", (6, 64, 0)))
        return [(await residents["Ada"].act(wish, "test")).outcome for wish in wishes]

    scene = """
    switches = { spawn_protection = 3, early_acks = true }
    blocks = [{ at = [0, 64, 2], block = "lever[face=floor]" }, { at = [6, 64, 0], block = "lever[face=floor]" }]
    residents = [{ name = "Ada", at = [3, 64, 1] }]
    """
    inside, outside = stepped.stage(scene, script)
    assert (inside.code, inside.effects) == ("protected", ())
    assert (outside.status, outside.effects) == ("done", (Effect(kind="used", what="lever", at=(6, 64, 0)),))


def test_milk_ends_a_poisoning(stepped):
    async def script(residents, stage):
        await stage.command("effect give Ada poison 60")
        await residents["Ada"].body.catch_up()
        before = residents["Ada"].body.senses.level("poison")
        acted = await residents["Ada"].act(call("use", item="milk"), "test")
        return before, acted.outcome.status, acted.contradictions, residents["Ada"].body.senses.effects

    scene = 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { milk_bucket = 1 } }]'
    assert stepped.stage(scene, script) == (1, "done", [], ())


def test_water_reaches_no_cell_that_was_not_foreseen(stepped):
    source = (0, 66, 0)

    async def script(residents, stage):
        body = residents["Ada"].body
        foreseen = flow(await body.region(source, 14, 6), source, FAR)
        await stage.command("setblock 0 66 0 water")
        await body.wait(120)
        region = await body.region(source, 14, 6)
        cells = itertools.product(range(-14, 15), range(60, 70), range(-14, 15))
        return foreseen, {cell for cell in cells if region[cell].name == "water"}

    scene = """
    blocks = [
      { at = [-2, 64, -2], to = [2, 65, 2], block = "stone" }, { at = [5, 64, -9], to = [5, 64, 9], block = "stone" },
      { at = [-6, 62, 0], to = [-6, 63, 3], block = "air" }, { at = [0, 64, 5], block = "oak_fence_gate[open=true]" },
    ]
    residents = [{ name = "Ada", at = [15, 64, 15] }]
    """
    foreseen, wet = stepped.stage(scene, script)
    assert len(wet) > 100
    assert wet <= foreseen
    assert (6, 64, 0) not in foreseen


def test_water_that_is_poured_on_lava_is_taken_back_after_a_stop(stepped, monkeypatch):
    async def script(residents, _):
        ada, swing = residents["Ada"], buckets.swing

        async def swing_and_stop(ctx, aim, becomes):
            done = await swing(ctx, aim, becomes)
            if becomes == "bucket":
                ada.stop()
            return done

        monkeypatch.setattr(buckets, "swing", swing_and_stop)
        acted = await ada.act(call("collect", item="obsidian"), "test")
        return acted.outcome.code, ada.body.senses.inventory["water_bucket"]

    scene = """
    blocks = [{ at = [4, 63, 0], block = "lava" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { water_bucket = 1, diamond_pickaxe = 1 } }]
    """
    assert stepped.stage(scene, script) == ("stopped", 1)


def test_water_that_is_not_taken_back_is_reported_though_another_bucket_is_full(stepped, monkeypatch):
    swing = buckets.swing

    async def pour_only(ctx, aim, becomes):
        return becomes == "bucket" and await swing(ctx, aim, becomes)

    async def script(residents, _):
        return (await residents["Ada"].act(call("use", item="water_bucket", target="lava"), "test")).outcome

    monkeypatch.setattr(buckets, "swing", pour_only)
    scene = """
    blocks = [{ at = [4, 63, 0], block = "lava" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { water_bucket = 2 } }]
    """
    assert "Your water still runs" in stepped.stage(scene, script).message


def test_obsidian_is_dug_with_no_lava_beside_it_and_after_a_stall(stepped, monkeypatch):
    dig, lava_beside = obsidian.break_over_lava, []

    async def stall_once(ctx, cell):
        lava_beside.append(obsidian._lava_beside(await ctx.body.region(cell, 1, 0), cell))
        if len(lava_beside) == 1:
            raise Blocked("stalled", "You got no further.")
        await dig(ctx, cell)

    async def script(residents, _):
        return (await residents["Ada"].act(call("collect", item="obsidian"), "test")).outcome.status

    monkeypatch.setattr(obsidian, "break_over_lava", stall_once)
    scene = """
    blocks = [{ at = [3, 62, -2], to = [7, 63, 2], block = "lava" }, { at = [3, 63, 0], block = "obsidian" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { water_bucket = 1, diamond_pickaxe = 1 } }]
    """
    assert (stepped.stage(scene, script), lava_beside) == ("done", [[], []])


def test_in_creative_mode_a_use_counts_though_nothing_is_used_up(stepped):
    wishes = [("bone_meal", "grass"), ("pumpkin_pie", "composter"), ("bucket", "cow"), ("milk_bucket", None)]

    async def script(residents, stage):
        await stage.command("gamemode creative Ada")
        await residents["Ada"].body.catch_up()
        acted = [await residents["Ada"].act(call("use", item=item, target=target), "test") for item, target in wishes]
        return [(each.outcome.status, each.contradictions) for each in acted]

    scene = """
    blocks = [{ at = [2, 64, 0], block = "composter" }]
    entities = [{ kind = "cow", at = [0, 64, 2], still = true }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { bone_meal = 1, pumpkin_pie = 1, bucket = 1 } }]
    """
    assert stepped.stage(scene, script) == [("done", [])] * len(wishes)


def test_powder_that_may_not_be_wetted_is_taken_back(stepped):
    async def script(residents, _):
        acted = await residents["Ada"].act(call("collect", item="red_concrete"), "test")
        return acted.outcome.code, residents["Ada"].body.senses.inventory["red_concrete_powder"]

    scene = """
    blocks = [
      { at = [-3, 64, -3], to = [3, 64, 3], block = "torch" }, { at = [-1, 64, -1], to = [1, 64, 1], block = "air" },
    ]
    [[residents]]
    name = "Ada"
    at = [0, 64, 0]
    inventory = { red_concrete_powder = 1, water_bucket = 1, stone_pickaxe = 1 }
    """
    assert stepped.stage(scene, script) == ("not_safe", 1)


def test_bottled_honey_is_booked_as_gathered(stepped):
    async def script(residents, _):
        ada, events = residents["Ada"], []
        ada.state.ledger.readers.append(events.append)
        await ada.act(call("collect", item="honey_bottle"), "test")
        meals = Meals(ada.state.book, set())
        for event in (event for event in events if event.kind == "items"):
            meals.items(event)
        return {line.key: line.count for line in meals.result().sources if line.count}

    scene = """
    blocks = [{ at = [3, 66, 0], block = "bee_nest[honey_level=5]" }, { at = [3, 64, 0], block = "campfire" }]
    residents = [{ name = "Ada", at = [0, 64, 0], inventory = { glass_bottle = 1 } }]
    """
    assert stepped.stage(scene, script) == {"gathered": 1}
