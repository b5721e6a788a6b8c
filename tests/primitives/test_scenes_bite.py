"""Each of the four known failures happens to plain Mineflayer in a scene that the primitives pass."""

import asyncio
import json
import os
from pathlib import Path

import pytest

from colony.drills.runner import flat_world
from colony.drills.scene import load_scene


@pytest.fixture
def plainly(real_time, runtime):
    async def play(attempt, scene):
        async with flat_world(real_time.layout, scene, seed=0) as (world, stage):
            node = await asyncio.create_subprocess_exec(
                *(runtime.node.path, Path(__file__).with_name("plain.js"), str(world.address.port), attempt),
                *(resident.name for resident in scene.residents),
                env=os.environ | {"NODE_PATH": str(runtime.modules)},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
            )
            try:
                assert await node.stdout.readline() == b"joined\n"
                await stage.arrange(lambda ticks: asyncio.sleep(ticks / 20))
                await asyncio.sleep(1)
                node.stdin.write(b"go\n")
                return json.loads(await node.stdout.readline()), await stage.problems()
            finally:
                node.kill()
                await node.wait()

    return lambda attempt, name: real_time.run(play(attempt, load_scene(name)))


def test_mineflayer_knows_no_bed_and_no_recipe_for_mixed_planks(plainly):
    reported, problems = plainly("names", "bed-by-its-family-name")
    assert reported == {"known": False, "recipes": 0}
    assert "Ada has 0 black_bed, not 1" in problems


def test_mineflayer_places_into_a_teammate_again_and_again_without_learning_why(plainly):
    reported, problems = plainly("occupancy", "bed-once-the-teammate-has-moved")
    assert [attempt.startswith("rejected") and "Bo" not in attempt for attempt in reported["tries"]] == [True] * 3
    assert "Ada has 1 white_bed, not 0" in problems


def test_mineflayer_arrives_at_the_wool_without_getting_it(plainly):
    reported, problems = plainly("reach", "wool-just-out-of-reach")
    assert reported == {"trip": "resolved"}
    assert problems == ["Ada has 0 white_wool, not 1"]


@pytest.mark.slow
def test_mineflayer_digs_on_while_it_starves(plainly):
    reported, _ = plainly("hunger", "starving-while-digging")
    assert reported == {"cutShort": False}
