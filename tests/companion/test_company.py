"""Keeping an owner company, on the stepped clock. The owner is a resident who goes about their own business."""

import asyncio
import math

import pytest

from colony.frontends.companion.service import Service
from colony.ledger.file import Ledger
from colony.resident.thinking import Thinking
from node_bridge.bot.goals import Near
from primitives.base.outcome import call
from recipes import load_book
from tests.companion.test_conduct import careful, scene


class Day:
    def __init__(self, residents, stage):
        self.said, self.events, self.run, self.sam = [], [], stage.command, residents["Sam"]
        self.service = Service(load_book(), "Sam", "Ada", lambda line: self.said.append(line.removeprefix("<Ada> ")))
        (ledger := Ledger()).readers.append(self.events.append)
        self.ada = careful(residents, ledger=ledger, thinking=Thinking(fallback=self.service.commands))
        self.ada.state.sites.invited = True

    async def do(self, tool, **args):
        outcome = (await self.sam.act(call(tool, **args), "scripted")).outcome
        assert outcome.status == "done", outcome.message

    async def walk(self, *cell, sprint=False, then=60):
        """Gives how far off the companion is, some ticks after the owner has arrived."""
        trip = await self.sam.body.travel(Near(cell=cell, within=0.45, height=1), 1200, diggable={}, sprint=sprint)
        assert trip.ended == "arrived"
        await self.sam.body.wait(then)
        return math.dist(await self.ada_at(), self.sam.body.senses.position)

    async def ada_at(self):
        return (await self.ada.body.look()).position

    async def is_open(self, *cell):
        return str((await self.sam.body.block(cell)).properties["open"]).lower() == "true"


def spend(stepped, toml, plan):
    async def script(residents, stage):
        day = Day(residents, stage)
        with day.ada.present(), day.ada.body.attended():
            serving = asyncio.create_task(day.service.serve(day.ada))
            try:
                await plan(day)
            finally:
                day.service.leave()
                await serving
        assert not [each for each in day.events if each.kind == "action" and each.contradictions]

    stepped.stage(toml, script)


def door(x, z):
    return [(f"oak_door[facing=east,half={half}]", [x, y, z], [x, y, z]) for y, half in ((64, "lower"), (65, "upper"))]


def bed(x, z):
    return [(f"red_bed[facing=south,part={p}]", [x, 64, z + n], [x, 64, z + n]) for n, p in enumerate(("foot", "head"))]


HOUSE = ("oak_planks", [6, 64, -3], [12, 67, 3]), ("air", [7, 64, -2], [11, 66, 2]), *door(6, 0)


@pytest.mark.slow
def test_it_keeps_up_over_a_ladder_through_a_door_and_water_and_waits_outside_a_pen(stepped):
    tower = ("stone_bricks", [-10, 64, -2], [-6, 75, 2]), ("ladder[facing=east]", [-5, 64, 0], [-5, 75, 0])
    pen = ("oak_fence", [-3, 64, 8], [5, 64, 16]), ("air", [-2, 64, 9], [4, 64, 15])
    gate = "oak_fence_gate[facing=south]", [1, 64, 8], [1, 64, 8]
    river = "water", [-30, 61, -16], [30, 63, -8]
    cow = '[[entities]]\nkind = "cow"\nat = [3, 64, 14]\n'

    async def plan(day):
        day.service.order("follow me")
        assert await day.walk(-9, 76, 0, then=140) < 4.6
        assert await day.walk(2, 64, 0, then=120) < 4.6
        await day.walk(8, 64, 2)
        assert (await day.ada_at())[0] > 7
        assert not await day.is_open(6, 64, 0)
        await day.walk(-1, 64, 15, then=100)
        assert (await day.ada_at())[2] < 8
        assert not await day.is_open(6, 64, 0)
        assert await day.walk(0, 64, -22) < 4.6
        await day.run("effect give Ada hunger 1 255")
        assert await day.walk(60, 64, -22, sprint=True, then=0) < 10
        assert day.said == ["I will follow you."]
        await day.run("tp Sam 30 64 -22")
        await day.sam.body.wait(4)
        await day.run("tp Sam -200 64 -22")
        await day.sam.body.wait(200)
        assert math.dist(await day.ada_at(), (30, 64, -22)) < 6
        assert day.said[1].startswith("I cannot see you.")
        assert not [each for each in day.events if each.kind == "block"]

    spend(stepped, scene(*HOUSE, *tower, *pen, gate, river, more=cow), plan)


def test_it_keeps_out_of_the_way_and_hands_back_what_its_owner_mined(stepped):
    tunnel = ("stone_bricks", [-12, 64, -1], [-4, 66, 1]), ("air", [-12, 64, 0], [-4, 65, 0])

    async def plan(day):
        assert await day.walk(0, 64, 0) > 1.5
        await day.run("tp Ada 6 64 0")
        await day.walk(3, 64, 0)
        assert math.dist(await day.ada_at(), (6.5, 64, 0.5)) > 1.3
        await day.walk(-14, 64, 0, then=0)
        await day.run("tp Ada -8 64 0")
        await day.walk(-6, 64, 0, then=30)
        assert (await day.ada_at())[0] > -4
        await day.walk(0, 64, 6, then=0)
        await day.run("tp Ada 0 64 8")
        await day.run("setblock 0 65 10 dirt")
        assert await day.sam.body.dig((0, 65, 10), 15)
        await day.sam.body.wait(10)
        assert abs((await day.ada_at())[0] - 0.5) > 0.9
        day.service.order("go to 0 64 10")
        await day.sam.body.wait(200)
        assert day.said[-1] == "Gave you 1 dirt. I had picked that up where you were digging."
        assert day.sam.body.senses.inventory == {"dirt": 1}
        await day.run("tp Ada 0 64 8")
        await day.sam.body.wait(120)
        assert math.dist(await day.ada_at(), (0.5, 64, 8.5)) < 0.2
        await day.do("place", item="dirt", x=0, y=64, z=10)
        await day.sam.body.wait(20)
        assert abs((await day.ada_at())[0] - 0.5) > 0.9

    spend(stepped, scene(*HOUSE, *tunnel), plan)


def test_it_sleeps_when_its_owner_does_and_never_in_their_bed(stepped):
    async def lie_down(day, ticks=1500):
        await day.run("time set 14000")
        await day.sam.body.wait(25)
        await day.sam.body.use_block((10, 64, 1), (0, 1, 0))
        await day.sam.body.wait(10)
        await day.sam.body.wait(ticks, "bed")
        await day.sam.body.wait(25)
        return day.sam.body.senses.time_of_day < 1000

    async def plan(day):
        await day.walk(9, 64, 0, then=0)
        assert not await lie_down(day, 240)
        assert day.said == ["I cannot sleep, so the night may not pass. I have no bed, and see no free one."]
        await day.sam.body.get_up()
        day.service.order("sleep")
        await day.sam.body.wait(40)
        assert not day.ada.body.senses.asleep

        await day.run("give Ada white_bed")
        await day.sam.body.wait(120)
        assert await lie_down(day)
        await day.sam.body.wait(60)
        assert day.ada.body.senses.inventory == {"white_bed": 1}

        await day.run("clear Ada")
        for block, at, _ in bed(8, 1):
            await day.run(f"setblock {' '.join(map(str, at))} {block}")
        day.service.order("wait 120 seconds")
        await day.sam.body.wait(10)
        assert await lie_down(day)

        day.service.order("stop")
        while "Stopped." not in day.said:
            await day.sam.body.wait(20)
        await day.sam.body.wait(100)
        await day.run("time set 14000")
        await day.sam.body.wait(25)
        await day.sam.body.use_block((10, 64, 1), (0, 1, 0))
        for _ in range(100):
            await day.sam.body.wait(5)
            if day.ada.body.senses.asleep:
                break
        await day.do("say", text="what are you doing")
        await day.sam.body.wait(10)
        assert "I am busy with this: sleep." in day.said

    spend(stepped, scene(*HOUSE, *bed(10, 0)), plan)


def test_it_shuts_a_pen_behind_it_and_follows_to_the_nether_and_back(stepped):
    pen = ("oak_fence", [-3, 64, -9], [3, 64, -3]), ("air", [-2, 64, -8], [2, 64, -4])
    gate = "oak_fence_gate[facing=south]", [0, 64, -3], [0, 64, -3]
    portal = ("obsidian", [3, 63, 8], [6, 67, 8]), ("nether_portal[axis=x]", [4, 64, 8], [5, 66, 8])
    cows = '[[entities]]\nkind = "cow"\nat = [2, 64, -8]\n' * 2

    async def plan(day):
        await day.run("tp Ada 0 64 -6")
        await day.sam.body.wait(4)
        day.service.order("follow me")
        assert await day.walk(3, 64, 4, then=120) < 4.6
        assert not await day.is_open(0, 64, -3)
        assert [each.marks for each in day.ada.body.senses.creatures if each.kind == "cow"] == [("penned",)] * 2
        await day.do("go_to", target="portal")
        await day.sam.body.wait(200)
        assert day.ada.body.dimension == "the_nether"
        await day.run("give Ada white_bed")
        await day.run("time set 14000")
        day.service.order("sleep")
        await day.sam.body.wait(60)
        assert "explode" in day.said.pop() and day.ada.body.senses.inventory["white_bed"] == 1
        await day.run("time set 1000")
        await day.do("go_to", target="portal")
        await day.sam.body.wait(200)
        assert day.ada.body.dimension == "overworld"
        assert day.said == ["I will follow you."]

    spend(stepped, scene(*pen, gate, *portal, ada="inventory = { wheat = 4 }", more=cows), plan)
