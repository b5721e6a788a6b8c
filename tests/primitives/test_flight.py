"""Where a flight ends, and harms that come again before a mind has answered."""

import asyncio
import math
from dataclasses import replace

import pytest

from colony.minds.mind import Decision
from primitives.base.outcome import call

ADA = '[[residents]]\nname = "Ada"\nat = [0, 64, 0]\n'
SKELETON = '[[entities]]\nkind = "skeleton"\nat = [14, 64, 0]\nstill = true\n'
NIGHT = "time = 15000\nreflexes = false\n"


def blocks(*boxes):
    return "".join(f'[[blocks]]\nblock = "{block}"\nat = {at}\nto = {to}\n' for block, at, to in boxes)


WALL = ("obsidian", [-1, 64, -9], [-1, 67, 9]), ("air", [-1, 64, 3], [-1, 65, 3])
YARD = (("obsidian", [-5, 64, -9], [-2, 67, 9]), ("air", [-4, 64, -8], [-2, 67, 8]))
FENCED = (("oak_fence", [0, 64, -9], [3, 64, 9]), ("air", [0, 64, -8], [2, 64, 8]))
ROOF = (("obsidian", [-5, 68, -9], [1, 68, 9]),)


@pytest.mark.parametrize(
    ("more", "far"), [((), True), (YARD + FENCED, False), (ROOF, False)], ids=["open", "yard", "roofed"]
)
def test_cover_ends_a_flight_only_under_a_roof_or_where_no_way_leads_on(stepped, more, far):
    async def script(residents, _):
        outcome = (await residents["Ada"].act(call("flee"), "test")).outcome
        return outcome, residents["Ada"].body.senses.position

    outcome, position = stepped.stage(NIGHT + blocks(*WALL, *more) + SKELETON + ADA, script)
    assert outcome.status == "done", outcome.message
    assert (math.dist(position, (14.5, 64, 0.5)) >= 21) == far


DRIFT = blocks(("powder_snow", [1, 64, -2], [3, 65, 2]))


def test_a_shoulder_in_powder_snow_is_enough_for_the_reflex(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        await stage.command("tp Ada 0.8 64 0.5")
        await ada.body.wait(5)
        return await ada.react(), (await ada.act(call("wait", seconds=15), "test")).outcome.status

    assert stepped.stage(DRIFT + ADA, script) == (True, "done")


class Leaver:
    name = "leaver"

    async def decide(self, view):
        return Decision(tool="flee", args={}) if view.alerts else Decision(tool="wait", args={"seconds": 30})


def test_a_slow_mind_that_has_been_told_of_the_cold_may_finish_its_answer(stepped):
    async def script(residents, stage):
        ada = residents["Ada"]
        ada.state.thinking = replace(ada.state.thinking, ticks=100)
        await stage.command("tp Ada 1.5 64 0.5")
        living = asyncio.create_task(ada.live(Leaver()))
        await ada.body.pause(700)
        ada.stop()
        await living
        return await ada.body.look()

    senses = stepped.stage("reflexes = false\n" + DRIFT + ADA, script)
    assert senses.health > 12
    assert senses.stuck_in is None


class Idler:
    name = "idler"

    def __init__(self):
        self.told = False

    async def decide(self, view):
        self.told |= bool(view.alerts)
        return Decision(tool="wait", args={"seconds": 30})


def test_the_reflex_does_not_wait_for_a_slow_mind_when_the_same_harm_comes_again(stepped):
    async def script(residents, stage):
        ada, mind = residents["Ada"], Idler()
        ada.state.thinking = replace(ada.state.thinking, ticks=200)
        living = asyncio.create_task(ada.live(mind))
        for _ in range(2):
            await ada.body.pause(10)
            x, y, z = ada.body.senses.cell
            await stage.command(f"fill {x} {y} {z} {x} {y + 1} {z} sand")
            while not mind.told:
                await ada.body.pause(5)
        await ada.body.pause(300)
        ada.stop()
        await living
        return ada.body.senses.health

    assert stepped.stage(ADA, script) > 15


def test_cover_will_do_in_the_nether(stepped):
    async def script(residents, _):
        return (await residents["Ada"].act(call("flee"), "test")).outcome.status, residents["Ada"].body.senses.position

    hall = ("netherrack", [-50, 63, -7], [17, 68, 7]), ("air", [-49, 64, -6], [16, 67, 6])
    scene = blocks(*hall, *WALL) + SKELETON.replace("skeleton", "blaze") + ADA
    status, position = stepped.stage(NIGHT + scene.replace("]]\n", ']]\ndimension = "the_nether"\n'), script)
    assert status == "done"
    assert position[0] > -15
