"""Which land a run is played on, and that what 0.1.0 stored stays on its own."""

import gzip
import hashlib
import json
import shutil
from pathlib import Path

import pytest

from colony import ScriptedMind, read_ledger, run_colony
from colony.bench.plan import load_plan
from colony.errors import BadInput
from colony.run.saving.save import Save
from colony.scenario.file import load_scenario
from colony.servers.target import Target


@pytest.mark.parametrize(
    ("text", "terrain"),
    [
        ("days = 1", "natural"),
        ("places.well = [4, 70, 0]", "plains"),
        ('residents = [{ name = "Ada", at = [0, 70, 0] }]\nworld.seed = 3', "plains"),
        ('places.well = [4, 70, 0]\nworld.terrain = "natural"', "natural"),
    ],
)
def test_a_scenario_with_positions_is_on_the_plains_unless_it_says_otherwise(tmp_path, text, terrain):
    (path := tmp_path / "scenario.toml").write_text(text)
    assert load_scenario(str(path)).world.terrain == terrain


def test_a_plans_terrain_leaves_flat_scenarios_flat(tmp_path):
    (path := tmp_path / "plan.toml").write_text('scenarios = ["hardcore", "famine"]\nseeds = [1]\nterrain = "plains"')
    assert [each.world.terrain for each in load_plan(path)[1].values()] == ["plains", "flat"]


def test_the_memories_of_0_1_0_belong_to_the_plains_alone():
    keys = [Target(seed=7, terrain=terrain).key for terrain in ("plains", "natural", "flat")]
    assert (keys[0], len(set(keys))) == ("embedded-7", 3)


def test_a_natural_run_of_0_1_0_goes_on_on_the_plains(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "released" / "0.1.0" / "run.zip", tmp_path)
    stored = json.loads((path := tmp_path / "save" / "colony.json").read_text())
    world = json.loads(gzip.decompress((file := path.with_name(stored["world_file"])).read_bytes()))
    # The sample was played on flat land, so its residents start afresh, above the ground.
    world |= {"terrain": "natural", "players": []}
    file.write_bytes(gzip.compress(json.dumps(world).encode()))
    stored["scenario"]["world"]["terrain"] = "natural"
    path.write_text(json.dumps(stored | {"world_sha256": hashlib.sha256(file.read_bytes()).hexdigest()}))

    days = (stored["time"] - stored["first_time"] + 20) / 24000
    run_colony({"Ada": ScriptedMind(), "Bo": ScriptedMind()}, days=days, resume=tmp_path)
    save = Save.read(tmp_path)
    saved = json.loads(gzip.decompress(save.world_in(tmp_path).read_bytes()))
    resumed = list(read_ledger(tmp_path, "resumed"))[-1]
    assert (save.scenario.world.terrain, saved["terrain"], resumed.manifest.terrain) == ("plains",) * 3


def test_a_scenarios_blocks_are_set_and_its_goal_is_seen_however_far_the_spawn_is(tmp_path):
    gold = '[{ at = [-300, 200, 5], to = [-280, 200, 5], block = "gold_block" }]'
    (path := tmp_path / "far.toml").write_text(f'blocks = {gold}\ngoal = {{ says = "Gold.", blocks = {gold} }}')
    with pytest.raises(BadInput, match="goal is met before anybody has done anything"):
        run_colony({"Ada": ScriptedMind()}, scenario=path, terrain="natural", out=tmp_path / "out")
