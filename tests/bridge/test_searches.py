import itertools
import math
import os
import random
import subprocess
from pathlib import Path

import pytest

from node_bridge.bot.goals import Near
from primitives.base.geometry import DOWN, LEVEL, UP, beside
from primitives.knowledge.surroundings import room_here

ALONE = '[[residents]]\nname = "Ada"\nat = [0.5, 64, 0.5]'


@pytest.mark.parametrize("file", ["searches.test.js", "physics.test.js", "shots.test.js"])
def test_scans_the_search_budget_and_physics(runtime, file):
    result = subprocess.run(
        [runtime.node.path, "--test", Path(__file__).with_name(file)],
        env=os.environ | {"NODE_PATH": str(runtime.modules)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout[-6000:]


def test_find_gives_the_nearest_of_the_blocks_that_are_open_to_the_air(stepped):
    async def script(residents, stage):
        body, chance, names = residents["Ada"].body, random.Random(1), ("gold_block", "clay")
        for _ in range(150):
            x, y, z = chance.randint(-18, 18), chance.randint(61, 70), chance.randint(2, 18)
            await stage.command(f"setblock {x} {y} {z} {chance.choice(names)}")
        await body.catch_up()
        region, here = await body.region((0, 64, 0), 19, 7), body.senses.position
        exposed = sorted(
            (math.dist(here, (x + 0.5, y, z + 0.5)), region[x, y, z].name)
            for x, y, z in itertools.product(range(-18, 19), range(60, 69), range(19))
            if region[x, y, z].name in names
            and not all(region[beside((x, y, z), side)].full for side in (UP, DOWN, *LEVEL))
        )
        for each, name in itertools.product((1, 5, 200), names):
            found = await body.find(names, 17, height=4, each=each)
            expected = [round(gap, 6) for gap, block in exposed if block == name and gap <= 17][:each]
            assert expected and [round(one.distance, 6) for one in found if one.block.name == name] == expected

    stepped.stage(ALONE, script)


def test_a_view_is_sheltered_just_where_the_primitives_find_a_room(stepped):
    gaps = {
        **{"stone": True, "glass_pane": True, "iron_bars": True, "oak_leaves[persistent=true]": True},
        **{"oak_door[open=false]": True, "iron_door[open=false]": True, "oak_door[open=true]": False},
        **{"oak_fence": False, "oak_fence_gate": False, "air": False},
    }

    async def script(residents, stage):
        ada = residents["Ada"]
        for wide, high in ((2, 3), (10, 6), (11, 3), (2, 7)):
            await stage.command("fill -11 64 -11 11 71 11 air")
            await stage.command(f"fill {-wide} 63 {-wide} {wide} {64 + high} {wide} stone hollow")
            for block, closes in gaps.items():
                await stage.command(f"setblock {wide} 64 0 {block}")
                await ada.body.catch_up()
                expected = closes and wide <= 10 and high <= 6
                assert (await ada.view()).sheltered == (await room_here(ada.body) is not None) == expected, block

    stepped.stage(ALONE, script)


def test_a_route_goes_round_a_wall_and_none_leads_into_a_closed_room(stepped):
    async def script(residents, stage):
        body, goal = residents["Ada"].body, Near(cell=(8, 64, 0), within=0.45, height=0.6).model_dump()
        await stage.command("fill 4 64 -3 4 66 3 bedrock")
        await body.catch_up()
        route = await body.peek("route", goal=goal, diggable={})
        assert (route[0], route[-1], max(abs(z) for _, _, z in route)) == ([0, 64, 0], [8, 64, 0], 4)
        await stage.command("fill 7 63 -1 9 66 1 bedrock hollow")
        await body.catch_up()
        assert await body.peek("route", goal=goal, diggable={}) is None

    stepped.stage(ALONE, script)
