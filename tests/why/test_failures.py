"""Real failures, from the ledger to a scene that fails again."""

import json

import pytest

from colony.analysis.why.land import Land
from colony.drills.export.trials import export_scene
from colony.drills.runner import play
from colony.drills.scene import load_scene
from colony.ledger.file import NAME
from primitives.base.outcome import call

PILLAR = """
blocks = [{ at = [24, 64, 20], to = [24, 70, 20], block = "obsidian" }]
entities = [{ kind = "item", item = "diamond", at = [24, 71, 20] }]
residents = [{ name = "Ada", at = [20, 64, 20], game_mode = "adventure" }, { name = "Bo", at = [20, 64, 22] }]
"""
STRANGERS_FURNACE = """
blocks = [{ at = [9, 64, 3], block = "furnace", input = { raw_gold = 2 } }]
residents = [{ name = "Ada", at = [2, 64, 3], inventory = { beef = 1, coal = 1 } }]
"""
CLAIMED_FURNACE = """
blocks = [{ at = [3, 64, 0], block = "furnace" }]
[[residents]]
name = "Ada"
at = [0, 64, 0]
inventory = { beef = 1, coal = 1 }
[[residents]]
name = "Bo"
at = [3, 64, 2]
claims = [[3, 64, 0]]
"""
CELL = """
blocks = [
  { at = [6, 63, -2], to = [10, 67, 2], block = "bedrock" },
  { at = [8, 64, 0], to = [8, 65, 0], block = "air" },
]
residents = [{ name = "Ada", at = [8, 64, 0], places = { home = [20, 64, 0] } }]
"""
BEATEN_TO_IT = """
entities = [{ kind = "item", item = "apple", at = [9, 64, 0], pickup_delay = 8 }]
residents = [{ name = "Ada", at = [0, 64, 0] }, { name = "Bo", at = [9, 64, 0] }]
"""
PET = """
entities = [{ kind = "horse", at = [3, 64, 0], tamed = true, saddled = true, leashed = true, name = "Star" }]
residents = [{ name = "Ada", at = [0, 64, 0] }]
"""
NETHER = 'residents = [{ name = "Ada", at = [0, 64, 0], dimension = "the_nether", inventory = { red_bed = 1 } }]'
NETHER_CELL = """
blocks = [
  { at = [7, 63, -1], to = [9, 66, 1], block = "bedrock", dimension = "the_nether" },
  { at = [8, 64, 0], to = [8, 65, 0], block = "air", dimension = "the_nether" },
]
residents = [{ name = "Ada", at = [8, 64, 0], dimension = "the_nether", places = { home = [20, 64, 0] } }]
known = { dimension = "the_nether" }
"""
ALONE = 'residents = [{ name = "Ada", at = [0, 64, 0], inventory = { dirt = 1 } }]'


def lived(theatre, folder, scene, *calls):
    """Ada's actions, with a ledger of them in the folder."""

    async def script(residents, _stage):
        ada, lines = residents["Ada"], []
        ada.state.ledger.count = 0
        ada.state.ledger.readers.append(lambda event: lines.append(event.model_dump_json() + "\n"))
        acts = [await ada.act(wish, "test", "to see", await ada.view()) for wish in calls]
        (folder / NAME).write_text("".join(lines))
        return acts

    return theatre.stage(scene, script)


def test_a_failure_is_shown_whole_and_a_success_keeps_nothing(stepped, tmp_path, why):
    done, failed = lived(stepped, tmp_path, PILLAR, call("wait", seconds=1), call("pick_up", item="diamonds"))
    assert done.surroundings is None and failed.outcome.code == "unreachable"
    shown = why(tmp_path, failed.seq)[1]
    for words in (
        "| You are Ada",
        "by test: to see",
        "'diamonds' -> diamond",
        "walk to 1 diamond at 24,71,20: no path",
    ):
        assert words in shown
    assert "20  . . . . . . . @ . . . # . . ." in shown.replace("X", "#") and "Bo at 20,64,22" in shown
    assert json.loads(why(tmp_path, failed.cause, "--json")[1])["event"] == failed.seq


def test_the_land_before_an_action_follows_from_the_land_after_it(stepped, tmp_path):
    scene = f'blocks = [{{ at = [3, 64, 0], block = "oak_log[axis=x]" }}]\n{ALONE}'
    [acted] = lived(stepped, tmp_path, scene, call("collect", item="oak_log", count=2))
    assert acted.outcome.status == "partial"
    assert Land.of(acted.surroundings).state((3, 64, 0)) == "air"
    assert Land.of(acted.surroundings, earlier=True).state((3, 64, 0)) == "oak_log[axis=x]"


@pytest.mark.parametrize(
    ("scene", "calls", "code", "needed"),
    [
        (STRANGERS_FURNACE, [call("smelt", item="beef")], "occupied", "input = {raw_gold = 2}"),
        (CLAIMED_FURNACE, [call("smelt", item="beef")], "occupied", "claims = [[3, 64, 0]]"),
        (CELL, [call("go_to", target="home")], "unreachable", "places = {home = [12, "),
        (BEATEN_TO_IT, [call("pick_up")], "taken", 'name = "Bo"'),
        (ALONE, [call("craft", item="bed")] * 3, "repeated_failure", "inventory = {dirt = 1}"),
        (PET, [call("attack", target="horse")], "impossible", "leashed = true"),
        (NETHER, [call("sleep")], "impossible", 'dimension = "the_nether"'),
        (NETHER_CELL, [call("go_to", target="home")], "unreachable", 'block = "bedrock"\ndimension = "the_nether"'),
    ],
    ids=["furnace", "claim", "place", "race", "loop-guard", "marks", "nether", "nether-land"],
)
def test_an_export_holds_what_decided_the_outcome_and_fails_again(stepped, tmp_path, scene, calls, code, needed):
    acted, file = lived(stepped, tmp_path, scene, *calls)[-1], tmp_path / "scene.toml"
    assert acted.outcome.code == code
    exported = stepped.run(export_scene(tmp_path, acted.seq, file, stepped.layout, print))
    assert exported.reproduced and exported.lines < 70 and needed in file.read_text()
    again = stepped.run(play(stepped.layout, load_scene(str(file))))
    assert again.passed and again.steps[-1].code == code


def test_an_export_says_when_it_did_not_fail_again_and_overwrites_nothing(stepped, tmp_path, why):
    lived(stepped, tmp_path, ALONE, call("craft", item="bed"))
    ledger, file = tmp_path / NAME, tmp_path / "scene.toml"
    ledger.write_text(ledger.read_text().replace("missing_items", "stalled"))
    event = json.loads(why(tmp_path, "--json")[1])["groups"][0]["example"]["event"]
    status, said = why(tmp_path, event, "--export", file)
    assert status == 1 and "did NOT fail again with stalled, but gave missing_items" in said
    before = file.read_text()
    status, said = why(tmp_path, event, "--export", file)
    assert status == 2 and "exists" in said and file.read_text() == before


def test_starving_to_death_beside_bread_is_put_down_to_not_eating(stepped, tmp_path, why):
    scene = 'residents = [{ name = "Ada", at = [0, 64, 0], food = 0, health = 1, inventory = { bread = 2 } }]'
    lived(stepped, tmp_path, scene, call("wait", seconds=20))
    [death] = json.loads(why(tmp_path, "--json")[1])["deaths"]
    shown = why(tmp_path, death["event"])[1]
    assert "The colony had 10 points of food" in shown
    assert "Eating: Ada carried 2 bread" in shown and "wait(seconds=20) by test" in shown and "@ Ada" in shown
