import json

import pytest

from colony.drills.scene import BUILT_IN, load_scene
from colony.errors import BadInput

SCENE = (BUILT_IN / "bed-where-a-teammate-stands.toml").read_text()


def test_a_wrong_expectation_fails_the_drill_and_says_which(colony):
    wrong = SCENE.replace('"occupied"', '"unreachable"', 1).replace(
        "inventory.Ada = { white_bed = 1", "inventory.Ada = { white_bed = 0"
    )
    (colony.folder / "wrong.toml").write_text(wrong.replace('block = "air"', 'block = "white_bed"'))
    result = colony("drill", "wrong.toml", "first-plank", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["passed"], report["failed"], report["false_successes"]) == (1, 1, 1, 0)
    step, *aftermath = report["scenes"][0]["problems"]
    assert "code occupied, not unreachable" in step
    assert aftermath == ["Ada has 1 white_bed, not 0", "2,64,0 is not white_bed"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_scene_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "scene.toml").write_bytes(f"\ufeff# Café\n{SCENE}".replace("\n", "\r\n").encode(encoding))
    assert load_scene(str(path)) == load_scene("bed-where-a-teammate-stands")


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('name = "Bo"', 'nane = "Bo"', "line 11: unknown key 'residents[2].nane'. The nearest known key is 'name'."),
        ("at = [2, 64, 0]\n", "at = [2, 64]\n", "line 12: residents[2].at"),
        ("inventory = { white_bed = 1 }", "inventory = { bed = 1 }", "there is no item 'bed'"),
        ("inventory = { white_bed = 1 }", "inventory = { white_bed = 37 }", "more than 36 slots"),
        ('name = "Bo"', 'name = "@a"', "a name is 1 to 16 letters"),
        ('who = "Ada"', 'who = "Eve"', "'Eve' is not one of the residents"),
        ('block = "air"', 'block = "air run kill @a"', "there is no block"),
        ('status = "refused"', 'status = "declined"', "steps[1].expect.status"),
        ("[[steps]]", "[[steps", "not valid TOML"),
    ],
)
def test_a_malformed_scene_is_refused_with_the_place_and_the_cause(tmp_path, right, wrong, words):
    (path := tmp_path / "scene.toml").write_text(SCENE.replace(right, wrong, 1))
    with pytest.raises(BadInput) as refusal:
        load_scene(str(path))
    assert words in str(refusal.value)
