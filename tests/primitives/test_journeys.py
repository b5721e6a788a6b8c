"""What scenes cannot show of dives and journeys: lies, deadlines, and a world that changes on the way."""

import asyncio

import pytest

from primitives.base.outcome import call
from primitives.contract.context import Verdict
from primitives.verbs.go_to import GoTo


def ada_at(x, y, z, more=""):
    return f'reflexes = false\nresidents = [{{ name = "Ada", at = [{x}, {y}, {z}]{more} }}]\n'


def boxes(*each):
    return "blocks = [" + ", ".join(f'{{ at = {a}, to = {b}, block = "{block}" }}' for a, b, block in each) + "]"


def test_the_audit_takes_no_cave_shaft_house_or_lake_bed_for_the_surface(stepped, monkeypatch):
    places = {
        "cave": (0, 50, 0),
        "shaft": (20, 55, 0),
        "house": (0, 64, 20),
        "lake": (-20, 61, 0),
        "tree": (0, 64, -20),
    }
    land = boxes(
        ([0, 50, 0], [0, 51, 0], "air"),
        ([20, 55, 0], [20, 63, 0], "air"),
        ([-2, 67, 18], [2, 67, 22], "oak_planks"),
        ([-22, 58, -2], [-18, 63, 2], "water"),
        ([-2, 67, -22], [2, 67, -18], "oak_leaves[persistent=true]"),
    )

    async def say_done(self, ctx):
        async def verdict():
            return Verdict(True, "Done.")

        await ctx.begin(verdict)

    async def script(residents, stage):
        ada, caught = residents["Ada"], {}
        for name, (x, y, z) in places.items():
            await stage.command(f"tp Ada {x + 0.5} {y} {z + 0.5}")
            await ada.act(call("wait", seconds=0.1), "test")
            caught[name] = bool((await ada.act(call("go_to", target="surface"), "test")).contradictions)
        return caught

    monkeypatch.setattr(GoTo, "perform", say_done)
    caught = stepped.stage(ada_at(0, 64, 9) + land, script)
    assert caught == {"cave": True, "shaft": True, "house": True, "lake": True, "tree": False}


def test_each_leg_of_a_journey_adds_to_its_deadline(stepped, monkeypatch):
    async def script(residents, _):
        return (await residents["Ada"].act(call("go_to", x=100, z=0), "test")).outcome

    monkeypatch.setattr(GoTo, "deadline", 50)
    outcome = stepped.stage(ada_at(0, 64, 0), script)
    assert (outcome.status, outcome.ticks > 300) == ("done", True)


@pytest.mark.parametrize("change", ["fill 13 58 0 13 59 0 bedrock", "fill 14 61 0 16 62 0 water"])
def test_a_diver_turns_back_in_time_if_the_air_ahead_is_cut_off(stepped, change):
    passage = boxes(
        ([1, 56, -2], [18, 63, 2], "bedrock"),
        ([2, 58, 0], [2, 63, 0], "water"),
        ([2, 58, 0], [14, 59, 0], "water"),
        ([14, 60, 0], [14, 60, 0], "water"),
        ([14, 61, 0], [16, 62, 0], "air"),
    )

    async def script(residents, stage):
        ada = residents["Ada"]
        dive = asyncio.ensure_future(ada.act(call("go_to", x=16, y=61, z=0), "test"))
        await residents["Bo"].act(call("wait", seconds=4), "test")
        await stage.command(change)
        outcome = (await dive).outcome
        await ada.act(call("wait", seconds=15), "test")
        await ada.act(call("wait", seconds=15), "test")
        return outcome, await ada.body.look()

    outcome, senses = stepped.stage(ada_at(0, 64, 0, ' }, { name = "Bo", at = [-5, 64, 0]') + passage, script)
    assert outcome.status != "done"
    assert (senses.health, senses.air, outcome.fault) == (20, 300, "world")


def test_exploring_towards_the_open_sea_ends_on_land(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        # Commands reach only the chunks that are loaded.
        for x in (100, 0):
            await stage.command(f"tp Ada {x + 0.5} 64 0.5")
            await ada.act(call("wait", seconds=2), "test")
            for z in (-64, 0):
                await stage.command(f"fill {max(4, x - 50)} 62 {z} {x + 50} 63 {z + 64} water")
        await stage.command("tp Ada 0.5 64 0.5")
        await ada.act(call("wait", seconds=1), "test")
        return (await ada.act(call("explore", direction="east"), "test")).outcome, ada.body.senses

    outcome, senses = stepped.stage(ada_at(0, 64, 0), script)
    assert "only open water" in outcome.message
    assert senses.position[1] == 64
